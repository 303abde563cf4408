"""The ruleset that a `[game]` with a name stands for: turns, moves, rolls, attacks and falls."""

from collections.abc import Iterable

from attrs import evolve

from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.dice import Dice, Expression, parse_dice
from engine.effects.language.tables import Game
from engine.kernel.mechanic import (
    Action,
    Mechanic,
    Rule,
    Ruleset,
    UsualRoll,
    Verdict,
    condition,
)
from engine.kernel.state import Character, State
from engine.mechanics import CORE, health, movement
from engine.mechanics.budget import action_budget
from engine.mechanics.healing import healing
from engine.mechanics.rolls import Term, roll_given
from engine.mechanics.space import opponents_squares
from events.command import Command
from events.event import Event, Point, Terms
from events.kinds.combat import Fell

# Stands in the game's `roll` for the scores that a test names.
SCORES = "scores"


def own_game(game: Game, origin: str) -> Ruleset:
    assert game.name
    turn = Rule("game.actions", origin, f"A turn has {game.actions} of the game's actions.")
    return Ruleset(
        name=game.name,
        credit=game.notice or game.says or f"{game.name}, a game that is written as data.",
        board=Grid if game.board == "squares" else Plane,
        mechanics=(
            *(_hp_called(game.hp_label) if each is health.MECHANIC else each for each in CORE),
            action_budget(turn, lambda state, character: game.actions),
            _moving(game, origin),
            _rolling(game, origin),
            healing(Rule("game.heal", origin, "A healing ability gives back its `heal` in HP.")),
            *([_falling(origin)] if game.falls else []),
        ),
    )


def _hp_called(label: str) -> Mechanic:
    usual = health.MECHANIC.attributes
    named = (evolve(each, label=each.label.replace("HP", label)) for each in usual)
    return evolve(health.MECHANIC, attributes=tuple(named))


def _moving(game: Game, origin: str) -> Mechanic:
    rule = Rule(
        "game.move",
        origin,
        f"A move goes as far as the sheet's `speed`, or else {game.speed}: half as far when slow, "
        "and nowhere when immobilized. On squares, opponents who are standing bar the way.",
    )

    def speed_of(state: State, actor: Character) -> int:
        full = game.speed if actor.sheet.speed is None else actor.sheet.speed
        if "immobilized" in actor.statuses:
            return 0
        halved = (full + 1) // 2 if "slow" in actor.statuses else full
        return state.rules.adjusted(state, actor, "speed", halved)

    def way(
        state: State, actor: Character, command: Command
    ) -> tuple[Point, int, tuple[Point, ...]]:
        foes = opponents_squares(state, actor) if game.board == "squares" else ()
        return movement.destination(command), speed_of(state, actor), foes

    @condition(spatial=True)
    def near_enough(state: State, actor: Character, command: Command) -> Verdict:
        return movement.within_speed(state, actor, *way(state, actor, command), rule.id)

    move = Action(
        name="move",
        phrase=("move", "to {to}"),
        rule=rule.id,
        conditions=(movement.on_the_board, movement.spot_free, near_enough),
        resolve=lambda state, actor, command, dice: movement.walk(
            state, actor, *way(state, actor, command), rule.id, []
        ),
        speed=speed_of,
        propose=lambda state, actor: movement.moves(state, actor, "move", speed_of(state, actor)),
    )
    return Mechanic(rules=(rule,), actions=(move,), reads=("speed",))


def _rolling(game: Game, origin: str) -> Mechanic:
    rule = Rule("game.roll", origin, f"A test rolls {game.roll}. An attack needs {game.defence}.")

    def roll(
        state: State,
        dice: Dice,
        events: list[Event],
        roller: Character,
        command: Command,
        purpose: str,
        scores: list[Term],
    ) -> int:
        usual = parse_dice(game.roll).given(lambda n: 1 if n == SCORES else roller.score(n))
        pools = [
            e.made_of(_spelt_out(e.pool, scores), _spelt_out(e.size, scores)) for e in usual.dice
        ]
        given = Expression(
            tuple(pools), _spelt_out(usual.bonus, scores), usual.names, usual.is_pool
        )
        return roll_given(state, dice, events, roller, command, purpose, given, rule.id).total

    return Mechanic(rules=(rule,), usual_roll=UsualRoll(roll=roll))


def _spelt_out(terms: Terms, scores: list[Term]) -> Terms:
    """`scores` has been given as 1, so its term holds only its sign."""
    spelt: list[Term] = []
    for name, sign in terms:
        spelt += [(n, sign * v) for n, v in scores] if name == SCORES else [(name, sign)]
    return tuple(spelt)


def _fall(state: State, character: Character, cause: Event) -> Iterable[Event]:
    by = getattr(cause, "actor", None)
    return [Fell(by, character.name, "out", "game.out")] if health.drops(character, cause) else ()


def _falling(origin: str) -> Mechanic:
    rule = Rule("game.out", origin, "At 0 HP a character is out, until they are healed.")
    return Mechanic(rules=(rule,), on_hp_change=_fall)
