"""Words for rows that are no team, character or ability, and that no such name can pass for."""

from collections.abc import Iterable, Sequence

from engine.scenario.model import Stage

_RESTS = {"short": "Short Rest", "long": "Long Rest", "offer": "rest offered"}
_LIKE_A_RESULT = {"draw", "draws", "drawn", "open", "unfinished", "nobody", "no team", "none"}


def apart(label: str, names: Iterable[str]) -> str:
    """`label`, in as many more brackets as it takes to differ from every name."""
    taken = {name.casefold() for name in names}
    while label.casefold() in taken:
        label = f"({label})"
    return label


def no_dealer(characters: Iterable[str]) -> str:
    """The row for damage and knock-outs that no character dealt."""
    return apart("(hazards and effects)", characters)


def team_in_words(team: str) -> str:
    """For a sentence, in which "won by draw" would mislead."""
    return f"the team “{team}”" if team.casefold().strip("()") in _LIKE_A_RESULT else team


def stage_labels(stages: Sequence[Stage]) -> list[str]:
    """Numbered as `results` numbers them, with one more for the end."""
    names = [(each.fight and each.obstacle) or _RESTS.get(each.what, each.what) for each in stages]
    return [*(f"{number}. {name}" for number, name in enumerate(names, start=1)), "the end"]
