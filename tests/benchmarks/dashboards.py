"""Each dashboard page against a bare DuckDB aggregate, with nothing remembered in memory.

The findings are timed twice: as a playtest leaves them, with their measurements in the store's
cache, and without that file, when the page has to work everything out and write it.

`python -m tests.benchmarks.dashboards STORE` measures the newest run of a store that you have.
"""

import os
import sys
import time
from functools import partial

from starlette.testclient import TestClient

from analytics.charts import source
from analytics.database import Database
from analytics.findings import findings_cache
from engine.scenario.load import load
from events.store import Store
from tests.benchmarks.measuring import interleaved, play, report, scratch_store, timed
from turnwright.web.app import create_app


def bare(store, run):
    with Database(store, [run]) as database:
        return database.query("SELECT kind, count(*) AS n, sum(amount) FROM events GROUP BY kind")


def _first_time(work):
    source._place_for.cache_clear()
    return timed(work, time.perf_counter)[0]


def measure(store):
    os.environ["TURNWRIGHT_LOG"] = "warning"
    run = store.run("latest").id
    with TestClient(create_app(store), "http://localhost", backend="trio") as client:

        def visit(page):
            client.get(f"/runs/{run}/{page}").raise_for_status()

        def visit_uncached_findings():
            store.cache.path(run, findings_cache.FILE).unlink(missing_ok=True)
            visit("findings")

        sections = [*client.get(f"/api/runs/{run}").json()["sections"], "sessions"]
        pages = {section: partial(visit, section) for section in sections}
        # In this order, so that the first leaves the file for the second.
        pages["findings, worked out from the events"] = visit_uncached_findings
        pages["findings, from the store's cache"] = partial(visit, "findings")
        works = [partial(bare, store, run), *pages.values()]
        peer, *seconds = interleaved(*(partial(_first_time, work) for work in works))
    events = sum(row["n"] for row in bare(store, run))
    print(f"A bare aggregate over {events:,} events: {peer:.2f} s.")
    for page, taken in zip(pages, seconds, strict=True):
        most = round(max(3, 0.5 / peer), 1)
        report(f"  {page}", taken / peer, most=most, detail=f"{taken:.2f} s.")


def main():
    if sys.argv[1:]:
        measure(Store(sys.argv[1]))
        return
    with scratch_store() as store:
        play(store, load("caravan"), 1_200, workers=None)
        measure(store)


if __name__ == "__main__":
    main()
