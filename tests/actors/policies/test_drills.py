"""Each drill has one plainly best play, which `greedy` must find from the rules alone."""

import pytest

from engine.board.base import inside
from events.command import Command
from events.kinds.effects import Invoked
from tests.actors.policies.drills import SPLIT, decide, drill, fighter, turn

STUNNED = 'status.stunned = { do = [{ forbid = "everything" }] }'
FIREBALL = 'ability.fireball = { area = { radius = 1 }, range = 8, damage = "2d6", uses = 1 }'
OPPORTUNITY = (
    'rule.opportunity = { on = "leaves reach", reaction = true, do = [{ use = "attack" }] }'
)


def caught(game):
    return {name for event in game.events if type(event) is Invoked for name in event.targets}


def test_the_weapon_that_does_more_on_average_beats_the_one_with_the_biggest_number():
    game = drill(
        'ability.haymaker = { attack = "1d20 >= 19", damage = 15 }',
        fighter("Ada", (2, 2), "haymaker sword nip"),
        fighter("Orc", (3, 2)),
    )
    assert turn(game) == ["sword Orc"]


def test_the_foe_who_is_nearly_down_is_finished_off():
    game = drill(
        fighter("Ada", (2, 2)),
        fighter("Orc", (3, 2)),
        fighter("Gob", (3, 3), more="start.hp = 3"),
    )
    assert turn(game) == ["sword Gob"]


def test_of_two_who_fall_as_easily_the_more_dangerous_goes_first():
    game = drill(
        fighter("Ada", (2, 2), "bow"),
        fighter("Rat", (4, 2), "nip", hp=8),
        fighter("Orc", (6, 3), "maul", hp=8),
    )
    assert turn(game) == ["bow Orc"]


def test_damage_is_of_the_type_that_the_target_cannot_stand():
    game = drill(
        'ability.flame = { damage = 8, type = "fire", range = 5 }',
        'ability.frost = { damage = 5, type = "cold", range = 5 }',
        fighter("Ada", (2, 2), "flame frost"),
        fighter("Imp", (5, 2), more='resist = ["fire"]'),
    )
    assert turn(game) == ["frost Imp"]


def test_poison_that_outdoes_a_blow_is_given_once():
    game = drill(
        "game.actions = 2",
        'status.poisoned = { on = "turn start", do = [{ damage = 5 }] }',
        'ability.venom = { do = [{ apply = "poisoned", until = "3 rounds" }] }',
        fighter("Ada", (2, 2), "sword venom"),
        fighter("Ogre", (3, 2), hp=60),
    )
    assert turn(game) == ["venom Ogre", "sword Ogre"]


@pytest.mark.parametrize(("hp", "best"), [(2, "cure Bo"), (19, "sword Orc")])
def test_healing_is_for_a_friend_in_danger_and_not_for_a_scratch(hp, best):
    game = drill(
        'ability.cure = { heal = "2d6 + 3", range = 5, uses = 2 }',
        fighter("Ada", (2, 2), "sword cure"),
        fighter("Bo", (4, 2), more=f"start.hp = {hp}"),
        fighter("Orc", (3, 2), hp=40),
    )
    assert turn(game) == [best]


def test_a_fallen_friend_is_raised():
    game = drill(
        'ability.raise = { targets = "fallen", heal = 10, range = 5 }',
        fighter("Ada", (2, 2), "sword raise"),
        fighter("Bo", (2, 4), "maul", more="start.hp = 0"),
        fighter("Orc", (3, 2), hp=40),
    )
    assert turn(game) == ["raise Bo"]


def test_a_stun_is_for_the_brute_and_not_for_the_rat():
    game = drill(
        STUNNED,
        'ability.daze = { range = 6, uses = 1, do = [{ apply = "stunned", until = "2 rounds" }] }',
        fighter("Ada", (2, 2), "sword daze"),
        fighter("Bo", (2, 3)),
        fighter("Rat", (3, 2), "nip", hp=30),
        fighter("Ogre", (3, 3), "maul", hp=50),
    )
    assert turn(game) == ["daze Ogre"]


