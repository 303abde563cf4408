"""Rules that meet: what one moment may tell another, and what happens midway through an action."""

import pytest

from engine.dice import KeyedDice
from engine.effects.compiling import with_data_rules
from engine.kernel.game import Game
from engine.kernel.mechanic import Mechanic
from engine.kernel.rulebook import Rulebook
from engine.mechanics.rolls import roll_dice
from events.command import Command
from events.kinds.combat import Attempted, Rolled
from events.kinds.effects import Held, LoopStopped, Triggered
from events.kinds.table import FightEnded
from tests.engine.effects.support import D20, Yard, losses, rules_with
from tests.support import only
from turnwright import rules

RINGS = "rules = 'rings'"
HIT = "Ann,attack,Rex,sword,,4 2 2"
SECOND_TRY = 'rule.again = { on = "after roll", when = "not success", do.reroll = true }'
PARRY = 'trait.parry = { on = "about to be hit", reaction = true, do.force = "miss" }'


def went_off(events):
    return [(event.actor, event.rule) for event in only(Triggered, events)]


def with_ability(text, *more):
    return Yard(f"ability.x = {{ {text} }}", 'Ann.abilities = ["x", "sword"]', *more)


@pytest.mark.parametrize(
    "rule", ['on = "taking damage", do.cancel = false', 'on = "after roll", do.reroll = false']
)
def test_a_modifier_that_is_false_does_nothing(rule):
    events = Yard(f"rule.x = {{ {rule} }}").play(HIT)
    assert (losses(events), went_off(events)) == ([("Rex", 2)], [])


def test_two_like_bonuses_of_one_rule_both_count():
    scene = Yard('rule.x = { on = "attack roll", do = [{ add = 1 }, { add = 1 }] }')
    assert losses(scene.play("Ann,attack,Rex,sword,,4 1 1 1 1")) == [("Rex", 2)]


def test_each_ally_who_pays_for_a_bonus_gives_it():
    scene = Yard(
        'rule.aid = { on = "attack roll", whose = "ally", reaction = true, do.add = 1 }',
        'Tor.team = "party"',
    )
    scene.play("Ann,attack,Rex,sword", "Bo,react,,aid")
    [roll] = only(Rolled, scene.play("Tor,react,,aid,,4 1 1 1 1"))
    assert roll.faces == (4, 1, 1, 1, 1)


def test_a_rule_of_several_targets_changes_their_shared_roll_once():
    scene = Yard(
        'rule.x = { on = "attacked", do.add = 1 }', "ability.bow.max_targets = 2", "Tor.at = [3, 3]"
    )
    assert len(losses(scene.play("Ann,attack,Rex+Tor,bow,,4 1 1"))) == 2


@pytest.mark.parametrize("levels", [(1, 3), (3, 1)])
def test_of_two_banners_the_stronger_counts(levels):
    scene = Yard(
        'rule.banner = { whose = "ally", do = { add = "level", to = "might" } }',
        f"Bo.level = {levels[0]}",
        f'Tor = {{ team = "party", level = {levels[1]} }}',
    )
    assert losses(scene.play("Ann,attack,Rex,sword,,4 1 1 1 1 1")) == [("Rex", 2)]


def test_each_of_two_who_forbid_a_move_towards_them_does():
    scene = Yard('rule.dread = { whose = "enemy", do = { forbid = "move", towards = "me" } }')
    assert scene.refusal("Bo,move,,,5 2") == "rule.dread"


@pytest.mark.parametrize(
    ("game", "row"),
    [(RINGS, "attack,Rex,sword,,1 1 1 / 4 1 1"), (D20, "use,Rex,sword,,1 / 19")],
)
def test_a_roll_that_is_made_again_can_be_answered(game, row):
    scene = Yard(game, SECOND_TRY, PARRY, 'Rex.traits = "parry"')
    scene.play(f"Ann,{row}")
    assert scene.asked == ("Rex", "parry")
    assert losses(scene.play("Rex,react,,parry")) == []


