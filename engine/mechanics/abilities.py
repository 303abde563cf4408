"""Using an ability: having it, aiming it, reaching with it and paying for it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, islice

from engine.board.base import square_distance
from engine.kernel.attributes import Attribute, Declarations
from engine.kernel.mechanic import Condition, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.numbers import change, hurt, pay, regain
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.mechanics.commands import why_down
from engine.mechanics.space import facing, reaches
from engine.mechanics.statuses import inflict
from engine.scenario.model import Ability
from engine.words import counted
from events.command import Command
from events.errors import suggestion
from events.event import Event
from events.kinds.combat import Used

ExtraRange = Callable[[State, Command], int]
ACTION_FOR = {"attack": "attack", "heal": "heal", "spell": "cast", "scripted": "use"}


def ability_of(state: State, command: Command) -> Ability:
    """For use once the conditions of `usable` hold."""
    return state.rules.abilities[command.using[0]]


def ability_names(rules: Rulebook) -> Iterable[str]:
    return rules.abilities


@condition(firm=True)
def right_kind(state: State, actor: Character, command: Command) -> Verdict:
    if not command.using:
        return "core.ability", False, f"'{command.action}' needs an ability to use."
    name = command.using[0]
    ability = state.rules.abilities.get(name)
    if ability is None:
        why = f"{actor.name} has no '{name}'. {suggestion(name, actor.usable)}"
        return "core.ability", False, why
    if ACTION_FOR[ability.kind] != command.action:
        if not _has(actor, name):
            return "core.ability", False, f"{actor.name} does not have {name}."
        return "core.ability", False, f"{name} is used with '{ACTION_FOR[ability.kind]}'."
    if len(command.using) > 1 and ability.kind != "spell":
        return "core.ability", False, "One action uses one ability."
    return None


def _has(actor: Character, name: str) -> bool:
    return name in actor.sheet.abilities or name in actor.known or name in actor.sheet.species


@condition()
def on_sheet(state: State, actor: Character, command: Command) -> Verdict:
    name = command.using[0]
    if _has(actor, name):
        return "core.ability", True, f"{actor.name} has {name}."
    return "core.ability", False, f"{actor.name} does not have {name}."


@condition()
def _fit_targets(state: State, actor: Character, command: Command) -> Verdict:
    name, targets = command.using[0], command.targets
    ability = state.rules.abilities[name]
    if len(targets) != 1 and not 0 < len(targets) == len(set(targets)) <= ability.max_targets:
        most = counted(ability.max_targets, "target")
        return "core.target", False, f"{name} needs a target, and takes at most {most}, each once."
    for target_name in targets:
        target = state.characters[target_name]
        if target.down and not is_open(state.rules.declared, target):
            return "core.down", False, why_down(state, target)
        if ability.kind == "attack":
            if target is actor:
                return "core.target", False, "Nobody can attack themselves."
        elif not _may_aim(actor, target, ability):
            allowed = {"self": "its user", "enemy": "opponents"}.get(ability.aimed_at, "allies")
            return "core.target", False, f"{name} is only for {allowed}, so not for {target_name}."
    return "core.target", True, f"{name} may be aimed at {' and '.join(targets)}."


def is_open(declared: Declarations, fallen: Character) -> bool:
    return not declared.open_to_abilities.isdisjoint(fallen.statuses)


def _may_aim(actor: Character, target: Character, ability: Ability) -> bool:
    if ability.aimed_at == "ally":
        return target.team == actor.team or target.is_captive_of(actor.team)
    if ability.aimed_at == "enemy":
        return target.team != actor.team
    return ability.aimed_at == "any" or target is actor


def _in_range(extra: ExtraRange | None) -> Condition:
    @condition(spatial=True)
    def in_range(state: State, actor: Character, command: Command) -> Verdict:
        if state.phase != "fight":
            return None
        reach, holds = state.rules.ranges[command.using[0]], True
        if extra:
            reach += extra(state, command)
        for target in command.targets:
            if not reaches(state, actor, state.characters[target], reach):
                holds = False
        return "core.range", holds, lambda: _how_far(state, actor, command, reach)

    return in_range


def _how_far(state: State, actor: Character, command: Command, reach: int) -> str:
    seen = "; ".join(sighting(state, actor, state.characters[name]) for name in command.targets)
    return f"{seen}; {command.using[0]} reaches {state.rules.board.measure(reach)}, in sight."


def sighting(state: State, actor: Character, other: Character) -> str:
    board, ends = state.rules.board, facing(state, actor, other)
    sight = "in sight" if board.sees(*ends) else "behind a wall"
    return f"{other.name} is {board.gap(*ends)} away and {sight}"


@condition(Rank.PRICE)
def uses_left(state: State, actor: Character, command: Command) -> Verdict:
    name = command.using[0]
    ability = state.rules.abilities[name]
    if (most := ability.uses) is None:
        return None
    used = actor.uses.get(name, 0)
    return "core.uses", used < most, partial(_how_often, name, most, ability.per, used)


def _how_often(name: str, most: int, per: str, used: int) -> str:
    return (
        f"{name} works {counted(most, 'time')} per {per.replace('_', ' ')}, "
        f"and has been used {counted(used, 'time')}."
    )


@condition(Rank.PRICE)
def energy_enough(state: State, actor: Character, command: Command) -> Verdict:
    name = command.using[0]
    if not (price := state.rules.abilities[name].energy):
        return None
    words = f"{name} costs {price} Energy, and {actor.name} has {actor.energy}."
    return "core.cost", price <= actor.energy, words


def usable(extra_range: ExtraRange | None = None) -> tuple[Condition, ...]:
    """The conditions of any action that uses an ability."""
    return right_kind, on_sheet, _fit_targets, _in_range(extra_range), uses_left, energy_enough


def declare(state: State, actor: Character, command: Command) -> list[Event]:
    """What declaring an ability brings about, whatever the dice then say."""
    name = command.using[0]
    ability = state.rules.abilities[name]
    events: list[Event] = []
    if ability.energy:
        events.append(pay(actor, "energy", ability.energy, "core.cost"))
    if ability.uses is not None:
        events.append(Used(actor.name, name, actor.uses.get(name, 0) + 1, "core.uses"))
    if name in state.rules.harmful:
        for target in command.targets:
            for hook in state.rules.on_attacked:
                events += hook(state, actor, state.characters[target])
    return events


def take_effect(
    state: State, actor: Character, command: Command, rule: str, power: int = 0, longer: int = 0
) -> list[Event]:
    """A heal or a spell does what it says to each target, with no roll."""
    name, ability = command.using[0], ability_of(state, command)
    events: list[Event] = []
    for target in map(state.characters.__getitem__, dict.fromkeys(command.targets)):
        if ability.damage:
            boost = (("power", power),) if power else ()
            events.append(hurt(actor.name, target, ((name, ability.damage), *boost), rule))
        elif ability.heal:
            events.append(regain(actor, target, "hp", ability.heal + power, target.max_hp, rule))
        if ability.temp_hp:
            events += change(target, "temp_hp", max(target.temp_hp, ability.temp_hp + power), rule)
        if ability.inflicts:
            events += inflict(actor, target, ability.inflicts, ability.duration + longer)
    return events


def uses_of(state: State, actor: Character, action: str) -> Iterator[Command]:
    """Each ability on each target, and on the nearest few when it takes several."""
    places = {name: place for place, name in enumerate(state.order)}
    present = [
        other for other in state.on_board if not other.down or is_open(state.rules.declared, other)
    ]
    gaps = {other.name: square_distance(*facing(state, actor, other)) for other in present}
    present.sort(key=lambda other: (gaps[other.name], places.get(other.name, 0)))
    for name in dict.fromkeys(actor.usable):
        ability = state.rules.abilities[name]
        if ACTION_FOR[ability.kind] != action:
            continue
        for other in present[:24]:
            yield Command(actor.name, action, (other.name,), (name,))
        group = [o.name for o in present if (o.team != actor.team) == ability.harmful]
        for size in range(2, min(ability.max_targets, len(group), 6) + 1):
            for targets in _nearest_groups(group, gaps, size):
                yield Command(actor.name, action, targets, (name,))


def _nearest_groups(names: list[str], gaps: dict[str, int], size: int) -> list[tuple[str, ...]]:
    """`names` are the nearest first. When several tie for the last places, any may fill them."""
    edge = gaps[names[size - 1]]
    sure = [name for name in names if gaps[name] < edge]
    tied = combinations([name for name in names if gaps[name] == edge], size - len(sure))
    return [(*sure, *others) for others in islice(tied, 6)]


def _renew(state: State, character: Character, *periods: str) -> list[Event]:
    return [
        Used(character.name, name, 0, "core.uses")
        for name, used in character.uses.items()
        if used and state.rules.abilities[name].per in periods
    ]


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.ability",
            "house",
            "An ability must be on its user's sheet. Attacks go with `attack`, heals with `heal` "
            "and spells with `cast`.",
        ),
        Rule(
            "core.target",
            "house",
            "An ability has up to `max_targets`. Attacks can be aimed at anyone else. For heals "
            "and spells, `targets` says who: `self`, `ally` (the user too) or `any`.",
        ),
        Rule(
            "core.range",
            "house",
            "Each target must be no further than `range`, with no wall in between; two walls "
            "that touch at a corner leave no gap. People never hide one another, and whoever can "
            "be seen can see back.",
        ),
        Rule(
            "core.cost",
            "house, book",
            "The user must have an ability's whole price, and pays it on declaring it. Skills "
            "cost Energy.",
        ),
        Rule(
            "core.uses",
            "house",
            "`uses` limits an ability. The count starts again with each turn, fight, Short Rest "
            "or Long Rest, as `per` says.",
        ),
    ),
    on_fight_start=lambda state, character: _renew(state, character, "turn", "fight"),
    on_rest=lambda state, member, length: _renew(state, member, "short_rest", f"{length}_rest"),
    attributes=(
        Attribute("energy", kind="resource", label="Energy", most="max_energy"),
        Attribute("max_energy", label="maximum Energy"),
    ),
)
