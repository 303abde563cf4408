"""Prints stories, states and explanations, in words that can be read aloud."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.explain.odds import percent
from engine.story.phrases import value_name
from engine.words import counted, listed, spaced
from turnwright.cli.output import heading, say, say_wrapped, show_table

Json = dict[str, Any]
_MARKS = {True: "yes", False: "NO ", None: "?  "}


def show_story(story: Iterable[Json], indent: int = 0) -> None:
    for line in story:
        depth = 0 if line["kind"] in ("turn", "stage", "fight_start", "fight_end", "result") else 2
        say_wrapped(line["words"] + (" (undone)" if line["undone"] else ""), indent + depth)


def standing(state: Json) -> str:
    if state["winner"]:
        return f"Team {state['winner']} has won."
    if state["phase"] == "over":
        return "It ended in a draw."
    if state["phase"] == "fight" and state["active"]:
        return f"It is round {state['round']}, turn {state['turn']}: {state['active']}."
    return "No fight is on."


def show_state(result: Json) -> None:
    """`result` is a replay's or an audit's."""
    state, legend = result["state"], result["legend"]
    everyone = state["characters"].items()
    present = {name: each for name, each in everyone if each["at"] or each["statuses"]}
    numbers, labels = legend["numbers"], legend["statuses"]
    columns = [key for key in numbers if any(each[key] for each in present.values())]

    def label(status: str) -> str:
        return str(labels.get(status) or spaced(status))

    def spot(name: str) -> str | None:
        at = present[name]["at"]
        return "unknown" if name in result["unplaced"] else at and value_name(at)

    heading(standing(state))
    for key, name in legend["of_table"].items():
        if state[key] is not None:
            say(f"{name}: {state[key]}")
    show_table(
        ("Name", "Team", "At", "HP", *(numbers[key] for key in columns), "Statuses"),
        (
            (
                *(name, each["team"], spot(name), _hp(each)),
                *("?" if each[key] is None else each[key] for key in columns),
                value_name(each["statuses"], label) if each["statuses"] else "",
            )
            for name, each in present.items()
        ),
    )


def _hp(portrait: Json) -> str:
    if portrait["max_hp"] is not None:
        return f"{portrait['hp']}/{portrait['max_hp']}"
    return "?" if portrait["hp"] is None else f"{portrait['hp']} when examined"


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
