"""What is left of one row while it is played, under data rules."""

from typing import Literal

from msgspec import Struct, field

from engine.audit.open_rolls.picks import Picks
from engine.mechanics.rolls import NOT_TESTS
from events.command import Group, Result

# How a row with no dice is taken to have gone. "foiled": it succeeds until someone reacts.
Assumed = Literal["failure", "foiled", "success"]


class Written(Struct, omit_defaults=True):
    """An offer carries it, so it is plain data."""

    actor: str = ""
    action: str = ""
    line: int | None = None
    groups: list[Group] = field(default_factory=list)
    # The groups for the rolls that its own rolls cause, if they have to be kept apart.
    caused: list[Group] | None = None
    # What a roll with no group is: a fault, unchecked, or a question for the next row.
    missing: Literal["fault", "unchecked", "asked"] = "unchecked"
    assumed: Assumed | None = None
    # For a row with readings, or with only some of its dice. Then only the rest is assumed.
    picks: Picks | None = None
    assumed_rolls: list[str] = field(default_factory=list)
    # The table's results that stand, each with its name.
    results: list[Result] = field(default_factory=list)
    # The resource that its `gain` is of.
    regains: str = "hp"
    # Whom its area catches, where the table's word stands.
    catches: tuple[str, ...] | None = None
    # The rules whose damage depends on a spot that is only a guess.
    left_out: tuple[str, ...] = ()
    # It is a reaction that the rules did not offer.
    is_forced: bool = False
    # Its line in the audit's findings already says that its dice are not the rules'.
    is_excused: bool = False
    # It says what came of its roll, so dice to spare need not stand for a hit.
    is_scored: bool = False

    # Those who are taken to roll no save, and those among them whom a rule makes fail it.
    unrolled: tuple[str, ...] = ()
    doomed: list[str] = field(default_factory=list)
    # How many rules led to its first roll. Those that more rules lead to are caused.
    depth: int | None = None
    own_rolls: int = 0
    caused_rolls: int = 0
    # Whether a roll of its own came after one that was caused.
    is_interleaved: bool = False
    was_reacted_to: bool = False
    # How its roll went against it, if it did.
    miss: str | None = None
    # The first thing wrong with its dice, and whether not even the GM can let them stand.
    fault: str | None = None
    is_senseless: bool = False
    # The amounts among `results` that have been played, as NAME.FIELD.
    played: list[str] = field(default_factory=list)

    @property
    def assumes_tests(self) -> bool:
        is_missing = self.picks is None or any(e not in NOT_TESTS for e in self.assumed_rolls)
        return bool(self.assumed and is_missing)

    def amount(self, name: str | None, of: str) -> int | None:
        found = (each.value for each in self.results if (each.name, each.field) == (name, of))
        return next((value for value in found if type(value) is int), None)
