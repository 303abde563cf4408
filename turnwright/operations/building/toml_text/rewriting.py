"""Finds the statements that differ from the data wanted, and changes only those.

tomlkit edits the values. Where a statement goes is decided here, since tomlkit counts a comment
as part of the table above it, and would delete it with that table or put new keys beneath it.
"""

import re
import tomllib
from typing import Any

from attrs import evolve
from tomlkit.exceptions import TOMLKitError

from engine.scenario.entries import Table
from engine.scenario.lines import KeyPath
from engine.scenario.writing import spelt_key
from events.errors import TurnwrightError
from turnwright.operations.building.toml_text import spelling
from turnwright.operations.building.toml_text.spelling import holds_tables
from turnwright.operations.building.toml_text.statements import Statement, statements_of
from turnwright.operations.building.toml_text.values import is_same, respelt, sources


def rewritten(text: str, wanted: Table) -> str:
    """`text` is valid TOML. What comes back has been read again, and holds just what is wanted."""
    try:
        # A table that loses its last key may vanish with it, and is put back the next time round.
        for _ in range(3):
            if is_same(data := tomllib.loads(text), wanted):
                return text
            page = _Page(text)
            page.change((), data, wanted)
            text = page.text
    except (TOMLKitError, ValueError):
        pass
    raise TurnwrightError(
        "That cannot be written into the text as it stands. Edit the TOML itself."
    )


class _Page:
    def __init__(self, text: str) -> None:
        self._lines = statements_of(text.removesuffix("\n") + "\n" if text else "")

    @property
    def text(self) -> str:
        return "".join(line.text for line in self._lines)

    def change(self, path: KeyPath, old: Any, new: Any) -> None:
        if is_same(old, new):
            return
        pair = next((n for n, e in enumerate(self._lines) if e.value and e.path == path), None)
        if pair is not None:
            line = self._lines[pair]
            self._lines[pair] = _in_line(line, evolve(line, value=respelt(line.value, old, new)))
        elif isinstance(old, dict) and isinstance(new, dict):
            self._change_table(path, old, new)
        elif isinstance(old, list) and holds_tables(new, list):
            self._change_tables(path, old, new)
        else:
            self._remove(path)
            self._insert(path, new)

    def _change_table(self, path: KeyPath, old: Table, new: Table) -> None:
        # A new name in the very place of one that has gone is that entry renamed.
        for before, after in zip(old, new, strict=False):
            if before not in new and after not in old and is_same(old[before], new[after]):
                self._rename((*path, before), after)
                old = {after if key == before else key: value for key, value in old.items()}
        for key, value in new.items():
            if key in old:
                self.change((*path, key), old[key], value)
            else:
                self._insert((*path, key), value)
        for key in old.keys() - new.keys():
            self._remove((*path, key))

    def _change_tables(self, path: KeyPath, old: list[Table], new: list[Table]) -> None:
        """A [[list of tables]]. Each moves with the comments that stand right above it."""
        places = sources(old, new)
        for place, table in zip(places, new, strict=True):
            if place is not None:
                self.change((*path, place), old[place], table)
        spans = [self._block((*path, place)) for place in range(len(old))]
        kept = ["".join(line.text for line in self._lines[span]) for span in spans]
        blocks = [
            "".join(spelling.sections(path, [table]))[1:] if place is None else kept[place]
            for place, table in zip(places, new, strict=True)
        ]
        for slot, span in reversed(list(enumerate(spans))):
            filling = blocks[slot : None if span is spans[-1] else slot + 1]
            start = span.start if filling else self._before_gap(span.start)
            self._lines[start : span.stop] = [Statement(rest="\n".join(filling))]
        self._read_again()

    def _block(self, path: KeyPath) -> slice:
        start, *_ = places = self._within(path)
        while start and self._lines[start - 1].text.lstrip().startswith("#"):
            start -= 1
        return slice(start, places[-1] + 1)

    def _rename(self, path: KeyPath, name: str) -> None:
        for place in self._within(path):
            line = self._lines[place]
            new = (*path[:-1], name, *line.path[len(path) :])
            if line.is_header or len(line.table) < len(path):
                key = spelt_key(new if line.is_header else new[len(line.table) :])
                self._lines[place] = _in_line(line, evolve(line, key=key))
        self._read_again()

    def _remove(self, path: KeyPath) -> None:
        for place in reversed(self._within(path)):
            line, start = self._lines[place], place
            if line.is_header:
                start = self._before_gap(place)
            elif len(line.table) >= len(path):
                # The comments within a table go with it.
                while not self._lines[start - 1].key:
                    start -= 1
            self._lines[start : place + 1] = [Statement()] * (place + 1 - start)
        self._read_again()

    def _insert(self, path: KeyPath, value: Any) -> None:
        parent, lines = path[:-1], self._lines
        family = self._within(parent)
        beside = [place for place in family if len(lines[place].table) <= len(parent)]
        if self._needs_header(path, value, is_usual=beside[-1:] != family[-1:] or not family):
            place, new = self._section_end(family), spelling.sections(path, value)
        elif beside:
            place = beside[-1] + 1
            new = spelling.pairs(path[len(lines[beside[-1]].table) :], value)
        elif parent:
            place = self._section_end(family)
            new = iter([f"\n[{spelt_key(parent)}]\n", *spelling.pairs(path[-1:], value)])
        else:
            place, new = family[0] if family else len(lines), spelling.pairs(path, value)
        lines.insert(place, Statement(rest="".join(new)))
        self._read_again()

    def _needs_header(self, path: KeyPath, value: Any, *, is_usual: bool) -> bool:
        if len(path) == 1 and holds_tables(value, list):
            return True
        is_long = any(len(line) > spelling.WIDTH for line in spelling.pairs(path[-1:], value))
        return isinstance(value, dict) and (len(path) == 1 or is_usual or is_long)

    def _section_end(self, family: list[int]) -> int:
        """Just after the last pair under the header that the last of them stands under."""
        if not family or len(family) == len(self._within(())):
            return len(self._lines)
        end = family[-1]
        for place in range(end + 1, len(self._lines)):
            if self._lines[place].is_header:
                break
            end = place if self._lines[place].key else end
        return end + 1

    def _within(self, path: KeyPath) -> list[int]:
        return [place for place, line in enumerate(self._lines) if line.is_within(path)]

    def _before_gap(self, place: int) -> int:
        return place - 1 if place and self._lines[place - 1].text == "\n" else place

    def _read_again(self) -> None:
        self._lines = statements_of(self.text)


def _in_line(old: Statement, new: Statement) -> Statement:
    """A comment that was set off by several spaces stays in its column, if there is room."""
    gap = re.match(r" {2,}(?=#)", old.rest)
    if not gap or "\n" in old.value + new.value:
        return new
    spaces = max(2, gap.end() + len(old.text) - len(new.text))
    return evolve(new, rest=" " * spaces + old.rest[gap.end() :])
