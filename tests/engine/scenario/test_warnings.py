import pytest

from engine.scenario.load import bundled_names, load
from engine.scenario.warnings import find_warnings
from tests.engine.effects.support import rules_with
from tests.support import rulebook


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_scenarios_have_none(name):
    assert find_warnings(load(name)) == []


@pytest.mark.parametrize(
    ("scenario", "override", "key", "words"),
    [
        ("squares", 'ability.axe.roll=["brawn", "blade"]', "ability.axe.roll", "mean 'blades'"),
        (
            "squares",
            'options.rings.surrender_skills=["chram"]',
            "options.rings.surrender_skills",
            "mean 'charm'",
        ),
        ("squares", "ability.spare={kind='attack'}", "ability.spare", "nobody has it"),
        ("squares", "ability.axe.per=long_rest", "ability.axe.per", "without uses"),
        ("squares", "ability.axe.heal=1", "ability.axe.heal", "ignored"),
        ("squares", "ability.charity.heal=0", "ability.charity", "does nothing"),
        ("squares", "team.crows={}", "team.crows", "no characters"),
        ("squares", "Ila.energy=1", "character.Ila", "costs 2 Energy"),
        ("squares", "options.ruins.text=fr", "options.ruins.text", "no effect under rings"),
        ("sands", "Rask.mp=1", "character.Rask", "costs 2 MP"),
        ("sands", "ability.bark.cost=7", "character.Sefa", "over 6"),
        ("squares", "ability.net.inflicts=prone", "ability.net.inflicts", "'prone' has no effect"),
        ("squares", "Jon.start.statuses=['prone']", "character.Jon.start.statuses", "'prone'"),
        ("squares", "Jon.speed=9", "character.Jon.speed", "no effect under rings"),
        ("squares", "ability.axe.duration=9", "ability.axe.duration", "without inflicts"),
        ("squares", "ability.charity.modifier=2", "ability.charity.modifier", "makes no roll"),
        ("squares", "Jon.tactics=[{action='stand'}]", "character.Jon.tactics.1.action", "'stand'"),
        ("sands", "Oru.layers=2", "character.Oru.layers", "no effect under ruins"),
        ("sands", "task.dig={roll=['aptitude']}", "task.dig", "no effect under ruins"),
    ],
)
def test_a_slip_is_named(scenario, override, key, words):
    meant = [] if scenario == "sands" else ["options.rings.surrender_below=unlimited"]
    [slip] = find_warnings(rulebook(scenario, override, *meant))
    assert slip.key == key
    assert words in slip.message


def test_a_caster_is_told_that_these_rules_have_no_magic():
    slips = {slip.key: slip.message for slip in find_warnings(rulebook("journey", "rules=rings"))}
    assert "no 'cast' action" in slips["character.Vik"]
    assert slips["character.Vik.source"] == "has no effect under rings rules"


def test_surrender_left_unlimited_is_pointed_out():
    [slip] = find_warnings(rulebook("squares"))
    assert "Set surrender_below" in slip.message


def test_a_score_that_is_mistyped_on_one_sheet_is_named():
    rules = rulebook("squares", "Ila.skills={blade=2}", "Jon.skills.blades=1")
    [slip] = [slip for slip in find_warnings(rules) if slip.key.startswith("character.Ila")]
    assert slip.key == "character.Ila.skills.blade"
    assert "Did you mean 'blades'?" in slip.message


def test_those_who_are_summoned_are_not_said_to_join_the_first_fight():
    rules = rules_with(
        'stage = [{ fight = ["Rex"] }]',
        "creature.Imp.hp = 1",
        'trait.split = { on = "damaged", do.summon = "Imp" }',
        'Rex.traits = "split"',
    )
    unstaged = [slip.key for slip in find_warnings(rules) if "in no stage" in slip.message]
    assert unstaged == ["character.Tor"]
