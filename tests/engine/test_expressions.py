import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.expressions import ConditionError, Type, compile_condition

KNOWN = {
    "round": (Type.NUMBER, 3),
    "me.energy": (Type.NUMBER, 2),
    "me.engaged": (Type.BOOLEAN, False),
    "me.stats.agilité": (Type.NUMBER, 4),
    "target.hp_share": (Type.NUMBER, Fraction(3, 10)),
    "target.type": (Type.TEXT, "undead"),
    "target.statuses": (Type.TEXT_SET, {"burning"}),
}
VOCABULARY = {name: type for name, (type, _) in KNOWN.items()}
VALUES = {name: value for name, (_, value) in KNOWN.items()}
CHOICES = {"target.statuses": ["burning", "prone"], "target.type": ["undead", "beast"]}
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def compiled(text):
    return compile_condition(text, VOCABULARY, CHOICES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("target.hp_share < 0.4 and me.energy >= 2", True),
        ('"burning" in target.statuses', True),
        ("'prone' in target.statuses", False),
        ("'prone' not in target.statuses", True),
        ("not me.engaged", True),
        ("not round > 2", False),
        ("1 < round <= 3", True),
        ("1 < round < 3", False),
        ("1 + 2 * 3 == 7 and (1 + 2) * 3 == 9", True),
        ("8 - 4 - 2 == 8 / 2 / 2", True),
        ("-round < -2", True),
        ("true or false and false", True),
        ("me.engaged == False AND\n round != 2", True),
        ('target.type == "undead"', True),
        ("me.stats.agilite\u0301 == 4", True),
        ("0.1 + .2 == target.hp_share", True),
        ("1 / 49 * 49 == 1", True),
        ("round / 0 > 0 or round / 0 <= 0 or 1 + round / 0 != 5", False),
        ("1" + "+1" * 245 + "==246", True),
    ],
)
def test_a_condition_gives(text, expected):
    assert compiled(text)(VALUES.get) is expected


@pytest.mark.parametrize(
    "text",
    [
        "round < 3",
        "round != 3",
        "round == round",
        "0 * -round == 0",
        "0 < 1 < round",
        "'prone' not in target.statuses",
        "target.type != 'beast'",
        "me.engaged",
        "me.engaged == false",
    ],
)
def test_a_hidden_value_makes_a_comparison_false(text):
    assert compiled(text)(lambda name: None) is False
    assert compiled(f"not ({text})")(lambda name: None) is True


def test_it_lists_its_names_and_asks_only_for_those_that_it_needs():
    condition = compiled("round > 5 and me.energy > round")
    assert condition.names == ("round", "me.energy")
    assert condition({"round": 1}.__getitem__) is False


def test_a_condition_can_be_sent_to_a_worker():
    condition = compiled("round > 2")
    copy = pickle.loads(pickle.dumps(condition))
    assert copy == condition
    assert copy(VALUES.get)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "the condition ends"),
        ("round >", 8, "the condition ends"),
        ("(round > 2", 11, "close the bracket at column 1"),
        ("round > 2 and me.enrgy > 1", 15, "Did you mean 'me.energy'?"),
        ("round = 2", 7, "Write =="),
        ("true && true", 6, "Write 'and'"),
        ("target.hp_share < 40%", 21, "as a decimal"),
        ("target.hp_share < 0,4", 20, "with a point"),
        ("'burning in target.statuses", 1, "closing quote"),
        ("burning in target.statuses", 1, 'in quotes: "burning"'),
        ("'burnign' in target.statuses", 1, "Did you mean 'burning'?"),
        ("target.type == 'Beast'", 16, "Did you mean 'beast'?"),
        ("round", 1, "a condition needs true or false, but this is a number"),
        ("not round", 5, "'not' needs true or false"),
        ("true and round", 10, "'and' needs true or false"),
        ("me.engaged + 1 > 0", 1, "'+' needs a number"),
        ("round == 'two'", 10, "needs a number, but this is text"),
        ("target.type < 'z'", 1, "'<' needs a number"),
        ("'un' in target.type", 9, "needs a set of text"),
        ("target.statuses == 'prone'", 17, "Ask what it holds"),
        ("round not 2", 11, "expected 'in'"),
        ("abs(round) > 1", 1, "cannot call functions"),
        ("round.__class__ == 1", 1, "not a known name"),
        ("round ** 2 > 1", 8, "found '*'"),
        ("round // 2 > 1", 8, "found '/'"),
        ("round is 2", 7, "found 'is'"),
        ("true if true else false", 6, "found 'if'"),
        ("round in [1]", 10, "'[' cannot be used"),
        ("round > 1e999", 9, "'1e999' cannot be used"),
        ("true # why", 6, "'#' cannot be used"),
        ("true \x1b", 6, r"'\x1b' cannot be used"),
        ("(" * 21 + "true" + ")" * 21, 21, "at most 20 deep"),
        ("not " * 21 + "true", 81, "at most 20 deep"),
        ("-" * 400 + "1 > 0", 21, "at most 20 deep"),
        ("true or " * 100 + "true", 501, "at most 500 characters"),
    ],
)
def test_a_fault_is_reported_with_its_column(text, column, cause):
    with pytest.raises(ConditionError) as caught:
        compiled(text)
    assert str(caught.value).startswith(f"column {column}: ")
    assert cause in str(caught.value)


WORDS = [*KNOWN, *"()+-*/<>.\"'", "==", "and", "or", "not", "in", "true", "0", "2.5", "'prone'"]


@seeded
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join))
def test_any_text_gives_a_condition_or_a_located_error(text):
    try:
        condition = compiled(text)
    except ConditionError as error:
        assert error.column >= 1
        assert str(error).isprintable()
    else:
        assert {condition(VALUES.get), condition(lambda name: None)} <= {True, False}


def combined(operands, *patterns):
    return st.builds(str.format, st.sampled_from(patterns), operands, operands)


sums = st.recursive(
    st.sampled_from(["round", "0", "1", "7"]),
    lambda inner: combined(inner, "{} + {}", "{} - {}", "{} * {}", "-({} - {})"),
    max_leaves=4,
)
conditions = st.recursive(
    combined(sums, "{} < {}", "{} == {}", "{} >= {}", "{} != {} <= 3"),
    lambda inner: combined(inner, "{} and {}", "{} or {}", "not {} or {}", "({} or {})"),
    max_leaves=4,
)


@seeded
@given(conditions)
def test_precedence_is_pythons(text):
    assert compiled(text)(VALUES.get) is eval(text, {"round": 3})
