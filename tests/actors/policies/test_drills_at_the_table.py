"""Moments of fifth edition in which any player would know what to do. The first named acts."""

import pytest

from engine.kernel.game import Game
from engine.scenario.load import load_text
from events.command import Command
from tests.actors.policies.drills import turn

TABLE = 'rules = "5e"\nboard.size = [24, 14]\nteam = { party = { players = true }, foes = {} }\n'
NO_SLOTS = "start.slot_1 = 0", "start.slot_2 = 0"


def one(like, x, y, *keys, team="party"):
    """They are called by the last word of their kind."""
    name = like.strip("0123456789 ").split()[-1].title()
    return name, ", ".join((f"team = '{team}', like = '{like}', at = [{x}, {y}]", *keys))


def foe(*described):
    return one(*described, team="foes")


def table(*people, more=""):
    lines = (
        f"character.{name} = {{ {keys}, initiative = {20 - place} }}\n"
        for place, (name, keys) in enumerate(people)
    )
    return Game(load_text(TABLE + "".join(lines) + more, "drill.toml"), b"drill").begin()


def deeds(game):
    """Of this turn: the abilities and answers, without their owners, and their targets."""
    parts = (each.replace("(", ")").split(")") for each in turn(game) if each != "move")
    return [each[0].strip() + (each[2] if each[1:] else "") for each in parts]


def order(game, name, ability, *targets, to=None):
    assert game.submit(Command(name, "use", targets, (ability,), to)) is None


def end(game):
    assert game.submit(Command(game.state.active, "end")) is None


def x_of(game, name):
    return game.state.characters[name].at[0]


def test_a_barbarian_closes_with_the_greataxe_and_throws_nothing():
    game = table(one("barbarian 3", 6, 4), foe("bandit captain", 9, 4))
    assert deeds(game)[-1] == "greataxe Captain"


def test_a_javelin_is_thrown_on_the_way_to_an_archer():
    game = table(one("fighter 1", 2, 4), foe("scout", 20, 4))
    assert (turn(game), x_of(game, "Fighter")) == (["move", "javelin Scout"], 8)


def test_a_wizard_steps_out_of_a_slow_foes_range():
    game = table(
        one("wizard 1", 8, 4, "abilities = ['dagger', 'fire bolt']"),
        foe("zombie", 11, 4, "hp = 40"),
    )
    turn(game)
    assert x_of(game, "Wizard") <= 5


def test_a_dash_for_a_bonus_action_brings_a_foe_into_reach():
    done = deeds(table(one("monk 2", 2, 4, "start.focus = 0"), foe("scout", 15, 4)))
    assert done[:2] == ["light step Monk", "dash"] and done[2].endswith(" Scout")


def test_an_archer_who_is_caught_slips_away_for_a_bonus_action():
    game = table(foe("spy", 8, 4, "hp = 27"), one("fighter 2", 9, 4))
    assert deeds(game)[-2:] == ["cunning action Spy", "disengage"]
    assert x_of(game, "Spy") < 8


@pytest.mark.parametrize(("failures", "best"), [(0, "greatsword Warrior"), (2, "stabilize Rogue")])
def test_a_friend_at_deaths_door_comes_before_a_kill(failures, best):
    dying = one("rogue 3", 4, 7, "start.hp = 0", f"start.death_failures = {failures}")
    game = table(one("fighter 1", 4, 4), dying, foe("ogre", 14, 4), foe("goblin warrior", 8, 4))
    assert deeds(game) == [best]


def test_with_nobody_to_strike_the_dying_are_tended():
    game = table(one("wolf", 2, 4), one("rogue 3", 2, 7, "start.hp = 0"), foe("zombie", 23, 4))
    assert deeds(game) == ["stabilize Rogue"]


def test_a_cure_is_better_than_first_aid_and_so_is_ending_the_fight():
    dying = one("rogue 3", 4, 5, "start.hp = 0", "start.death_failures = 2")
    assert deeds(table(one("cleric 1", 4, 4), dying, foe("ogre", 9, 4)))[0] == "healing word Rogue"
    last = foe("ogre", 8, 4, "start.hp = 3")
    assert deeds(table(one("fighter 1", 4, 4), dying, last)) == ["greatsword Ogre"]


def with_a_friend_held(second):
    spell = "adds.abilities = ['hold person']", "slot_2 = 1", "skills.spell_dc = 30"
    caster = foe("guard", 9, 2, *spell)
    game = table(caster, second, one("fighter 8", 5, 7), foe("bandit", 9, 6, "hp = 11"))
    order(game, "Guard", "hold person", "Fighter")
    end(game)
    return game


def test_a_spell_that_holds_a_friend_is_dispelled():
    friend = one("guard", 0, 0, "abilities = ['spear', 'dispel magic']", "slot_3 = 1")
    assert deeds(with_a_friend_held(("Ada", friend[1]))) == ["dispel magic Fighter"]


def test_the_one_who_keeps_it_up_is_struck_though_another_is_easier_to_hit():
    assert deeds(with_a_friend_held(one("barbarian 1", 8, 4)))[-1] == "greataxe Guard"


def test_a_sleeper_is_left_alone_while_another_foe_is_up():
    wizard = one("wizard 1", 2, 4, "skills.spell_dc = 30")
    game = table(wizard, one("fighter 1", 8, 6), foe("ogre", 9, 2), foe("hill giant", 9, 8))
    order(game, "Wizard", "sleep", to=(9, 2))
    end(game)
    assert deeds(game)[0].endswith(" Giant")


