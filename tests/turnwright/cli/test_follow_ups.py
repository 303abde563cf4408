"""A command that is printed for the user to copy works as it stands."""

import re
import shlex

from engine.registry import FILES_VARIABLE
from events.store import Store
from tests.events.faults import ruin_catalog
from tests.running import ROOT
from turnwright.operations.printed_commands import command_line

AIM = ROOT / "examples" / "one_file" / "aim.py"


def test_what_results_and_findings_print_names_the_store_and_the_rules(desk, monkeypatch):
    monkeypatch.setenv(FILES_VARIABLE, "")
    where = "--store", "my logs", "--rules", AIM
    first_blow_wins = "--set", "ability.sword.damage=20", "--set", "character.Ash.initiative=1"
    run = desk.playtest(40, *first_blow_wins, *where)["run"]
    printed = "".join(desk.run(name, run, *where)[0] for name in ("results", "findings"))
    commands = {line.split()[0]: line for line in re.findall(r"turnwright (.+)", printed)}
    assert {"replay", "compare", "rules"} <= commands.keys()
    for name, line in commands.items():
        monkeypatch.setenv(FILES_VARIABLE, "")
        briefly = ("-n", 2, "--workers", 1) if name == "compare" else ()
        assert "--rules" in line and desk.run(*shlex.split(line), *briefly)[0]


def test_what_compare_and_repair_print_names_the_store(desk):
    store = Store(desk.folder / "my logs")
    where = "--store", str(store.path)
    variant = "--vs", "character.Ash.hp=1", "-n", 8, "--seed", 1, "--workers", 1
    printed = desk.run("compare", "duel.toml", *variant, *where)[0]
    assert desk.run(*shlex.split(re.findall(r"turnwright (replay .+),", printed)[0]))[0]
    ruin_catalog(store, "lost")
    assert command_line("verify", *where) in desk.run("repair", *where)[0]
    for path in store.path.glob("segments/*"):
        path.write_bytes(b"ruined")
    lost = desk.run("repair", *where, status=1)[0]
    assert command_line("playtest", "--resume", "RUN", *where) in lost
