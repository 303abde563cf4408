"""How the two sides stand, which sets the rate between harm and worth."""

from functools import cached_property

from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.stand_ins.figure import Figure, fresh
from actors.policies.forecasting.valuing.strength import strength
from engine.kernel.state import Character
from engine.planning.situation import CERTAIN, FIGHTER
from events.event import Point

# In thousandths. A wound of one's own team counts for less than a foe's, as healing does.
OWN_WOUNDS = 700
# Harm put off counts for less than harm done, or two who can stun at will would never finish.
_PUT_OFF = 700
_MOST_ROUNDS = 4
_MOST_ODDS = 4


class Sides:
    def __init__(self, ahead: Forecaster) -> None:
        self._ahead, self._figures = ahead, ahead.figures
        fighting = [each for each in ahead.state.on_board if each.hostile]
        self.foes = [each for each in fighting if each.team != ahead.me.team]
        self.friends = [each for each in fighting if each.team == ahead.me.team]
        self._menaces: dict[str, int] = {}

    @cached_property
    def fall(self) -> int:
        """What an average foe's is worth: more for one who is built to stand alone against many."""
        # A game's own advice always takes it for `FIGHTER`.
        if not (self._ahead.program.game.name and len(self.friends) > len(self.foes) > 0):
            return FIGHTER
        theirs, ours = (
            sum(self._figures.health(each.name)[1] for each in side) // len(side)
            for side in (self.foes, self.friends)
        )
        odds = FIGHTER * len(self.friends) // len(self.foes)
        return max(min(FIGHTER * theirs // ours, odds, _MOST_ODDS * FIGHTER), FIGHTER)

    def menace(self, foe: Character) -> int:
        """What their fall is worth: more for those who do more than their share of the harm."""
        if len(self.foes) < 2 or not self._figures.is_open(foe):
            return self.fall
        if foe.name not in self._menaces:
            output = strength(self._ahead, self._figures[foe.name], fresh(self.own)).output
            share = self.fall * output * len(self.foes) // self._theirs
            self._menaces[foe.name] = (self.fall + min(share, 3 * self.fall)) // 2
        return self._menaces[foe.name]

    @cached_property
    def mark(self) -> Figure:
        """The foe against whom the team's strength is measured."""
        lots = self._ahead.view.lots
        nearest = min(self.foes, key=lambda foe: (self._ahead.gap(foe), lots[foe.name]))
        return self._figures[nearest.name]

    @cached_property
    def own(self) -> Figure:
        return self._figures[self._ahead.me.name]

    @cached_property
    def reach(self) -> int:
        return strength(self._ahead, self.own, fresh(self.mark)).reach

    def can_strike(self, spot: Point | None = None) -> bool:
        """Whether the character's best blow reaches a foe from there."""
        return any(self._ahead.reaches(foe, self.reach, spot) for foe in self.foes)

    @cached_property
    def cannot_wait(self) -> bool:
        """Whether passing would gain nothing: no friend fights on, or the blows come anyway."""
        ahead, own = self._ahead, fresh(self.own)
        theirs = ((foe, strength(ahead, self._figures[foe.name], own)) for foe in self.foes)
        return len(self.friends) <= 1 or any(
            each.output and ahead.reaches(foe, each.reach) for foe, each in theirs
        )

    def room(self, spot: Point | None = None) -> int:
        """How far the nearest foe is from there."""
        return min(self._ahead.gap(foe, spot) for foe in self.foes)

    @cached_property
    def rounds(self) -> int:
        """How long the fight seems set to last."""
        return min(max(CERTAIN * self._foes_hp // self._ours, 1), _MOST_ROUNDS)

    @cached_property
    def danger(self) -> int:
        """The thousandths of the team's HP that the rest of the fight seems set to take."""
        if not (self.foes and self.friends):
            return CERTAIN
        hp = max(sum(self._figures.health(each.name)[0] for each in self.friends), 1)
        return CERTAIN * self._theirs * self._foes_hp // self._ours // hp

    @cached_property
    def wound(self) -> int:
        """Roughly, the HP that one of the team takes when their blow lands."""
        return 3 * self._ours // (2 * CERTAIN * max(len(self.friends), 1))

    def are_others_awake(self, foe: Character) -> bool:
        """Whether the team has anyone else to strike at who is not helpless."""
        helpless = self._ahead.program.helpless
        return any(each is not foe and helpless.isdisjoint(each.statuses) for each in self.foes)

    def as_harm(self, thousandths: int) -> int:
        """HP to be taken from the foes at large. Much of the last of them would go to waste."""
        most = CERTAIN * self._foes_hp // 2
        worth = max(min(thousandths, most), -most) * len(self.foes) // self._foes_hp
        return worth * self.fall // FIGHTER

    def as_harm_put_off(self, thousandths: int) -> int:
        """To cost the foes a round is worth nearly as much as a round of one's own."""
        theirs = max(self._theirs, abs(thousandths) // _MOST_ROUNDS)
        return self.as_harm(thousandths * self._ours // theirs) * _PUT_OFF // CERTAIN

    @cached_property
    def _foes_hp(self) -> int:
        healths = (self._figures.health(foe.name) for foe in self.foes)
        # One who fights on with none will still take a blow or two.
        return max(sum((hp or most // 2) + temporary for hp, most, temporary in healths), 1)

    @cached_property
    def _ours(self) -> int:
        """The harm that the team does in a round, in thousandths of an HP."""
        figures, mark = self._figures, fresh(self.mark)
        return max(
            sum(strength(self._ahead, figures[e.name], mark).output for e in self.friends), 1
        )

    @cached_property
    def _theirs(self) -> int:
        """The same for the foes, at their best: what hampers them now will pass."""
        foes, own = (fresh(self._figures[each.name]) for each in self.foes), fresh(self.own)
        return max(sum(strength(self._ahead, foe, own).output for foe in foes), 1)
