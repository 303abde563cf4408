"""A TOML text as a list of headers, pairs, and the comments and empty lines between them."""

from collections.abc import Iterator

from attrs import frozen

from engine.scenario.keys import split_key
from engine.scenario.lines import TOKEN, KeyPath


@frozen
class Statement:
    """Its text is `indent`, `key`, `equals`, `value` and `rest`. A header's indent has its `[`."""

    indent: str = ""
    key: str = ""
    equals: str = ""
    value: str = ""
    rest: str = ""
    # What it defines, and the table whose header it stands under. A header stands under itself.
    path: KeyPath = ()
    table: KeyPath = ()

    @property
    def text(self) -> str:
        return self.indent + self.key + self.equals + self.value + self.rest

    @property
    def is_header(self) -> bool:
        return bool(self.key) and not self.value

    def is_within(self, path: KeyPath) -> bool:
        return bool(self.key) and self.path[: len(path)] == path


def statements_of(text: str) -> list[Statement]:
    """For valid TOML that ends with a line's end."""
    found = []
    table: KeyPath = ()
    # For each [[list of tables]], the place of the latest.
    latest: dict[KeyPath, int] = {}
    for whole, tokens in _with_tokens(text):
        if not tokens:
            found.append(Statement(rest=whole, table=table))
            continue
        words = [whole[start:end] for start, end in tokens]
        place = next(place for place, word in enumerate(words) if word != "[")
        (start, end), parts = tokens[place], split_key(words[place])[0]
        indent, key = whole[:start], words[place]
        if place:
            table = _headed(parts, latest, is_list=place == 2)
            found.append(Statement(indent, key, rest=whole[end:], path=table, table=table))
        else:
            first, last = tokens[2][0], tokens[-1][1]
            texts = whole[end:first], whole[first:last], whole[last:]
            found.append(Statement(indent, key, *texts, (*table, *parts), table))
    return found


def _headed(parts: tuple[str, ...], latest: dict[KeyPath, int], *, is_list: bool) -> KeyPath:
    path: KeyPath = ()
    for part in parts:
        path = (*path, latest[path], part) if path in latest else (*path, part)
    if not is_list:
        return path
    latest[path] = latest.get(path, -1) + 1
    return (*path, latest[path])


def _with_tokens(text: str) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Each statement's text, and the spans in it of all but spaces and comments."""
    start, depth, tokens = 0, 0, []
    for token in TOKEN.finditer(text):
        word = token[0].strip()
        depth += (word in ("[", "{")) - (word in ("]", "}"))
        if word and not word.startswith("#"):
            first = token.start() + token[0].index(word) - start
            tokens.append((first, first + len(word)))
        if token[0] == "\n" and not depth:
            yield text[start : token.end()], tokens
            start, tokens = token.end(), []
