"""A sheet's `routines`: several uses for the actions of the first, as "2 claw + bite"."""

import re
from collections.abc import Sequence, Set
from functools import lru_cache

from engine.effects.language.phrases import PhraseError, alternatives
from engine.effects.program import Program
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ACTION_FOR
from events.kinds.table import Declared

MOST_USES = 12
# For each use, the words of which its ability must go by one.
Routine = tuple[frozenset[str], ...]
_PART = re.compile(r"(?:([1-9][0-9]?) )?(\S.*)", re.DOTALL)


@lru_cache(maxsize=1_000)
def routine_in(text: str) -> Routine:
    uses: list[frozenset[str]] = []
    for part in text.split("+"):
        if not (found := _PART.fullmatch(part.strip())):
            raise PhraseError('must be abilities or tags with + between them, as "2 claw + bite".')
        uses += [frozenset(alternatives(found[2]))] * int(found[1] or 1)
    if len(uses) > MOST_USES:
        raise PhraseError(f"has {len(uses)} uses, and the limit is {MOST_USES}")
    return tuple(uses)


@lru_cache(maxsize=10_000)
def remainders(routine: Routine, used: tuple[Set[str], ...]) -> tuple[Routine, ...]:
    """What may be left of it after abilities that go by those words, if they fit."""
    if not used:
        return (routine,)
    rests = dict.fromkeys(
        rest[:place] + rest[place + 1 :]
        for rest in remainders(routine, used[:-1])
        for place, words in enumerate(rest)
        if not words.isdisjoint(used[-1])
    )
    return tuple(rests)


def left_after(program: Program, routines: Sequence[str], used: Sequence[str]) -> list[Routine]:
    words = tuple(map(program.words_for, used))
    return [rest for text in routines for rest in remainders(routine_in(text), words)]


def goes_on(program: Program, state: State, actor: Character, ability: str) -> bool:
    """Whether it belongs to a routine that they have begun in this turn."""
    used: list[str] = []
    for event in state.recent:
        if type(event) is Declared and event.actor == actor.name and event.using:
            script = program.scripts.get(name := event.using[0])
            if event.amount:
                used = [name]
            elif (
                used
                and event.action in ACTION_FOR.values()
                and not (script and script.actions == 0)
            ):
                used.append(name)
    return bool(used and left_after(program, actor.sheet.routines, [*used, ability]))
