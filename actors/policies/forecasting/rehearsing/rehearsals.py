"""Plays commands out among stand-ins, and keeps the forecasts from session to session.

No choice may depend on what was played before. So a rehearsal is built from its `Scene` alone,
and whatever else its rules ask about the board is filed with its forecast.
"""

import copy
from functools import lru_cache, partial
from typing import Any, NamedTuple

from attrs import evolve

from actors.policies.forecasting.caches import (
    MOST_ASKED,
    MOST_KEPT,
    MOST_ON_THE_BOARD,
    MOST_PLAYED,
    MOST_SUMS,
)
from actors.policies.forecasting.rehearsing.archive import Archive
from actors.policies.forecasting.rehearsing.distances import Gaps
from actors.policies.forecasting.rehearsing.even_dice import EvenDice
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.shared_settings import Setting, setting_of
from actors.policies.forecasting.rehearsing.surroundings import (
    STOCK,
    Question,
    Surroundings,
    nothing_around,
    told,
)
from actors.policies.forecasting.rehearsing.trials import trials
from actors.policies.forecasting.rules.reading import Reading
from actors.policies.forecasting.rules.status_endings import StatusEndings
from actors.policies.forecasting.stand_ins.asked_marks import MARK, AskedMarks, without_marks
from actors.policies.forecasting.stand_ins.figure import Figure
from actors.policies.forecasting.stand_ins.from_characters import Wardrobe
from actors.policies.forecasting.stand_ins.stocks import Held, Stocks, cut_down
from actors.policies.forecasting.stand_ins.trimming import Parts
from engine.effects.resolving.resolver import StackResolver
from engine.effects.resolving.values import stacks_of
from engine.effects.resolving.zones import ZONES, zones_on
from engine.kernel.mechanic import Ruleset
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.scenario.model import BoardPlan
from events.command import Command
from events.event import Point
from events.kinds.effects import Hold, Zone

# Twenty tell each face of a d20 from the next. A whole board costs more, and is seldom seen twice.
_TRIALS, _TRIALS_ON_THE_BOARD = 20, 8
MOST_ONLOOKERS = 6
# More than a turn has, for where no rule asks how many are left.
ENOUGH_ACTIONS = 9
_STAGE_NAMES = [f"#{number}" for number in range(MOST_ONLOOKERS + 2)]


class Scene(NamedTuple):
    """The first of the cast has the turn. The second gives the command if it is `end`."""

    cast: tuple[tuple[Figure, Point | None], ...]
    command: Command
    # On the real board, with these hazards disarmed; or with None, on an empty floor.
    disarmed: tuple[str, ...] | None = None
    taken: tuple[str, ...] = ()
    actions_left: int = ENOUGH_ACTIONS
    zones: tuple[Zone, ...] = ()
    # By the game's own rules alone.
    plain: bool = False
    # How many throws stand for all those of an amount, such as damage.
    levels: int = 4
    # Which answer the one who gives the command makes to a choice.
    answer: int = 0


class _Staging(NamedTuple):
    scene: Scene
    is_alone: bool
    is_topped_up: bool = False
    # Whether the marks have been left out of the cast, to be asked for.
    asks_marks: bool = False


class _Recast(NamedTuple):
    """A figure as it goes on stage, and what was taken from it."""

    figure: Figure
    held: Held
    marks: dict[str, Any]


