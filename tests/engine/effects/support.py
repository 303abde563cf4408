"""A scene in the yard, under data rules that a test writes out."""

import copy
import tomllib
from functools import lru_cache

import pytest

from engine.kernel.game import Game
from engine.kernel.replay import Replay
from engine.kernel.resolution import doing_nothing
from engine.scenario.load import load_data
from engine.story import narrate
from events.errors import TurnwrightError
from events.kinds.combat import Damage
from tests import support
from tests.support import SCENARIOS, Scene, only

D20 = """
rules = "d20"
options = 0
game = { name = "d20", actions = 3, defence = 12 }
ability.sword = { kind = 0, roll = 0, attack = "might + melee", damage = "1d8" }
ability.bow = { kind = 0, roll = 0, attack = "grace" }
"""


def merged(data, more):
    """Under a key that holds text, a list or a table, 0 takes that key away."""
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(data.get(key), dict):
            merged(data[key], value)
        elif value == 0 and isinstance(data.get(key), str | list | dict):
            del data[key]
        else:
            data[key] = value
    return data


def rules_with(*texts, scenario="yard"):
    """Each is TOML; or one character's key, as in "Ann.hp = 3"; or the tables themselves."""
    data = tomllib.loads((SCENARIOS / f"{scenario}.toml").read_text(encoding="utf-8"))
    for text in texts:
        if isinstance(text, str):
            text = tomllib.loads(f"character.{text}" if text[0].isupper() else text)
        merged(data, copy.deepcopy(text))
    return load_data(data, scenario)


# Many tests play their rows under the same few lines, and nothing in play changes a rulebook.
_rules_with_lines = lru_cache(maxsize=16)(rules_with)


def complaint(*texts):
    with pytest.raises(TurnwrightError) as caught:
        rules_with(*texts)
    return str(caught.value)


class Yard(Scene):
    scenario = "yard"

    def __init__(self, *texts, by_hand=True, seed=b"test"):
        load = _rules_with_lines if all(isinstance(each, str) for each in texts) else rules_with
        self.game = Game(load(*texts, scenario=self.scenario), seed).begin(by_hand=by_hand)
        support._scenes.append(self)

    def turn_of(self, name):
        """An offer that is open, or that comes up on the way, stays open."""
        first = len(self.game.events)
        while not self.state.offer and self.state.active not in (None, name) and name != "GM":
            self.game.submit(doing_nothing(self.state, self.state.active))
        return self.game.events[first:]

    def next_turn_of(self, name):
        ended = self.play(f"{self.state.active},end")
        return ended + self.turn_of(name)

    @property
    def asked(self):
        offer = self.state.offer
        return offer and (offer.actor, *offer.options)


def losses(events):
    return [(event.target, event.amount) for event in only(Damage, events)]


def story(scene):
    return [narrate(state, event) for _, event, state in Replay(scene.game.log()).steps()]
