"""200 live tables with remote bots while a playtest runs, against one table on an idle service.

Each bot is the example's, and plays red against greedy in rings-mirror over its WebSocket. It
thinks for a second on average. A table that ends is replaced. Latency runs from sending a command
to its acknowledgement, so it includes the sync and greedy's replies.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import httpx
import trio
from trio_websocket import open_websocket_url

from examples.remote_bot import choose
from tests.benchmarks.measuring import report
from tests.turnwright.web.service import running

TABLES = 200
SECONDS = 30
THINKING_SECONDS = 1.0
# The single table is hurried, to give enough commands for a 99th percentile.
ALONE_SECONDS, ALONE_THINKING_SECONDS = 15, 0.02


async def bot(service, http, thinking, go, latencies, task_status):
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
                    await trio.sleep(random.uniform(0, 2 * thinking))
                    sent = time.perf_counter()
                    await socket.send_message(order)
                    answer = json.loads(await socket.get_message())
                    latencies.append(time.perf_counter() - sent)
                    assert answer["type"] == "ack", answer


async def hold(service, tables, seconds, thinking, playtest=None):
    """The percentiles of latency in milliseconds, the commands, and the service's memory."""
    latencies, go = [], trio.Event()
    # A connection that is kept may be closed by the service just as it is used again.
    fresh = httpx.Limits(max_keepalive_connections=0)
    client = httpx.AsyncClient(base_url=service.url, timeout=120, limits=fresh, trust_env=False)
    async with client as http, trio.open_nursery() as nursery:
        with trio.fail_after(300):
            for _ in range(tables):
                await nursery.start(bot, service, http, thinking, go, latencies)
        if playtest:
            await nursery.start(trio.run_process, playtest)
        go.set()
        await trio.sleep(seconds)
        megabytes = resident_megabytes(service.process.pid)
        nursery.cancel_scope.cancel()
    return [1000 * cut for cut in quantiles(latencies, n=100)], len(latencies), megabytes


def resident_megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def main():
    with TemporaryDirectory() as folder, running(Path(folder) / "store") as service:
        playtest = [sys.executable, "-m", "turnwright", "playtest", "rings-mirror", "--json"]
        playtest += ["-n", "1000000", "--workers", "1", "--store", str(service.store)]
        alone, few, before = trio.run(hold, service, 1, ALONE_SECONDS, ALONE_THINKING_SECONDS)
        crowded, many, after = trio.run(hold, service, TABLES, SECONDS, THINKING_SECONDS, playtest)
    report(
        f"99th percentile of latency, {TABLES} tables against one",
        crowded[98] / alone[98],
        most=10,
        detail=f"{crowded[98]:.1f} ms over {many:,} commands, against {alone[98]:.1f} ms over "
        f"{few:,}. Medians: {crowded[49]:.1f} and {alone[49]:.1f} ms.",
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
