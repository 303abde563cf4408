"""What outcomes are worth to one character. Taking a foe out of the fight is worth `FIGHTER`."""

from collections.abc import Iterable

from actors.policies.forecasting.rehearsing.durations import Lasting, chances_to_lift, lasting
from actors.policies.forecasting.rehearsing.forecast import NOTHING, Change, Forecast, Gains
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rules.status_endings import Borne
from actors.policies.forecasting.stand_ins.figure import Figure, fresh
from actors.policies.forecasting.valuing import scarcity
from actors.policies.forecasting.valuing.prospects import Prospects, Shift
from actors.policies.forecasting.valuing.sides import OWN_WOUNDS, Sides
from actors.policies.forecasting.valuing.strength import peril, strength
from actors.policies.forecasting.valuing.unlocking import worth_as_a_key
from engine.effects.resolving.lasting import CONCENTRATING, SUMMONED
from engine.effects.resolving.values import giver_of
from engine.kernel.state import Character
from engine.mechanics import space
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
# A friend's death outlasts the fight.
_LIFE = 3 * FIGHTER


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
        self._endings = ahead.rehearsals.endings
        self._hanging: dict[tuple[str, tuple[str, ...] | None], int] = {}

    def of(self, forecast: Forecast, *, flat: bool = False, only: str | None = None) -> int:
        """With `flat`, every status is worth the same, as it is to a game's own advice."""
        total = sum(times * self._of_gains(gains) for gains, times in forecast.gains.items())
        own = next(iter(forecast.changes.get(self._me.name, ())), NOTHING).statuses
        self._alongside = tuple([each for each in own if each.stacks]) if own else ()
        for name, changes in forecast.changes.items():
            person = self._people[name]
            for change, times in changes.items() if only in (None, name) else ():
                worth = self._of_change(person, change, flat)
                if change.statuses and person.team == self._me.team:
                    lifted = (each.status for each in change.statuses if not each.stacks)
                    worth += self._doom(person, lifted)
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
            if is_friend:
                return -FIGHTER * (not person.down)
            return self.sides.menace(person) + self._of_what_falls_with(person)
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
            # A stand-in seldom has the temporary ones that they have.
            gain = max(change.temp_hp + self._figures[person.name].temp_hp - temporary, 0)
            worth += worth_of_help(person, CERTAIN * gain, SHIELDING)
        if change.statuses and (hp or not person.down):
            worth += self._of_statuses(person, change.statuses, flat)
        for resource, amount in change.resources:
            if (key := (person.name, resource, amount)) not in self._resources:
                self._resources[key] = self._of_resource(person, resource, amount)
            worth += self._resources[key]
        return worth

    def _of_statuses(self, person: Character, statuses: tuple[Lasting, ...], flat: bool) -> int:
        is_friend, worth = person.team == self._me.team, 0
        if flat:
            return STATUS * len(statuses) * (not is_friend)
        if not is_friend and any(each.status in self._endings.fragile for each in statuses):
            if not self.sides.are_others_awake(person):
                # The team's next blow would wake them in any case.
                return 0
        for each in statuses:
            gain = self.of_status(person, each)
            if gain > 0 and not each.stacks and self._is_own_hold(person, each.status):
                # They took hold on purpose, and would only do so again.
                gain = 0
            worth += max(gain, -_LOST_BOON) if is_friend and not each.stacks else gain
        lost = (each.status for each in statuses if not each.stacks)
        if ended := tuple([each for each in lost if each not in self._endings.fleeting]):
            worth -= self._of_what_hangs_on(person, ended)
        return worth

    def _is_own_hold(self, bearer: Character, status: str) -> bool:
        if bearer is not self._me or giver_of(bearer, status) != bearer.name:
            return False
        hanging = self._endings.ending_with(self._ahead.state, [(bearer.name, status)])
        return any(self._people[name].team != bearer.team for name, _ in hanging)

    def _peril(self, dying: Figure) -> int:
        """The worth of sparing a friend their next turn."""
        sides = self.sides
        if not self.foes or dying.name == self._me.name:
            return 0
        return _LIFE * peril(self._ahead, dying, sides.own, sides.mark) // CERTAIN

    def _doom(self, friend: Character, statuses: Iterable[str]) -> int:
        """The worth of ridding them of those, if one will kill them when its time comes."""
        state, me = self._ahead.state, self._me
        chances = [chances_to_lift(state, friend, each, me) for each in statuses]
        return max((_LIFE // each for each in chances if each), default=0)

    def _to_the_dying(self, person: Character, change: Change) -> int:
        """They fight on with no HP, until a status of theirs has counted down."""
        is_friend, figure = person.team == self._me.team, self._figures[person.name]
        if change.fights > 0:
            return REVIVAL + self._peril(figure) if is_friend else -FIGHTER
        counts = {each.status: each.stacks for each in change.statuses if each.stacks}
        is_nearer = any(stacks < figure.amount_of(name) for name, stacks in counts.items())
        if change.fights < 0 or is_nearer:
            share = _LAST_BREATH if change.fights else _BREATH
            return (-FIGHTER if is_friend else self.sides.menace(person)) * share // CERTAIN
        tracks = self._ahead.reading.tracks
        nearer = (
            self._of_resource(person, *each) for each in change.resources if each[0] in tracks
        )
        worth = sum(self.of_status(person, each) for each in change.statuses) // 2 + sum(nearer)
        if is_friend and change.statuses:
            tended = figure
            for each in change.statuses:
                tended = tended.having(each.status, each.stacks)
            worth += self._peril(figure) - self._peril(tended)
        return worth

    def of_status(self, bearer: Character, status: Lasting) -> int:
        """By what it does to its bearer's output and intake, for as long as it lasts."""
        alongside = self._alongside if status.status in self._ahead.reading.personal else ()
        if (key := (bearer.name, status, alongside)) not in self._statuses:
            state, before = self._ahead.state, self._figures[bearer.name]
            giver = self._me.name if status.status in self._ahead.reading.personal else None
            after = before.having(status.status, status.stacks, giver)
            if not status.stacks and status.status in bearer.statuses:
                # Another's would have run out, or been shaken off, in its time.
                stacks = int(bearer is not self._me)
                status = lasting(state, bearer, status.status, stacks)._replace(stacks=0)
                if self._comes_back(bearer, status.status):
                    status = status._replace(turns=1, rounds=1)
            for name in before.build.abilities if bearer.team != self._me.team else ():
                if most := self._ahead.reading.sheds.get(name, {}).get(status.status):
                    status = Lasting(*status[:2], min(status.turns, most), min(status.rounds, most))
            shift = Shift.by(status, bearer, before, after)._replace(alongside=alongside)
            worth = self._of_shift(shift)
            if status.is_zones and worth > 0 and not self._would_stay(shift):
                worth = 0
            if bearer is self._me:
                worth += self.prospects.of_watching(shift)
            self._statuses[key] = worth
        return self._statuses[key]

    def _would_stay(self, shift: Shift) -> bool:
        """A friend stays in a zone to fight from it, or for a cure which is badly needed."""
        ahead, bearer = self._ahead, shift.bearer
        reach = strength(ahead, shift.after, fresh(self.sides.mark)).reach
        if any(space.reaches(ahead.state, bearer, foe, reach) for foe in self.foes):
            return True
        was, now = self.prospects.wear(shift)
        return bearer.team != self._me.team or (now < was and 2 * bearer.hp <= bearer.max_hp)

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
        worth += worth_as_a_key(self._ahead, self.sides, shift)
        if worth > 1 and shift.bearer is me and self._ahead.state.active == me.name:
            can_wait = shift.rounds <= 1 or shift.before.amount_of(shift.name) > 0
            if shift.step > 0 and can_wait and not self.sides.can_strike():
                return 1
            if shift.rounds <= 1 and not self._can_take_freely(shift.name):
                # Bracing wins no fight, and two who both do so would never finish.
                is_mutual = all(shift.name in foe.statuses for foe in self.foes)
                # In company, it mostly turns the blow on someone else.
                return 0 if is_mutual else worth // (4 if len(self.sides.friends) > 1 else 2)
        return worth

    def _can_take_freely(self, status: str) -> bool:
        program = self._ahead.program
        own = (name for name in self._me.usable if name in program.scripts)
        free = (name for name in own if program.scripts[name].actions == 0)
        return any(f"applies {status}" in program.tags_of(name) for name in free)

    def _of_newcomer(self, person: Character) -> int:
        if not self.foes:
            return 0
        figure = self._figures[person.name].but(down=False, statuses=(), hp=1)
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
            price = scarcity.price(ahead.view, holder, -amount, held, refill)
            if (ranks := scarcity.rank(ahead.program, name)) or price:
                price = scarcity.in_view_of(self.sides.danger, price, ranks)
            worth -= price + 1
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
        if CONCENTRATING not in self._me.statuses:
            return 0
        return self._of_what_hangs_on(self._me, (CONCENTRATING,))

    def _of_what_hangs_on(self, bearer: Character, statuses: tuple[str, ...]) -> int:
        if (key := (bearer.name, statuses)) not in self._hanging:
            ended = [(bearer.name, each) for each in statuses]
            hanging = self._endings.ending_with(self._ahead.state, ended)
            self._hanging[key] = self._of_keeping(hanging)
        return self._hanging[key]

    def _of_what_falls_with(self, foe: Character) -> int:
        """Their spells and their holds end. With the last foe, so does the dying's time."""
        if (key := (foe.name, None)) not in self._hanging:
            state = self._ahead.state
            worth = max(-self._of_keeping(self._endings.ending_with_fall(state, foe)), 0)
            for each in state.on_board if len(self.foes) == 1 else ():
                if each.team == self._me.team and not (each.hp or each.down):
                    worth += self._peril(self._figures[each.name])
                if each.team == self._me.team:
                    worth += self._doom(each, each.statuses)
            self._hanging[key] = worth
        return self._hanging[key]

    def _of_keeping(self, borne: Iterable[Borne]) -> int:
        """That those statuses go on. They are taken off one by one, so nothing counts twice."""
        worth, figures = 0, dict[str, Figure]()
        for name, status in borne:
            bearer = self._people[name]
            if bearer.hp and status == SUMMONED:
                worth += self._of_newcomer(bearer) * (1 if bearer.team == self._me.team else -1)
            elif bearer.hp:
                left = lasting(self._ahead.state, bearer, status, 1)._replace(stacks=0)
                figure = figures.get(name) or self._figures[name]
                free = figures[name] = figure.having(status, 0).but(down=False)
                worth += self.prospects.of(Shift.by(left, bearer, free, figure))
        return worth
