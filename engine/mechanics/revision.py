"""Corrections to the rules, numbered so that a stored session keeps the reading it was played by.

To correct a rule, raise `LATEST`, say here what changed, and keep the old way where the rule is,
under `rules.revision`.
"""

from typing import Any

from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.options import Option

LATEST = 2
# A log spells its revision out, so games that a correction cannot touch keep the number before it.
LATEST_WITH_DATA_RULES = 3


def assume_first_revision(logged: dict[str, Any]) -> None:
    """A logged scenario spells out every option, so one without a revision is from before any."""
    options = logged.setdefault("options", {})
    if isinstance(options, dict) and isinstance(core := options.setdefault("core", {}), dict):
        core.setdefault("revision", 1)


def rule_up_to(latest: int) -> Rule:
    return Rule(
        "core.revision",
        "house",
        "A session is replayed, verified and branched under the revision that it was played "
        "by. Revision 1 is that of Turnwright 1.0: steps and sight pass between walls that "
        "touch at a corner, auras need no sight, nobody is credited with burning, the file's "
        "order or the top of the map settles some ties, an examine tells team-mates who are "
        "off the board, the GM's `hp=-3` is no change by 3, and an audit takes spots drawn by "
        "lot for real. Only a scenario with data rules has revision 3. Before it, an ability "
        "that another uses is an action apart, a `use` picks a new target only for a fallen one "
        "and fails in silence, zones pass over those who fight on at 0 HP, a rule's roll of "
        "constant dice is modified only the first time in a turn, two prices in one resource are "
        "checked apart, `includes` passes on only rules and `helpless` and does so even when "
        'switched off, only an ability\'s `kind` or scripted `heal` key tags it "heal", '
        "whoever is raised or summoned between two turns may miss their own, a round's first "
        "turn has the actions of the round before, a change to `defence` is lost if the game's "
        "formula does not name it, and "
        "engagement bars no attack that goes with `use`.",
        (Option("core.revision", latest, "which corrections apply", least=1, most=latest),),
    )


MECHANIC = Mechanic(rules=(rule_up_to(LATEST),))
