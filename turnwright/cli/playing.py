"""What the commands that play experiments share. It is imported only when one of them runs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer

from actors.policies.bots import read_bots
from actors.workers import Workers
from engine.scenario.load import bundled_names
from events.errors import TurnwrightError
from events.store import Store
from turnwright.cli.comparisons import show_comparison
from turnwright.cli.output import progress_bar, show_json
from turnwright.cli.resuming import refuse_with_resume, resumable
from turnwright.operations.resume import resume
from turnwright.operations.variants import Subject


class Playing:
    """The options that say where and by whom an experiment is played, and how it is shown."""

    def __init__(
        self,
        store: Path,
        workers: int | None,
        cluster: str | None,
        time_limit: float | None,
        policies: Sequence[str] | None,
        as_json: bool,
    ) -> None:
        self.store = Store(store)
        self._workers = workers
        self._cluster = cluster
        self._time_limit = time_limit
        self._policies = policies or ()
        self._as_json = as_json

    def subject(self, name: str | None, overrides: Sequence[str] | None) -> Subject:
        """A name that is neither a file nor a bundled scenario may be a run, for its scenario."""
        if not name:
            raise TurnwrightError("Name a scenario, such as rings-mirror, or add --resume RUN.")
        store = self.store
        if not Path(name).is_file() and name not in bundled_names():
            if name == "latest" or any(run.id == name for run in store.runs()):
                return Subject.of_run(store, store.run(name), overrides or (), self._policies)
        return Subject(name, overrides or (), self._policies)

    @contextmanager
    def means(self, more_policies: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
        """What every operation plays with. Only a bot that was typed may run."""
        typed = [*self._policies, *more_policies]
        bots = read_bots(typed)
        # The workers come first, so that a cluster that does not answer leaves no empty run.
        with (
            Workers(self._workers, cluster=self._cluster, time_limit=self._time_limit) as pool,
            resumable(self.store, typed, self._cluster) as tell,
            progress_bar("Playing") as progress,
        ):
            yield {"workers": pool, "progress": progress, "bots": bots, "tell": tell}

    def finish(self, run: str, context: typer.Context) -> dict[str, Any]:
        refuse_with_resume(context)
        with self.means() as means:
            return resume(self.store, run, **means)

    def show(self, found: dict[str, Any]) -> None:
        if self._as_json:
            show_json(found)
        else:
            show_comparison(found, self.store)