@pytest.mark.parametrize(
    ("game", "row"),
    [(RINGS, "attack,Rex,sword,,4 1 1 / 1 1 1"), (D20, "use,Rex,sword,,19 / 1")],
)
def test_nobody_is_asked_about_a_roll_that_is_to_be_made_again(game, row):
    curse = SECOND_TRY.replace("not success", "success")
    scene = Yard(game, curse, PARRY, 'Rex.traits = "parry"')
    events = scene.play(f"Ann,{row}")
    assert (scene.asked, losses(events), len(went_off(events))) == (None, [], 1)


@pytest.mark.parametrize(
    ("game", "row", "total"),
    [(RINGS, "attack,Rex,sword,,1 1 1 / 1 1 1", 1), (D20, "use,Rex,sword,,1 / 1", 5)],
)
def test_a_bonus_that_comes_with_a_second_roll_is_added_to_it(game, row, total):
    scene = Yard(game, SECOND_TRY, "rule.again.do = [{ reroll = true }, { add = 1 }]")
    assert [each.amount for each in only(Attempted, scene.play(f"Ann,{row}"))] == [total]


@pytest.mark.parametrize("effect", ['attack = "1d6 >= 1d8"', 'contest = "1d6 vs 1d8"'])
def test_the_other_side_does_not_roll_again(effect):
    scene = with_ability(f"do = {{ {effect} }}", SECOND_TRY)
    [attempt] = only(Attempted, scene.play("Ann,use,Rex,x,,1 / 4 / 6"))
    assert attempt.success


def test_nothing_is_paid_to_roll_again_what_luck_has_rolled_again():
    scene = with_ability('attack = "might", damage = 1', SECOND_TRY)
    scene.play("Ann,use,Rex,x,,1 1 / 1 1")
    assert went_off(scene.play("Ann,luck,,,,1 1")) == []


@pytest.mark.parametrize(
    ("do", "dice"),
    [
        ('{ temp_hp = 1, on = "me" }, { attack = "might", hit.damage = 5 }', "1 1"),
        ('{ attack = "might", hit.damage = 5 }, { attack = "might", hit.damage = 1 }', "1 1 / 1 1"),
        ('{ contest = "might vs grace", win.damage = 5 }', "1 1 / 1 1"),
        ('{ roll = "might >= 1", success.damage = 5 }', "1 1"),
    ],
)
def test_luck_is_a_second_try_at_a_scripts_first_roll(do, dice):
    scene = with_ability(f"do = [{do}]")
    assert losses(scene.play(f"Ann,use,Rex,x,,{dice}", "Ann,luck,,,,4 1")) == [("Rex", 5)]


def test_luck_is_not_spent_on_dice_that_are_no_pool():
    scene = with_ability('attack = "1d20 >= 10", damage = 1')
    scene.play("Ann,use,Rex,x,,3")
    assert scene.refusal("Ann,luck,,,,6") == "rings.luck"


def test_an_attack_counts_once_however_many_dice_it_takes():
    scene = Yard(
        D20,
        'ability.sword.attack = "1d20 + 1d4"',
        'rule.x = { on = "attack roll", do.add = "-5 * attacks" }',
    )
    [attempt] = only(Attempted, scene.play(*["Ann,use,Rex,sword,,9 / 1"] * 2))
    assert attempt.amount == 5


def test_a_blow_struck_in_anothers_moment_is_heard_of_as_its_own():
    scene = Yard(
        'trait.foil = { on = "targeted", do = [{ cancel = true }, '
        '{ attack = "might", on = "attacker" }] }',
        'rule.cheer = { on = "hits", do = { temp_hp = 1, on = "me" } }',
        'Rex.traits = "foil"',
    )
    scene.play("Ann,attack,Rex,sword,,4 4")
    assert scene["Rex"].temp_hp == 1


