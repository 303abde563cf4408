"""What the built-in policies share: sizing a moment up, and walking towards a plan."""

from collections.abc import Iterable

from actors.view import View
from engine.kernel.state import Character, State
from engine.planning.kit import Kit
from engine.planning.situation import Plan, Situation
from engine.planning.walking import moves_towards
from events.command import Command

# Plans that turn out to be impossible, before a policy settles for something small.
TRIES = 8
# A turn of free deeds must end before the table forfeits it.
MOST_FREE_COMMANDS = 40
# Against a hidden sheet the odds are a guess, so a long run of misses sends a policy elsewhere.
MISSES_TO_HALVE = 4


def situation_of(view: View, kit: Kit) -> Situation:
    me, left, taken = view.me, view.actions_left, view.taken
    speed = 0 if "immobilized" in me.statuses else view.speed(kit.move)
    here, (allies, foes, captives) = me.spot, view.sides()
    outlook, lessons = view.outlook(here), view.lessons()
    now = Situation(
        view, kit, me, here, outlook, speed, left, taken, allies, foes, captives, lessons
    )
    for hook in kit.survey:
        hook(now)
    return now


def is_allowed(state: State, actor: Character, command: Command) -> bool:
    """Whether all holds that a walk could not mend."""
    for condition in state.rules.conditions[command.action]:
        if not condition.spatial:
            verdict = condition.test(state, actor, command)
            if verdict is not None and not verdict[1]:
                return False
    return True


def approach(now: Situation, plan: Plan) -> Iterable[Command]:
    for hook in now.kit.approach:
        commands: Iterable[Command] | None = hook(now, plan)
        if commands is not None:
            return commands
    return moves_towards(now, plan, now.kit.move, now.speed)
