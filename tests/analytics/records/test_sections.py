"""Each figure of a small campaign, against what was counted by hand."""

import pytest

from analytics.records.sections import attacks, damage, evenings, fairness, fights, luck, overview
from events.kinds.records import (
    DamageSeen,
    Die,
    HealingSeen,
    OutcomeSeen,
    RollSeen,
    RoundSeen,
    TurnSeen,
)
from tests.analytics.records.tables import kept, roll, rolls, view_of

SECTIONS = (overview, luck, fairness, attacks, damage, fights, evenings)


def charts_of(section, *played, **filters):
    return {chart.name: chart for chart in section.charts(view_of(*played, **filters))}


def cells(chart, *keys):
    return [tuple(row[key] for key in keys) for row in chart.rows]


def test_dropped_dice_count_and_sizes_share_one_scale():
    advantage = RollSeen(actor="Ash", formula="2d20kh", dice=(Die(20, 18), Die(20, 4, kept=False)))
    bane = RollSeen(actor="Cole", dice=(Die(4, 4, subtracted=True),))
    chart = charts_of(luck, [advantage, roll("Birch", 6, sides=6), bane])["luck"]
    assert cells(chart, "character", "dice", "d20_count", "d20_sum", "verdict") == [
        ("Ash", 2, 2, 22, "too few dice"),
        ("Birch", 1, 0, 0, "too few dice"),
        ("Cole", 1, 0, 0, "too few dice"),
    ]
    assert [row["average"] for row in chart.rows] == pytest.approx([11, 18.8333, 3], abs=1e-3)
    assert cells(chart, "as_low", "as_high")[1:] == [(1, 1 / 6), (1 / 4, 1)]


@pytest.mark.parametrize(
    ("formula", "expected", "as_high"),
    [("2d20kh1+5", 13.825, 39 / 400), ("2d20k1", 13.825, 39 / 400), ("2d20kl", 7.175, 1 / 400)],
)
def test_a_kept_die_whose_partner_is_lost_has_the_odds_of_a_kept_die(formula, expected, as_high):
    chart = charts_of(luck, [kept("Ash", 20, formula)])["luck"]
    assert cells(chart, "expected", "as_high", "unrecorded") == [
        (pytest.approx(expected), as_high, 0)
    ]


def test_a_dropped_die_whose_partner_is_lost_has_the_opposite_odds():
    dice = Die(20, None), Die(4, None), Die(20, 3, kept=False)
    chart = charts_of(luck, [RollSeen(actor="Ash", formula="2d20kh1+1d4", dice=dice)])["luck"]
    assert cells(chart, "expected") == [(pytest.approx(7.175),)]


def test_a_kept_die_is_left_out_if_nothing_says_which_was_kept():
    chart = charts_of(luck, [kept("Ash", 20, "1d20"), roll("Ash", 7)])["luck"]
    assert cells(chart, "dice", "unrecorded", "average") == [(1, 0, 7)]
    assert "Left out: 2 dice" in chart.small_print


def test_only_dice_that_the_log_sometimes_records_can_overturn_a_verdict():
    cold = rolls("Ash", [2] * 20)
    totals = view_of([*cold, *[roll("Ash", None, None, sides=6)] * 40])
    assert luck.verdict(totals) == "Ash rolled worse than chance can fairly explain."
    gaps = view_of([*cold, *rolls("Ash", [None] * 19 + [21])])
    assert "unrecorded ones could explain it" in luck.verdict(gaps)
    assert "20 dice went unrecorded" in luck.cursed(gaps).small_print


def test_a_verdict_allows_for_the_others_even_when_one_name_is_chosen():
    cool = rolls("Ash", [6] * 10)
    others = [each for seat in range(7) for each in rolls(f"Player {seat}", [10, 11] * 5)]
    assert "worse than chance" in luck.verdict(view_of(cool))
    assert "no sign of a curse" in luck.verdict(view_of(cool + others, character="Ash"))


def test_monsters_fill_the_table_but_not_the_chart():
    monsters = [each for n in range(60) for each in rolls(f"Rat {n}", [10, 11] * 6)]
    played = [*monsters, *rolls("Ash", [10, 11] * 20), *rolls("Jinx", [1] * 10)]
    chart = charts_of(luck, played)["luck"]
    names = chart.figure["layout"]["yaxis"]["ticktext"]
    assert (len(chart.rows), len(names), names[0], names[-1]) == (62, 13, "Ash", "Jinx")


