import pytest

from actors.policies.registry import make_policies, make_policy
from actors.policies.search.sketching import foresight, is_for_a_sketch
from actors.policies.search.sketching.budget import Budget
from actors.policies.search.sketching.hidden_hp import reconsider_hp
from actors.policies.search.sketching.sketch import WHOLE, Sketch
from actors.policies.search.sketching.timetable import Timetables
from actors.session import play_out
from engine.kernel.game import Game
from engine.scenario.load import load
from events.command import Command
from tests.actors.policies.drills import drill, fighter, turn
from tests.actors.policies.seats import glade, next_choice, view_of
from tests.support import briefly, play_session
from turnwright.operations.playtest import with_policies

SCRIPTED = "ability.prod={ damage = 1 }", 'character.Bo.abilities=["sword", "prod"]'
STUNNED = 'status.stunned.do = [{ set = 0, to = "actions" }]'
DAZE = """ability.daze = { do = [{ apply = "stunned", until = "end of target's next turn" }] }"""


def sketched(game):
    view = view_of(game)
    timetables = Timetables(game.state, view, Budget(100))
    return Sketch(game.state, view.me.team, timetables, is_split=False).worth(game.state, WHOLE)


def standoff(*more):
    return drill(fighter("Ada", (2, 2), "maul"), fighter("Orc", (8, 2), "maul"), *more)


def test_it_lets_the_foe_walk_up_and_so_strikes_first():
    assert turn(standoff(), "greedy") == ["move"]
    game = standoff()
    turn(game, "search")
    turn(game)
    assert turn(game, "search") == ["maul Orc"]
    assert game.state.characters["Ada"].hp == 20


def test_two_who_search_do_not_wait_for_each_other_for_ever():
    game = standoff("options.core.round_cap = 20")
    seats = {name: make_policy(game.rules, name, "search") for name in make_policies(game.rules)}
    assert play_out(game, seats).state.winner


def test_it_strikes_while_it_can_and_steps_back_with_its_last_action():
    lines = (
        "game.actions = 3",
        fighter("Ada", (7, 2), hp=30),
        fighter("Ogre", (8, 2), "maul", hp=60, more="speed = 2"),
    )
    assert turn(drill(*lines), "greedy") == ["sword Ogre"] * 3
    assert turn(drill(*lines), "search") == ["sword Ogre", "sword Ogre", "move"]


def test_it_gives_a_boon_to_all_whom_it_can_reach():
    game = glade(
        *SCRIPTED,
        'ability.cheer={ kind = "heal", temp_hp = 4, range = 6, max_targets = 2, uses = 1 }',
        'character.Ada.abilities=["cheer"]',
    )
    assert sorted(next_choice(game, "search").targets) == ["Ada", "Bo"]


def test_it_does_not_spend_what_greedy_saves_for_a_later_fight():
    game = drill(
        'ability.bolt = { damage = 9, uses = 1, per = "long_rest" }',
        fighter("Ada", (2, 2), "sword bolt"),
        fighter("Orc", (3, 2), hp=40),
        fighter("Ogre", (3, 3), hp=40),
        'stage = [{ fight = ["Orc"] }, { fight = ["Ogre"] }]',
    )
    assert next_choice(game, "greedy").using == next_choice(game, "search").using == ("sword",)


def test_it_does_not_stun_for_ever_where_only_blows_can_win():
    game = drill(
        STUNNED, DAZE, fighter("Ada", (2, 2), "daze sword"), fighter("Ogre", (3, 2), "maul", hp=30)
    )
    assert turn(game, "search") == ["sword Ogre"]


def test_a_timetable_has_a_status_for_as_long_as_the_rules_keep_it():
    game = drill(
        "game.actions = 2",
        STUNNED,
        DAZE,
        'trait.rot = { on = "turn end", do = [{ damage = 3, on = "me" }] }',
        fighter("Ada", (2, 2), "daze sword"),
        fighter("Ogre", (3, 2), "maul", more='traits = ["rot"]'),
    )
    assert game.submit(Command("Ada", "use", ("Ogre",), ("daze",))) is None
    timetable = Timetables(game.state, view_of(game), Budget(100)).of(game.state)
    assert (timetable.first["Ogre"].actions, timetable.later["Ogre"].actions) == (0, 2)
    assert timetable.drift == {"Ada": 0, "Ogre": -3}


