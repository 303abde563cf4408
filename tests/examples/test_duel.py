"""A ruleset from another package, installed and used as its author would."""

import ast

import pytest

import turnwright.rules
from tests.plug_in import DUEL, ROOT, WithDuel

ARENA = DUEL / "arena.toml"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return WithDuel(tmp_path_factory.mktemp("duel"))


@pytest.fixture
def ask(installed):
    return installed.json


def test_playtest_sql_replay_and_verify(ask):
    played = ask("playtest", ARENA, "-n", 60, "--seed", 1, "--workers", 2)
    assert played["draws"] == 0
    assert all(team["wins"] > 5 for team in played["teams"].values())

    dent = ask("sql", "SELECT session, actor, target, amount FROM events WHERE kind = 'duel.dent'")[
        0
    ]
    assert dent["amount"] == 1
    story = [line["words"] for line in ask("replay", dent["session"])["story"]]
    assert any(line.startswith(f"{dent['actor']} dents {dent['target']}'s") for line in story)

    verified = ask("verify", played["run"])
    assert verified["intact"] and verified["reproduced"]


def test_audit_reads_a_d20_and_the_dent_counts(ask):
    audited = ask("audit", ARENA, DUEL / "table.csv", status=1)
    assert [(each["line"], each["rule"]) for each in audited["violations"]] == [
        (5, "duel.two_actions")
    ]
    # The second blow, 12 + 3, lands only because the first dented the armour from 16 to 15.
    assert audited["state"]["characters"]["Knight"]["hp"] == 14 - 3 - 3


def test_explain_and_luck_read_a_d20_that_is_declared_nowhere(ask):
    session = ask("audit", ARENA, DUEL / "table.csv", status=1)["session"]
    [action] = ask("explain", session, "--line", 3)
    assert action["outcome"][1]["reasons"] == [
        "The total is roll 18 + bonus 3 = 21.",
        "Rogue 1 needed 16 or better, so a roll of 13 or better, a chance of 40%.",
    ]
    [rogue] = ask("luck", session)["characters"]
    assert (rogue["rolls"], rogue["total"], rogue["expected"]) == (2, 18 + 12, 21)


def test_its_rules_can_be_looked_up(ask):
    found = ask("rules", "duel")
    assert "duel.dent" in [rule["id"] for rule in found["rules"]]
    assert list(found["credits"]) == ["duel"]


def test_it_passes_the_random_play_suite(installed):
    script = (
        "import sys; from engine.scenario.load import load;"
        "from tests.engine.random_play import play_at_random;"
        "print(*play_at_random(load(sys.argv[1], ['options.core.round_cap=8']), 8))"
    )
    played = installed.python("-c", script, ARENA)
    assert {"move", "attack", "end", "set", "undo"} <= set(played.split())


def test_it_needs_nothing_but_the_public_module():
    nodes = [n for file in DUEL.glob("duel/*.py") for n in ast.walk(ast.parse(file.read_bytes()))]
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    assert not any(isinstance(node, ast.Import) for node in nodes)
    assert {node.module for node in imports} == {"attrs", "duel", "duel.dents", "turnwright.rules"}


def test_the_guide_names_everything_that_is_exported():
    guide = (ROOT / "docs" / "new-ruleset.md").read_text(encoding="utf-8")
    assert [name for name in turnwright.rules.__all__ if f"`{name}`" not in guide] == []


@pytest.mark.parametrize(
    ("column", "roll"),
    [("dice", "highest 13"), ("highest", "13"), ("total", "16"), ("dice", "13+3")],
)
def test_audit_takes_a_reading_of_its_own_and_finds_its_bonus(ask, tmp_path, column, roll):
    table = tmp_path / "notes.csv"
    table.write_text(f"who,action,target,using,{column}\nRogue 1,attack,Knight,knife,{roll}\n")
    audited = ask("audit", ARENA, table, "--no-map")
    assert (audited["state"]["characters"]["Knight"]["hp"], audited["ignored_columns"]) == (11, [])
