"""A change to `defence` counts once, whatever the game's formula, or else its author is told."""

import pytest

from engine.explain.data_rules import always_on
from engine.scenario.warnings import find_warnings
from events.kinds.combat import Attempted
from tests.engine.effects.support import D20, Yard, rules_with
from tests.support import only

GUARD = 'rule.guard.do = { add = 2, to = "defence" }'
OWN_NEEDS = 'ability = { sword.attack = "1d20 >= 9", bow.attack = "1d20 >= 9" }'


def needed(*texts, dice="10"):
    scene = Yard(D20, "Rex.defence = 7", 'ability.sword.damage = "1"', *texts)
    [attempt] = only(Attempted, scene.play(f"Ann,use,Rex,sword,,{dice}"))
    return attempt.needs


@pytest.mark.parametrize("formula", ["9", '"7 + target.grace"', '"target.defence + target.grace"'])
def test_a_bonus_counts_once(formula):
    assert needed(f"game.defence = {formula}") == 9
    assert needed(f"game.defence = {formula}", GUARD) == 11


def test_it_counts_for_a_defence_that_is_rolled():
    assert needed('game.defence = "1d6 + target.grace"', GUARD, dice="4 / 4") == 8


def test_an_earlier_revision_loses_it():
    assert needed(GUARD, "options.core.revision = 2") == 12


@pytest.mark.parametrize(
    ("texts", "needs", "rules"), [((), 14, ["rule.guard"]), ((OWN_NEEDS,), 9, [])]
)
def test_it_is_explained_only_where_it_counts(texts, needs, rules):
    scene = Yard(D20, GUARD, *texts)
    events = scene.play("Ann,use,Rex,sword,,1")
    assert [each.needs for each in only(Attempted, events)] == [needs]
    told = always_on(scene.state, events, ["ability.sword"], None)
    assert [each["rule"] for each in told] == rules


def unread(*texts):
    found = find_warnings(rules_with(D20, *texts))
    return [each.key for each in found if "nothing reads" in each.message]


@pytest.mark.parametrize("number", ["wits", "level", "resolve", "defence"])
def test_a_change_to_what_nothing_reads_is_named(number):
    change = f'rule.odd.do = {{ add = 1, to = "{number}" }}'
    texts = change, OWN_NEEDS, 'game.defence = "target.defence"'
    assert unread(*texts) == ["rule.odd.do.1.to"]
    assert unread(*texts, f'ability.sword.damage = "9 - target.{number}"') == []


@pytest.mark.parametrize("number", ["defence", "speed", "actions", "might"])
def test_what_the_game_reads_is_not(number):
    assert unread(f'rule.odd.do = {{ add = 1, to = "{number}" }}') == []
