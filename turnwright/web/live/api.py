"""Live tables over HTTP."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any

import msgspec
import trio
from attrs import field, frozen
from starlette.requests import HTTPConnection, Request

from actors.live.chances import area_of, chances_of
from actors.live.desk import desk_of
from actors.live.errors import StaleError
from actors.live.moves import Move, as_heard, objection, roll_to_type
from actors.live.permissions import OWN_DICE, ROLL_DICE, forbidden, require_playing, stopped
from actors.live.record import TableRecord
from actors.live.seats import Player, Seat, make_charter
from actors.live.vocabulary import as_understood
from actors.policies.registry import BUILT_IN
from engine.dice import dice_in
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_text, load_text
from engine.words import summed
from events.errors import TurnwrightError, suggestion
from events.store import Store
from turnwright.operations.playtest import with_policies
from turnwright.web.plumbing.api import Number, Page, Paging, api, paged
from turnwright.web.plumbing.sent_scenarios import SentFiles, sent_scenario
from turnwright.web.plumbing.table_access import admit, host_of, table_token

_PLAYERS: dict[str, Player] = {"person": "person", "remote": "remote"}


@frozen
class ScenarioChoice:
    """`scenario` is a bundled name, unless `text` holds a scenario's TOML.

    `files` has the TOML of each rule file that the text names, by its name.
    """

    scenario: Annotated[str, msgspec.Meta(max_length=200)] = ""
    text: str | None = None
    files: SentFiles = field(factory=dict)


@frozen
class NewTable(ScenarioChoice):
    """`seats` gives a team or a character to a "person", a "remote" bot or a bundled policy."""

    seats: dict[str, str] = field(factory=dict)
    typed_dice: bool = False
    turn_seconds: float | None = None


@frozen
class OpenedTable:
    """The tokens are shown this once."""

    session: str
    gm_token: str
    seats: dict[str, str]
    spectator_token: str
    seed_commitment: str


@frozen
class Submission:
    seq: Number
    command: Move


@frozen
class Acknowledgement:
    seq: int


@frozen
class PreviewRequest:
    command: Move
    chances: bool = False


@frozen
class Closing:
    """`confirm` must be true, since a closed table cannot be opened again."""

    confirm: bool


@frozen
class Preview:
    """`roll` is the first roll whose dice could be typed. `chances` come only if asked for."""

    refusal: dict[str, str] | None
    roll: dict[str, Any] | None
    area: dict[str, Any] | None = None
    chances: dict[str, Any] | None = None


@api("GET", "/api/tables")
async def list_tables(request: Request, query: Paging) -> Page[dict[str, Any]]:
    """The tables being played, newest first."""
    return paged([record.summary() for record in host_of(request).records()], query)


@api("POST", "/api/tables/seating")
def table_seating(request: Request, body: ScenarioChoice) -> dict[str, list[str]]:
    """A scenario's teams, each with the characters to whom a seat can be given."""
    scenario = sent_scenario(request.app.state.store, body.scenario, body.text, body.files).scenario
    return {
        team: [name for name, sheet in scenario.character.items() if sheet.team == team]
        for team in scenario.team
    }


@api("POST", "/api/tables")
async def open_table(request: Request, body: NewTable) -> OpenedTable:
    """Open a live table. Policies play whoever has no seat."""
    rules = await trio.to_thread.run_sync(_rules_for, request.app.state.store, body)
    players = {name: _PLAYERS[kind] for name, kind in body.seats.items() if kind in _PLAYERS}
    charter, tokens = make_charter(
        rules, players, typed_dice=body.typed_dice, turn_seconds=body.turn_seconds
    )
    record = (await host_of(request).open(rules, charter)).record
    return OpenedTable(record.session, tokens.gm, tokens.seats, tokens.audience, record.commitment)


