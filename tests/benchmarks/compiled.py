"""What compiling play with mypyc would gain. It needs a C compiler, and some minutes.

The state, its characters, the rulebook, the game, the dice, the view, the boards, the actors and
greedy's advice are native classes here. These cannot be:

- Events. Most have the metaclass `Recurring`, which no native class may have. And msgspec reads
  every kind from a log by its annotations, which a native class does not keep.
- `Command`, and the scenario's `Sheet` and `Ability`, which are read by their annotations too.
- `Lots` and `Outlook`, which extend `dict`.
- `Table`, whose module has an asynchronous generator.

The build plays the same sessions, but is not fit to install. It enforces annotations as it runs, so
it refuses a condition that gives its words as a template and facts, as those of 1.0 may.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.decisions import WORKLOADS
from tests.benchmarks.measuring import interleaved, report
from tests.benchmarks.native_classes import rewritten

ROOT = Path(__file__).parents[2]
PACKAGES = ("events", "engine", "actors", "analytics", "turnwright", "tests")
# A gain of less would not pay for a second kind of build.
WORTH_OFFERING = 1.4
# By folder, the modules in which play spends its time.
HOT = {
    "events": "codec log",
    "engine": "limits",
    "engine/board": "base grid plane",
    "engine/dice": "base keyed",
    "engine/kernel": "decide game numbers rulebook state",
    "engine/kernel/evolve": "changes combat registry table",
    "engine/mechanics": "abilities budget commands fight_end health lingering movement opening "
    "placing rolls space statuses turns",
    "engine/planning": "attacks centimetres healing kit lessons situation squares viewpoint "
    "walking",
    "engine/games/aubaine": "karma memory advice/reserves",
    "engine/games/rings": "attack convince move resuscitate roll surrender threaten",
    "engine/games/rings/advice": "attack examine support surrender threaten",
    "engine/games/ruins": "attack doubles engagement exhaustion move turn",
    "engine/games/ruins/advice": "cast fighting recover",
    "actors": "character mailbox view",
    "actors/policies": "base situations greedy/policy",
}
MODULES = [f"{folder}/{name}.py" for folder, names in HOT.items() for name in names.split()]

# Answers each line with a rate. Its first run checks the digest, and fills the caches.
PLAYER = """
import sys
from tests.benchmarks.decisions import WORKLOADS, load, play_once
sessions, _, expected = WORKLOADS[sys.argv[1]]
rules = load(sys.argv[1])
assert play_once(rules, sessions, seed=1).digest == expected, "The digest has changed."
print("ready", flush=True)
for seed, _ in enumerate(sys.stdin, start=2):
    print(play_once(rules, sessions, seed).rate, flush=True)
"""


def build(folder):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    for module in MODULES:
        source = (ROOT / module).read_text(encoding="utf-8")
        (folder / module).write_text(rewritten(source), encoding="utf-8")
    command = [sys.executable, "-m", "mypyc", "--follow-imports=silent", *MODULES]
    settings = {**os.environ, "MYPYC_OPT_LEVEL": "2", "MYPYC_DEBUG_LEVEL": "0"}
    done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)


@contextmanager
def _player(folder, name):
    """Gives a function that plays a workload once more with the code in `folder`."""
    command, pipe = [sys.executable, "-c", PLAYER, name], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:
        if not process.stdout.readline():
            raise SystemExit(f"The code in {folder} could not play {name} as it should.")

        def rate():
            print(file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield rate


def compare(folder, name):
    with _player(ROOT, name) as plain_rate, _player(folder, name) as compiled_rate:
        plain, compiled = interleaved(plain_rate, compiled_rate)
    detail = f"{compiled:,.0f} decisions/s against {plain:,.0f}."
    report(f"{name}, compiled", compiled / plain, least=WORTH_OFFERING, detail=detail)


def main():
    with TemporaryDirectory() as folder:
        build(Path(folder))
        print(f"Compiled {len(MODULES)} modules.", flush=True)
        for name in WORKLOADS:
            compare(folder, name)
