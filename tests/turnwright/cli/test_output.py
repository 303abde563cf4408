import sys

import pytest

from turnwright.cli.output import heading
from turnwright.operations.commands import command_line


@pytest.mark.parametrize(("system", "quoted"), [("linux", "'a b.toml'"), ("win32", '"a b.toml"')])
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, system, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        line = command_line("check", "a b.toml")
    assert line == f"turnwright check {quoted}"


@pytest.mark.parametrize(("terminal", "is_bold"), [("xterm", True), ("dumb", False)])
def test_a_heading_is_bold_only_where_that_shows(monkeypatch, capsys, terminal, is_bold):
    monkeypatch.setenv("TERM", terminal)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    heading("[red]Team")
    shown = capsys.readouterr().out
    assert "[red]Team" in shown
    assert ("\x1b[1m" in shown) == is_bold


def test_one_session_is_counted_in_the_singular(desk):
    words = "duel.toml", "-n", 1, "--workers", 1
    assert ": 1 session of duel," in desk.run("playtest", *words)[0]
    assert " of 1 session on " in desk.run("compare", *words, "--vs", "character.Ash.hp=7")[0]
