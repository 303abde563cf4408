"""A table for rule tests: give it a scenario, play rows with scripted dice, look at the events."""

import functools
import tomllib
from pathlib import Path

from actors.session import play_out
from engine.dice import session_seed
from engine.kernel.game import Game
from engine.kernel.resolution import doing_nothing
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_text, load, load_data
from events.command import GM, Command, Details
from turnwright.rules import RINGS, Mechanic

SCENARIOS = Path(__file__).parent / "scenarios"
# Rules that shape what others do, and that no event or refusal cites.
NEVER_CITED = {
    "aubaine.rhythm",
    "core.revision",
    "rings.hidden",
    "rings.threat_penalty",
    "ruins.recover_cap",
    "ruins.text",
}
FIFTHS_FOES = {"5e-day": "Worg", "5e-dragon": "Dragon", "5e-goblins": "Archer"}
_scenes = []


def rulebook(scenario, *overrides):
    """An override that starts with a capital is a character's, as in "Ila.hp=3"."""
    overrides = [f"character.{text}" if text[0].isupper() else text for text in overrides]
    return load(SCENARIOS / f"{scenario}.toml", overrides)


def command(row, modifier=0):
    """From "who,action,target,using,to,dice". Without dice, none may be called for."""
    who, action, targets, using, to, dice = [*row.split(","), "", "", "", ""][:6]
    faces = tuple(tuple(map(int, group.split())) for group in dice.split("/"))
    return Command(
        who,
        action,
        tuple(targets.split("+")) if targets else (),
        tuple(using.split("+")) if using else (),
        tuple(map(int, to.split())) or None,
        Details(dice=faces, modifier=modifier),
    )


class Scene:
    def __init__(self, scenario, *overrides, by_hand=True, seed=b"test"):
        self.game = Game(rulebook(scenario, *overrides), seed).begin(by_hand=by_hand)
        _scenes.append(self)

    @property
    def state(self):
        return self.game.state

    def __getitem__(self, name):
        return self.state.characters[name]

    def turn_of(self, name):
        """End turns until it is that character's. Returns the events of doing so."""
        first = len(self.game.events)
        while self.state.decider not in (None, name) and name != GM and not self[name].down:
            self.game.submit(doing_nothing(self.state, self.state.decider))
        return self.game.events[first:]

    def play(self, *rows, modifier=0):
        """Every row must be accepted. Returns the events that the last one led to."""
        for row in rows:
            self.turn_of(row.partition(",")[0])
            first = len(self.game.events)
            refusal = self.game.submit(command(row, modifier))
            assert refusal is None, f"{row}: {refusal}"
        return self.game.events[first + 1 :]

    def refusal(self, row, *, wait_for_turn=True):
        """The row must be refused and change nothing. Returns the rule that it breaks."""
        if wait_for_turn:
            self.turn_of(row.partition(",")[0])
        before = self.state.copy()
        refusal = self.game.submit(command(row))
        assert refusal is not None, f"{row} was accepted"
        before.seq += 1
        assert self.state == before
        return refusal.rule


def only(kind, events):
    return [event for event in events if type(event) is kind]


def covers(*rules):
    """Say which rules a test is for. It fails unless its events or refusals cite them all."""

    def decorate(test):
        @functools.wraps(test)
        def checked(*args, **kwargs):
            _scenes.clear()
            test(*args, **kwargs)
            cited = {getattr(e, "rule", None) for scene in _scenes for e in scene.game.events}
            assert set(rules) - NEVER_CITED <= cited

        checked.rules = rules
        return checked

    return decorate


def play_session(rules, run_seed=0, index=0):
    """As a playtest would play it."""
    return play_out(Game(rules, session_seed(run_seed, index)).begin())


def briefly(name):
    """A bundled scenario, or a part of a slow one."""
    if name.startswith("5e-"):
        return _part_of_fifth(name)
    rules = load(name)
    if name != "aubaine-day":
        return rules
    # The ambush, the pack and a rest between them.
    staged = ("Wolf", "Lurker")
    data = rules.resolved | {"stage": [rules.resolved["stage"][at] for at in (6, 1, 0)]}
    sheets = data["character"].items()
    data["character"] = {n: s for n, s in sheets if s["team"] == "party" or n in staged}
    return load_data(data, name)


def _part_of_fifth(name):
    """A plain fighter against one of the foes, for two rounds. In the day, twice, around a rest."""
    data, foe = tomllib.loads(bundled_text(name)), FIFTHS_FOES[name]
    data["character"] = {each: data["character"][each] for each in ("Fighter", foe)}
    data["character"][foe].pop("count", None)
    if "stage" in data:
        data["stage"] = [{"fight": [foe]}, {"rest": "short"}, {"fight": [foe]}]
    data["character"]["Fighter"]["like"] = "fighter 2"
    return load_data(data, name, ["options.core.round_cap=2"])


def stored_indices(store, run):
    return {summary.index for summary in store.summaries(run)}


def scene_with(*overrides, scenario="squares", **mechanic):
    """A scene of RINGS plus one mechanic, which is made of the keyword arguments."""
    scene = Scene(scenario, *overrides)
    ruleset = RINGS.plus("more", Mechanic(rules=(), **mechanic))
    scene.game = Game(Rulebook(scene.game.rules.scenario, ruleset), b"test").begin(by_hand=True)
    return scene
