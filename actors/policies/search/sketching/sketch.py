"""Judges a position with no dice: everyone closes in, and trades average blows for two rounds.

It knows no rule, since what a turn can do comes from a `Timetable`. Nothing in it is all or
nothing: a fighter shares their turn among likely targets, and fades as they near a fall. Otherwise
the best of many options would only be the one that happened to tip someone's choice.

HP and shares are in thousandths, and lengths in `_FINE` parts of the board's unit.
"""

from itertools import combinations
from typing import NamedTuple

from attrs import define

from actors.policies.forecasting.valuing.strength import Strength
from actors.policies.search.sketching.timetable import Timetables, Turn, fighters_in, health_of
from engine.board.bodies import doubled_centre
from engine.kernel.state import Character, State
from engine.planning.situation import CERTAIN, FIGHTER
from events.event import Point

_ROUNDS = 2
_FINE = 16
# Luck may make HP last longer by one part in so many.
_LUCK = 5


class Remainder(NamedTuple):
    """Of a turn: the share of its actions, and the length that can be gone for none."""

    share: int
    # None for all that the rules give.
    steps: int | None


WHOLE, OVER = Remainder(CERTAIN, None), Remainder(0, 0)


@define
class _Fighter:
    real: Character
    centre: Point
    radius: int
    # The harm of an ordinary turn.
    output: int
    # The harm that is sure to fell them: their HP, and some slack for luck and a wasted blow.
    stamina: int
    stamina_at_first: int
    # Over the last so much of that, they are less and less likely to be still standing.
    brink: int

    @property
    def chance_to_stand(self) -> int:
        return min(CERTAIN * self.stamina // self.brink, CERTAIN)

    def drift(self, hp: int) -> None:
        is_left = self.stamina and health_of(self.real) + hp > 0
        self.stamina = max(self.stamina + CERTAIN * hp, 0) if is_left else 0


class _Charge(NamedTuple):
    """A whole turn that is spent on one foe."""

    foe: _Fighter
    # How much of the turn it draws, against the others.
    pull: int
    harm: int
    # The share of the distance between the two that is walked.
    closed: int


class Sketch:
    def __init__(self, world: State, team: str, timetables: Timetables, *, is_split: bool) -> None:
        self._team, self._timetables, self._is_split = team, timetables, is_split
        self._board, self._hides_sheets = world.rules.board, world.rules.hides_sheets
        present, turns = fighters_in(world), timetables.of(world).later.values()
        # Fixed before any option is played, so that a real blow counts the same as a sketched one.
        self._slacks = {}
        for each in present:
            blows = [t.strengths[each.name].blow for t in turns if each.name in t.strengths]
            self._slacks[each.name] = _mean(blows) + CERTAIN * health_of(each) // _LUCK + 1
        # Even someone who harms nobody is of some use.
        self._least_output = _mean([timetables.usual_output(world, e) for e in present]) // 4 + 1
        ours, theirs = self._powers([self._fighter(world, each) for each in present])
        self._power_of_one = max(2 * (ours + theirs) // len(present), 1)

    def worth(self, state: State, remainder: Remainder) -> int:
        """With that much left of the turn in progress. An average fighter is about `FIGHTER`."""
        timetable = self._timetables.of(state)
        fighters = [self._fighter(state, each) for each in fighters_in(state)]
        for number in range(_ROUNDS):
            turns = timetable.later if number else timetable.first
            for me in fighters:
                name = me.real.name
                is_active = name == state.active
                # Each bears a round's drift as their next turn begins.
                if number == is_active and timetable.drift[name]:
                    me.drift(timetable.drift[name])
                left = remainder if is_active and not number else WHOLE
                if me.stamina and left.share:
                    _share_out(me, self._charges(me, turns[name], left, fighters, not number))
        ours, theirs = self._powers(fighters)
        return FIGHTER * (ours - theirs) // self._power_of_one

    def _fighter(self, state: State, real: Character) -> _Fighter:
        slack, size = self._slacks.get(real.name) or min(self._slacks.values()), real.sheet.size
        stamina = CERTAIN * health_of(real) + slack
        x, y = doubled_centre(real.spot, size)
        return _Fighter(
            real,
            centre=(x * _FINE // 2, y * _FINE // 2),
            radius=(size - 1) * _FINE // 2,
            output=self._timetables.usual_output(state, real) + self._least_output,
            stamina=stamina,
            stamina_at_first=stamina,
            brink=min(2 * slack, stamina),
        )

    def _charges(
        self, me: _Fighter, turn: Turn, left: Remainder, fighters: list[_Fighter], by_walls: bool
    ) -> list[_Charge]:
        vigour, charges = me.chance_to_stand, []
        for foe in fighters:
            if not (foe.stamina and (power := turn.strengths.get(foe.real.name)) and power.output):
                continue
            apart = self._board.distance(me.centre, foe.centre)
            way = max(apart - me.radius - foe.radius - _FINE * power.reach, 0)
            if by_walls and (detour := self._detour(me.real, foe.real)) is not None:
                way = max(way + _FINE * detour, _FINE)
            if (walk := self._walk(way, power, max(turn.actions, 1), left)) is None:
                continue
            walked, share = walk
            # Those who are out of reach still draw a little, and the nearer the more.
            hope = max(share, CERTAIN**2 // (10 * CERTAIN - 20 * min(share, 0)))
            gain = hope * power.output // self._seeming_stamina(me.real, foe)
            harm = max(share, 0) * power.output * vigour // CERTAIN**2
            closed = CERTAIN * walked // max(apart, walked, 1)
            charges.append(_Charge(foe, gain**2 * foe.chance_to_stand + 1, harm, closed))
        return charges

    def _seeming_stamina(self, viewer: Character, foe: _Fighter) -> int:
        """Opponents who cannot see our sheets go by wounds, and take us to be built like them."""
        if (
            self._hides_sheets
            and viewer.team != self._team
            and foe.real.name not in viewer.insights
        ):
            wounds = CERTAIN * foe.real.wounds + foe.stamina_at_first - foe.stamina
            return max(CERTAIN * viewer.max_hp - wounds, CERTAIN * viewer.max_hp // 3, foe.brink)
        return max(foe.stamina, foe.brink)

    def _detour(self, one: Character, other: Character) -> int | None:
        """How much longer the way is than it looks, if a wall is between them."""
        board = self._board
        if not board.walls:
            return None
        start, end = board.facing(one.spot, one.sheet.size, other.spot, other.sheet.size)
        distance, _, detour = board.outlooks[start][end]
        return detour - distance if detour else None

    def _walk(
        self, way: int, power: Strength, actions: int, left: Remainder
    ) -> tuple[int, int] | None:
        """How much of the way they go, and the share of their turn that all of it would leave."""
        speed = _FINE * power.speed
        free = speed * self._is_split if left.steps is None else _FINE * left.steps
        if way <= free:
            return way, left.share
        if not speed:
            return None
        moves, rest = divmod(way - free, speed)
        spent = CERTAIN * moves + CERTAIN * min(rest, _FINE) // _FINE
        walked = min(way, free + speed * left.share * actions // CERTAIN)
        return walked, left.share - spent // actions

    def _powers(self, fighters: list[_Fighter]) -> tuple[int, int]:
        standing = [each for each in fighters if each.stamina]
        ours = [each for each in standing if each.real.team == self._team]
        return _power(ours), _power([each for each in standing if each.real.team != self._team])


def _share_out(me: _Fighter, charges: list[_Charge]) -> None:
    """What is more than enough for one foe goes to the next."""
    whole = sum(each.pull for each in charges)
    across = down = spare = 0
    for foe, own_pull, harm, closed in sorted(charges, key=lambda each: -each.pull):
        pull = own_pull + spare
        dealt = harm * pull // whole
        spare = pull - pull * foe.stamina // dealt if dealt > foe.stamina else 0
        foe.stamina = max(foe.stamina - dealt, 0)
        if part := closed * (pull - spare) // whole:
            across += part * (foe.centre[0] - me.centre[0])
            down += part * (foe.centre[1] - me.centre[1])
    me.centre = me.centre[0] + _in_wholes(across), me.centre[1] + _in_wholes(down)


def _power(side: list[_Fighter]) -> int:
    """The harm that a side would do while it was being felled, as in Lanchester's square law.

    In a slugging match it falls alike for both sides, so the lead favours no haste or delay.
    """
    pairs = [(each.output * each.chance_to_stand // CERTAIN + 1, each.stamina) for each in side]
    power = sum(output * stamina // 2 for output, stamina in pairs)
    for (output, stamina), (other_output, other_stamina) in combinations(pairs, 2):
        # Either strikes on while the other is felled. The order that gives less is the likelier.
        one, other = output * other_stamina, other_output * stamina
        power += 2 * one * other // (one + other)
    return power


def _in_wholes(thousandths: int) -> int:
    """Rounded towards 0, so that it is no matter which way the map faces."""
    return thousandths // CERTAIN if thousandths > 0 else -(-thousandths // CERTAIN)


def _mean(numbers: list[int]) -> int:
    return sum(numbers) // max(len(numbers), 1)
