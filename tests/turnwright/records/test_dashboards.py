"""A campaign's pages, API, report and commands, on one log with a little of everything."""

import base64
import csv
import gzip
import html
import io
import json
import re
from itertools import accumulate
from random import Random

import pytest

import turnwright
from events.kinds.records import DamageSeen
from events.store import Store
from tests.campaigns import FORMULA, MARKUP, SPY, evenings
from tests.records import d20, store_campaign
from tests.turnwright.web.dashboards.stock import client_of
from turnwright.operations.records.dashboard import SECTIONS
from turnwright.operations.records.names import merge_names
from turnwright.operations.records.stored import open_campaign
from turnwright.web.reports import campaign_report


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("campaign") / "store")
    return store, store_campaign(store, *evenings(Random(1)))


@pytest.fixture
def run(stored):
    return stored[1]


@pytest.fixture
def client(stored):
    with client_of(stored[0]) as opened:
        yield opened


def charts_of(client, run, **filters):
    answers = (client.get(f"/api/runs/{run}/charts/{name}", params=filters) for name in SECTIONS)
    return [chart for answer in answers for chart in answer.json()["charts"]]


def d20s(seen):
    return [die.face for each in seen for die in each.dice if die.sides == 20 and die.face]


def recounted(name, seen):
    """The cells of a row, counted afresh from the moments to which it leads."""
    if name in ("cursed", "luck", "luck-by-evening", "best-and-worst"):
        return {"dice": sum(die.face is not None for each in seen for die in each.dice)}
    if name.startswith("natural"):
        return {"seen": d20s(seen).count(int(name[8:-1]))}
    if name in ("hit-rates", "hit-by", "saves", "hits-by-evening"):
        made = [s.result.endswith("success") if s.result else s.amount >= s.needs for s in seen]
        return {"tries": len(made), "successes": sum(made)}
    if name == "rounds":
        return {"fights": len({each.fight for each in seen})}
    if name == "criticals":
        return {"times": sum(each.critical for each in seen)}
    return {"amount": sum(each.amount for each in seen), "times": len(seen)}


@pytest.mark.parametrize("filters", [{}, {"character": "Ash", "evening": 2, "secrets": True}])
def test_every_row_and_mark_leads_to_exactly_what_it_counts(stored, run, client, filters):
    secrets = filters.get("secrets", False)
    played = open_campaign(*stored, secrets=secrets)[1]
    events = {each[:2]: each.seen for evening in played for each in evening.moments}
    charts = charts_of(client, run, **filters)
    assert filters or all(chart["rows"] for chart in charts)
    for chart in charts:
        name, traces = chart["name"], (chart["figure"] or {"data": []})["data"]
        behinds = [row["behind"] for row in chart["rows"]]
        assert all(mark in behinds for trace in traces for mark in trace["customdata"])
        for row in chart["rows"]:
            behind = row["behind"]
            if "session" in behind:
                opened = events[behind["session"], behind["seq"]]
                assert row.get("fight", opened.fight) == opened.fight
                continue
            query = behind | {"secrets": secrets, "limit": 1000}
            items = client.get(f"/api/runs/{run}/moments", params=query).json()["items"]
            seen = [events[each["session"], each["seq"]] for each in items]
            role = "target" if name in ("hit-by", "taken", "healing-received") else "actor"
            if row.get("character", "(everyone)") not in ("(everyone)", "(not named)"):
                assert {getattr(each, role) for each in seen} <= {row["character"]}
            check_row(name, row, seen)


def check_row(name, row, seen):
    if name == "highlights":
        assert row["words"].startswith(f"{len(d20s(seen))} d20s")
    elif name.endswith("streaks"):
        assert [face > 10 for face in d20s(seen)] == [name == "hot-streaks"] * row["seen"]
    elif name == "fairness" or re.fullmatch(r"d\d+", name):
        sides = int(row.get("die", name)[1:])
        faces = [die.face for each in seen for die in each.dice if die.sides == sides and die.face]
        assert (faces.count(row["face"]) if "face" in row else len(faces)) == row.get(
            "throws", row.get("times")
        )
    else:
        counted = recounted(name, seen)
        assert {key: row[key] for key in counted} == counted, name


