"""What a rehearsed command has changed, told in a way that holds for any game."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from attrs import Factory, define

from actors.policies.forecasting.caches import shared
from actors.policies.forecasting.rehearsing.durations import Lasting, lasting
from actors.policies.forecasting.stand_ins.figure import Figure
from engine.effects.resolving.values import EXTRA_MOVEMENT, stacks_of
from engine.kernel.state import Character, State
from events.event import Event, Point
from events.kinds.effects import ActionsChanged, Displaced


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
    if (is_still_up or (was.down and now.down)) and (
        was.statuses != now.statuses or was.holds != now.holds
    ):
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
