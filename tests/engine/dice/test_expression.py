from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.policies.search.dice import SteadyDice
from engine.audit.dice import AssumedDice, DiceAsPlayed
from engine.dice import DiceError, KeyedDice, TypedDice, WrongDiceError, parse_dice
from engine.dice.advantage import net_advantage
from events.errors import TurnwrightError

SCORES = {"might": 3, "dexterity": 2, "d6_bonus": 1, "first aid": 4, "bonus": 10, "me.hp": 5}


def roll(text, dice):
    return dice.roll_expression("Ila", "attack", parse_dice(text).given(SCORES.get), "rule")


def typed(faces, kind=TypedDice):
    return kind([tuple(map(int, group.split())) for group in faces.split("/")])


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6 + might", "4 2", 9),
        ("D20+dexterity − d6_bonus", "11", 12),
        ("1d4 + 'first aid' + me.hp", "1", 10),
        ("1d4 + bonus + 2", "1", 13),
        ("2d20kh", "7 15", 15),
        ("2d20 KL1", "7 15", 7),
        ("3d12kh2", "3 12 8", 20),
        ("(might + 1)d6 hits 4", "4 3 6 1", 2),
        ("(might)d6 double", "2 5 2", 2),
        ("1d20 - 1d4 + 2", "10 / 3", 9),
        ("2d6!", "6 6 1 3", 16),
        ("2d6!kh1", "5 6 2", 8),
        ("2d10! hits 8", "10 9 3", 2),
        ("2d20kl1 hits<=12", "17 4", 1),
        ("2d20kh1 hits<=12", "17 4", 0),
        ("3d6!kh1 hits=1", "1 6 1 5", 1),
        ("2d6r<3", "1 2 5", 7),
        ("1d6r1!", "1 6 1", 7),
        ("1d6!", "6 6 6 6 6 6 6 6 6 6", 60),
    ],
)
def test_typed_faces_give_the_total(text, faces, total):
    assert roll(text, typed(faces)).total == total


@pytest.mark.parametrize("faces", ["6 3", "3 2 4", "3 2 6", "3", ""])
def test_a_missing_or_spare_explosion_is_refused(faces):
    with pytest.raises(WrongDiceError, match="takes 2 dice, each followed by"):
        roll("2d6!", typed(faces))


def test_a_roll_says_what_it_is_made_of():
    rolled = roll("2d20kh1 - 1d4 + might", typed("7 15 / 2"))
    assert rolled.terms == (("2d20", 15), ("1d4", -2), ("might", 3))
    assert rolled.natural == 15
    assert [event.reading for event in rolled.events] == ["kh1", "minus sum"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d20kh1 + might - 1", "2d20 (keeping the highest) + might 3 − bonus 1"),
        ("(might + 1)d6 hits 4", "4d6 (might 3 + dice 1; with a hit for each 4 or more)"),
        ("d8r<3! - d4", "1d8 (re-rolling 2 or less once, exploding on 8) − 1d4"),
    ],
)
def test_it_describes_itself(text, words):
    assert parse_dice(text).describe(SCORES) == words


@pytest.mark.parametrize("text", ["2d4!kh1 - 1d2", "3d4r1! hits 3", "3d4r<3 double"])
def test_keyed_dice_fall_as_the_odds_say_and_can_be_typed_back(text):
    dice, odds = KeyedDice(b"seed"), parse_dice(text).odds()
    rolls = [roll(text, dice) for _ in range(3_000)]
    totals = Counter(each.total for each in rolls)
    assert totals.keys() <= odds.ways.keys()
    for total in odds.ways:
        chance = odds.exactly(total)
        assert abs(totals[total] - 3_000 * chance) < 1 + 4 * (3_000 * chance) ** 0.5
    for each in rolls[:200]:
        assert roll(text, TypedDice([event.faces for event in each.events])) == each


def test_explosions_shift_no_later_roll_and_an_extra_die_leaves_the_others():
    plain, exploding, more = (KeyedDice(b"seed") for _ in range(3))
    for _ in range(50):
        roll("2d4", plain)
        faces = roll("2d4!", exploding).events[0].faces
        assert roll("3d4!", more).events[0].faces[: len(faces)] == faces
    assert roll("5d20", plain) == roll("5d20", exploding)


def test_the_dice_of_a_search_explode():
    dice = SteadyDice(b"key")
    mean = sum(roll("2d4!", dice).total for _ in range(377)) / 377
    assert mean == pytest.approx(parse_dice("2d4!").odds().mean, abs=0.6)


def test_an_audit_counts_an_exploded_die_once():
    [rolled] = roll("1d6!", typed("6 2 3", DiceAsPlayed)).events
    assert (rolled.pool[-1], rolled.amount) == (("the GM's ruling", 1), 11)


def test_an_assumed_success_is_not_spoilt_by_dice_taken_away():
    assert roll("1d20 - 4d6", AssumedDice("Ila")).total > 20


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "expected dice, a number or a name, but found the end"),
        ("2d6 +", 6, "expected dice, a number or a name"),
        ("2d", 3, "expected the number of sides"),
        ("2d0", 3, "from 1 to 255"),
        ("101d6", 1, "from 0 to 100"),
        ("2d6 * 2", 5, "only be added"),
        ("5d6 >= 4", 5, "5d6 hits 4"),
        ("mightd6", 1, "(might)d6"),
        ("might d6", 7, "(might)d6"),
        ("(1d4)d6", 2, "only a count"),
        ("(might d6", 8, "or )"),
        ("(might) + 1", 9, "expected a die"),
        ("4d6k3", 4, "kh or kl"),
        ("2d20kh3", 7, "from 1 to 2"),
        ("4d6kh3r1", 7, "The order is"),
        ("5d6 hits 7", 10, "from 1 to 6"),
        ("1d6r<1", 6, "no face"),
        ("1d6!1", 5, "every face"),
        ("3d6! double", 6, "doubles cannot"),
        ("+".join(["d4"] * 9), 25, "8 terms"),
        ("1+" * 101, 201, "200 characters"),
        ("__import__('os')", 11, "expected +, - or the end"),
    ],
)
def test_a_fault_has_a_place_and_a_cause(text, column, cause):
    with pytest.raises(DiceError) as raised:
        parse_dice(text)
    assert (raised.value.column, cause in raised.value.cause) == (column, True), raised.value


def test_odds_need_every_score():
    with pytest.raises(TurnwrightError, match=r"'mihgt'.*might"):
        parse_dice("1d6 + mihgt").odds(SCORES)


PIECES = [*"d+-()!<>='r 0136²é", "d6", "2d4", "kh", "kl", "hits", "double", "might"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(["", "2d4"]), st.lists(st.sampled_from(PIECES), max_size=6))
def test_any_text_is_refused_or_rolls(start, pieces):
    try:
        expression = parse_dice(start + "".join(pieces))
    except DiceError as error:
        assert 1 <= error.column <= len(error.text) + 1
    else:
        given_two = expression.given(lambda name: 2)
        rolled = KeyedDice(b"seed").roll_expression("Ila", "attack", given_two, "rule")
        assert len(rolled.events) == len(expression.dice)


@pytest.mark.parametrize(
    ("text", "net"),
    [
        ("3d12kh2", 1),
        ("3d20kl1", -2),
        ("2d6kh2", 0),
        ("(100 + 20)d6", 0),
        ("(100 + 20)d6kh100", 20),
    ],
)
def test_advantage_is_read_from_a_roll_of_any_size(text, net):
    assert net_advantage(roll(text, KeyedDice(b"seed")).events[0]) == net
