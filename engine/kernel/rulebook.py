"""A scenario bound to its ruleset: all that stays the same through a session."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import msgspec

from engine.board.base import Board, Costs
from engine.compatibility import evolver_of_revision_1
from engine.kernel.mechanic import Action, Condition, OnlyWith, Ruleset
from engine.kernel.state import Character, State
from engine.names import among, owner_of
from engine.scenario.model import Area, Positive, Scenario, Sheet
from engine.scenario.shape import to_data
from events.command import GM
from events.event import Point

Hook = TypeVar("Hook")


@lru_cache(maxsize=2)
def _board(
    kind: type[Board], size: Point, walls: tuple[Area, ...], revision: int, costs: Costs
) -> Board:
    """A board remembers its lines of sight, so batches and variants on one map share it."""
    return kind.under_revision(size, walls, revision, costs)


class Rulebook:
    def __init__(self, scenario: Scenario, ruleset: Ruleset, name: str = "scenario") -> None:
        self.name = name
        # What the user should know about how the scenario's file was read.
        self.notes: tuple[str, ...] = ()
        # The entries, by table and name, that the scenario did not write itself.
        self.from_rule_files: set[tuple[str, str]] = set()
        self.scenario = scenario
        self.ruleset = ruleset
        self.declared = ruleset.declared
        self.attributes, self.statuses = self.declared.attributes, self.declared.statuses
        self.label = self.declared.label
        self.rules = ruleset.rules()
        self.options = {
            name: option.read(self._option_value(name, option.default))
            for name, option in ruleset.options().items()
        }
        self.revision: int = self.options.get("core.revision", 1)
        self.old_evolver_of = evolver_of_revision_1 if self.revision < 2 else None
        # The bundled rules allow for each other's events themselves.
        self.needs_sequencing = self.revision >= 2 and not ruleset.is_bundled
        plan = scenario.board
        costs = tuple((each.area, each.cost) for each in plan.ground.values() if each.cost > 1)
        self.board = _board(ruleset.board, plan.size, plan.walls, self.revision, costs)
        self.sheets = scenario.sheets()
        sizes = (each.size for each in (*self.sheets.values(), *scenario.creature.values()))
        self.widest = max(sizes, default=1)
        self.has_big_creatures = self.widest > 1
        self.abilities = scenario.ability
        self.harmful = {name for name, ability in self.abilities.items() if ability.harmful}
        self.hazards = scenario.board.hazard
        self.auras = {name: sheet.aura for name, sheet in self.sheets.items() if sheet.aura}
        self.stages = scenario.stage
        # For each stage, those who come on to the board for its fight.
        self.casts = [
            list(
                dict.fromkeys(copy for name in stage.fight or () for copy in scenario.copies(name))
            )
            for stage in self.stages
        ]
        self.staged = {name for cast in self.casts for name in cast}
        # Whether anyone may be unknown to the others, since they come on later.
        self.has_latecomers = bool(self.stages) or any(s.arrives for s in self.sheets.values())
        self.stage_kinds = [stage.what for stage in self.stages]
        self.ranges = {
            name: self.board.melee_reach if ability.range is None else ability.range
            for name, ability in self.abilities.items()
        }
        self.players = [name for name, team in scenario.team.items() if team.players]
        # The team whose campaign it is.
        self.party = self.players[0] if self.stages else None
        # The GM has no sheet; a blank one lets their commands take the same road as others.
        self.gm = Character.from_sheet(GM, Sheet(team=GM, at=(0, 0), hp=Positive(1)), self.declared)

        mechanics = ruleset.mechanics
        self.actions = {action.name: action for each in mechanics for action in each.actions}
        self.conditions = {name: self._conditions(action) for name, action in self.actions.items()}
        self.tests = {name: [each.test for each in own] for name, own in self.conditions.items()}
        self.riders = {
            name: self._in_use(each.riders.get(name) for each in mechanics) for name in self.actions
        }
        self.hides_sheets = any(each.hides_sheets for each in mechanics)
        self.modify_roll = self._in_use(each.modify_roll for each in mechanics)
        self.on_attacked = self._in_use(each.on_attacked for each in mechanics)
        self.on_hp_change = self._in_use(each.on_hp_change for each in mechanics)
        self.after_action = self._in_use(each.after_action for each in mechanics)
        self.actions_in_turn = self._in_use(each.actions_in_turn for each in mechanics)
        self.on_round_start = self._in_use(each.on_round_start for each in mechanics)
        self.on_turn_start = self._in_use(each.on_turn_start for each in mechanics)
        self.on_turn_skipped = self._in_use(each.on_turn_skipped for each in mechanics)
        self.on_turn_end = self._in_use(each.on_turn_end for each in mechanics)
        self.on_setup = self._in_use(each.on_setup for each in mechanics)
        self.on_fight_start = self._in_use(each.on_fight_start for each in mechanics)
        self.on_fight_end = self._in_use(each.on_fight_end for each in mechanics)
        self.on_rest = self._in_use(each.on_rest for each in mechanics)
        self.between_fights = self._in_use(each.between_fights for each in mechanics)
        self.advice = [kind for each in mechanics for kind in each.advice]
        self.resolver = next((each.resolver for each in mechanics if each.resolver), None)

    @cached_property
    def quiet(self) -> set[str]:
        """The ids of the data rules and resources that stories leave out."""
        tables = {t: getattr(self.scenario, t) for t in ("rule", "trait", "status", "resource")}
        return {f"{t}.{name}" for t, own in tables.items() for name in own if own[name].quiet}

    @cached_property
    def own_entries(self) -> list[str]:
        """The abilities and traits that are some sheet's own, as "bite (wolf)"."""
        sheets = {*self.scenario.creature, *self.scenario.character}
        return [
            name for name in (*self.abilities, *self.scenario.trait) if owner_of(name) in sheets
        ]

    def meant_by(self, character: str, word: str) -> str:
        """The ability or trait of theirs for which a word is short, or else the word."""
        sheet = self.sheets.get(character)
        return among(word, (*sheet.held, *sheet.traits)) if sheet else word

    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        """One of a character's numbers, such as their speed, under the data rules that hold."""
        return self.resolver.adjusted(state, character, name, value) if self.resolver else value

    def _option_value(self, name: str, default: Any) -> Any:
        group, _, key = name.partition(".")
        return self.scenario.options.get(group, {}).get(
            key, self.ruleset.defaults.get(name, default)
        )

    def _in_use(self, hooks: Iterable[Hook | None]) -> tuple[Hook, ...]:
        used: list[Any] = []
        for hook in hooks:
            if not isinstance(hook, OnlyWith):
                used.append(hook)
            elif self.options[hook.option]:
                used.append(hook.hook)
        return tuple(filter(None, used))

    def _conditions(self, action: Action) -> tuple[Condition, ...]:
        guards = [
            guard
            for mechanic in self.ruleset.mechanics
            for selects, guard in mechanic.guards
            if selects(action)
        ]
        return tuple(sorted([*guards, *action.conditions], key=lambda each: each.rank))

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """The scenario with every default spelt out, as a log's header holds it."""
        data: dict[str, Any] = to_data(self.scenario)
        for name, option in self.ruleset.options().items():
            group, _, key = name.partition(".")
            if (value := self._option_value(name, option.default)) is not None:
                data["options"].setdefault(group, {})[key] = to_data(value)
        return data

    @cached_property
    def resolved_json(self) -> bytes:
        return msgspec.json.encode(self.resolved)

    @cached_property
    def stat_names(self) -> list[str]:
        return sorted({name for sheet in self.sheets.values() for name in sheet.stats})

    @cached_property
    def skill_names(self) -> list[str]:
        """The skills on any sheet, or in any roll or option."""
        rolls = [ability.roll for ability in self.abilities.values()]
        rolls += [task.roll for task in self.scenario.task.values()]
        names = {name for roll in rolls for name in roll} - set(self.stat_names)
        names |= {name for sheet in self.sheets.values() for name in sheet.skills}
        return sorted(names.union(*self.skill_options.values()))

    @cached_property
    def skill_options(self) -> dict[str, tuple[str, ...]]:
        options = self.ruleset.options().values()
        return {each.name: self.options[each.name] or () for each in options if each.names_skills}

    def is_players(self, team: str) -> bool:
        """With no team marked, every team is both players and opponents."""
        return not self.players or team in self.players

    def is_opponents(self, team: str) -> bool:
        return team not in self.players

    def policy_of(self, name: str) -> str:
        sheet = self.sheets[name]
        return sheet.policy or self.scenario.team[sheet.team].policy
