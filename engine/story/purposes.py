"""How a story says what a roll was for. A mechanic declares the purposes that are its own."""

from typing import NamedTuple


class Purpose(NamedTuple):
    # What follows the faces, as "to save".
    words: str = ""
    # Whether the roller's attempt stays what an earlier roll made it, such as an attack.
    is_incidental: bool = False


_PURPOSES = {
    "defence": Purpose("to defend"),
    "save": Purpose("to save"),
    "recharge": Purpose("to recharge"),
    "initiative": Purpose("for initiative"),
}


def declare_purpose(name: str, words: str = "", *, is_incidental: bool = False) -> None:
    _PURPOSES[name] = Purpose(words, is_incidental)


def purpose_named(name: str) -> Purpose:
    return _PURPOSES.get(name, Purpose())
