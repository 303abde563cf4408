from collections import Counter

import pytest

from engine.dice import SUM, KeyedDice, session_seed


def faces(dice, count, roller="Ila", purpose="attack", sides=6):
    return dice.roll(roller, purpose, (("dice", count),), SUM, "rule", sides).faces


def is_even(counts, cells):
    """Chi-squared, at four standard deviations."""
    expected = counts.total() / cells
    spread = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == cells and spread < cells - 1 + 4 * (2 * (cells - 1)) ** 0.5


@pytest.mark.parametrize("sides", [6, 20, 100])
def test_every_face_is_as_likely(sides):
    # Enough to catch the bias of taking a byte modulo 6.
    dice, counts = KeyedDice(b"seed"), Counter()
    for _ in range(10_000):
        counts.update(faces(dice, 100, sides=sides))
    assert is_even(counts, sides)


def test_the_check_can_fail():
    assert not is_even(Counter(byte % 6 for byte in bytes(range(256)) * 3_900), 6)


@pytest.mark.parametrize(
    "pair",
    [
        lambda dice, other: faces(dice, 2),
        lambda dice, other: faces(dice, 1) + faces(dice, 1),
        lambda dice, other: faces(dice, 1) + faces(dice, 1, roller="Jon"),
        lambda dice, other: faces(dice, 1) + faces(dice, 1, purpose="luck"),
        lambda dice, other: faces(dice, 1) + faces(other, 1),
    ],
    ids=["in a roll", "rolls", "rollers", "purposes", "sessions"],
)
def test_dice_are_independent(pair):
    dice, other = KeyedDice(session_seed(0, 0)), KeyedDice(session_seed(0, 1))
    assert is_even(Counter(pair(dice, other) for _ in range(10_000)), 36)


def test_an_extra_roll_shifts_no_other_and_an_extra_die_leaves_the_rest():
    plain, busy = KeyedDice(b"seed"), KeyedDice(b"seed")
    faces(busy, 3, roller="Jon")
    faces(busy, 3, purpose="luck")
    busy.stream("policy").below(6)
    assert faces(busy, 100)[:5] == faces(plain, 5)
    assert faces(busy, 5) == faces(plain, 5)


def test_a_stream_is_even_too():
    stream = KeyedDice(b"seed").stream("policy")
    assert is_even(Counter(stream.below(7) for _ in range(20_000)), 7)


@pytest.mark.parametrize(("dice", "thrown"), [(-3, 0), (1_000, 1_000), (10**12, 1_000)])
def test_a_pool_is_held_between_no_dice_and_the_limit(dice, thrown):
    roll = KeyedDice(b"pool").roll("Ila", "attack", (("Karma", dice),), SUM, "rings.roll")
    assert len(roll.faces) == thrown