def test_a_sketch_is_the_same_whichever_way_the_map_faces():
    def worth(image, size):
        return sketched(
            drill(
                fighter("Ada", image(1, 2), "bow"),
                fighter("Bo", image(3, 7)),
                fighter("Orc", image(9, 3)),
                fighter("Ogre", size, "maul", more="size = 2"),
            )
        )

    plain = worth(lambda x, y: (x, y), (7, 8))
    assert worth(lambda x, y: (15 - x, y), (7, 8)) == plain
    assert worth(lambda x, y: (y, x), (8, 7)) == plain
    assert worth(lambda x, y: (x, y), (4, 7)) != plain


def test_a_stranger_is_taken_to_be_like_a_fellow_of_the_same_size():
    def likely_hp(*changes):
        game = glade(*SCRIPTED, "character.Nib.hp=4", *changes)
        assert game.submit(Command("Ada", "examine", ("Nib",))) is None
        view = view_of(game)
        reconsider_hp(world := view.guess(), view)
        return world.characters["Oak"].hp

    assert likely_hp() == 4
    # With no such fellow: one of our own, of 10 HP, for each square to a side.
    assert likely_hp("character.Oak.size=2") == 20


@pytest.mark.parametrize(
    "secret", ["character.Nib.hp=1", "character.Oak.hp=900", "ability.club.damage=50"]
)
def test_hidden_values_and_the_dice_change_no_worth(secret, monkeypatch):
    worths, worth = [], Sketch.worth
    monkeypatch.setattr(Sketch, "worth", lambda *given: worths.append(worth(*given)) or worths[-1])
    next_choice(glade(*SCRIPTED), "search")
    plain, changed = worths.copy(), glade(*SCRIPTED, secret)
    changed.dice.counters.update({(name, "attack"): 77 for name in changed.state.characters})
    worths.clear()
    next_choice(changed, "search")
    assert len(set(plain)) > 1
    assert worths == plain


def test_it_keeps_to_its_budget_and_leaves_the_game_as_it_was(monkeypatch):
    game, play, played = Game(load("rings-boss"), b"seed").begin(), foresight.play, []
    monkeypatch.setattr(foresight, "play", lambda *given: played.append(1) or play(*given))
    before = game.state.copy()
    for steps in (100, 500):
        played.clear()
        next_choice(game, f"search:{steps}")
        assert 0 < len(played) <= steps
    assert game.state == before


def test_a_fight_that_points_can_win_is_left_to_rollouts():
    fighters = fighter("Ada", (2, 2)), fighter("Orc", (3, 2))
    points = (
        "resource.points = {}",
        'rule.goal = { on = "turn end", when = "points >= 3", do = [{ victory = true }] }',
    )
    assert view_of(drill(*fighters)).ask(is_for_a_sketch)
    assert not view_of(drill(*fighters, *points)).ask(is_for_a_sketch)


def test_a_house_rule_that_never_matters_changes_no_choice():
    omen = 'rule.omen={ on = "attack roll", when = "round > 900", do = [{ add = 3 }] }'
    assert view_of(glade(*SCRIPTED)).ask(is_for_a_sketch)
    assert not view_of(glade(omen)).ask(is_for_a_sketch)
    assert next_choice(glade(omen), "search:200") == next_choice(glade(), "search:200")


@pytest.mark.parametrize(("abilities", "is_sketched"), [("sword", True), ("sword jeer", False)])
def test_a_team_that_can_win_by_stress_is_left_to_rollouts(abilities, is_sketched):
    game = drill(
        "resource.stress = {}",
        "status.broken = { down = true }",
        'rule.breaking = { on = "turn start", when = "stress >= 3", do = [{ apply = "broken" }] }',
        "ability.jeer = { do = [{ restore = { stress = 1 }, on = 'target' }] }",
        fighter("Ada", (2, 2), abilities),
        fighter("Orc", (3, 2)),
    )
    assert view_of(game).ask(is_for_a_sketch) == is_sketched


@pytest.mark.soak
@pytest.mark.parametrize("scenario", ["5e-dragon", "aubaine-day"])
def test_it_plays_the_bundled_data_games_within_the_rules(scenario):
    rules = briefly(scenario)
    game = play_session(with_policies(rules, [f"{t}=search:100" for t in rules.scenario.team]))
    assert game.state.decided
    assert not [event for event in game.events if event.kind in ("forfeit", "refusal")]
