"""Every mark and table row of every chart leads to the sessions that it counts, at that moment."""

import re
from functools import cache, partial
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import msgspec
import pytest

from actors.workers import Workers
from analytics.charts import source
from analytics.charts.behind import Selection, first_moments, selection_of
from engine.scenario.load import load
from events.store import Store
from tests.running import SOAK, start_playtest
from tests.turnwright.experiments.kinds import KINDS, stop
from tests.turnwright.web.dashboards.oracle import Oracle, Story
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
from turnwright.operations.results import rules_of
from turnwright.web.dashboards.links import ServiceLinks

SAMPLE = 18
# The link under these charts leads to one part of what they count, or to the whole run.
OTHER_FOOTERS = {"wins", "length", "dice", "failures", "funnel", "hp", "energy"}
RUNS = {
    "campaign": lambda store: play(store, ordeal(), 24),
    "single fight": lambda store: play(store, skirmish(*GATHERING), 12),
    "real table": played_by_hand,
}
if SOAK:
    RUNS |= {
        name: lambda store, name=name: play(store, load(name), 30)
        for name in ("caravan", "ruins-oasis", "rings-ambush")
    }


@pytest.fixture(scope="module", params=RUNS)
def played(request, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("marks"))
    run = RUNS[request.param](store)
    return store, run, [Story(session) for session in store.sessions(run)]


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr(source, "SAMPLE", SAMPLE)


def flat(values):
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def leads(chart):
    """Each mark and each row, by the words that a reader sees, with where it leads."""
    for trace in chart["figure"]["data"] if chart["figure"] else ():
        for at, (hover, behind) in enumerate(
            zip(flat(trace["hovertext"]), flat(trace["customdata"]), strict=True)
        ):
            words = unescape(hover).rpartition(": ")[0].split(", ")
            rounds = [str(trace["x"][at])] if chart["name"] == "length" else []
            if behind:
                yield "mark", ", ".join(dict.fromkeys(words + rounds)), behind
    keys = [column["key"] for column in chart["columns"] if column["style"] == "text"]
    for row in chart["rows"]:
        words = [row[key] for key in keys] + ([row["rounds"]] if chart["name"] == "length" else [])
        said = ", ".join(dict.fromkeys(str(word) for word in words if word is not None))
        yield "row", said, row["behind"]


def follower(client, board):
    """Gives the sessions at a lead's address. One address of each form is opened as a page too."""
    forms = set()

    @cache
    def listed(address):
        query = dict(parse_qsl(urlsplit(address).query))
        rows, total = board.sessions(msgspec.convert(query, Selection, strict=False), 200, 0)
        assert total == len(rows)
        if rows and (form := (*query, query.get("kind"))) not in forms:
            forms.add(form)
            links = re.findall(r'href="/sessions/([^"]+)"', client.get(address).text)
            assert links == [
                row["session"] + f"?seq={row['seq']}" * bool(row["times"]) for row in rows
            ]
        return {row["session"]: row for row in rows}

    return lambda behind: listed(ServiceLinks("", "").behind(behind))


def every_filter(headline):
    yield {}
    yield from ({"team": team} for team in headline["teams"])
    names = [name for members in headline["teams"].values() for name in members]
    yield from ({"character": name} for name in (names if SOAK else names[:1]))


@pytest.mark.soak
def test_each_mark_leads_to_what_it_counts_under_every_filter(played):
    store, run, stories = played
    with client_of(store) as client, dashboard(store, run) as board:
        headline, follow = answer(client, f"/api/runs/{run}"), follower(client, board)
        for filters in every_filter(headline):
            expected = dict(Oracle(stories, SAMPLE, **filters).counted)
            shown = {
                name: chart
                for section in headline["sections"]
                for name, chart in charts_of(client, run, section, **filters).items()
            }
            for name, chart in shown.items():
                reached = set()
                for place, words, behind in leads(chart):
                    found, counted = follow(behind), expected.pop((name, place, words), {})
                    where = filters, name, place, words
                    assert found.keys() == counted.keys(), where
                    for session, moments in counted.items():
                        assert found[session]["seq"] in moments, where
                        assert (found[session]["times"] or 1) == len(moments), where
                    reached |= found.keys()
                if name not in OTHER_FOOTERS:
                    assert follow(chart["behind"]).keys() == reached, (filters, name)
            # What the oracle counted has a mark, if its chart is drawn.
            assert not [
                (name, place, words)
                for name, place, words in expected
                if name in shown and (place == "row" or shown[name]["figure"])
            ], filters


