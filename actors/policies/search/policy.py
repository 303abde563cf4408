"""Shares a budget of steps among the options, dropping the worse half after each pass."""

from hashlib import blake2b

from actors.policies.greedy import GreedyPolicy
from actors.policies.search.options import options_for
from actors.policies.search.rollouts import Rollouts
from actors.view import View
from engine.dice import Stream
from engine.state import State
from events.command import Command
from events.errors import TurnwrightError

USUAL_STEPS = 1_000
LEAST_STEPS, MOST_STEPS = 100, 100_000
# By how much another option must beat greedy's in a single rollout. More rollouts need less.
_DOUBT = 60


def read_budget(policy: str, seated: str) -> int:
    """The steps of "search" or "search:2000". `seated` begins the error."""
    _, colon, steps = policy.partition(":")
    if not colon:
        return USUAL_STEPS
    if not (steps.isdecimal() and len(steps) < 9 and LEAST_STEPS <= int(steps) <= MOST_STEPS):
        raise TurnwrightError(
            f"{seated}. Give it {LEAST_STEPS} to {MOST_STEPS} steps, such as search:2000"
        )
    return int(steps)


class SearchPolicy:
    def __init__(self, steps: int = USUAL_STEPS) -> None:
        """A step is one imagined command, and `steps` is the most for one choice."""
        self._steps = steps
        self._greedy = GreedyPolicy()

    def choose(self, view: View) -> Command:
        usual = self._greedy.choose(view)
        if not view.fighting or view.actions_left <= 0 or view.me.down:
            return usual
        world = view.guess()
        key = _key(world)
        rollouts = Rollouts(world, view.name, key, self._steps)
        most = self._steps // (2 * rollouts.length)
        options = options_for(view, world, usual, Stream(key), most)
        return _best(options, rollouts)


def _key(world: State) -> bytes:
    """All of the search's chance comes from here, and so from what the character knows."""
    facts = [(each.name, each.at, each.hp) for each in world.characters.values()]
    return blake2b(ascii((world.turn, world.taken, facts)).encode(), digest_size=16).digest()


def _best(options: list[Command], rollouts: Rollouts) -> Command:
    """Successive halving. Each trial plays all options on the same dice, so luck cancels out."""
    totals = dict.fromkeys(options, 0)
    totals[options[0]] = _DOUBT
    trial = 0
    while len(options) > 1:
        passes = (len(options) - 1).bit_length()
        keep_back = rollouts.steps_left - rollouts.steps_left // passes
        while True:
            worths = [rollouts.play(option, trial) for option in options]
            if None in worths:
                return options[0]
            trial += 1
            for option, worth in zip(options, worths, strict=True):
                totals[option] += worth or 0
            if rollouts.steps_left - len(options) * rollouts.length < keep_back:
                break
        options = sorted(options, key=lambda option: -totals[option])[: (len(options) + 1) // 2]
    return options[0]
