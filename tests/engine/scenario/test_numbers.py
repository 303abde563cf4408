import pytest

from engine.scenario.load import load_data, load_text
from engine.scenario.numbers import number_spans
from events.errors import TurnwrightError
from tests.running import DUEL

TEXT = f"""{DUEL}
[rule.flanking]
on = "attack roll"
when = "distance <= 1 and me.hp_share >= 0.5"
do = {{ add = 1 }}
"""


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1d6 >= 5", "1 6 5"),
        ("d20 + 4d6kh3 - 1", "20 4 6 3 1"),
        ("(might)d10!9 hits<=12", "10 9 12"),
        ("slot1 + level_2 + d6_bonus + 'Thug 1' + 3", "3"),
        ("me.hp_share <= 0.25 and margin > -2 and hp -1 > 0", "0.25 -2 1 0"),
        ("end of target's next turn, or 3 rounds of target's", "3"),
    ],
)
def test_the_numbers_of_a_text(text, numbers):
    assert [text[start:end] for start, end in number_spans(text)] == numbers.split()


@pytest.mark.parametrize("logged", [False, True])
@pytest.mark.parametrize(
    ("override", "key", "value"),
    [
        ("do.1.add=2", "do", [{"add": 2}]),
        ("do.add=+2", "do", [{"add": 2}]),
        ("do.1={ add = 3 }", "do", [{"add": 3}]),
        ("when.1=10", "when", "distance <= 10 and me.hp_share >= 0.5"),
        ("when.2=0.25", "when", "distance <= 1 and me.hp_share >= 0.25"),
        ("enabled=false", "enabled", False),
    ],
)
def test_any_number_can_be_set(logged, override, key, value):
    overrides = [f"rule.flanking.{override}"]
    if logged:
        rules = load_data(load_text(TEXT, "fight").resolved, "log", overrides)
    else:
        rules = load_text(TEXT, "fight", overrides)
    assert rules.resolved["rule"]["flanking"][key] == value


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("rule.flankng.enabled=false", "there is no rule 'flankng'. Did you mean 'flanking'?"),
        ("rule.flankng.do.1.add=2", "there is no rule 'flankng'. Did you mean 'flanking'?"),
        ("rule.flankng.when.1=2", "there is no rule 'flankng'. Did you mean 'flanking'?"),
        ("creature.imp.hp=2", "there is no creature 'imp'"),
        ("team.rde.players=true", "there is no team 'rde'. Did you mean 'red'?"),
        ("rule.flanking.when.3=2", "its numbers are counted from 1 to 2"),
        ("rule.flanking.when.1=far", "only a number can replace"),
        ("rule.flanking.do.2.add=2", "must be a number from 1 to 1"),
    ],
)
def test_a_bad_path_says_what_is_wrong(override, words):
    with pytest.raises(TurnwrightError) as caught:
        load_text(TEXT, "fight", [override])
    assert words in str(caught.value)


def test_an_ability_can_still_be_built_key_by_key():
    rules = load_text(TEXT, "fight", ["ability.salve.heal=2", "ability.salve.kind=heal"])
    assert rules.abilities["salve"].heal == 2
