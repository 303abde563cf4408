import pytest

import turnwright
from analytics.comparisons.difficulty import difficulty_verdict
from events.store import Store
from tests.turnwright.experiments.kinds import anonymous, stop
from tests.turnwright.web.dashboards.stock import answer, charts_of, client_of

SMALL = ("--search-sessions", 2, "--team", "blue")


def test_one_team_plays_at_each_level_against_the_same_opponents(desk, ask):
    found = ask("difficulty", *SMALL, "--policy", "red=random", sessions=12)
    sessions = [(level["policy"], level["sessions"]) for level in found["levels"]]
    assert sessions == [("novice", 12), ("greedy", 12), ("search", 2)]
    for level in found["levels"]:
        seats = "--policy", "red=random", "--policy", f"blue={level['policy']}"
        alone = ask("playtest", *seats, sessions=level["sessions"])
        assert desk.json("results", level["run"])["digest"] == alone["digest"]
        assert level["wins"] == alone["teams"]["blue"]["wins"]
    out, err = desk.run("comparison", found["group"])
    assert "How blue fares at each level of play" in out and not err
    with client_of(Store(desk.store_path)) as client:
        assert answer(client, f"/api/runs/{found['group']}")["verdict"] == found["verdict"]
        rows = charts_of(client, found["group"], "comparison")["variants"]["rows"]
    assert [(row["variant"], row["sessions"]) for row in rows] == sessions


def test_a_stopped_one_is_finished_as_it_was_planned(desk, ask, monkeypatch):
    stop(desk, monkeypatch, ["difficulty", *SMALL], after=1)
    assert desk.json("comparison")["verdict"].startswith("Not finished")
    resumed = desk.json("difficulty", "--resume", "latest", "--workers", 1)
    assert anonymous(resumed) == anonymous(ask("difficulty", *SMALL, sessions=12))


def test_python_can_leave_search_out(desk):
    found = turnwright.difficulty("duel.toml", 4, search_sessions=0, workers=1)
    assert [level["policy"] for level in found["levels"]] == ["novice", "greedy"]
    assert repr(found) == found["verdict"]


@pytest.mark.parametrize(
    ("words", "said"),
    [(("--search-sessions", 5), "from 0 to the 4 sessions"), (("--team", "reed"), "mean 'red'")],
)
def test_a_mistake_leaves_no_run(desk, words, said):
    assert said in desk.run("difficulty", "duel.toml", "-n", 4, *words, status=2)[1]
    assert not Store(desk.store_path).runs()


@pytest.mark.parametrize(
    ("low", "high", "moral"),
    [
        (-0.4, -0.2, "depends on how well it is played"),
        (-0.05, 0.03, "by 10 points at most"),
        (-0.3, 0.1, "takes more sessions"),
        (0.1, 0.3, "misjudges something"),
    ],
)
def test_the_conclusion_claims_no_more_than_the_interval(low, high, moral):
    change = {"mean": (low + high) / 2, "low": low, "high": high, "within_chance": low < 0 < high}
    levels = [
        {"policy": "novice", "rate": 0.5 + change["mean"], "against_greedy": change},
        {"policy": "greedy", "rate": 0.5, "against_greedy": None},
    ]
    assert moral in difficulty_verdict(levels, "red")
