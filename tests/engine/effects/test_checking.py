"""What a designer is told of a faulty rule."""

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.effects.checking.texts import Texts
from engine.effects.language.effects import EFFECTS
from engine.scenario.load import load_text
from events.errors import TurnwrightError
from tests.engine.effects.support import complaint, rules_with
from tests.support import SCENARIOS


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            'on = "atack roll", do.add = 1',
            "on: there is no trigger 'atack roll'. Did you mean 'attack roll'?",
        ),
        ('on = "hit", do.damge = 1', "'damge' is no effect. Did you mean 'damage'?"),
        ('on = "hit"', "rule.x.do: is missing"),
        (
            'on = "hit", do.add = 1',
            '\'add\' has nothing to change on "hit". It goes with on = "roll"',
        ),
        ("do.damage = 1", "'damage' needs a moment"),
        ("do.add = 1", "needs an `on` for its rule, or a `to`"),
        ('do = { add = 1, to = "defense" }', "Did you mean 'defence'?"),
        ('do = { add = "1d4", to = "might" }', "cannot roll dice"),
        (
            'on = "hit", do.damage = "1d6 + mihgt"',
            "column 7: 'mihgt' is not a known number. Did you mean 'might'?",
        ),
        ('on = "hit", do.damage = "1d6 * 2"', "Terms can only be added"),
        ('on = "turn start", do.damage = "margin"', 'It is known on "damage roll"'),
        ('on = "turn start", when = "damage > 1", do.heal = 1', "'damage' is not known here"),
        ('on = "hit", when = "allies_besid(me) > 0", do.heal = 1', "Did you mean 'allies_beside'?"),
        ('on = "hit", when = "min(1) > 0", do.heal = 1', "takes a number and a number"),
        ('on = "hit", when = "1d6 > 3", do.heal = 1', "a condition rolls no dice"),
        ("on = 'hit', when = '\"slwo\" in me.statuses', do.heal = 1", "Did you mean 'slow'?"),
        ('on = "hit", when = "attacker == me", do.heal = 1', 'Use on = "hits"'),
        ('on = "hit", do.apply = "burnng"', "Did you mean 'burning'?"),
        (
            'on = "hit", do = { apply = "slow", until = "next turn" }',
            "until: cannot be 'next turn'",
        ),
        ('on = "hit", do = { heal = 1, on = "alies within 2" }', "Did you mean 'allies within 2'?"),
        ('on = "hit", do.save = "grace"', "must say what the roll needs"),
        ('on = "hit", do.contest = "grace"', "with vs between"),
        ('on = "hit", do.use = "swrod"', "Did you mean 'sword'?"),
        ('on = "hit", do.summon = "Tor"', "there is no creature to summon 'Tor'"),
        ('on = "hit", spend.mana = 1, do.heal = 1', "there is no resource 'mana'"),
        ('on = "fight start", reaction = true, do.heal = 1', "cannot stop to ask"),
        ('on = "hit", within = 2, do.heal = 1', 'add whose = "ally"'),
        ('on = "hit", per = "turn", do.heal = 1', "per: needs something to count"),
        ('once = true, also = { on = "hit", do.heal = 1 }', "once: has no `do` to go with"),
        ('on = "attack roll", do = { add = 1, to = "damage" }', "no number to change here"),
        ('on = "taking damage", do = { add = 1, to = "roll" }', "no number to change here"),
        ('on = "taking damage", do.redirect = "me"', "needs someone to stand in for"),
        ('do.forbid = "atack"', "Did you mean 'attack'?"),
        (
            "on = 'hit', when = '__import__(\"os\")', do.heal = 1",
            "'__import__' is not a known name",
        ),
    ],
)
def test_a_faulty_rule(rule, words):
    assert words in complaint(f"rule.x = {{ {rule} }}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ability.x = { damage = 1, range = 2, hit.push = 1 }", "needs an `attack` to follow from"),
        ("ability.x = { do.heal = 1, area = { cone = 1, line = 2 } }", "exactly one of"),
        ('ability.x = { do.heal = 1, recharge = "5-6" }', 'or a roll such as "1d6 >= 5"'),
        ("ability.x.do.add = 1", "belongs in a rule, a trait or a status"),
        ("ability.sword.area.cone = 2", "is for an ability with no `kind`"),
        ("ability.sword.push = 2", "It is an effect: write hit = [{ push = ... }]"),
        ('ability.sword.damage = "1d6"', "An ability with no `kind` does whatever you write, dice"),
        ("Ann.phase.below = 0.5", "Write it as a [trait.NAME]"),
        ("resource.hp.start = 1", "that name is in use already"),
        ("resource.spell-slots.start = 1", "is one word"),
        ("status.slow.down = true", "cannot be changed for a status of the game's own"),
        (
            'status.ko.down = true\nability.x.do = { apply = "ko", save = "1d6 >= 4" }',
            "save: is never rolled",
        ),
        ("game.actions = 2", "is for a whole game"),
        ('game.name = "rings"', "must be a name of its own"),
        ('Ann.traits = "brave"', "there is no trait 'brave'"),
        ('ability.sword.type = "fire"\ncharacter.Rex.resist = "fier"', "Did you mean 'fire'?"),
        ("rule.x = { on = 'hit', do = [" + "{ heal = 1 }," * 5001 + "] }", "the limit is 5,000"),
    ],
    ids=lambda value: value[:30],
)
def test_other_faulty_tables(text, words):
    assert words in complaint(text)


