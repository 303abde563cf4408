"""`use`, for abilities that are all script; and what a script asks of any ability's user."""

from collections.abc import Iterator, Mapping
from functools import partial

from attrs import evolve

from engine.board.base import square_distance
from engine.effects.language import effects
from engine.effects.language.effects import all_within
from engine.effects.program import BANS, Program
from engine.effects.resolving import aiming
from engine.effects.resolving.acting import ability_in
from engine.effects.resolving.bans import ban_on
from engine.effects.resolving.displacing import spot_beside
from engine.effects.resolving.resources import price_now, turns_to_wait
from engine.effects.resolving.views import having_paid
from engine.kernel.mechanic import Action, Condition, Rank, Selector, Verdict, any_deed, condition
from engine.kernel.state import Character, State
from engine.mechanics import abilities, areas, space
from engine.mechanics.commands import why_down
from engine.mechanics.rolls import NOT_TESTS
from engine.words import counted, listed, place
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import Attempted, Rolled

RULE = "core.use"
_MOST_SPOTS = 12
# Between fights nobody stands anywhere, and nothing is at stake.
_RESTFUL = (effects.Heal, effects.TemporaryHp, effects.Restore, effects.Spend, effects.Remove)
_WHOM = {"self": "its user", "spot": "its user", "enemy": "opponents", "any": "others"}


@condition(firm=True)
def _aimed(state: State, actor: Character, command: Command) -> Verdict:
    name, ability = command.using[0], abilities.ability_of(state, command)
    if aiming.takes_a_spot(ability):
        if (aim := aiming.aim_of(state, command)) is None:
            return "core.target", False, f"{name} needs a spot to be aimed at, or a target."
        if not state.rules.board.contains(aim):
            return "core.target", False, f"{place(aim)} {state.rules.board.off_board}."
    elif not command.targets and not aiming.is_round_its_user(ability):
        if not aiming.is_meant_for(state, actor, actor, ability):
            return "core.target", False, f"{name} needs a target."
    return None


@condition()
def _fit_targets(state: State, actor: Character, command: Command) -> Verdict:
    name, ability, targets = command.using[0], abilities.ability_of(state, command), command.targets
    assert ability.script
    if state.phase != "fight":
        inner = all_within(ability.script.do)
        if (
            ability.harmful
            or ability.script.area
            or not all(isinstance(e, _RESTFUL) for e in inner)
        ):
            return "core.fight_end", False, f"No fight is on, and {name} needs one."
    if ability.script.area or ability.aimed_at == "spot":
        return None
    if not len(targets) == len(set(targets)) <= ability.max_targets:
        most = counted(ability.max_targets, "target")
        return "core.target", False, f"{name} takes at most {most}, each once."
    for target in map(state.characters.__getitem__, targets):
        if not aiming.is_meant_for(state, actor, target, ability):
            if target.down:
                return "core.down", False, why_down(state, target)
            whom = _WHOM.get(ability.aimed_at, "allies")
            return "core.target", False, f"{name} is only for {whom}, so not for {target.name}."
    return "core.target", True, f"{name} may be aimed at {' and '.join(targets) or actor.name}."


@condition(spatial=True)
def _in_range(state: State, actor: Character, command: Command) -> Verdict:
    name, ability = command.using[0], abilities.ability_of(state, command)
    board, reach = state.rules.board, state.rules.ranges[name]
    area = ability.script and ability.script.area
    if state.phase != "fight" or aiming.is_round_its_user(ability):
        return None
    if aim := aiming.aim_of(state, command):
        if area and area.radius is None:
            return "core.range", aim != actor.at, f"{name} must be aimed away from its user."
        holds = board.is_open(aim) and space.reaches_spot(state, actor, aim, reach)
        seen = f"{place(aim)} is {board.gap(actor.spot, aim)} away"
        return "core.range", holds, f"{seen}; {name} reaches {board.measure(reach)}, in sight."
    others = [state.characters[each] for each in command.targets if each != actor.name]

    def words() -> str:
        seen = "; ".join(abilities.sighting(state, actor, other) for other in others)
        return f"{seen}; {name} reaches {board.measure(reach)}, in sight."

    holds = all(space.reaches(state, actor, other, reach) for other in others)
    return ("core.range", holds, words) if others else None


def _proposals(state: State, actor: Character) -> Iterator[Command]:
    rules, name = state.rules, actor.name
    for each in dict.fromkeys(actor.usable):
        ability, using = rules.abilities[each], (each,)
        if ability.kind != "scripted" or ability.script is None:
            continue
        if ability.script.area:
            aims = areas.aims(state, actor, ability.script.area, ability.range)
            yield from (Command(name, "use", (), using, aim) for aim in aims)
        elif ability.aimed_at == "spot":
            yield from (Command(name, "use", (), using, to) for to in landings(state, actor, each))
        elif ability.aimed_at == "self":
            yield Command(name, "use", (), using)
        elif ability.aimed_at == "fallen":
            yield from (Command(name, "use", (c.name,), using) for c in state.on_board if c.down)
    for command in abilities.uses_of(state, actor, "use"):
        ability = rules.abilities[command.using[0]]
        if not (ability.script and ability.script.area) and ability.aimed_at not in (
            "self",
            "spot",
        ):
            yield command


