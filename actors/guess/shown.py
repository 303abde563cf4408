"""What each character has let everyone see of their traits, immunities and actions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from engine.kernel.rulebook import Rulebook
from engine.scenario.model import Positive, Sheet
from events.event import Event
from events.kinds.combat import Damage, Shrugged
from events.kinds.effects import Invoked, Prevented, Triggered
from events.kinds.table import Declared, TurnStarted

# Blows of one type that land and do nothing, before their target is taken to be immune.
_SHRUGS = 2


class Shown(NamedTuple):
    traits: frozenset[str] = frozenset()
    immune: frozenset[str] = frozenset()
    # In a turn, if they have a number of their own.
    actions: int = 0


class Watcher:
    """Reads only fields that events show to everyone."""

    def __init__(self, rules: Rulebook) -> None:
        self.shown: dict[str, Shown] = defaultdict(Shown)
        self._rules = rules
        self._read = 0
        # For each character, the type of damage of the ability that they are using.
        self._dealing: dict[str | None, str | None] = {}
        self._shrugs: Counter[tuple[str, str]] = Counter()
        self._hurt: set[tuple[str, str]] = set()

    def catch_up(self, events: Sequence[Event]) -> Mapping[str, Shown]:
        for event in events[self._read :]:
            if type(event) is Declared and event.using:
                self._note_use(event.actor, event.using[0])
            elif type(event) is Invoked:
                self._note_use(event.actor, event.ability)
            elif type(event) is TurnStarted:
                self._note_turn(event)
            elif type(event) is Triggered and event.rule.startswith("trait."):
                known, trait = self.shown[event.actor], event.rule.removeprefix("trait.")
                self.shown[event.actor] = known._replace(traits=known.traits | {trait})
            elif type(event) is Prevented and event.what in self._rules.statuses:
                self._note_immunity(event.target, event.what, holds=True)
            elif type(event) is Damage or type(event) is Shrugged:
                self._note_blow(event)
        self._read = len(events)
        return self.shown

    def _note_turn(self, turn: TurnStarted) -> None:
        self._dealing.clear()
        if self._rules.sheets[turn.actor].actions:
            known = self.shown[turn.actor]
            self.shown[turn.actor] = known._replace(actions=max(known.actions, turn.amount))

    def _note_use(self, actor: str | None, name: str) -> None:
        ability = self._rules.abilities.get(name)
        self._dealing[actor] = ability.script.type if ability and ability.script else None

    def _note_blow(self, blow: Damage | Shrugged) -> None:
        if kind := self._dealing.get(blow.actor):
            pair = blow.target, kind
            if type(blow) is Damage:
                self._hurt.add(pair)
            else:
                self._shrugs[pair] += 1
            is_proof = self._shrugs[pair] >= _SHRUGS and pair not in self._hurt
            self._note_immunity(*pair, holds=is_proof)

    def _note_immunity(self, name: str, to: str, *, holds: bool) -> None:
        known = self.shown[name]
        immune = known.immune | {to} if holds else known.immune - {to}
        self.shown[name] = known._replace(immune=immune)


def as_shown(model: Sheet, real: Sheet, shown: Shown) -> Sheet:
    """A stranger modelled on a friend has none of the friend's quirks, only those they showed.

    Their size and their `tags` are plain to see.
    """
    return evolve(
        model,
        size=real.size,
        tags=real.tags,
        traits=tuple(sorted(shown.traits)),
        immune=tuple(sorted(shown.immune)),
        resist=(),
        vulnerable=(),
        actions=Positive(shown.actions) if shown.actions else None,
        like=None,
        arrives=None,
    )
