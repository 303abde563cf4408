"""Chooses the smallest scene that shows what a command would do at this moment."""

from bisect import bisect
from functools import cached_property, partial
from typing import Any

from attrs import evolve

from actors.policies.forecasting.rehearsing.distances import Gaps
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.rehearsals import (
    ENOUGH_ACTIONS,
    MOST_ONLOOKERS,
    Scene,
    rehearsals_for,
)
from actors.policies.forecasting.rehearsing.surroundings import Question
from actors.policies.forecasting.stand_ins.figure import Figure
from actors.policies.forecasting.stand_ins.from_characters import Figures
from actors.view import View
from engine.board.base import steps_to_area
from engine.effects.language.phrases import Group
from engine.effects.resolving import aiming
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import Scope
from engine.effects.resolving.passives import hearers
from engine.effects.resolving.views import with_spot
from engine.effects.resolving.zones import zones_of
from engine.kernel.state import Character, State
from engine.mechanics import space
from engine.mechanics.lingering import dangers
from events.command import Command
from events.event import Point
from events.kinds.effects import Hold

_MOST_STEPS = 60
_OF_SHEETS = ("standing()", "fallen()")


class Forecaster:
    """Of the real state it reads what is in plain sight. All the rest comes from `figures`."""

    def __init__(self, state: State, me: Character, view: View) -> None:
        self.state, self.me, self.view = state, me, view
        self.rehearsals = rehearsals = rehearsals_for(state.rules)
        rehearsals.tidy()
        self.program, self.reading = rehearsals.program, rehearsals.reading
        self.figures = Figures(state, view, self.reading, rehearsals.wardrobe)
        self.step = state.rules.board.melee_reach
        # Where the first of the cast stands on the empty floor.
        self.origin = 20 * self.step, 20 * self.step
        # What rules have asked that depends on where the character stands.
        self.asked_of_the_spot: set[str] = set()
        self._answers: dict[tuple[Point | None, Question], Any] = {}
        words = self.reading.words
        self._taken = tuple(state.taken) if "taken" in words else ()
        self._actions_left = state.actions_left if "actions_left" in words else ENOUGH_ACTIONS
        self._bands: dict[tuple[str, str], list[int]] = {}
        self._gaps: dict[str, Gaps] = {}
        self._watchers: dict[tuple[tuple[str, ...], str], list[tuple[Character, int]]] = {}

    def forecast(self, scene: Scene, spot: Point | None = None) -> Forecast:
        """With the rest of the board as it is, and the character on `spot`."""
        return self.rehearsals.forecast(scene, partial(self._answer, spot))

    def forecast_on_ground(self, scene: Scene, who: str, grounds: tuple[str, ...]) -> Forecast:
        """With the rest of the board as it is, and one of the cast on those grounds."""

        def surroundings(question: Question) -> Any:
            return grounds if question == (who, "grounds", ()) else self._answer(None, question)

        return self.rehearsals.forecast(scene, surroundings)

    def _answer(self, spot: Point | None, question: Question) -> Any:
        who, name, arguments = question
        me = self.me.name
        if name == "health":
            return self.figures.rough_health(who)
        if who == me and (me in arguments or name in ("flanked()", "grounds")):
            self.asked_of_the_spot.add(name)
        if (key := (spot, question)) not in self._answers:
            state = self.world if name in _OF_SHEETS else with_spot(self.state, me, spot)
            answer = Facts(self.program, state, Scope(who))(name)
            answer = answer(*arguments) if callable(answer) else answer
            if type(answer) is int:
                answer = self.reading.rounded(name.removesuffix("()"), answer)
            self._answers[key] = tuple(answer) if type(answer) is list else answer
        return self._answers[key]

    def beside(self, first: Figure, gap: int) -> Point:
        """On the empty floor, the spot that far from the first of the cast."""
        # Whole steps are near enough, and make for few scenes on a fine board.
        length = min(max(gap // self.step, 1), _MOST_STEPS) * self.step
        return self.origin[0] + first.build.sheet.size - 1 + length, self.origin[1]

    def pair(
        self, command: Command, target: Character, gap: int, *, is_exact: bool = False
    ) -> Scene:
        """The character, one target `gap` away, and those whose rules would have a say."""
        me, ability = self.me, command.using[0]
        people = [me] if target is me else [me, target]
        first, *others = figures = [self.figures[each.name] for each in people]
        reading, parts = self.reading, self.rehearsals.parts
        if ability in reading.gauging:
            first, *others = (self.figures.exact(each.name) for each in people)
        elif others and any(map(reading.minds_falls, figures)):
            others = [self.figures.rough(target.name)]
        taken, actions_left = self._taken, self._actions_left
        if others:
            first, others[0], asked = parts.couple(first, others[0], ability)
            if asked is not None:
                taken = taken if "taken" in asked else ()
                actions_left = actions_left if "actions_left" in asked else ENOUGH_ACTIONS
        if ability in reading.dispelling:
            *rest, _ = first, *others
            first, *others = *rest, self.figures.traced(target.name)
        if not is_exact and ability not in reading.measuring:
            gap = self.band(ability, target, gap)
        spots = [self.origin, self.beside(first, gap)]
        cast = list(zip((first, *others), spots, strict=False))
        if reading.onlooking:
            cast += self._onlookers(people, spots, ability)
        if aiming.takes_a_spot(self.view.abilities[ability]):
            command = command._replace(targets=(), to=spots[len(others)])
        return Scene(tuple(cast), command, None, taken, actions_left)

    def band(self, ability: str, target: Character, gap: int) -> int:
        """The least distance that no rule could tell from that one."""
        if (key := (ability, target.name)) not in self._bands:
            people = self.figures[self.me.name], self.figures[target.name]
            self._bands[key] = self.reading.bands(ability, *people)
        edges = self._bands[key]
        return edges[bisect(edges, gap) - 1]

    def needs_everyone(self, ability: str, target: Character, spot: Point | None) -> bool:
        """Whether a use of it could go on to someone else than its target."""
        if ability in self.reading.sweeping:
            return True
        groups = (group for each, group in self.reading.spreading if each.holds_for(self.me))
        return any(self._may_take_in(group, target, spot) for group in groups)

    def _may_take_in(self, group: Group | None, target: Character, spot: Point | None) -> bool:
        if not group or group.within is None or group.side != "enemies":
            return True
        if group.of not in ("me", "target"):
            return True
        others = (e for e in self.state.on_board if e.team != self.me.team and e is not target)
        return any(
            (self.gap(each, spot) if group.of == "me" else space.distance(self.state, target, each))
            <= group.within
            for each in others
            if each.down == group.fallen
        )

    def is_for_melee(self, ability: str) -> bool:
        """Even if it is long, or can be thrown."""
        is_short = self.state.rules.ranges[ability] <= self.step
        return is_short or "melee" in self.program.tags_of(ability)

    def seen(self, person: Character) -> Character:
        """With no trait that is still hidden."""
        if self.figures.is_open(person):
            return person
        figure, sums = self.figures[person.name], self.rehearsals.sums
        if (character := sums.get(figure)) is None:
            character = sums[figure] = figure.character(self.origin, self.state.rules.declared)
        assert isinstance(character, Character)
        return character

    def _onlookers(
        self, people: list[Character], spots: list[Point], ability: str
    ) -> list[tuple[Figure, Point]]:
        """Each stands next to the one whom they watch."""
        if not (watchers := self._watching(self.reading.onlooking_at(ability), people)):
            return []
        parts, doer = self.rehearsals.parts, self.figures[self.me.name]
        figures = [self.figures[watcher.name] for watcher, _ in watchers]
        if not any(map(parts.may_strike_back, figures)):
            figures = [parts.trimmed(each, "onlooker", doer, ability) for each in figures]
        beside = ((spots[n][0], spots[n][1] - each.sheet.size * self.step) for each, n in watchers)
        return list(zip(figures, beside, strict=True))

    def _watching(
        self, listeners: tuple[str, ...], people: list[Character]
    ) -> list[tuple[Character, int]]:
        """Those who would hear by those listeners, and the place in `people` of whom they watch."""
        if (key := (listeners, people[-1].name)) not in self._watchers:
            found: dict[str, tuple[Character, int]] = {}
            names = [each.name for each in people]
            for listener in map(self.program.listeners.__getitem__, listeners):
                world = self.world if self.state.rules.hides_sheets else self.state
                for place, name in enumerate(names):
                    for owner in hearers(world, listener, world.characters[name]):
                        if owner.name not in names and owner.hostile:
                            found.setdefault(owner.name, (owner, place))
            present = [found[name] for name in self.state.order if name in found]
            self._watchers[key] = present[:MOST_ONLOOKERS]
        return self._watchers[key]

    def on_the_board(self, command: Command, spot: Point | None = None) -> Scene:
        """Everyone where they stand, with those whom the character's team could summon."""
        state, me, figures = self.state, self.me, self.figures
        place = state.order.index(me.name)
        present = [state.characters[name] for name in (*state.order[place:], *state.order[:place])]
        cast: list[tuple[Figure, Point | None]] = [
            (figures.exact(each.name), spot if spot and each is me else each.at)
            for each in present
            if each.at
        ]
        cast += ((figures.exact(each.name), None) for each in self.reserves)
        # A rehearsal has a clock of its own, by which no zone must run out.
        zones = tuple(
            evolve(zone, hold=Hold(zone.hold.giver))
            for zone in zones_of(state)
            if state.characters[zone.hold.giver].at
        )
        return Scene(tuple(cast), command, state.disarmed, self._taken, self._actions_left, zones)

    @cached_property
    def reserves(self) -> list[Character]:
        waiting = (each for each in self.state.characters.values() if each.at is None)
        return [e for e in waiting if e.sheet.arrives == "summoned" and self.figures.is_open(e)]

    @cached_property
    def world(self) -> State:
        """The whole board, as it is known."""
        return self.rehearsals.staged(self.on_the_board(Command(self.me.name, "end")))

    def is_near_danger(self, person: Character, length: int) -> bool:
        """Whether being shifted that far could put them on ground that matters."""
        areas = [hazard.area for hazard in dangers(self.state, person).values()]
        if "enters ground" in self.program.on or "grounds" in self.reading.words:
            areas += (ground.area for ground in self.state.rules.scenario.board.ground.values())
        areas += ((*square, *square) for zone in zones_of(self.state) for square in zone.squares)
        return any(steps_to_area(person.spot, a) < length + person.sheet.size for a in areas)

    def gaps_to(self, other: Character) -> Gaps:
        if (gaps := self._gaps.get(other.name)) is None:
            where = self.view.board, self.me.sheet.size, other.spot, other.sheet.size
            gaps = self._gaps[other.name] = self.rehearsals.gaps(*where)
        return gaps

    def gap(self, other: Character, spot: Point | None = None) -> int:
        return self.gaps_to(other)[spot or self.me.spot]

    def reaches(self, other: Character, reach: int, spot: Point | None = None) -> bool:
        return self.gaps_to(other).reaches(spot or self.me.spot, reach)
