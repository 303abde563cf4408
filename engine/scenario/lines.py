"""The line on which each key and each item of a list stands. The TOML reader keeps no positions."""

import re
from bisect import bisect
from functools import lru_cache

from engine.scenario.keys import split_key

KeyPath = tuple[str | int, ...]

_STRING = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}',
        r"'''(?:[^']|'(?!''))*+'{3,5}",
        r'"(?:[^"\\]|\\.)*+"',
        r"'[^']*+'",
    )
)
TOKEN = re.compile(rf"""\#.*|[\[\]{{}},=\n]|(?:{_STRING}|[^\[\]{{}},=\n\#"'])++""")


def find_line(text: str, path: KeyPath) -> int | None:
    """The line that comes closest to `path`, in a text that is valid TOML."""
    lines, found = _lines(text), None
    here: KeyPath = ()
    for part in path:
        if part == 0 and (*here, 0) not in lines:
            continue  # A single value stands for a list of one.
        here = (*here, part)
        found = lines.get(here, found)
    return found


@lru_cache(maxsize=4)
def _lines(text: str) -> dict[KeyPath, int]:
    return _Scan(text).lines


class _Scan:
    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._breaks = [found.start() for found in re.finditer("\n", text)]
        tokens = (each for each in TOKEN.finditer(text) if each[0].strip()[:1] not in "#,")
        self._tokens = [(each[0].strip(), each.start()) for each in tokens][::-1]
        # For each [[list of tables]], the place of the latest.
        self._latest: dict[KeyPath, int] = {}
        table: KeyPath = ()
        while self._tokens:
            if self._next_is("["):
                table = self._header()
            else:
                self._pair(table)

    def _next_is(self, mark: str) -> bool:
        """Takes it, if so."""
        return bool(self._tokens and self._tokens[-1][0] == mark and self._tokens.pop())

    def _note(self, path: KeyPath, position: int) -> None:
        line = bisect(self._breaks, position) + 1
        # [character.Ila] is no place to look for a fault in another character.
        for length in range(min(2, len(path)), len(path) + 1):
            self.lines.setdefault(path[:length], line)

    def _header(self) -> KeyPath:
        is_list = self._next_is("[")
        key, position = self._tokens.pop()
        path: KeyPath = ()
        for part in split_key(key)[0]:
            path = (*path, self._latest[path], part) if path in self._latest else (*path, part)
        if is_list:
            self._latest[path] = self._latest.get(path, -1) + 1
            self._note(path, position)
            path = (*path, self._latest[path])
        self._note(path, position)
        while self._next_is("]"):
            pass
        return path

    def _pair(self, table: KeyPath) -> None:
        key, _ = self._tokens.pop()
        self._next_is("=")
        self._value((*table, *split_key(key)[0]))

    def _value(self, path: KeyPath) -> None:
        opening, position = self._tokens.pop()
        self._note(path, position)
        place = 0
        while opening == "[" and not self._next_is("]"):
            self._value((*path, place))
            place += 1
        while opening == "{" and not self._next_is("}"):
            self._pair(path)
