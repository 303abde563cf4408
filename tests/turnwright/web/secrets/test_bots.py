"""All that a Python bot is given, searched for the marks."""

import pytest

from actors.memory import Memory
from actors.policies.bots import BotView
from actors.view import View
from engine.kernel.game import Game
from engine.scenario.load import load
from events.command import Command
from tests.turnwright.web.secrets.marks import SCENARIO, leaks, marks_in


@pytest.mark.parametrize("name", ["Asha", "Sentry"])
def test_a_bot_is_given_its_own_sides_secrets_and_no_others(name):
    game = Game(load(SCENARIO), b"bots").begin()
    while game.state.active != name:
        game.submit(Command(game.state.active, "end"))
    view = BotView(View(game.state, name, Memory(game, name)), Command(name, "end"))
    given = {key: repr(getattr(view, key)) for key in dir(view) if not key.startswith("_")}
    given["slip"] = repr(view.check(Command(name, "attack", ("Zebr King",), ("sword",))))
    assert marks_in(given["me"])
    assert leaks(name, given, game.seed.hex()) == {}