class Rehearsals:
    def __init__(self, ruleset: Ruleset, resolver: StackResolver, options: dict[str, Any]) -> None:
        self.program = copy.copy(resolver.program)
        self.program.skips_waits = True
        self._is_whole = is_whole = self.program.game.name is not None
        self.resolver = StackResolver(self.program)
        scenario = evolve(self.program.scenario, options=options, stage=())
        self._board = Rulebook(scenario, ruleset)
        self.reading = Reading(resolver.program, self._board.board.melee_reach)
        self.parts, self.endings = Parts(self.reading), StatusEndings(resolver.program)
        self.wardrobe = Wardrobe(self.reading.words, ruleset.declared, is_whole=is_whole)
        side = self._board.board.longest_side
        self._floor = Rulebook(evolve(scenario, board=BoardPlan(size=(side, side))), ruleset)
        self.stocks = Stocks(self.program)
        self._asked = Archive(self._under_stage_names, MOST_ASKED)
        self._played = Archive(self._played_out, MOST_PLAYED)
        self._on_the_board = Archive(self._played_out, MOST_ON_THE_BOARD)
        self._for_the_stage = lru_cache(MOST_KEPT // 3)(self._recast)
        self.gaps = lru_cache(MOST_KEPT // 10)(Gaps)
        # For sums that follow from figures alone.
        self.sums: dict[object, Any] = {}

    def forecast(self, scene: Scene, surroundings: Surroundings | None = None) -> Forecast:
        """With no `surroundings`, the cast are alone in the world."""
        archive = self._asked
        if scene.disarmed is not None:
            archive = self._on_the_board
        elif scene.zones or "name" in self.reading.words:
            archive = self._played
        return archive.forecast(_Staging(scene, not surroundings), surroundings or nothing_around)

    def tidy(self) -> None:
        """Before each choice, so that `sums` stay few."""
        if len(self.sums) > MOST_SUMS:
            self.sums = {}

    def _under_stage_names(self, staging: _Staging, surroundings: Surroundings) -> Forecast:
        """So one rehearsal serves for all who are alike."""
        scene = staging.scene
        people = tuple([figure.name for figure, _ in scene.cast])
        called = dict(zip(people, _STAGE_NAMES, strict=False))
        names = {alias: name for name, alias in called.items()}
        actor, action, targets, using, to, _ = scene.command
        cast, held, marks = [], Held(), {}
        for figure, at in scene.cast:
            own = using[0] if using and figure.name == actor else None
            recast = self._for_the_stage(figure, people, own, action)
            cast.append((recast.figure, at))
            held |= recast.held
            marks[recast.figure.name] = recast.marks
        command = Command(called[actor], action, tuple([called[n] for n in targets]), using, to)

        def by_real_names(question: Question) -> Any:
            who, name, arguments = question
            if name == MARK:
                return marks[who].get(arguments[0])
            if name == STOCK:
                return held.get((who, arguments[0]))
            return surroundings((names[who], name, tuple([names.get(a, a) for a in arguments])))

        scene = Scene(tuple(cast), command, *scene[2:])
        staging = _Staging(scene, staging.is_alone, bool(held), self._is_whole)
        forecast = self._played.forecast(staging, by_real_names)
        return (cut_down(forecast, held) if held else forecast).of(names)

    def _recast(
        self, figure: Figure, people: tuple[str, ...], ability: str | None, action: str
    ) -> _Recast:
        if not self.reading.may_pick(figure, ability, action):
            figure = self.wardrobe.narrowed(figure, ability)
        called = dict(zip(people, _STAGE_NAMES, strict=False))
        alias, held = called[figure.name], Held()
        givers = tuple([(status, called.get(by, alias)) for status, by in figure.givers])
        figure = self.stocks.topped_up(figure.but(name=alias, givers=givers), held)
        # A game that is written in Python may read its marks in any way.
        figure, marks = without_marks(figure) if self._is_whole else (figure, {})
        return _Recast(figure, held, marks)

    def _played_out(self, staging: _Staging, surroundings: Surroundings) -> Forecast:
        scene, is_alone, is_topped_up, asks_marks = staging
        # A copy, since several threads may be rehearsing at once.
        program = copy.copy(self.program)
        real_spots = {} if scene.disarmed is None else {f.name: at for f, at in scene.cast}
        program.surroundings = partial(told, surroundings, is_alone, is_topped_up, real_spots)
        if is_topped_up:
            program.scenario = self.stocks.bottomless
        state = self.staged(scene, StackResolver(program))
        for each in state.characters.values() if asks_marks else ():
            each.marks = AskedMarks(each.marks, each.name, surroundings)
        return self._rehearse(scene, state)

    def staged(self, scene: Scene, resolver: StackResolver | None = None) -> State:
        rules = copy.copy(self._floor if scene.disarmed is None else self._board)
        rules.resolver = None if scene.plain else resolver or self.resolver
        rules.sheets = {figure.name: figure.build.sheet for figure, _ in scene.cast}
        rules.auras, rules.on_round_start = {}, ()
        own = {name: each for f, _ in scene.cast for name, each in f.build.abilities.items()}
        rules.abilities, reach = {**rules.abilities, **own}, rules.board.melee_reach
        rules.ranges = rules.ranges | {
            name: reach if each.range is None else each.range for name, each in own.items()
        }
        characters = {f.name: f.character(at, rules.declared, rules.sheets) for f, at in scene.cast}
        order = tuple(figure.name for figure, at in scene.cast if at)
        state = State(rules, characters, phase="fight", fights=1, round=1, turn=1, order=order)
        state.active, state.actions_left = order[0], scene.actions_left
        state.taken, state.disarmed = list(scene.taken), scene.disarmed or ()
        for attribute in rules.declared.table_attributes.values():
            state.put(attribute.name, attribute.default)
        if scene.zones:
            _lay(state, scene.zones)
        return state

    def _rehearse(self, scene: Scene, state: State) -> Forecast:
        lead = scene.command.actor
        count = _TRIALS if scene.disarmed is None else _TRIALS_ON_THE_BOARD
        forecast = Forecast()
        dice = EvenDice(lead, count, min(scene.levels, count), self.reading.grade)
        for trial in trials(state, scene.command, dice, scene.answer):
            forecast.note(lead, state, *trial)
        return forecast


def _lay(state: State, zones: tuple[Zone, ...]) -> None:
    """Those who stand in one have its status from it, and so lose that as they leave."""
    state.put(ZONES.name, zones)
    for each in state.on_board:
        for status, zone in zones_on(state, each, each.spot).items():
            if status in each.statuses:
                hold = Hold(zone.hold.giver, stacks_of(each, status), is_zones=True)
                each.holds = {**each.holds, status: (hold,)}


@lru_cache(maxsize=4)
def _shared(setting: Setting) -> Rehearsals:
    return Rehearsals(setting.ruleset, setting.resolver, setting.outline.options)


def rehearsals_for(rules: Rulebook) -> Rehearsals:
    """The same for every session of a scenario, and for every world guessed in them."""
    return _shared(setting_of(rules))
