"""200 live tables with remote bots while a playtest runs, against one table on an idle service.

Each bot is the example's, and plays red against greedy in rings-mirror over its WebSocket. The
bots play at a quick person's pace, and then five times as fast. A table that ends is replaced.
Latency runs from sending a command to its acknowledgement, and includes the sync and greedy's play.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx2
import trio
from trio_websocket import open_websocket_url

from examples.remote_bot import choose
from tests.benchmarks.measuring import report
from tests.turnwright.web.service import running

TABLES = 200
SECONDS = 25
# How long a bot thinks, on average.
PACES = (5.0, 1.0)
# The single table is hurried, to give enough commands for a 99th percentile.
PACE_ALONE = 0.02


async def bot(service, http, phase, go, task_status):
    asked = {"scenario": "rings-mirror", "seats": {"red": "remote"}}
    while True:
        table = (await http.post("/api/tables", json=asked)).raise_for_status().json()
        url = f"{service.url.replace('http', 'ws')}/api/tables/{table['session']}/socket"
        async with open_websocket_url(url) as socket:
            await socket.send_message(json.dumps({"token": table["seats"]["red"]}))
            task_status.started()
            task_status = trio.TASK_STATUS_IGNORED
            await go.wait()
            while not (message := json.loads(await socket.get_message())).get("ended"):
                if message.get("commands"):
                    order = json.dumps({"seq": message["seq"], "command": choose(message)})
                    await trio.sleep(random.uniform(0, 2 * phase.pace))
                    sent = time.perf_counter()
                    await socket.send_message(order)
                    answer = json.loads(await socket.get_message())
                    phase.latencies.append(time.perf_counter() - sent)
                    assert answer["type"] == "ack", answer


async def hold(service, tables, paces, playtest=None):
    """The latencies at each pace, and the service's memory at the end."""
    phase, go, found = SimpleNamespace(), trio.Event(), []
    # A connection that is kept may be closed by the service just as it is used again.
    fresh = httpx2.Limits(max_keepalive_connections=0)
    client = httpx2.AsyncClient(base_url=service.url, timeout=120, limits=fresh, trust_env=False)
    async with client as http, trio.open_nursery() as nursery:
        with trio.fail_after(300):
            for _ in range(tables):
                await nursery.start(bot, service, http, phase, go)
        if playtest:
            await nursery.start(trio.run_process, playtest)
        go.set()
        for pace in paces:
            phase.pace, phase.latencies = pace, []
            await trio.sleep(SECONDS)
            found.append(phase.latencies)
        megabytes = resident_megabytes(service.process.pid)
        nursery.cancel_scope.cancel()
    return found, megabytes


def percentile(latencies, which):
    return 1000 * quantiles(latencies, n=100)[which - 1]


def in_words(latencies):
    median, slow = percentile(latencies, 50), percentile(latencies, 99)
    return f"{slow:.1f} ms (median {median:.1f}, {len(latencies):,} commands)"


def resident_megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def main():
    with TemporaryDirectory() as folder, running(Path(folder) / "store") as service:
        playtest = [sys.executable, "-m", "turnwright", "playtest", "rings-mirror", "--json"]
        playtest += ["-n", "1000000", "--workers", "1", "--store", str(service.store)]
        [alone], before = trio.run(hold, service, 1, [PACE_ALONE])
        crowds, after = trio.run(hold, service, TABLES, PACES, playtest)
    for pace, crowded in zip(PACES, crowds, strict=True):
        report(
            f"99th percentile of latency, {TABLES} tables thinking {pace:g} s against one table",
            percentile(crowded, 99) / percentile(alone, 99),
            most=10,
            detail=f"{in_words(crowded)} against {in_words(alone)}.",
        )
    report(
        "Memory for each live session",
        (after - before) / TABLES,
        most=1,
        unit=" MB",
        detail=f"The service grew from {before:.0f} to {after:.0f} MB.",
    )


if __name__ == "__main__":
    main()