def landings(state: State, actor: Character, ability: str) -> list[Point]:
    """For each opponent, the spots in range that are nearest to them and farthest."""
    board, reach = state.rules.board, state.rules.ranges[ability]
    taken = state.taken_spots()
    spots = [spot for spot in board.destinations(actor.spot, reach, taken) if spot not in taken]
    spots = [spot for spot in spots if space.reaches_spot(state, actor, spot, reach)]
    foes = sorted(state.opponents(actor), key=lambda foe: space.distance(state, actor, foe))
    ends = [
        end(spots, key=partial(_remoteness, actor, foe))
        for foe in (foes if spots else ())
        for end in (min, max)
    ]
    return list(dict.fromkeys(ends))[:_MOST_SPOTS]


def _remoteness(actor: Character, foe: Character, spot: Point) -> tuple[int, int]:
    return square_distance(spot, foe.spot), square_distance(spot, actor.spot)


def _try_again(
    state: State, actor: Character, command: Command, again: Rolled, first_try: list[Event]
) -> list[Event]:
    """The attempts of its first roll. The stack judges them, and plays what they lead to."""
    attempts: list[Event] = []
    for event in first_try:
        if type(event) is Rolled and event.actor == actor.name and attempts:
            if event.purpose not in NOT_TESTS:
                break
        elif type(event) is Attempted and event.actor == actor.name and event.needs is not None:
            attempts.append(evolve(event, success=again.amount >= event.needs, amount=again.amount))
    return attempts


USE = Action(
    name="use",
    phrase=("use {first}", "on {targets}", "at {to}"),
    rule=RULE,
    between_fights=True,
    conditions=(
        *(abilities.right_kind, abilities.on_sheet, _aimed, _fit_targets, _in_range),
        *(abilities.uses_left, abilities.energy_enough),
    ),
    # The stack plays it, a step at a time.
    resolve=lambda state, actor, command, dice: [],
    retry=_try_again,
    propose=_proposals,
    words=abilities.ability_names,
)


def _leaves_too_little(
    state: State, actor: Character, command: Command, prices: Mapping[str, int]
) -> Verdict:
    """A script's price is paid first, and what is left must cover the one that the game asks."""
    ability = abilities.ability_of(state, command)
    if not (ability.energy or ability.kind == "spell") or state.rules.revision < 3:
        return None
    after = having_paid(state, actor, prices)
    for each in state.rules.actions[command.action].conditions:
        if each.rank == Rank.PRICE and (now := each.test(state, actor, command)) and now[1]:
            if (then := each.test(after, after.characters[actor.name], command)) and not then[1]:
                paid = listed(f"{n} {state.rules.label(name)}" for name, n in prices.items())
                why = then[2]() if callable(then[2]) else then[2]
                return then[0], False, f"{command.using[0]} first spends {paid}. After that, {why}"
    return None


def script_guards(program: Program) -> Iterator[tuple[Selector, Condition]]:
    """They follow an action's own firm conditions, so an ability that is named is a real one."""
    leaping = {
        name
        for name, script in program.scripts.items()
        if effects.Teleport(teleport="beside target") in script.do
    }

    @condition(Rank.PRICE)
    def script_allows(state: State, actor: Character, command: Command) -> Verdict:
        name = ability_in(state, command)
        if name is None or (script := program.scripts.get(name)) is None:
            return None
        rule = f"ability.{name}"
        if not script.enabled:
            return rule, False, f"{name} is switched off."
        if turns_to_wait(actor, name):
            return "core.recharge", False, f"{name} has not recharged."
        prices = price_now(program, state, actor, script)
        for resource, price in prices.items():
            if (has := actor.get(resource)) < price:
                label = state.rules.label(resource)
                return rule, False, f"{name} costs {price} {label}, and {actor.name} has {has}."
        if prices and (refusal := _leaves_too_little(state, actor, command, prices)):
            return refusal
        for each in command.targets[:1] if name in leaping else ():
            if not spot_beside(state, actor, state.characters[each]):
                return rule, False, f"There is no room for {actor.name} beside {each}."
        if script.when and not (script.area and "target" in script.when):
            targets = command.targets or (actor.name,)
            holds = all(aiming.allows(program, state, actor, name, each) for each in targets)
            return (
                rule,
                holds,
                f"{name} needs {script.when}, which is {'so' if holds else 'not so'}.",
            )
        return None

    @condition(Rank.ACTOR)
    def not_forbidden(state: State, actor: Character, command: Command) -> Verdict:
        name = ability_in(state, command)
        words = {command.action, *program.words_for(name)}
        targets: list[str | None] = [each for each in command.targets if each in state.characters]
        end = command.to if state.rules.actions[command.action].speed else None
        for target in targets or [None]:
            if rule := ban_on(program, state, actor, words, target, end):
                what = name or f"'{command.action}'{f' to {place(end)}' if end else ''}"
                return (
                    rule,
                    False,
                    f"{rule.partition('.')[2]} keeps {actor.name} from using {what}.",
                )
        return None

    yield (lambda action: action.name in abilities.ACTION_FOR.values()), script_allows
    if BANS in program.passives:
        yield any_deed, not_forbidden
