"""Judges a row that leaves its rolls open, by a reading or by no dice, over all that fits it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from engine import limits
from engine.audit import results
from engine.audit.data_rules.unwritten import RULE as UNWRITTEN
from engine.audit.data_rules.unwritten import other_pasts
from engine.audit.dice import DICE_RULE
from engine.audit.open_rolls.picks import FacesReadError, Picks, questions_of
from engine.audit.open_rolls.search import (
    Chosen,
    OutOfTrialsError,
    Search,
    Trial,
    as_number,
    numbers_for,
)
from engine.audit.open_rolls.table_dice import has_notes
from engine.audit.unknown_spots import guesses
from engine.audit.unknown_spots.layouts import other_layouts
from engine.dice.noted import Questions
from engine.dice.words import unit_of
from engine.kernel.state import State
from engine.mechanics.rolls import NOT_TESTS
from engine.story.phrases import result_subject, value_name
from events.command import Command, Details, Result
from events.event import Event
from events.kinds.combat import Attempted, Rolled
from events.kinds.disputes import Doubted, Unchecked

# Plays the row from a state. It fills in the picks.
Play = Callable[[State, Picks], Trial]


class Finding(NamedTuple):
    # The way in which the row is to be played.
    trial: Trial
    # All those tried that agree with the row.
    fits: Sequence[Trial] = ()
    # Why no throw can give what the row says.
    objection: str | None = None
    # What it cannot be checked without, as `Unchecked` has it.
    missing: str | None = None

    @property
    def has_gaps(self) -> bool:
        return any(each.is_gap for each in self.trial.picks.opened)

    @property
    def is_on_trust(self) -> bool:
        """Whether the table's results stand for want of the rules'."""
        return self.has_gaps or bool(self.objection) or bool(self.missing and not self.fits)

    def picks(self, *, with_gaps: bool) -> Picks:
        """To play it again. Without its gaps, only the readings go as they did."""
        picks = self.trial.picks
        ways = zip(self.trial.chosen, picks.opened, strict=False)
        chosen = tuple(way for way, roll in ways if with_gaps or not roll.is_gap)
        fills_gaps = with_gaps and picks.fills_gaps
        return _fresh(picks, chosen=chosen, rest_high=False, fills_gaps=fills_gaps)

    def remarks(self, actor: str | None) -> list[Event]:
        if self.objection or not self.missing:
            return []
        missing = dict.fromkeys([*["dice"] * self.has_gaps, self.missing])
        possible = bool(self.fits) or self.is_right_elsewhere or UNSET
        return [Unchecked(actor, each, DICE_RULE, possible) for each in missing]

    @property
    def is_right_elsewhere(self) -> bool:
        """It fits only if people stood otherwise than is guessed, or an unwritten roll went so."""
        return self.missing not in (None, "dice", "faces")


def is_tried(details: Details) -> bool:
    """The logs of earlier versions have no `trials`, and are judged as they were."""
    return details.trials is not UNSET or has_notes(details.dice)


def may_stop_early(state: State, details: Details, play: Play) -> bool:
    """Whether a row's result can stand in for the rolls that it leaves out.

    Of a row with faces only the damage dice may be left out, since any other roll that is missing
    is more likely one that the table forgot to make.
    """
    groups = details.dice or ()
    if not (details.result and is_tried(details)):
        return False
    if has_notes(groups) or not any(groups):
        return True
    trial = play(state, Picks(fills_gaps=True))
    thrown = [each for each in trial.events if type(each) is Rolled and each.faces]
    is_damage = [each.purpose in NOT_TESTS for each in trial.picks.opened[:1]]
    return is_damage == [True] and not any(each.purpose in NOT_TESTS for each in thrown)


class Weighing:
    """Of one row. It plays the row no more often than the row's `trials` allow."""

    def __init__(self, state: State, command: Command, play: Play, picks: Picks) -> None:
        """`picks` says whether to fill gaps, and how to take the row's groups."""
        assert command.details
        self._state, self._play = state, play
        self._command, self._details = command, command.details
        self._left = min(max(self._details.trials or limits.TRIALS, 2), limits.TRIALS)
        self._picks = self._probed(replace(picks, questions=questions_of(state.rules)))

    def _probed(self, picks: Picks) -> Picks:
        """With what a game's own code does: whether it reads faces, and what it adds to a roll."""
        bonuses, probe = dict[str, int](), partial(self._play, self._state)
        for high in (False, True):
            try:
                trial = probe(_fresh(picks, rest_high=high, is_probe=True))
            except FacesReadError:
                picks = replace(picks, questions=Questions(anything=True))
                trial = probe(_fresh(picks, rest_high=high, is_probe=True))
            bonuses |= _bonuses_in(trial.events)
            if not trial.picks.opened:
                break
        return replace(picks, bonuses=bonuses)

    def _search(self, state: State) -> Search:
        def play(chosen: Chosen, high: bool) -> Trial:
            if (left := self._left) <= 0:
                raise OutOfTrialsError
            self._left = left - 1
            return self._play(state, _fresh(self._picks, chosen=chosen, rest_high=high))

        return Search(play)

    def finding(self) -> Finding:
        search = self._search(self._state)
        has_gaps = any(roll.is_gap for each in search.ends() for roll in each.picks.opened)
        wanted, is_whole = None, False
        with suppress(OutOfTrialsError):
            if not has_gaps:
                search.try_all()
            elif not (wanted := _one_out_of_reach(search)):
                search.find()
            is_whole = True
        is_whole &= not any(each.picks.is_beyond for each in search.trials)
        if fits := [each for each in search.trials if each.gives()]:
            return self._fitting(search.trials, fits, is_sure=is_whole)
        first = _commonest([each for each in search.trials if not each.fault] or search.trials)
        with suppress(OutOfTrialsError):
            if is_whole:
                return self._unfitting(search, first, wanted, has_gaps=has_gaps)
        return Finding(first, missing="dice" if has_gaps else "faces")

    def _unfitting(
        self, search: Search, first: Trial, wanted: list[Result] | None, *, has_gaps: bool
    ) -> Finding:
        """No throw gives it as things are taken to stand. They may stand otherwise."""
        trials, searched = list(search.trials), {search.outline()}
        for other in map(self._search, self._other_states()):
            if other.outline() not in searched:
                searched.add(other.outline())
                if other.find(wanted) and other.find():
                    return Finding(first, missing=self._lacking())
                trials += other.trials
        if first.fault or not (has_gaps or len(set(map(_effects, search.trials))) > 1):
            # The rules have one result, which the judge sets against the table's.
            return Finding(first)
        return Finding(first, objection=_objection(self._state, self._details, trials, wanted))

    def _fitting(self, trials: list[Trial], fits: list[Trial], *, is_sure: bool) -> Finding:
        found = Finding(_commonest(fits), fits)
        if found.has_gaps:
            return found._replace(missing="dice")
        if any(self._picks.questions) and not self._picks.questions.anything:
            # Where it comes to the same with no faces at all, none need be made up.
            plain = self._play(self._state, _fresh(self._picks, questions=Questions()))
            if plain.gives() and _effects(plain) in map(_effects, fits):
                found = found._replace(trial=plain)
        outcomes = {_effects(each) for each in trials if not each.fault}
        is_sure = is_sure and len(outcomes) == 1
        return found if is_sure else found._replace(missing="faces")

    def _other_states(self) -> Iterator[State]:
        """As things may stand, for all that the table has said."""
        state, command = self._state, self._command
        pasts = (other for _, other in other_pasts(state)) if state.rules.resolver else ()
        return chain(
            other_layouts(state, command, self._details.no_map),
            guesses.with_unseen_statuses(state, command.actor),
            pasts,
        )

    def _lacking(self) -> str:
        if self._details.no_map:
            return "map"
        return "spot" if guesses.unplaced(self._state) else "earlier roll"


