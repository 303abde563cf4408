"""Picking a target, moving in sight, low rolls, team pools and other words of the language."""

import pytest

from engine.effects.resolving.values import stacks_of
from events.kinds.combat import Attempted
from tests.engine.effects.support import D20, Yard, complaint, losses, rules_with, story
from tests.support import covers, only

CLEAVE = 'trait.cleave = { on = "downs", do.use = "sword" }', 'Rex.traits = "cleave"'
LOW = 'ability.laser = { attack = "1d100 <= 60", damage = 1 }', 'Ann.abilities = "laser"'
POOL = (
    "resource.command = { start = 3, shared = true }",
    "ability.order = { actions = 0, spend.command = 2, do.temp_hp = 1 }",
    *(f'{name}.abilities = "order"' for name in ("Ann", "Bo", "Rex")),
)


def test_a_use_on_someone_who_has_fallen_goes_to_another_foe():
    scene = Yard(*CLEAVE, "Bo.hp = 1")
    assert losses(scene.play("Rex,attack,Bo,sword,,4 1 / 4 1")) == [("Bo", 1), ("Ann", 2)]


def test_with_several_in_reach_its_user_picks():
    scene = Yard(*CLEAVE, "Bo.hp = 1", 'Tor = { team = "party", at = [3, 3] }')
    scene.play("Rex,attack,Bo,sword,,4 1")
    assert scene.asked == ("Rex", "Ann", "Tor")
    assert losses(scene.play("Rex,pick,,Tor,,4 1")) == [("Tor", 2)]


def test_one_of_a_group_is_picked():
    scene = Yard(
        'ability.zap.do = { damage = 3, on = "enemies", pick = true }', 'Ann.abilities = "zap"'
    )
    scene.play("Ann,use,,zap")
    assert losses(scene.play("Ann,pick,,Tor")) == [("Tor", 3)]


@pytest.mark.parametrize(("start", "hp"), [(1, 5), (2, 5), (4, 6)])
def test_moving_is_heard_on_every_spot_of_the_way(start, hp):
    scene = Yard(
        "board.walls = [[6, 0, 6, 1], [6, 3, 6, 7]]",
        'trait.watch = { on = "moving", whose = "enemy", when = "target.in_sight", once = true, '
        "do.damage = 1 }",
        'Ann.traits = "watch"',
        f"Tor.at = [8, {start}]",
    )
    scene.play(f"Tor,move,,,8 {start + 3}")
    assert scene["Tor"].hp == hp


def test_one_who_flees_the_nearest_enemy_is_seen_to_leave():
    scene = Yard(
        'trait.coward = { on = "turn start", '
        'do = [{ move = 2, away_from = "nearest enemy" }, { dismiss = true }] }',
        'Tor.traits = "coward"',
    )
    scene.turn_of("Rex")
    scene.play("Rex,end")
    assert {"Tor moves 2 squares, to (10, 2).", "Tor leaves the board."} <= set(story(scene))


@pytest.mark.parametrize(
    ("moment", "modifier", "dice", "told"),
    [
        ("attack roll", "add = 20", "80", "lands on Rex: 80 against 80 or less."),
        ("after roll", "add = -20", "41", "misses Rex: 41 against 40 or less."),
        ("attack roll", "advantage = true", "90 60", "lands on Rex: 60 against 60 or less."),
        ("attack roll", "disadvantage = true", "90 60", "misses Rex: 90 against 60 or less."),
    ],
)
def test_a_bonus_helps_a_roll_that_must_be_low(moment, modifier, dice, told):
    scene = Yard(*LOW, f'rule.lock = {{ on = "{moment}", do.{modifier} }}')
    scene.play(f"Ann,use,Rex,laser,,{dice}")
    assert f"The attack {told}" in story(scene)


def test_a_games_roll_holds_no_comparison():
    assert 'attack = "1d100 <= gunnery"' in complaint(D20, 'game.roll = "1d100 <= scores"')


@covers("core.shared")
def test_a_team_draws_on_one_pool():
    scene = Yard(*POOL)
    scene.play("Ann,use,Ann,order")
    assert scene.refusal("Bo,use,Bo,order") == "ability.order"
    assert [scene[name].get("command") for name in ("Ann", "Bo", "Rex")] == [1, 1, 3]
    assert sum("command:" in line for line in story(scene) if line) == 1


def test_a_newcomer_finds_the_pool_as_it_stands():
    scene = Yard(*POOL, "Tor.arrives = 2")
    scene.play("Rex,use,Rex,order", "Rex,end")
    assert scene["Tor"].at and scene["Tor"].get("command") == 1


def test_a_rule_hears_of_a_resource_that_changes():
    scene = Yard(
        *POOL,
        """rule.strain = { on = "resource changes", when = 'resource == "command"', """
        'do.damage = "0 - change" }',
    )
    assert losses(scene.play("Rex,use,Rex,order")) == [("Tor", 2), ("Rex", 2)]


def test_an_ability_can_be_limited_in_each_turn():
    scene = Yard('ability.salve = { uses = 1, per = "turn" }')
    scene.play("Ann,heal,Ann,salve")
    assert scene.refusal("Ann,heal,Ann,salve") == "core.uses"
    scene.play("Ann,end", "Ann,heal,Ann,salve")


