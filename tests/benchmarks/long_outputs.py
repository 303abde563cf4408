"""Printing 20,000 rows, and the report of one session with over 100,000 events.

Each figure is a whole command's CPU time or peak memory, so it needs a POSIX system.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import interleaved, report

ENDLESS = """
rules = "rings"
board.size = [24, 16]
team = { red = {}, blue = {} }
ability.bow = { kind = "attack", roll = ["might"], damage = 2, range = 30 }
creature.archer = { hp = 1000000, stats.might = 3, abilities = ["bow"] }
character.R = { like = "archer", team = "red", count = 20, at = [0, 0, 4, 15] }
character.B = { like = "archer", team = "blue", count = 20, at = [19, 0, 23, 15] }
options.core.round_cap = 200
"""
ROWS = "SELECT * FROM events LIMIT 20000"


def main():
    with TemporaryDirectory() as folder:

        def cost(*words):
            """CPU seconds, and peak memory."""
            command = [sys.executable, "-m", "turnwright", *words, "--store", f"{folder}/store"]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                _, status, usage = os.wait4(process.pid, 0)
            assert status == 0, words
            return usage.ru_utime + usage.ru_stime, usage.ru_maxrss

        scenario = Path(folder, "endless.toml")
        scenario.write_text(ENDLESS)
        played = cost("playtest", str(scenario), "-n", "1", "--seed", "1", "--workers", "1")
        reported = cost("report", "latest", "-o", f"{folder}/report.html")
        seconds = f"{reported[0]:.1f} s against {played[0]:.1f} s."
        report("Its report over its playtest", reported[0] / played[0], most=2, detail=seconds)
        report("The same in peak memory", reported[1] / played[1], most=1.25)
        table, as_json = interleaved(
            lambda: cost("sql", ROWS)[0], lambda: cost("sql", ROWS, "--json")[0], repeats=3
        )
        seconds = f"{table:.1f} s against {as_json:.1f} s."
        report("20,000 rows as a table over JSON", table / as_json, most=1.5, detail=seconds)


if __name__ == "__main__":
    main()
