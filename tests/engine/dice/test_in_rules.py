"""A ruleset with many kinds of dice, as it is played, told, explained and judged for luck."""

import attrs
import pytest

from engine import registry
from engine.dice import Reading, TypedDice, parse_dice
from engine.explain import explain, luck
from engine.kernel.game import Game
from engine.kernel.replay import outcome_of
from engine.mechanics.rolls import check_roll, roll_dice
from engine.scenario.load import load
from events.errors import TurnwrightError
from events.store import Store
from tests.support import Scene, command
from tests.tables import replay_of
from turnwright.operations.dashboard import dashboard
from turnwright.rules import (
    CORE,
    Action,
    Attempted,
    Grid,
    Mechanic,
    Option,
    Rule,
    Ruleset,
    actions_per_turn,
    one_target,
    roll_pool,
)

RULE = "fair.attack"
SCENARIO = """rules = "fair"
board.size = [4, 4]
team = { red = {}, blue = {} }
character.Ada = { team = "red", at = [0, 0], hp = 9, initiative = 1, stats.might = 3 }
character.Bo = { team = "blue", at = [1, 0], hp = 9, stats.might = 1 }
"""


def checking(text, needs, then=None):
    def resolve(state, actor, command, dice):
        events, target = [], state.characters[command.targets[0]]
        roll = roll_dice(state, dice, events, actor, command, command.action, text, RULE)
        if check_roll(events, roll, needs, target) and then:
            roll_dice(state, dice, events, actor, command, "damage", then, RULE)
        return events

    return resolve


def reading(how, count, sides, succeeds, needs, bonus=0):
    """With a bare `Reading`, and an attempt that is put together by hand."""

    def resolve(state, actor, command, dice):
        events, pool = [], [("skill", count)]
        made = how(state.characters[command.targets[0]])
        rolled = roll_pool(
            state, dice, events, actor, command, command.action, pool, made, RULE, sides
        )
        attempt = Attempted(actor.name, None, succeeds(rolled), rolled + bonus, needs, RULE)
        return [*events, attempt]

    return resolve


def _blast(state, actor, command, dice):
    events, target = [], state.characters[command.targets[0]]
    roll_dice(state, dice, events, actor, command, "damage", "2d6", RULE)
    save = roll_dice(state, dice, events, target, command, "save", "d20 + might", RULE)
    check_roll(events, save, 14, actor)
    return events


def _stunt(state, actor, command, dice):
    """Three of a kind succeed, whatever they add up to."""
    events = []
    roll = roll_dice(state, dice, events, actor, command, "stunt", "3d6", RULE)
    success = len(set(events[0].faces)) == 1 or roll.total >= 17
    return [*events, Attempted(actor.name, None, success, roll.total, 17, RULE)]


def _flanking(state, roller, pool):
    if pool.purpose in ("flank", "swarm"):
        pool.terms.append(("flanking", 2))


def _face(target):
    return Reading("face", sum)


def _wounds(target):
    return Reading("hits", lambda faces: sum(face > target.score("might") + 3 for face in faces))


DEEDS = {
    "strike": checking("2d20kh1 + might - 1d4", 15, then="1d6!"),
    "flank": checking("1d20 + might", 15),
    "swarm": checking("(might)d6 hits 5", 2),
    "blast": _blast,
    "stunt": _stunt,
    "sneak": reading(_face, 1, 100, lambda face: face <= 30, 30),
    "gamble": reading(_face, 1, 20, lambda face: face == 20, 30, bonus=2),
    "shoot": reading(_wounds, 2, 6, lambda wounds: wounds >= 1, 1),
    "scry": reading(lambda _: Reading("omen", lambda faces: faces[0]), 9, 6, (3).__lt__, 4),
}
MECHANIC = Mechanic(
    rules=(Rule(RULE, "house", "Dice decide."),),
    actions=tuple(
        Action(name=name, rule=RULE, conditions=(one_target,), resolve=resolve)
        for name, resolve in DEEDS.items()
    ),
    modify_roll=_flanking,
    sheet_keys=(Option("hit_dice", "1d8", "what a rest restores", "dice"),),
)
TURNS = actions_per_turn("fair.turn", "house", "A turn has many actions.", 50)
FAIR = Ruleset(name="fair", credit="", board=Grid, sides=100, mechanics=(*CORE, TURNS, MECHANIC))


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setitem(registry.BUNDLED, "fair", FAIR)
    (tmp_path / "fair.toml").write_text(SCENARIO)

    def played(*rows, modifier=0):
        game = Game(load(tmp_path / "fair.toml"), b"seed").begin(by_hand=True)
        for row in rows:
            assert game.submit(command(row, modifier)) is None
        return game

    return played


def told(game):
    outcome = explain(replay_of(game))[-1]["outcome"]
    return [words for each in outcome for words in (each["words"], *each["reasons"])]


def totals(game):
    return [event.amount for event in game.events if type(event) is Attempted]


