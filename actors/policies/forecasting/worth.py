"""What outcomes are worth to one character. Taking a foe out of the fight is worth `FIGHTER`."""

from actors.policies.forecasting import scarcity
from actors.policies.forecasting.forecaster import Forecaster
from actors.policies.forecasting.outcomes import NOTHING, Change, Forecast, Gains, Lasting, lasting
from actors.policies.forecasting.prospects import Prospects, Shift
from actors.policies.forecasting.sides import OWN_WOUNDS, Sides
from actors.policies.forecasting.strength import strength
from engine.effects.resolving.facts import giver_of
from engine.effects.resolving.lasting import CONCENTRATING, SUMMONED
from engine.kernel.state import Character
from engine.planning.healing import REVIVAL, SHIELDING, worth_of_help
from engine.planning.situation import CERTAIN, FIGHTER, STATUS

VICTORY = 10 * FIGHTER
# For a creature that joins the team, besides the harm that it does: it draws blows.
_BODY = 100
_FOR_A_SCRATCH = 8
# The most that the end of a friend's status counts against anything: less than any grave wound.
_LOST_BOON = FIGHTER // 5
# In thousandths of a fall: for taking one turn from someone who is dying, and for their last.
_BREATH, _LAST_BREATH = 250, 350


class Worth:
    def __init__(self, ahead: Forecaster) -> None:
        self._ahead, self._me, self._figures = ahead, ahead.me, ahead.figures
        self._people = ahead.state.characters
        self.sides = Sides(ahead)
        self.prospects = Prospects(ahead, self.sides)
        self.foes = self.sides.foes
        # Nobody thanks a friend who burns them, even for a good cause.
        is_own_doing = ahead.program.game.name and ahead.state.offer is None
        self._qualms = 2 * self.sides.fall if is_own_doing else FIGHTER
        self._statuses: dict[object, int] = {}
        # What the character gains by the forecast that is being weighed.
        self._alongside: tuple[Lasting, ...] = ()
        self._resources: dict[tuple[str, str, int], int] = {}

    def of(self, forecast: Forecast, *, flat: bool = False, only: str | None = None) -> int:
        """With `flat`, every status is worth the same, as it is to a game's own advice."""
        total = sum(times * self._of_gains(gains) for gains, times in forecast.gains.items())
        own = next(iter(forecast.changes.get(self._me.name, ())), NOTHING).statuses
        self._alongside = tuple([each for each in own if each.stacks]) if own else ()
        for name, changes in forecast.changes.items():
            person = self._people[name]
            for change, times in changes.items() if only in (None, name) else ():
                worth = self._of_change(person, change, flat)
                if worth < 0 and person.team == self._me.team and person is not self._me:
                    worth = worth * self._qualms // FIGHTER
                total += times * worth
        return total // forecast.trials

    def _of_gains(self, gains: Gains) -> int:
        if gains.victor:
            return VICTORY if gains.victor == self._me.team else -VICTORY
        if gains.actions and self.foes:
            blow = strength(self._ahead, self._figures[self._me.name], self.sides.mark).action
            in_reach = self.sides.can_strike()
            return gains.actions * self.sides.as_harm(blow) * (in_reach or gains.actions < 0)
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
        if not (hp or person.down):
            return self._to_the_dying(person, change)
        if change.fights < 0 or lost >= hp + temporary > 0:
            return -FIGHTER * (not person.down) if is_friend else self.sides.menace(person)
        if not is_friend:
            worth = self.sides.menace(person) * max(lost, hp - most) // (hp + temporary)
        elif lost > 0:
            worth = -OWN_WOUNDS * lost // max(hp + temporary, 1)
        else:
            worth = worth_of_help(person, CERTAIN * min(-lost, most - hp)) if lost else 0
            if 2 * hp > most and self._ahead.program.game.name:
                # Nobody is in danger yet, and the cure will keep.
                worth //= _FOR_A_SCRATCH
        if is_friend and change.temp_hp > 0:
            # A stand-in with no HP of its own has no temporary ones either.
            gain = max(change.temp_hp - temporary, 0)
            worth += worth_of_help(person, CERTAIN * gain, SHIELDING)
        for each in change.statuses:
            gain = STATUS * (not is_friend) if flat else self.of_status(person, each)
            worth += max(gain, -_LOST_BOON) if is_friend and not each.stacks else gain
        for resource, amount in change.resources:
            if (key := (person.name, resource, amount)) not in self._resources:
                self._resources[key] = self._of_resource(person, resource, amount)
            worth += self._resources[key]
        return worth

    def _to_the_dying(self, person: Character, change: Change) -> int:
        """They fight on with no HP, until a status of theirs has counted down."""
        is_friend, figure = person.team == self._me.team, self._figures[person.name]
        if change.fights > 0:
            return REVIVAL if is_friend else -FIGHTER
        counts = {each.status: each.stacks for each in change.statuses if each.stacks}
        is_nearer = any(stacks < figure.amount_of(name) for name, stacks in counts.items())
        if change.fights < 0 or is_nearer:
            share = _LAST_BREATH if change.fights else _BREATH
            return (-FIGHTER if is_friend else self.sides.menace(person)) * share // CERTAIN
        tracks = self._ahead.reading.tracks
        nearer = (
            self._of_resource(person, *each) for each in change.resources if each[0] in tracks
        )
        return sum(self.of_status(person, each) for each in change.statuses) // 2 + sum(nearer)

    def of_status(self, bearer: Character, status: Lasting) -> int:
        """By what it does to its bearer's output and intake, for as long as it lasts."""
        alongside = self._alongside if status.status in self._ahead.reading.personal else ()
        if (key := (bearer.name, status, alongside)) not in self._statuses:
            state, before = self._ahead.state, self._figures[bearer.name]
            giver = self._me.name if status.status in self._ahead.reading.personal else None
            after = before.having(status.status, status.stacks, giver)
            if not status.stacks and status.status in bearer.statuses:
                status = lasting(state, bearer, status.status, 0)
                if self._comes_back(bearer, status.status):
                    status = status._replace(turns=1, rounds=1)
            for name in before.build.abilities if bearer.team != self._me.team else ():
                if most := self._ahead.reading.sheds.get(name, {}).get(status.status):
                    status = Lasting(*status[:2], min(status.turns, most), min(status.rounds, most))
            shift = Shift.by(status, bearer, before, after)._replace(alongside=alongside)
            worth = self._of_shift(shift)
            if bearer is self._me:
                worth += self.prospects.of_watching(shift)
            self._statuses[key] = worth
        return self._statuses[key]

    def _comes_back(self, bearer: Character, status: str) -> bool:
        """Whether the foe who gave it is still at hand, and can give it again at will."""
        ahead, giver = self._ahead, self._people.get(giver_of(bearer, status) or "")
        if giver is None or giver.team == bearer.team or not giver.hostile:
            return False
        steady = self._figures[giver.name].build.abilities.keys() - ahead.reading.scarce
        return any(f"applies {status}" in ahead.program.tags_of(name) for name in steady)

    def _of_shift(self, shift: Shift) -> int:
        """Out of reach, bracing oneself or hoarding is only for an action to spare."""
        worth, me = self.prospects.of(shift), self._me
        if worth > 1 and shift.bearer is me and self._ahead.state.active == me.name:
            can_wait = shift.rounds <= 1 or shift.before.amount_of(shift.name) > 0
            if shift.step > 0 and can_wait and not self.sides.can_strike():
                return 1
            if shift.rounds <= 1 and shift.name not in self._ahead.reading.given_freely:
                # Bracing wins no fight, and two who both do so would never finish.
                is_mutual = all(shift.name in foe.statuses for foe in self.foes)
                return 0 if is_mutual else worth // 2
        return worth

    def _of_newcomer(self, person: Character) -> int:
        if not self.foes:
            return 0
        figure = self._figures[person.name]._replace(down=False, statuses=(), hp=1)
        return (
            _BODY
            + self.sides.as_harm(strength(self._ahead, figure, self.sides.mark).output)
            * self.sides.rounds
        )

    def _of_resource(self, holder: Character, name: str, amount: int) -> int:
        ahead, sign = self._ahead, 1 if holder.team == self._me.team else -1
        if name in ahead.reading.refillable:
            # Uses that are spent have their price already.
            return self._of_stock(holder, name, amount) if amount > 0 else 0
        if name not in ahead.program.scenario.resource and name != "reactions":
            return 0
        held = self._figures[holder.name].amount_of(name)
        if needed := ahead.reading.goals.get(name):
            return sign * amount * FIGHTER * max(len(self.foes), 1) // max(needed - held, 1)
        track = ahead.reading.tracks.get(name)
        if track and (room := track.room(name, self._figures[holder.name])):
            share = max(min(CERTAIN * amount // room, CERTAIN), -CERTAIN // 2)
            return share * (-OWN_WOUNDS if sign > 0 else self.sides.menace(holder)) // CERTAIN
        refill, is_spent = ahead.state.rules.attributes[name].resets, amount < 0 < sign
        # What a reaction spends was being kept for just such a moment.
        is_read = name in ahead.reading.words and ahead.state.offer is None
        matters = refill != "turn" and (is_read or not is_spent)
        worth = self._of_stock(holder, name, amount) if matters else 0
        if is_spent and worth <= 0:
            # Even with nothing to save it for, the cheaper of two equals is better.
            worth -= scarcity.price(ahead.view, holder, -amount, held, refill) + 1
            worth -= scarcity.rank(ahead.program, name) * scarcity.FOR_EACH_RANK
        return worth

    def _of_stock(self, holder: Character, name: str, amount: int) -> int:
        """By the blows that it allows. A step towards an ability's price has its share of that."""
        if not self.foes:
            return 0
        figure = self._figures[holder.name]
        held, scripts = figure.amount_of(name), (a.script for a in figure.build.abilities.values())
        prices = [s.spend[name] for s in scripts if s and name in s.spend]
        step = max([amount, *(price - held for price in prices)]) if amount > 0 else amount
        shift = Shift(holder, figure, figure.holding(name, held + step), name)
        if worth := self._of_shift(shift) * amount // step:
            return worth
        # More is better, if only just, unless it is what striking builds up.
        is_waste = self.prospects.pace(holder, figure.holding(name, 0), name) > 0
        is_wanted = (amount > 0) != is_waste
        return int(is_wanted == (holder.team == self._me.team))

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
                    worth += self.prospects.of(Shift.by(left, bearer, free, figure))
        return worth