def _rules_for(store: Store, table: NewTable) -> Rulebook:
    policies = {name: kind for name, kind in table.seats.items() if kind not in _PLAYERS}
    for kind in policies.values():
        if kind.partition(":")[0] not in BUILT_IN:
            hint = suggestion(kind, [*_PLAYERS, *BUILT_IN])
            raise TurnwrightError(f"seats: nobody plays as '{kind[:80]}'. {hint}")
    if table.text and table.text.strip():
        return _seated(sent_scenario(store, table.scenario, table.text, table.files), policies)
    return _seated(_bundled(table.scenario), policies)


@cache
def _bundled(name: str) -> Rulebook:
    """Loading takes longer than all else that opens a table."""
    return load_text(bundled_text(name), name)


def _seated(rules: Rulebook, policies: dict[str, str]) -> Rulebook:
    # A team's policy replaces its members' own, so it has to come before theirs.
    names = sorted(policies, key=lambda name: name not in rules.scenario.team)
    return with_policies(rules, [f"{name}={policies[name]}" for name in names])


@api("GET", "/api/tables/{session}")
async def see_table(request: Request, session: str) -> dict[str, Any]:
    """The table as the token's holder may see it, or with no token as a spectator does.

    Each of `commands` is legal, and can be posted back as it is. The `seed` shows at the end.
    """
    record, seat = await admit(request, session, table_token(request))
    welcome(request, record, seat)
    return record.outlook(seat)


def welcome(connection: HTTPConnection, record: TableRecord, seat: Seat) -> None:
    if table := host_of(connection).table(record.session):
        table.welcome(seat)


@api("GET", "/api/tables/{session}/desk")
async def see_desk(request: Request, session: str) -> dict[str, Any]:
    """A seat's `sheets`, and while it has to choose, the `forms` that its commands can take."""
    record, seat = await admit(request, session, table_token(request))
    return {"seq": record.seq, **desk_of(record, seat)}


@api("POST", "/api/tables/{session}/close")
async def close_table(request: Request, session: str, body: Closing) -> Acknowledgement:
    """For the operator, when the GM's link is lost. To close a table twice does no harm."""
    if not body.confirm:
        raise TurnwrightError("confirm: a table is closed only if this is true.")
    record = await host_of(request).record(session)
    with suppress(StaleError):
        await give(request, record, record.charter.gm, Submission(0, Move("close")))
    return Acknowledgement(record.seq)


@api("POST", "/api/tables/{session}/commands")
async def give_command(request: Request, session: str, body: Submission) -> Acknowledgement:
    """Give a command. The answer comes once it is on disk.

    409 if `seq` is not the table's, 422 if the rules refuse it, 401 or 403 for a wrong token.
    """
    record, seat = await admit(request, session, table_token(request))
    return Acknowledgement(await give(request, record, seat, body))


async def give(
    connection: HTTPConnection, record: TableRecord, seat: Seat, sent: Submission
) -> int:
    require_playing(record, seat)
    if table := host_of(connection).table(record.session):
        return await table.give(seat, sent.seq, sent.command)
    raise stopped(record)


@api("POST", "/api/tables/{session}/preview")
async def preview_command(request: Request, session: str, body: PreviewRequest) -> Preview:
    """Whether one of a seat's commands is legal, and what it would roll. Nothing is logged."""
    record, seat = await admit(request, session, table_token(request))
    command = body.command.command(record.to_act(seat) or "")
    require_playing(record, seat)
    if error := forbidden(record, seat, command):
        raise error
    if seat.kind == "gm" or command.action in (OWN_DICE, ROLL_DICE):
        raise TurnwrightError("Only a character's commands have a preview.")
    if refusal := objection(record.state, as_understood(record.state, command)):
        return Preview(as_heard(record.state, command, refusal)._asdict(), None)
    state, command, dice = record.state, command._replace(details=None), None
    if roll := roll_to_type(state, command):
        dice = {"count": dice_in(roll.pool), "sides": roll.sides, "pool": summed(roll.pool)}
    area = area_of(state, command)
    chances = await chances_of(state, record.events, command) if body.chances else None
    return Preview(None, dice, area, chances)
