"""What a run's heading, its headline and a campaign's summary say."""

import re
from collections import Counter
from html import unescape
from types import SimpleNamespace

import pytest

from actors.live.public_segments import PublicSegments
from analytics.charts.behind import selection_of
from analytics.charts.sections.fights import _where_it_fails
from analytics.charts.sections.outcomes import _leader, median_rounds
from analytics.statistics.rates import rate_of
from events.store import Store
from tests.running import DUEL, duel
from tests.support import play_session
from tests.turnwright.web.dashboards.oracle import Story
from tests.turnwright.web.dashboards.stock import (
    GATHERING,
    answer,
    charts_of,
    client_of,
    ordeal,
    play,
    played_by_hand,
    skirmish,
)
from turnwright.operations.dashboard import dashboard
from turnwright.operations.results import results

OGRE = (
    'character.Ogre={team="(draw)", policy="greedy", at=[1,0], hp=90, resolve=30, initiative=9, '
    'stats.might=8, abilities=["axe"]}'
)


def page_of(client, address):
    return unescape(client.get(address).raise_for_status().text)


@pytest.mark.parametrize("name", ["Draw", "(draw)", "(draws)"])
def test_a_team_named_like_a_result_is_kept_apart_from_draws(desk, name):
    text = DUEL.replace("team.red", f'team."{name}"').replace('"red"', f'"{name}"')
    (desk.folder / "duel.toml").write_text(f"{text}\noptions.core.round_cap = 1")
    run, store = desk.playtest(30)["run"], Store(desk.store_path)
    ends = Counter(session.outcome.winner for session in store.sessions(run))
    assert ends[name] and ends[None] and ends[name] != ends[None]

    rows = re.findall(r"^(\S.*?) +(\d+) +[\d.]+%", desk.run("results", run)[0], re.MULTILINE)
    assert [int(count) for _, count in rows] == [ends[name], ends["blue"], ends[None]]
    assert len(dict(rows)) == 3
    with client_of(store) as client:
        wins = {row["team"]: row for row in charts_of(client, run, "overview")["wins"]["rows"]}
        [drawn] = wins.keys() - {name, "blue"}
        assert answer(client, "/api/runs")["items"][0]["results"] == {
            name: ends[name],
            "blue": ends["blue"],
            drawn: ends[None],
        }
        for label, winner in ((name, name), (drawn, None)):
            query = {key: value for key, value in wins[label]["behind"].items() if key != "run"}
            listed = answer(client, f"/api/runs/{run}/sessions", **query)["items"]
            assert [row["winner"] for row in listed] == [winner] * wins[label]["wins"]
            assert wins[label]["wins"] == ends[winner]
        for chart in charts_of(client, run, "overview", team=name).values():
            assert sum(row.get("wins") or row["sessions"] for row in chart["rows"]) == ends[name]
        assert page_of(client, f"/runs/{run}/sessions").count(f"<td>{drawn}</td>") == ends[None]
        headline = answer(client, f"/api/runs/{run}")
    cards = {figure["label"]: figure["value"] for figure in headline["figures"]}
    assert cards[f"Won by the team “{name}”"] == f"{ends[name] / 30:.1%}"
    assert cards["Drawn"] == f"{ends[None] / 30:.1%}"
    assert f"{ends[None]} sessions are drawn ({ends[None] / 30:.1%})." in headline["verdict"]


def test_a_heading_names_the_policies_and_overrides(desk):
    words = "--policy", "blue=random", "--set", "character.Ash.hp=7"
    said = "Policies: greedy for red; random for blue. Overrides: character.Ash.hp=7."
    run = desk.playtest(2, *words)["run"]
    assert said in desk.run("results", run)[0]
    with client_of(Store(desk.store_path)) as client:
        for address in (f"/runs/{run}/luck", f"/api/runs/{run}/report"):
            assert said in page_of(client, address)
        assert "character.Ash.hp=7" in page_of(client, "/")
    assert desk.playtest(2)["setup"] == "Policies: greedy for red and blue. Overrides: none."


def test_a_heading_claims_nothing_that_was_not_recorded(store):
    run = store.create_run("playtest", "duel", seed="1", details={"scenario": duel().resolved})
    found = results(store, run.id, with_findings=False)
    assert (found["overrides"], found["setup"][-24:]) == (None, "Overrides: not recorded.")
    assert results(store, played_by_hand(store), with_findings=False)["setup"] == ""


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """A party that the last fight is too much for."""
    store = Store(tmp_path_factory.mktemp("day"))
    foe = 'character."(hazards and effects)"'
    rules = ordeal("character.Boar.hp=4", f"{foe}.hp=4", "stage.5.fight=['Boar','Ogre']", OGRE)
    return store, play(store, rules, 12)


