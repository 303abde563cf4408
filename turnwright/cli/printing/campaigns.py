"""A campaign's figures in a terminal."""

from typing import Any

from analytics.charts.chart import Column
from analytics.records.sections.parts import drawn
from engine.words import tallied
from turnwright.cli.output import heading, say, say_wrapped, show_table

Json = dict[str, Any]

# What a terminal has no room for, or says under another heading.
_LEFT_OUT_COLUMNS = {"usual_low", "usual_high", "as_high", "d20_count", "d20_sum"}
_DRAWINGS = ("cursed", "minutes", "rounds", "hits-by-evening", "damage-by-evening")
# Among all of a campaign's figures, the others are told in a sentence each.
_MAIN_TABLES = ("highlights", "luck", "hit-rates", "dealt", "taken", "fights")


def show_campaign(found: Json) -> None:
    evening = f", {found['evening']}" if found["evening"] else ""
    say(f"Run {found['run']}: {found['scenario']}{evening}, from a real table's log.")
    say_wrapped(found["verdict"], hanging=0)
    secret = f"{tallied(found['secret_moments'], 'secret moment')} in the whole log"
    if found["secrets"]:
        say(f"For the GM's eyes only: secrets are counted ({secret}).")
    elif found["secret_moments"]:
        say(f"Left out: {secret}. A GM can add --secrets.")
    figures = {
        name: figure
        for name, figure in found["figures"].items()
        if name not in _DRAWINGS and (figure["section"] != "dice" or name == "fairness")
    }
    is_one_section = len({figure["section"] for figure in figures.values()}) == 1
    others = [name for name in figures if not is_one_section and name not in _MAIN_TABLES]
    for name, figure in figures.items():
        if name not in others:
            _show_figure(figure)
    if others:
        heading("Also")
    for name in others:
        say_wrapped(f"{figures[name]['title'].removesuffix('?')}: {figures[name]['sentence']}")
    if found["notes"] or found["skipped"]:
        heading("About this log")
    for note in found["notes"]:
        say_wrapped(note)
    for reason, count in found["skipped"].items():
        say_wrapped(f"Skipped {count:,}: {reason}")


def _show_figure(figure: Json) -> None:
    heading(figure["title"])
    say_wrapped(figure["sentence"], hanging=0)
    columns = [Column(**each) for each in figure["columns"] if each["key"] not in _LEFT_OUT_COLUMNS]
    if rows := drawn(figure["rows"]):
        show_table(
            [column.label for column in columns],
            ([_cell(column, row[column.key]) for column in columns] for row in rows),
        )
    if more := len(figure["rows"]) - len(rows):
        say(f"And {more:,} more, which --json lists.")
    if figure["small_print"]:
        say_wrapped(figure["small_print"], hanging=0)


def _cell(column: Column, value: object) -> str:
    return "-" if value is None else column.show(value)
