"""A roll in words: how its pool was built, what came up, and how likely that was."""

import re
from fractions import Fraction
from typing import Any

from engine.dice import dice_in
from engine.dice.expression import DICE
from engine.dice.words import is_one_face, least_words, result_words
from engine.explain.reruns.rerun import Alternative, Rerun
from engine.kernel.knowledge import knows_sheets, witnessed
from engine.kernel.state import State
from engine.mechanics.rolls import NOT_TESTS
from engine.words import counted, percent, summed
from events.kinds.combat import Attempted, Rolled


def explain_roll(state: State, rerun: Rerun, at: int, viewer: str | None) -> dict[str, Any] | None:
    """None if the viewer did not see it."""
    roll = rerun.rolls[at]
    seen = witnessed(state, roll, viewer)
    if seen.get("faces") is None:
        return None
    dice, reading = dice_in(roll.pool), rerun.reading(at)
    pool = counted(dice, "die", "dice") if roll.sides == 6 else f"{dice}d{roll.sides}"
    if len(roll.pool) != 1:
        pool += f": {summed(roll.pool)}"
    elif not re.fullmatch(rf"{DICE}|\d*d\d+", roll.pool[0][0]):
        pool += f", from {roll.pool[0][0]}"
    words = [f"The pool is {pool}{f', {reading.manner}' if reading and reading.manner else ''}."]
    chance = or_better = None
    if odds := rerun.odds(at):
        as_good = odds.at_most if rerun.direction(at) < 0 else odds.at_least
        chance, or_better = odds.exactly(roll.amount), as_good(roll.amount)
        if dice:
            result = result_words(roll.reading, roll.sides, roll.amount)
            sentence = f"The chance of {roll.amount if _is_plain(roll) else result}"
            sentence += f" is {percent(chance)}"
            if chance < or_better < 1:
                sentence += f", and of that or better {percent(or_better)}"
            words.append(f"{sentence}.")
    else:
        words.append("The odds of these dice are not known.")
    return {
        **{key: seen[key] for key in ("actor", "purpose", "pool", "faces", "reading", "amount")},
        "chance": None if chance is None else float(chance),
        "chance_or_better": None if or_better is None else float(or_better),
        "words": words,
    }


def explain_attempt(state: State, rerun: Rerun, at: int, viewer: str | None) -> list[str]:
    attempt, knows = rerun.events[at], knows_sheets(state, viewer)
    assert type(attempt) is Attempted
    if "needs" in attempt.hidden_fields(viewer, knows):
        return []
    if attempt.needs is None:
        return [] if attempt.success else ["It fails without a roll: see the rule's options."]
    own = [place for place, roll in rerun.rolls.items() if roll.actor == attempt.actor]
    if state.rules.resolver:
        own = [place for place in own if rerun.rolls[place].purpose not in NOT_TESTS]
    # A roll that has only one result moves nothing, and is still the one that was made for it.
    basis = rerun.basis(at) or [place for place in own if place < at][-1:]
    rolls = [rerun.rolls[place] for place in basis]
    if any(roll.hidden_fields(viewer, knows) for roll in rolls):
        return []
    # A contest against oneself has no other side to tell of.
    if attempt.target and (tie := rerun.point_for_a_tie(at)) is not None:
        return _explain_contest(rerun, at, tie) + _on_answers(state, rerun, at, viewer)
    against = f"The result, {attempt.amount}, is set against {attempt.needs}."
    is_known = basis and all(rerun.odds(place) for place in rerun.rolls if place in own)
    if not (is_known and (trials := rerun.trials(at, basis))):
        return [against + " Its chance is not known." * bool(rerun.rolls)]
    chance = _chance(trials)
    bonus = attempt.amount - sum(roll.amount for roll in rolls)
    adds_up = all(each.attempt.amount == each.rolled + bonus for each in trials)
    words = [_sum(rerun, basis, bonus)] if adds_up and (bonus or basis[1:]) else []
    if adds_up and (needed := _needed(attempt.needs, bonus, rolls, trials)):
        words.append(f"{attempt.actor} needed {needed}, a chance of {chance}.")
    else:
        odds = f"{attempt.actor} succeeds with a chance of {chance}."
        words.append(f"{against} Over all that the dice could show, {odds}")
    return words + _on_answers(state, rerun, at, viewer)


