"""One module and one line in a game's list: its state and its event then show everywhere."""

import json

import pytest
from playwright.sync_api import expect

from tests.running import DUEL, ROOT, output_of

TACTICS = '[{ action = "aim", when = "me.poise < 2" }, { action = "attack" }]'
YARD = DUEL.replace('team.red.policy = "greedy"', f"team.red.tactics = {TACTICS}").replace(
    'team = "red",', 'team = "red", initiative = 1,'
)


@pytest.fixture
def run(desk):
    """In a process of its own, since a new kind of event is registered for good."""

    def run(*words, status=0):
        with desk.start(*words, "--rules", ROOT / "examples" / "one_file" / "aim.py") as process:
            return output_of(process, status)[0]

    (desk.folder / "duel.toml").write_text(YARD)
    run("playtest", "duel.toml", "-n", 1, "--seed", 1, "--workers", 1)
    return run


def test_it_shows_in_tactics_sql_replay_explain_and_audit(desk, run):
    opening = "SELECT kind, action, amount FROM events WHERE turn = 1 ORDER BY seq LIMIT 6"
    assert [tuple(row.values()) for row in json.loads(run("sql", opening, "--json"))][1:] == [
        *(("command", "aim", 1), ("aim.steadied", None, 1)),
        *(("command", "aim", 1), ("aim.steadied", None, 2)),
        ("command", "attack", 1),
    ]

    replayed = run("replay", "--seq", 8)
    assert "Ash holds still, and has 2 Poise." in replayed
    heading, _, ash, _ = replayed.splitlines()[-4:]
    assert (heading.split()[4], ash.split()[5]) == ("Poise", "2")

    explained = run("explain", "--turn", 1)
    assert "Changes: Ash's Poise: 1 → 2." in explained
    assert "The pool is 5 dice: might 3 + Poise 2." in explained
    assert "aim.poise (house): Aiming gives a Poise" in explained

    rows = ["who,action,result", "Ash,aim,Ash.poise=1", "Ash,aim,Ash.poise=1", "Ash,aim,"]
    (desk.folder / "table.csv").write_text("\n".join(rows))
    audited = run("audit", "duel.toml", "table.csv", status=1)
    assert "For Ash's Poise the table has 1, and the rules give 2." in audited
    assert "line 4: Ash has 2 Poise, and can hold 2. [aim.poise]" in audited


def test_it_shows_in_the_viewer(desk, run, page):
    run("replay", "--seq", 8, "--html", "yard.html")
    page.goto((desk.folder / "yard.html").as_uri())
    expect(page.locator("#caption")).to_contain_text("Ash holds still, and has 2 Poise.")
    expect(page.locator(".member", has_text="Ash")).to_contain_text("Poise 2")
