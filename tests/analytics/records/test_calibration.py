"""Fair dice get a verdict in about one campaign in 20 at most, and loaded dice are found."""

from random import Random

import pytest
from scipy import stats

from analytics.records.fairness import detectable, unevenness
from analytics.records.naturals import naturals, streaks
from analytics.records.sections import fairness
from analytics.records.sections.luck import everyones_luck
from tests.analytics.records.tables import KEEPERS, roll, rolls, table, view_of
from tests.running import SOAK

CAMPAIGNS = 2_000 if SOAK else 100


def alarms(view):
    """For each family of tests, whether anyone got a verdict."""
    families = {"luck": everyones_luck, "naturals": naturals, "streaks": streaks}
    found = {
        name: any(each.verdict.standing == "beyond chance" for each in work_out(view).values())
        for name, work_out in families.items()
    }
    dice = fairness.charts(view)[0].rows
    return found | {"fairness": any(row["verdict"] == "uneven" for row in dice)}


@pytest.mark.soak
@pytest.mark.parametrize("keeper", KEEPERS)
def test_fair_dice_seldom_get_a_verdict_however_they_are_recorded(keeper):
    random = Random(keeper)
    found = [alarms(view_of(table(random, KEEPERS[keeper], 5, 80))) for _ in range(CAMPAIGNS)]
    shares = {name: sum(each[name] for each in found) / CAMPAIGNS for name in found[0]}
    print(keeper, shares)
    fewest, most = stats.binom.interval(0.995, CAMPAIGNS, 0.05)
    assert max(shares.values()) <= most / CAMPAIGNS
    if keeper in ("every die", "advantage's other die lost"):
        assert shares["luck"] >= fewest / CAMPAIGNS


def test_the_recording_that_is_allowed_for_would_fool_a_plain_test():
    view = view_of(table(Random(1), KEEPERS["low faces seldom"], 5, 300))
    assert {luck.called for luck in everyones_luck(view).values()} == {"cannot tell"}


@pytest.mark.parametrize("keeper", ["every die", "advantage's other die lost"])
def test_a_loaded_die_is_found_and_only_its_owner_is_named(keeper):
    random = Random(2)
    faces = random.choices(range(1, 21), [3] * 5 + [1] * 15, k=300)
    view = view_of([*table(random, KEEPERS[keeper], 5, 300), *rolls("Jinx", faces)])
    called = {name: luck.called for name, luck in everyones_luck(view).items()}
    assert called.pop("Jinx") == "unlucky"
    assert set(called.values()) == {"within chance"}
    own = [row for row in fairness.charts(view)[0].rows if row["character"] != "(everyone)"]
    assert [row["character"] for row in own if row["verdict"] == "uneven"] == ["Jinx"]


def test_a_loaded_die_is_found_though_some_throws_went_unrecorded():
    faces = Random(3).choices(range(1, 21), [1] * 15 + [4] * 5, k=300)
    view = view_of(rolls("Jinx", [*faces, *[None] * 30]))
    assert everyones_luck(view)["Jinx"].called == "lucky"


@pytest.mark.parametrize(("sides", "throws"), [(20, 100), (20, 1_000), (6, 60), (6, 600)])
def test_the_bias_that_could_be_detected_is_found_about_four_times_in_five(sides, throws):
    random, share = Random(4), detectable(throws, sides, 1) / sides
    weights = [share, *[(1 - share) / (sides - 1)] * (sides - 1)]
    samples = (random.choices(range(sides), weights, k=throws) for _ in range(400))
    found = sum(unevenness([*map(each.count, range(sides))], 0).known <= 0.05 for each in samples)
    assert 0.72 <= found / 400 <= 0.88


def test_the_curse_that_could_be_detected_is_found_about_four_times_in_five():
    random = Random(5)
    shift = everyones_luck(view_of([roll("Ash", *[10] * 200)]))["Ash"].detectable(1)
    # Each face is a step less likely than the one below, which lowers the mean by `shift`.
    weights = [1 - (face - 10.5) * shift / 33.25 for face in range(1, 21)]
    views = (
        view_of([roll("Ash", *random.choices(range(1, 21), weights, k=200))]) for _ in range(300)
    )
    found = sum(everyones_luck(view)["Ash"].called == "unlucky" for view in views)
    assert 0.72 <= found / 300 <= 0.88


def test_with_every_die_recorded_the_verdicts_are_no_rarer_than_promised():
    random, players = Random(6), [f"Player {seat}" for seat in range(5)]
    campaigns = (
        view_of([roll(name, *random.choices(range(1, 21), k=70)) for name in players])
        for _ in range(800)
    )
    called = [{luck.called for luck in everyones_luck(view).values()} for view in campaigns]
    assert 0.03 <= sum(each != {"within chance"} for each in called) / 800 <= 0.07
