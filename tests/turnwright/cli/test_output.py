import sys

import pytest

from turnwright.cli.output import heading, show_table
from turnwright.operations.printed_commands import command_line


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


ROWS = [["Zoé", 7, "two\nlines"], ["竜", "1,200", None], ["[red]\x1b", -3.5, "x"]]


def test_a_table_in_a_pipe_is_laid_out_as_a_wrapped_one_is(capsys):
    show_table(["Name", "HP", "Note"], ROWS, width=200)
    wrapped = [line.rstrip() for line in capsys.readouterr().out.splitlines()]
    show_table(["Name", "HP", "Note"], ROWS)
    assert capsys.readouterr().out.splitlines() == wrapped


@pytest.mark.parametrize("rows", [[["x " * 100]] * 5_001, [["x " * 150_000]]], ids=["many", "long"])
def test_a_large_table_is_not_wrapped_even_on_a_terminal(monkeypatch, capsys, rows):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    show_table(["Note"], rows)
    assert capsys.readouterr().out.splitlines()[2:] == [row[0].rstrip() for row in rows]


def test_one_long_cell_does_not_pad_every_row(capsys):
    show_table(["Note", "HP"], [["x" * 100_000, 1], *[["y", 2]] * 100])
    assert len(capsys.readouterr().out) < 200_000
