"""Whether a reaction is worth it, and which choice is best: each is played out to its end."""

from actors.policies.forecasting.dice import EvenDice
from actors.policies.forecasting.forecaster import Forecaster
from actors.policies.forecasting.outcomes import Forecast
from actors.policies.forecasting.rehearsals import play
from actors.policies.forecasting.worth import Worth
from engine.effects.resolving.listening import FIRED
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from events.command import Command
from events.kinds.effects import Offered

_TRIALS = 6
# For one of a limited number of uses, which may be better spent on the next chance.
_LIMITED_USE = 20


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
        for _ in dice.trials():
            after = world.copy()
            events = play(after, answer, dice)
            forecast.note(me, world, after, events, dice.closed(events))
            price = _LIMITED_USE * _spends_a_use(ahead, world, after)
        worths[answer] = worth.of(forecast) - price
    lots = ahead.view.lots
    return sorted(answers, key=lambda a: (-worths[a], bool(a.using), lots[a.using]))


def _spends_a_use(ahead: Forecaster, before: State, after: State) -> bool:
    was, now = (set(state.characters[ahead.me.name].get(FIRED.name)) for state in (before, after))
    periods = (ahead.program.listeners[clause].clause.per for clause, _, _ in now - was)
    return any(period in ("fight", "session") for period in periods)


def _mid_command(ahead: Forecaster, offer: Offered) -> State:
    """The board as it is known, with the command that the offer broke into."""
    real, world = ahead.state, ahead.world.copy()
    world.offer, world.active, world.actions_left = offer, real.active, real.actions_left
    world.taken, world.recent = list(real.taken), list(real.recent)
    world.order = tuple(name for name in real.order if name in world.characters)
    return world