def test_whoever_falls_midway_strikes_no_more():
    blow = '{ attack = "might", hit.damage = 1 }'
    scene = with_ability(
        f"do = [{blow}, {blow}]",
        'trait.thorns = { on = "hit", do = { damage = 10, on = "attacker" } }',
        'Rex.traits = "thorns"',
    )
    assert losses(scene.play("Ann,use,Rex,x,,4 1")) == [("Rex", 1), ("Ann", 10)]


def test_an_area_still_catches_the_others_when_one_has_gone():
    scene = with_ability(
        "area.radius = 2, damage = 1",
        'trait.blink = { on = "targeted", do.dismiss = true }',
        'Bo.traits = "blink"',
    )
    assert losses(scene.play("Ann,use,,x")) == [("Rex", 1)]


@pytest.mark.parametrize(
    "hit",
    [
        '{ damage = 9, when = "margin > 5" }, { damage = 3 }, { damage = 3 }',
        '{ if = "margin < 5", then.damage = 3 }, { damage = 3 }',
    ],
)
def test_armour_comes_off_the_first_damage_that_is_really_done(hit):
    scene = with_ability(f'attack = "might", hit = [{hit}]', "Rex.layers = 1")
    assert losses(scene.play("Ann,use,Rex,x,,4 1")) == [("Rex", 2), ("Rex", 3)]


def test_half_damage_is_found_inside_an_if():
    scene = with_ability(
        'save = "1d6 >= 2", half = true, '
        'fail = { if = "target.hp > 1", then = [{ damage = 6 }, { apply = "slow" }] }'
    )
    assert losses(scene.play("Ann,use,Rex,x,,6")) == [("Rex", 3)]
    assert not scene["Rex"].statuses


def test_what_follows_a_rules_damage_still_knows_the_moment():
    scene = Yard('rule.x = { on = "moved", do = { damage = 1, then.temp_hp = "steps" } }')
    scene.play("Ann,move,,,2 4")
    assert scene["Ann"].temp_hp == 2


def test_an_area_that_catches_nobody_still_does_what_it_does_for_others():
    scene = with_ability(
        'area.cone = 1, do = { if = "true", on = "allies within 2", then.temp_hp = 2 }'
    )
    scene.play("Ann,use,,x,1 2")
    assert scene["Bo"].temp_hp == 2


def test_a_summons_does_not_come_where_an_enemy_has_aimed():
    scene = with_ability(
        "area.radius = 3, range = 9, damage = 1",
        "creature.Imp.hp = 1",
        'trait.split = { on = "damaged", do.summon = "Imp" }',
        'Tor.traits = "split"',
    )
    scene.play("Ann,use,,x,11 5")
    [imp] = (each for each in scene.state.on_board if each.sheet.like == "Imp")
    assert scene.state.rules.board.distance(imp.at, scene["Tor"].at) == 1


def test_a_status_given_on_a_save_at_a_turns_end_is_no_save_itself():
    scene = with_ability(
        'targets = "enemy", do = { apply = "slow", save = "1d6 >= 4" }',
        'rule.x = { on = "after save roll", do = { apply = "sore", save = "1d6 >= 4" } }',
        "status.sore = {}",
    )
    scene.play("Ann,use,Rex,x", "Rex,end,,,,1")
    assert "sore" in scene["Rex"].statuses


def test_the_fallen_do_not_hear_of_anothers_fall():
    scene = Yard('rule.x = { on = "down", whose = "anyone", do.restore.luck = 1 }')
    scene.play("GM,set,Bo,hp=0")
    assert {name for name, _ in went_off(scene.play("GM,set,Tor,hp=0"))} == {"Ann", "Rex", "Tor"}


def test_an_ally_who_falls_is_not_damaged_and_still_up():
    scene = Yard('rule.x = { on = "damaged", whose = "ally", do.heal = 1 }', "Rex.hp = 2")
    assert went_off(scene.play(HIT)) == []


def test_whoever_pays_their_last_hp_for_a_rule_is_heard_to_fall():
    scene = Yard(
        'rule.pact = { on = "hits", spend.hp = 10, do.damage = 1 }',
        'rule.wail = { on = "down", do.restore.luck = 1 }',
    )
    assert went_off(scene.play(HIT)) == [("Ann", "rule.pact"), ("Ann", "rule.wail")]


