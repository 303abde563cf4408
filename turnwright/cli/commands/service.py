"""Commands that show the store in a browser."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import (
    DEFAULT_STORE,
    Common,
    RunArgument,
    SecretsOption,
    StoreOption,
)
from turnwright.cli.output import say, show_json
from turnwright.operations.output_paths import check_output


@command
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(envvar="TURNWRIGHT_TOKEN", help="The operator's secret, asked of visitors."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that it is reached by. Repeatable."),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Serve the dashboards, replays, live tables and the API."""
    from turnwright.web import server

    def announce(address: str) -> None:
        say(f"Turnwright is at {address} (Ctrl-C stops it)")
        sys.stdout.flush()

    server.serve(store, host, port, token=token, hosts=allow_host or (), on_ready=announce)


@command
def report(
    common: Common,
    run: RunArgument = "latest",
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="[default: report-RUN.html]"),
    ] = None,
    secrets: SecretsOption = False,
) -> None:
    """Write a run's dashboard as one HTML file to send to someone."""
    from turnwright.web.reports.run_report import write_report

    run_id = common.store.run(run).id
    path = output or Path(f"report-{run_id}.html")
    check_output(path, ".html", ".htm")
    write_report(common.store, run_id, path, secrets=secrets)
    if common.as_json:
        show_json({"run": run_id, "file": str(path)})
    else:
        say(f"Wrote {path}. It opens in any browser, with no server and no network.")
