"""An audit's findings in sentences, which claim no more than was checked."""

from collections.abc import Iterator

from engine.audit.guesses import unplaced
from engine.audit.order import unsettled
from engine.audit.run import AuditResult
from engine.audit.unwritten import RULE as UNWRITTEN
from engine.words import counted, listed
from events.kinds.disputes import Doubted, Unchecked
from events.kinds.table import Declared, FightStarted


def verdict(found: AuditResult, rows: int) -> str:
    """It names nobody, so it is fit for any viewer."""
    if not rows:
        return "no rows, so nothing was checked."
    words = f"{counted(rows, 'row')}, "
    unchecked = len({each["line"] for each in found.unchecked})
    if found.violations:
        words += counted(len(found.violations), "violation")
    else:
        words += "no violations" + " in what could be checked" * bool(unchecked)
    return f"{words}." + f" {counted(unchecked, 'row')} not checked in full." * bool(unchecked)


def notes(found: AuditResult) -> Iterator[str]:
    """What the audit had to guess, and how to tell it."""
    game = found.game
    doubts = [event for event in game.events if type(event) is Doubted and event.in_doubt]
    if guessed := list(dict.fromkeys(each.target for each in doubts if each.area)):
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
