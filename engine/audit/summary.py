"""An audit's findings in sentences, which claim no more than was checked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from engine.audit.data_rules.unwritten import RULE as UNWRITTEN
from engine.audit.order import unsettled
from engine.audit.run import AuditResult
from engine.audit.unknown_spots.guesses import unplaced
from engine.scenario.mapless import has_no_board
from engine.words import counted, listed
from events.kinds.disputes import Doubted, Unchecked
from events.kinds.table import Declared, FightStarted

_MISSING = {
    "possible": "Dice not written down, so possible but unchecked",
    "dice": "No dice",
    "faces": "It depends on faces that the reading does not give",
    "map": "No map, so range, movement, sight and areas are not checked",
    "spot": "A spot that the table has not given",
    "roll": "A roll on the way there is not written down",
    "earlier roll": "It depends on a roll that is not written down",
    "choice": "No row says what was chosen",
}


def verdict(found: AuditResult, rows: int, ignored: Sequence[str] = ()) -> str:
    """It names nobody, so it is fit for any viewer. `ignored` are columns."""
    left_out = f" {counted(len(ignored), 'column')} ignored." * bool(ignored)
    if not rows:
        return f"no rows, so nothing was checked.{left_out}"
    words = f"{counted(rows, 'row')}, "
    unchecked = len({each["line"] for each in found.unchecked})
    if found.violations:
        words += counted(len(found.violations), "violation")
    else:
        words += "no violations" + " in what could be checked" * bool(unchecked or ignored)
    words += "." + f" {counted(unchecked, 'row')} not checked in full." * bool(unchecked)
    return words + left_out


def on_ignored(columns: Sequence[str]) -> Iterator[str]:
    if columns:
        names = listed(name if name.isdecimal() else f"'{name}'" for name in columns)
        subject = f"columns {names} were" if columns[1:] else f"column {names} was"
        yield (
            f"The {subject} ignored. Rolls go under dice, hits, double or total, and what was "
            "applied goes under result, as in damage=5."
        )


def cause_of(unchecked: dict[str, Any]) -> str:
    is_possible = unchecked["missing"] == "dice" and "possible" in unchecked
    return _MISSING["possible" if is_possible else unchecked["missing"]]


def not_checked(found: AuditResult) -> Iterator[str]:
    """A sentence for each thing that was missing, with the lines that lack it."""
    by_cause = defaultdict(list)
    for each in found.unchecked:
        by_cause[cause_of(each)].append(each)
    for missing, what in _MISSING.items():
        if lines := list(dict.fromkeys(each["line"] for each in by_cause[what])):
            rules = ", ".join(dict.fromkeys(each["rule"] for each in by_cause[what]))
            cited = f" [{rules}]" if missing == "spot" else ""
            yield f"{what}: line{'s' * (len(lines) > 1)} {listed(lines)}.{cited}"


def notes(found: AuditResult) -> Iterator[str]:
    """What the audit had to guess, and how to tell it."""
    game = found.game
    doubts = [event for event in game.events if type(event) is Doubted and event.in_doubt]
    guessed = list(dict.fromkeys(each.target for each in doubts if each.area))
    if guessed and not has_no_board(game.rules.scenario.board.size):
        still = list(unplaced(game.state))
        yield (
            f"Whatever depends on where {listed(guessed)} stood is unchecked until the log says, "
            "by a move or by a row such as GM,set,NAME,at=3 4."
            + f" At the end it has not said for {listed(still)}."
            * bool(still)
        )
    unrolled = (e.actor for e in game.events if type(e) is Unchecked and e.missing == "roll")
    if rollers := list(dict.fromkeys(filter(None, unrolled))):
        yield (
            f"Some rolls by {listed(rollers)} were not written down, and are left out. A 'roll' "
            "row gives the dice of a turn's start, and an 'end' row those of its end."
        )
    for_a_spot = {(each.target, each.field) for each in doubts if each.rule != UNWRITTEN}
    if hurt := [key[0] for key in game.state.doubts if key[1] == "hp" and key in for_a_spot]:
        yield (
            f"A hazard or an aura may have hurt {listed(hurt)}, and that damage is left out. "
            "A result such as NAME.hp=5 gives the table's number."
        )
    if unsure := [key[0] for key in game.state.doubts if key[1] == "hp" and key not in for_a_spot]:
        yield (
            f"The HP shown for {listed(unsure)} may be off, for want of a roll. "
            "A result such as NAME.hp=5 gives the table's number."
        )
    shown: tuple[str, ...] = ()
    silent: dict[str, None] = {}
    for event in game.events:
        if type(event) is Declared and event.action in ("begin", "fight"):
            shown = event.targets
        elif type(event) is FightStarted:
            silent |= dict.fromkeys(unsettled(game.rules, event.order, shown))
    if silent:
        yield (
            f"No row shows when {listed(list(silent))} acted among those of equal initiative, so "
            "that part of the turn order is a guess."
        )
