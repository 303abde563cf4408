"""A campaign of 100,000 messages: its pages against reading its events, and the memory they take.

Every message has a roll or a result, which is more than a real log has. Times are processor time.
`python -m tests.benchmarks.campaigns STORE` measures the newest run of a store that you have.
"""

import os
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from starlette.testclient import TestClient

from events.store import Store
from tests.benchmarks.measuring import report, scratch_store, timed
from tests.campaigns import evenings
from tests.records import store_campaign
from turnwright.operations.records.dashboard import SECTIONS
from turnwright.operations.records.stored import open_campaign
from turnwright.web.app import create_app


def fill(path):
    store_campaign(Store(path), *evenings(Random(1), how_many=200, fights=6))


def measure(store):
    os.environ["TURNWRIGHT_LOG"] = "warning"
    run = store.run("latest").id
    bare, events = timed(lambda: sum(len(e.moments) for e in open_campaign(store, run)[1]))
    print(f"Reading {events:,} events: {bare:.2f} s.")
    pages = [*SECTIONS, "moments?what=dice", "evenings?character=Ash", "overview?secrets=true"]
    addresses = [*(f"/runs/{run}/{page}" for page in pages), f"/api/runs/{run}/report"]
    with TestClient(create_app(store), "http://localhost", backend="trio") as client:
        for address in [*addresses, addresses[0]]:
            taken, answer = timed(lambda at=address: client.get(at).raise_for_status())
            detail = f"{taken:.2f} s, {len(answer.content) / 1e6:.1f} MB."
            report(f"  {address.rpartition('/')[2]}", taken / bare, most=3, detail=detail)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    report("Peak memory", peak, most=500, unit=" MB")


def main():
    if sys.argv[1:]:
        measure(Store(sys.argv[1]))
        return
    # Each in a process of its own, so that the import's memory is not counted.
    with scratch_store() as store, ProcessPoolExecutor(1) as pool:
        pool.submit(fill, store.path).result()
        subprocess.run([sys.executable, "-m", __spec__.name, store.path], check=True)


if __name__ == "__main__":
    main()
