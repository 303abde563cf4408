"""Prints a what-if: the record, the branch, and whether the change mattered."""

from itertools import groupby
from typing import Any

from engine.kernel.viewers import whose_view
from engine.words import counted, percent
from events.command import GM
from turnwright.cli.output import heading, say, say_wrapped, show_table
from turnwright.cli.printing.stories import show_story

Json = dict[str, Any]
# A longer story is printed with its middle left out.
_OPENING_LINES, _CLOSING_LINES = 24, 8


def show_branch(result: Json) -> None:
    if result["change"] == "nothing":
        say_wrapped(result["verdict"], hanging=0)
        say("Change something with --do, --dice or --set, or at a violation with --by-the-rules.")
        return
    place = f"turn {result['turn']}" if result["turn"] else "its opening"
    place = f"at line {result['line']}" if result["line"] else f"in {place}"
    view = "" if result["viewer"] == GM else f" This is {whose_view(result['viewer'])}."
    say(f"Session {result['session']} branches from {result['parent']} {place}.{view}")
    for note in result["notes"]:
        say_wrapped(note, hanging=0)
    if result["same"]:
        say_wrapped(
            f"On these dice, every event is the same. {result['original']['ending']}", hanging=0
        )
    else:
        _show_line(result["original"])
        _show_line(result["branch"])
        _show_differences(result)
    if result["chances"] and result["chances"]["count"]:
        _show_chances(result["chances"], is_violation=result["change"] == "violation")
    if result["verdict"]:
        say()
        say_wrapped(result["verdict"], hanging=0)


def _show_line(line: Json) -> None:
    heading(line["title"])
    for by_policies, part in groupby(line["story"], lambda each: each.get("by_policies")):
        if by_policies:
            say("From here policies play, and this is only one way that it could go:")
        story = list(part)
        if (left_out := len(story) - _OPENING_LINES - _CLOSING_LINES) > 1:
            show_story(story[:_OPENING_LINES])
            say_wrapped(f"... {left_out:,} more lines ...", 2)
            story = story[-_CLOSING_LINES:]
        show_story(story)
    say_wrapped(line["ending"], 2)


def _show_differences(result: Json) -> None:
    """A line that is still under way has no end to compare."""
    if result["differences"] and result["original"]["finished"] and result["branch"]["finished"]:
        heading("At the end, from the one to the other")
        for name, changes in groupby(result["differences"], lambda each: each["name"]):
            words = (each["words"].removeprefix(f"{name}'s ") for each in changes)
            say_wrapped(f"{name}: {'; '.join(words)}", 2)


def _show_chances(chances: Json, *, is_violation: bool) -> None:
    heading(f"Policies play out each line {counted(chances['count'], 'time')}, on paired dice")
    lines = ("Table's version", "Rules' version") if is_violation else ("Unchanged", "Changed")
    show_table(
        ("Team", *lines, "Change", "95% interval"),
        (
            (
                *(team, percent(each["unchanged"]), percent(each["branch"])),
                f"{each['difference']['mean']:+.1%}",
                f"{each['difference']['low']:+.1%} to {each['difference']['high']:+.1%}",
            )
            for team, each in chances["teams"].items()
        ),
    )