def _one_out_of_reach(search: Search) -> list[Result] | None:
    """Of several results. Each alone is far quicker to look for than all at once."""
    stated = list(search.trial().right)
    return next(([each] for each in stated if stated[1:] and not search.find([each])), None)


def _objection(
    state: State, details: Details, trials: list[Trial], wanted: list[Result] | None
) -> str:
    roll = "roll that fits this row" if any(details.dice or ()) else "roll"
    stated = wanted or dict.fromkeys(each for trial in trials for each in trial.right)
    result = next((r for r in stated if not any(trial.gives([r]) for trial in trials)), None)
    if result is None:
        return f"No {roll} could give all of the table's results at once."
    subject = result_subject(state.rules, str(result.name), result.field, result.value)
    value = value_name(result.value, state.rules.label)
    words = f"For {subject} the table has {value}, which no {roll} could give"
    written, numbers = as_number(result.value), numbers_for(result, trials)
    if written is not None and numbers:
        sign = "+" * isinstance(result.value, str)
        words += f": the least is {numbers[0]:{sign}} and the most {numbers[-1]:{sign}}"
        words += ", but not every number between can come up" * (numbers[0] < written < numbers[-1])
    return f"{words}."


def doubts_after(finding: Finding, before: State, command: Command, played: State) -> list[Event]:
    """What the row does not say, and another throw would have left otherwise than in `played`."""
    declared, worlds = before.rules.declared, [each.after for each in finding.fits]
    stated = {(name, field) for name, field, _ in finding.trial.right}
    stated |= {(name, "hp") for name, field in stated if field == "damage"}
    stated |= {(n, results.regained(before, command)) for n, field in stated if field == "gain"}
    doubts = []
    for name, character in played.characters.items() if finding.missing else ():
        others = [world.characters[name] for world in worlds]
        numbers = ("hp", *declared.resources)
        fields = [f for f in numbers if any(e.get(f, 0) != character.get(f, 0) for e in others)]
        fields += (
            status
            for status in dict.fromkeys(status for each in others for status in each.statuses)
            if status not in declared.fallen and any(status not in e.statuses for e in others)
        )
        doubts += [(name, field) for field in fields if (name, field) not in stated]
    return [Doubted(*each, True, None, UNWRITTEN) for each in doubts if each not in before.doubts]


