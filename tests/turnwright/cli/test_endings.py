"""Neither Ctrl-C nor a reader that leaves is told as a failure."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from events.store import Store
from tests.running import PATIENCE_SECONDS, ROOT, output_of, posix_only, python, wait_for

# Presses Ctrl-C as Typer is being imported, in a way that is given as the first argument.
PRESSED_EARLY = """
import signal, sys, time

def press():
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        press()
    except KeyboardInterrupt:
        pass
    raise ImportError("initialization failed")

def in_a_finalizer():
    type("Doomed", (), {"__del__": lambda self: press()})()
    for _ in range(1000):
        time.sleep(0.01)

class Finder:
    def find_spec(self, name, *rest):
        if name == "typer":
            globals()[sys.argv.pop()]()

sys.meta_path.insert(0, Finder())
from turnwright.cli import main
main()
"""


@posix_only
@pytest.mark.parametrize("way", ["press", "disguised", "in_a_finalizer"])
def test_ctrl_c_while_the_command_is_loading(way):
    with python("-c", PRESSED_EARLY, "rules", way) as command:
        assert output_of(command, status=130) == ("", "")


@posix_only
def test_ctrl_c_as_the_workers_of_verify_start(desk):
    desk.playtest(200, "--set", "character.Ash.hp=1")
    with desk.start("verify", "--workers", 2) as command:
        children = psutil.Process(command.pid).children
        wait_for(lambda: len(children()) == 2, command)
        os.killpg(command.pid, signal.SIGINT)
        assert output_of(command, status=130) == ("", "")


def unread(desk, *words, streams=("stdout",)):
    """Runs a command whose reader has gone before it prints anything."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        return subprocess.run(
            [sys.executable, "-P", "-m", "turnwright", *map(str, words)],
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            timeout=PATIENCE_SECONDS,
            **{"stderr": subprocess.PIPE} | dict.fromkeys(streams, pipe),
        )


@pytest.mark.parametrize("words", ["--help", "runs", "results --json"])
def test_a_closed_pipe_is_no_failure(desk, words):
    desk.play(1)
    done = unread(desk, *words.split())
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_closed_pipe_hides_no_failure(desk):
    assert unread(desk, "check", "absent.toml", streams=("stdout", "stderr")).returncode == 2


def test_a_bot_that_prints_to_a_closed_pipe_loses_no_turn(desk):
    with (desk.folder / "bots.py").open("a") as file:
        file.write("class Chatty:\n    def choose(self, view): return print(1) or view.greedy\n")
    words = "playtest", "duel.toml", "-n", 1, "--policy", "red=bots.py:Chatty"
    assert unread(desk, *words, streams=("stdout", "stderr")).returncode == 0
    assert Store(desk.store_path).run("latest").finished
    assert desk.json("results")["forfeits"] == []
