"""A row's dice where some are readings, or are left out: each way that they could have fallen.

The rules are played on one such way at a time. Nothing that it makes up reaches the log.
"""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from engine.audit.dice import DiceAsPlayed
from engine.audit.open_rolls.picks import Asked, Picks, WatchedFaces
from engine.dice import Expression, Reading, Roll, TypedDice, UnknownOddsError, WrongDiceError
from engine.dice.advantage import with_advantages
from engine.dice.expression import DiceTerm, dice_in
from engine.dice.noted import (
    DOUBLE,
    TOTAL,
    Fall,
    Note,
    Questions,
    amount_meant,
    falls_of,
    fitting,
)
from engine.dice.words import result_words, unit_of
from engine.mechanics.rolls import NOT_TESTS
from engine.words import listed
from events.command import Group
from events.event import Terms
from events.kinds.combat import Rolled


def has_notes(groups: Iterable[Group] | None) -> bool:
    return any(isinstance(group, str) for group in groups or ())


@frozen
class _Summed(DiceTerm):
    """Several terms of which only the sum is known."""

    label: str

    def __str__(self) -> str:
        return self.label


class TableDice(TypedDice):
    """With `as_played`, they take what the table wrote even where the rules call for other dice."""

    def __init__(
        self, groups: Sequence[Group], picks: Picks | None = None, *, as_played: bool = False
    ) -> None:
        super().__init__(groups)
        self._picks, self._as_played = picks or Picks(), as_played
        # Of the expression that is being rolled: itself, the terms that a total has settled
        # already, and what the table made of its faces.
        self._whole: Expression | None = None
        self._ahead: list[Rolled] = []
        self._sum: Note | None = None

    @property
    def picks(self) -> Picks:
        return self._picks

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        if self._ahead:
            return self._ahead.pop(0)
        return self._roll(Asked(roller, purpose, pool, reading, rule, sides))

    def _roll(self, asked: Asked) -> Rolled:
        group = self._next()
        self._used += 1
        if not group and self.picks.fills_gaps and dice_in(asked.pool):
            return self._fill_gap(asked)
        return self._read(group, asked, as_played=self._as_played)

    def _object(self, fault: str) -> None:
        if not self._as_played:
            raise WrongDiceError(fault)

    def roll_expression(self, roller: str, purpose: str, expression: Expression, rule: str) -> Roll:
        self._whole = with_advantages(expression) if expression.advantages else expression
        try:
            roll = super().roll_expression(roller, purpose, expression, rule)
            note = self._sum
        finally:
            self._whole, self._sum = None, None
        if note and (fault := _wrong_sum(note, roll.events, roll.total)):
            self._object(fault)
        return self._summed(roll) if purpose in NOT_TESTS and roll.events[1:] else roll

    def _summed(self, roll: Roll) -> Roll:
        """So that a blow's terms tell no share for each die, where only their sum is known."""
        logged = dict(self.picks.stand_ins).get(roll.events[0])
        if logged is None or logged.reading != TOTAL:
            return roll
        first, terms = roll.expression.dice[0], roll.expression.dice
        both = _Summed(first.pool, first.sides, first.reading, _in_words(terms))
        rolled = evolve(roll.events[0], amount=sum(each.amount for each in roll.events))
        self.picks.as_logged(roll.events)
        self.picks.stand_ins.append((rolled, logged))
        return roll._replace(expression=evolve(roll.expression, dice=(both,)), events=(rolled,))

    def _read(self, group: Group, asked: Asked, *, as_played: bool) -> Rolled:
        """Raises `WrongDiceError`, and has then changed nothing."""
        kind = DiceAsPlayed if as_played else TypedDice
        if not isinstance(group, str):
            return kind([group]).roll(*asked)
        note, (terms, bonus) = Note.stored_as(group), self._extent(asked)
        if not (note.is_result_of(asked.reading) or note.name == DOUBLE):
            raise WrongDiceError(
                f"{asked.roller}'s {asked.purpose} roll is read as "
                f"{unit_of(asked.reading.name, asked.sides)}, which '{note}' does not give."
            )
        if note.name != TOTAL:
            terms, bonus = terms[:1], 0
        if self.picks.is_itemised and terms[1:] and not note.faces:
            terms, bonus = terms[:1], bonus + self._added(asked, terms[1:])
        if not note.faces:
            return self._from_note(note, asked, terms, bonus, as_played=as_played)
        spare = () if asked.reading.rethrows else note.faces[dice_in(asked.pool) :]
        if spare == (bonus,) or (len(spare) == 1 and self.picks.is_probe):
            # It is the bonus, as in 14+5.
            note = note._replace(faces=note.faces[:-1])
        rolled = kind([note.faces]).roll(*asked)
        if terms[1:]:
            self._sum = note
        elif not (as_played or self.picks.is_probe):
            if fault := _wrong_sum(note, [rolled], rolled.amount + bonus):
                raise WrongDiceError(fault)
        return rolled

    def _added(self, asked: Asked, terms: Sequence[DiceTerm]) -> int:
        """What the groups that come next give for those terms."""
        dice = TypedDice(self._coming())
        who = asked.roller, asked.purpose
        return sum(dice.roll(*who, e.pool, e.reading, asked.rule, e.sides).amount for e in terms)

    def _coming(self) -> Sequence[Group]:
        return self._groups[self._used :]

    def _extent(self, asked: Asked) -> tuple[Sequence[DiceTerm], int]:
        """The terms and the bonus that a total in this place takes in."""
        if self._whole is None:
            return [asked.term], self.picks.bonuses.get(f"{asked.roller} {asked.purpose}", 0)
        if self._whole.dice[0] != asked.term:
            return [asked.term], 0
        return self._whole.dice, sum(points for _, points in self._whole.bonus)

    def _from_note(
        self, note: Note, asked: Asked, terms: Sequence[DiceTerm], bonus: int, *, as_played: bool
    ) -> Rolled:
        options = self._fitting(note, asked, terms, bonus)
        is_result = note.is_result_of(asked.reading)
        if not options:
            is_excused = as_played or self.picks.is_probe or options is None
            if not (is_excused and is_result):
                raise WrongDiceError(_impossible(note, asked, terms, bonus))
            rest = (Fall(0),) * len(terms[1:])
            options = [(Fall(amount_meant(note, terms[0], bonus)), *rest)]
        falls = self.picks.one_of(options, asked, is_gap=False)
        first, *self._ahead = map(asked.rolled, map(self._watched, falls), terms)
        logged = evolve(first, faces=())
        if terms[1:] or len({each[0].amount for each in options}) > 1:
            logged = evolve(logged, reading=note.name, amount=note.amount)
        self.picks.stand_ins += [(first, logged), *((each, None) for each in self._ahead)]
        return first

    def _fitting(
        self, note: Note, asked: Asked, terms: Sequence[DiceTerm], bonus: int
    ) -> list[tuple[Fall, ...]] | None:
        """None if they are too many to tell."""
        for questions in (self._questions(asked), Questions()):
            try:
                return fitting(note, terms, bonus, questions)
            except UnknownOddsError:
                self.picks.is_beyond = True
        return None

    def _fill_gap(self, asked: Asked) -> Rolled:
        falls: Sequence[Fall] = [Fall(0)]
        for questions in (self._questions(asked), Questions()):
            try:
                falls = falls_of(asked.term, questions)
                break
            except UnknownOddsError:
                self.picks.is_beyond = True
        rolled = asked.rolled(self._watched(self.picks.one_of(falls, asked, is_gap=True)))
        self.picks.stand_ins.append((rolled, None))
        return rolled

    def _questions(self, asked: Asked) -> Questions:
        """Data rules see only the faces of a test."""
        questions = self.picks.questions
        return questions if questions.anything or asked.purpose not in NOT_TESTS else Questions()

    def _watched(self, fall: Fall) -> Fall:
        is_watched = self.picks.is_probe and not any(self.picks.questions)
        return Fall(fall.amount, WatchedFaces()) if is_watched else fall


