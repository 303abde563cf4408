"""A real `turnwright serve` on a free loopback port, for tests to talk to."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2
from attrs import frozen


@frozen
class Service:
    url: str
    store: Path
    log: Path
    process: subprocess.Popen
    http: httpx2.Client


@contextmanager
def running(store, *options, env=None):
    log = store.with_name(f"{store.name}.log")
    command = [sys.executable, "-m", "turnwright", "serve", "--port", "0", "--store", str(store)]
    inherited = {key: value for key, value in os.environ.items() if "TURNWRIGHT" not in key}
    with (
        log.open("ab") as errors,
        subprocess.Popen(
            [*command, *options],
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            env=inherited | (env or {}),
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, log.read_text()
            with httpx2.Client(base_url=address[0], timeout=60, trust_env=False) as http:
                yield Service(address[0], store, log, process, http)
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