def test_an_attack_of_several_terms_is_explained(play):
    assert told(play("Ada,strike,Bo,,,4 16 / 3 / 6 2")) == [
        "Ada rolls 4 16: a total of 16.",
        "The pool is 2d20, keeping the highest.",
        "The chance of a total of 16 is 7.8%, and of that or better 43.8%.",
        "Ada rolls 3: minus 3.",
        "The pool is 1d4.",
        "The chance of minus 3 is 25%, and of that or better 75%.",
        "The attack lands on Bo.",
        "The total is roll 16 − roll 3 + might 3 = 16.",
        "Ada needed 15 or better, so a roll of 12 or better, a chance of 54.1%.",
        "Ada rolls 6 2: a total of 8.",
        "The pool is 1 die, exploding on 6.",
        "The chance of a total of 8 is 2.8%, and of that or better 13.9%.",
    ]


def test_modifiers_add_points_to_a_total_and_dice_to_a_pool(play):
    game = play("Ada,flank,Bo,,,10", modifier=-1)
    assert "The total is roll 10 + might 3 − GM 1 + flanking 2 = 14." in told(game)
    game = play("Ada,swarm,Bo,,,5 6 1 1", modifier=-1)
    assert game.events[-2].pool == (("might", 3), ("GM", -1), ("flanking", 2))
    assert totals(game) == [2]


def test_the_modifier_of_the_gm_is_for_the_actors_first_roll(play):
    assert totals(play("Ada,blast,Bo,,,1 1 / 10", modifier=4)) == [11]


def test_a_failed_save_is_told_of_the_one_who_failed(play):
    assert told(play("Ada,blast,Bo,,,1 1 / 10"))[-3:] == [
        "Bo fails against Ada.",
        "The total is roll 10 + might 1 = 11.",
        "Bo needed 14 or better, so a roll of 13 or better, a chance of 40%.",
    ]


def test_a_roll_under_a_number_is_lucky_when_it_is_low(play):
    game = play(*["Ada,sneak,Bo,,,2"] * 3)
    assert told(game)[-3:] == [
        "The chance of 2 is 1%, and of that or better 2%.",
        "Ada succeeds.",
        "Ada needed 30 or less, a chance of 30%.",
    ]
    [entry] = luck(replay_of(game))["characters"]
    assert (entry["expected"], entry["verdict"]) == (151.5, "very lucky")


def test_the_chance_is_that_of_the_rules_and_not_of_the_number(play):
    assert told(play("Ada,gamble,Bo,,,7"))[-1].endswith("Ada succeeds with a chance of 5%.")
    # Six triples, and three ways to throw 17, in 216.
    assert told(play("Ada,stunt,Bo,,,1 2 3"))[-1].endswith("Ada succeeds with a chance of 4.2%.")


def test_a_reading_is_found_by_the_rules_and_not_by_its_name(play):
    game = play("Ada,shoot,Bo,,,4 5")
    assert told(game)[-1] == "Ada needed 1 hit or better, a chance of 55.6%."


def test_odds_past_the_limit_are_said_to_be_unknown(play):
    game = play("Ada,scry,Bo,,,5 1 1 1 1 1 1 1 1")
    assert told(game)[-3:] == [
        "The odds of these dice are not known.",
        "Ada succeeds.",
        "The result, 5, is set against 4. Its chance is not known.",
    ]
    assert luck(replay_of(game)) == {"characters": [], "hidden": [], "unjudged": {"Ada": 1}}


def test_dice_in_a_scenario_are_checked_on_loading(play, tmp_path):
    rules = load(tmp_path / "fair.toml", ["character.Ada.hit_dice=2d10 + might"])
    assert rules.sheets["Ada"].own["hit_dice"] == "2d10 + might"
    with pytest.raises(TurnwrightError, match=r"Ada\.hit_dice.*column 6.*from 1 to 2"):
        load(tmp_path / "fair.toml", ["character.Ada.hit_dice=2d6kh3"])


def luck_chart(folder, game):
    store = Store(folder / "store")
    session = store.add_session("audit", "fair", game.log(), outcome_of(game.state))
    with dashboard(store, store.load(session).run.id) as opened:
        return opened.charts("luck")[0]


def test_the_dashboard_counts_any_die_and_says_what_it_leaves_out(play, tmp_path):
    rows = ["Ada,flank,Bo,,,20", "Ada,sneak,Bo,,,1", "Ada,scry,Bo,,,5 1 1 1 1 1 1 1 1"]
    rows += ["Ada,shoot,Bo,,,5 5", "Ada,shoot,Ada,,,5 5"]
    chart = luck_chart(tmp_path, play(*rows))
    [row] = chart.rows
    spreads = ((20**2 - 1) / 12) ** 0.5, ((100**2 - 1) / 12) ** 0.5
    assert row["rolls"] == 2
    assert row["luck"] == pytest.approx((9.5 / spreads[0] + 49.5 / spreads[1]) / 2**0.5)
    assert "are left out: scry (omen) and shoot (hits)." in chart.sentence


def test_rings_rolls_what_the_expression_does():
    scene = Scene("squares")
    [rolled, *_] = scene.play("Ila,attack,Boar,axe,,6 5 1")
    text, dice = "(brawn + blades)d6 hits 4", TypedDice([(6, 5, 1)])
    same = dice.roll_expression(
        "Ila", "attack", parse_dice(text).given(scene["Ila"].score), rolled.rule
    )
    assert same.events == (attrs.evolve(rolled, reading="hits>=4"),)