def test_the_campaign_gives_every_chart_something_to_count(tmp_path):
    store = Store(tmp_path)
    with dashboard(store, RUNS["campaign"](store)) as board:
        charts = [chart for section in board.sections for chart in board.charts(section)]
    assert [chart.name for chart in charts if not chart.figure] == []


def test_in_a_report_a_mark_leads_only_to_a_session_that_it_counts(played):
    store, run, stories = played
    held, expected = [story.id for story in stories[::5]], Oracle(stories, SAMPLE).counted
    with client_of(store) as client, dashboard(store, run) as board:
        charts = [chart for section in board.sections for chart in board.charts(section)]
        moments = first_moments(board.source, charts, held)
        for section in board.sections:
            for name, chart in charts_of(client, run, section).items():
                for place, words, behind in leads(chart):
                    counted = expected[name, place, words]
                    session, seq = moments.get(selection_of(behind, run), (None, None))
                    assert session in ({*counted} & {*held} or {None}), (name, words)
                    assert session is None or seq in counted[session], (name, words)
    assert moments


def sessions_at(client, address):
    assert client.get(address).status_code == 200
    return {row["session"] for row in answer(client, f"/api{address}")["items"]}


@pytest.mark.parametrize("kind", KINDS)
def test_an_experiments_marks_lead_to_its_wins_and_its_pairs(desk, monkeypatch, kind):
    stop(desk, monkeypatch, KINDS[kind], after=None, sessions=8)
    store = Store(desk.store_path)
    baseline, variant, *_ = store.runs()
    # A variant that is ahead of the baseline has sessions with no pair.
    details = variant.details | {"variant": "ahead"}
    ahead = start_playtest(store, rules_of(store, variant), sessions=11, seed=3, details=details)
    with Workers(1) as workers:
        ahead.play(workers)
    stored = {run.id: list(store.sessions(run.id)) for run in store.runs()}
    with client_of(store) as client:
        # Rows of several charts lead to one address.
        listed = cache(partial(sessions_at, client))
        for team in ("red", "blue"):
            charts = charts_of(client, variant.id, "comparison", team=team)
            assert charts.keys() == {"variants", "change", "rounds", "knock_outs"}
            for name, chart in charts.items():
                traces = chart["figure"]["data"]
                marks = [each for t in traces for each in zip(t["y"], t["customdata"], strict=True)]
                assert sorted(marks) == list(enumerate(row["behind"] for row in chart["rows"]))
                assert ahead.run.id in [row["run"] for row in chart["rows"]]
                for row in chart["rows"]:
                    own = stored[row["run"]]
                    won = [each for each in own if each.outcome.winner == team]
                    counted = won if name == "variants" else own[: baseline.stored]
                    address = ServiceLinks("", "").behind(row["behind"])
                    assert listed(address) == {each.id for each in counted}


def test_a_real_tables_mark_leads_to_its_session(store):
    run, table = play(store, ordeal(), 2), played_by_hand(store)
    with client_of(store) as client:
        charts = charts_of(client, run, "overview")
    diamonds = charts["length"]["figure"]["data"][-1]["customdata"]
    assert (
        diamonds == [row["behind"] for row in charts["real"]["rows"]] == [{"session": f"{table}-0"}]
    )


@pytest.mark.parametrize("query", ["fight=1&kind=damage", "luck_band=1", "measure=seq", "sort=x"])
def test_a_selection_that_means_nothing_is_refused(client, runs, query):
    assert client.get(f"/api/runs/{runs['caravan']}/sessions?{query}").status_code == 400