def test_the_pages_and_the_results_agree_on_where_the_party_fails(day):
    store, run = day
    lost = Counter(
        s.end.stage - 1 for s in map(Story, store.sessions(run)) if s.end.winner == "(draw)"
    )
    [(worst, times)] = lost.most_common(1)
    stages = results(store, run, with_findings=False)["campaign"]["stages"]
    assert (worst, {each["stage"]: each["lost"] for each in stages if each["lost"]}) == (5, lost)
    # Those who lose the last fight do not reach the end.
    assert sum(each["reached"] for each in stages if each["what"] == "end") == 12 - lost.total()
    with client_of(store) as client:
        for section in ("overview", "day"):
            assert f"loses most often at “5. both”, in {times} of" in page_of(
                client, f"/runs/{run}/{section}"
            )
        charts = charts_of(client, run, "overview") | charts_of(client, run, "day")
    assert {row["stage"]: row["lost"] for row in charts["failures"]["rows"] if row["lost"]} == lost
    assert {row["fight"] for row in charts["fights"]["rows"]} < {
        row["stage"] for row in charts["hp"]["rows"]
    }


def test_the_commonest_defeat_and_the_deadliest_fight_are_both_named():
    rows = [
        {"fight": name, "sessions": fought, "lost": lost, "lost_share": lost / fought, "drawn": 0}
        for name, fought, lost in (("gate", 100, 60), ("hall", 40, 36))
    ]
    assert _where_it_fails(rows) == (
        "The party loses most often at “gate”, in 60 of the 100 sessions that fought it (60%). "
        "Those who get there fare worst at “hall”, and lose 90%."
    )


def test_a_rests_energy_is_averaged_over_those_who_have_it(desk):
    store = Store(desk.store_path)
    idle = (
        "character.Ila.abilities=['axe']",
        "character.Ila.energy=8",
        "character.Ila.start.energy=1",
    )
    run = play(store, ordeal(*idle, "character.Boar.hp=1", "stage.1.milestone='mastery'"), 2)
    # Half of 8 fits beside the 1 that Ila has. Jon has no Energy.
    assert re.search(r"^short +[\d.]+ +[\d.]+ +4.0 +0.0", desk.run("results", run)[0], re.MULTILINE)
    with client_of(store) as client:
        rests = charts_of(client, run, "progression")["rests"]
        assert "and 4.0 Energy" in rests["sentence"]
        assert [row["times"] for row in rests["rows"][:2]] == [4, 2]
        alone = charts_of(client, run, "progression", character="Jon")["rests"]
        assert {row["resource"] for row in alone["rows"]} == {"HP"}


def test_a_live_table_says_what_is_hidden_and_not_that_it_never_happened(store):
    game = play_session(skirmish(*GATHERING))
    record = SimpleNamespace(
        session="table-0",
        rules=game.rules,
        header=game.header(),
        events=game.events,
        seq=len(game.events),
    )
    with dashboard(store, "table", live=lambda: PublicSegments().of([record])) as board:
        charts = {each.name: each for section in board.sections for each in board.charts(section)}
        for chart in charts.values():
            for row in chart.rows if chart.figure else ():
                listed = board.sessions(selection_of(row["behind"], "table"), 1, 0)[1]
                assert listed == (row.get("times") != 0), (chart.name, row)
    for name in ("luck", "tries", "gains", "dealt", "taken"):
        assert "hidden" in charts[name].sentence, name
    assert {row["success"] for row in charts["tries"].rows if row["resource"] == "MP"} == {None}
    assert "absorbed" not in charts["taken"].csv()


def test_the_runs_page_tells_of_sessions_that_the_catalog_does_not_list(store):
    play(store, duel(), 2)
    for file in store.path.glob("catalog*"):
        file.unlink()
    with client_of(Store(store.path)) as client:
        assert "turnwright repair" in unescape(client.get("/").text)


def test_a_member_who_joins_later_is_in_no_average_before(store):
    late = (
        'character.Kit={team="wardens", at=[0,0], hp=500, energy=500}',
        "stage.3.fight=['Boar','Kit']",
    )
    run = play(store, ordeal(*late, "character.Ila.start.hp=1", "character.Boar.hp=1"), 2)
    first, _, third, *_ = results(store, run, with_findings=False)["campaign"]["stages"]
    assert (first["hp_share"], third["hp_share"] > 0.9) == ((1 + 7) / (9 + 7), True)
    with client_of(store) as client:
        assert (
            charts_of(client, run, "day", character="Kit")["hp"]["rows"][0]["stage"] == "3. fight"
        )


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        ((3, 1), "Too few sessions"),
        ((2, 2), "Too few sessions"),
        ((505, 495), "Too close"),
        ((70, 30), "The edge"),
    ],
)
def test_a_close_result_is_told_from_a_small_sample(wins, words):
    teams = [
        {"team": team, "wins": n, **rate_of(n, sum(wins))}
        for team, n in zip("ab", wins, strict=True)
    ]
    assert _leader(teams, sum(wins)).startswith(words)


@pytest.mark.parametrize(
    ("rounds", "median"), [((22, 23, 32, 33), 27.5), ((1, 2, 9), 2), ((4,), 4)]
)
def test_the_median_of_an_even_number_lies_between_the_middle_two(rounds, median):
    assert median_rounds([{"rounds": each, "sessions": 1} for each in rounds]) == median


def test_the_results_have_the_same_median(tmp_path):
    store = Store(tmp_path)
    found = results(store, play(store, skirmish(), 2))
    rounds = found["rounds"]
    assert rounds["least"] < rounds["median"] == rounds["mean"]
    assert f"The median is {rounds['median']}." in found["findings"][-1]["text"]