def test_a_lone_foe_is_not_put_to_sleep_for_the_next_blow_to_wake():
    wizard = one("wizard 1", 4, 4, "abilities = ['fire bolt', 'sleep']")
    game = table(wizard, one("fighter 1", 10, 4), foe("ogre", 11, 4))
    assert deeds(game) == ["fire bolt Ogre"]


def test_nobody_dodges_a_foe_who_is_busy_elsewhere():
    friends = one("fighter 3", 12, 8), one("rogue 3", 4, 6), one("cleric 3", 6, 8)
    ogre = foe("ogre", 13, 8, "start.statuses = ['sapped', 'poisoned', 'prone']")
    assert deeds(table(one("wizard 3", 4, 8, *NO_SLOTS), *friends, ogre))[0] != "dodge Wizard"


def test_a_guard_among_stronger_friends_strikes_a_helpless_foe_and_does_not_dodge():
    held = one("fighter 7", 11, 9, "start.statuses = ['paralyzed']")
    party = held, one("monk 7", 7, 9), one("wizard 7", 0, 9, "abilities = ['fire bolt']")
    game = table(foe("guard", 12, 10), foe("fire giant", 18, 4), *party)
    assert deeds(game) == ["spear Fighter"]


def test_a_fighter_strikes_rather_than_helping_the_rogue():
    game = table(one("fighter 1", 9, 6), one("rogue 3", 4, 6), foe("owlbear", 7, 6))
    assert deeds(game) in (["greatsword Owlbear"], ["flail Owlbear"])


def test_a_hex_is_worth_a_step_so_that_it_comes_before_the_blast():
    game = table(one("warlock 2", 1, 4), foe("scout", 21, 4))
    assert deeds(game)[:2] == ["hex Scout", "eldritch blast Scout"]


def test_a_bonus_action_is_kept_for_the_flurry_that_is_a_step_away():
    game = table(one("monk 9", 9, 7), one("barbarian 9", 3, 9), foe("frost giant", 14, 7))
    assert deeds(game)[0] == "flurry of blows Giant"


def test_a_sneak_attack_trips_a_foe_whom_friends_are_about_to_strike():
    friends = one("fighter 5", 5, 3), one("barbarian 5", 7, 4)
    game = table(one("rogue 5", 1, 4, "skills.proficiency = 12"), *friends, foe("troll", 5, 4))
    assert "cunning trip" in deeds(game)


@pytest.mark.parametrize(("slots", "shifts"), [((), False), (NO_SLOTS, True)])
def test_a_druid_in_a_brawl_turns_beast_once_the_spells_are_gone(slots, shifts):
    game = table(one("druid 4", 4, 4, *slots), one("fighter 4", 5, 3), foe("ogre", 5, 4))
    assert ("wild shape as a bear Druid" in deeds(game)) == shifts


def test_a_stirge_holds_on():
    game = table(foe("stirge", 6, 4), one("druid 1", 5, 4, "defence = 1", "hp = 14"))
    assert deeds(game) == ["proboscis Druid"]
    assert "beset" in game.state.characters["Druid"].statuses


def test_a_cloaker_is_pulled_off_since_a_blow_would_hurt_its_prey():
    game = table(foe("cloaker", 6, 4), one("fighter 1", 5, 4, "defence = 1", "hp = 60"))
    order(game, "Cloaker", "attach (cloaker)", "Fighter")
    end(game)
    assert deeds(game)[-1] == "pull off Cloaker"


def test_a_roper_reels_its_catch_in_and_bites():
    done = deeds(table(foe("roper", 12, 4), one("fighter 1", 5, 4, "defence = 1", "hp = 90")))
    assert done.count("bite Fighter") == 2 and done.index("reel") < done.index("bite Fighter")


@pytest.mark.parametrize(("hp", "best"), [(4, "fire bolt Ogre"), (12, "magic missile Ogre")])
def test_with_a_fight_to_come_no_slot_is_spent_on_one_that_is_as_good_as_won(hp, best):
    wizard = one("wizard 3", 4, 4, "abilities = ['fire bolt', 'magic missile']")
    friends = [one("fighter 3", 10, 4), one("cleric 3", 10, 5)] if hp == 4 else []
    foes = foe("ogre", 11, 4, f"start.hp = {hp}"), foe("wolf", 20, 4)
    stages = "stage = [{ fight = ['Ogre'] }, { fight = ['Wolf'] }]"
    assert deeds(table(wizard, *friends, *foes, more=stages))[0] == best


def test_a_shield_does_not_take_the_slot_that_the_walk_was_for():
    pack = [(f"Minion{y}", foe("goblin minion", 12, y)[1]) for y in (8, 9, 10)]
    game = table(one("sorcerer 4", 3, 7), foe("goblin minion", 6, 8), *pack)
    assert deeds(game)[-2:] == ["decline", "burning hands"]


def test_a_mage_blasts_and_neither_turns_invisible_for_one_round_nor_walks_up_to_the_swords():
    game = table(foe("mage", 11, 5), one("fighter 6", 5, 4), one("barbarian 6", 5, 6))
    assert deeds(game)[0].startswith(("cone of cold", "fireball", "arcane burst"))
    assert x_of(game, "Mage") > 7
