"""A session's story, and how things stand after it."""

from collections.abc import Iterable
from typing import Any

from engine.story.phrases import value_name
from engine.words import spaced
from turnwright.cli.output import heading, say, say_wrapped, show_table

Json = dict[str, Any]


def show_story(story: Iterable[Json], indent: int = 0) -> None:
    for line in story:
        depth = 0 if line["kind"] in ("turn", "stage", "fight_start", "fight_end", "result") else 2
        say_wrapped(line["words"] + (" (undone)" if line["undone"] else ""), indent + depth)


def _standing(state: Json) -> str:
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
    unplaced = result["unplaced"]
    present = {n: each for n, each in everyone if each["at"] or each["statuses"] or n in unplaced}
    numbers, labels = legend["numbers"], legend["statuses"]
    columns = [key for key in numbers if any(each[key] for each in present.values())]

    def label(status: str) -> str:
        return str(labels.get(status) or spaced(status))

    def spot(name: str) -> str | None:
        at = present[name]["at"]
        return "unknown" if name in unplaced else at and value_name(at)

    heading(_standing(state))
    for key, name in legend["of_table"].items():
        if state[key] is not None:
            say(f"{name}: {state[key]}")
    show_table(
        ("Name", "Team", "At", legend["hp"], *(numbers[key] for key in columns), "Statuses"),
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
