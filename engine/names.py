"""The names of a sheet's own abilities and traits, as "bite (wolf)", and their short forms."""

import re
from collections.abc import Iterable

_OWNER = re.compile(r" \([^()]*\)\Z")
_NUMBER = re.compile(r" [0-9]{1,4}\Z")


def owned(name: str, owner: str) -> str:
    return f"{name} ({owner})"


def without_owner(name: str) -> str:
    return _OWNER.sub("", name)


def owner_of(name: str) -> str:
    return name.removeprefix(without_owner(name))[2:-1]


def without_number(name: str) -> str:
    """Such as "fireball", for "fireball 4"."""
    return _NUMBER.sub("", name)


def short_forms(name: str) -> list[str]:
    return [without_owner(name), without_number(without_owner(name))]


def shortened(text: str, names: Iterable[str]) -> str:
    """With those names in their short forms, even if they are capitalised or spaced."""
    for name in names if " (" in text else ():
        if (owner := owned("", owner_of(name))) in text:
            short = re.escape(without_owner(name)).replace("_", "[_ ]")
            text = re.sub(rf"((?i:{short})){re.escape(owner)}", r"\1", text)
    return text


def among(word: str, names: Iterable[str]) -> str:
    """The first of someone's own names for which `word` is short. Failing that, the word itself."""
    return full_names(names).get(word, word)


def full_names(names: Iterable[str]) -> dict[str, str]:
    """What each word means. A whole name comes first, and one without its number last."""
    short = [(name, without_owner(name)) for name in names][::-1]
    numbered = {without_number(each): name for name, each in short}
    return numbered | {each: name for name, each in short} | {name: name for name, _ in short}
