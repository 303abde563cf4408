import json
from urllib.parse import quote

import pytest

from engine.records.foundry import rolls
from events.kinds.records import Die
from tests.engine.records.foundry.samples import d20, dice, drawn, faces_in, message, roll, seen_in

AGAIN = dice(20, 9)
AGAIN["results"].insert(0, {"result": 1, "active": False, "rerolled": True})
RAISED = dice(20, results=[{"result": 3, "active": True, "rerolled": True, "count": 10}])
POOL = {
    "class": "PoolTerm",
    "rolls": [d20(4, 1), d20(15, 2)],
    "results": [{"result": 5, "active": False}, {"result": 17, "active": True}],
}
BRACKETS = {"class": "ParentheticalTerm", "roll": roll("1d4 - 1", 2, dice(4, 3), "-", 1)}
FUNCTION = {"class": "FunctionTerm", "terms": ["1d6"], "rolls": [roll("1d6", 5, dice(6, 5))]}
ROLLED_COUNT = dice(6, 2, number=roll("1d4", 1, dice(4, 1)))


@pytest.mark.parametrize(
    ("stored", "thrown", "modifier"),
    [
        (d20(12, 3), [Die(20, 12)], 3),
        (roll("1d20 + - 2", 2, dice(20, 4), "+", "-", 2), [Die(20, 4)], -2),
        (roll("2d20kh", 9, dice(20, 9, dropped=[2])), [Die(20, 9), Die(20, 2, False)], 0),
        (roll("1d20r1", 9, AGAIN), [Die(20, 1, False), Die(20, 9)], 0),
        (roll("1d6x", 8, dice(6, 6, 2, modifiers=["x"])), [Die(6, 6), Die(6, 2)], 0),
        (roll("9 - 1d4", 6, 9, "-", dice(4, 3)), [Die(4, 3, subtracted=True)], 9),
        (roll("9 - (1d4 - 1)", 7, 9, "-", BRACKETS), [Die(4, 3, subtracted=True)], 10),
        (roll("{1d20+1,1d20+2}kh", 17, POOL), [Die(20, 4, False), Die(20, 15)], 2),
        (roll("1d20min10", 10, RAISED), [Die(20, 3)], None),
        (roll("1d6cs>4", 1, dice(6, 5, modifiers=["cs>4"])), [Die(6, 5)], None),
        (roll("1d6 * 2", 10, dice(6, 5), "*", 2), [Die(6, 5)], None),
        (roll("1d20 + 0.13", 4.13, dice(20, 4), "+", 0.13), [Die(20, 4)], None),
        (roll("floor(1d6)", 5, FUNCTION), [Die(6, 5)], None),
        (roll("(1d4)d6", 2, ROLLED_COUNT), [Die(4, 1), Die(6, 2)], None),
        (roll("max(0,1d8)", 7, 7, apart=[dice(8, 7)]), [Die(8, 7)], None),
        (roll("1d8", 7, dice(8, 7), apart=[dice(8, 7)]), [Die(8, 7)], 0),
        (roll("1d8 + (1d8)", 14, dice(8, 7), "+", 7, apart=[dice(8, 7)]), [Die(8, 7)] * 2, None),
    ],
)
def test_a_roll_gives_its_dice_and_a_modifier_only_if_it_is_a_sum(logged, stored, thrown, modifier):
    (seen,) = seen_in(logged(message("Asha", stored)))
    assert (list(seen.dice), seen.modifier) == (thrown, modifier)


def test_a_wrong_total_is_kept_as_it_stands(logged):
    (seen,) = seen_in(logged(message("Asha", d20(12, 3) | {"total": 19})))
    assert (seen.modifier, seen.amount) == (3, 19)


@pytest.mark.parametrize(
    "shape",
    [
        {
            "dice": [{"faces": 20, "rolls": [{"roll": 13}, {"roll": 2, "discarded": True}]}],
            "parts": ["_d0", "-", "1"],
        },
        {"dice": [], "terms": [dice(20, 13, dropped=[2]), "-", 1]},
    ],
)
def test_the_shapes_of_early_versions(logged, shape):
    stored = json.dumps({"formula": "2d20kh - 1", "total": 12} | shape)
    (seen,) = seen_in(logged(message("Asha", roll=stored)))
    assert (seen.dice, seen.modifier, seen.amount) == ((Die(20, 13), Die(20, 2, False)), -1, 12)


@pytest.mark.parametrize(
    ("odd", "reason", "faces"),
    [
        (dice(3, -1, 1) | {"class": "FateDie"}, rolls.UNNUMBERED, [7]),
        (dice(2, 1) | {"class": "Coin"}, rolls.UNNUMBERED, [7]),
        (dice(6, 7), rolls.IMPOSSIBLE, [7]),
        (dice(10_001, 7), rolls.TOO_LARGE, []),
        (dice(6, *[1] * 1_000), rolls.TOO_LARGE, []),
    ],
)
def test_odd_dice_are_skipped_with_a_reason(logged, odd, reason, faces):
    record = logged(message("Asha", roll("", 7, dice(20, 7), "+", odd)))
    assert (record.messages[0].skipped, faces_in(record)) == (reason, faces)
    assert all(seen.modifier is None for seen in seen_in(record))


def test_an_unreadable_roll_spoils_no_other(logged):
    record = logged(message("Asha", rolls=['{"terms": [', json.dumps(d20(4))]))
    assert (record.messages[0].skipped, faces_in(record)) == (rolls.UNREADABLE, [4])


def test_an_inline_roll_counts_once_it_has_been_thrown(logged):
    thrown = f'<a class="inline-roll inline-result" data-roll="{quote(json.dumps(d20(8)))}">8</a>'
    offered = '<a class="inline-roll roll" data-formula="1d20">1d20</a>'
    assert faces_in(logged(message("Asha", content=thrown + offered))) == [8]


def test_a_roll_that_is_stored_and_drawn_counts_once(logged):
    content = drawn("1d20", 8, 20, 8) + drawn("1d20", 3, 20, 3)
    assert faces_in(logged(message("Asha", d20(8), content=content))) == [8, 3]


def test_nothing_that_was_typed_is_kept(logged):
    record = logged(
        message("Asha", content="SECRET", whisper=["gm"]),
        message("Asha", d20(8) | {"formula": "1d20[SECRET] + 0"}, flavor="SECRET - Attack Roll"),
        message("Asha", d20(8, flavor="SECRET") | {"formula": "1d20 + SECRET"}),
        message("Asha", content=drawn("1d6[SECRET]", 2, 6, 2)),
    )
    assert [seen.formula for seen in seen_in(record)] == ["1d20 + 0", None, "1d6"]
    assert "SECRET" not in repr(record)
