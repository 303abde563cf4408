"""Whether a reaction is worth it, and which choice is best: each is played out to its end."""

from actors.policies.forecasting.rehearsing.even_dice import EvenDice
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.trials import trials
from actors.policies.forecasting.valuing.worth import Worth
from engine.effects.resolving.listening import FIRED
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from events.command import Command
from events.kinds.effects import Offered

_TRIALS = 6
# For one of a limited number of uses, which may be better spent on the next chance.
_LIMITED_USE = 20
_SPOILED_TURN = 400


def best_answers(ahead: Forecaster, offer: Offered) -> list[Command]:
    """The best first. A reaction that gains nothing comes after letting it pass."""
    answers, worth, me = answers_to(offer), Worth(ahead), ahead.me.name
    if len(answers) == 1:
        return answers
    world, dice, worths = (
        _mid_command(ahead, offer),
        EvenDice(me, _TRIALS, _TRIALS, ahead.reading.grade),
        {},
    )
    for answer in answers:
        forecast, price = Forecast(), 0
        for after, events, times in trials(world, answer, dice):
            forecast.note(me, world, after, events, times)
            price = _LIMITED_USE * _spends_a_use(ahead, world, after)
            price += _SPOILED_TURN * _spoils_the_turn(ahead, world, after)
        worths[answer] = worth.of(forecast) - price + _haste(ahead, worth, forecast)
    lots = ahead.view.lots
    return sorted(answers, key=lambda a: (-worths[a], bool(a.using), lots[a.using]))


def _haste(ahead: Forecaster, worth: Worth, forecast: Forecast) -> int:
    """Between equals, more movement is better, unless a foe is near enough to punish it."""
    if not (worth.foes and any(gains.movement > 0 for gains in forecast.gains)):
        return 0
    state, program = ahead.state, ahead.program
    reaches = (
        (foe, program.reach_of(state, listener, ahead.seen(foe)))
        for _, listener in ahead.reading.guarding
        for foe in worth.foes
        if listener.holds_for(ahead.seen(foe))
    )
    return -1 if any(reach and ahead.reaches(foe, reach) for foe, reach in reaches) else 1


def _spends_a_use(ahead: Forecaster, before: State, after: State) -> bool:
    was, now = (set(state.characters[ahead.me.name].get(FIRED.name)) for state in (before, after))
    periods = (ahead.program.listeners[clause].clause.per for clause, _, _ in now - was)
    return any(period in ("fight", "session") for period in periods)


def _spoils_the_turn(ahead: Forecaster, before: State, after: State) -> bool:
    """Whether, in the middle of a move, it takes a budget that the action may need."""
    me, real = ahead.me, ahead.state
    if real.active != me.name or real.actions_left <= 0 or real.taken[-1:] != ["move"]:
        return False
    was, now = before.characters[me.name], after.characters[me.name]
    scripts, budgets = ahead.program.scripts, ahead.reading.budgets
    actions = (name for name in me.usable if name in budgets and scripts[name].actions != 0)
    needed = {budget for name in actions for budget in budgets[name] if budget in was.marks}
    return any(now.get(budget) < was.get(budget) for budget in needed)


def _mid_command(ahead: Forecaster, offer: Offered) -> State:
    """The board as it is known, with the command that the offer broke into."""
    real, world = ahead.state, ahead.world.copy()
    world.offer, world.active, world.actions_left = offer, real.active, real.actions_left
    world.taken, world.recent = list(real.taken), list(real.recent)
    world.order = tuple(name for name in real.order if name in world.characters)
    return world
