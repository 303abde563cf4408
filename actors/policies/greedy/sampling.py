"""Values the actions that no advice speaks for, by what comes of rehearsing them."""

from collections.abc import Iterator

from actors.policies.greedy.rehearsal import Forecast, Rehearsals
from actors.policies.situations import MISSES_TO_HALVE, is_allowed
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.healing import worth_of_help
from engine.planning.kit import Kit, Tool
from engine.planning.situation import CERTAIN, FIGHTER, STATUS, Situation
from engine.planning.viewpoint import Viewpoint
from events.command import Command


class SampledAdvice(Advice):
    learns = True

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        advised = {rule for kind in view.advice for rule in kind.plays}
        self._actions = [
            action
            for name, action in view.actions.items()
            if not (action.rule in advised or action.by_gm or action.speed or name == "end")
            and name in kit.can
            # Data rules have forecasts of their own.
            and not (action.answers or name == "use")
        ]
        self.applies = bool(self._actions)
        if self.applies:
            self._tools = {each.name: each for each in kit.tools}
            self._rehearsals = Rehearsals()

    def weigh(self, now: Situation) -> None:
        commands = [command for command in self._commands(now) if self._makes_sense(now, command)]
        for command, forecast in now.view.ask(self._rehearsals.forecasts, commands):
            tool = self._tool(command)
            price = now.price_of(tool) if tool and not tool.free else 0
            # What cannot be rehearsed, or never hit in rehearsal, is still better than nothing.
            worth = 1 if forecast is None else _worth(now, forecast)
            worth = worth or int(tool is not None and tool.ability.harmful)
            if worth > 0 and price is not None:
                cost = now.view.actions[command.action].cost
                # What takes no action goes first.
                worth = -(-worth // cost) if cost else worth + FIGHTER
                if worth - price >= now.score:
                    _offer(now, worth - price, command, tool)

    def _tool(self, command: Command) -> Tool | None:
        return self._tools.get(command.using[0]) if command.using else None

    def _commands(self, now: Situation) -> Iterator[Command]:
        """What the actions propose, and each ability on those who are still out of its reach."""
        for action in self._actions:
            name = action.name
            # Once is enough for what costs nothing, or the turn might never end.
            if name in now.barred or (not action.cost and name in now.taken):
                continue
            aimed = [
                Command(now.me.name, name, (other.name,), (tool.name,))
                for tool in self._tools.values()
                if tool.action == name
                for other in (now.foes if tool.ability.harmful else now.allies)
            ]
            yield from dict.fromkeys([*now.view.proposals(name), *aimed])

    def _makes_sense(self, now: Situation, command: Command) -> bool:
        """Weapons are for foes, and only one target can be walked to."""
        if len(command.targets) != 1:
            return now.view.is_legal(command)
        tool = self._tool(command)
        return not (tool and tool.ability.harmful) or command.targets[0] in [
            f.name for f in now.foes
        ]


def _offer(now: Situation, worth: int, command: Command, tool: Tool | None) -> None:
    _, action, targets, using, to, _ = command
    aimed_at = (each.at for each in (*now.foes, *now.allies) if (each.name,) == targets)  # type: ignore[attr-defined]
    goal = next(aimed_at, None)
    distance, _, detour = now.outlook[goal or now.here]
    reach = tool.reach if tool else now.view.board.melee_reach
    if now.view.is_legal(command):
        now.consider(worth, action, targets, using, None if detour else goal, distance, to=to)
    elif goal and (detour or distance > reach) and now.view.ask(_lacks_only_ground, command):
        now.consider(worth, action, targets, using, goal, reach, to=to)


def _lacks_only_ground(state: State, me: Character, command: Command) -> bool:
    """Whether all holds that a walk could not mend. With none marked spatial, any may be."""
    conditions = state.rules.conditions[command.action]
    return not any(each.spatial for each in conditions) or is_allowed(state, me, command)


def _worth(now: Situation, forecast: Forecast) -> int:
    worth = 0
    for foe in now.foes:
        if effects := forecast.get(foe.name):
            hp = foe.likely_hp
            share = sum(
                chance * (FIGHTER * min(lost, hp) // hp + STATUS * statuses)
                for (lost, statuses), chance in effects.items()
            )
            misses = 0 if foe.character else now.lessons[foe.name].fruitless
            worth += share // CERTAIN >> misses // MISSES_TO_HALVE
    for ally in now.allies:
        if effects := forecast.get(ally.name):
            hp = ally.hp + ally.temp_hp
            lost = sum(chance * min(lost, hp) for (lost, _), chance in effects.items())
            worth += -lost // hp if lost > 0 else worth_of_help(ally, -lost)
    return worth
