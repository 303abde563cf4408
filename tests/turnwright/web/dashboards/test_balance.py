"""Damage dealt and taken add up alike, as do knock-outs and falls, wherever they are shown."""

import csv
import io
import re
from collections import Counter
from html import unescape
from urllib.parse import unquote

import pytest

from engine.kernel.evolve import evolve
from engine.kernel.replay import fold
from events.store import Store
from tests.support import rulebook
from tests.turnwright.web.dashboards.oracle import Story
from tests.turnwright.web.dashboards.stock import ordeal, play, played_by_hand, skirmish
from turnwright.operations.dashboard import dashboard
from turnwright.operations.playtest import with_policies
from turnwright.operations.results import results

SHIELDED = """
rules = "rings"
board = { size = [3, 1] }
team.red.tactics = [{ action = "attack" }, { action = "end" }]
team.blue.tactics = [{ action = "end" }]
ability.maul = { kind = "attack", roll = ["might"], damage = 3 }
character.Ash = { team = "red", at = [0, 0], hp = 9, stats.might = 6, abilities = ["maul"] }
character.Birch = { team = "blue", at = [1, 0], hp = 4, start.temp_hp = 13 }
"""


def at_random(rules):
    return with_policies(rules, [f"{team}=random" for team in rules.scenario.team])


RUNS = {
    "campaign": lambda store: play(store, ordeal(), 6),
    "friendly fire": lambda store: play(store, at_random(skirmish("options.core.round_cap=9")), 6),
    "agonie": lambda store: play(store, skirmish("options.aubaine.agonie=true"), 6),
    "starts fallen": lambda store: play(store, skirmish("character.Jon.start.hp=0"), 2),
    "sprints": lambda store: play(
        store, at_random(rulebook("sands", "options.core.round_cap=9")), 3
    ),
    "rulings and an undo": played_by_hand,
}


def from_states(store, run):
    """By name, with None for no character. Amounts are what the states lose."""
    totals = Counter()
    for story in map(Story, store.sessions(run)):
        state = fold(story.end.rules, [])
        for _, event in story.events:
            old = state.characters[event.target].copy() if event.kind in ("damage", "pay") else None
            evolve(state, event)
            if old:
                new = state.characters[old.name]
                lost, absorbed = old.hp - new.hp, old.temp_hp - new.temp_hp
            if event.kind == "damage":
                for name, role in ((event.actor, "dealt"), (event.target, "taken")):
                    totals[name, f"damage_{role}"] += lost + absorbed
                    totals[name, f"absorbed_{role}"] += absorbed
            elif event.kind == "pay":
                totals[event.target, "hp_paid"] += lost
            elif event.kind == "fall":
                totals.update([(event.actor, "knock_outs"), (event.target, "falls")])
    return +totals


@pytest.mark.parametrize("case", RUNS)
def test_both_sides_add_up_to_what_the_states_lose(store, case):
    run = RUNS[case](store)
    expected, found = from_states(store, run), results(store, run, with_findings=False)
    rows = found["characters"] | {None: found["hazards"]}
    pairs = {
        "damage_dealt": "damage_taken",
        "absorbed_dealt": "absorbed_taken",
        "knock_outs": "falls",
    }
    keys = {*pairs, *pairs.values(), "hp_paid"}
    given = Counter({(name, key): row.get(key, 0) for name, row in rows.items() for key in keys})
    assert +given == expected
    sums = {key: sum(row.get(key, 0) for row in rows.values()) for key in keys}
    assert [sums[key] for key in pairs] == [sums[key] for key in pairs.values()]
    assert sums["damage_taken"]
    with dashboard(store, run) as board:
        for chart in board.charts("damage"):
            shown = [sum(row[key] for row in chart.rows) for key in ("total", "absorbed")]
            assert shown == [sums["damage_taken"], sums["absorbed_taken"]], chart.name


def test_temporary_hp_shows_in_the_text_the_page_and_the_report(desk):
    (desk.folder / "shielded.toml").write_text(SHIELDED)
    text, _ = desk.run("playtest", "shielded.toml", "-n", 2, "--seed", 1, "--workers", 1)
    assert re.search(r"Dealt +absorbed +Taken +absorbed", text)
    assert re.search(r"Ash +red +17.00 +13.00 +0.00 +0.00", text)
    assert re.search(r"Birch +blue +0.00 +0.00 +17.00 +13.00", text)
    assert "hazards" not in text
    desk.run("report", "latest", "-o", "out.html")
    report = unescape((desk.folder / "out.html").read_text(encoding="utf-8"))
    for done in ("dealt", "taken"):
        assert f"In all, 17.0 is {done} here, of which temporary HP absorbs 13.0." in report
    sheet = re.search(r'charset=utf-8,([^"]+)" download="\w+-abilities.csv"', report)[1]
    assert list(csv.reader(io.StringIO(unquote(sheet))))[1][:5] == [
        "maul",
        "red",
        "17.0",
        "34",
        "26",
    ]


def test_what_no_character_dealt_has_a_row_apart_from_one_of_that_name(desk):
    run = played_by_hand(Store(desk.store_path))
    hazards = desk.json("results", run)["hazards"]
    assert hazards["knock_outs"] == 1 <= hazards["damage_dealt"]
    text, _ = desk.run("results", run)
    assert re.search(r"^\(hazards and effects\) +\(draw\) +0.00", text, re.MULTILINE)
    row = rf"^\(\(hazards and effects\)\) +{hazards['damage_dealt']}.00 +\d.00 +1.00 *$"
    assert re.search(row, text, re.MULTILINE)
