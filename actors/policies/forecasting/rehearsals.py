"""Plays commands out among stand-ins, and keeps the forecasts from session to session.

No choice may depend on what was played before. So a rehearsal is built from its `Scene` alone,
and whatever else its rules ask about the board is filed with its forecast.
"""

import copy
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from attrs import evolve

from actors.policies.forecasting.dice import EvenDice
from actors.policies.forecasting.figures import STURDY, Wardrobe
from actors.policies.forecasting.outcomes import Forecast
from actors.policies.forecasting.parts import Parts
from actors.policies.forecasting.reading import HP_WORDS, Reading
from actors.policies.forecasting.stand_ins import Figure
from actors.policies.forecasting.stocks import PLENTY, Held, Stocks, after_step, cut_down
from engine.effects.resolving.facts import Facts, stacks_of
from engine.effects.resolving.resolver import StackResolver
from engine.effects.resolving.zones import ZONES, zones_on
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.mechanic import Ruleset
from engine.kernel.resolution import answers_to
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.scenario.model import BoardPlan
from events.command import Command
from events.event import Event, Point
from events.kinds.effects import Hold, Offered, Zone

# Twenty tell each face of a d20 from the next. A whole board costs more, and is seldom seen twice.
_TRIALS, _TRIALS_ON_THE_BOARD = 20, 8
MOST_ONLOOKERS = 6
_MOST_SCENES = 50_000
_MOST_OFFERS = 12
_STAGE_NAMES = [f"#{number}" for number in range(MOST_ONLOOKERS + 2)]
# What a few stand-ins on an empty floor cannot tell.
_OF_THE_FIGHT = frozenset({"round", "allies", "enemies", "attacks"})
_OF_ANYONE = frozenset({"grounds", *HP_WORDS})
_FUNCTIONS = frozenset(
    f"{name}()"
    for name in (
        *("allies_beside", "enemies_beside", "allies_within", "enemies_within", "flanked"),
        *("standing", "fallen"),
    )
)

# Who asks, for which name of the language, and with what arguments.
Question = tuple[str, str, tuple[Any, ...]]
Surroundings = Callable[[Question], Any]


class Scene(NamedTuple):
    """The first of the cast has the turn. The second gives the command if it is `end`."""

    cast: tuple[tuple[Figure, Point | None], ...]
    command: Command
    # On the real board, with these hazards disarmed; or with None, on an empty floor.
    disarmed: tuple[str, ...] | None = None
    taken: tuple[str, ...] = ()
    actions_left: int = 9
    zones: tuple[Zone, ...] = ()
    # By the game's own rules alone.
    plain: bool = False
    # How many throws stand for all those of an amount, such as damage.
    levels: int = 4


class Rehearsals:
    def __init__(self, ruleset: Ruleset, resolver: StackResolver, options: dict[str, Any]) -> None:
        self.program = copy.copy(resolver.program)
        self.program.skips_waits = True
        is_whole = self.program.game.name is not None
        self.resolver = StackResolver(self.program)
        scenario = evolve(self.program.scenario, options=options, stage=())
        self._board = Rulebook(scenario, ruleset)
        self.reading = Reading(resolver.program, self._board.board.melee_reach)
        self.parts = Parts(self.reading)
        self.wardrobe = Wardrobe(self.reading.words, ruleset.declared, is_whole=is_whole)
        side = self._board.board.longest_side
        self._floor = Rulebook(evolve(scenario, board=BoardPlan(size=(side, side))), ruleset)
        self.stocks = Stocks(self.program)
        self._forecasts: dict[Scene, list[tuple[dict[Question, Any], Forecast]]] = {}
        # For sums that follow from figures alone.
        self.sums: dict[object, Any] = {}

    def forecast(self, scene: Scene, surroundings: Surroundings | None = None) -> Forecast:
        """With no `surroundings`, the cast are alone in the world."""
        if scene.disarmed is not None or scene.zones or "name" in self.reading.words:
            return self._forecast(scene, surroundings, {})
        # Under stage names, one rehearsal serves for all who are alike.
        called = {
            figure.name: alias for (figure, _), alias in zip(scene.cast, _STAGE_NAMES, strict=False)
        }
        names = {alias: name for name, alias in called.items()}
        actor, action, targets, using, to, _ = scene.command
        cast, held = [], Held()
        for figure, at in scene.cast:
            own = using[0] if using and figure.name == actor else None
            if not self.reading.may_pick(figure, own, action):
                figure = self.wardrobe.narrowed(figure, own)
            alias = called[figure.name]
            givers = tuple([(status, called.get(by, alias)) for status, by in figure.givers])
            figure = Figure._make((alias, *figure[1:-1], givers))
            cast.append((self.stocks.topped_up(figure, held), at))
        command = Command(called[actor], action, tuple([called[n] for n in targets]), using, to)

        def recast(question: Question) -> Any:
            who, name, arguments = question
            assert surroundings
            return surroundings((names[who], name, tuple([names.get(a, a) for a in arguments])))

        scene = Scene(tuple(cast), command, *scene[2:])
        forecast = self._forecast(scene, surroundings and recast, held)
        return (cut_down(forecast, held) if held else forecast).of(names)

    def _forecast(self, scene: Scene, surroundings: Surroundings | None, held: Held) -> Forecast:
        for answers, forecast in self._forecasts.get(scene, ()):
            for question, answer in answers.items():
                if _told(surroundings, held, question) != answer:
                    break
            else:
                return forecast
        if len(self._forecasts) > _MOST_SCENES or len(self.sums) > _MOST_SCENES:
            self._forecasts.clear()
            self.sums.clear()
        answers = {}
        # A copy, since live tables choose on several threads.
        program = copy.copy(self.program)
        program.surroundings = partial(_ask, surroundings, held, answers)
        if held:
            program.scenario = self.stocks.bottomless
        forecast = self._rehearse(scene, self.staged(scene, StackResolver(program)))
        self._forecasts.setdefault(scene, []).append((answers, forecast))
        return forecast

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
        trials = _TRIALS if scene.disarmed is None else _TRIALS_ON_THE_BOARD
        forecast = Forecast()
        dice = EvenDice(lead, trials, min(scene.levels, trials), self.reading.grade)
        for _ in dice.trials():
            after = state.copy()
            events = play(after, scene.command, dice)
            forecast.note(lead, state, after, events, dice.closed(events))
        return forecast


