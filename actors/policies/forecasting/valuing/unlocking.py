"""What a status or a resource is worth as the key to abilities that `strength` leaves out."""

from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rules import clauses
from actors.policies.forecasting.stand_ins.figure import fresh
from actors.policies.forecasting.valuing import scarcity
from actors.policies.forecasting.valuing.prospects import Shift
from actors.policies.forecasting.valuing.sides import Sides
from actors.policies.forecasting.valuing.strength import blow_with, strength


def worth_as_a_key(ahead: Forecaster, sides: Sides, shift: Shift) -> int:
    """For opening one's own, or shutting a foe's: what one such blow adds to their usual one."""
    bearer, is_own = shift.bearer, shift.bearer is ahead.me
    if not sides.foes or not (is_own or (bearer in sides.foes and ahead.figures.is_open(bearer))):
        return 0
    rival, best = fresh(sides.mark if is_own else sides.own), 0
    open_one, shut_one = (shift.after, shift.before) if is_own else (shift.before, shift.after)
    for name in _locked_by(ahead, shift):
        if not blow_with(ahead, shut_one, rival, name):
            if blow := blow_with(ahead, open_one, rival, name):
                best = max(best, blow - strength(ahead, open_one, rival).blow)
    return sides.as_harm(best) if is_own else best and sides.as_harm_put_off(best)


def _locked_by(ahead: Forecaster, shift: Shift) -> list[str]:
    """The bearer's scarce weapons that ask for it, and still have a use left."""
    abilities, sums = shift.before.build.abilities, ahead.rehearsals.sums
    if (key := ("locked", shift.before.build, shift.name)) not in sums:
        sums[key] = [
            name
            for name, each in abilities.items()
            if each.script and each.harmful and name in ahead.reading.scarce
            if shift.name in each.script.spend or shift.name in clauses.words_in(each.script.when)
            # Trading one rank of slots for another has a price of its own.
            if not scarcity.rank(ahead.program, shift.name)
        ]
    used = shift.bearer.uses
    return [name for name in sums[key] if used.get(name, 0) != abilities[name].uses]
