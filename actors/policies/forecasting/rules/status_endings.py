"""What brings a status to an end before its time, and what then ends with it.

A stand-in's statuses hang on nothing, or no two scenes would match. So this is read apart.
"""

from collections.abc import Iterable

from actors.policies.forecasting.rules import clauses
from engine.effects.language import effects
from engine.effects.language.phrases import BEARERS
from engine.effects.program import Program
from engine.kernel.state import Character, State
from events.kinds.effects import Hold

# A bearer's name, and a status of theirs.
Borne = tuple[str, str]


def ends_on(program: Program, status: str, *triggers: str) -> bool:
    """Whether a rule of its own removes it at any of those moments."""
    return any(
        isinstance(effect, effects.Remove) and status in effect.remove
        for trigger in triggers
        for listener in program.on.get(trigger, ())
        if listener.rule == f"status.{status}"
        for effect in listener.clause.do
    )


def _parent(bearer: Character, hold: Hold) -> Borne | None:
    if hold.parent and hold.parent.startswith(BEARERS):
        return bearer.name, hold.parent.removeprefix(BEARERS)
    return (hold.giver, hold.parent) if hold.parent else None


class StatusEndings:
    def __init__(self, program: Program) -> None:
        statuses = program.scenario.status
        # Those that their bearer's next blow uses up.
        self.fleeting = {each for each in statuses if ends_on(program, each, *clauses.OWN_ROLLS)}
        # Those that a wound ends, as it does a sleep.
        self.fragile = {each for each in statuses if ends_on(program, each, "damaged")}
        # Those for which a trait of the giver's does harm as turns pass.
        self.gnawing = {
            status
            for each in program.listeners.values()
            if each.table == "trait" and clauses.triggers_of(each) & clauses.OF_TURNS
            if clauses.does(each.clause.do, effects.Damage)
            for status in clauses.asked_who_gave(clauses.text_of(each.clause.when, each.clause.do))
        }
        self._ending_with_giver = {n for n, text in program.endings.items() if "giver.down" in text}

    def ending_with(self, state: State, ended: Iterable[Borne]) -> list[Borne]:
        """All that hangs on those, however remotely."""
        gone, found = set(ended), list[Borne]()
        parents = {
            (bearer.name, status): {_parent(bearer, hold) for hold in holds}
            for bearer in state.on_board
            for status, holds in bearer.holds.items()
            if holds and status in bearer.statuses
        }
        while more := [e for e, own in parents.items() if e not in gone and own <= gone]:
            gone.update(more)
            found += more
        return found

    def ending_with_fall(self, state: State, faller: Character) -> list[Borne]:
        """What others are rid of, or lose."""
        let_go = [
            (bearer.name, status)
            for bearer in state.on_board
            for status in bearer.statuses
            if status in self._ending_with_giver
            if {hold.giver for hold in bearer.holds.get(status, ())} == {faller.name}
        ]
        ended = [*let_go, *((faller.name, status) for status in faller.statuses)]
        if not ended:
            return []
        return [e for e in (*let_go, *self.ending_with(state, ended)) if e[0] != faller.name]
