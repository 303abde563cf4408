"""Resolves one character's commands among stand-ins, on each result of the dice.

What comes of it is kept from session to session. So that no choice depends on what was played
before, or on what is hidden, a rehearsal is built from nothing but what it is filed under.
"""

import copy
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve, fields_dict

from engine.dice import KeyedDice
from engine.dice.outcomes import outcomes_of
from engine.kernel.decide import events_of
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.scenario.model import Positive, Scenario, Sheet, Start, Team
from events.command import Command
from events.event import Event

# Each has the actor's sheet, but for what is said of them. A bystander is off the board.
ACTOR, TARGET, BYSTANDER = "actor", "target", "bystander"
_SPOTS = {ACTOR: (0, 0), TARGET: (1, 0), BYSTANDER: None}
# They are a little hurt, and so sturdy that no blow and no cure is cut short.
_HP, _MAX_HP = 10**9, 10**9 + 10**7
_SHEET_KEYS = fields_dict(Sheet).keys() - Character.fields
_TRIALS = 200

# By stand-in: what is known or guessed of them, as attributes and keys of their sheet.
Facts = Mapping[str, Mapping[str, Any]]


def bare_sheet(rules: Rulebook, sheet: Sheet) -> Sheet:
    """Without the GM's secrets, and what only sets a session up or says who plays it."""
    secrets = {a.name: a.default for a in rules.attributes.values() if a.seen_by == "gm"}
    own = {key: secrets.get(key, value) for key, value in sheet.own.items()}
    return evolve(sheet, at=(0, 0), start=Start(), policy=None, tactics=None, count=None, own=own)


def scenario_of(state: State, me: Character) -> Scenario:
    """One with nobody in it but the character, as they are now, and with no data rules."""
    rules, real = state.rules, state.rules.scenario
    sheet = bare_sheet(rules, me.sheet)
    sheet = evolve(sheet, team=me.team, hp=Positive(1), stats={**me.stats}, skills={**me.skills})
    return Scenario(
        rules=real.rules,
        options=real.options,
        board=evolve(real.board, hazard={}),
        team={name: Team(players=team.players) for name, team in real.team.items()},
        ability={name: rules.abilities[name] for name in (*sheet.held, *me.usable)},
        task=real.task,
        character=dict.fromkeys(_SPOTS, sheet),
    )


def rehearse(
    rules: Rulebook, command: Command, facts: Facts, rounded: int
) -> list[tuple[list[Event], int]]:
    """The events of each outcome, with its weight. `rules` are those of `scenario_of`."""
    scene = _scene(rules, facts)
    play = partial(events_of, scene, command)
    with suppress(Exception):
        return outcomes_of(play, rounded)
    # A rule reads the faces, or the results are too many.
    with suppress(Exception):
        dice = KeyedDice(b"rehearsal")
        return [(play(dice), 1) for _ in range(_TRIALS)]
    # A hook counts on something that a rehearsal lacks, so the action goes without them.
    scene.rules = plain = copy.copy(rules)
    plain.modify_roll, plain.on_attacked, plain.riders = (), (), defaultdict(tuple)
    with suppress(Exception):
        return outcomes_of(play, rounded)
    return [([], 1)]


def _scene(rules: Rulebook, facts: Facts) -> State:
    names = dict.fromkeys((ACTOR, TARGET, *facts))
    cast = {name: _stand_in(rules, name, facts.get(name, {})) for name in names}
    scene = State(rules, cast, phase="fight", fights=1, round=1, turn=1, active=ACTOR)
    for attribute in rules.declared.table_attributes.values():
        scene.put(attribute.name, attribute.default)
    return scene


def _stand_in(rules: Rulebook, name: str, facts: Mapping[str, Any]) -> Character:
    sheet = facts.get("sheet", rules.sheets[ACTOR])
    if changes := {key: facts[key] for key in _SHEET_KEYS & facts.keys()}:
        sheet = evolve(sheet, **changes)
    twin = Character.from_sheet(name, sheet, rules.declared)
    twin.at, twin.down, twin.hp, twin.max_hp = _SPOTS[name], name == BYSTANDER, _HP, _MAX_HP
    if name != ACTOR and "sheet" not in facts:
        others = rules.scenario.team.keys() - {twin.team}
        twin.team = twin.home = facts.get("team") or min(others, default=twin.team)
    for key in facts.keys() - _SHEET_KEYS - {"sheet", "statuses"}:
        twin.put(key, facts[key])
    twin.statuses = dict.fromkeys(facts.get("statuses", ()))
    return twin
