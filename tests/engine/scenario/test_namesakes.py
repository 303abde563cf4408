"""An author's own entry with the name of a pattern in the game's library."""

import pytest

from engine.scenario.load import load_data, load_text
from engine.scenario.warnings.misleading_effects import misleading_effects
from events.errors import TurnwrightError

FIGHT = """
rules = "5e"
board.size = [8, 4]
team = { party = {}, foes = {} }
character.Frog = { team = "foes", like = "giant frog", at = [4, 1] }
character.Ila.team = "party"
character.Ila.like = "guard"
character.Ila.at = [1, 1]
"""
HAS_GULP = 'character.Ila.adds.abilities = ["gulp"]'


def fight(*lines, overrides=()):
    return load_text("\n".join([FIGHT, *lines]), "fight.toml", overrides)


@pytest.mark.parametrize("name", ["gulp", "swallow", "melee"])
def test_an_own_ability_and_the_pattern_take_nothing_from_each_other(name):
    rules = fight(f"ability.{name}.damage = 3", HAS_GULP.replace("gulp", name))
    other = fight("ability.nip.damage = 3", HAS_GULP.replace("gulp", "nip"))
    assert rules.resolved["ability"] == {
        name if each == "nip" else each: entry for each, entry in other.resolved["ability"].items()
    }
    assert load_data(rules.resolved, "log").resolved == rules.resolved


def test_so_it_is_with_a_trait_a_status_and_an_ability_that_is_only_used():
    rules = fight(
        'trait.split = { on = "hit", do = [{ apply = "harmful area" }, { use = "engulf" }] }',
        'status."harmful area".stacks = 2',
        "ability.engulf.damage = 3",
        'character.Ila.adds.traits = ["split"]',
    )
    assert rules.scenario.status["harmful area"].stacks == 2
    assert "split" in rules.sheets["Ila"].traits and "engulf" in rules.abilities


def test_overrides_reach_an_own_ability():
    changes = ['character.Ila.abilities=["gulp"]', "ability.gulp.damage=5"]
    assert fight("ability.gulp.damage = 3", overrides=changes).abilities["gulp"].script.damage == 5


def test_an_entry_that_nobody_has_still_changes_the_pattern():
    rules = fight("ability.gulp.range = 4")
    assert rules.abilities["swallow (giant frog)"].range == 4 and "gulp" not in rules.abilities


def test_like_means_the_own_entry_unless_only_the_pattern_fits():
    abilities = fight(
        "ability.gulp.damage = 3",
        'ability.copy.like = "gulp"',
        'ability.big = { like = "gulp", with.size = 3 }',
        'character.Ila.adds.abilities = ["gulp", "copy", "big"]',
    ).abilities
    assert abilities["copy"].script.damage == 3
    assert "target.size <= 3" in abilities["big"].script.when


def test_to_have_a_pattern_is_refused_with_advice_that_works():
    with pytest.raises(TurnwrightError, match=r'only a pattern.*like = "gulp"'):
        fight(HAS_GULP)
    rules = fight(HAS_GULP, 'ability.gulp.like = "gulp"')
    assert "target.size <= 1" in rules.abilities["gulp"].script.when


def test_an_own_entry_is_warned_of_like_any_other():
    rules = fight(HAS_GULP, 'ability.gulp = { targets = "self", do.push = 1 }')
    assert [each.path[:2] for each in misleading_effects(rules)] == [("ability", "gulp")]


def test_a_sheet_that_lists_its_own_entry_does_not_have_the_pattern():
    worm = 'character.Worm = { team = "foes", like = "behir", at = [5, 1], abilities = "swallow" }'
    rules = fight(worm, "ability.swallow.range = 4", overrides=["board.size=[12, 12]"])
    assert rules.abilities["swallow (behir)"].range == 4 and "swallow" not in rules.abilities