def test_naturals_and_streaks_stand_beside_what_chance_gives():
    played = [*rolls("Ash", [20, 11, 12, 3, 1, None, 2, 4, 10, 20]), kept("Ash", 20)]
    found = charts_of(luck, played)
    assert cells(found["natural-20s"], "seen", "expected") == [(3, pytest.approx(0.45 + 0.0975))]
    assert cells(found["natural-1s"], "seen", "expected") == [(1, pytest.approx(0.45 + 0.0025))]
    assert cells(found["hot-streaks"], "seen") == cells(found["cold-streaks"], "seen") == [(3,)]


def test_a_die_is_tested_only_with_enough_throws():
    found = charts_of(fairness, rolls("Ash", [6] * 29, sides=6))
    assert found["fairness"].sentence == "Too few throws to say: a d6 takes 30, and there are 29."
    assert [row["times"] for row in found["d6"].rows] == [0, 0, 0, 0, 0, 29]
    found = charts_of(fairness, rolls("Ash", [6] * 30, sides=6))
    assert cells(found["fairness"], "character", "verdict") == [
        ("(everyone)", "uneven"),
        ("Ash", "uneven"),
    ]


def test_the_logs_verdict_on_an_attack_comes_before_the_total():
    def attack(**fields):
        return OutcomeSeen(actor="Ash", target="Rat", **fields)

    played = [
        attack(amount=25, needs=12, result="critical failure"),
        attack(amount=12, needs=12),
        attack(amount=11, needs=12),
        attack(amount=19),
    ]
    found = charts_of(attacks, played)
    assert cells(found["hit-rates"], "character", "tries", "successes", "worked_out") == [
        ("Ash", 3, 1, 2)
    ]
    assert "does not say how 2 of these turned out" in found["hit-rates"].sentence
    assert cells(found["hit-by"], "character", "tries") == [("Rat", 3)]


def test_a_critical_hit_counts_once_wherever_it_is_marked():
    outcome = OutcomeSeen(actor="Ash", result="critical success")
    marked, plain = (roll("Ash", 20, purpose="attack", critical=each) for each in (True, False))
    assert cells(charts_of(attacks, [marked, outcome, plain, outcome])["criticals"], "times") == [
        (2,)
    ]


def test_damage_applied_and_damage_rolled_never_share_a_chart():
    played = [
        RollSeen(actor="Ash", purpose="damage", amount=9),
        DamageSeen(actor="Ash", target="Rat", amount=4, rolled=9),
        DamageSeen(actor=None, target="Ash", amount=30),
        HealingSeen(actor="Birch", target="Ash", amount=5),
    ]
    found = charts_of(damage, played)
    assert {name: cells(chart, "character", "amount") for name, chart in found.items()} == {
        "dealt": [("Ash", 4), ("(not named)", 30)],
        "taken": [("Ash", 30), ("Rat", 4)],
        "rolled": [("Ash", 9)],
        "healing-given": [("Birch", 5)],
        "healing-received": [("Ash", 5)],
    }
    rolled = charts_of(damage, played[:1])
    assert "does not say what was applied" in rolled["taken"].sentence


def test_a_fight_has_the_lengths_that_the_log_shows():
    first = [
        TurnSeen(actor="Ash", fight=1, time="2024-03-01T20:00:00"),
        RoundSeen(round=3, fight=1),
        TurnSeen(actor="Rat", round=3, fight=1, time="2024-03-01T20:12:00"),
    ]
    second = [
        roll("Ash", 3, fight=1, time="2024-03-08T20:00:00"),
        roll("Ash", 3, fight=1, time="2024-03-08T20:03:00"),
        roll("Birch", 3, fight=2),
    ]
    chart = charts_of(fights, first, second)["fights"]
    assert cells(chart, "rounds", "turns", "minutes", "rolls") == [(3, 2, 15, 2), (*[None] * 3, 1)]
    assert cells(charts_of(fights, first, second, character="Birch")["fights"], "fight") == [(2,)]


def test_each_evening_is_judged_among_all_of_them():
    played = [rolls("Ash", faces) for faces in ([10, 11] * 5, [6] * 10, [2] * 10, [9], [11] * 10)]
    played += [rolls("Ash", [10, 11] * 5)] * 2
    chart = charts_of(evenings, *played)["luck-by-evening"]
    assert cells(chart, "over", "verdict")[1:4] == [
        (-4.5, "within chance"),
        (-8.5, "unlucky"),
        (-1.5, "too few dice"),
    ]
    extremes = charts_of(evenings, *played)["best-and-worst"]
    assert cells(extremes, "which", "number") == [("worst", 3), ("best", 5)]


@pytest.mark.parametrize("played", [[], [RollSeen(actor="Ash", amount=12)], [roll("Ash", None)]])
def test_what_a_log_cannot_show_is_said_and_not_drawn(played):
    for section in SECTIONS:
        for chart in charts_of(section, played).values():
            assert chart.sentence
            assert chart.figure is None
            assert bool(chart.rows) == bool(chart.columns)