def test_a_fault_names_its_file_and_line():
    text = (SCENARIOS / "yard.toml").read_text(encoding="utf-8")
    with pytest.raises(TurnwrightError) as caught:
        load_text(f'{text}[rule.x]\non = "hit"\nwhen = "hp <"\ndo.heal = 1\n', "mine.toml")
    line = text.count("\n") + 3
    assert str(caught.value).startswith(f"mine.toml, line {line}: rule.x.when: column 5: expected")


WORDS = """me target attacker.hp might 1d6 d20 2 0.5 9999999 + - * / ( ) , >= < == and not in vs
min( allies_beside( 'slow' statuses margin within of allies rounds end turn hits ! r kh \\ é"""
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join) | st.text(max_size=8)
KEYS = st.sampled_from([*EFFECTS, "on", "when", "until", "to", "hit", "fail", "then", "most"])
VALUES = st.recursive(
    TEXTS | st.integers(-2, 10**7) | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(
    st.dictionaries(KEYS, VALUES, min_size=1, max_size=2),
    st.sampled_from([[], "hit", "attack roll", "taking damage"]),
    st.none() | TEXTS,
)
def test_any_rule_loads_or_is_refused_in_words(effect, trigger, when):
    rule = {"on": trigger, "do": [effect]} | ({} if when is None else {"when": when})
    try:
        rules = rules_with({"rule": {"x": rule}})
    except TurnwrightError as error:
        assert str(error).startswith("yard: rule.x")
    else:
        assert "rule.x" in rules.rules


@pytest.mark.parametrize(
    ("roll", "is_faulty"), [("1d20 or 2d6", False), ("might", True), ("1d20 or might", True)]
)
def test_a_game_with_no_roll_of_its_own_needs_dice_in_each_way_to_roll(roll, is_faulty):
    rules = rules_with()
    mechanics = tuple(each for each in rules.ruleset.mechanics if not each.usual_roll)
    texts = Texts(rules.scenario, evolve(rules.ruleset, mechanics=mechanics))
    hints = [fault for fault in texts.roll((), roll, ()) if '"1d20 + might"' in str(fault)]
    assert bool(hints) == is_faulty


def test_no_part_of_a_rules_name_holds_a_slash():
    assert "a name has 1 to" in complaint('trait."keen (a/b)" = { on = "hit", do.heal = 1 }')