def test_nobody_stuns_for_ever_where_only_blows_can_win():
    game = drill(
        STUNNED,
        """ability.daze = { do = [{ apply = "stunned", until = "end of target's next turn" }] }""",
        fighter("Ada", (2, 2), "daze sword"),
        fighter("Ogre", (3, 2), "maul", hp=30),
    )
    assert turn(game) == ["sword Ogre"]


@pytest.mark.parametrize(("hp", "best"), [(90, "bless Bo"), (1, "bow Ogre")])
def test_a_buff_goes_on_the_hardest_hitter_unless_the_fight_is_all_but_over(hp, best):
    game = drill(
        'status.blessed = { on = "dealing damage", do = [{ multiply = 2 }] }',
        'ability.bless = { range = 5, do = [{ apply = "blessed", until = "3 rounds" }] }',
        fighter("Ada", (2, 2), "bow bless"),
        fighter("Bo", (5, 2), "maul"),
        fighter("Cy", (5, 3), "nip"),
        fighter("Ogre", (6, 2), hp=90, more=f"start.hp = {hp}"),
    )
    assert turn(game) == [best]


def test_a_curse_is_lifted_from_the_friend_whom_it_cripples():
    game = drill(
        STUNNED,
        'ability.cleanse = { range = 5, do = [{ remove = "stunned" }] }',
        fighter("Ada", (2, 2), "bow cleanse"),
        fighter("Bo", (5, 2), "maul", more='start.statuses = ["stunned"]'),
        fighter("Ogre", (6, 2), hp=90),
    )
    assert turn(game) == ["cleanse Bo"]


def test_a_strong_spell_is_not_dropped_for_a_weaker_one():
    game = drill(
        "game.actions = 2",
        STUNNED,
        'status.hexed = { on = "turn start", do = [{ damage = 3 }] }',
        'ability.hold = { range = 6, concentration = true, do = [{ apply = "stunned" }] }',
        'ability.hex = { range = 6, concentration = true, do = [{ apply = "hexed" }] }',
        fighter("Ada", (2, 2), "bow hex hold"),
        fighter("Bo", (5, 3)),
        fighter("Ogre", (6, 2), "maul", hp=90),
    )
    assert turn(game) == ["hold Ogre", "bow Ogre"]


def test_help_is_summoned_for_a_long_fight():
    game = drill(
        'ability.call = { uses = 1, do = [{ summon = "Wolf" }] }',
        'character.Wolf = { team = "red", arrives = "summoned", at = [0, 0], hp = 12, '
        'abilities = ["sword"] }',
        fighter("Ada", (2, 2), "sword call"),
        fighter("Ogre", (3, 2), hp=60),
    )
    turn(game)
    assert game.state.characters["Wolf"].at


@pytest.mark.parametrize(("lava", "best"), [(4, "shove Orc"), (12, "sword Orc")])
def test_a_shove_is_for_when_there_is_lava_behind(lava, best):
    game = drill(
        f"board.hazard.lava = {{ area = [{lava}, 0, {lava + 1}, 10], damage = 12 }}",
        "ability.shove = { do = [{ push = 2 }] }",
        fighter("Ada", (2, 2), "sword shove"),
        fighter("Orc", (3, 2)),
    )
    assert turn(game) == [best]


def test_what_wins_outright_comes_before_a_kill():
    game = drill(
        "ability.ring-the-bell = { do = [{ victory = true }] }",
        fighter("Ada", (2, 2), "sword ring-the-bell"),
        fighter("Gob", (3, 2), hp=1),
        fighter("Orc", (9, 2)),
    )
    turn(game)
    assert game.state.winner == "red"


