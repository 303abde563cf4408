import pytest

from analytics.statistics.paired import PairedWins, mean_difference, win_difference
from tests.analytics.statistics.samples import paired_sums_of
from tests.running import DUEL

STRONGER = "character.Ash.stats.might=6"


def test_a_scenario_against_itself_differs_by_exactly_nothing_with_an_honest_width(desk, ask):
    found = ask("compare", "duel.toml")
    [variant] = found["variants"]
    assert variant["digest"] == found["baseline"]["digest"]
    for change in (*variant["difference"].values(), *variant["measures"].values()):
        assert change["low"] < change["mean"] == 0 < change["high"]
        assert change["within_chance"]
    text, _ = desk.run("comparison")
    assert "+0.0 (-6.0, +6.0)" in text
    assert "The result was the same in all 60 pairs" in text


def test_each_variant_is_the_run_that_playtest_would_store(ask):
    found = ask("compare", "--vs", f"{STRONGER}; options.rings.revivals=1")
    alone = ask("playtest", "--set", STRONGER, "--set", "options.rings.revivals=1")
    assert found["variants"][0]["digest"] == alone["digest"]
    assert found["baseline"]["digest"] == ask("playtest")["digest"]


def test_the_intervals_are_those_of_the_stored_pairs_widened_for_the_variants(desk, ask):
    found = ask("compare", "--vs", STRONGER, "--vs", "character.Ash.stats.charm=1")
    variant = found["variants"][0]
    before, after = (
        desk.json("sql", f"FROM outcomes WHERE run = '{run['run']}' ORDER BY index")
        for run in (found["baseline"], variant)
    )
    wins = PairedWins.of(*([row["winner"] == "red" for row in run] for run in (before, after)))
    assert variant["difference"]["red"]["low"] == win_difference(wins, 2).interval.low
    assert variant["difference"]["red"]["low"] < win_difference(wins).interval.low
    for name, change in variant["measures"].items():
        sums = paired_sums_of(*([row[name] for row in run] for run in (before, after)))
        assert change["high"] == mean_difference(sums, 6).interval.high
    assert variant["verdict"].startswith("Wins for red rise")
    assert "within chance" in found["variants"][1]["verdict"]


def test_any_run_of_a_group_rebuilds_its_result(desk, ask):
    found = ask("compare", "--vs", STRONGER)
    ask("playtest", sessions=1)
    assert desk.json("comparison", found["variants"][0]["run"]) == found
    assert desk.json("sql", "SELECT DISTINCT baseline, experiment FROM variants") == [
        {"baseline": found["group"], "experiment": "compare"}
    ]
    assert "not part of a comparison" in desk.run("comparison", "latest", status=2)[1]


def test_until_stops_at_the_first_count_that_is_precise_enough(ask):
    found = ask("compare", "--vs", "character.Ash.hp=8", "--until", 0.06, sessions=5000)
    count = found["baseline"]["sessions"]
    assert 100 < count == found["variants"][0]["sessions"] < 5000
    sooner = ask("compare", "--vs", "character.Ash.hp=8", sessions=count - 100)
    widths = [
        max(each["high"] - each["low"] for each in result["variants"][0]["difference"].values())
        for result in (found, sooner)
    ]
    assert widths[0] <= 0.12 < widths[1]


def test_a_variant_changes_a_policy_even_over_the_policy_option(ask):
    found = ask("compare", "--policy", "red=random", "--vs", "team.red.policy=greedy")
    assert found["variants"][0]["digest"] == ask("playtest")["digest"]
    assert found["variants"][0]["difference"]["red"]["low"] > 0


def test_a_bot_runs_only_when_it_is_typed(desk, ask):
    found = ask("compare", "--vs", "team.red.policy=bots.py:Noisy", sessions=5)
    assert found["variants"][0]["sessions"] == 5
    (desk.folder / "sly.toml").write_text(DUEL.replace('"greedy"', '"bots.py:Noisy"', 1))
    for variant in ("sly.toml", found["variants"][0]["run"]):
        assert "never runs code" in desk.run("compare", "duel.toml", variant, status=2)[1]
    assert len(desk.json("runs")) == 2


def test_lost_turns_are_told_of_in_the_text_as_in_the_json(desk):
    with (desk.folder / "bots.py").open("a") as file:
        file.write("class Raises:\n    def choose(self, view): return 1 / 0\n")
    variant = "team.red.policy=bots.py:Raises"
    _, err = desk.run("compare", "duel.toml", "--vs", variant, "-n", 2, "--seed", 3, "--workers", 1)
    [lost] = desk.json("comparison")["variants"][0]["forfeits"]
    assert f"in {variant}, Ash lost {lost['turns']} turns" in err
    assert "in baseline" not in err


def test_whole_files_may_have_other_teams(desk, ask):
    (desk.folder / "other.toml").write_text(DUEL.replace("blue", "green"))
    [variant] = ask("compare", "other.toml")["variants"]
    changes = {team: each["mean"] for team, each in variant["difference"].items()}
    assert changes["red"] == 0 < changes["green"] == -changes["blue"]
    assert "Wins for green rise" in desk.run("comparison")[0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["compare"], "nothing to compare"),
        (["compare", "--vs", "hp"], "PATH=VALUE"),
        (["compare", "--vs", "character.Ash.hpp=3"], "Did you mean 'hp'"),
        (["compare", "--vs", "team.red.policy=gredy"], "Did you mean 'greedy'"),
        (["compare", "--vs", STRONGER, "--team", "rde"], "Did you mean 'red'"),
        (["compare", "--vs", STRONGER, "--until", 5], "between 0 and 1"),
        (["compare", "--vs", STRONGER, "-n", 0], "1 to"),
        (["sweep", "--vary", "character.Ash.hp"], "LOW..HIGH"),
        (["sweep", "--vary", "character.Ash.hp=1..999999999"], "at most 200"),
        (["sweep", "--vary", "character.Ash.hp=1..5:0"], "cannot be 0"),
        (
            ["sweep", "--vary", "character.Ash.hp=1..20", "--vary", "character.Birch.hp=1..20"],
            "400",
        ),
        (["sweep", "--vary", "character.Ash.hp=1", "--vary", "character.Ash.hp=2"], "twice"),
        (["sweep", "--stats", "Ashe"], "Did you mean 'Ash'"),
        (["tune", "--vary", "character.Ash.hp", "--target", 60], "from 0 to 1"),
        (["tune", "--vary", "character.Ash.hp=0..9"], "character.Ash.hp"),
        (["tune", "--vary", "character.Ash.hpp"], "Did you mean 'hp'"),
        (["tune", "--vary", "character.Ash.hp=4"], "a range"),
        (["tournament", "greedy", "greedy"], "two policies"),
        (["tournament", "greedy", "random", "clever"], "none of that name"),
    ],
)
def test_a_mistake_is_explained_and_stores_nothing(desk, words, message):
    assert message in desk.run(words[0], "duel.toml", *words[1:], "--workers", 1, status=2)[1]
    assert desk.json("runs") == []