def _in_words(terms: Sequence[DiceTerm]) -> str:
    signed = (f"{'−' if max(term.odds().ways) < 0 else '+'} {term}" for term in terms)
    return " ".join(signed).removeprefix("+ ")


def _impossible(note: Note, asked: Asked, terms: Sequence[DiceTerm], bonus: int) -> str:
    whose = f"{asked.roller}'s {asked.purpose} roll"
    if not note.is_result_of(asked.reading):
        return f"{whose} is {asked.term}, and no such throw is known to give {note}."
    least, most = (bonus + sum(end(term.odds().ways) for term in terms) for end in (min, max))
    dice = _in_words(terms) + f" {'−' if bonus < 0 else '+'} {abs(bonus)}" * bool(bonus)
    pool = listed(f"{name} {count}" for name, count in asked.pool)
    dice += f" ({pool})" * (len(asked.pool) > 1)
    return f"{whose} is {dice}, which cannot give {note}: the least is {least} and the most {most}."


def _wrong_sum(note: Note, rolls: Sequence[Rolled], total: int) -> str | None:
    """A table may add up the faces alone, or go on to add the bonus."""
    first, faces = rolls[0], " ".join(map(str, note.faces))
    added = sum(note.faces)
    right = [first.amount, *[total, added, added + total - first.amount] * (note.name == TOTAL)]
    if note.name == DOUBLE and DOUBLE not in first.reading:
        right = [max((face for face in note.faces if note.faces.count(face) > 1), default=0)]
    if note.amount in right:
        return None
    gives = result_words(DOUBLE if note.name == DOUBLE else first.reading, first.sides, right[0])
    if note.name == TOTAL and unit_of(first.reading, first.sides) != "pips":
        gives += f" and adds up to {added}"
    gives += f", or {total} with all that is added" * (note.name == TOTAL and total != right[0])
    return f"{first.actor}'s {faces} gives {gives}, and the table wrote {note.amount}."