@pytest.mark.parametrize("left", [5, 12])
def test_scoring_ground_is_taken_and_held(left):
    hill = (left, 8, left + 1, 9)
    game = drill(
        f"board.ground.hill = {{ area = {list(hill)} }}",
        "resource.points = {}",
        """rule.score = { on = "turn end", when = '"hill" in me.grounds', """
        "do = [{ restore = { points = 1 } }, { victory = true, when = 'points >= 3' }] }",
        fighter("Ada", (2, 6)),
        fighter("Statue", (2, 2), "", hp=200, more="speed = 0"),
    )
    while game.state.decider and game.state.round <= 4:
        turn(game)
    assert inside(game.state.characters["Ada"].at, hill)
    assert game.state.winner == "red"


def test_what_is_handed_in_for_the_score_is_handed_in():
    game = drill(
        "board.ground.bank = { area = [5, 8, 6, 9] }",
        "resource = { coins = { start = 3, most = 20 }, points = {} }",
        """rule.bank = { on = "turn end", when = '"bank" in me.grounds and coins >= 1', do = ["""
        "{ restore = { points = 'coins' } }, { spend = { coins = 'coins' } }, "
        "{ victory = true, when = 'points >= 7' }] }",
        fighter("Ada", (2, 6)),
        fighter("Statue", (2, 2), "", hp=200, more="speed = 0"),
    )
    while game.state.decider and game.state.round <= 4:
        turn(game)
    assert any(getattr(event, "rule", None) == "rule.bank" for event in game.events)


def test_extra_actions_are_taken_and_spent():
    game = drill(
        "ability.surge = { actions = 0, uses = 1, do = [{ restore = { actions = 1 } }] }",
        fighter("Ada", (2, 2), "sword surge"),
        fighter("Ogre", (3, 2), hp=60),
    )
    assert [each.split()[0] for each in turn(game)] == ["sword", "surge", "sword"]


def test_a_bonus_action_that_sharpens_the_blow_comes_before_it():
    game = drill(
        'resource.bonus = { start = 1, resets = "turn" }',
        'status.aiming = { on = "dealing damage", do = [{ add = 4 }] }',
        "ability.aim = { actions = 0, spend = { bonus = 1 }, "
        'do = [{ apply = "aiming", on = "me", until = "end of this turn" }] }',
        fighter("Ada", (2, 2), "bow aim"),
        fighter("Ogre", (6, 2), hp=60),
    )
    assert [each.split()[0] for each in turn(game)] == ["aim", "bow"]


def test_an_action_with_nobody_in_reach_buys_more_movement():
    game = drill(
        SPLIT,
        "ability.dash = { do = [{ restore = { movement = 5 } }] }",
        fighter("Ada", (1, 2), "sword dash"),
        fighter("Orc", (14, 2), "bow"),
    )
    turn(game)
    assert game.state.characters["Ada"].at[0] == 11


def test_a_blast_is_aimed_at_the_crowd():
    game = drill(
        FIREBALL,
        fighter("Ada", (2, 5), "bow fireball"),
        fighter("Orc", (4, 1)),
        fighter("Gob", (8, 6)),
        fighter("Hob", (10, 6)),
        fighter("Nob", (9, 8)),
    )
    turn(game)
    assert caught(game) == {"Gob", "Hob", "Nob"}


def test_a_blast_is_aimed_past_a_friend():
    game = drill(
        FIREBALL,
        fighter("Ada", (2, 5), "bow fireball"),
        fighter("Bo", (7, 5)),
        fighter("Gob", (8, 5)),
        fighter("Hob", (8, 6)),
    )
    turn(game)
    assert caught(game) == {"Gob", "Hob"}


def test_a_blast_that_must_catch_two_friends_is_not_thrown():
    game = drill(
        "ability.quake = { area = { radius = 2 }, damage = 8 }",
        fighter("Ada", (2, 5), "sword quake"),
        fighter("Bo", (2, 6), hp=10),
        fighter("Cy", (2, 4), hp=10),
        fighter("Orc", (3, 5)),
    )
    assert turn(game) == ["sword Orc"]


