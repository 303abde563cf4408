"""Who a GM's words mean: "2 Owlbears", "fighter 3", "short-rest"."""

import re
from collections.abc import Sequence

from attrs import frozen

from engine import limits
from engine.names import without_number
from engine.scenario.contents import Contents
from engine.scenario.entries import table_at
from engine.words import listed
from events.errors import Mistakes, TurnwrightError, suggestion

_RESTS = {"short rest": "short", "long rest": "long"}
_COUNTED = re.compile(r"(?:(\d{1,9}) ?[x×]? )?(.+?)(?: [x×] ?(\d{1,9}))?")
_PLURALS = {"": "s es", "y": "ies", "f": "ves", "fe": "ves", "us": "i", "man": "men", "ops": "opes"}
_MOST_OFFERED = 8


@frozen
class Group:
    """So many of one creature. `hp` is in place of its own."""

    name: str
    count: int = 1
    hp: int | None = None


# A fight's foes, or the length of a rest.
Step = tuple[Group, ...] | str


def read_steps(words: Sequence[str], contents: Contents, level: int) -> tuple[Step, ...]:
    """Foes fight together, until "then" or a rest."""
    steps: list[Step] = []
    fight: list[str] = []
    mistakes, has_foes = Mistakes(), False
    items = _items(words)
    for at, item in enumerate([*items, "then"]):
        rest = _RESTS.get(" ".join(_words(item)))
        if item != "then" and not rest:
            fight.append(item)
            continue
        if fight:
            has_foes = True
            with mistakes.noted():
                steps.append(read_groups(fight, contents, level))
        if rest:
            steps.append(rest)
        if not has_foes and (rest or at == len(items)):
            mistakes.add('Begin with the foes, such as: turnwright encounter "2 owlbear"')
        fight = []
    mistakes.refuse()
    return tuple(steps)


def read_groups(words: Sequence[str], contents: Contents, level: int) -> tuple[Group, ...]:
    counts: dict[str, int] = {}
    mistakes = Mistakes()
    for item in _items(words):
        found = _COUNTED.fullmatch(item)
        assert found
        if not 1 <= (count := int(found[1] or found[3] or 1)) <= limits.CHARACTERS:
            mistakes.add(f"'{item[:60]}': a count is from 1 to {limits.CHARACTERS}.")
        with mistakes.noted():
            name = _creature(found[2], contents, level)
            counts[name] = counts.get(name, 0) + count
    mistakes.refuse()
    return tuple(Group(name, count) for name, count in counts.items())


def is_hero(contents: Contents, name: str) -> bool:
    return table_at(contents.entry("creature", name), "about").get("kind") == "hero"


def _items(words: Sequence[str]) -> list[str]:
    """Commas part them too, and a number that the shell left alone goes with what follows."""
    items: list[str] = []
    for part in (part for word in words for part in word.casefold().split(",")):
        if items and items[-1].isdecimal():
            part = f"{items.pop()} {part}"
        items += filter(None, [" ".join(part.split())])
    return items


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold()))


def _forms(word: str) -> list[str]:
    endings = (each for each in _PLURALS.items() if word.endswith(each[0]))
    return [word, *(word.removesuffix(one) + end for one, ends in endings for end in ends.split())]


def _fits(typed: list[str], name: str) -> bool:
    words = _words(name)
    return len(typed) == len(words) and all(map(list.__contains__, map(_forms, words), typed))


def _creature(text: str, contents: Contents, level: int) -> str:
    names, typed = contents.names("creature"), _words(text)
    # A class has a hero for each level, which comes before anything of the class's bare name.
    for wanted in ([*typed, str(level)], typed):
        fitting = [name for name in names if _fits(wanted, name)]
        if fitting:
            return min(fitting, key=lambda name: (name.casefold() != text, _words(name) != wanted))
    raise TurnwrightError(_not_found(text, names, level))


def _not_found(text: str, names: list[str], level: int) -> str:
    plain = without_number(text)
    typed = _words(plain)
    numbered = (name for name in names if name != without_number(name))
    if levels := [int(n.split()[-1]) for n in numbered if _fits(typed, without_number(n))]:
        wanted = level if plain == text else text.split()[-1]
        return (
            f"There is no {plain} of level {wanted}: they go from {min(levels)} to {max(levels)}."
        )
    bare = list(dict.fromkeys(map(without_number, names)))
    holding = [n for n in bare if all(any(w in _forms(e) for e in _words(n)) for w in typed)]
    if not (hint := suggestion(plain, bare)).endswith("?") or len(holding) > _MOST_OFFERED:
        hint = "`turnwright library` lists them."
    if typed and 0 < len(holding) <= _MOST_OFFERED:
        hint = f"Did you mean {listed(map(repr, holding), 'or')}?"
    return f"There is no creature '{text[:60]}'. {hint}"
