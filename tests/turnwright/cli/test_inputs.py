"""Odd names and other encodings, through every command that reads a scenario."""

import json

import pytest

SCENARIO = """
rules = "rings"
board.size = [4, 1]
team = { "a=b" = {}, "St. Kilda; east" = {} }
ability.axe = { kind = "attack", roll = ["m.ight"], damage = 3 }
character."Zoé" = { team = "a=b", at = [1, 0], hp = 4, stats."m.ight" = 3, abilities = ["axe"] }
[character.'Mr. "X", = 1']
team = "St. Kilda; east"
at = [2, 0]
hp = 4
stats."m.ight" = 3
abilities = ["axe"]
"""
PATH = """character.'Mr. "X", = 1'.hp"""
BRIEFLY = ("-n", 2, "--workers", 1, "--policy", '"a=b"=random')
COMMANDS = {
    "check": ("--set", f"{PATH}=5"),
    "audit": ("log.csv", "--set", f"{PATH}=5"),
    "playtest": ("--set", f"{PATH}=5", "--policy", "St. Kilda; east=random", *BRIEFLY),
    "compare": ("--vs", f'{PATH}=5; team."St. Kilda; east".policy=random', *BRIEFLY),
    "sweep": ("--vary", f"{PATH}=5,6", *BRIEFLY),
    "tune": ("--vary", f"{PATH}=5..6", *BRIEFLY),
    "tournament": ("greedy", "random", *BRIEFLY),
}


@pytest.fixture
def files(desk):
    (desk.folder / "clean.toml").write_text(SCENARIO, encoding="utf-8")
    (desk.folder / "stray.toml").write_bytes(b"# caf\xe9 noir" + SCENARIO.encode())
    (desk.folder / "log.csv").write_text("who,action\n")
    return desk


@pytest.mark.parametrize("command", COMMANDS)
def test_any_name_can_be_changed_and_a_stray_byte_is_told_of(files, command):
    words = (command, "stray.toml", *COMMANDS[command])
    [note] = json.loads(files.run(*words, "--json")[0])["notes"]
    assert "stray.toml is not valid UTF-8, and was read as Windows-1252" in note
    assert "read as Windows-1252" in " ".join("".join(files.run(*words)).split())


def test_a_sweep_of_stats_reaches_names_with_dots(files):
    words = ("sweep", "clean.toml", "--stats", "St. Kilda; east", *BRIEFLY, "--json")
    found = json.loads(files.run(*words)[0])
    assert found["notes"] == []
    assert found["variants"][0]["values"] == {r'character."Mr. \"X\", = 1".stats."m.ight"': 4}


def test_a_table_log_says_as_what_it_was_read_even_in_an_error(files):
    log = files.folder / "log.csv"
    log.write_text("who,action\nZoé,end\n", encoding="utf-16")
    assert "read as UTF-16" in files.run("audit", "clean.toml", "log.csv")[0]
    log.write_bytes("who,action,note\nZoé,end,".encode() + b"caf\xe9 noir\n")
    error = files.run("audit", "clean.toml", "log.csv", status=2)[1]
    assert "there is no character 'ZoÃ©'" in error and "read as Windows-1252" in error
