"""Names a bot, and finds its class in its file."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

from attrs import frozen

from engine.scenario.keys import split_seat
from engine.user_code import UserCode, module_of
from events.errors import TurnwrightError, suggestion

_REFERENCE = re.compile(r"(?P<file>.+\.py)(?::(?P<kind>[^:/\\]*))?", re.IGNORECASE)


def is_bot(policy: str) -> bool:
    return _REFERENCE.fullmatch(policy) is not None


def logged_name(policy: str) -> str:
    """A bot's name leaves its folder out, so that a run gives the same logs anywhere."""
    if reference := _REFERENCE.fullmatch(policy):
        # A Windows path splits at either kind of slash.
        return f"{PureWindowsPath(reference['file']).name}:{reference['kind']}"
    return policy


@frozen
class Bot:
    name: str
    code: UserCode

    def find_class(self) -> type:
        module, wanted = module_of(self.code), self.name.rpartition(":")[2]
        classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
        if wanted not in classes:
            own = [name for name, kind in classes.items() if kind.__module__ == module.__name__]
            hint = suggestion(wanted, own)
            raise TurnwrightError(f"{self.code.path} has no class '{wanted}'. {hint}")
        if not callable(getattr(classes[wanted], "choose", None)):
            raise TurnwrightError(f"{self.name} needs a method choose(self, view).")
        return classes[wanted]


def read_bots(assignments: Iterable[str]) -> tuple[Bot, ...]:
    """The bots among policies given as NAME or as SEAT=NAME. Pass only the user's own words."""
    bots: dict[str, Bot] = {}
    for assignment in assignments:
        if reference := _REFERENCE.fullmatch(split_seat(assignment)[1]):
            path = reference["file"]
            if not reference["kind"]:
                raise TurnwrightError(f"{path}: name the class too, such as {path}:Bot")
            bot = Bot(logged_name(reference[0]), UserCode.read(path))
            if bots.setdefault(bot.name, bot) != bot:
                raise TurnwrightError(
                    f"{bots[bot.name].code.path} and {path} would both be logged as {bot.name}. "
                    "Rename one of the files."
                )
    return tuple(bots.values())
