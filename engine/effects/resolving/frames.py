"""What the stack holds. All of it is plain data, so that an offer can carry it in a log."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta, Struct, field

from engine.expressions import ConditionError
from engine.kernel.evolve.misfits import MISFITS
from engine.kernel.state import Character
from events import codec
from events.command import Command, Group
from events.errors import LogError
from events.event import Event, Point, Terms
from events.kinds.effects import Offered


class Scope(Struct, frozen=True, omit_defaults=True, gc=False):
    """Who is who for one effect, and what is known of the moment."""

    me: str
    source: str | None = None
    target: str | None = None
    # Whom the effect is for, once its `on` has been read.
    whom: str = ""
    rule: str = ""
    ability: str | None = None
    # Where the ability is aimed, and where the `target` has walked to, unseen so far.
    to: Point | None = None
    at: Point | None = None
    # A name that starts with "/" is a mark: one step's note to a later one, which no rule can read.
    facts: dict[str, int | str | bool] = field(default_factory=dict)
    faces: tuple[int, ...] = ()
    # The scores of the roll, and the types of the damage.
    scores: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    # The seq at which the action that all this belongs to began.
    deed: int | None = None
    # Those who were the target of the effects that this one lies within.
    earlier: tuple[str, ...] = ()
    # The rules that have led to this.
    chain: tuple[str, ...] = ()
    # The place in the stack of the frame that modifiers change.
    pending: int | None = None
    # Tags that `ability` has only now: those of the whole that it is part of, or of its parts.
    tags: tuple[str, ...] = ()

    # The method itself, since a function round it would take five times as long.
    but = Struct.__replace__

    def knowing(self, **facts: int | str | bool) -> Scope:
        return self.but(facts=self.facts | facts)

    def seen_by(self, me: str) -> Scope:
        return self if me == self.me else self.but(me=me)

    def unmarked(self, *kept: str) -> Scope:
        facts = self.facts.items()
        return self.but(facts={name: v for name, v in facts if name[0] != "/" or name in kept})

    @property
    def label(self) -> str:
        """The rule's own name, as a term of a sum shows it."""
        return self.rule.partition(".")[2]

    @property
    def is_abilitys_own(self) -> bool:
        return self.rule == f"ability.{self.ability}"


class Change(Struct, frozen=True, omit_defaults=True):
    """A modifier that has gone off. Dice in it are rolled only when it is settled."""

    how: str
    label: str
    rule: str
    # A whole number or a fraction, as text; or dice; or a word such as "miss".
    value: str = ""
    dice: bool = False
    to: str | None = None
    words: tuple[str, ...] = ()
    scope: Scope | None = None
    # The id of the effect that it comes from, if that went off at a trigger.
    effect: str = ""


class SecondRoll(Struct, frozen=True):
    """What stands when a roll is made again."""

    needs: int
    changes: list[Change]


class Frame(Struct, tag=True, omit_defaults=True, kw_only=True):
    """One thing that is still to happen."""


class Changeable(Frame, kw_only=True):
    """It waits under the triggers that may modify it."""

    changes: list[Change] = field(default_factory=list)

    def has_a(self, how: str) -> bool:
        return bool(self.changes) and any(each.how == how for each in self.changes)

    def cancelled_by(self) -> Change | None:
        for change in self.changes:
            if change.how == "cancel":
                return change
        return None

    def redirections(self) -> dict[str, str]:
        """For each target who has one, their stand-in."""
        if not self.changes:
            return {}
        return dict(
            (scope.target, scope.me) if each.value == "me" else (scope.me, scope.target)
            for each in reversed(self.changes)
            if each.how == "redirect" and (scope := each.scope) and scope.target
        )


class Emit(Frame):
    """An event that a game's own rules have worked out."""

    event: Event
    scope: Scope


class Fire(Frame):
    """Something has happened, or is about to, to `subject` or by their doing."""

    trigger: str
    subject: str
    scope: Scope


class Hear(Frame):
    """Clauses of one character's go off: one outright, or at most one of several if they react."""

    trigger: str
    clauses: list[str]
    scope: Scope


class GoOff(Frame):
    trigger: str
    clause: str
    scope: Scope


class Step(Frame):
    """An effect, for each of its targets."""

    effect: str
    scopes: list[Scope]


class Perform(Changeable):
    """An effect whose recipients are known."""

    effect: str
    scopes: list[Scope]
    # Whether the triggers that come before its dice have been heard.
    ready: bool = False
    # For a save: the place in the stack of its `Branch`.
    branch: int | None = None
    second: SecondRoll | None = None


class Branch(Frame):
    """Gathers the saves against one effect."""

    effect: str
    failed: list[Scope] = field(default_factory=list)
    saved: list[Scope] = field(default_factory=list)


class Act(Changeable):
    """A command, given or set off by a rule."""

    command: Command
    scope: Scope
    # The actions that declaring it took, or None if a rule set it off.
    cost: int | None = None
    stage: Literal["declared", "allowed", "ready"] = "declared"
    # Its user's own ability uses it, so the action is not over when it is.
    is_part: bool = False


