"""Looks through the ways that a row's open rolls could have gone, for one that gives its results.

They are far too many to play each one. So two results of a roll count as one if the row comes to
the same with every later roll low, and again with every later roll high. And between two results
the search looks only if what the table wrote lies between what they give, though it tries each
result of a test once, since a rule may single out any of them.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import chain
from typing import Any, NamedTuple

from engine.audit.open_rolls.picks import OpenRoll, Picks
from engine.kernel.state import State
from engine.mechanics.rolls import NOT_TESTS
from events.command import Result
from events.event import Event

Chosen = tuple[int, ...]


class Trial(NamedTuple):
    """A row, played in one way."""

    picks: Picks
    # What is wrong with its dice, if they are not those that the rules then call for.
    fault: str | None
    # For each of its results, the values that would be right; and those results that are not.
    right: dict[Result, list[Any]]
    wrong: Collection[Result]
    events: list[Event]
    after: State

    def gives(self, results: Collection[Result] | None = None) -> bool:
        """Those of its results, or else all of them."""
        return not (self.fault or any(results is None or each in results for each in self.wrong))

    @property
    def chosen(self) -> Chosen:
        picks = self.picks
        rest = picks.opened[len(picks.chosen) :]
        return (*picks.chosen, *((each.ways - 1) * picks.rest_high for each in rest))


class OutOfTrialsError(Exception):
    pass


class _FoundError(Exception):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial


class Search:
    def __init__(self, play: Callable[[Chosen, bool], Trial]) -> None:
        """`play` takes `Picks.chosen` and `Picks.rest_high`. It may raise `OutOfTrialsError`."""
        self._play = play
        self._played: dict[tuple[Chosen, bool], Trial] = {}
        self.trials: list[Trial] = []
        self._wanted: Collection[Result] | None = None
        # The tests whose every result has been tried. None while that is put off.
        self._swept: set[OpenRoll] | None = None

    def trial(self, chosen: Chosen = (), *, high: bool = False) -> Trial:
        if (chosen, high) not in self._played:
            self.trials.append(trial := self._play(chosen, high))
            whole = trial.chosen
            self._played |= {(whole[:n], high): trial for n in range(len(chosen), len(whole) + 1)}
            self._played[whole, not high] = trial
        return self._played[chosen, high]

    def ends(self) -> list[Trial]:
        return [self.trial(), self.trial(high=True)]

    def outline(self) -> str:
        """Two searches that have the same are taken to find the same."""
        return repr([(e.picks.opened, e.fault, e.right, e.wrong) for e in self.ends()])

    def try_all(self, chosen: Chosen = ()) -> None:
        for roll in self.trial(chosen).picks.opened[len(chosen) :][:1]:
            for way in range(roll.ways):
                self.try_all((*chosen, way))

    def find(self, wanted: Collection[Result] | None = None) -> Trial | None:
        """A way that gives those results, or else all of the row's."""
        self._wanted = wanted
        try:
            for self._swept in (None, set()):
                self._under(())
        except _FoundError as found:
            return found.trial
        return None

    def _under(self, chosen: Chosen) -> list[Trial]:
        """The trials that stand for all the ways which start so."""
        first = self._looked_at(chosen, high=False)
        if len(first.picks.opened) <= len(chosen):
            return [first]
        roll = first.picks.opened[len(chosen)]
        alike: dict[str, list[Trial]] = {}

        def under(way: int) -> list[Trial]:
            ends = (self._looked_at((*chosen, way), high=high) for high in (False, True))
            if (key := repr([self._outcome(each) for each in ends])) not in alike:
                alike[key] = self._under((*chosen, way))
            return alike[key]

        if self._swept is not None and roll.purpose not in NOT_TESTS and roll not in self._swept:
            self._swept.add(roll)
            for way in range(roll.ways):
                under(way)
        spans = [(0, roll.ways - 1)]
        for low, high in spans:
            lower, higher = under(low), under(high)
            if high - low > 1 and lower is not higher and self._lies_among([*lower, *higher]):
                spans += [(low, middle := (low + high) // 2), (middle, high)]
        return list(chain.from_iterable(alike.values()))

    def _looked_at(self, chosen: Chosen, *, high: bool) -> Trial:
        if (trial := self.trial(chosen, high=high)).gives(self._wanted):
            raise _FoundError(trial)
        return trial

    def _results(self, trial: Trial) -> list[Result]:
        return [each for each in trial.right if self._wanted is None or each in self._wanted]

    def _outcome(self, trial: Trial) -> object:
        return trial.fault, [(each, trial.right[each]) for each in self._results(trial)]

    def _lies_among(self, trials: list[Trial]) -> bool:
        if any(each.fault for each in trials):
            return True
        for result in self._results(trials[0]):
            if all(result in each.wrong for each in trials):
                wanted, known = as_number(result.value), numbers_for(result, trials)
                if wanted is not None and known and not known[0] <= wanted <= known[-1]:
                    return False
        return True


def as_number(value: object) -> int | None:
    """A change is written with its sign, as "+3"."""
    if isinstance(value, str) and value[:1] in "+-" and value[1:].isdecimal():
        return int(value)
    return value if type(value) is int else None


def numbers_for(result: Result, trials: Iterable[Trial]) -> list[int]:
    """All that would have been right in any of them, from the least up."""
    values = (value for each in trials if not each.fault for value in each.right.get(result, ()))
    return sorted({number for number in map(as_number, values) if number is not None})
