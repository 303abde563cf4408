"""Which of their known skills a character has at hand."""

from collections.abc import Iterator
from functools import partial

from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ACTION_FOR, ability_names
from engine.story import Seen, tells
from engine.words import counted, listed
from events.command import Command
from events.kinds.campaign import Memorised


@condition()
def _at_hand(state: State, actor: Character, command: Command) -> Verdict:
    if not (actor.known and command.using and command.using[0] in actor.known):
        return None
    name = command.using[0]
    return "aubaine.memorised", name in actor.usable, partial(_what_is_memorised, actor, name)


def _what_is_memorised(actor: Character, name: str) -> str:
    return f"{actor.name} knows {name}, and has memorised {listed(actor.memorised)}."


@condition(Rank.ACTOR)
def _just_rested(state: State, actor: Character, command: Command) -> Verdict:
    if state.just_rested:
        return "aubaine.swap_at_rest", True, "A rest has just ended."
    return "aubaine.swap_at_rest", False, "Skills are swapped as a rest ends, and none just has."


@condition()
def _not_species(state: State, actor: Character, command: Command) -> Verdict:
    if fixed := [name for name in command.using if name in actor.sheet.species]:
        return "aubaine.species_fixed", False, f"Species skills are never swapped: {listed(fixed)}."
    return None


@condition(firm=True)
def _all_known(state: State, actor: Character, command: Command) -> Verdict:
    if unknown := [name for name in command.using if name not in actor.known]:
        why = f"{actor.name} knows {listed(actor.known)}, and not {listed(unknown)}."
        return "aubaine.memorised", False, why
    return None


@condition()
def _fits(state: State, actor: Character, command: Command) -> Verdict:
    count, memory = len(set(command.using)), actor.memory
    why = f"The set has {counted(count, 'skill')}, and {actor.name}'s memory holds {memory}."
    return "aubaine.memory", count <= memory, why


def _swaps(state: State, actor: Character) -> Iterator[Command]:
    """The sets that differ from the present one by a single skill."""
    kept = actor.memorised
    for new in (name for name in actor.known if name not in kept):
        yield Command(actor.name, "memorise", using=(*kept, new))
        for old in kept:
            yield Command(actor.name, "memorise", using=(*(k for k in kept if k != old), new))


@evolves(Memorised)
def _memorised(state: State, event: Memorised) -> None:
    state.characters[event.actor].memorised = event.skills


@tells(Memorised)
def _tell_memorised(state: State, seen: Seen) -> str:
    if seen.skills is None:
        return f"{seen.actor} swaps skills."
    return f"{seen.actor} memorises {listed(seen.skills) if seen.skills else 'nothing'}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            "aubaine.memorised",
            "ruling",
            "A `known` skill works only while it is `memorised`. No such limit applies to "
            "`abilities` or `species` skills.",
        ),
        Rule(
            "aubaine.memory",
            "book, outside",
            "`memory` is how many skills can be memorised together. Species skills are extra.",
        ),
        Rule(
            "aubaine.swap_at_rest",
            "book, ruling",
            "Only a rest lets a character memorise other skills. They do it as the rest ends, "
            "before the clock moves or a fight begins, and spent uses stay spent.",
        ),
        Rule(
            "aubaine.species_fixed",
            "book",
            "Species skills are for life, and have no place in a memorised set.",
        ),
    ),
    actions=(
        Action(
            name="memorise",
            phrase=("swap skills", "to {using}"),
            told_by_outcome=True,
            rule="aubaine.swap_at_rest",
            cost=0,
            between_fights=True,
            conditions=(_just_rested, _not_species, _all_known, _fits),
            resolve=lambda state, actor, command, dice: [
                Memorised(actor.name, tuple(dict.fromkeys(command.using)), "aubaine.swap_at_rest")
            ],
            propose=_swaps,
            words=ability_names,
            private=True,
        ),
    ),
    guards=((named(*ACTION_FOR.values()), _at_hand),),
    attributes=(
        Attribute("memory"),
        Attribute("known", (), kind="other", label="known skills"),
        Attribute("memorised", (), kind="abilities", label="memorised skills"),
    ),
)
