"""A policy that goes wrong loses its turn, visibly, and never the run."""

import json

import pytest

from actors.character import MOST_REFUSALS
from actors.policies.registry import make_policies
from actors.session import play_out
from engine.kernel.game import Game
from engine.kernel.replay import Replay
from events.command import GM, Command
from events.kinds.table import Forfeited, TurnStarted
from tests.running import duel, playtest_words


class Scripted:
    def __init__(self, choose):
        self.choose = choose


def play_as_ash(choose):
    rules = duel()
    return play_out(Game(rules, b"seed").begin(), make_policies(rules) | {"Ash": Scripted(choose)})


@pytest.mark.parametrize(
    ("choose", "reason"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (lambda view: None, "not a command"),
        (lambda view: "attack", "not a command"),
        (lambda view: Command("Birch", "end"), "not a command of its own"),
        (lambda view: Command(GM, "undo"), "not a command of its own"),
        (lambda view: Command("Ash", "fly"), f"had {MOST_REFUSALS} commands refused"),
        (lambda view: Command("Ash", "move", to=(99, 99)), f"had {MOST_REFUSALS} commands refused"),
    ],
)
def test_a_bad_policy_forfeits_each_turn_and_the_session_ends(choose, reason):
    game = play_as_ash(choose)
    turns = [e for e in game.events if type(e) is TurnStarted and e.actor == "Ash"]
    forfeits = [event for event in game.events if type(event) is Forfeited]
    assert len(forfeits) == len(turns) > 0
    assert all(event.actor == "Ash" and reason in event.reason for event in forfeits)
    assert game.state.winner == "blue"
    assert Replay(game.log()).state() == game.state


def pace(view):
    return Command("Ash", "move", to=(1 - view.me.at[0], 0))


def test_a_policy_that_never_ends_its_turn_has_it_ended():
    game = play_as_ash(pace)
    assert game.state.winner == "blue"
    assert any(type(event) is Forfeited for event in game.events)


def test_even_legal_commands_cannot_go_on_for_ever(monkeypatch):
    monkeypatch.setattr("actors.character.MOST_COMMANDS", 1)
    game = play_as_ash(pace)
    assert Forfeited("Ash", "gave 1 commands in one turn", "core.forfeit") in game.events
    assert game.state.decided


BAD_BOTS = """
class Raises:
    def choose(self, view):
        raise ValueError("no idea")

class Exits:
    def choose(self, view):
        raise SystemExit

class Babbles:
    def choose(self, view):
        return view.greedy._replace(targets=object(), to="here")
"""


@pytest.mark.parametrize("bot", ["Raises", "Exits", "Babbles"])
def test_a_run_warns_of_forfeits_and_diagnostics_say_where(desk, monkeypatch, bot):
    (desk.folder / "bad.py").write_text(BAD_BOTS)
    monkeypatch.setenv("TURNWRIGHT_LOG", "info")
    with desk.start(*playtest_words(3), "--workers", 1, "--policy", f"red=bad.py:{bot}") as command:
        out, err = command.communicate()
    assert command.returncode == 0
    assert "3 sessions" in out
    assert "Warning: Ash lost" in err

    run = desk.json("runs")[0]["run"]
    lines = [json.loads(line) for line in err.splitlines() if line.startswith("{")]
    assert {(line["event"], line["run"], line["session"], line["character"]) for line in lines} == {
        ("turn forfeited", run, f"{run}-{index}", "Ash") for index in range(3)
    }
