"""The command line, the page and the report give an experiment the same, honest verdict."""

import html
import re

import pytest

from actors.workers import Workers
from events.store import Store
from tests.running import SOAK, duel, start_playtest
from tests.turnwright.experiments.kinds import KINDS, stop
from tests.turnwright.web.dashboards.stock import answer, charts_of, client_of
from turnwright.operations import dashboard
from turnwright.web.reports.run_report import report

# What a verdict must say in each state; by kind, where that differs.
SAYS = {
    "finished": {
        "compare": r"In “character.Ash.hp=30”: .*ins for red",
        "sweep": r"Wins for red change beyond chance in 1 of 2 variants. The largest rise",
        "tune": r"There are too few sessions to tell whether the target of 60.0% .*hp = \d",
        "tournament": r"greedy beats random",
    },
    "stopped early": {
        "compare": r"Not finished: 10 of 24 sessions are played. No variant has played",
        "sweep": r"Not finished: 20 of 36 .* Nothing is measured for “character.Ash.hp=30”.$",
        "tune": r"Not finished. No value of character.Ash.hp is confirmed to give red 60.0%",
        "tournament": r"Not finished: 10 of 24 .* so none is ahead.$",
    },
    "nothing played": dict.fromkeys(KINDS, r"Not finished. No session has been played, so there"),
    "baseline deleted": {
        "compare": r"The run “baseline” is missing .* no change can be measured",
        "sweep": r"The run “baseline” is missing .* be measured. Wins for red are from",
        "tune": r"The run “baseline” is missing .* target of 60.0% .* on fresh dice",
        "tournament": r"The run “red=greedy, blue=random” is missing .* so none is ahead.$",
    },
}


def verdict_in(page):
    [verdict] = re.findall(r'<p class="verdict">(.*?)</p>', page, re.DOTALL)
    return html.unescape(verdict)


def words_in(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.partition("</main>")[0])).split())


def told_everywhere(desk):
    """The one verdict, with the words of the last run's page and report."""
    store = Store(desk.store_path)
    runs = [run.id for run in store.runs()]
    verdict = desk.json("comparison", runs[0])["verdict"]
    with client_of(store) as client:
        for run in runs if SOAK else dict.fromkeys([runs[0], runs[-1]]):
            assert answer(client, f"/api/runs/{run}")["verdict"] == verdict
            page = client.get(f"/runs/{run}/comparison").text
            assert verdict_in(page) == verdict
            if SOAK or run == runs[-1]:
                assert verdict in desk.run("comparison", run)[0].splitlines()
                assert verdict_in(client.get(f"/runs/{run}").text) == verdict
                written = report(store, run).decode()
                assert verdict_in(written) == verdict
    return verdict, words_in(page), words_in(written)


@pytest.fixture(autouse=True)
def _short_reports(monkeypatch):
    """The other sections, the findings and the sessions to watch are most of a report's time."""
    if not SOAK:
        shown = {name: dashboard.SECTIONS[name] for name in ("overview", "comparison")}
        monkeypatch.setattr(dashboard, "SECTIONS", shown)
        monkeypatch.setattr(dashboard.Dashboard, "findings", lambda board: [])
        monkeypatch.setattr("turnwright.web.reports.run_report.MOST_SESSIONS", 0)


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("state", ["stopped early", "nothing played"])
def test_an_unfinished_experiment(desk, monkeypatch, kind, state):
    after = 0 if state == "nothing played" else 2 if kind in ("sweep", "tune") else 1
    stop(desk, monkeypatch, KINDS[kind], after=after)
    verdict, *shown = told_everywhere(desk)
    assert re.match(SAYS[state][kind], verdict)
    for words in shown:
        assert "finish it with: turnwright playtest --resume" in words
        assert "every run" not in words


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
def test_a_finished_experiment_with_its_baseline_and_without(desk, ask, kind):
    # Against a stronger Birch, even ten sessions show what the sweep's values do.
    found = ask(*KINDS[kind], *["--set", "character.Birch.hp=12"] * (kind == "sweep"), sessions=10)
    verdict, *shown = told_everywhere(desk)
    assert verdict == found["verdict"]
    assert re.match(SAYS["finished"][kind], verdict)
    if kind == "tune":
        tuning = found["tuning"]
        wanted = ["Target 60.0%", f"Chosen value {tuning['value']} for character.Ash.hp"]
        wanted.append(f"in run {tuning['confirmation']['run']}, on fresh dice")
    elif kind == "tournament":
        keys = "policy", "sessions", "wins", "draws", "losses"
        wanted = [" ".join(str(row[key]) for key in keys) for row in found["standings"]]
    else:
        wanted = [f"{run['label']} {run['run']} 10" for run in found["variants"]]
    assert [each for each in wanted for words in shown if each not in words] == []

    desk.run("delete", found["group"])
    assert re.match(SAYS["baseline deleted"][kind], told_everywhere(desk)[0])


