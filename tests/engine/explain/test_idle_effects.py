"""`explain` says why an effect did nothing."""

import pytest

from engine.explain.actions import explain
from engine.explain.steps import find_steps
from engine.kernel.replay import Replay
from tests.engine.effects.support import Yard

FELL = "{ damage = 99 }, "


def excuses(scene, **keywords):
    steps = explain(Replay(scene.game.log()), **keywords)
    return [e["words"] for step in steps for e in step["outcome"] if "does nothing" in e["words"]]


def doing(effects, *more):
    deed = f'ability.deed = {{ targets = "enemy", do = [{effects}] }}'
    scene = Yard(
        deed, "status.marked = {}", "resource.mana = {}", 'Ann.abilities = ["deed"]', *more
    )
    scene.play("Ann,use,Rex,deed")
    return scene


@pytest.mark.parametrize(
    ("effects", "why"),
    [
        (FELL + '{ apply = "marked" }', "this `apply` is not aimed at the fallen"),
        (FELL + "{ push = 1 }", "this `push` is not aimed at the fallen"),
        (FELL + "{ damage = 1 }", "Rex is down, and takes no damage"),
        (FELL + "{ temp_hp = 1 }", "gets no temporary HP"),
        (FELL + '{ attack = "might" }', "Rex is down, so there is no roll"),
        (FELL + '{ use = "attack", by = "target" }', "Nobody who is up"),
        ("{ kill = true }, { kill = true }", "dead already"),
        ("{ kill = true }, { heal = 1 }", "past healing"),
        ("{ temp_hp = 2 }, { temp_hp = 1 }", "as many temporary HP"),
        ('{ apply = "marked", stacks = "mana" }', "come to 0"),
        ('{ remove = "marked" }', "Rex is not marked"),
        ('{ dispel = "deed" }', "nothing from deed"),
        ('{ heal = 1, on = "allies within 1" }', "nobody for its `heal`"),
        ("{ move = 1 }", "no further"),
        ("{ spend = { mana = 1 } }", "no mana to lose"),
        ('{ restore = { mana = "mana" } }', "not above 0"),
        ('{ restore = { actions = 1 }, on = "target" }', "not Rex's turn"),
        ("{ victory = true }, { victory = true }", "no fight left"),
    ],
)
def test_each_has_its_reason(effects, why):
    [words] = excuses(doing(effects))
    assert words.startswith("An effect of deed does nothing.") and why in words


def test_one_that_works_needs_none():
    assert excuses(doing('{ apply = "marked" }, { dispel = "deed" }')) == []


def test_an_opponent_is_not_told():
    assert excuses(doing("{ spend = { mana = 1 } }"), viewer="Rex") == []


@pytest.mark.parametrize(("quiet", "count"), [("false", 1), ("true", 0)])
def test_the_start_of_a_turn_is_explained_by_itself_unless_the_rule_is_quiet(quiet, count):
    tidy = f'rule.tidy = {{ on = "turn start", quiet = {quiet}, do.remove = "marked" }}'
    scene = Yard(tidy, "status.marked = {}")
    scene.play("Ann,end")
    assert len(excuses(scene, steps=find_steps(scene.game.events)[-1:])) == count
