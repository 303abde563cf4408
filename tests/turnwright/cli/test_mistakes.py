"""Ordinary slips at the command line."""

import re

import pytest
import typer

from turnwright.cli import app
from turnwright.cli.options import read_share

WRITERS = [("export", "-o"), ("report", "-o"), ("replay", "--html")]


def test_no_summary_is_cut_short(desk, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "..." not in desk.run("--help")[0].partition("Start here:")[2]


def test_help_has_every_command_under_one_heading(desk):
    listed = re.findall(r"^  (\w+)  ", desk.run("--help")[0].partition("Start here:")[2], re.M)
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)


@pytest.mark.parametrize("writer", WRITERS, ids=str)
def test_an_output_never_replaces_a_table_log(desk, tmp_path, writer):
    desk.play(1)
    sheet = tmp_path / "friday.csv"
    sheet.write_text("who,action")
    assert "would be lost" in desk.run(*writer, "friday.csv", status=2)[1]
    assert sheet.read_text() == "who,action"
    assert "no folder nowhere" in desk.run(*writer, "nowhere/out", status=2)[1]


def test_a_report_needs_a_file_name(desk):
    desk.play(1)
    assert "is a folder" in desk.run("report", "-o", ".", status=2)[1]


def test_an_output_replaces_an_earlier_one(desk, tmp_path):
    earlier = tmp_path / "schema.json"
    earlier.write_text("old")
    desk.run("export", "--schema", "-o", "schema.json")
    assert earlier.read_text().startswith("{")


def test_a_target_may_be_a_percentage(desk):
    assert read_share("70%") == read_share("0.7") == 0.7
    words = ("tune", "rings-mirror", "--vary", "character.Rowan.hp", "--target")
    assert "0.6 or 60%" in desk.run(*words, "half", status=2)[1]
