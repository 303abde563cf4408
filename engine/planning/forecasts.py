"""What an action would do, by its own rule. Advice asks here, and only says what that is worth."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import count
from typing import Any, TypeVar

from attrs import field, frozen

from engine.dice import Distribution
from engine.kernel.knowledge import known_marks
from engine.kernel.mechanic import Mechanic, Ruleset
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.planning.stand_ins import ACTOR, TARGET, bare_sheet, rehearse, scenario_of
from engine.scenario.model import Scenario
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted, Changed, Damage, Recover, StatusSet

# Chances are in thousandths.
CERTAIN = 1000
_MOST_REMEMBERED = 5_000

Answer = TypeVar("Answer")
Marks = tuple[tuple[str, Any], ...]
# For the actor and the target: a name if the sheet is open and another's, statuses and marks.
Details = tuple[tuple[str | None, tuple[str, ...], Marks], ...]
# How much one event adds to something that advice cares about.
Measure = Callable[[Event], int]


def harm(event: Event) -> int:
    return event.amount + event.absorbed if type(event) is Damage and event.target == TARGET else 0


def inflicting(event: Event) -> int:
    return type(event) is StatusSet and event.target == TARGET


def success(event: Event) -> int:
    return type(event) is Attempted and event.actor == ACTOR and event.success


def shielding(event: Event) -> int:
    return event.amount if type(event) is Changed and event.field == "temp_hp" else 0


@cache
def regaining(resource: str) -> Measure:
    return lambda e: e.amount if type(e) is Recover and e.resource == resource else 0


class Forecast:
    def __init__(self, outcomes: list[tuple[list[Event], int]]) -> None:
        self._outcomes = outcomes
        self._odds: dict[Measure, Distribution] = {}
        self._averages: dict[tuple[Measure, int], int] = {}

    def odds(self, measure: Measure) -> Distribution:
        if measure not in self._odds:
            totals: Counter[int] = Counter()
            for events, ways in self._outcomes:
                totals[sum(map(measure, events))] += ways
            self._odds[measure] = Distribution(totals)
        return self._odds[measure]

    def average(self, measure: Measure, most: int) -> int:
        """In thousandths, rounded down. What is beyond `most` is wasted."""
        if (average := self._averages.get((measure, most))) is None:
            odds = self.odds(measure)
            total = sum(min(amount, most) * ways for amount, ways in odds.ways.items())
            average = self._averages[measure, most] = CERTAIN * total // odds.throws
        return average

    def chance(self, measure: Measure) -> int:
        """In thousandths: that there is any of it."""
        return self.average(measure, 1)


@frozen
class _Setting:
    """All that a character's rehearsals are built from, but for the facts of each."""

    mechanics: tuple[Mechanic, ...]
    text: str
    scenario: Scenario = field(eq=False)
    ruleset: Ruleset = field(eq=False)


@lru_cache(maxsize=200)
def _shared(setting: _Setting) -> tuple[Rulebook, dict[object, Forecast]]:
    """The same for all who are alike, in every session and every world that search guesses."""
    rules = Rulebook(setting.scenario, setting.ruleset)
    rules.resolver = None
    return rules, {}


class Forecaster:
    """For one character, while their kit holds. It leaves data rules out."""

    def __init__(self, state: State, me: Character) -> None:
        self._real, self._scenario = state.rules, scenario_of(state, me)
        # Advice gives the few facts that its game reads. Rules from elsewhere may read any.
        self.wants_details = state.rules.ruleset.is_amended

    @cached_property
    def _kept(self) -> tuple[Rulebook, dict[object, Forecast]]:
        """Only once it is asked for, which in a game that is all data may be never."""
        ruleset = self._real.ruleset
        text = repr((ruleset.defaults, self._scenario))
        return _shared(_Setting(ruleset.mechanics, text, self._scenario, ruleset))

    def __call__(
        self,
        action: str,
        using: tuple[str, ...],
        details: Details = (),
        *,
        aimed: bool = True,
        rounded: int = 0,
        **facts: Mapping[str, Any],
    ) -> Forecast:
        """`facts` go by the stand-in's name, as in `target={"defence": 2}`.

        The first so many rolls have their odds `rounded`. That decides close choices, so it is
        kept as it was in 1.0, for a seed to play out as it did then.
        """
        for part, (name, statuses, marks) in zip((ACTOR, TARGET), details, strict=False):
            seen: dict[str, Any] = {"statuses": statuses, **dict(marks)}
            if name:
                seen["sheet"] = bare_sheet(self._real, self._real.sheets[name])
            facts[part] = {**facts.get(part, {}), **seen}
        key = action, using, aimed, rounded, repr(facts)
        rules, forecasts = self._kept
        if (forecast := forecasts.get(key)) is None:
            if len(forecasts) > _MOST_REMEMBERED:
                forecasts.clear()
            command = Command(ACTOR, action, (TARGET,) if aimed else (), using)
            forecast = forecasts[key] = Forecast(rehearse(rules, command, facts, rounded))
        return forecast


def details_of(state: State, me: Character, target: str) -> Details:
    other = state.characters[target]
    is_open = other.team == me.team or not state.rules.hides_sheets
    mine = _marks(state, me, me.name, True) if me.marks else ()
    theirs = _marks(state, other, me.name, is_open) if other.marks else ()
    return (None, (*me.statuses,), mine), (target if is_open else None, (*other.statuses,), theirs)


def _marks(state: State, bearer: Character, viewer: str, is_open: bool) -> Marks:
    declared = state.rules.attributes
    known = known_marks(bearer, declared, viewer, is_open).items()
    return (*[(k, v) for k, v in known if k in declared and isinstance(v, Hashable)],)


def remembered(work_out: Callable[..., Answer]) -> Callable[..., Answer]:
    """For advice's own sums, which are asked for too often to be made anew."""
    made = count(1)

    @cache
    def answer(*arguments: Any, **keywords: Any) -> Answer:
        if next(made) % _MOST_REMEMBERED == 0:
            answer.cache_clear()
        return work_out(*arguments, **keywords)

    return answer
