"""Effects reach those who are down if aimed at the fallen, and otherwise pass them over."""

import pytest

from engine.scenario.warnings import find_warnings
from tests.engine.effects.support import Yard, complaint, rules_with

FELL_BO = "Rex,attack,Bo,sword,,4 4"
MARKED = "status.marked = {}"


def aiding(effect, targets="fallen", *more):
    """Bo falls at (4, 2), and Ann then uses the effect from (2, 4)."""
    aid = f'ability.aid = {{ targets = "{targets}", range = 9, do = [{{ {effect} }}] }}'
    scene = Yard(MARKED, aid, 'Ann.abilities = ["aid"]', "Ann.at = [2, 4]", "Bo.hp = 1", *more)
    scene.play(FELL_BO, "Ann,use,Bo,aid" if targets == "fallen" else "Ann,use,,aid")
    return scene.state.characters["Bo"]


@pytest.mark.parametrize(
    ("effect", "spot"),
    [("push = 1", (5, 1)), ("pull = 5", (3, 3)), ('teleport = "beside me", by = "target"', None)],
)
def test_the_fallen_are_moved(effect, spot):
    x, y = aiding(effect).at
    assert (x, y) == spot if spot else max(abs(x - 2), abs(y - 4)) == 1


def test_a_pull_from_their_own_square_leaves_them_there():
    aid = 'ability.aid = { targets = "fallen", do = [{ pull = 2 }, { push = 2 }] }'
    scene = Yard(aid, 'Ann.abilities = ["aid"]', "Ann.at = [4, 3]", "Bo.hp = 1")
    scene.play(FELL_BO, "Ann,move,,,4 2", "Ann,use,Bo,aid")
    assert scene.state.characters["Bo"].at == (4, 2)


def test_the_fallen_do_not_swap():
    assert aiding('teleport = "swap", by = "target"').at == (4, 2)


def test_a_status_reaches_them_by_the_ability_or_by_a_group():
    assert "marked" in aiding('apply = "marked"').statuses
    assert "marked" in aiding('apply = "marked", on = "fallen allies"', "self").statuses


@pytest.mark.parametrize(("trigger", "sticks"), [("downs", True), ("hits", False)])
def test_a_blow_that_fells_leaves_a_status_only_by_a_rule_about_falls(trigger, sticks):
    scene = Yard(MARKED, f'rule.mark = {{ on = "{trigger}", do.apply = "marked" }}', "Bo.hp = 1")
    scene.play(FELL_BO)
    assert ("marked" in scene.state.characters["Bo"].statuses) == sticks


@pytest.mark.parametrize(("while_down", "lost"), [("true", 1), ("false", 0)])
def test_a_clock_runs_while_they_are_down_if_it_says_so(while_down, lost):
    clock = f'on = "round start", while_down = {while_down}, do.restore = {{ blood = 1 }}'
    fall = 'rule.fall = { on = "down", do.apply = "bleeding" }'
    texts = f"status.bleeding = {{ {clock} }}", fall, "resource.blood = {}", "Bo.hp = 1"
    scene = Yard(*texts)
    scene.play(FELL_BO)
    scene.turn_of("Ann")
    assert scene.state.characters["Bo"].get("blood") == lost
    warnings = [each.message for each in find_warnings(rules_with(*texts))]
    assert any("stands still" in each for each in warnings) == (not lost)


@pytest.mark.parametrize(
    ("keys", "why"),
    [('on = "turn end"', "have no turns"), ('on = "hit", reaction = true', "cannot react")],
)
def test_what_the_fallen_cannot_hear_is_refused(keys, why):
    assert why in complaint(f"rule.clock = {{ {keys}, while_down = true, do.heal = 1 }}")