def test_a_list_of_moments_opens_the_timeline_at_each(run, client):
    page = client.get(f"/runs/{run}/luck").text
    address = html.unescape(
        re.search(r'href="(/runs/\w+/moments[^"]*actor=Ash&amp;face=20)"', page)[1]
    )
    listing = client.get(address).text
    assert re.search(r"<h3>\d+ d20s? showing 20 by Ash", listing)
    target, seq = re.search(r'href="(/sessions/[\w-]+\?seq=(\d+))#at-\2"', listing).groups()
    assert re.search(rf'id="at-{seq}".*?d20 \(20\)', client.get(target).text, re.S)


def timeline_in(report):
    packed = re.search(r'id="timeline-data"[^>]*>([^<]*)<', report)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def test_secrets_are_nowhere_until_they_are_asked_for(run, client):
    pages = [f"/runs/{run}/{name}" for name in (*SECTIONS, "moments")]
    answers = [f"/api/runs/{run}{rest}" for rest in ("", "/results", "/moments", "/report")]
    tables = [f"/api/runs/{run}/charts/luck{rest}" for rest in ("", "/luck.csv")]
    for address in (*pages, *answers, *tables):
        assert SPY not in client.get(address).raise_for_status().text
        assert SPY in client.get(address, params={"secrets": "true"}).text
    report = client.get(f"/api/runs/{run}/report").text
    assert SPY not in str(timeline_in(report))
    for page in (report, client.get(f"/runs/{run}").text):
        assert "3 secret rolls and results are left out" in page
    refusal = client.get(f"/api/runs/{run}/charts/luck", params={"character": SPY[:-1]})
    assert (refusal.status_code, SPY in refusal.text) == (400, False)


def test_links_keep_asking_for_secrets_under_a_warning(run, client):
    page = client.get(f"/runs/{run}/luck?secrets=true").text
    assert "For the GM's eyes only" in page
    links = re.findall(rf'href="(/[^"]*{run}[^"]*)"', page)
    assert [link for link in links if "secrets=true" not in link] == [f"/runs/{run}/luck"]


def test_names_stay_text(run, client):
    for address in (*(f"/runs/{run}/{name}" for name in SECTIONS), f"/api/runs/{run}/report"):
        assert MARKUP not in client.get(address).text
    luck = client.get(f"/api/runs/{run}/charts/luck").json()["charts"][0]
    assert html.escape(MARKUP, quote=False) in luck["figure"]["layout"]["yaxis"]["ticktext"]
    table = client.get(f"/api/runs/{run}/charts/luck/luck.csv").text
    assert f"'{FORMULA}" in [row[0] for row in csv.reader(io.StringIO(table))]


def test_the_reports_lists_are_the_services(run, client):
    report = client.get(f"/api/runs/{run}/report").text
    timeline = timeline_in(report)
    held = {
        each["title"]: [timeline["moments"][at][:2] for at in accumulate(each["steps"])]
        for each in timeline["lists"]
    }
    for chart in charts_of(client, run):
        if chart["name"] in ("luck", "natural-1s", "taken", "rounds"):
            for row in chart["rows"]:
                query = row["behind"] | {"limit": 1000}
                served = client.get(f"/api/runs/{run}/moments", params=query).json()
                assert held[served["title"]] == [[m["session"], m["seq"]] for m in served["items"]]
    assert "holds the whole timeline" in report


