"""A bot's view is made part by part, and says the same whenever a part is read."""

import copy

import pytest

from actors.policies.bots import BotView
from actors.policies.greedy import GreedyPolicy
from actors.policies.random import RandomPolicy
from actors.view import View
from engine.kernel.candidates import candidates
from engine.kernel.game import Game
from engine.scenario.load import bundled_names
from events.command import GM, Command
from tests.actors.conversations import RIPOSTE, STRIKE
from tests.actors.policies.seats import glade, next_choice, view_of
from tests.engine.effects.support import Yard
from tests.support import briefly, rulebook

PARTS = ("state", "offer", "news", "greedy", "opponents", "abilities", "board", "candidates")


def bot_view(game):
    return BotView(view_of(game), GreedyPolicy())


def all_of(view):
    slip = Command(view.name, "attack", ("Nobody",), ("sword",))
    return [*(getattr(view, part) for part in PARTS), view.random.random(), view.check(slip)]


def test_what_is_not_read_is_not_made(monkeypatch):
    game = glade()
    for dear in ("guess", "snapshot", "news"):
        monkeypatch.delattr(View, dear)
    view = bot_view(game)
    assert view.greedy == next_choice(game) and view.greedy in view.candidates


@pytest.mark.parametrize(
    "begin",
    [glade, lambda: Yard(RIPOSTE, by_hand=False).game],
    ids=["rings", "data rules with offers"],
)
def test_a_view_that_is_kept_still_shows_its_own_moment(begin):
    game, kept, read_at_once = begin(), [], []
    while game.state.decider and len(kept) < 25:
        kept.append(bot_view(game))
        read_at_once.append(all_of(bot_view(game)))
        game.submit(bot_view(game).greedy)
        if len(kept) == 5:
            assert game.submit(Command(GM, "undo")) is None
    assert len(kept) > 10
    assert [all_of(view) for view in kept] == read_at_once


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_outlives_its_view(duplicate):
    game = glade()
    assert all_of(duplicate(bot_view(game))) == all_of(bot_view(game))


@pytest.mark.parametrize("name", [*bundled_names(), "journey", "circus"])
def test_candidates_are_those_of_the_guessed_world(name):
    """In most fights they are taken from the real game, which must then betray nothing."""
    rules = briefly(name) if name in bundled_names() else rulebook(name)
    game, greedy = Game(rules, b"seed").begin(), GreedyPolicy()
    for choice in range(25 if rules.resolver else 120):
        if not game.state.decider:
            break
        real = view_of(game)
        if choice % 3 == 0:
            assert bot_view(game).candidates == candidates(real.guess(), real.name)
        game.submit((RandomPolicy() if rules.resolver or choice % 2 else greedy).choose(real))


def test_a_rule_about_hidden_hp_does_not_show_in_the_candidates():
    finisher, strike = 'ability.sword.when = "target.hp < 5000"', Command("Ann", **STRIKE)
    game = Yard(finisher, "Rex.hp = 7919", by_hand=False).game
    assert not view_of(game).is_legal(strike)
    assert strike in bot_view(game).candidates