def _lay(state: State, zones: tuple[Zone, ...]) -> None:
    """Those who stand in one have its status from it, and so lose that as they leave."""
    state.put(ZONES.name, zones)
    for each in state.on_board:
        for status, zone in zones_on(state, each, each.spot).items():
            if status in each.statuses:
                hold = Hold(zone.hold.giver, stacks_of(each, status), is_zones=True)
                each.holds = {**each.holds, status: (hold,)}


def play(state: State, command: Command, dice: EvenDice) -> list[Event]:
    """To its end, on `state` itself. `end` stands for its giver's whole turn, spent idly."""
    resolver = state.rules.resolver
    if isinstance(resolver, StackResolver) and command.action != "end":
        events = resolver.play(state, command, dice)
        for _ in range(_MOST_OFFERS):
            if state.offer:
                events += resolver.play(state, _likely_answer(state.offer, command), dice)
        return events
    game = Game(state.rules, b"", state)
    game.dice = dice
    if command.action != "end":
        for event in resolve(state, command, dice):
            game.note(event)
        return game.events
    assert isinstance(resolver, StackResolver)
    game.submit(Command(state.order[0], "end"))
    for _ in range(_MOST_OFFERS):
        if state.offer:
            game.submit(_likely_answer(state.offer, command))
    if state.active == command.actor and not state.offer:
        game.events += resolver.play(state, command, dice)
    return game.events


def _likely_answer(offer: Offered, command: Command) -> Command:
    """Others react if they can. Whoever gave the command will weigh theirs when it comes."""
    answers = answers_to(offer)
    return answers[offer.asks == "reaction" and offer.actor != command.actor]


def _told(surroundings: Surroundings | None, held: Held, question: Question) -> Any:
    return held.get(question[:2]) or (surroundings and surroundings(question))


def _ask(
    surroundings: Surroundings | None,
    held: Held,
    answers: dict[Question, Any],
    facts: Facts,
    name: str,
) -> Any:
    def answer(who: str, name: str, *arguments: Any) -> Any:
        question = who, name, arguments
        answers[question] = _told(surroundings, held, question)
        return answers[question]

    if name in _FUNCTIONS:
        if surroundings:
            return partial(answer, facts.me.name, name)
        return answer(facts.me.name, "round")
    if name in _OF_THE_FIGHT:
        return answer(facts.me.name, name)
    who, _, fact = name.rpartition(".")
    if fact not in _OF_ANYONE and fact not in facts.program.scenario.resource:
        return None
    if not (person := facts.person(who) if who else facts.bare):
        return None
    if (person.name, fact) in held:
        return after_step(person.get(fact) - PLENTY, *answer(person.name, fact))
    if fact not in _OF_ANYONE:
        return None
    if fact == "grounds":
        return answer(person.name, fact)
    if person.max_hp != 2 * STURDY:
        return None
    hp, most = answer(person.name, "health") or (person.sheet.hp, person.sheet.hp)
    hp = max(min(hp + person.hp - STURDY, most), 0)
    return {"hp": hp, "max_hp": most, "hp_share": Fraction(hp, most), "wounds": most - hp}[fact]


class _Setting(NamedTuple):
    ruleset: Ruleset
    options: dict[str, Any]

    def __hash__(self) -> int:
        return id(self.ruleset)

    def __eq__(self, other: object) -> bool:
        assert isinstance(other, _Setting)
        return self.ruleset is other.ruleset and self.options == other.options


@lru_cache(maxsize=4)
def _shared(resolver: StackResolver, setting: _Setting) -> Rehearsals:
    return Rehearsals(setting.ruleset, resolver, setting.options)


def rehearsals_for(rules: Rulebook) -> Rehearsals:
    """The same for every session of a scenario, and for every world guessed in them."""
    assert isinstance(rules.resolver, StackResolver)
    return _shared(rules.resolver, _Setting(rules.ruleset, rules.scenario.options))
