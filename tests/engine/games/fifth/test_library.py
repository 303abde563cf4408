"""Every entry of the library: that it loads, that it can be used, and that its creature fights."""

import re
from pathlib import Path

import pytest

from engine.dice import KeyedDice
from engine.effects.resolving import aiming
from engine.effects.resolving.resolver import program_of
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from engine.names import short_forms
from engine.scenario.contents import Contents
from engine.scenario.library import library_of
from engine.scenario.load import load_data
from events.command import Command
from events.kinds.effects import LoopStopped
from events.kinds.table import Forfeited, Refused
from tests.running import SOAK
from tests.support import only, play_session

LIBRARY = library_of("5e")
SHEETS = LIBRARY.names("creature")
KINDS = {name: LIBRARY.entry("creature", name)["about"].get("kind", "creature") for name in SHEETS}
CREATURES = [name for name in SHEETS if KINDS[name] == "creature"]
HEROES = [name for name in SHEETS if KINDS[name] == "hero"]
ABILITIES = [n for n in LIBRARY.names("ability") if not LIBRARY.entry("ability", n).get("pattern")]


def in_groups(names, size):
    groups = [tuple(names[at : at + size]) for at in range(0, len(names), size)]
    return pytest.mark.parametrize("group", groups, ids=lambda group: f"{group[0]} to {group[-1]}")


def fight(sheets, rounds=1, policy="greedy"):
    """Each stands in a row of their own, beside a foe with no end of HP."""
    characters = {}
    for row, sheet in enumerate(sheets):
        characters[f"Tried {row}"] = {"team": "tried", "at": [6, 5 * row], **sheet}
        characters[f"Post {row}"] = {
            "team": "posts",
            "at": [5, 5 * row],
            "like": "guard",
            "hp": 900,
        }
    data = {
        "rules": "5e",
        "options": {"core": {"round_cap": rounds}},
        "board": {"size": [16, 5 * len(sheets)]},
        "team": {"tried": {"policy": policy}, "posts": {"players": True, "policy": "novice"}},
        "character": characters,
    }
    return load_data(data, "library")


def test_how_much_there_is_and_how_much_of_it_is_played_whole():
    whole = [name for name in CREATURES if not Contents(LIBRARY).missing("creature", name)]
    assert (len(CREATURES), len(HEROES)) == (330, 12 * 10)
    assert len(whole) >= 265


def events_of_a_use(state, user, ability):
    """All but its price, whether or not it is allowed now."""
    after, post = state.copy(), user.replace("Tried", "Post")
    written, resolver = state.rules.abilities[ability], state.rules.resolver
    is_for_a_foe = written.aimed_at in ("enemy", "any")
    to = after.characters[post].at if aiming.takes_a_spot(written) else None
    to = (2, to[1]) if written.aimed_at == "spot" else to
    targets = () if to or written.script.area else (post if is_for_a_foe else user,)
    after.active = post if "legendary" in written.script.tags else user
    dice = KeyedDice(ability.encode())
    events = resolver.play(after, Command(user, "use", targets, (ability,), to), dice)
    while after.offer:
        events += resolver.play(after, answers_to(after.offer)[0], dice)
    assert not only(LoopStopped, events)
    return [event for event in events[1:] if event.kind not in ("pay", "use", "recharge", "invoke")]


def idle_abilities(sheets):
    """Those that come to nothing on a hurt user with a plain foe beside them."""
    rules = fight(sheets)
    state, idle = Game(rules, b"library").begin(by_hand=True).state, set()
    basic = program_of(state).game.abilities
    for name in (name for name in rules.sheets if name.startswith("Tried")):
        state.characters[name].hp = max(state.characters[name].hp // 3, 1)
        own = (each for each in rules.sheets[name].abilities if each not in basic)
        idle |= {short_forms(each)[1] for each in own if not events_of_a_use(state, name, each)}
    return idle


# Each needs something to undo, room to run, or a foe of some kind.
NEED_MORE = {
    *("lesser restoration", "greater restoration", "remove curse", "dispel magic"),
    *("pull off", "shake awake", "draw out poison", "leave wild shape"),
    *("reel", "charge", "create specter", "turn undead"),
}


@pytest.mark.parametrize("ability", sorted(NEED_MORE))
def test_what_needs_more_is_played_by_another_test(ability):
    others = set(Path(__file__).parent.glob("test_*.py")) - {Path(__file__)}
    assert any(re.search(f'[,"]{ability}[,"]', e.read_text(encoding="utf-8")) for e in others)


@in_groups(SHEETS, 10)
def test_each_ability_of_each_sheet_does_something(group):
    assert idle_abilities([{"like": name} for name in group]) <= NEED_MORE


@in_groups(ABILITIES, 40)
def test_each_shared_ability_does_something(group):
    assert idle_abilities([{"like": "cleric 10", "abilities": list(group)}]) <= NEED_MORE


@pytest.mark.soak
@in_groups(CREATURES + HEROES, 1 if SOAK else 5)
def test_each_fights_with_no_forfeit(group):
    """Greedy is too slow to try them all in every run, so that is for `make soak`."""
    rules = fight([{"like": name} for name in group], 2, "greedy" if SOAK else "novice")
    events = play_session(rules).events
    assert not (only(Forfeited, events) or only(Refused, events) or only(LoopStopped, events))
