"""How long a status is likely to last."""

from typing import NamedTuple

from actors.policies.forecasting.rules.clauses import does
from actors.policies.forecasting.rules.status_endings import ends_on
from engine.effects.language.effects import Contest, Kill, Remove, Roll, Save
from engine.effects.language.phrases import BEARERS
from engine.effects.program import Program
from engine.effects.resolving.lasting import CONCENTRATING
from engine.effects.resolving.resolver import program_of
from engine.effects.resolving.zones import zones_on
from engine.kernel.state import Character, State
from engine.mechanics.turns import actions_of
from events.kinds.effects import Hold

# In rounds: for a status with no end of its own, and for one that a save may end.
ENDLESS, _UNTIL_SAVED = 99, 2


class Lasting(NamedTuple):
    """A status that is gained, grows or is lost."""

    status: str
    stacks: int
    # How many of its bearer's turns it covers after this one, and how many rounds of the others'.
    turns: int = ENDLESS
    rounds: int = ENDLESS
    # It lasts only while its bearer stays in a zone.
    is_zones: bool = False
    # The actions that the deed which brings it about takes from the turn in progress.
    paid: int = 0


def lasting(state: State, bearer: Character, status: str, stacks: int) -> Lasting:
    """As it stands on its bearer now."""
    if (until := bearer.statuses.get(status)) is not None:
        turns = -(-(until - bearer.actions_spent) // max(actions_of(state, bearer), 1))
        return Lasting(status, stacks, turns, turns)
    if not stacks or not (holds := bearer.holds.get(status)):
        return Lasting(status, stacks)
    own, hold = status, holds[-1]
    parent = (hold.parent or "").removeprefix(BEARERS)
    if parent in bearer.statuses and all(
        ends_on(program_of(state), parent, trigger) for trigger in ("hits", "misses")
    ):
        # They will strike in their next turn.
        turns, rounds = span_of(state, bearer, hold)
        return Lasting(own, stacks, min(turns, 1), min(rounds, 1))
    if hold.parent in bearer.statuses and hold.giver == bearer.name and hold.round is None:
        status, hold = hold.parent, bearer.holds.get(hold.parent, holds)[-1]
    if state.rules.resolver and (most := _until_escape(program_of(state), status)):
        turns, rounds = map(min, most, span_of(state, bearer, hold))
        return Lasting(own, stacks, turns, rounds)
    if hold.is_zones and (zone := zones_on(state, bearer, bearer.spot).get(status)):
        is_foes = state.characters[hold.giver].team != bearer.team
        if is_foes and program_of(state).full_speed(state, bearer):
            # They will walk out of it.
            return Lasting(own, stacks, 1, 1)
        return Lasting(own, stacks, *span_of(state, bearer, zone.hold), is_zones=True)
    return Lasting(own, stacks, *span_of(state, bearer, hold))


def chances_to_lift(state: State, bearer: Character, status: str, helper: Character) -> int | None:
    """The helper's turns before a status kills its bearer, with this one. None if it will not."""
    if "dead" in bearer.statuses:
        return None
    program = program_of(state)
    chances = [
        1 + span_of(state, helper, hold)[0]
        for hold in bearer.holds.get(status, ())
        if hold.then and does(map(program.effects.__getitem__, program.blocks[hold.then]), Kill)
    ]
    if bearer.down and any(
        status in each.statuses and each.clause.while_down and does(each.clause.do, Kill)
        for each in (*program.on.get("round start", ()), *program.on.get("round end", ()))
    ):
        chances.append(_UNTIL_SAVED)
    return min(chances, default=None)


def _until_escape(program: Program, status: str) -> tuple[int, int] | None:
    """The turns and the rounds, if anyone can shed it for no action or rolls to in each turn."""
    for script in filter(None, map(program.scripts.get, program.game.abilities)):
        sheds = (e for e in script.do if isinstance(e, Remove) and e.on == "me")
        is_free = script.actions == 0 and status != CONCENTRATING
        if is_free and any(status in each.remove for each in sheds):
            return 0, 1
    for trigger, turns in (("turn start", 1), ("turn end", _UNTIL_SAVED)):
        for listener in program.on.get(trigger, ()):
            if listener.rule == f"status.{status}" and all(
                does(listener.clause.do, *kinds) for kinds in ([Roll, Save, Contest], [Remove])
            ):
                return turns, turns
    return None


def span_of(state: State, bearer: Character, hold: Hold) -> tuple[int, int]:
    """The turns and the rounds of a `Lasting`."""
    turns = rounds = ENDLESS
    if hold.round is not None:
        places = {name: place for place, name in enumerate(state.order)}
        now, own = places.get(state.active or "", 0), places.get(bearer.name, 0)
        last = places.get(hold.whose or "", 0)
        rounds = hold.round - state.round
        is_in_last = own < last or (own == last and hold.edge == "end")
        turns = max(rounds - (own <= now) + is_in_last, 0)
        rounds = max(rounds, turns)
    if hold.save:
        turns, rounds = min(turns, _UNTIL_SAVED), min(rounds, _UNTIL_SAVED)
    return turns, rounds
