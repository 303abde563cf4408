"""The party between fights."""

from collections.abc import Iterator

from engine.board.bodies import squares_of
from engine.dice import KeyedDice
from engine.kernel.state import Character, State
from engine.mechanics.opening import by_initiative
from events.event import Event
from events.kinds.campaign import CampOpened, StageStarted, Vitals
from events.kinds.combat import Revived


def _travellers(state: State, team: str | None) -> list[Character]:
    """The summoned are there for a fight, and have no part in the day."""
    return [member for member in state.members(team) if member.sheet.arrives != "summoned"]


def living(state: State, team: str | None) -> list[Character]:
    return [member for member in _travellers(state, team) if "dead" not in member.statuses]


def is_left_behind(state: State, member: Character) -> bool:
    """The games in Python carry their dead along, as their stored logs do."""
    return "dead" in member.statuses and state.rules.resolver is not None


def with_the_party(state: State) -> list[Character]:
    """Those who can rest: up, or only away because they fled."""
    return [m for m in living(state, state.rules.party) if not m.down or "left" in m.statuses]


def stage_started(state: State, number: int, what: str) -> StageStarted:
    members = _travellers(state, state.rules.party)
    party = tuple(Vitals(m.name, m.hp, m.max_hp, m.energy, m.max_energy) for m in members)
    return StageStarted(number, what, state.minutes, party, "aubaine.stages")


def open_camp(state: State, dice: KeyedDice) -> CampOpened:
    """A real table takes no turns between fights, and after the last stage there is no call to."""
    wanted = not state.by_hand and (state.stage < len(state.rules.stages) or state.rest_offered)
    members = [member for member in state.members(state.rules.party) if wanted and not member.down]
    if state.rules.revision >= 2:
        members = by_initiative(state, dice, members)
    return CampOpened(tuple(member.name for member in members), "aubaine.stages")


def rejoin(state: State) -> Iterator[Event]:
    taken = state.taken_spots()
    for member in with_the_party(state):
        if "left" in member.statuses:
            board, at = state.rules.board.for_size(member.sheet.size), member.sheet.at
            spot = board.nearest_free((at[0], at[1]), board.barred_by(taken))
            taken += squares_of(spot, member.sheet.size)
            yield Revived(None, member.name, 0, member.hp, spot, ("left",), "aubaine.stages")
