"""`like` and `with` on an ability, a trait or a status: one entry as the pattern for others."""

import math
import re
from collections.abc import Iterator
from typing import Any

from engine import limits
from engine.expressions import ConditionError
from engine.expressions.parser import Parser
from engine.expressions.terms import Signature, Type
from engine.names import without_number
from engine.scenario.entries import Table, as_list, bulk, entries, laid_over, table_at, texts
from engine.scenario.faults import Fault, too_much_inherited
from events.errors import suggestion

TABLES = ("ability", "trait", "status")
KEYS = {
    "like": "The entry to start from. Other keys override its own, but `tags` and `missing` add "
    "up, and an ability is tagged with its name.",
    "with": 'Values for what is in braces: with = { rank = 2 } makes "{rank + 1}d6" into "3d6".',
    "numbered": 'The value of `with` that a number after its name sets, as in "fireball 4".',
    "pattern": "With true, it is only for others to be like, and its braces need no values.",
}
# Before the name of a library's pattern, when an author has taken that name for an entry.
SET_ASIDE = "the library's "
_ADDING_UP = ("tags", "missing")
_BRACES = re.compile(r"\{([^{}]{1,200})\}")
_FUNCTIONS = {"min": min, "max": max}


class _PatternError(Exception):
    def __init__(self, key: str, why: str) -> None:
        self.key, self.why = key, why


def fill_patterns(data: Table) -> list[Fault]:
    faults: list[Fault] = []
    for table in TABLES:
        written = entries(data, table)
        if not any(KEYS.keys() & each.keys() for each in written.values()):
            continue
        written |= dict(_numbered(data, written))
        bulks, made = {name: bulk(each) for name, each in written.items()}, 0
        for name, entry in written.items():
            made += sum(bulks[each] for each in _line(written, name))
            if made > limits.INHERITED_VALUES:
                return [*faults, too_much_inherited(table, name)]
            if len(faults) >= limits.MISNAMINGS:
                return faults
            try:
                _check_keys(entry)
                if entry.get("pattern") is True:
                    del data[table][name]
                elif KEYS.keys() & entry.keys():
                    data[table][name] = _filled(_inherited(table, written, name))
            except _PatternError as error:
                faults.append(Fault((table, name, error.key), error.why))
    return faults


def _check_keys(entry: Table) -> None:
    if not isinstance(entry.get("pattern", True), bool):
        raise _PatternError("pattern", "must be true or false")
    if not isinstance(entry.get("numbered", ""), str):
        raise _PatternError("numbered", 'must name a value of `with`, as numbered = "rank"')
    if not isinstance(entry.get("with", {}), dict):
        raise _PatternError("with", "must be a table, such as { rank = 2 }")
    for name, value in table_at(entry, "with").items():
        if not _fits_a_blank(value):
            raise _PatternError(
                "with",
                f"'{name[:60]}' must be a whole number up to {limits.NUMBER:,}, "
                f"or a text of up to {limits.BLANK_LENGTH} characters",
            )


def _fits_a_blank(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= limits.BLANK_LENGTH
    return isinstance(value, int) and abs(value) <= limits.NUMBER


def _numbered(data: Table, written: dict[str, Table]) -> Iterator[tuple[str, Table]]:
    """An entry for each such name as "fireball 4" that something asks for."""
    for name in dict.fromkeys(text for _, text in texts(data) if text[-1:].isdecimal()):
        plain = without_number(name)
        if name not in written and (key := numbered_by(written, plain)):
            yield name, {"like": plain, "with": {key: int(name[len(plain) :])}}


def numbered_by(written: dict[str, Table], name: str) -> str | None:
    """The value of `with` that a number after this name would set."""
    line = _line(written, name) if name in written else []
    key = next(filter(None, (written[each].get("numbered") for each in line)), None)
    return key if isinstance(key, str) else None


def _line(written: dict[str, Table], name: str) -> list[str]:
    """It, and then what it is like. It stops one past the limit."""
    line = [name]
    while len(line) <= limits.LIKE_DEPTH + 1:
        if not isinstance(like := written[line[-1]].get("like"), str) or like not in written:
            break
        line.append(like)
    return line


def _inherited(table: str, written: dict[str, Table], name: str) -> Table:
    line = _line(written, name)
    if len(line) > limits.LIKE_DEPTH + 1:
        raise _PatternError("like", f"goes round, or over {limits.LIKE_DEPTH} deep")
    if (like := written[line[-1]].get("like")) is not None:
        like = str(like)[:60]
        raise _PatternError("like", f"there is no {table} '{like}'. {suggestion(like, written)}")
    entry: Table = {}
    for each in reversed(line):
        sums = {
            key: as_list(entry.get(key)) + as_list(written[each].get(key)) for key in _ADDING_UP
        }
        if table == "ability" and each != name:
            sums["tags"].append(each.removeprefix(SET_ASIDE))
        entry = laid_over(entry, written[each]) | {key: own for key, own in sums.items() if own}
    return entry


def _filled(entry: Table) -> Table:
    _check_keys(entry)
    filled = {}
    for key, value in entry.items():
        try:
            if key not in KEYS:
                filled[key] = _with_values(value, table_at(entry, "with"))
        except ConditionError as error:
            raise _PatternError(key, f"in braces, {error.cause} Give it in `with`.") from None
    for part in (filled, *as_list(filled.get("also"))):
        if isinstance(part, dict) and (price := table_at(part, "spend")):
            # So that a pattern's price can be waived.
            part["spend"] = {name: amount for name, amount in price.items() if amount != 0}
    return filled


def _with_values(value: Any, values: Table) -> Any:
    if isinstance(value, dict):
        return {str(_with_values(k, values)): _with_values(v, values) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_values(each, values) for each in value]
    if not isinstance(value, str):
        return value
    if whole := _BRACES.fullmatch(value):
        return _worked_out(whole[1], values)
    return _BRACES.sub(lambda found: str(_worked_out(found[1], values)), value)


def _worked_out(text: str, values: Table) -> Any:
    """A name alone may stand for text. A sum is of whole numbers, and is rounded down."""
    if isinstance(value := values.get(text.strip()), str | int):
        return value
    numbers = {name: each for name, each in values.items() if type(each) is int}
    signatures = dict.fromkeys(_FUNCTIONS, Signature((Type.NUMBER,) * 2, Type.NUMBER, None))
    parser = Parser(text, dict.fromkeys(numbers, Type.NUMBER), {}, signatures)
    known: Table = numbers | {f"{name}()": each for name, each in _FUNCTIONS.items()}
    return math.floor(parser.condition().require(Type.NUMBER, "a sum")(known.get) or 0)
