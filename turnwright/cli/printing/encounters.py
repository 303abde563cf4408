"""An encounter's answer as text."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from engine.scenario.gaps import not_played_in_words
from engine.words import tallied
from events.store import Store
from turnwright.cli.output import heading, say, say_wrapped, show_table
from turnwright.cli.printing.warnings import warn_of_forfeits, warn_of_loops
from turnwright.operations.printed_commands import command_for

Row = dict[str, Any]
_CHANCES = {
    "win": "The party wins",
    "death": "At least one death",
    "loss": "Total loss",
    "drop": "Someone drops to 0 HP",
}
_SPENT = {"hp_lost": "HP lost", "slots_spent": "Spell slots spent"}


def show_encounter(found: Row, store: Store) -> None:
    plays = {"Competent": found["risk"], "Careless": found["careless"]}
    plays = {f"{name} ({play['policy']})": play for name, play in plays.items() if play}
    say_wrapped(f"{found['encounter'][0].upper()}{found['encounter'][1:]}.")
    for note in found["notes"]:
        say(note)
    if found["overrides"]:
        say_wrapped(f"Overrides: {'; '.join(found['overrides'])}.")
    say_wrapped(_budget_in_words(found["budget"]))
    if found["found"]:
        say_wrapped(found["found"]["verdict"])
    say()
    columns = [dict(_figures(play)) for play in plays.values()]
    show_table(["", *plays], ([label, *(each[label] for each in columns)] for label in columns[0]))
    if found["budget"]["fights"][1:]:
        _show_fights(found["budget"]["fights"], list(plays.values()))
    say()
    say_wrapped(
        f"From {tallied(found['sessions'], 'session')}{' each' * (len(plays) > 1)}, seed "
        f"{found['seed']}. In brackets are 95% intervals, which a larger -n narrows. A total loss "
        "leaves everyone dead or dying, and counts as a death.",
        hanging=0,
    )
    if found["draws"]:
        say(f"In {tallied(found['draws'], 'session')} of competent play, neither side won.")
    for line in not_played_in_words(found["not_played"]):
        say_wrapped(line)
    if found["file"]:
        say(f"Wrote {found['file']}.")
    say(f"To watch a session: {command_for(store, 'replay', found['run'] + '-0')}")
    warn_of_forfeits(found["forfeits"])
    warn_of_loops(found["loops"])


def _budget_in_words(budget: Row) -> str:
    limits = ", ".join(f"{key} {budget[key]:,}" for key in ("low", "moderate", "high"))
    if budget["label"] is None:
        return f"By the book: the label is not known, since a foe has no about.xp ({limits})."
    label = "beyond high" if budget["label"] == "beyond" else budget["label"]
    if budget["fights"][1:]:
        return f"By the book: {budget['xp']:,} XP in all. The hardest fight is {label} ({limits})."
    return f"By the book: {budget['xp']:,} XP, which is {label} ({limits})."


def _figures(play: Row) -> Iterator[tuple[str, str]]:
    yield from ((label, _chance(play[key])) for key, label in _CHANCES.items())
    yield from ((f"  {name}", _chance(each)) for name, each in play["drops"].items())
    yield "Rounds", _mean(play["rounds"], 1)
    for key, label in _SPENT.items():
        if most := play[key]["of"]:
            yield f"{label}, of {most:,}", _mean(play[key], int(key != "hp_lost"))


def _show_fights(fights: list[Row], plays: list[Row]) -> None:
    rows = []
    for fight, *outcomes in zip_longest(fights, *(play["fights"] for play in plays)):
        xp = "" if fight["xp"] is None else f"{fight['xp']:,}"
        hp = f"{outcomes[0]['hp_share']:.0%}" if outcomes[0] else ""
        losses = (_chance(each["loss"]) if each else "never reached" for each in outcomes)
        rows.append([fight["foes"], xp, fight["label"] or "not known", hp, *losses])
    heading("Fight by fight, in the sessions that get there")
    headers = ["Foes", "XP", "Label", "HP before", "Lost", "Lost, careless"]
    show_table(headers[: 4 + len(plays)], rows)


def _chance(rate: Row) -> str:
    return f"{rate['rate']:4.0%} ({100 * rate['low']:.0f} to {100 * rate['high']:.0f})"


def _mean(mean: Row, digits: int) -> str:
    return f"{mean['mean']:4.{digits}f} ({mean['low']:.{digits}f} to {mean['high']:.{digits}f})"
