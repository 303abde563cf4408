"""The pages of an imported log, apart from its dashboards."""

from pathlib import Path
from typing import Any

from attrs import frozen
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engine.kernel.viewers import file_name, file_warning
from events.command import GM
from events.errors import TurnwrightError
from events.output import write_file
from events.store import Run
from turnwright.operations.records.names import list_names
from turnwright.operations.records.stored import RECORD
from turnwright.operations.records.unusual import COLUMNS, beside_playtest, in_words
from turnwright.web.dashboards.campaign import campaign_page, open_campaign_dashboard
from turnwright.web.plumbing.api import Number, read_query
from turnwright.web.plumbing.pages import joined, page, templates
from turnwright.web.records.api import DisputeQuery, Secrets, disputes_of, timeline_of

_RUNS_TO_CHOOSE = 30


@frozen(kw_only=True)
class _ChecksQuery(DisputeQuery):
    fight: Number | None = None


def timeline_page(request: Request, session: str) -> Response:
    told = timeline_of(request, session, read_query(request, Secrets))
    index, stored = int(told["session"].partition("-")[2]), _run(request, told["run"]).stored
    neighbours = [f"{told['run']}-{n}" if 0 <= n < stored else None for n in (index - 1, index + 1)]
    secrets = told["viewer"] == GM
    return page(request, "records/timeline.html", told=told, neighbours=neighbours, secrets=secrets)


def write_timeline(told: dict[str, Any], path: Path) -> Path:
    """As one file. If `path` is a folder, it is named for its view."""
    html = templates.get_template("records/timeline_file.html").render(
        told=told,
        warning=file_warning(told["viewer"]),
        styles=joined("base.css", "records/records.css"),
    )
    if path.is_dir():
        path /= file_name(told["session"], told["viewer"], ".html")
    write_file(path, html.encode(errors="replace"))
    return path


def _run(request: Request, run: str) -> Run:
    found: Run = request.app.state.store.run(run)
    return found


def _latest(request: Request, source: str) -> list[Run]:
    runs: list[Run] = request.app.state.store.runs()
    return [run for run in reversed(runs) if run.source == source][:_RUNS_TO_CHOOSE]


def _import(request: Request) -> Response:
    return page(request, "records/import.html", campaigns=_latest(request, RECORD))


def _checks(request: Request) -> Response:
    run, query = _run(request, request.path_params["run"]), read_query(request, _ChecksQuery)
    checked, beside, problem = disputes_of(request, run.id, query), None, None
    if query.playtest:
        store = request.app.state.store
        try:
            beside = beside_playtest(store, run.id, query.playtest, query.fight, query.secrets)
        except TurnwrightError as error:
            problem = str(error)
    return campaign_page(
        request,
        open_campaign_dashboard(request, run.id),
        "records/checks.html",
        "checks",
        query=query,
        checked=checked,
        playtests=_latest(request, "playtest"),
        beside=beside,
        table=(COLUMNS, [in_words(figure) for figure in beside["figures"]] if beside else []),
        problem=problem,
    )


def _names(request: Request) -> Response:
    board = open_campaign_dashboard(request, request.path_params["run"])
    names = list_names(board.store, board.run.id, secrets=board.secrets)
    return campaign_page(request, board, "records/names.html", "names", names=names)


routes = [
    Route("/import", _import),
    Route("/runs/{run}/checks", _checks),
    Route("/runs/{run}/names", _names),
]
