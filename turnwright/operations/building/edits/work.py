"""What an edit works on."""

import copy
from collections.abc import Iterable
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

from engine import limits
from engine.scenario.documents import check_nesting, check_size
from engine.scenario.entries import Table
from engine.scenario.keys import join_key
from events.errors import TurnwrightError
from turnwright.operations.building.draft import SOURCE, Draft
from turnwright.operations.building.outline import outline_of
from turnwright.operations.building.toml_text.rewriting import rewritten

# Dotted, as for --set.
Path = Annotated[str, Meta(min_length=1, max_length=1_000)]
Word = Annotated[str, Meta(max_length=200)]


class Work:
    """`outline` stays as the draft was. An edit changes `data` and `files`."""

    def __init__(self, draft: Draft) -> None:
        self.outline = outline_of(draft)
        self.data = copy.deepcopy(self.outline.own)
        self.files = dict(draft.files)
        # What the user should be told, and the key of what the edit has made.
        self.remarks: list[str] = []
        self.made: str | None = None

    def table(self, *path: str) -> Table:
        """It is made if it is not there."""
        table = self.data
        for depth, key in enumerate(path, start=1):
            if not isinstance(table := table.setdefault(key, {}), dict):
                raise TurnwrightError(f"{join_key(path[:depth])} must be a table. Mend that first.")
        return table

    def make(self, path: tuple[str, ...], value: object) -> None:
        self.table(*path[:-1])[path[-1]] = copy.deepcopy(value)
        self.made = join_key(path)

    def finished(self) -> Draft:
        check_nesting(self.data, SOURCE)
        text = rewritten(self.outline.document.text, self.data)
        check_size(len(text), SOURCE)
        return Draft(text, self.files)


class BaseEdit(Struct, frozen=True, tag_field="edit", forbid_unknown_fields=True):
    def apply(self, work: Work) -> None:
        raise NotImplementedError


def new_name(wanted: str, taken: Iterable[str]) -> str:
    """For a name that the user has typed."""
    if not (name := " ".join(wanted.split())):
        raise TurnwrightError("Give it a name first.")
    if name.casefold() in map(str.casefold, taken):
        raise TurnwrightError(f"The name '{name}' is taken. Choose another.")
    return name


def unused(wanted: str, taken: Iterable[str]) -> str:
    """A second Ogre is Ogre B, since numbers are for copies."""
    known, stem = set(map(str.casefold, taken)), wanted[: limits.NAME_LENGTH - 8].strip()
    others = (f"{stem} {'B' * (n // 25)}{chr(ord('B') + n % 25)}" for n in count())
    is_free = wanted.casefold() not in known
    return wanted if is_free else next(each for each in others if each.casefold() not in known)
