"""Builds the guessed state. It shares nothing that can be changed with the real one."""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from attrs import evolve

from actors.guess.shown import Shown, as_shown
from actors.guess.strangers import guess_ability, guess_sheet, likest_ally
from engine.board.base import Board, Costs
from engine.effects.resolving.listening import FIRED
from engine.kernel.acquaintance import met, met_teams
from engine.kernel.knowledge import known_marks, knows_sheets
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.planning.clues import Clues, gather_clues
from engine.planning.stand_ins import bare_sheet
from engine.planning.viewpoint import Viewpoint
from engine.scenario.model import (
    Ability,
    Amount,
    Area,
    BoardPlan,
    Positive,
    Scenario,
    Sheet,
    Stage,
    Team,
)
from events.event import Event, Point
from events.kinds.combat import Attempted, Rolled
from events.kinds.table import Declared

# What shows of anyone, besides the attributes that are declared to.
_IN_PLAIN_SIGHT = ("team", "home", "at", "down", "downed_by", "actions_spent", "has_appeared")


def guess_world(
    real: State, view: Viewpoint, past: Iterable[Event], shown: Mapping[str, Shown]
) -> State:
    """In a fight, the guessed world ends with it."""
    rules, me, viewer, hidden = real.rules, view.me, view.name, real.rules.hides_sheets
    knows = knows_sheets(real, viewer)
    lots, lessons = view.lots, view.lessons()
    # By lot, since who is taken for whose likeness depends on the order.
    characters = {
        name: character
        for name in met(real, viewer)
        if (character := real.characters[name]).has_appeared
        or knows(name)
        or not character.sheet.arrives
    }
    everyone = sorted(characters.values(), key=lambda character: lots[character.name])
    allies = [character for character in everyone if knows(character.name)]
    owned = {name for ally in allies for name in (*ally.usable, *ally.known)}
    known = {
        name: ability
        for name, ability in rules.abilities.items()
        if name in owned or ability.xp is not None
    }
    abilities = dict(known)
    clues = gather_clues(rules, past) if hidden else {}
    # Those who are summoned, or come late, are no guide to an opponent who was there all along.
    models = [ally for ally in allies if not ally.sheet.arrives] or allies
    copied: Counter[str] = Counter()
    for character in everyone:
        name = character.name
        if knows(name):
            characters[name] = twin = character.copy()
            twin.sheet = _bare(rules, character.sheet, character.sheet.team)
            twin.holds = dict(character.holds)
            twin.marks = known_marks(character, rules.attributes, viewer, True)
            continue
        model = likest_ally(models, clues[name], me.insights.get(name, (None, 0))[0], copied)
        for ability, use in clues[name].uses.items():
            if ability not in abilities:
                # A script that has been seen at work is known as it is written.
                written = rules.abilities[ability]
                if written.kind != "scripted":
                    written = evolve(guess_ability(use, model, known, lots), script=written.script)
                abilities[ability] = written
        sheet = guess_sheet(model, clues[name], known, lessons[name].least_defence)
        sheet = as_shown(sheet, character.sheet, shown[name])
        if any(ally.sheet.actions or ally.sheet.size > 1 for ally in models):
            # Nor is a boss, or a boss's minion, by themselves.
            sheet = evolve(sheet, hp=Positive(sum(ally.max_hp for ally in models) // len(models)))
        characters[name] = _stranger(real, view, name, sheet, clues[name])
    if hidden:
        # Whatever an ally examined in secret stays with them.
        for ally in allies:
            characters[ally.name].insights = dict(me.insights)
    return evolve(
        real,
        rules=_rulebook(real, me, characters, abilities),
        characters=characters,
        # Both count events, and how many there were can depend on what is hidden.
        seq=0,
        undo_point=None,
        tasks={key: n for key, n in real.tasks.items() if key[1] == me.team or not hidden},
        taken=list(real.taken),
        doubts={},
        recent=_recent(real, viewer),
        marks=known_marks(real, rules.declared.table_attributes, viewer, not hidden),
    )


def _bare(rules: Rulebook, sheet: Sheet, team: str) -> Sheet:
    return evolve(
        bare_sheet(rules, sheet), team=team, stats={**sheet.stats}, skills={**sheet.skills}
    )


def _stranger(real: State, view: Viewpoint, name: str, sheet: Sheet, clues: Clues) -> Character:
    seen, me, rules = real.characters[name], view.me, real.rules
    guessed = Character.from_sheet(name, _bare(rules, sheet, seen.home), rules.declared)
    public = [each.name for each in rules.attributes.values() if each.seen_by == "everyone"]
    for field in (*_IN_PLAIN_SIGHT, *public):
        guessed.put(field, seen.get(field))
    guessed.statuses, guessed.holds = dict(seen.statuses), dict(seen.holds)
    if rules.resolver:
        # Everyone sees a rule go off.
        guessed.put(FIRED.name, seen.get(FIRED.name))
    guessed.uses = {name: clues.spent[name] for name in clues.uses}
    # Everyone notices being examined, and knows what there was to learn.
    guessed.insights = {
        name: told for name, told in seen.insights.items() if real.characters[name].team == me.team
    }
    if seen.wounds >= sheet.hp:
        guessed.max_hp = seen.wounds + max(sheet.hp // 4, 1)
    for advice in view.advice:
        advice.guess(view, guessed, clues)
    insight, wounds_then = me.insights.get(name, (None, 0))
    if clues.felled_by is not None:
        guessed.max_hp = max(clues.felled_by, 1)
    elif insight:
        guessed.max_hp = max(insight.hp + wounds_then, 1)
    fallen = seen.down and seen.at is not None
    guessed.hp = 0 if fallen else max(guessed.max_hp - seen.wounds, 1)
    guessed.max_hp = max(guessed.max_hp, guessed.hp)
    return guessed


def _recent(real: State, viewer: str) -> list[Event]:
    """This turn's events, for a second try. A failed roll is taken to have been close."""
    if not real.rules.hides_sheets:
        return list(real.recent)
    recent: list[Event] = []
    for event in real.recent:
        if type(event) is Attempted and event.actor == viewer:
            needs = None if event.needs is None else event.amount + (not event.success)
            recent.append(evolve(event, needs=needs))
        elif isinstance(event, Declared | Rolled) and event.actor == viewer:
            recent.append(event)
    return recent


def _stages(real: State, me: Character) -> tuple[Stage, ...]:
    """Between fights, the party knows what kind of stage each one is."""
    if real.phase == "fight" or me.team != real.rules.party:
        return ()
    return tuple(
        Stage(
            fight=None if stage.fight is None else (),
            rest=stage.rest,
            wait=None if stage.wait is None else Amount(0),
        )
        for stage in real.rules.stages
    )


def known_board(real: State, me: Character) -> BoardPlan:
    """A hazard names no team that the character has yet to meet."""
    plan, teams = real.rules.scenario.board, met_teams(real, me.name)
    hazards = {
        name: hazard if hazard.team in teams else evolve(hazard, team=None)
        for name, hazard in plan.hazard.items()
    }
    return evolve(plan, hazard=hazards, ground=dict(plan.ground))


def _rulebook(
    real: State, me: Character, characters: dict[str, Character], abilities: dict[str, Ability]
) -> Rulebook:
    scenario = real.rules.scenario
    traits = {name for character in characters.values() for name in character.sheet.traits}
    tables: dict[str, Any] = {
        "game": scenario.game,
        "rule": dict(scenario.rule),
        "trait": {name: each for name, each in scenario.trait.items() if name in traits},
        "status": dict(scenario.status),
        "resource": dict(scenario.resource),
    }
    if real.rules.resolver:
        abilities = _with_those_named(abilities, repr(tables), scenario.ability)
    guessed = Scenario(
        **tables,
        rules=scenario.rules,
        options=copy.deepcopy(scenario.options),
        board=known_board(real, me),
        team={name: Team(players=scenario.team[name].players) for name in met_teams(real, me.name)},
        ability={name: evolve(each, own=dict(each.own)) for name, each in abilities.items()},
        task=dict(scenario.task),
        character={name: character.sheet for name, character in characters.items()},
        stage=_stages(real, me),
    )
    rules = Rulebook(guessed, real.rules.ruleset)
    plan = scenario.board
    costs = rules.board.costs
    rules.board = _spare_board(rules.ruleset.board, plan.size, plan.walls, rules.revision, costs)
    return rules


def _with_those_named(
    known: dict[str, Ability], written: str, every: Mapping[str, Ability]
) -> dict[str, Ability]:
    """A known rule or ability tells of the abilities that it uses."""
    written += repr([each.script for each in known.values()])
    named = {n: each for n, each in every.items() if n not in known and repr(n) in written}
    return _with_those_named(known | named, "", every) if named else known


@lru_cache(maxsize=8)
def _spare_board(
    kind: type[Board], size: Point, walls: tuple[Area, ...], revision: int, costs: Costs
) -> Board:
    """One for all guessed worlds, since a board remembers its ways and lines of sight."""
    return kind.under_revision(size, walls, revision, costs)