def test_a_rule_sees_healing_as_earlier_rules_have_left_it():
    scene = Yard(
        'rule.a = { on = "healing", do.add = 2 }',
        'rule.b = { on = "being healed", do.temp_hp = "healing" }',
        "Bo.start.hp = 1",
    )
    scene.play("Ann,heal,Bo,salve")
    assert scene["Bo"].temp_hp == 5


def test_a_status_still_knows_its_giver_as_it_ends():
    scene = with_ability(
        'targets = "enemy", do = { apply = "mark", until = "end of this turn" }',
        'status.mark = { on = "status ends", do = { temp_hp = 2, on = "giver" } }',
    )
    scene.play("Ann,use,Rex,x", "Ann,end")
    assert scene["Ann"].temp_hp == 2


@pytest.mark.parametrize("first", [', until = "3 rounds"', ""])
def test_a_shorter_helping_from_the_same_giver_takes_nothing_away(first):
    short = '{ apply = "slow", until = "end of this turn" }'
    scene = with_ability(f'targets = "enemy", do = [{{ apply = "slow"{first} }}, {short}]')
    events = scene.play("Ann,use,Rex,x")
    scene.play("Ann,end")
    assert "slow" in scene["Rex"].statuses and len(only(Held, events)[-1].holds) == 1


def test_what_is_given_as_a_turn_comes_round_lasts_until_the_next():
    until = 'until = "start of my next turn"'
    scene = with_ability(
        f'targets = "self", do = {{ apply = "rage", {until} }}',
        f'status.rage = {{ on = "status ends", do = {{ apply = "slow", {until} }} }}',
    )
    scene.play("Ann,use,,x")
    scene.next_turn_of("Ann")
    assert list(scene["Ann"].statuses) == ["slow"]
    scene.next_turn_of("Ann")
    assert not scene["Ann"].statuses and not only(LoopStopped, scene.game.events)


@pytest.mark.parametrize(("edge", "slow"), [("start", "Rex Tor"), ("end", "Bo Rex Tor")])
def test_a_round_starts_before_the_turn_of_whoever_goes_first(edge, slow):
    until = f"{edge} of my next turn"
    scene = Yard(f'rule.x = {{ on = "round start", do = {{ apply = "slow", until = "{until}" }} }}')
    assert ("slow" in scene["Ann"].statuses) == (edge == "end")
    scene.play("Ann,end")
    assert [name for name in scene.state.order if scene[name].statuses] == slow.split()


def test_a_victory_wins_only_its_own_fight():
    scene = with_ability(
        "do.victory = true", D20, {"stage": [{"fight": ["Rex"]}, {"fight": ["Tor"]}]}
    )
    scene.play("GM,fight", "Ann,use,,x", "GM,fight")
    assert (len(only(FightEnded, scene.game.events)), scene.state.fights) == (1, 2)


def test_dice_that_wait_in_an_offer_as_a_turn_starts_are_counted_as_on_resuming():
    def flourish(state, actor, command, dice, events):
        roll_dice(state, dice, events, actor, command, "flourish", "1d6", "rings.attack")

    scenario = rules_with(
        'trait.lash = { on = "turn start", do = { use = "sword", on = "enemies within 1" } }',
        'trait.duck = { on = "after attack roll", whose = "enemy", reaction = true, do.add = -1 }',
        'Ann.traits = "lash"',
        'Rex.traits = "duck"',
    ).scenario
    base = rules.RINGS.plus("more", Mechanic(rules=(), riders={"attack": flourish}))
    game = Game(Rulebook(scenario, with_data_rules(base, scenario)), b"test").begin()
    assert game.submit(Command("Rex", "decline")) is None
    resumed = KeyedDice(game.seed)
    resumed.count(game.events)
    assert game.dice.counters == resumed.counters and resumed.counters["Ann", "flourish"] == 1
