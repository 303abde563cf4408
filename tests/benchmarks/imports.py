"""Importing 100,000 messages against 10,000, in each format. It takes about four minutes."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import report
from tests.engine.records import log_files
from tests.engine.records.foundry.samples import campaign, write_db, write_leveldb

MESSAGES = 10_000
PADDING = 9_000


def written(path, texts):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(texts)
    return path


FORMATS = {
    "Foundry .db": lambda path, n: write_db(path, campaign(n, padding=PADDING)),
    "Foundry folder": lambda path, n: write_leveldb(path, campaign(n, padding=PADDING)),
    "Roll20": lambda path, n: written(path, log_files.long_roll20_page(n)),
    "Fantasy Grounds": lambda path, n: written(path, log_files.long_grounds_log(n)),
    "Roll sheet": lambda path, n: written(
        path, [log_files.sheet_csv(log_files.long_sheet_rows(n))]
    ),
}


def cost(write, messages):
    """The whole command's CPU seconds, and its peak memory in MB."""
    with TemporaryDirectory() as folder:
        log = write(Path(folder, "log"), messages)
        words = ["-m", "turnwright", "import", log, "--store", Path(folder, "store")]
        command = subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(command.pid, 0)
        assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3


def main():
    for name, write in FORMATS.items():
        (few, small), (many, large) = cost(write, MESSAGES), cost(write, 10 * MESSAGES)
        report(f"{name}: time", many / few, most=11, detail=f"{many:.0f} s against {few:.1f}.")
        report("  peak memory", large, most=500, unit=" MB", detail=f"Against {small:.0f}.")
