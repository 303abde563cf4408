import pytest

from engine.scenario.load import load, load_text
from engine.scenario.warnings import find_warnings
from tests.engine.effects.support import rules_with
from tests.support import SCENARIOS, rulebook

HEAL = 'on = "turn start", do = { heal = 1 }'


def when(condition):
    return f"rule.odd = {{ {HEAL}, when = '{condition}' }}"


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        (f"trait.tough = {{ {HEAL} }}", "trait.tough", "nobody has it"),
        (f"status.glad = {{ {HEAL} }}", "status.glad", "nothing applies it"),
        ("resource.mana = { start = 3 }", "resource.mana", "nothing spends it"),
        ('Rex.resist = ["acid"]', "character.Rex.resist", "nothing deals 'acid'"),
        ('rule.odd.do = { immune = "acid" }', "rule.odd.do.1.immune", "nothing deals 'acid'"),
        (when('"undead" in target.tags'), "rule.odd.when", "'undead' can never match"),
        (when('me.name == "Anne"'), "rule.odd.when", "Did you mean 'Ann'?"),
        (when('fallen("leader") > 0'), "rule.odd.when", "'leader' can never match"),
        (when('"mud" in me.grounds'), "rule.odd.when", "'mud' can never match"),
    ],
)
def test_what_nothing_meets_is_named(text, key, words):
    [slip] = find_warnings(rules_with(text))
    assert slip.key == key
    assert words in slip.message


@pytest.mark.parametrize(
    "texts",
    [
        ("resource.rage = {}", when("rage > 2")),
        ('Rex.tags = ["undead"]', when('"undead" in me.tags or standing("foes") > 1')),
        ('Rex.immune = ["burning", "push"]',),
        ('status.slow = { do = { add = 1, to = "defence" } }',),
        ("Ann.speed = 3", when("me.speed > 2")),
        ("ability.kick.damage = 1", 'rule.odd = { on = "hit", do = { use = "kick" } }'),
        ("ability.pray.heal = 1", 'Ann.abilities = ["sword", "bow", "salve", "pray"]'),
    ],
)
def test_what_is_put_to_use_is_not(texts):
    assert find_warnings(rules_with(*texts)) == []


def test_a_game_with_a_little_of_everything_has_none():
    assert find_warnings(rulebook("circus")) == []


def test_of_a_rule_file_only_a_likely_slip_is_named(tmp_path):
    rules = when('me.name == "Anne"') + '\nrule.holy.do = { immune = "necrotic" }'
    (tmp_path / "house.toml").write_text(rules)
    yard = (SCENARIOS / "yard.toml").read_text(encoding="utf-8")
    (tmp_path / "yard.toml").write_text(f'use = ["house.toml"]\n{yard}')
    assert [slip.key for slip in find_warnings(load(tmp_path / "yard.toml"))] == ["rule.odd.when"]


@pytest.mark.parametrize(
    ("keys", "is_named"),
    [
        ('says = "They lose their turn."', True),
        ('says = "They lose their turn.", origin = "house"', False),
        ('label = "iced"', False),
    ],
)
def test_a_status_that_merges_with_the_games_own_unawares_is_named(keys, is_named):
    text = f"""
        rules = "aubaine"
        board.size = [4, 4]
        team = {{ red = {{}}, blue = {{}} }}
        status.frozen = {{ {keys} }}
        character.Ada = {{ like = "bandit", team = "red", at = [0, 0] }}
        character.Bo = {{ like = "bandit", team = "blue", at = [3, 3] }}
    """
    found = find_warnings(load_text(text, "frost.toml"))
    assert [each.key for each in found if "merged" in each.message] == ["status.frozen"] * is_named


@pytest.mark.parametrize(("keys", "is_named"), [('says = "Asleep."', True), ("", False)])
def test_so_is_one_that_merges_with_an_entry_of_the_games_library(keys, is_named):
    text = f"""
        rules = "5e"
        board.size = [4, 4]
        team = {{ red = {{}}, blue = {{}} }}
        status.slumbering = {{ {keys} }}
        character.Ada = {{ like = "bandit", team = "red", at = [0, 0] }}
        character.Bo = {{ like = "bandit", team = "blue", at = [3, 3] }}
    """
    found = find_warnings(load_text(text, "sleep.toml"))
    named = [each.key for each in found if "merged" in each.message]
    assert named == ["status.slumbering"] * is_named
