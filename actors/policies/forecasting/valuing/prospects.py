"""What a status or a resource will come to: in its bearer's blows, their wounds and their turns."""

from typing import NamedTuple

from actors.policies.forecasting.rehearsing.durations import ENDLESS, Lasting
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins.figure import Figure, fresh
from actors.policies.forecasting.stand_ins.trimming import Part
from actors.policies.forecasting.valuing.formations import among_friends
from actors.policies.forecasting.valuing.sides import OWN_WOUNDS, Sides
from actors.policies.forecasting.valuing.strength import (
    Strength,
    ambush,
    grip,
    output_without,
    radiance,
    strength,
    wear,
)
from engine.kernel.state import Character
from engine.mechanics import space
from engine.planning.situation import CERTAIN, FIGHTER

# For wear on which someone's very next turn hangs. Even to their own team it is a whole fighter.
_FATAL = FIGHTER * CERTAIN // OWN_WOUNDS
# Those within so many steps are taken to stay in an aura, up to so many of them.
_NEAR, _MOST_CAUGHT = 4, 3
# In thousandths: how often a blow that is prepared for the next turn is struck as planned.
_AS_PLANNED = 600


class Shift(NamedTuple):
    """Someone before and after a change in one status or resource, and how long that lasts."""

    bearer: Character
    before: Figure
    after: Figure
    name: str
    turns: int = ENDLESS
    rounds: int = ENDLESS
    # The statuses that whoever brings it about gains by the same deed.
    alongside: tuple[Lasting, ...] = ()
    paid: int = 0

    @classmethod
    def by(cls, status: Lasting, bearer: Character, before: Figure, after: Figure) -> "Shift":
        span = status.turns, status.rounds
        return cls(bearer, before, after, status.status, *span, paid=status.paid)

    @property
    def step(self) -> int:
        return self.after.amount_of(self.name) - self.before.amount_of(self.name)

    def blows_to_undo(self, pace: int) -> int:
        """In thousandths, if each blow shifts it by `pace` thousandths."""
        return max(CERTAIN * CERTAIN * abs(self.step) // abs(pace), CERTAIN)


class Prospects:
    def __init__(self, ahead: Forecaster, sides: Sides) -> None:
        self._ahead, self._sides, self._me = ahead, sides, ahead.me

    def of(self, shift: Shift) -> int:
        sides, bearer = self._sides, shift.bearer
        if not sides.foes:
            return 0
        is_routine = self._is_routine(shift)
        turns = 1 if is_routine else min(shift.turns, sides.rounds)
        output, intake = self._output(shift) + self._radiance(shift), self._intake(shift)
        hp = max(sum(self._ahead.figures.health(bearer.name)[::2]), 1)
        was, now = self.wear(shift)
        worn = max(min(turns * (now - was) // hp, FIGHTER), -FIGHTER // 2)
        if turns and min(was, now) < CERTAIN * hp <= max(was, now):
            worn = _FATAL if now > was else -_FATAL
        if bearer.team == self._me.team:
            if intake < 0 and bearer is not self._me and self._is_in_front(bearer):
                intake *= 2
            if shift.name in self._ahead.reading.formations:
                stacks = shift.before.amount_of(shift.name), shift.after.amount_of(shift.name)
                more = among_friends(self._ahead, sides, bearer, shift.name, stacks)
                rounds = min(shift.rounds, sides.rounds)
                output += rounds * more.output
                intake += rounds * more.intake * len(sides.foes)
            # The foes' blows are shared among the team.
            taken = sides.as_harm_put_off(intake // len(sides.friends or [bearer]))
            dealt = sides.as_harm(max(output, 0) if is_routine else output)
            return dealt - taken - worn * OWN_WOUNDS // CERTAIN
        # A mark draws more than its share of blows, but not all of them.
        dealt = min(2 * intake // (len(sides.foes) + 1) // max(hp, sides.wound), FIGHTER)
        harm = (worn + dealt) * sides.fall // FIGHTER
        return min(harm - sides.as_harm_put_off(output), sides.menace(bearer) - 1)

    def _is_in_front(self, friend: Character) -> bool:
        """Whether a foe is beside them, while the character has none to fear."""
        ahead, foes = self._ahead, self._sides.foes
        is_pressed = any(space.reaches(ahead.state, foe, friend, ahead.step) for foe in foes)
        return is_pressed and self._sides.room() > ahead.step

    def wear(self, shift: Shift) -> tuple[int, int]:
        """What each turn takes of the bearer's HP before and after, in thousandths."""
        ahead, rival = self._ahead, self._rival(shift.bearer)
        if shift.name in ahead.rehearsals.endings.gnawing:
            giver = dict(shift.before.givers + shift.after.givers).get(shift.name)
            if giver and giver != shift.bearer.name:
                holder = ahead.figures[giver]
                return grip(ahead, shift.before, holder), grip(ahead, shift.after, holder)
        return wear(ahead, shift.before, rival), wear(ahead, shift.after, rival)

    def of_watching(self, shift: Shift) -> int:
        """Of the blow that the nearest foe would walk into."""
        ahead, sides = self._ahead, self._sides
        if shift.name not in ahead.reading.watching or not (sides.foes and shift.rounds):
            return 0
        if sides.can_strike():
            return 0
        harm = ambush(ahead, shift.after, sides.mark) - ambush(ahead, shift.before, sides.mark)
        theirs = strength(ahead, sides.mark, sides.own)
        # Two who are evenly matched must not both wait for the other to come.
        must_come = theirs.reach < min(sides.reach, sides.room())
        if must_come and sides.room() <= sides.reach + theirs.speed and theirs.speed:
            return sides.as_harm(harm) // 2
        return int(harm > 0)

    def pace(self, bearer: Character, figure: Figure, name: str) -> int:
        """How far each of their best blows shifts a status or a resource of their own."""
        return dict(strength(self._ahead, figure, self._rival(bearer)).on_self).get(name, 0)

    def _is_routine(self, shift: Shift) -> bool:
        """Whether it is only what striking costs: an aim let go, or heat that can be vented."""
        is_for_good = shift.step > 0 and shift.name not in self._ahead.reading.curable
        if shift.bearer is not self._me or is_for_good:
            return False
        return shift.step * self.pace(shift.bearer, shift.before, shift.name) > 0

    def _rival(self, bearer: Character) -> Figure:
        return fresh(self._sides.mark if bearer.team == self._me.team else self._sides.own)

    def _rivals(self, bearer: Character) -> list[Character]:
        return self._sides.foes if bearer.team == self._me.team else self._sides.friends

    def _output(self, shift: Shift) -> int:
        """How much more harm the bearer will do, in thousandths of an HP."""
        ahead, bearer = self._ahead, shift.bearer
        if shift.name not in ahead.reading.personal or bearer.team == self._me.team:
            return self._output_against(shift, self._rival(bearer))
        # A taunt or a fear tells against some of the team and not others.
        victims = [fresh(ahead.figures[each.name]) for each in self._sides.friends or [self._me]]
        return sum(self._output_against(shift, each) for each in victims) // len(victims)

    def _output_against(self, shift: Shift, rival: Figure) -> int:
        ahead, bearer = self._ahead, shift.bearer
        if not self._tells(shift, "striker", rival):
            return 0
        was, now = strength(ahead, shift.before, rival), strength(ahead, shift.after, rival)
        each_turn = self._in_a_turn(bearer, now) - self._in_a_turn(bearer, was)
        output = min(shift.turns, self._sides.rounds) * each_turn
        if bearer is self._me:
            output += (now.action - was.action) * self._blows_left(shift)
        # What blows use up lasts for only so many of them, and none does more than fell a foe.
        undoing, doing = (dict(each.on_self).get(shift.name, 0) for each in (now, was))
        if pace := undoing if undoing * shift.step < 0 else doing * self._is_routine(shift):
            most = CERTAIN * max(ahead.figures.health(e.name)[0] for e in self._rivals(bearer))
            each_blow = min(now.blow, most) - min(was.blow, most)
            return min(output, each_blow * shift.blows_to_undo(pace) // CERTAIN, key=abs)
        return output

    def _radiance(self, shift: Shift) -> int:
        """How much more harm the bearer will do by just being there."""
        ahead, bearer = self._ahead, shift.bearer
        if (is_to_all := ahead.reading.radiating.get(shift.name)) is None:
            return 0
        rival, state = self._rival(bearer), ahead.state
        more = radiance(ahead, shift.after, rival) - radiance(ahead, shift.before, rival)
        gaps = [space.distance(state, bearer, each) for each in self._rivals(bearer)]
        near = min(sum(gap <= _NEAR * ahead.step for gap in gaps), _MOST_CAUGHT) if is_to_all else 1
        return more * near * min(shift.turns, max(self._sides.rounds - 1, 1))

    def _intake(self, shift: Shift) -> int:
        """How much more harm the bearer's opponents could do to them."""
        ahead, intake, limits = self._ahead, 0, []
        fleeting = ahead.rehearsals.endings.fleeting
        if not shift.bearer.downed_by.isdisjoint(dict(shift.after.statuses)):
            return 0
        for rival in self._rivals(shift.bearer):
            is_too_late = not shift.turns and not self._acts_before(rival, shift.bearer)
            if is_too_late and rival is not self._me:
                continue
            striker = ahead.figures[rival.name]
            if rival is self._me and shift.name in ahead.reading.personal:
                # A mark may need a status on its maker too.
                for each in shift.alongside:
                    striker = striker.having(each.status, each.stacks)
            elif ahead.program.helpless.isdisjoint(rival.statuses):
                striker = fresh(striker)
            if not self._tells(shift, "victim", striker):
                continue
            was, now = strength(ahead, striker, shift.before), strength(ahead, striker, shift.after)
            if rival is self._me and any(e.status in fleeting for e in shift.alongside):
                intake += (now.blow - was.blow) * _AS_PLANNED // CERTAIN
                continue
            rounds = 0 if is_too_late else min(shift.rounds, self._sides.rounds)
            if rounds and now.output < was.output and self._is_provoked(shift, was):
                # A blow that blunts itself is not kept sharp by never being struck.
                kept = output_without(ahead, striker, shift.before, shift.name)
                intake += rounds * min(now.output - kept, 0)
                continue
            intake += rounds * (now.output - was.output)
            if rival is self._me:
                intake += (now.action - was.action) * self._blows_left(shift)
            if (pace := dict((now if shift.step > 0 else was).on_victim).get(shift.name, 0)) < 0:
                limits.append((now.blow - was.blow) * shift.blows_to_undo(pace) // CERTAIN)
        # What one blow uses up goes to whoever happens to strike next.
        return min(intake, sum(limits) // len(limits), key=abs) if limits else intake

    def _is_provoked(self, shift: Shift, best: Strength) -> bool:
        """Whether it is what a foe gains by being struck with that blow."""
        is_a_foes_gain = shift.step > 0 and shift.bearer.team != self._me.team
        return is_a_foes_gain and dict(best.on_victim).get(shift.name, 0) > 0

    def _acts_before(self, one: Character, other: Character) -> bool:
        """Whether the one's next turn comes before the other's."""
        order, active = self._ahead.state.order, self._ahead.state.active
        if not {one.name, other.name, active}.issubset(order):
            return True
        after = order.index(active or "") + 1
        coming = order[after:] + order[:after]
        return coming.index(one.name) < coming.index(other.name)

    def _tells(self, shift: Shift, part: Part, other: Figure) -> bool:
        """Whether any rule could tell the bearer before from the bearer after, in that part."""
        trimmed = self._ahead.rehearsals.parts.trimmed
        return trimmed(shift.before, part, other) != trimmed(shift.after, part, other)

    def _blows_left(self, shift: Shift) -> int:
        """In this turn, once the deed is paid for."""
        state = self._ahead.state
        if state.active != self._me.name:
            return 0
        if shift.name in self._ahead.reading.given_freely and not state.offer:
            return max(state.actions_left, 0) if self._sides.can_strike() else 0
        # An offer comes in the course of a command that is paid for.
        left = state.actions_left - (0 if state.offer else max(shift.paid, 1))
        may_strike_again = bool(state.offer) or not shift.paid or self._has_free_blows()
        return max(left, int(may_strike_again and shift.turns == shift.rounds == 0))

    def _has_free_blows(self) -> bool:
        """Whether the character may strike with no action left."""
        abilities = self._ahead.view.abilities
        weapons = (abilities[name] for name in self._me.usable if abilities[name].harmful)
        is_free = (each.script is not None and each.script.actions == 0 for each in weapons)
        return bool(self._me.sheet.routines) or any(is_free)

    def _in_a_turn(self, bearer: Character, own: Strength) -> int:
        """Their output, less what is lost in getting within reach of anyone."""
        state, rivals = self._ahead.state, self._rivals(bearer)
        gaps = [space.distance(state, bearer, each) - own.reach for each in rivals]
        if (gap := min(gaps, default=0)) > 0:
            return own.output * own.speed // max(own.speed + gap // 2, 1)
        if gaps and not own.speed and bearer.team != self._me.team:
            # Held fast, they have lost the choice of whom to strike.
            return own.output * (len(gaps) + sum(gap <= 0 for gap in gaps)) // (2 * len(gaps))
        return own.output