def test_one_runs_results_end_with_its_experiments_verdict(desk, ask):
    assert ask(*KINDS["compare"], sessions=2)["verdict"] in desk.run("results")[0].splitlines()


def test_a_deleted_variant_is_named_and_narrows_no_other_interval(desk, ask):
    kept, lost = ask(*KINDS["sweep"], sessions=10)["variants"]
    desk.run("delete", lost["run"])
    found = desk.json("comparison")
    assert found["verdict"].startswith("The run “character.Ash.hp=30” is missing from the store.")
    assert found["variants"] == [kept]


def test_a_tune_that_has_lost_its_confirming_run_confirms_nothing(desk, ask):
    ask("tune", "--vary", "character.Ash.hp=1..2", sessions=2)
    desk.run("delete", "latest")
    found = desk.json("comparison")
    assert re.match(r"The run “.*on fresh dice” is missing .* No value of", found["verdict"])
    assert (found["tuning"]["outcome"], found["tuning"]["value"]) == ("unknown", None)


def test_a_damaged_run_leaves_the_others_pages_open_with_no_answer(desk, ask):
    group = ask(*KINDS["compare"], sessions=2)["group"]
    store = Store(desk.store_path)
    with store.snapshot(["latest"]) as snapshot:
        snapshot.files["events"][0].unlink()
    with client_of(store) as client:
        assert "damaged, so it has no answer" in verdict_in(client.get(f"/runs/{group}").text)


def stored_with_no_plan(store, kind, aim, *variants):
    """As release 1.0 left one that was stopped: a whole baseline, and so many of each variant."""
    details = {"experiment": kind, "variant": "baseline", "code_version": "1.0.0+0"}
    with Workers(1) as workers:
        baseline = start_playtest(store, duel(), sessions=6, seed=1, details=details | aim)
        baseline.play_to(6, workers)
        for hp, played in variants:
            label = f"character.Ash.hp={hp}"
            own = {"group": baseline.run.id, "variant": label, "path": "character.Ash.hp"}
            own |= {"value": hp}
            test = start_playtest(store, duel(label), sessions=6, seed=1, details=details | own)
            test.play_to(played, workers)
    return baseline.run.id


def test_an_uneven_sweep_with_no_plan_speaks_only_of_its_pairs(desk):
    store = Store(desk.store_path)
    stored_with_no_plan(store, "sweep", {"team": "red"}, (6, 2), (9, 0))
    verdict, *shown = told_everywhere(desk)
    assert re.match(r"Not finished: 8 of 18 .* In 1 variant, .* Nothing is measured for", verdict)
    for words in shown:
        assert "cannot be finished" in words
        assert "The runs have 2 to 6 sessions. No session is played in 1 other run." in words
        assert re.search(r"On the 2 shared sessions, \S+ turns \S+% into \S+%\.", words)
    with client_of(store) as client:
        assert len(charts_of(client, "latest", "comparison")["change"]["rows"]) == 1


def test_a_tune_with_no_plan_that_stopped_between_two_values_is_not_finished(desk):
    store, aim = Store(desk.store_path), {"team": "red", "path": "character.Ash.hp", "target": 0.5}
    baseline = stored_with_no_plan(store, "tune", aim, (1, 6))
    for run in store.runs():
        store.finish_run(run.id)
    assert desk.json("comparison")["verdict"].startswith("Not finished. No value of")
    store.delete(baseline)
    assert desk.json("comparison")["tuning"]["target"] is None
