"""A command that is printed for the user to copy works as it stands."""

import re
import shlex

from engine.registry import FILES_VARIABLE
from tests.running import ROOT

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
