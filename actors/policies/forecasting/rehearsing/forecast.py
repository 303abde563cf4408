"""What a rehearsed command has changed, told in a way that holds for any game."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from attrs import Factory, define

from actors.policies.forecasting.caches import shared
from actors.policies.forecasting.rules.clauses import does
from actors.policies.forecasting.stand_ins.figure import Figure
from engine.effects.language.effects import Contest, Remove, Roll, Save
from engine.effects.language.phrases import BEARERS
from engine.effects.program import Program
from engine.effects.resolving.lasting import CONCENTRATING
from engine.effects.resolving.resolver import program_of
from engine.effects.resolving.values import EXTRA_MOVEMENT, stacks_of
from engine.effects.resolving.zones import zones_on
from engine.kernel.state import Character, State
from engine.mechanics.turns import actions_of
from events.event import Event, Point
from events.kinds.effects import ActionsChanged, Displaced, Hold

# In rounds: for a status with no end of its own, and for one that a save may end.
ENDLESS, _UNTIL_SAVED = 99, 2


class Lasting(NamedTuple):
    """A status that is gained, grows or is lost."""

    status: str
    stacks: int
    # How many of its bearer's turns it covers after this one, and how many rounds of the others'.
    turns: int = ENDLESS
    rounds: int = ENDLESS
    # It lasts only while its bearer stays in a zone.
    is_zones: bool = False
    # The actions that the deed which brings it about takes from the turn in progress.
    paid: int = 0


class Change(NamedTuple):
    """For one character."""

    hp: int = 0
    temp_hp: int = 0
    # 1 for joining the fight or getting up, and -1 for leaving it with HP to spare.
    fights: int = 0
    statuses: tuple[Lasting, ...] = ()
    resources: tuple[tuple[str, int], ...] = ()
    # How far a rule has shifted them, and where to.
    shifted: int = 0
    to: Point | None = None


class Gains(NamedTuple):
    """For the turn in progress, and for the fight."""

    actions: int = 0
    movement: int = 0
    victor: str | None = None
    # Where a rule has put the one who gave the command.
    spot: Point | None = None


NOTHING = Change()


@define
class Forecast:
    """Each count is of the `trials` that came out so."""

    trials: int = 0
    changes: dict[str, Counter[Change]] = Factory(dict)
    gains: Counter[Gains] = Factory(Counter)

    @cached_property
    def touches(self) -> frozenset[str]:
        """The statuses and resources that change. It is for a forecast that is complete."""
        changes = [change for own in self.changes.values() for change in own]
        statuses = frozenset(each.status for change in changes for each in change.statuses)
        return shared(statuses.union(name for each in changes for name, _ in each.resources))

    @cached_property
    def shifts_anyone(self) -> bool:
        return any(change.shifted for own in self.changes.values() for change in own)

    def of(self, names: Mapping[str, str]) -> "Forecast":
        """With each stand-in's changes under the name of whom they stood for."""
        return Forecast(self.trials, {names[n]: c for n, c in self.changes.items()}, self.gains)

    def note(self, lead: str, before: State, after: State, events: list[Event], times: int) -> None:
        self.trials += times
        shifts = [event for event in events if type(event) is Displaced]
        for name, was in before.characters.items():
            shifted = sum(each.amount for each in shifts if each.target == name)
            if (change := _change(before, was, after, shifted)) != NOTHING:
                self.changes.setdefault(name, Counter())[shared(change)] += times
        me = after.characters[lead]
        gains = Gains(
            sum(event.amount for event in events if type(event) is ActionsChanged),
            me.get(EXTRA_MOVEMENT) - before.characters[lead].get(EXTRA_MOVEMENT),
            after.victor,
            me.at if any(each.target == lead for each in shifts) else None,
        )
        if gains != Gains():
            self.gains[gains] += times

    def shifts_in(self, figure: Figure) -> tuple[tuple[str, int], ...]:
        """By how many thousandths each of their resources and statuses changes, on average."""
        totals = Counter[str]()
        for change, times in self.changes.get(figure.name, Counter()).items():
            stacks = ((s.status, s.stacks - figure.amount_of(s.status)) for s in change.statuses)
            for name, step in (*change.resources, *stacks):
                totals[name] += 1000 * times * step
        return tuple((name, total // self.trials) for name, total in sorted(totals.items()))

    def harm_to(self, name: str) -> int:
        """In thousandths of an HP, on average."""
        changes = self.changes.get(name, Counter()).items()
        return -1000 * sum(times * (c.hp + c.temp_hp) for c, times in changes) // self.trials


def _change(before: State, was: Character, after: State, shifted: int) -> Change:
    now = after.characters[was.name]
    if now.at is None:
        return Change(fights=-was.hostile)
    if was.at is None:
        return Change(fights=1)
    statuses: list[Lasting] = []
    paid = max(before.actions_left - after.actions_left, 0)
    is_still_up = bool(now.hp) == bool(was.hp) and (now.hp or not now.down)
    if is_still_up and (was.statuses != now.statuses or was.holds != now.holds):
        for status in sorted({*was.statuses, *now.statuses}):
            if (stacks := stacks_of(now, status)) != stacks_of(was, status):
                statuses.append(lasting(after, now, status, stacks)._replace(paid=paid))
    # A game's own resources are for its advice to price.
    resources = () if now.marks == was.marks else after.rules.declared.resources
    shifts = [(name, now.get(name) - was.get(name)) for name in resources if name in now.marks]
    shifts += ((name, used - now.uses.get(name, 0)) for name, used in was.uses.items())
    gave_up = was.hostile and not now.down and not (now.hostile and now.team == was.team)
    is_finished = now.down and not (was.down or was.hp)
    return Change(
        now.hp - was.hp,
        now.temp_hp - was.temp_hp,
        -1 if gave_up or is_finished else int(not was.hp and now.hp > 0),
        tuple(statuses),
        tuple(each for each in shifts if each[1]),
        shifted,
        now.at if shifted else None,
    )


def lasting(state: State, bearer: Character, status: str, stacks: int) -> Lasting:
    """As it stands on its bearer now."""
    if (until := bearer.statuses.get(status)) is not None:
        turns = -(-(until - bearer.actions_spent) // max(actions_of(state, bearer), 1))
        return Lasting(status, stacks, turns, turns)
    if not stacks or not (holds := bearer.holds.get(status)):
        return Lasting(status, stacks)
    own, hold = status, holds[-1]
    parent = (hold.parent or "").removeprefix(BEARERS)
    if parent in bearer.statuses and _ends_on_striking(program_of(state), parent):
        # They will strike in their next turn.
        turns, rounds = span_of(state, bearer, hold)
        return Lasting(own, stacks, min(turns, 1), min(rounds, 1))
    if hold.parent in bearer.statuses and hold.giver == bearer.name and hold.round is None:
        status, hold = hold.parent, bearer.holds.get(hold.parent, holds)[-1]
    if state.rules.resolver and (most := _until_escape(program_of(state), status)):
        turns, rounds = map(min, most, span_of(state, bearer, hold))
        return Lasting(own, stacks, turns, rounds)
    if hold.is_zones and (zone := zones_on(state, bearer, bearer.spot).get(status)):
        is_foes = state.characters[hold.giver].team != bearer.team
        if is_foes and program_of(state).full_speed(state, bearer):
            # They will walk out of it.
            return Lasting(own, stacks, 1, 1)
        return Lasting(own, stacks, *span_of(state, bearer, zone.hold), is_zones=True)
    return Lasting(own, stacks, *span_of(state, bearer, hold))


def _ends_on_striking(program: Program, status: str) -> bool:
    """Hit or miss."""
    return all(
        any(
            each.rule == f"status.{status}" and does(each.clause.do, Remove)
            for each in program.on.get(trigger, ())
        )
        for trigger in ("hits", "misses")
    )


def _until_escape(program: Program, status: str) -> tuple[int, int] | None:
    """The turns and the rounds, if anyone can shed it for no action or rolls to in each turn."""
    for script in filter(None, map(program.scripts.get, program.game.abilities)):
        sheds = (e for e in script.do if isinstance(e, Remove) and e.on == "me")
        is_free = script.actions == 0 and status != CONCENTRATING
        if is_free and any(status in each.remove for each in sheds):
            return 0, 1
    for trigger, turns in (("turn start", 1), ("turn end", _UNTIL_SAVED)):
        for listener in program.on.get(trigger, ()):
            if listener.rule == f"status.{status}" and all(
                does(listener.clause.do, *kinds) for kinds in ([Roll, Save, Contest], [Remove])
            ):
                return turns, turns
    return None


def span_of(state: State, bearer: Character, hold: Hold) -> tuple[int, int]:
    """The turns and the rounds of a `Lasting`."""
    turns = rounds = ENDLESS
    if hold.round is not None:
        places = {name: place for place, name in enumerate(state.order)}
        now, own = places.get(state.active or "", 0), places.get(bearer.name, 0)
        last = places.get(hold.whose or "", 0)
        rounds = hold.round - state.round
        is_in_last = own < last or (own == last and hold.edge == "end")
        turns = max(rounds - (own <= now) + is_in_last, 0)
        rounds = max(rounds, turns)
    if hold.save:
        turns, rounds = min(turns, _UNTIL_SAVED), min(rounds, _UNTIL_SAVED)
    return turns, rounds