def _on_answers(state: State, rerun: Rerun, at: int, viewer: str | None) -> list[str]:
    if all(map(knows_sheets(state, viewer), state.characters)) and rerun.rests_on_answers(at):
        return ["That chance counts the reactions that were taken, and no others."]
    return []


def _explain_contest(rerun: Rerun, at: int, tie: int) -> list[str]:
    """Both sums, whose a tie is, and the chance before either rolls and after the other has."""
    attempt = rerun.events[at]
    assert type(attempt) is Attempted and attempt.target and attempt.needs is not None
    me, other = attempt.actor, attempt.target
    mine, theirs = (_last_throw(rerun, at, name) for name in (me, other))
    sides = (me, mine, attempt.amount), (other, theirs, attempt.needs - tie)
    words = [
        _sum(rerun, rolls, total - sum(rerun.rolls[p].amount for p in rolls), f"{name}'s")
        if rolls
        else f"{name}'s total is {total}."
        for name, rolls, total in sides
    ]
    ruling = f"A tie would not be enough, so {me}" if tie else f"A tie would be enough, so {me}"
    words.append(f"{ruling} needed {attempt.needs} or better.")
    for when, rolls in ("Before either rolled", mine + theirs), (f"Given {other}'s roll", mine):
        if mine and (trials := rerun.trials(at, rolls)):
            words.append(f"{when}, {me}'s chance was {_chance(trials)}.")
        elif rolls is not mine:
            words.append(f"{when}, {me}'s chance is not known.")
    return words


def _last_throw(rerun: Rerun, at: int, roller: str) -> list[int]:
    """The places of its terms. Earlier throws were tied, or were for another contest."""
    own = [
        place
        for place, roll in rerun.rolls.items()
        if place < at and (roll.actor, roll.purpose) == (roller, "contest")
    ]
    last = rerun.expression(own[-1]) if own else None
    return [place for place in own if rerun.expression(place) is last] if last else own[-1:]


def _chance(trials: list[Alternative]) -> str:
    won = sum(each.ways for each in trials if each.attempt.success)
    return percent(Fraction(won, sum(each.ways for each in trials)))


def _sum(rerun: Rerun, basis: list[int], bonus: int, whose: str = "The") -> str:
    """Such as "The total is roll 12 + might 3 = 15."."""
    rolled = sum(rerun.rolls[place].amount for place in basis)
    expression = rerun.expression(basis[0])
    terms = [("roll", rerun.rolls[place].amount) for place in basis]
    named = expression.expression.bonus if expression else ()
    terms += named
    if rest := bonus - sum(points for _, points in named):
        terms.append(("bonus" if rest > 0 else "penalty", rest))
    return f"{whose} total is {summed(tuple(terms))} = {rolled + bonus}."


def _needed(needs: int, bonus: int, rolls: list[Rolled], trials: list[Alternative]) -> str | None:
    """None unless the number alone decides."""
    if all(each.attempt.success == (each.attempt.amount >= needs) for each in trials):
        if not (bonus or rolls[1:] or _is_plain(rolls[0])):
            return least_words(rolls[0].reading, rolls[0].sides, needs)
        way = "or better"
    elif all(each.attempt.success == (each.attempt.amount <= needs) for each in trials):
        way = "or less"
    else:
        return None
    return f"{needs} {way}" + f", so a roll of {needs - bonus} {way}" * bool(bonus)


def _is_plain(roll: Rolled) -> bool:
    return is_one_face(roll.reading, roll.sides, roll.faces, roll.amount)
