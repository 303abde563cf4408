"""Playing on this machine."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from actors.batches.crew import Crew
from actors.batches.orders import Order, Report
from engine.scenario.load import load_logged

# These always answer at once, so they need no process that can be stopped from outside.
_QUICK_POLICIES = {"greedy", "random", "tactics"}


class Local:
    """Processes start when first needed. A lone worker that is not `isolated` may need none."""

    def __init__(self, count: int, isolated: bool, stop: Callable[[], bool]) -> None:
        self._count = count
        self._isolated = isolated or count > 1
        self._stop = stop
        self._crew = Crew()
        self._executor = ThreadPoolExecutor(count, "turnwright-worker")

    def capacity(self) -> int:
        return self._count

    def submit(self, order: Order) -> Future[Report]:
        if self._isolated or not _is_quick(order):
            return self._executor.submit(self._crew.play, order)
        from actors.batches.sitting import Sitting

        sitting = Sitting(order, stop=self._stop)
        done: Future[Report] = Future()
        done.set_result(sitting.report(sitting.play()))
        return done

    def call_off(self) -> None:
        self._crew.call_off()

    def close(self) -> None:
        self._crew.close()
        self._executor.shutdown(cancel_futures=True)


def _is_quick(order: Order) -> bool:
    rules = load_logged(order.batch.scenario)
    return all(rules.policy_of(name) in _QUICK_POLICIES for name in rules.sheets)
