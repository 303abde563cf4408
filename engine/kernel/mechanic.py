"""How rules are declared. A mechanic is one module, and a ruleset is a list of mechanics."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from attrs import evolve, field, frozen

from engine import limits
from engine.board.base import Board
from engine.compatibility import STATUSES_OF_EVERY_RULESET
from engine.dice import Dice, KeyedDice
from engine.kernel.attributes import Attribute, Declarations, Status
from engine.kernel.options import Option
from engine.kernel.resolution import Resolver
from engine.kernel.state import Character, State
from events.command import Command
from events.event import Event, Terms
from events.kinds.combat import Rolled

if TYPE_CHECKING:
    from engine.kernel.rulebook import Rulebook
    from engine.planning.advice import Advice
    from engine.scenario.faults import Fault
    from engine.scenario.model import Scenario


@frozen
class Rule:
    id: str
    # "book", "ruling", "outside" or "house"; several, in the order of the summary's sentences.
    origin: str
    summary: str
    options: tuple[Option, ...] = ()
    # How a success under it is told, and a failure, with {actor} and {target}.
    told: tuple[str, str] | None = None


# What a condition says: the rule, whether it holds, and why in words. None: it has no bearing on
# this command. The words go to the actor, so they must hold nothing that is hidden from the actor.
# A playtest never reads them, so they may be a function that makes them when they are wanted.
Verdict = tuple[str, bool, str | Callable[[], str]] | None
Test = Callable[[State, Character, Command], Verdict]


class Rank(IntEnum):
    """When several conditions fail, the one of the lowest rank is cited."""

    TURN = 1
    REPEATS = 2
    BUDGET = 3
    ACTOR = 4
    COMMAND = 5
    PRICE = 6


@frozen
class Condition:
    test: Test
    rank: Rank
    # Without it the command makes no sense, so not even the GM can wave it through.
    firm: bool
    # It depends on where people stand, so it cannot be judged without a map.
    spatial: bool


def condition(
    rank: Rank = Rank.COMMAND, *, firm: bool = False, spatial: bool = False
) -> Callable[[Test], Condition]:
    """Declare a condition. It may count on the firm ones that come before it."""
    return lambda test: Condition(test, rank, firm, spatial)


Resolve = Callable[[State, Character, Command, Dice], list[Event]]
# Each event that a procedure or a hook yields is applied before it goes on.
Procedure = Callable[[State, KeyedDice], Iterable[Event]]
CharacterHook = Callable[[State, Character], Iterable[Event]]


@frozen(kw_only=True)
class Action:
    name: str
    rule: str
    # How it is said after "to", such as ("shove", "{targets}", "with {using}"). A part is left out
    # if the command lacks what it names: {targets}, {to}, {using}, its {first} word, that word as
    # a {resource}, or the {rest} of them, which are counted in {repeated}.
    phrase: tuple[str, ...] = ()
    # The story leaves the command out, since the event that follows says all there is to say.
    told_by_outcome: bool = False
    conditions: tuple[Condition, ...] = ()
    resolve: Resolve
    # A bounded choice of commands for policies. Those that are not legal are sifted out.
    propose: Callable[[State, Character], Iterable[Command]] = lambda state, actor: ()
    # In actions. Between fights everything is free.
    cost: int = 1
    between_fights: bool = False
    # For an action that moves its actor: how far, so that policies can plan a route.
    speed: Callable[[State, Character], int] | None = None
    by_gm: bool = False
    # It answers an offer, in or out of turn.
    answers: bool = False
    # What `targets` names, and the words that `using` may hold (None: any text).
    aims_at: Literal["character", "team"] = "character"
    words: Callable[[Rulebook], Iterable[str]] | None = lambda rules: ()
    # Its words tell of the actor's sheet, and are as secret as that.
    private: bool = False
    # Where `words` is None: those that the text may start with, such as a tier before its obstacle.
    keywords: tuple[str, ...] = ()
    # Where `words` is None and the text is a whole number: of what, such as "minutes".
    counts: str | None = None
    # It gives back the resource that it names, so an audit takes a table's result for the gain.
    restores: bool = False
    # Resolves it again on a new roll of the actor's, given the first try's events.
    retry: Callable[[State, Character, Command, Rolled, list[Event]], list[Event]] | None = None
    # What the table does next, such as handing the turn on.
    then: Procedure | None = None


Selector = Callable[[Action], bool]


def named(*names: str) -> Selector:
    return lambda action: action.name in names


def any_deed(action: Action) -> bool:
    """All that a character can do, apart from ending the turn and answering an offer."""
    return not (action.by_gm or action.answers) and action.name != "end"


def takes_an_action(action: Action) -> bool:
    return any_deed(action) and action.cost > 0


class Pool(msgspec.Struct, frozen=True):
    """A roll being put together. Mechanics add `terms`, and any `events` that doing so causes."""

    purpose: str
    targets: tuple[str, ...]
    terms: list[tuple[str, int]]
    events: list[Event]
    # For dice that are added up, where a term would be a point and not a die.
    advantages: list[tuple[str, int]] | None = None

    def favour(self, source: str, dice: int) -> None:
        """Advantage, or with fewer `dice` than none disadvantage, whatever the kind of roll."""
        (self.terms if self.advantages is None else self.advantages).append((source, dice))


# Rolls the scores in its last argument for a purpose, appends the events, and gives the result.
RollScores = Callable[
    [State, Dice, list[Event], Character, Command, str, list[tuple[str, int]]], int
]


@frozen(kw_only=True)
class UsualRoll:
    """How a game rolls, so that a data rule can say `attack = "might + melee"` and no more."""

    roll: RollScores
    # What an attack on that character must reach. It may roll too.
    defence: Callable[[State, Dice, list[Event], Character, Command], int] = (
        lambda state, dice, events, target, command: target.sheet.defence
    )
    # What comes off the damage of a hit on them.
    armour: Callable[[Character], Terms] = lambda target: ()
    # Whether one roll serves for all the targets of an attack.
    shared: bool = False


@frozen
class OnlyWith:
    """A hook that is left out of the scenarios in which a flag among the options is off."""

    option: str
    hook: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.hook(*arguments)


@frozen(kw_only=True, eq=False)
class Mechanic:
    rules: tuple[Rule, ...]
    actions: tuple[Action, ...] = ()
    # Conditions on other mechanics' actions.
    guards: tuple[tuple[Selector, Condition], ...] = ()
    # A name alone is a status that an ability may inflict.
    statuses: tuple[str | Status, ...] = ()
    hides_sheets: bool = False

    # Called while a command is decided, so they see the state as it was before it.
    modify_roll: Callable[[State, Character, Pool], None] | None = None
    on_attacked: Callable[[State, Character, Character], Iterable[Event]] | None = None
    # By the name of an action: adds to the events that it has resolved to, on a second try too.
    riders: Mapping[str, Callable[[State, Character, Command, Dice, list[Event]], None]] = field(
        factory=dict
    )

    # Called between commands, so they see each event applied.
    on_hp_change: Callable[[State, Character, Event], Iterable[Event]] | None = None
    after_action: CharacterHook | None = None
    actions_in_turn: Callable[[State, Character], int] | None = None
    # Before each round but the first, with its number.
    on_round_start: Callable[[State, KeyedDice, int], Iterable[Event]] | None = None
    on_turn_start: CharacterHook | None = None
    on_turn_skipped: CharacterHook | None = None
    on_turn_end: Callable[[State], Iterable[Event]] | None = None
    on_setup: CharacterHook | None = None
    on_fight_start: CharacterHook | None = None
    on_fight_end: Callable[[State, str | None], Iterable[Event]] | None = None
    on_rest: Callable[[State, Character, str], Iterable[Event]] | None = None
    # In a scenario with stages: what comes next, once a fight or a turn between fights is over.
    between_fights: Procedure | None = None

    # The state that it owns, and the keys that it adds to sheets and to abilities.
    attributes: tuple[Attribute, ...] = ()
    sheet_keys: tuple[Option, ...] = ()
    ability_keys: tuple[Option, ...] = ()
    # Those of a scenario's usual keys that mean nothing without it: a sheet's, or "task".
    reads: tuple[str, ...] = ()
    # What it cannot play in a scenario, and what it can but the author surely did not mean.
    faults: Callable[[Scenario], Iterable[Fault]] | None = None
    warnings: Callable[[Rulebook], Iterable[Fault]] | None = None

    usual_roll: UsualRoll | None = None
    # The one mechanic that data rules compile to has this.
    resolver: Resolver | None = None

    # How the built-in policies should play these rules.
    advice: tuple[type[Advice], ...] = ()

    @cached_property
    def declared_statuses(self) -> list[Status]:
        return [Status(each) if isinstance(each, str) else each for each in self.statuses]


@frozen(kw_only=True)
class Ruleset:
    name: str
    # Who made the game, for the rule reference.
    credit: str
    # Raise it when the same commands and dice would give other events.
    version: str = "1"
    board: type[Board]
    mechanics: tuple[Mechanic, ...]
    # Options whose defaults differ here from their mechanic's.
    defaults: Mapping[str, Any] = field(factory=dict)
    # The sides of its usual die, which tells a table log's reader whether "12" is one face.
    sides: int = 6
    # The lowest that a stat or a skill may be.
    least_score: int = -limits.DICE
    # Set on loading, if it has another game's rules only because its scenario has stages.
    borrows_stages: bool = False

    @cached_property
    def declared(self) -> Declarations:
        """The bundled games' state as well, which every scenario and log of format 1 may hold."""
        from engine.registry import BUNDLED_MECHANICS  # They are made of this module.

        return Declarations([*BUNDLED_MECHANICS, *self.mechanics])

    @cached_property
    def is_bundled(self) -> bool:
        from engine.registry import BUNDLED_MECHANICS  # They are made of this module.

        return set(self.mechanics) <= set(BUNDLED_MECHANICS)

    @cached_property
    def is_amended(self) -> bool:
        """Whether Python from elsewhere has a say in what actions do."""
        from engine.registry import BUNDLED_MECHANICS  # They are made of this module.

        added = [each for each in {*self.mechanics} - {*BUNDLED_MECHANICS} if not each.resolver]
        return any(m.actions or m.riders or m.modify_roll or m.on_attacked for m in added)

    def plus(self, name: str, *mechanics: Mechanic) -> Ruleset:
        """This game and more, under a name of its own."""
        return evolve(self, name=name, mechanics=(*self.mechanics, *mechanics))

    def rules(self) -> dict[str, Rule]:
        return {rule.id: rule for mechanic in self.mechanics for rule in mechanic.rules}

    def options(self) -> dict[str, Option]:
        return {option.name: option for rule in self.rules().values() for option in rule.options}

    def statuses(self) -> list[str]:
        """Those that mean something here."""
        own = [status.name for each in self.mechanics for status in each.declared_statuses]
        usual = STATUSES_OF_EVERY_RULESET
        return [*(name for name in own if name not in usual), *usual]

    def action_names(self) -> list[str]:
        return [a.name for mechanic in self.mechanics for a in mechanic.actions if not a.by_gm]