def _fresh(picks: Picks, **changes: object) -> Picks:
    return replace(picks, opened=[], stand_ins=[], **changes)


def _bonuses_in(events: Sequence[Event]) -> dict[str, int]:
    """Where one throw leads to an attempt, whatever that has beyond the throw."""
    bonuses, thrown = {}, dict[str, list[Rolled]]()
    for event in events:
        if type(event) is Rolled and event.purpose not in NOT_TESTS:
            thrown.setdefault(event.actor, []).append(event)
        elif type(event) is Attempted and len(rolls := thrown.pop(event.actor, [])) == 1:
            if unit_of(rolls[0].reading, rolls[0].sides) not in ("hits", "faces of best doubles"):
                bonuses[f"{event.actor} {rolls[0].purpose}"] = event.amount - rolls[0].amount
    return {key: bonus for key, bonus in bonuses.items() if bonus}


def _effects(trial: Trial) -> str:
    """What it comes to, whichever dice showed what."""
    attempts = [each.success for each in trial.events if type(each) is Attempted]
    return repr((trial.fault, attempts, list(trial.after.characters.values())))


def _commonest(trials: Sequence[Trial]) -> Trial:
    """The first of those with the outcome that most of them share."""
    outcomes = [_effects(each) for each in trials] if trials[1:] else [""]
    return trials[outcomes.index(max(outcomes, key=outcomes.count))]
