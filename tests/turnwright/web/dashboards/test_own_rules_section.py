"""The charts of a game with data rules, against the events of its sessions."""

from collections import Counter

import pytest

from engine.kernel.replay import Replay
from events.store import Store
from tests.support import rulebook
from tests.turnwright.web.dashboards.stock import answer, charts_of, client_of, play
from turnwright.web.dashboards.links import ServiceLinks
from turnwright.web.reports.run_report import report

TYPES = {"ability.flare": "fire", "trait.thorns": "poison"}


@pytest.fixture(scope="module")
def circus(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("circus"))
    run = play(store, rulebook("circus"), 6)
    events = [(each.id, e) for each in store.sessions(run) for e in Replay(each.log).events]
    with client_of(store) as client:
        yield client, run, events, store


def counted(event):
    """The chart, the row and the amount that an event adds to each chart."""
    if event.kind == "trigger":
        yield "triggers", event.rule, 1
    elif event.kind == "offer":
        yield "reactions", event.rules[0], 1
    elif event.kind == "status" and event.status != "summoned":
        yield "statuses", event.status, 1
    elif event.kind == "damage":
        yield "types", TYPES.get(event.rule, "(untyped)"), event.amount
        yield "abilities", event.rule.removeprefix("ability."), event.amount
    elif event.kind == "command" and event.action in ("use", "move"):
        yield "mix", " ".join([event.action, *event.using]), 1


def test_each_row_has_its_events_and_leads_to_their_sessions(circus):
    client, run, events, _ = circus
    totals, sessions = Counter(), {}
    for session, event in events:
        for chart, row, amount in counted(event):
            totals[chart, row] += amount
            sessions.setdefault((chart, row), set()).add(session)
    charts = {}
    for section in ("rules", "damage", "actions"):
        charts |= charts_of(client, run, section)
    shown, reached = Counter(), {}
    for name in ("triggers", "reactions", "statuses", "types", "abilities", "mix"):
        for row in charts[name]["rows"]:
            key = name, row[charts[name]["columns"][0]["key"]]
            shown[key] += row.get("times") or row.get("offered") or row.get("total", 0)
            items = answer(client, f"/api{ServiceLinks('', '').behind(row['behind'])}")["items"]
            reached.setdefault(key, set()).update(each["session"] for each in items)
    assert shown == totals
    assert reached == sessions


def test_offers_are_split_by_their_answers(circus):
    client, run, events, _ = circus
    traces = charts_of(client, run, "rules")["reactions"]["figure"]["data"]
    for trace, is_taken in zip(traces, (True, False), strict=True):
        own = [s for s, e in events if e.kind == "answer" and bool(e.choice) == is_taken]
        items = answer(client, f"/api{ServiceLinks('', '').behind(trace['customdata'][0])}")[
            "items"
        ]
        assert {each["session"]: each["times"] for each in items} == Counter(own)
    assert charts_of(client, run, "rules", team="troupe")["reactions"]["rows"] == []


def test_only_a_run_with_rules_of_its_own_has_the_section(circus, client, runs):
    assert b"Reactions offered and taken" in report(circus[3], circus[1])
    assert "rules" not in answer(client, f"/api/runs/{runs['rings-ambush']}")["sections"]
