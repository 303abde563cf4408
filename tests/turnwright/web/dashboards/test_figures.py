"""The dashboards' figures, which come from SQL, against states that the replayer folds."""

from collections import Counter, defaultdict
from math import sqrt

import pytest

from analytics.charts import source
from engine.kernel.evolve import evolve
from engine.kernel.replay import Replay
from engine.scenario.load import load
from events.store import Store
from tests.turnwright.web.dashboards.oracle import luck_of
from tests.turnwright.web.dashboards.stock import answer, charts_of, client_of, play

SCENARIOS = ("caravan", "ruins-oasis", "rings-ambush")
NOBODY = "(hazards and effects)"


@pytest.fixture(scope="module")
def short_day(tmp_path_factory):
    """The first session of the stock's caravan run, in a store of its own."""
    store = Store(tmp_path_factory.mktemp("short"))
    return store, play(store, load("caravan"), 1)


def replays(stock, name):
    store, runs = stock
    return [Replay(session.log) for session in store.sessions(runs[name])]


def changes(stock, name, *kinds):
    """Each event of these kinds, with the states before and after it."""
    for replay in replays(stock, name):
        for _, event, state in replay.steps():
            if event.kind in kinds:
                after = state.copy()
                evolve(after, event)
                yield event, state, after


def column(chart, value, *keys):
    found = {tuple(row[key] for key in keys): row[value] for row in chart["rows"] if row[value]}
    return {key[0] if len(keys) == 1 else key: number for key, number in found.items()}


@pytest.mark.parametrize("name", SCENARIOS)
def test_wins_and_lengths(stock, runs, client, name):
    ends = [replay.state() for replay in replays(stock, name)]
    charts = charts_of(client, runs[name], "overview")
    assert column(charts["wins"], "wins", "team") == Counter(end.winner or "(draw)" for end in ends)
    assert column(charts["length"], "sessions", "rounds", "winner") == Counter(
        (end.rounds, end.winner or "(draw)") for end in ends
    )


@pytest.mark.parametrize("name", SCENARIOS)
def test_damage_is_the_hp_and_temporary_hp_that_states_lose(stock, runs, client, name):
    dealt, taken, pairs = Counter(), Counter(), Counter()
    for event, before, after in changes(stock, name, "damage"):
        old, new = (state.characters[event.target] for state in (before, after))
        lost, dealer = old.hp + old.temp_hp - new.hp - new.temp_hp, event.actor or NOBODY
        dealt[dealer] += lost
        taken[event.target] += lost
        pairs[dealer, event.target] += lost
    charts = charts_of(client, runs[name], "damage")
    assert column(charts["dealt"], "total", "character") == +dealt != {}
    assert column(charts["taken"], "total", "character") == +taken
    assert column(charts["hits"], "total", "attacker", "target") == +pairs


@pytest.mark.parametrize("name", SCENARIOS)
def test_recovery_is_what_states_gain(stock, runs, client, name):
    gained, tries, healed = Counter(), Counter(), Counter()
    for event, before, after in changes(stock, name, "recover"):
        old, new = (getattr(at.characters[event.target], event.resource) for at in (before, after))
        group = before.rules.sheets[event.actor].source or "no caster", event.resource.upper()
        gained[group] += new - old
        tries[group] += 1
        healed[event.actor] += (new - old) * (event.resource == "hp")
    charts = charts_of(client, runs[name], "recovery")
    assert column(charts["gains"], "gained", "caster", "resource") == +gained != {}
    assert column(charts["tries"], "tries", "caster", "resource") == tries
    assert column(charts["healed"], "total", "character") == +healed


def test_actions_and_the_funnel(stock, runs, client):
    charts = charts_of(client, runs["rings-ambush"], "actions")
    ends = [replay.state() for replay in replays(stock, "rings-ambush")]
    assert sum(column(charts["mix"], "times", "action").values()) == sum(e.decisions for e in ends)
    funnel, gains = column(charts["funnel"], "times", "step"), Counter()
    for event, before, after in changes(stock, "rings-ambush", "surrender", "side"):
        if event.kind == "surrender":
            gains["Surrenders"] += "surrendered" in after.characters[event.actor].statuses
        else:
            gains["Convinced"] += event.actor is not None and (
                before.characters[event.target].team != after.characters[event.target].team
            )
    assert len(+gains) == 2
    assert {step: funnel[step] for step in gains} == gains


