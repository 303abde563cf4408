"""Commands as seats send them. They have no field for a modifier, a note or any other detail."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from attrs import evolve

from actors.live.vocabulary import Vocabulary
from engine import limits
from engine.dice import KeyedDice, Reading, TypedDice, WrongDiceError
from engine.kernel.acquaintance import met, unknown_names
from engine.kernel.decide import Refusal, check, decide
from engine.kernel.evolve import evolve_all
from engine.kernel.knowledge import knows_sheets
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from events.command import Command, Details, Group
from events.errors import suggestion
from events.event import Terms
from events.kinds.combat import Rolled
from events.kinds.effects import Offered

_Word = Annotated[str, msgspec.Meta(max_length=200)]
_Words = Annotated[tuple[_Word, ...], msgspec.Meta(max_length=limits.COMMAND_WORDS)]
_Number = Annotated[int, msgspec.Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One command. Without an `actor` it is the GM's, or that of whoever has to decide."""

    action: _Word
    actor: _Word | None = None
    targets: _Words = ()
    using: _Words = ()
    to: tuple[_Number, _Number] | None = None
    # Faces read off physical dice, one list for each roll.
    dice: tuple[tuple[_Number, ...], ...] | None = None

    def command(self, usual_actor: str) -> Command:
        details = None if self.dice is None else Details(dice=self.dice)
        actor = self.actor or usual_actor
        return Command(actor, self.action, self.targets, self.using, self.to, details)


def as_move(command: Command) -> dict[str, Any]:
    """A command as JSON that can be sent back as it is."""
    actor, action, targets, using, to, _ = command
    return {"actor": actor, "action": action, "targets": targets, "using": using, "to": to}


class _HiddenRollError(Exception):
    pass


class _OpenDice(TypedDice):
    """Stops at a roll whose size is a secret, which a complaint about its count would tell."""

    def __init__(self, groups: tuple[Group, ...], knows: Callable[[str], bool]) -> None:
        super().__init__(groups, behind=_throwaway())
        self._knows = knows

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        if not self._knows(roller):
            raise _HiddenRollError(roller)
        return super().roll(roller, purpose, pool, reading, rule, sides)


class _NotedDice(TypedDice):
    """Notes the rolls that would take typed dice. Those that an answer only resumes would not."""

    def __init__(self) -> None:
        super().__init__((), behind=_throwaway())
        self.rolls: list[Rolled] = []

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        self.rolls.append(_throwaway().roll(roller, purpose, pool, reading, rule, sides))
        return self.rolls[-1]


def _throwaway() -> KeyedDice:
    return KeyedDice(b"rehearsal")


def _without_hidden_traits(state: State, name: str) -> State:
    """A copy to rehearse on, so that asking about a roll sets nothing hidden off."""
    knows, known = knows_sheets(state, name), state.copy()
    for other in known.characters.values():
        if other.sheet.traits and not knows(other.name):
            other.sheet = evolve(other.sheet, traits=())
    return known


def objection(state: State, command: Command) -> Refusal | None:
    """Why a character's command will be refused, if it will. No die of the session is rolled."""
    if (refusal := check(state, command)) or not command.details or command.details.dice is None:
        return refusal
    dice = _OpenDice(command.details.dice, knows_sheets(state, command.actor))
    try:
        decide(_without_hidden_traits(state, command.actor), command._replace(details=None), dice)
        dice.check_all_used()
    except WrongDiceError as error:
        return Refusal("core.dice_count", str(error))
    except _HiddenRollError as roller:
        return Refusal(
            "core.dice_count",
            f"{roller} rolls too, from a sheet that you cannot see. Let the table roll this one.",
        )
    return None


def as_playable(state: State, command: Command) -> Command:
    """For one with no objection. The table rolls, if a hidden trait spoils the typed dice."""
    if command.details and type(decide(state, command, _throwaway())) is Refusal:
        return command._replace(details=None)
    return command


def as_heard(state: State, command: Command, refusal: Refusal) -> Refusal:
    """A refusal for the seat that gave the command. The rules' own words may name a later enemy."""
    if unknown := unknown_names(state, command, command.actor):
        hint = suggestion(unknown[0], met(state, command.actor))
        return Refusal("core.target", f"There is nobody called '{unknown[0]}' here. {hint}")
    vocabulary = Vocabulary(state, command.actor)
    if unknown := vocabulary.unknown_in(command):
        hint = suggestion(unknown[0], vocabulary.words(command.action))
        return Refusal(refusal.rule, f"{command.actor} knows of no '{unknown[0]}'. {hint}")
    return refusal


def roll_to_type(state: State, command: Command) -> Rolled | None:
    """The first roll of a legal command, on throwaway dice, if its actor can type the dice."""
    known, dice = _without_hidden_traits(state, command.actor), _NotedDice()
    events, rolls = decide(known, command._replace(details=None), dice), dice.rolls
    # A turn's typed dice wait for the answers to any offers that come before the roll.
    while not (rolls or state.offer) and isinstance(events, list) and type(events[-1]) is Offered:
        evolve_all(known, events)
        events = decide(known, answers_to(events[-1])[0], _throwaway())
        rolls = [event for event in events if type(event) is Rolled]
    knows = knows_sheets(state, command.actor)
    return rolls[0] if rolls and all(knows(roll.actor) for roll in rolls) else None
