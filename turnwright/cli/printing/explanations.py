"""Actions, a value's history and the luck of the dice, in words that can be read aloud."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.story.phrases import value_name
from engine.words import counted, listed, percent
from turnwright.cli.output import heading, say, say_wrapped, show_table

Json = dict[str, Any]
_MARKS = {True: "yes", False: "NO ", None: "?  "}


def show_explanation(actions: Sequence[Json], *, with_rules: bool = True) -> None:
    for action in actions:
        show_action(action)
    if with_rules:
        show_rules(rule for action in actions if not _is_bare(action) for rule in action["rules"])


def _is_bare(action: Json) -> bool:
    return not (action["conditions"] or action["always"] or action["outcome"] or action["today"])


def show_action(action: Json) -> None:
    place = f"Event {action['seq']}" if action["line"] is None else f"Line {action['line']}"
    title = action["headline"] if action["action"] == "turn" else f"{place}: {action['headline']}"
    if action["verdict"] == "mismatch":
        title += " The table's result is not the rules'."
    heading(title + (" (undone)" if action["undone"] else ""))
    if action["note"]:
        say_wrapped(f"Note: {action['note']}", 2)
    for each in action.get("passed_over", ()):
        say_wrapped(f"Line {each['line']} of the tactics is passed over: {each['words']}", 2, 4)
    for each in action["conditions"]:
        say_wrapped(f"{_MARKS[each['holds']]} {each['words']} [{each['rule']}]", 2, 4)
    for each in action["always"]:
        say_wrapped(f"{each['words']} [{each['rule']}]", 2, 4)
    for each in action["outcome"]:
        say_wrapped(each["words"], 2)
        for reason in each["reasons"]:
            say_wrapped(reason, 6)
    if action["changes"]:
        say_wrapped("Changes: " + "; ".join(each["words"] for each in action["changes"]) + ".", 2)
    if action["today"]:
        say_wrapped(action["today"], 2)


def show_rules(rules: Iterable[Json]) -> None:
    """Each once, however many actions cite it, unless its options have changed on the way."""
    distinct = {repr(rule): rule for rule in rules}
    if distinct:
        heading("Rules")
    for rule in distinct.values():
        say_wrapped(f"{rule['id']} ({rule['origin']}): {rule['summary']}", 2)
        for option in rule["options"]:
            say_wrapped(f"Option {option['words']}", 6)


def show_history(history: Json) -> None:
    if history["known_at_start"]:
        say(f"{history['label']} starts at {value_name(history['start'])}.")
    elif history["known"]:
        say(f"{history['label']} is hidden at the start.")
    else:
        say(f"{history['label']} is hidden. This is what could be seen of it.")
    for change in history["changes"]:
        place = f"Turn {change['turn']}, event {change['seq']}"
        if change["line"] is not None:
            place += f", line {change['line']}"
        if change["before"] != change["after"]:
            place += f": {value_name(change['before'])} → {value_name(change['after'])}"
        words = " ".join(dict.fromkeys(filter(None, (change["cause"], change["words"]))))
        say_wrapped(f"{place}. {words} [{change['rule']}]{' (undone)' * change['undone']}", 2)
    if history["known"]:
        say(f"It ends at {value_name(history['value'])}.")


def show_luck(luck: Json) -> None:
    entries, hidden, unjudged = luck["characters"], luck["hidden"], luck["unjudged"]
    if unjudged:
        rolls = listed(f"{counted(count, 'roll')} by {name}" for name, count in unjudged.items())
        say_wrapped(f"Left out, because the odds are not known: {rolls}.", hanging=0)
    if hidden:
        say_wrapped(f"The rolls of {listed(hidden)} are hidden from this view.", hanging=0)
    elif not (entries or unjudged):
        say("There are no rolls to judge.")
    if not entries:
        return
    show_table(
        ("Name", "Rolls", "Counting", "Rolled", "Expected", "As high", "As low", "Verdict"),
        (
            (
                *(each["name"], each["rolls"], each["unit"], each["total"]),
                f"{each['expected']:.1f}",
                *(percent(each["chance_as_high"]), percent(each["chance_as_low"]), each["verdict"]),
            )
            for each in entries
        ),
    )
    say()
    say_wrapped(
        "'As high' is how often fair dice, in the same pools, roll that much or more. One line in "
        "twenty is called lucky or unlucky by chance alone.",
        hanging=0,
    )
