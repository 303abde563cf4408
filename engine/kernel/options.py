"""The numbers and readings that a scenario may change."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

from attrs import frozen

from engine.dice import DiceError, parse_dice
from engine.scenario.shape import shown
from events.errors import suggestion

UNLIMITED = "unlimited"


@frozen
class Option:
    """Or a key that a game adds to sheets or abilities.

    A default of None means no limit, unless `unset` says what it means instead.
    """

    name: str
    default: Any
    summary: str
    kind: Literal["number", "flag", "share", "names", "choice", "text", "dice"] = "number"
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 1_000
    unset: str = UNLIMITED
    # Whether its names are skills, which then count as known though no sheet has them.
    names_skills: bool = False
    # Left unset, it takes the choice at the same place as this option's.
    follows: "Option | None" = None

    def settled(self, values: Mapping[str, Any]) -> Any:
        if values[self.name] is None and self.follows:
            return self.choices[self.follows.choices.index(values[self.follows.name])]
        return values[self.name]

    def fault(self, value: Any) -> str | None:
        """What is wrong with a scenario's value, if anything."""
        if self.kind == "choice":
            if value in self.choices:
                return None
            return f"cannot be {shown(value)}. {suggestion(str(value), self.choices)}"
        if self.kind == "dice" and type(value) is str:
            try:
                parse_dice(value)
            except DiceError as error:
                return f"cannot be {shown(value)}: at column {error.column}, {error.cause}"
        fits, wanted = {
            "number": (
                type(value) is int and self.least <= value <= self.most,
                f"a whole number from {self.least:,} to {self.most:,}",
            ),
            "flag": (type(value) is bool, "true or false"),
            "share": (type(value) in (int, float) and 0 <= value <= 1, "a share from 0 to 1"),
            "text": (type(value) is str, "text in quotes"),
            "dice": (type(value) is str, 'dice in quotes, such as "2d6 + might"'),
            "names": (
                type(value) is list and all(type(name) is str for name in value),
                'a list of names, such as ["a", "b"]',
            ),
        }[self.kind]
        if self.default is None:
            fits, wanted = fits or value == UNLIMITED, f'{wanted}, or "{UNLIMITED}"'
        return None if fits else f"must be {wanted}, not {shown(value)}"

    def read(self, value: Any) -> Any:
        """A valid value as the rules use it. A share is exact: no float decides anything."""
        if value is None or value == UNLIMITED:
            return None
        if self.kind == "share":
            return Fraction(str(value))
        return tuple(value) if self.kind == "names" else value
