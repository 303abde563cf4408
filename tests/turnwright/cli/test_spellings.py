"""One thing has one name, in every command and in Python."""

import inspect
from collections import defaultdict

import pytest
import typer

import turnwright
from turnwright.cli import app

COMMANDS = typer.main.get_command(app).commands
# Python's word for a flag, where that is not the flag's own.
ARGUMENTS = {"--as": "viewer", "--policy": "policies", "--set": "overrides"}
ONLY_IN_PYTHON = {"tune": {"between", "step"}, "tournament": {"teams"}, "whatif": {"n"}}
# The command takes the baseline and whole variants in one list.
ONLY_IN_PYTHON["compare"] = {"scenario"}


def test_a_short_flag_has_the_same_long_one_in_every_command():
    spellings = defaultdict(set)
    for command in COMMANDS.values():
        for option in command.params:
            if len(option.opts) > 1 or option.opts[0] in ("-n", "-o"):
                spellings[option.opts[0]].add(tuple(option.opts[:2]))
    assert spellings == {"-n": {("-n", "--sessions")}, "-o": {("-o", "--output")}}


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() & set(turnwright.__all__)))
def test_a_functions_keywords_are_its_commands_flags(name):
    flags = [flag for option in COMMANDS[name].params for flag in option.opts]
    words = {ARGUMENTS.get(flag, flag.removeprefix("--").replace("-", "_")) for flag in flags}
    parameters = inspect.signature(getattr(turnwright, name)).parameters.values()
    keywords = {each.name for each in parameters if each.kind is not each.VAR_POSITIONAL}
    assert keywords - words == ONLY_IN_PYTHON.get(name, set())


def test_rules_names_the_game_in_every_command(desk):
    (desk.folder / "variant.toml").write_text('rules = "rings"\noptions.core.round_cap = 1')
    assert desk.json("check", "duel.toml", "--rules", "mixed")["rules"] == "mixed"
    assert desk.json("check", "5e-goblins", "--rules", "5e")["rules"] == "5e"
    assert desk.playtest(2, "--rules", "variant.toml")["rounds"]["most"] == 1
    assert "no ruleset 'chess'" in desk.run("runs", "--rules", "chess", status=2)[1]
    assert "Choose from: 5e" in desk.run("encounter", "ogre", "--rules", "rings", status=2)[1]


def test_the_second_spellings_do_the_same(desk):
    session = f"{desk.play(1)}-0"
    assert turnwright.whatif(session, turn=1, do="end", n=2)["chances"]["count"] == 2
    for word in ("output", "write"):
        with pytest.raises(turnwright.TurnwrightError, match=r"duel\.toml exists already"):
            turnwright.encounter("rat", party="rat", workers=1, **{word: "duel.toml"})
