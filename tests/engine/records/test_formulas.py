import pytest

from engine.records.formulas import Term, notation_of, read_formula, whole_number
from events.kinds.records import Die


@pytest.mark.parametrize(
    ("text", "terms", "modifier"),
    [
        ("d20", [Term(1, 20, 1)], 0),
        ("1d20cs>19 + 3[STR] + -1[curse]", [Term(1, 20, 1)], 2),
        ("2D6-1d4-2", [Term(2, 6, 2), Term(1, 4, 1, subtracted=True)], -2),
        ("1d20-((2+1)-5)", [Term(1, 20, 1)], 2),
        ("4d6k3", [Term(4, 6, 3)], 0),
        ("4d6d1+1", [Term(4, 6, 3)], 1),
        ("d0+5", [], 5),
        ("3d6!+1", [Term(3, 6, None)], None),
        ("5d10>7", [Term(5, 10, None)], None),
    ],
)
def test_a_sum_gives_its_dice_and_modifier(text, terms, modifier):
    formula = read_formula(text)
    assert (list(formula.terms), formula.modifier) == (terms, modifier)


@pytest.mark.parametrize(
    "text", ["", "1d6*2", "(1d6+1)/2", "2(3)", "1d20+2.14", "1d20+5 2", "1001d6", "1d10001", "d20+"]
)
def test_anything_else_gives_no_formula(text):
    assert read_formula(text) is None


def test_no_word_stays_in_the_notation():
    assert notation_of("1d20 + 2[the vault's code]") == "1d20 + 2"
    assert notation_of("1d20 for dad") is None
    assert notation_of("1d20+dad") is None


@pytest.mark.parametrize(
    ("text", "total", "die"),
    [
        ("d20+5", 25, Die(20, 20)),
        ("10-d4", 7, Die(4, 3, subtracted=True)),
        ("d20+5", 5, None),
        ("d20+5", 26, None),
        ("2d20k1", 12, None),
        ("d20+d4", 12, None),
    ],
)
def test_only_a_lone_die_is_worked_back(text, total, die):
    assert read_formula(text).worked_back(total) == die


def test_a_total_is_whole_and_within_the_limit():
    texts = [" -3 ", "12.0", "12.5", "9999999999", ""]
    assert [whole_number(text) for text in texts] == [-3, 12, None, None, None]
