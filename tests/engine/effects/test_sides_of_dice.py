"""Step dice: those whose sides are worked out as they are rolled."""

from fractions import Fraction

import pytest

from engine.dice import DiceError, parse_dice
from engine.dice.words import reading_named
from events.kinds.combat import Rolled
from tests.actors.policies.drills import drill, fighter, turn
from tests.engine.effects.support import D20, Yard, complaint, losses, rules_with
from tests.support import only


def status(effect):
    return f'status.odd = {{ on = "hit", stacks = 3, do = {{ {effect} }} }}'


def zapping(keys, *more):
    ann = 'Ann = { abilities = ["zap"], stats = { might = 4, grace = 8 } }'
    return Yard(f"ability.zap = {{ {keys} }}", ann, "Rex.hp = 30", *more)


@pytest.mark.parametrize(
    ("varying", "plain"),
    [
        ("1d(n)", "1d8"),
        ("d(n - 2) + n", "1d6 + 8"),
        ("(n - 6)D(n)!", "2d8!"),
        ("3d(n)r<3kh2", "3d8r<3kh2"),
        ("3d(n) hits 6", "3d8 hits 6"),
        ("1d20 - 1d(n)", "1d20 - 1d8"),
        ("1d(6)", "1d6"),
        ("1d(n - 20)", "1d1"),
        ("1d(n + 255)", "1d255"),
    ],
)
def test_it_is_the_die_of_that_size(varying, plain):
    one, other = parse_dice(varying), parse_dice(plain)
    assert one.odds({"n": 8}).ways == other.odds().ways
    given = one.given(lambda _: 8)
    assert [(e.sides, e.reading.name) for e in given.dice] == [
        (e.sides, e.reading.name) for e in other.dice
    ]


@pytest.mark.parametrize(
    ("dice", "sides", "mean"), [("2d(n) hits 6", 4, 0), ("1d(n)!", 1, 1), ("1d(n)r6", 4, "5/2")]
)
def test_a_small_die_never_shows_a_face_that_it_lacks(dice, sides, mean):
    [term] = parse_dice(dice).given(lambda _: sides).dice
    assert term.odds().mean == Fraction(mean)
    assert reading_named(term.reading.name, sides).name == term.reading.name


def test_it_explodes_on_its_own_top_face():
    events = zapping('damage = "1d(might)!"').play("Ann,use,Rex,zap,,4 3")
    assert losses(events) == [("Rex", 7)]


def test_of_two_ways_the_larger_die_is_rolled_and_rules_know_its_score():
    keen = """rule.keen = { on = "roll", when = '"grace" in roll.scores', do = { add = 1 } }"""
    scene = zapping('attack = "1d(might) or 1d(grace) >= 8", damage = 1', keen)
    events = scene.play("Ann,use,Rex,zap,,7")
    assert [roll.sides for roll in only(Rolled, events)] == [8]
    assert losses(events) == [("Rex", 1)]


def test_a_modifier_can_add_one():
    aid = 'rule.aid = { on = "attack roll", do = { add = "1d(grace)" } }'
    events = zapping('attack = "1d6 >= 9", damage = 1', aid).play("Ann,use,Rex,zap,,2 / 7")
    assert [roll.sides for roll in only(Rolled, events)] == [6, 8]
    assert losses(events) == [("Rex", 1)]


def test_a_whole_game_can_roll_its_scores_as_a_die():
    game = 'game = { roll = "1d(scores)", defence = 4 }'
    scene = zapping('attack = "might + grace", damage = 1', D20, game)
    assert [roll.sides for roll in only(Rolled, scene.play("Ann,use,Rex,zap,,12"))] == [12]


def test_a_table_log_may_hold_any_face():
    assert rules_with('ability.zap.damage = "1d(hp)"').ruleset.sides == 255


@pytest.mark.parametrize(("fury", "best"), [(4, "sword"), (20, "frenzy")])
def test_greedy_knows_its_size(fury, best):
    rules = 'resource.fury = { most = 20 }\nability.frenzy.damage = "1d(fury)"'
    ada = fighter("Ada", (2, 2), "sword frenzy", more=f"fury = {fury}")
    assert turn(drill(rules, ada, fighter("Post", (3, 2), "", hp=60))) == [f"{best} Post"]


@pytest.mark.parametrize(
    ("die", "words"),
    [
        ("1dstacks", "in brackets, as in 1d(level)"),
        ("1d'hp'", "in brackets, as in 1d(level)"),
        ("1d(2 * stacks)", "in quotes, as in 1d('2 * level')"),
        ("1d(stack)", "Did you mean 'stacks'?"),
        ("1d(1d4)", "brackets hold only a number of sides"),
        ("1d()", "expected a number or a name"),
    ],
)
@pytest.mark.parametrize("effect", ['roll = "{} >= 2"', 'damage = "{}"'])
def test_a_slip_is_refused_with_what_to_write(die, words, effect):
    assert words in complaint(status(effect.format(die)))


def test_a_condition_rolls_no_such_die_either():
    assert "a condition rolls no dice" in complaint(status('heal = 1, when = "1d(hp) > 1"'))


def test_dice_outside_a_rule_say_so_too():
    with pytest.raises(DiceError, match=r"column 3: .*stand in brackets"):
        parse_dice("1d'level'")


def test_a_quoted_name_is_no_die():
    rule = status("""roll = "1d(stacks + 1) >= 2", when = '"3d" in me.statuses'""")
    assert "odd" in rules_with(rule, "status.3d = {}").scenario.status