def test_a_step_lines_three_foes_up():
    game = drill(
        SPLIT,
        'ability.bolt = { area = { line = 9 }, damage = "2d6", uses = 1 }',
        fighter("Ada", (3, 2), "bow bolt"),
        fighter("Gob", (5, 6)),
        fighter("Hob", (8, 6)),
        fighter("Nob", (11, 6)),
    )
    turn(game)
    assert caught(game) == {"Gob", "Hob", "Nob"}


def test_a_step_round_the_foe_earns_the_bonus_for_flanking():
    game = drill(
        SPLIT,
        'rule.flanking = { on = "attack roll", when = "flanked(target)", '
        "do = [{ advantage = 1 }] }",
        fighter("Ada", (5, 4)),
        fighter("Bo", (4, 5)),
        fighter("Ogre", (5, 5), hp=60),
    )
    assert turn(game) == ["move", "sword Ogre"]
    assert game.state.characters["Ada"].at == (6, 5)


def test_movement_is_split_between_two_kills():
    game = drill(
        SPLIT,
        "game.actions = 2",
        "ability.stab = { damage = 5 }",
        fighter("Ada", (5, 5), "stab"),
        fighter("Gob", (7, 5), hp=5),
        fighter("Hob", (11, 5), hp=5),
    )
    assert turn(game) == ["move", "stab Gob", "move", "stab Hob"]


def test_an_archer_shoots_and_backs_away():
    game = drill(SPLIT, fighter("Ada", (8, 5), "bow"), fighter("Ogre", (11, 5), "maul", hp=60))
    assert "bow Ogre" in turn(game)
    assert game.state.characters["Ada"].at[0] <= 4


@pytest.mark.parametrize(("guard", "best"), [("maul", "sword Ogre"), ("nip", "sword Gob")])
def test_a_better_target_is_not_worth_a_heavy_parting_blow(guard, best):
    game = drill(
        SPLIT,
        OPPORTUNITY,
        fighter("Ada", (5, 5), hp=12),
        fighter("Ogre", (4, 5), guard, hp=30),
        fighter("Gob", (9, 5), hp=12),
    )
    assert best in turn(game)


def test_a_free_way_to_slip_off_is_used_before_leaving():
    game = drill(
        SPLIT,
        "status.slippery = {}",
        """rule.opportunity = { on = "leaves reach", reaction = true, do = [{ use = "attack" }], """
        """when = 'not "slippery" in target.statuses' }""",
        "ability.slip = { actions = 0, "
        'do = [{ apply = "slippery", on = "me", until = "end of this turn" }] }',
        fighter("Ada", (5, 5), "sword slip", hp=12),
        fighter("Ogre", (4, 5), "maul", hp=80),
        fighter("Gob", (9, 5), hp=3),
    )
    assert [each.split()[0] for each in turn(game)][:3] == ["slip", "move", "sword"]


def test_the_foe_with_thorns_is_left_for_last():
    game = drill(
        'trait.thorns = { on = "hit", do = [{ damage = 6, on = "attacker" }] }',
        fighter("Ada", (2, 2)),
        fighter("Briar", (3, 2), hp=18, more='traits = ["thorns"]'),
        fighter("Orc", (3, 3)),
    )
    assert turn(game) == ["sword Orc"]


@pytest.mark.parametrize(("needs", "best"), [(8, "react"), (1, "decline")])
def test_a_parry_is_spent_only_on_a_blow_that_it_would_turn(needs, best):
    game = drill(
        f'ability.jab = {{ attack = "1d1 + 9 >= {needs}", damage = 6 }}',
        'trait.parry = { on = "about to be hit", reaction = true, '
        'do = [{ add = 3, to = "defence" }] }',
        fighter("Ada", (2, 2), "jab"),
        fighter("Orc", (3, 2), more='traits = ["parry"]'),
    )
    game.submit(Command("Ada", "use", ("Orc",), ("jab",)))
    assert decide(game).action == best