def test_the_day_and_its_rewards(stock, runs, client):
    hp, most, xp = Counter(), Counter(), Counter()
    for event, before, after in changes(stock, "caravan", "stage", "reward"):
        if event.kind == "reward":
            xp[event.target] += (
                after.characters[event.target].xp - before.characters[event.target].xp
            )
        elif event.what != "end" or event.number > len(before.rules.stages):
            hp[event.number] += before.characters["Asha"].hp
            most[event.number] += before.characters["Asha"].max_hp
    day = charts_of(client, runs["caravan"], "day", character="Asha")["hp"]
    assert [row["share"] for row in day["rows"]] == [hp[n] / most[n] for n in sorted(most)]
    rewards = charts_of(client, runs["caravan"], "progression")["rewards"]
    earned = {row["character"]: row["total"] for row in rewards["rows"] if row["reward"] == "XP"}
    assert earned == +xp != {}


@pytest.mark.parametrize("name", SCENARIOS)
def test_luck_against_the_exact_odds_of_each_roll(stock, runs, client, name):
    scores = defaultdict(list)
    for event, _, _ in changes(stock, name, "roll"):
        if (luck := luck_of(event)) is not None:
            scores[event.actor].append(luck)
    expected = {who: sum(each) / sqrt(len(each)) for who, each in scores.items()}
    rows = charts_of(client, runs[name], "luck")["luck"]["rows"]
    assert {row["character"]: row["luck"] for row in rows} == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize("section", ["day", "progression", "luck"])
def test_a_sample_is_stated_and_gives_the_figures_of_a_run_of_its_size(
    runs, client, short_day, monkeypatch, section
):
    def figures(charts):
        rows = [row for chart in charts.values() for row in chart["rows"]]
        return [value for row in rows for key, value in row.items() if key != "behind"]

    with client_of(short_day[0]) as other:
        whole = charts_of(other, short_day[1], section)
    monkeypatch.setattr(source, "SAMPLE", 1)
    sampled = charts_of(client, runs["caravan"], section)
    if section == "day":
        # Where the party fails is counted over every session.
        assert [each.pop("failures")["rows"][0]["sessions"] for each in (whole, sampled)] == [1, 2]
    assert figures(sampled) == pytest.approx(figures(whole))
    assert figures(whole)
    assert [each["sentence"] for each in sampled.values()] == [
        f"{each['sentence']} From the first session." for each in whole.values()
    ]


def test_a_comparison_has_the_figures_of_the_command(runs, client):
    [variant] = answer(client, f"/api/runs/{runs['compare']}/comparison")["variants"]
    change = charts_of(client, runs["compare"], "comparison")["change"]
    for key in ("mean", "low", "high"):
        assert change["rows"][0][key] == pytest.approx(100 * variant["difference"]["red"][key])
    assert variant["verdict"] in change["sentence"]
    blue = charts_of(client, variant["run"], "comparison", team="blue")["change"]
    assert blue["rows"][0]["mean"] == -change["rows"][0]["mean"] > 0


def test_the_sessions_behind_a_figure_add_up_to_it(stock, runs, client):
    row = charts_of(client, runs["ruins-oasis"], "damage")["hits"]["rows"][0]
    query = dict(row["behind"])
    found = answer(client, f"/api/runs/{query.pop('run')}/sessions", **query)["items"]
    assert sum(session["amount"] for session in found) == row["total"]
    event = stock[0].load(found[0]["session"]).log.events()[found[0]["seq"]]
    assert (event.kind, event.actor, event.target) == ("damage", row["attacker"], row["target"])


def test_a_game_with_no_surrender_has_no_funnel(runs, client):
    assert list(charts_of(client, runs["ruins-oasis"], "actions")) == ["mix", "habits"]
