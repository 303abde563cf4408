"""Who sits where, what each of them may see, and the tokens that prove it."""

import hmac
import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Literal

from attrs import frozen

from actors.live import limits
from actors.live.errors import WrongTokenError
from engine.effects.resolving.lasting import SUMMONED
from engine.kernel.acquaintance import met, met_teams
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from events.command import GM
from events.errors import TurnwrightError, suggestion

Player = Literal["person", "remote"]


@frozen
class Seat:
    """A place at the table. A team's seat has no `characters`: it goes by who is on the team."""

    name: str
    kind: Literal["person", "remote", "gm", "spectator"]
    characters: tuple[str, ...] = ()
    token_hash: str = ""


@frozen(kw_only=True)
class Charter:
    """What was agreed when the table was opened. It is kept in the journal and in the store."""

    scenario: str
    # Characters' seats come before teams', since they take precedence.
    seats: tuple[Seat, ...]
    gm: Seat
    # Its token lets someone watch who is not the service's operator.
    audience: Seat
    typed_dice: bool
    turn_seconds: float | None

    def admit(self, token: str | None) -> Seat:
        """Whose token it is. Anyone without one is a spectator."""
        if token is None:
            return self.audience
        given = _hashed(token)
        places = (self.gm, self.audience, *self.seats)
        found = [s for s in places if hmac.compare_digest(s.token_hash, given)]
        if not found:
            raise WrongTokenError("That token is not one of this table's.")
        return found[0]

    def seat_of(self, state: State, character: str) -> Seat | None:
        """Their own, or else their summoner's, or else their team's. None if a policy plays."""
        for name in _with_summoners(state, character):
            for seat in self.seats:
                if name in seat.characters:
                    return seat
        team = state.characters[character].team
        for seat in self.seats:
            if seat.name == team and not seat.characters:
                return seat
        return None

    def viewer(self, seat: Seat, state: State) -> str | None:
        """Through whose eyes a seat looks. One who has changed sides is lost to a team's seat."""
        if seat.kind in ("gm", "spectator"):
            return GM if seat.kind == "gm" else None
        present, decider = met(state, None), state.decider
        if decider and decider in present and self.seat_of(state, decider) == seat:
            return decider
        own = [name for name in present if self.seat_of(state, name) == seat]
        own = own or [name for name in seat.characters if self.seat_of(state, name) == seat]
        standing = (name for name in own if not state.characters[name].down)
        return decider if decider in own else next(standing, own[0] if own else None)

    def seats_known_to(self, seat: Seat, state: State) -> list[Seat]:
        """A seat is named after its team or character, who may not have been met yet."""
        viewer = self.viewer(seat, state)
        names, teams = set(met(state, viewer)), met_teams(state, viewer)
        return [
            other
            for other in self.seats
            if other == seat
            or (names.intersection(other.characters) if other.characters else other.name in teams)
        ]


def _with_summoners(state: State, name: str) -> list[str]:
    """A character, whoever on their team summoned them, and so on."""
    team, line = state.characters[name].team, [name]
    while holds := state.characters[line[-1]].holds.get(SUMMONED):
        summoner = holds[0].giver
        if summoner in line or state.characters[summoner].team != team:
            break
        line.append(summoner)
    return line


@frozen(repr=False)
class Tokens:
    """Handed out once, when a table is opened. Only their hashes are kept."""

    gm: str
    audience: str
    seats: dict[str, str]


def make_charter(
    rules: Rulebook,
    players: Mapping[str, Player],
    *,
    typed_dice: bool = False,
    turn_seconds: float | None = None,
) -> tuple[Charter, Tokens]:
    """`players` has teams or characters as its keys. Policies play everyone else."""
    least, most = limits.SHORTEST_TURN_SECONDS, limits.LONGEST_TURN_SECONDS
    if turn_seconds is not None and not least <= turn_seconds <= most:
        raise TurnwrightError(f"A turn clock runs for {least} to {most:,} seconds.")
    tokens = Tokens(_new_token(), _new_token(), {name: _new_token() for name in players})
    seats = [
        Seat(name, kind, _characters(rules, name), _hashed(tokens.seats[name]))
        for name, kind in players.items()
    ]
    seats.sort(key=lambda seat: (not seat.characters, len(seat.characters)))
    charter = Charter(
        scenario=rules.name,
        seats=tuple(seats),
        gm=Seat(GM, "gm", (), _hashed(tokens.gm)),
        audience=Seat("spectator", "spectator", (), _hashed(tokens.audience)),
        typed_dice=typed_dice,
        turn_seconds=turn_seconds,
    )
    return charter, tokens


def _characters(rules: Rulebook, name: str) -> tuple[str, ...]:
    scenario = rules.scenario
    if name in scenario.team:
        return ()
    if name in rules.sheets or name in scenario.character:
        return tuple(scenario.copies(name))
    hint = suggestion(name, [*scenario.team, *rules.sheets])
    raise TurnwrightError(f"seats: there is no team or character '{name[:80]}'. {hint}")


def _new_token() -> str:
    # Hexadecimal, so that it never starts with a dash and reads as an option.
    return secrets.token_hex(24)


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
