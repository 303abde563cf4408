"""What compiling the rules and greedy with mypyc would gain. It needs a C compiler."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.decisions import WORKLOADS
from tests.benchmarks.measuring import interleaved

ROOT = Path(__file__).parents[2]
PACKAGES = ("events", "engine", "actors", "analytics", "turnwright", "tests")
HOT = (
    *("engine/kernel/decide.py", "engine/kernel/game.py", "engine/kernel/evolve/[a-z]*.py"),
    *("engine/dice/keyed.py", "engine/mechanics/[a-z]*.py", "engine/games/*/[a-z]*.py"),
    *("events/log.py", "actors/policies/greedy/[a-z]*.py"),
)
# mypyc cannot take msgspec's structs or attrs' factories, or a star inside `in (...)`.
LEFT_OUT = ("plans.py", "kit.py", "surrender.py", "rulings.py", "rewards.py")

# The second of two runs, as in `decisions`, where the median passes over the first.
PLAY = """
import sys
from tests.benchmarks.decisions import WORKLOADS, load, play_once
name = sys.argv[1]
sessions, _, expected = WORKLOADS[name]
assert play_once(load(name), sessions, seed=1).digest == expected
print(play_once(load(name), sessions, seed=2).rate)
"""


def _python(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    return done.stdout


def _rate(folder, name):
    return float(_python(folder, "-c", PLAY, name))


def main():
    with TemporaryDirectory() as folder:
        for package in PACKAGES:
            shutil.copytree(ROOT / package, Path(folder, package))
        paths = [path for pattern in HOT for path in Path(folder).glob(pattern)]
        modules = [path.relative_to(folder) for path in paths if path.name not in LEFT_OUT]
        _python(folder, "-m", "mypyc", *modules)
        print(f"Compiled {len(modules)} modules.")
        for name in WORKLOADS:
            plain, compiled = interleaved(partial(_rate, ROOT, name), partial(_rate, folder, name))
            rates = f"{compiled:,.0f} decisions/s against {plain:,.0f}"
            print(f"{name}: {compiled / plain:.2f}x. {rates}.", flush=True)
