"""What each character's own tries have shown them of each opponent.

A lesson holds only what they saw: their own rolls, whether each worked, and whether a blow hurt.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy

import msgspec

from events.event import Event
from events.kinds.combat import Attempted, Damage, Shrugged
from events.kinds.table import Declared

_OUTCOMES = frozenset({Attempted, Damage, Shrugged})


class Lesson(msgspec.Struct, gc=False):
    # An attack on them needs at least this result to land.
    least_defence: int = 0
    # For each weapon, the best result with which it landed and did no harm.
    harmless_with: dict[str, int] = msgspec.field(default_factory=dict)
    # Attacks since the last one that hurt them.
    fruitless: int = 0
    # Contests of any other kind: those lost since the last one won, and those that got no roll.
    lost: int = 0
    ignored: int = 0


class Lessons:
    """Everyone's, so that one reading of the log serves a whole table."""

    __slots__ = ("_commands", "_read", "_result", "learnt")

    def __init__(self, earlier: Mapping[str, Mapping[str, Lesson]] | None = None) -> None:
        """`earlier` is what was learnt before the first of the events to come."""
        # By who learnt it, and then by whom it is about.
        self.learnt: dict[str, dict[str, Lesson]] = defaultdict(lambda: defaultdict(Lesson))
        for name, lessons in (earlier or {}).items():
            self.learnt[name].update(deepcopy(lessons))
        self._read = self._result = 0
        # The last under each rule. An outcome cites that rule, even if it comes of a second try.
        self._commands: dict[str, Declared] = {}

    def of(self, name: str, events: Sequence[Event]) -> Mapping[str, Lesson]:
        """What that character has learnt by the end of `events`."""
        commands = self._commands
        for event in events[self._read :]:
            if type(event) is Declared:
                commands[event.rule] = event
            elif type(event) in _OUTCOMES and (command := commands.get(event.rule)):  # type: ignore[attr-defined]
                self._learn(command, event)  # type: ignore[arg-type]
        self._read = len(events)
        return self.learnt[name]

    def _learn(self, command: Declared, event: Attempted | Damage | Shrugged) -> None:
        if event.actor is None or event.actor != command.actor or event.target is None:
            return
        lesson = self.learnt[event.actor][event.target]
        if command.action != "attack":
            if type(event) is Attempted and event.needs is None:
                lesson.ignored += 1
            elif type(event) is Attempted:
                lesson.lost = 0 if event.success else lesson.lost + 1
        elif type(event) is Attempted:
            self._result = event.amount
            lesson.fruitless += 1
            if not event.success and event.amount >= lesson.least_defence:
                lesson.least_defence = event.amount + 1
        elif type(event) is Damage:
            lesson.fruitless = 0
        elif command.using:
            best = lesson.harmless_with.get(command.using[0], 0)
            lesson.harmless_with[command.using[0]] = max(best, self._result)