class Judge(Changeable):
    """A roll that has been made, and has yet to lead to anything."""

    kind: Literal["attack", "save", "check"]
    roller: str
    against: str | None
    total: int
    needs: int
    rule: str
    scope: Scope
    under: bool = False
    # The blocks that a success and a failure lead to.
    leads_to: tuple[str, str] = ("", "")
    # For a data rule's roll, how to make it again.
    perform: Perform | None = None
    # In a contest, the other side's roll.
    opposed: Scope | None = None
    # For a game's own action: the action, its rolls, and what it made of this one.
    act: Act | None = None
    rolls: list[Event] = field(default_factory=list)
    attempt: Event | None = None
    outcome: list[Event] = field(default_factory=list)
    # It cannot be made again, since it is a second roll already.
    is_last: bool = False

    def is_to_be_rerolled(self) -> bool:
        return not self.is_last and self.has_a("reroll")


class Armour(Frame):
    """Lies under what a hit does, until some damage to its `target` has been lessened by it."""

    target: str | None


class Pending(Frame):
    """A roll whose triggers are heard only when its turn comes."""

    judge: Judge


class Hurt(Changeable):
    terms: Terms
    rule: str
    scope: Scope
    # The block that follows if any gets through, and the scope of its effect.
    then: tuple[str, Scope] | None = None
    # The shares of other types than the scope's `damage_type`.
    plus: list[tuple[str, Terms]] = field(default_factory=list)
    # Its target has saved, for half.
    is_halved: bool = False
    # What multiplied its dice, and so does those that rules add to it.
    factors: list[Change] = field(default_factory=list)


class Mend(Changeable):
    amount: int
    rule: str
    scope: Scope


class Aftermath(Frame):
    """Looks at what an event has done to its target, now that it is applied."""

    scope: Scope
    was_down: bool
    had_hp: bool

    @classmethod
    def before(cls, scope: Scope, target: Character) -> Aftermath:
        """For an event that is yet to be applied."""
        return cls(scope.but(target=target.name), target.down, target.hp > 0)


class Recount(Frame):
    """A resource of the scope's `me` has changed."""

    scope: Scope


class Walk(Changeable):
    """A move, which rules may break into on the way."""

    move: Event
    scope: Scope
    route: list[Point]
    # What it leads to, if it gets to its end.
    then: list[Event]
    passed: int = 0
    walked: int = 0
    step_cost: int = 1


class ShakeOff(Frame):
    """The save against a hold on a status has succeeded."""

    effect: str
    scope: Scope


class Arrive(Frame):
    """One of the creatures that an effect summons."""

    effect: str
    scope: Scope


class Recharge(Frame):
    name: str
    ability: str


class Tidy(Frame):
    """Ends the holds that have lost their parent, and those whose time is up at this `edge`."""

    edge: Literal["start", "end", "fight"] | None = None
    round: int = 0
    whose: str | None = None


class StepIn(Frame):
    """A mover has come to a spot where other zones hold for them."""

    scope: Scope


class Ask(Frame):
    """Waits for an answer. Each option is what it puts on the stack."""

    options: dict[str, list[AnyFrame]]
    # What the command has used of its limits, which an answer does not renew.
    steps: Annotated[int, Meta(ge=0)] = 0
    is_halted: bool = False


class Typed(Frame):
    """The dice that were typed with a command which an offer broke into; None if none were."""

    groups: list[Group] | None
    # In an audit: all that is left of the row.
    row: str = ""


AnyFrame = (
    (Emit | Fire | Hear | GoOff | Step | Perform | Branch | Act | Judge | Pending | Hurt | Mend)
    | (Armour | Aftermath | Recount | Walk | ShakeOff | Arrive | Recharge | Tidy | StepIn)
    | (Ask | Typed)
)


def scope_of(frame: AnyFrame) -> Scope | None:
    if isinstance(frame, Perform):
        return next(iter(frame.scopes), None)
    return getattr(frame, "scope", None)


def copy_of(frame: AnyFrame) -> AnyFrame:
    """With lists of its own, since steps add to them. What they hold never changes."""
    twin = copy(frame)
    for name, value in zip(frame.__struct_fields__, msgspec.structs.astuple(frame), strict=True):
        if type(value) is list:
            setattr(twin, name, value.copy())
        elif isinstance(value, Frame):
            setattr(twin, name, copy_of(cast(AnyFrame, value)))
    return twin


def to_text(stack: list[AnyFrame]) -> str:
    return msgspec.json.encode([_with_kinds(frame) for frame in stack]).decode()


def _with_kinds(frame: AnyFrame) -> AnyFrame:
    """JSON would lose the kind of each event, so they go as the log has them."""
    changes: dict[str, Any] = {}
    for name in frame.__struct_fields__:
        value = getattr(frame, name)
        if isinstance(value, Event):
            changes[name] = codec.encode(value).decode()
        elif isinstance(value, Judge):
            changes[name] = _with_kinds(value)
        elif isinstance(value, list) and value and isinstance(value[0], Event):
            changes[name] = [codec.encode(event).decode() for event in value]
    return msgspec.structs.replace(frame, **changes) if changes else frame


_decoder = msgspec.json.Decoder(
    list[AnyFrame], dec_hook=lambda kind, line: codec.decode(str(line).encode())
)


def from_text(text: str) -> list[AnyFrame]:
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LogError(f"an offer's stack cannot be read: {error}") from None


@contextmanager
def taking_up(offer: Offered) -> Iterator[tuple[list[AnyFrame], Ask]]:
    """What waits under its question, and that. From a log, they may name what is not there."""
    try:
        *waiting, question = from_text(offer.stack)
        if not isinstance(question, Ask):
            raise ValueError("it asks nothing")
        yield waiting, question
    except (*MISFITS, ZeroDivisionError, ConditionError) as error:
        why = f"the offer to {offer.actor} does not fit the log's scenario: {error}"
        raise LogError(why) from error
