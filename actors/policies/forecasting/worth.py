"""What outcomes are worth to one character. Taking a foe out of the fight is worth `FIGHTER`."""

from functools import cached_property

from actors.policies.forecasting import scarcity
from actors.policies.forecasting.figures import Figure
from actors.policies.forecasting.forecaster import Forecaster
from actors.policies.forecasting.outcomes import Change, Forecast, Gains, Lasting, lasting
from actors.policies.forecasting.strength import idle_turn, strength
from engine.effects.resolving.lasting import CONCENTRATING, SUMMONED
from engine.kernel.state import Character
from engine.mechanics import space
from engine.planning.healing import SHIELDING, worth_of_help
from engine.planning.situation import CERTAIN, FIGHTER, STATUS

VICTORY = 10 * FIGHTER
# In thousandths. A wound of one's own team counts for less than a foe's, as healing does.
_OWN_WOUNDS = 700
# Harm put off counts for less than harm done, or two who can stun at will would never finish.
_PUT_OFF = 700
_MOST_ROUNDS = 4
# For a creature that joins the team, besides the harm that it does: it draws blows.
_BODY = 100


class Worth:
    def __init__(self, ahead: Forecaster) -> None:
        self._ahead, self._me, self._figures = ahead, ahead.me, ahead.figures
        self._people = ahead.state.characters
        fighting = [each for each in ahead.state.on_board if each.hostile]
        self.foes = [each for each in fighting if each.team != self._me.team]
        self.friends = [each for each in fighting if each.team == self._me.team]
        self._statuses: dict[tuple[str, Lasting], int] = {}
        self._menaces: dict[str, int] = {}

    def of(self, forecast: Forecast, *, flat: bool = False, only: str | None = None) -> int:
        """With `flat`, every status is worth the same, as it is to a game's own advice."""
        total = sum(times * self._of_gains(gains) for gains, times in forecast.gains.items())
        for name, changes in forecast.changes.items():
            person = self._people[name]
            for change, times in changes.items() if only in (None, name) else ():
                total += times * self._of_change(person, change, flat)
        return total // forecast.trials

    def _of_gains(self, gains: Gains) -> int:
        if gains.victor:
            return VICTORY if gains.victor == self._me.team else -VICTORY
        if gains.actions and self.foes:
            blow = strength(self._ahead, self._figures[self._me.name], self._mark).blow
            in_reach = any(self._ahead.reaches(foe, self._reach) for foe in self.foes)
            return gains.actions * self._as_harm(blow) * (in_reach or gains.actions < 0)
        return 0

    def _of_change(self, person: Character, change: Change, flat: bool) -> int:
        is_friend = person.team == self._me.team
        if change.fights > 0 and (person.at is None or person.sheet.arrives == "summoned"):
            # A foe's help comes sooner or later, whatever one does.
            return self._of_newcomer(person) if self._figures.is_open(person) and is_friend else 0
        hp, most, temporary = self._figures.health(person.name)
        lost = -change.hp - min(change.temp_hp, 0)
        if not is_friend and not person.hostile:
            return -FIGHTER * change.fights if person.down else -STATUS * (lost > 0)
        if change.fights < 0 or lost >= hp + temporary > 0:
            return -FIGHTER * (not person.down) if is_friend else self._menace(person)
        if not is_friend:
            worth = self._menace(person) * max(lost, hp - most) // (hp + temporary)
        elif lost > 0:
            worth = -_OWN_WOUNDS * lost // max(hp + temporary, 1)
        else:
            worth = worth_of_help(person, CERTAIN * min(-lost, most - hp)) if lost else 0
        if is_friend and change.temp_hp > 0:
            # A stand-in with no HP of its own has no temporary ones either.
            gain = max(change.temp_hp - temporary, 0)
            worth += worth_of_help(person, CERTAIN * gain, SHIELDING)
        for each in change.statuses:
            worth += STATUS * (not is_friend) if flat else self.of_status(person, each)
        for resource, amount in change.resources:
            worth += self._of_resource(person, resource, amount)
        return worth

    def _menace(self, foe: Character) -> int:
        """What their fall is worth: more for those who do more than their share of the harm."""
        if len(self.foes) < 2 or not self._figures.is_open(foe):
            return FIGHTER
        if foe.name not in self._menaces:
            output = strength(self._ahead, self._figures[foe.name], self._own).output
            share = FIGHTER * output * len(self.foes) // self._theirs
            self._menaces[foe.name] = (FIGHTER + min(share, 3 * FIGHTER)) // 2
        return self._menaces[foe.name]

    def of_status(self, bearer: Character, status: Lasting) -> int:
        """By what it does to its bearer's output and intake, for as long as it lasts."""
        if (key := (bearer.name, status)) not in self._statuses:
            before = self._figures[bearer.name]
            after = before.having(status.status, status.stacks)
            if not status.stacks and status.status in bearer.statuses:
                status = lasting(self._ahead.state, bearer, status.status, 0)
            self._statuses[key] = self._between(bearer, before, after, status) if self.foes else 0
        return self._statuses[key]

    def _between(self, bearer: Character, before: Figure, after: Figure, status: Lasting) -> int:
        ahead, figures = self._ahead, self._figures
        turns, rounds = min(status.turns, self._rounds), min(status.rounds, self._rounds)
        is_friend = bearer.team == self._me.team
        rivals, rival = (self.foes, self._mark) if is_friend else (self.friends, self._own)
        output = turns * (self._output(bearer, after, rival) - self._output(bearer, before, rival))
        if bearer is self._me and ahead.state.active == bearer.name:
            left = max(ahead.state.actions_left - 1, 0)
            blows = strength(ahead, after, rival).blow - strength(ahead, before, rival).blow
            output += blows * (left or (status.turns == 0 and status.rounds == 0))
        intake = rounds * sum(
            strength(ahead, figures[each.name], after).output
            - strength(ahead, figures[each.name], before).output
            for each in rivals
        )
        if not bearer.downed_by.isdisjoint(dict(after.statuses)):
            intake = 0
        idle = [ahead.rehearsals.forecast(idle_turn(ahead, f, rival)) for f in (before, after)]
        wear = turns * (idle[1].harm_to(bearer.name) - idle[0].harm_to(bearer.name))
        hp = max(sum(figures.health(bearer.name)[::2]), 1)
        wear = max(min(wear // hp, FIGHTER), -FIGHTER // 2)
        if is_friend:
            # The foes' blows are shared among the team.
            taken = self._as_harm_put_off(intake // len(self.friends or [bearer]))
            return self._as_harm(output) - taken - wear * _OWN_WOUNDS // CERTAIN
        # A mark draws more than its share of blows, but not all of them.
        dealt = min(2 * intake // (len(self.foes) + 1) // hp, FIGHTER)
        return min(wear + dealt - self._as_harm_put_off(output), self._menace(bearer) - 1)

    def _output(self, bearer: Character, figure: Figure, rival: Figure) -> int:
        """Less what is lost in getting within reach of anyone."""
        state = self._ahead.state
        output, _, reach, speed = strength(self._ahead, figure, rival)
        rivals = self.foes if bearer.team == self._me.team else self.friends
        gap = min((space.distance(state, bearer, each) for each in rivals), default=0) - reach
        return output if gap <= 0 else output * speed // max(speed + gap // 2, 1)

    def _of_newcomer(self, person: Character) -> int:
        if not self.foes:
            return 0
        figure = self._figures[person.name]._replace(down=False, statuses=(), hp=1)
        return (
            _BODY + self._as_harm(strength(self._ahead, figure, self._mark).output) * self._rounds
        )

    def _of_resource(self, holder: Character, name: str, amount: int) -> int:
        ahead, sign = self._ahead, 1 if holder.team == self._me.team else -1
        if name not in ahead.program.scenario.resource and name != "reactions":
            return 0
        figure = self._figures[holder.name]
        held = dict(figure.values).get(name, 0)
        if needed := ahead.reading.goals.get(name):
            return sign * amount * FIGHTER * max(len(self.foes), 1) // max(needed - held, 1)
        refill = ahead.state.rules.attributes[name].resets
        if amount < 0 and sign > 0:
            # Even with nothing to save it for, the cheaper of two equals is better.
            return -scarcity.price(ahead.view, holder, -amount, held, refill) - 1
        if not self.foes or refill == "turn":
            return 0
        rival = self._mark if sign > 0 else self._own
        richer = strength(ahead, figure.holding(name, max(held + amount, 0)), rival).blow
        gain = richer - strength(ahead, figure, rival).blow
        return (self._as_harm(gain) // 2 if sign > 0 else -self._as_harm_put_off(gain)) + (
            sign * amount > 0
        )

    def of_concentration(self) -> int:
        """Of all that ends if the character stops concentrating."""
        state, worth = self._ahead.state, 0
        for bearer in state.on_board if CONCENTRATING in self._me.statuses else ():
            for status, holds in bearer.holds.items():
                mine = any(h.giver == self._me.name and h.parent == CONCENTRATING for h in holds)
                if not (mine and bearer.hp and status in bearer.statuses):
                    continue
                if status == SUMMONED:
                    worth += self._of_newcomer(bearer)
                else:
                    left = lasting(state, bearer, status, 1)._replace(stacks=0)
                    figure = self._figures[bearer.name]
                    free = figure.having(status, 0)._replace(down=False)
                    worth += self._between(bearer, free, figure, left) if self.foes else 0
        return worth

    @cached_property
    def _mark(self) -> Figure:
        """The foe against whom the team's strength is measured."""
        lots = self._ahead.view.lots
        nearest = min(self.foes, key=lambda foe: (self._ahead.gap(foe), lots[foe.name]))
        return self._figures[nearest.name]

    @cached_property
    def _own(self) -> Figure:
        return self._figures[self._me.name]

    @cached_property
    def _reach(self) -> int:
        return strength(self._ahead, self._own, self._mark).reach

    @cached_property
    def _foes_hp(self) -> int:
        return max(sum(sum(self._figures.health(foe.name)[::2]) for foe in self.foes), 1)

    @cached_property
    def _ours(self) -> int:
        """The harm that the team does in a round, in thousandths of an HP."""
        figures, mark = self._figures, self._mark
        return max(
            sum(strength(self._ahead, figures[e.name], mark).output for e in self.friends), 1
        )

    @cached_property
    def _theirs(self) -> int:
        figures, own = self._figures, self._own
        return max(sum(strength(self._ahead, figures[e.name], own).output for e in self.foes), 1)

    @cached_property
    def _rounds(self) -> int:
        """How long the fight seems set to last."""
        return min(max(CERTAIN * self._foes_hp // self._ours, 1), _MOST_ROUNDS)

    def _as_harm(self, thousandths: int) -> int:
        """HP to be taken from the foes at large. Much of the last of them would go to waste."""
        return min(thousandths, CERTAIN * self._foes_hp // 2) * len(self.foes) // self._foes_hp

    def _as_harm_put_off(self, thousandths: int) -> int:
        """To cost the foes a round is worth nearly as much as a round of one's own."""
        theirs = max(self._theirs, abs(thousandths) // _MOST_ROUNDS)
        return self._as_harm(thousandths * self._ours // theirs) * _PUT_OFF // CERTAIN
