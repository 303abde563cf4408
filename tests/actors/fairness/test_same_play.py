"""The file's order, names and the map's orientation reach a choice only through its lots.

So if each character and spot keeps its lot, a fight that is written another way goes the same,
command for command. That shows a bias far too slight for a count of wins to find.
"""

import re

import pytest

from engine.dice import KeyedDice, Lots
from engine.kernel.candidates import open_actions, proposals
from engine.kernel.game import Game
from events.kinds.table import Declared
from tests.actors.fairness.lopsided import (
    NEW_NAMES,
    SCENARIOS,
    lopsided,
    mirrored,
    reflection,
    renamed,
    reordered,
    rules_of,
)
from tests.running import SOAK
from tests.support import play_session

pytestmark = pytest.mark.soak
CHOOSERS = ("greedy", "tactics", "search:100")
OLD_NAMES = {new: old for old, new in NEW_NAMES.items()}
AXES = ("x", "y", "diagonal")


def commands(data, policy):
    sessions = (100 if SOAK else 6) // (6 if "search" in policy else 1)
    games = [play_session(rules_of(data), 1, index) for index in range(sessions)]
    assert not {event.kind for game in games for event in game.events} & {"refusal", "forfeit"}
    return [tuple(e.command) for game in games for e in game.events if type(e) is Declared]


def old_names(value):
    if isinstance(value, str):
        return re.sub("|".join(OLD_NAMES), lambda name: OLD_NAMES[name[0]], value)
    return tuple(map(old_names, value)) if isinstance(value, tuple) else value


def images(value, image):
    if not isinstance(value, tuple):
        return value
    if len(value) == 2 and type(value[0]) is int:
        return image(*value)
    return tuple(images(part, image) for part in value)


def keep_lots(monkeypatch, as_it_was):
    lot, digest = Lots.__missing__, KeyedDice._digest
    monkeypatch.setattr(Lots, "__getitem__", lambda lots, item: lot(lots, as_it_was(item)))
    monkeypatch.setattr(KeyedDice, "_digest", lambda dice, text: digest(dice, as_it_was(text)))


@pytest.mark.parametrize("policy", [*CHOOSERS, "random"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_reordering_the_file_changes_no_command(scenario, policy):
    data = lopsided(scenario, policy)
    assert commands(reordered(data), policy) == commands(data, policy)


@pytest.mark.parametrize("policy", CHOOSERS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_renaming_changes_only_the_lots(scenario, policy, monkeypatch):
    data = lopsided(scenario, policy)
    plain = commands(data, policy)
    keep_lots(monkeypatch, old_names)
    assert list(map(old_names, commands(renamed(data), policy))) == plain


@pytest.mark.parametrize("policy", CHOOSERS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_mirroring_changes_only_the_lots(scenario, policy, monkeypatch):
    data = lopsided(scenario, policy)
    plain = commands(data, policy)
    for axis in AXES:
        image = reflection(data, axis)
        with monkeypatch.context() as patch:
            keep_lots(patch, lambda value, image=image: images(value, image))
            played = commands(mirrored(data, axis), policy)
        assert [images(command, image) for command in played] == plain, axis


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_random_draws_from_the_same_commands_however_the_fight_is_written(scenario, monkeypatch):
    """It takes each of them alike, so that is all there is to show."""

    def offers(game, back):
        state = game.state
        offered = [proposals(state, state.active, action) for action in open_actions(state)]
        return [sorted(back(tuple(command)) for command in each) for each in offered]

    data = lopsided(scenario, "random")
    played = play_session(rules_of(data), 1, 0)
    for axis in AXES:
        image = reflection(data, axis)

        def back(value, image=image):
            return old_names(images(value, image))

        def there(value, image=image):
            if isinstance(value, str):
                return re.sub("|".join(NEW_NAMES), lambda name: NEW_NAMES[name[0]], value)
            if isinstance(value, tuple) and all(isinstance(part, str) for part in value):
                return tuple(map(there, value))
            return images(value, image)

        plain = Game(played.rules, played.seed).begin()
        with monkeypatch.context() as patch:
            keep_lots(patch, back)
            other = Game(rules_of(renamed(mirrored(data, axis))), played.seed).begin()
        for command in [e.command for e in played.events if type(e) is Declared][1:]:
            assert offers(other, back) == offers(plain, lambda value: value)
            assert plain.submit(command) is None
            with monkeypatch.context() as patch:
                keep_lots(patch, back)
                assert other.submit(type(command)(*map(there, command))) is None
