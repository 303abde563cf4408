"""For tests that run batches or the command: a quick scenario, bad bots, and real processes."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from actors.workers import Batch, Workers
from engine.scenario.load import load, load_text
from events.store import Store
from turnwright.cli import main
from turnwright.operations.playtest import PlaySettings

ROOT = Path(__file__).parents[1]
SOAK = os.environ.get("TURNWRIGHT_SOAK") == "1"
# Only a hang should ever reach it, however slow the machine.
PATIENCE_SECONDS = 120

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

DUEL = """
rules = "rings"
board.size = [4, 1]
team.red.policy = "greedy"
team.blue.policy = "greedy"
ability.sword = { kind = "attack", roll = ["might"], damage = 1 }
character.Ash = { team = "red", at = [1, 0], hp = 6, stats.might = 3, abilities = ["sword"] }
character.Birch = { team = "blue", at = [2, 0], hp = 6, stats.might = 3, abilities = ["sword"] }
"""

# Each plays as greedy does. Those that go wrong do so in their fourth session, and again
# whenever they meet it, which they tell by its first random number.
BOTS = """
import os, pathlib, time

class Slow:
    def choose(self, view):
        time.sleep(0.02)
        return view.greedy

class Rarely:
    sessions, begun = 0, False

    def choose(self, view):
        if not self.begun:
            self.begun, Rarely.sessions = True, Rarely.sessions + 1
            mark, session = pathlib.Path("cursed"), str(view.random.random())
            if Rarely.sessions == 4 and not mark.exists():
                mark.write_text(session)
            if mark.exists() and mark.read_text() == session:
                self.misbehave()
        return view.greedy

class Loops(Rarely):
    def misbehave(self):
        while True:
            pass

class Freezes(Rarely):
    def misbehave(self):
        sum(range(10**15))  # One call into C, in which no other Python thread runs.

class Crashes(Rarely):
    def misbehave(self):
        os._exit(7)

class CrashesOnce(Rarely):
    def misbehave(self):
        mark = pathlib.Path("crashed")
        if not mark.exists():
            mark.touch()
            os._exit(7)

class Hangs:
    def choose(self, view):
        pathlib.Path("hanging").touch()
        while True:
            pass

class NeverReady(Slow):
    def __init__(self):
        while True:
            pass

class Noisy:
    def choose(self, view):
        print("thinking")
        os.write(1, b"aloud\\n")
        return view.greedy
"""


def duel(*overrides):
    return load_text(DUEL, "duel", overrides)


def start_playtest(store, rules, details=None, **plan):
    """A run with nothing played yet. Its `play` takes the workers."""
    return PlaySettings(store, None, **plan).start(rules, (), **(details or {}))


def batch_of(rules, indices, seed=0, run="run"):
    return Batch(run, rules.resolved, seed, indices)


def receipts(segments):
    """By index. It fails if a session came twice."""
    found = sorted((s.index, s.receipt) for segment in segments for s in segment.summaries)
    assert len(dict(found)) == len(found)
    return dict(found)


def anonymous(results):
    """A run's results without its id, to compare them with another's."""
    return json.loads(json.dumps(results).replace(results["run"], "RUN"))


def wait_for(condition, process=None):
    """It fails at once if the `process` that should bring it about has ended."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        assert not process or process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return found


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def python(*arguments, cwd=None, **variables):
    """A process in a group of its own, which does not outlast the block."""
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def output_of(process, status=0):
    out, err = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == status, err
    assert "Traceback" not in err
    return out, err


class Desk:
    """A user's folder, with duel.toml, bots.py and a store, and the command to type there."""

    def __init__(self, folder, monkeypatch, capfd):
        self.folder, self.store_path = folder, folder / "turnwright-data"
        self._monkeypatch, self._capfd = monkeypatch, capfd
        (folder / "duel.toml").write_text(DUEL)
        (folder / "bots.py").write_text(BOTS)
        monkeypatch.chdir(folder)
        monkeypatch.delenv("TURNWRIGHT_STORE", raising=False)

    def run(self, *words, status=0):
        """In this process, which is quick. Gives stdout and stderr."""
        self._monkeypatch.setattr(sys, "argv", ["turnwright", *map(str, words)])
        self._capfd.readouterr()
        with pytest.raises(SystemExit) as exit_:
            main()
        out, err = self._capfd.readouterr()
        assert (exit_.value.code or 0) == status, err
        assert "Traceback" not in err
        return out, err

    def json(self, *words, status=0):
        return json.loads(self.run(*words, "--json", status=status)[0])

    def playtest(self, sessions, *words):
        return self.json(*playtest_words(sessions), "--workers", 1, *words)

    def play(self, sessions):
        """Stores the run that `playtest` does, but works out no results. Gives its id."""
        with Workers(1) as workers:
            test = start_playtest(
                Store(self.store_path), load("duel.toml"), sessions=sessions, seed=5
            )
            return test.play(workers).id

    def start(self, *words, **variables):
        return python("-P", "-m", "turnwright", *words, cwd=self.folder, **variables)


def playtest_words(sessions):
    return "playtest", "duel.toml", "-n", sessions, "--seed", 5
