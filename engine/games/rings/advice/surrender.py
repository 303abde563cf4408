"""The worth of calling on a foe to surrender, and of winning a captive over."""

from functools import partial
from typing import ClassVar

from engine.games.rings.advice.support import unless_futile
from engine.games.rings.surrender import RULE, best_pairs, shaken_at
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.clues import Clues
from engine.planning.forecasts import CERTAIN, Details, Forecast, Forecaster, remembered, success
from engine.planning.kit import Kit
from engine.planning.lessons import Lesson
from engine.planning.situation import Plan, Situation
from engine.planning.viewpoint import Sighting, Viewpoint
from events.command import Command
from events.kinds.combat import Attempted

_USUAL_RESOLVE = 4
_CALLS = ("surrender", "convince")


def _failures(state: State, me: Character, name: str) -> list[Attempted]:
    """This turn's lost contests with that opponent."""
    lost = [event for event in state.recent if type(event) is Attempted and not event.success]
    return [each for each in lost if each.target == name and each.rule in CallingForSurrender.plays]


def _contests(state: State, me: Character, kit: Kit, pair: tuple[str, str]) -> partial[Forecast]:
    if kit.forecast.wants_details:
        return partial(kit.forecast, using=pair)
    # They have many outcomes to rehearse, so all who roll as many dice share the GM's blank sheet.
    actor = {"stats": {"dice": sum(map(me.score, pair))}}
    return partial(Forecaster(state, state.rules.gm), using=("dice",), actor=actor)


def _as_a_capture(chance: int) -> int:
    """A captive cannot be resuscitated, and may be won over, so is worth more than a body."""
    return chance * 5 // 4


class CallingForSurrender(Advice):
    plays = (RULE, "rings.convince")
    rolled = True
    learns = True
    usual_targets: ClassVar = {"convince": "captive"}
    using_by_lot = ("surrender",)

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        me, options = view.me, view.options
        serving = options["rings.surrender_skills"]
        skills = [s for s in (me.skills if serving is None else serving) if s not in me.stats]
        # The stats and skills that are equally good for it.
        self._pairs = best_pairs(me, me.stats, skills)
        self._share = options["rings.surrender_below"]
        self._is_shaken = shaken_at(self._share)
        self._winning = remembered(self._winning_anew)
        # Nobody on the players' side can be made to surrender.
        open_to_it = view.on_players_side or view.ask(lambda s, _: len(s.rules.scenario.team) > 2)
        self.applies = bool(self._pairs) and open_to_it and "surrender" in kit.can
        if self.applies:
            self._contest = view.ask(_contests, kit, self._pairs[0])
            usual = self._winning("surrender", _USUAL_RESOLVE, ())
            self._most_worth = _as_a_capture(CERTAIN if kit.forecast.wants_details else usual)

    def _winning_anew(self, call: str, resolve: int, details: Details) -> int:
        """The chance of winning the contest, once it comes to one."""
        target = {"hp": 0, "resolve": resolve}
        return self._contest(call, details=details, rounded=1, target=target).chance(success)

    def reconsiders(self, view: Viewpoint, me: Character, foe: Sighting) -> bool:
        return self._seems_shaken(me, foe, view.lessons()[foe.name])

    def _seems_shaken(self, me: Character, foe: Sighting, lesson: Lesson) -> bool:
        """Whether the foe seems hurt enough for a call to surrender to get its roll."""
        hp = foe.likely_hp
        if lesson.ignored and foe.hp is None:
            # Each call that they ignored makes them seem half as sturdy again.
            most = me.max_hp * 3**lesson.ignored // 2**lesson.ignored
            hp = max(most - foe.wounds, most // 3, 1)
        return self._is_shaken(hp, hp + foe.wounds)

    def weigh(self, now: Situation) -> None:
        if self._most_worth < now.score:
            return
        limited, lessons = self._share is not None, now.lessons
        for foe in now.foes:
            if not limited or (foe.wounds and self._seems_shaken(now.me, foe, lessons[foe.name])):
                worth = _as_a_capture(self._chance(now, "surrender", foe))
                if limited and foe.hp is None:
                    worth = worth * 2 // 3
                _call(now, worth, "surrender", foe, now.view.lots.pick(self._pairs))
        for captive in now.captives if "convince" in now.kit.can else ():
            _call(now, self._chance(now, "convince", captive) * 2 // 3, "convince", captive, ())

    def _chance(self, now: Situation, call: str, foe: Sighting) -> int:
        """Resolve is hidden. Each contest lost makes it seem higher, and more so in this turn."""
        resolve = _USUAL_RESOLVE + now.lessons[foe.name].lost
        if "surrender" in now.taken or "convince" in now.taken:
            failures = now.view.ask(_failures, foe.name)
            if any(each.needs is None for each in failures):
                return 0
            resolve += len(failures)
        return self._winning(call, resolve, now.details(foe.name))

    def approach(self, now: Situation, plan: Plan) -> tuple[()] | None:
        return unless_futile(now, plan, RULE) if plan.action in _CALLS else None

    @staticmethod
    def worth_trying(world: State, me: Character, command: Command) -> bool:
        foe, options = world.characters[command.targets[0]], world.rules.options
        shaken = shaken_at(options["rings.surrender_below"])(foe.hp, foe.max_hp)
        return shaken or command.action == "convince"

    @staticmethod
    def guess(view: Viewpoint, stranger: Character, clues: Clues) -> None:
        share = view.options.get("rings.surrender_below")
        if share is not None and share < 1:
            stranger.max_hp = max(stranger.max_hp, clues.unshaken_at // (1 - share) + 1)


def _call(now: Situation, worth: int, action: str, foe: Sighting, using: tuple[str, ...]) -> None:
    reach = now.view.options["rings.surrender_range"]
    if reach is None or now.outlook[foe.at][0] <= reach:
        now.consider(worth, action, (foe.name,), using)
    else:
        now.consider(worth, action, (foe.name,), using, foe.at, reach)


class NeverGivingUp(Advice):
    plays = ("rings.yield", "rings.flee")

    @staticmethod
    def worth_trying(world: State, me: Character, command: Command) -> bool:
        """It never wins a fight."""
        return False