@pytest.mark.parametrize(("friend", "best"), [((9, 9), "react"), ((3, 3), "decline")])
def test_a_reaction_that_would_fell_a_friend_is_let_pass(friend, best):
    game = drill(
        "ability.stab = { damage = 2 }",
        'trait.flare = { on = "damaged", reaction = true, '
        'do = [{ damage = 5, on = "others within 1" }] }',
        fighter("Ada", (2, 2), "stab"),
        fighter("Orc", (3, 2), more='traits = ["flare"]'),
        fighter("Gob", friend, hp=4),
    )
    game.submit(Command("Ada", "use", ("Orc",), ("stab",)))
    assert decide(game).action == best


@pytest.mark.parametrize(("hp", "best"), [(60, "react"), (3, "decline")])
def test_a_bodyguard_takes_the_blow_if_they_can_bear_it_better(hp, best):
    game = drill(
        'trait.guard = { on = "targeted", whose = "ally", reaction = true, do.redirect = "me" }',
        fighter("Ada", (2, 2)),
        fighter("Mage", (3, 2), hp=12),
        fighter("Orc", (3, 3), hp=hp, more='traits = ["guard"]'),
    )
    game.submit(Command("Ada", "use", ("Mage",), ("sword",)))
    assert decide(game).action == best


def test_a_chain_starts_where_it_can_leap_on():
    game = drill(
        "ability.arc = { range = 8, do = [{ damage = 3, "
        'then = [{ damage = 3, on = "other enemies within 3 of target" }] }] }',
        fighter("Ada", (2, 2), "bow arc"),
        fighter("Orc", (3, 6)),
        fighter("Gob", (9, 2)),
        fighter("Hob", (12, 2)),
    )
    assert turn(game) == ["arc Gob"]


@pytest.mark.parametrize(("hp", "best"), [(20, "smite"), (2, "mend")])
def test_a_choice_goes_by_what_is_needed(hp, best):
    game = drill(
        "ability.channel = { damage = 4, do = [{ choose = "
        '{ mend = [{ heal = 10, on = "me" }], smite = [{ damage = 4 }] } }] }',
        fighter("Ada", (2, 2), "channel", more=f"start.hp = {hp}"),
        fighter("Ogre", (3, 2), hp=40),
    )
    assert turn(game) == ["channel Ogre", best]


@pytest.mark.parametrize(
    ("price", "stages", "best"),
    [
        ('uses = 1, per = "long_rest"', '{ fight = ["Gob"] }, { fight = ["Ogre"] }', "bow"),
        ("spend = { mana = 1 }", '{ fight = ["Gob"] }, { fight = ["Ogre"] }', "bow"),
        ('uses = 1, per = "long_rest"', '{ fight = ["Gob", "Ogre"] }', "smite"),
        ('uses = 1, per = "fight"', '{ fight = ["Gob"] }, { fight = ["Ogre"] }', "smite"),
        (
            "spend = { mana = 1 }",
            '{ fight = ["Gob"] }, { rest = "long" }, { fight = ["Ogre"] }',
            "smite",
        ),
    ],
)
def test_what_is_scarce_is_kept_for_a_later_fight_unless_it_comes_back(price, stages, best):
    game = drill(
        f"stage = [{stages}]",
        'resource.mana = { start = 1, resets = "long_rest" }',
        f"ability.smite = {{ damage = 25, range = 10, {price} }}",
        fighter("Ada", (2, 2), "bow smite"),
        fighter("Gob", (9, 2), "nip", hp=6),
        fighter("Ogre", (9, 5), "maul", hp=40),
    )
    assert turn(game)[0].split()[0] == best