def test_stacks_that_do_not_add_up_keep_the_larger_helping():
    scene = Yard(
        "status.ablaze = { stacks = 9, adds_up = false }",
        'ability.kindle.do = { apply = "ablaze", stacks = "1d6" }',
        'Ann.abilities = "kindle"',
    )
    rows = (f"Ann,use,Rex,kindle,,{face}" for face in (3, 2, 5))
    assert [scene.play(row) and stacks_of(scene["Rex"], "ablaze") for row in rows] == [3, 3, 5]


def test_a_tied_contest_can_be_rolled_again():
    scene = Yard(
        D20,
        'ability.race.do = { contest = "1d6 vs 1d6", ties = "again" }',
        'Ann.abilities = "race"',
    )
    [attempt] = only(Attempted, scene.play("Ann,use,Rex,race,,3 / 3 / 5 / 4"))
    assert (attempt.success, attempt.amount) == (True, 5)


def test_both_sides_of_a_contest_hear_of_their_own_roll():
    scene = Yard(
        D20,
        'ability.race.do = { contest = "1d6 vs 1d6", win.damage = 1 }',
        'trait.grit = { on = "after roll", when = "total == 2 and not success", do.add = 2 }',
        'Ann.abilities = "race"',
        'Rex.traits = "grit"',
    )
    assert not losses(scene.play("Ann,use,Rex,race,,4 / 2"))
    assert losses(scene.play("Ann,use,Rex,race,,5 / 2")) == [("Rex", 1)]


def test_added_damage_can_have_a_type_of_its_own():
    scene = Yard(
        'trait.flaming = { on = "dealing damage", do = { add = 4, type = "fire" } }',
        'Ann.traits = "flaming"',
        'Rex.resist = "fire"',
    )
    assert losses(scene.play("Ann,attack,Rex,sword,,4 1 1")) == [("Rex", 2 + 2)]


def test_a_kill_is_a_fall_at_its_makers_hands():
    scene = Yard(
        "ability.doom.do.kill = true",
        'trait.reaper = { on = "downs", do = { temp_hp = 2, on = "me" } }',
        'Ann = { abilities = "doom", traits = "reaper" }',
    )
    scene.play("Ann,use,Rex,doom")
    assert (scene["Rex"].hp, list(scene["Rex"].statuses), scene["Ann"].temp_hp) == (0, ["dead"], 2)


def test_a_dearer_step_shortens_a_move_that_is_not_split():
    scene = Yard(D20, 'rule.crawl.do = { add = 2, to = "step_cost" }')
    assert scene.refusal("Tor,move,,,8 5") == "game.move"
    scene.play("Tor,move,,,8 4")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rule.x = { on = "hit", reach = "attack", do.heal = 1 }', '"leaves reach"'),
        ('rule.x = { on = "roll", do = { add = 1, type = "fire" } }', "is for damage"),
        ('rule.x = { on = "hit", do = { heal = 1, pick = true } }', "need a group"),
        ('status.x.ends_when = "hp = 0"', "ends_when"),
        ('ability.sword.plus.fire = "1d6"', "no `kind`"),
        ('game.statuses = "asleap"', "no status 'asleap'"),
        ("game.falls = false", "is for a whole game"),
    ],
)
def test_a_word_out_of_place_is_refused(text, cause):
    assert cause in complaint(text)


def test_a_game_has_its_own_word_for_hp():
    scene = Yard(D20, 'game.hp_label = "Nerve"')
    scene.play("Ann,use,Rex,sword,,15 / 4")
    assert any(line.startswith("Rex loses 4 Nerve") for line in story(scene) if line)


@pytest.mark.parametrize(("start", "held"), [(2, 0), (0, 1)])
def test_one_who_starts_with_none_of_what_others_have_can_hold_none(start, held):
    scene = Yard(
        f"resource.mana.start = {start}",
        "ability.pray.do.restore.mana = 1",
        'Ann = { abilities = "pray", mana = 0 }',
    )
    scene.play("Ann,use,,pray")
    assert scene["Ann"].get("mana") == held


def test_a_sum_in_quotes_can_count_dice():
    scene = Yard(
        """ability.zap = { damage = '("(level + 1) / 2")d4', range = 9 }""",
        *('Ann.abilities = "zap"', "Ann.level = 4"),
    )
    assert losses(scene.play("Ann,use,Tor,zap,,1 2")) == [("Tor", 3)]


def test_a_faulty_sum_in_quotes_is_refused():
    assert "levle" in complaint("""ability.zap.damage = '("levle / 2")d4'""")


@pytest.mark.parametrize("name", ["charge", "notice", "missing"])
def test_steps_are_counted_for_a_rule_of_any_name(name):
    scene = Yard(f'rule.{name} = {{ on = "turn end", do.damage = "moved" }}')
    assert losses(scene.play("Ann,move,,,2 4", "Ann,end")) == [("Ann", 2)]


@pytest.mark.parametrize(
    "effect", ['{ damage = 3, on = " Target" }', '{ use = "sword", by = "Me", on = "TARGET" }']
)
def test_capitals_do_not_change_whom_an_ability_is_for(effect):
    written, plain = (rules_with(f"ability.zap.do = {each}") for each in (effect, effect.lower()))
    assert written.abilities["zap"].aimed_at == plain.abilities["zap"].aimed_at == "any"


@pytest.mark.parametrize("dice", ["1d12", "1D12"])
def test_a_table_logs_reader_is_told_of_the_largest_die(dice):
    assert rules_with(f'ability.zap.damage = "1d4 + {dice}"').ruleset.sides == 12
