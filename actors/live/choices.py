"""All that a character could do now, as forms to fill in. `candidates` is only a shortlist."""

from collections.abc import Iterator
from itertools import permutations

from attrs import frozen

from actors.live.vocabulary import Vocabulary
from engine.effects.resolving import aiming
from engine.kernel.acquaintance import met
from engine.kernel.candidates import candidates, open_actions, proposals
from engine.kernel.decide import check, is_legal
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ACTION_FOR
from engine.names import shortened
from engine.words import spaced
from events.command import Command
from events.event import Point

Words = tuple[str, ...]
# Past this many, words are not tried in every pairing, and the policies' choice of them is shown.
_MOST_WORDS = 60
_NO_TARGET_AT_ALL = ("core.target", "core.down")


@frozen(kw_only=True)
class Form:
    """A command's `using` is one of `usings`, and then any of `extras` and of `repeats`."""

    label: str
    action: str
    usings: tuple[Words, ...] = ((),)
    # Words that may each be added once, and those that may be added any number of times.
    extras: Words = ()
    repeats: Words = ()
    # Whom it could be aimed at. Some may be out of reach without a boost.
    targets: Words = ()
    most_targets: int = 0
    # Whether it takes a spot, and some that are legal.
    takes_spot: bool = False
    spots: tuple[Point, ...] = ()
    is_move: bool = False
    # Why no way of filling it in was found that is legal now.
    hindrance: str | None = None


def shortlist(state: State, name: str) -> list[Command]:
    """The candidates that a seat may be shown."""
    if state.phase == "fight":
        return candidates(state, name)  # There, proposals come from the team's own sheets.
    vocabulary = Vocabulary(state, name)
    return [each for each in candidates(state, name) if not vocabulary.unknown_in(each)]


def forms_for(state: State, name: str) -> list[Form]:
    """None while an offer is open, whose answers are all among the candidates."""
    actor, vocabulary = state.characters[name], Vocabulary(state, name)
    present = tuple(each for each in met(state, name) if state.characters[each].at is not None)
    forms: list[Form] = []
    for action in () if state.offer else open_actions(state):
        words = vocabulary.words(action)
        proposed = [e for e in proposals(state, name, action) if not vocabulary.unknown_in(e)]
        abilities = [
            each
            for each in dict.fromkeys(actor.usable)
            if ACTION_FOR[state.rules.abilities[each].kind] == action
        ]
        if abilities:
            forms += (
                _ability_form(state, actor, each, proposed, present, words) for each in abilities
            )
        elif form := _action_form(state, Command(name, action), proposed, present, words):
            forms.append(form)
    return forms


def _ability_form(
    state: State,
    actor: Character,
    name: str,
    proposed: list[Command],
    present: Words,
    words: list[str],
) -> Form:
    ability = state.rules.abilities[name]
    bare = Command(actor.name, ACTION_FOR[ability.kind], using=(name,))
    legal = [each for each in proposed if each.using[:1] == (name,) and is_legal(state, each)]
    takes_spot = ability.kind == "scripted" and aiming.takes_a_spot(ability)
    most: int = ability.max_targets
    if ability.kind == "scripted" and ability.script and ability.script.area:
        # An area needs names only if it cannot take everyone in it.
        most = most if most > 1 else 0
    elif ability.kind == "scripted" and ability.aimed_at in ("self", "spot"):
        most = 0
    aimed = [bare._replace(targets=(each,)) for each in present if most] or [bare]
    refusals = {each: check(state, each) for each in aimed}
    # Who is merely out of reach stays on the list, with the rule that says so a click away.
    fitting = [
        each for each, why in refusals.items() if not why or why.rule not in _NO_TARGET_AT_ALL
    ]
    hindrance = None
    if not legal and all(refusals.values()):
        first = refusals[(fitting or aimed)[0]]
        # For an area, a spot that the policies would not choose may still be legal.
        is_unaimed = first and takes_spot and first.rule in ("core.target", "core.range")
        hindrance = None if is_unaimed or not first else first.message
    boosts = words if ability.kind == "spell" else []
    return Form(
        label=shortened(f"{bare.action} {name}", state.rules.own_entries),
        action=bare.action,
        usings=((name,),),
        repeats=tuple(word for word in boosts if word not in state.rules.abilities),
        targets=tuple(target for each in fitting for target in each.targets),
        most_targets=most,
        takes_spot=takes_spot,
        spots=tuple(each.to for each in legal if each.to),
        hindrance=hindrance and shortened(hindrance, state.rules.own_entries),
    )


def _action_form(
    state: State, bare: Command, proposed: list[Command], present: Words, words: list[str]
) -> Form | None:
    """The policies' proposals show the shape of a command, and the rules say what else fits it."""
    usings = list(dict.fromkeys(each.using for each in proposed)) or [()]
    aimed = [bare._replace(targets=(each,)) for each in present]
    legal = [each for each in proposed if is_legal(state, each)]
    if not proposed and is_legal(state, bare):
        legal = [bare]
    elif not proposed or any(each.targets for each in proposed):
        legal += _legal_for_each(state, aimed, usings)
    if not legal:
        return None
    extras = []
    usings = list(dict.fromkeys(each.using for each in legal))
    if words and all(word in state.rules.abilities for word in words):
        # It takes a set of abilities, of which there are too many to list.
        actor = state.characters[bare.actor]
        usings, extras = [()], [each for each in words if each in actor.known]
    elif len(words) <= _MOST_WORDS:
        lengths = sorted({len(each) for each in usings} & {1, 2})
        others = (using for length in lengths for using in permutations(words, length))
        usings += [
            each
            for each in others
            if each not in usings and is_legal(state, legal[0]._replace(using=each))
        ]
    return Form(
        label=spaced(bare.action),
        action=bare.action,
        usings=tuple(usings),
        extras=tuple(extras),
        targets=tuple(dict.fromkeys(name for each in legal for name in each.targets)),
        most_targets=max(len(each.targets) for each in legal),
        takes_spot=any(each.to for each in legal),
        spots=tuple(dict.fromkeys(each.to for each in legal if each.to)),
        is_move=state.rules.actions[bare.action].speed is not None,
    )


def _legal_for_each(state: State, aimed: list[Command], usings: list[Words]) -> Iterator[Command]:
    for command in aimed:
        worded = (command._replace(using=using) for using in usings)
        if found := next((each for each in worded if is_legal(state, each)), None):
            yield found
