"""What a character's own tries have shown them of each opponent.

It reads only what they saw: their own rolls, whether each did its job, and whether a blow hurt.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy

from attrs import define, field

from engine.scenario.model import Ability
from events.event import Event
from events.kinds.combat import Attempted, Damage, Shrugged
from events.kinds.table import Declared

_TELLING = frozenset({Declared, Attempted, Damage, Shrugged})


@define
class Lesson:
    # An attack on them needs at least this result to land.
    least_defence: int = 0
    # For each weapon, the best result with which it landed and did no harm.
    harmless_with: dict[str, int] = field(factory=dict)
    # Attacks since the last one that hurt them.
    fruitless: int = 0
    # Contests of any other kind: those lost since the last one won, and those that got no roll.
    lost: int = 0
    ignored: int = 0

    def least_guard(self, abilities: Mapping[str, Ability]) -> int:
        """Where a result adds to damage: the most that both have come to without doing harm."""
        blows = self.harmless_with.items()
        return max((abilities[weapon].damage + result for weapon, result in blows), default=0)


class Lessons:
    __slots__ = ("_action", "_name", "_read", "_result", "_weapon", "about")

    def __init__(self, name: str, earlier: Mapping[str, Lesson] | None = None) -> None:
        """`earlier` is what was learnt before the first of the events to come."""
        self.about = defaultdict(Lesson, deepcopy(dict(earlier)) if earlier else {})
        self._name = name
        self._read = self._result = 0
        self._action = self._weapon = ""

    def catch_up(self, events: Sequence[Event]) -> None:
        name = self._name
        for event in events[self._read :]:
            if type(event) in _TELLING and event.actor == name:  # type: ignore[attr-defined]
                self._learn(event)
        self._read = len(events)

    def _learn(self, event: Event) -> None:
        if type(event) is Declared:
            # A second try is of the command before it.
            if event.action != "luck":
                self._action, self._weapon = event.action, event.using[0] if event.using else ""
        elif type(event) is Attempted:
            if event.target is not None:
                self._note_attempt(self.about[event.target], event)
        elif self._action == "attack":
            if type(event) is Damage:
                self.about[event.target].fruitless = 0
            elif type(event) is Shrugged:
                harmless = self.about[event.target].harmless_with
                harmless[self._weapon] = max(harmless.get(self._weapon, 0), self._result)

    def _note_attempt(self, lesson: Lesson, attempt: Attempted) -> None:
        if self._action == "attack":
            self._result = attempt.amount
            lesson.fruitless += 1
            if not attempt.success:
                lesson.least_defence = max(lesson.least_defence, attempt.amount + 1)
        elif attempt.needs is None:
            lesson.ignored += 1
        else:
            lesson.lost = 0 if attempt.success else lesson.lost + 1