def test_a_long_campaigns_report_says_what_it_leaves_out(run, client, monkeypatch):
    monkeypatch.setattr(campaign_report, "MOST_MOMENTS", 40)
    report = client.get(f"/api/runs/{run}/report").text
    timeline = timeline_in(report)
    places = {f"{session}/{seq}" for session, seq, *_ in timeline["moments"]}
    assert f"this file holds {len(places)} of them" in report
    assert 40 < len(places) < 120
    assert set(re.findall(r'href="#at/([^"]+)"', report)) <= places
    assert any(len(each["steps"]) < each["total"] for each in timeline["lists"])


def test_the_figures_follow_a_longer_log_and_merged_names(tmp_path):
    store = Store(tmp_path / "store")
    run = store_campaign(store, [d20("Ash", 3)])

    def dice():
        rows = turnwright.results(run, store=store.path)["figures"]["luck"]["rows"]
        return {row["character"]: row["dice"] for row in rows}

    assert dice() == {"Ash": 1}
    store_campaign(store, [d20("Ash", 3)], [d20("Ashe", 4)])
    assert dice() == {"Ash": 1, "Ashe": 1}
    merge_names(store, run, ["Ashe"], "Ash")
    assert dice() == {"Ash": 2}


def test_what_is_not_there_is_refused_in_words(run, client):
    for rest, status, words in [
        ("charts/lock", 404, "Did you mean 'luck'?"),
        ("charts/luck?evening=9", 400, "they run from 1 to 3"),
        ("charts/luck?character=Asj", 400, "Did you mean 'Ash'?"),
        ("moments?what=talk", 400, "not valid"),
    ]:
        answer = client.get(f"/api/runs/{run}/{rest}")
        assert (answer.status_code, words in answer.text) == (status, True), answer.text


def test_the_commands_and_the_functions_agree(stored, run, desk):
    path = stored[0].path

    def printed(*words):
        return desk.run(*words, "--store", path)[0]

    assert json.loads(printed("results", run, "--json")) == turnwright.results(run, store=path)
    whole, evening = (turnwright.luck(name, store=path) for name in (run, f"{run}-1"))
    assert json.loads(printed("luck", run, "--json")) == whole
    assert (whole["evening"], evening["evening"]) == (None, "2024-03-08")
    assert "Jinx rolled worse than chance" in printed("luck", run)
    for command in ("results", "luck"):
        assert SPY not in printed(command, run)
        assert SPY in printed(command, run, "--secrets")
    printed("report", run, "--secrets", "-o", "gm.html")
    turnwright.report(run, desk.folder / "players.html", store=path)
    assert SPY in (desk.folder / "gm.html").read_text("utf-8")
    assert SPY not in (desk.folder / "players.html").read_text("utf-8")


def test_fantasy_grounds_says_which_die_of_two_was_kept(desk):
    line = '<font color="#660066">{}: [SAVE] Wisdom [{}]</font> [1g20+2 = 16]<br />\n'
    log = "<b>Chat log started at 4.1.2017 / 20:43:48</b><br />\n"
    log += line.format("Ash", "ADV") + line.format("Birch", "DIS")
    (desk.folder / "chatlog.html").write_text(log, encoding="utf-8")
    desk.run("import", "chatlog.html")
    rows = desk.json("luck")["figures"]["luck"]["rows"]
    assert [row["expected"] for row in rows] == pytest.approx([13.825, 7.175])


def test_its_sessions_are_listed_as_any_runs_are(run, client):
    listed = client.get(f"/api/runs/{run}/sessions").json()["items"]
    assert [each["session"] for each in listed] == [f"{run}-{index}" for index in range(3)]
    assert "Every evening" in client.get(f"/runs/{run}/sessions").text


def test_what_only_secrets_show_is_not_said_to_be_missing(tmp_path):
    store = Store(tmp_path / "store")
    blow = DamageSeen(actor="Ash", target="Rat", amount=3, secret=True)
    run = store_campaign(store, [d20("Ash", 3), blow])
    damage = turnwright.results(run, store=store.path)["figures"]["damage"]
    assert (damage["rows"], "without the secret rolls" in damage["small_print"]) == ([], True)
