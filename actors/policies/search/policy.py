"""Shares a budget of steps among the options, dropping the worse half after each pass."""

from actors.policies.greedy import GreedyPolicy
from actors.policies.search.dice import own_key
from actors.policies.search.rollouts import Rollouts
from actors.policies.search.sketching import improve_on, is_for_a_sketch
from actors.policies.search.worth_trying import options_for
from actors.view import View
from engine.dice import Stream
from engine.kernel.resolution import ANSWERS
from events.command import Command
from events.errors import TurnwrightError

USUAL_STEPS = 500
LEAST_STEPS, MOST_STEPS = 100, 100_000
# A rival's lead over greedy's choice, summed over the trials, starts this far behind.
_DOUBT = 200
_HOPELESS, _CONVINCING = -300, 600
_MOST_TRIALS = 12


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
        if not view.fighting or not _has_a_choice(view, usual):
            return usual
        if view.ask(is_for_a_sketch):
            return improve_on(usual, view, self._steps)
        world, key = view.guess(), own_key(view)
        rollouts = Rollouts(world, view.name, view.lessons(), key, self._steps)
        most = self._steps // (3 * rollouts.length)
        options = options_for(view, world, usual, Stream(key), most)
        return _best(options, rollouts)


def _has_a_choice(view: View, usual: Command) -> bool:
    if view.actions[usual.action].answers:
        return usual.action != ANSWERS["dice"]
    is_move_free = "move" in view.actions and not view.actions["move"].cost
    return not view.me.down and (view.actions_left > 0 or (is_move_free and view.speed("move") > 0))


def _best(options: list[Command], rollouts: Rollouts) -> Command:
    """Each trial plays all who are left on the same dice, so that most of the luck cancels out."""
    usual, *rivals = options
    leads = dict.fromkeys(rivals, -_DOUBT)
    for trial in range(_MOST_TRIALS):
        if not rivals or rollouts.steps_left < (len(rivals) + 1) * rollouts.length * 3 // 4:
            break
        standard, *worths = (rollouts.play(option, trial) for option in (usual, *rivals))
        for rival, worth in zip(rivals, worths, strict=True):
            if worth is not None and standard is not None:
                leads[rival] += worth - standard
        rivals.sort(key=lambda rival: -leads[rival])
        rivals = [rival for rival in rivals[: (len(rivals) + 1) // 2] if leads[rival] > _HOPELESS]
        if len(rivals) == 1 and trial and leads[rivals[0]] > _CONVINCING:
            break
    return rivals[0] if rivals and leads[rivals[0]] > 0 else usual
