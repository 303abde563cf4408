"""Reads the text of a dice expression. docs/dice.md gives the notation."""

import re
from functools import lru_cache, partial

from engine import limits
from engine.dice.expression import BONUS, DICE, NAMED, SIDES, DiceTerm, Expression
from engine.dice.readings import MOST_SIDES, Reading, doubling, floored, negated, totalling
from engine.dice.rethrows import Rethrows
from events.errors import TurnwrightError

MOST_CHARACTERS = 200
MOST_DICE_TERMS = 8

_SIGN = r"[-+−]"
_NUMBER = r"[0-9]+"
_NAME = r"""[^\W\d]\w*(?:\.\w+)*|'[^']+'|"[^"]+\""""
# A "d" that is not the start of a name, as it is in "dexterity" or "d6_bonus".
_DIE = r"d(?=[0-9]+(?![0-9_])|\W|$)"
# Such as 1dlevel and d%.
_WITHOUT_SIDES = re.compile(r"(?:(?<![\w.])[0-9]+|\) *)d(?! *[0-9(])|(?<![\w.])d *%", re.I)
HOW_TO_SIZE = "A die's sides are a number, or else stand in brackets, as in 1d(level)."
_WANTED = {BONUS: "dice, a number or a name", DICE: "a count", SIDES: "a number or a name"}
_HINTS = (
    (r"[*/x×]", "Terms can only be added and taken away."),
    (r"[<>=]", "To count the dice that reach a face, write 5d6 hits 4."),
    (r"d[0-9]", "Put a count of named scores in brackets: (might)d6."),
    (r"k|d[lh]", "Say which dice are kept, with kh or kl: 4d6kh3."),
    (r"r|!|hits|double", "The order is r, then !, then kh or kl, then hits or double."),
)


class DiceError(TurnwrightError):
    """A dice expression is faulty. Whoever loads it adds the file and the key."""

    def __init__(self, text: str, column: int, cause: str) -> None:
        super().__init__(text, column, cause)
        self.text, self.column, self.cause = text, column, cause

    def __str__(self) -> str:
        return f"dice {self.text[:MOST_CHARACTERS]!r}, column {self.column}: {self.cause}"


@lru_cache(maxsize=1_000)
def parse_dice(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise DiceError(text, MOST_CHARACTERS + 1, f"the limit is {MOST_CHARACTERS} characters.")
    return _Parser(text).expression()


def die_without_sides(text: str) -> int | None:
    """The column at which a die should have the number of its sides, and has not."""
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", lambda found: "'" * len(found[0]), text)
    found = _WITHOUT_SIDES.search(unquoted)
    return found.start() + found[0].lower().index("d") + 2 if found else None


@lru_cache(maxsize=1_000)
def _reading_for(notation: str, sign: int, sides: int) -> Reading:
    """A die may be too small for a face that is named. It then never shows that face."""
    try:
        reading, _ = _Parser(notation).reading(sides, limits.DICE)
    except DiceError:
        reading, _ = _Parser(notation).reading(MOST_SIDES, limits.DICE)
    return reading if sign > 0 else negated(reading)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        # Where what was last looked for begins, and how far the text has been read.
        self.start = self.at = 0
        self.names: set[str] = set()
        self.is_pool = False

    def peek(self, pattern: str) -> str:
        """What comes next if it fits `pattern`, or else nothing."""
        self.start = len(self.text) - len(self.text[self.at :].lstrip())
        found = re.match(pattern, self.text[self.start :], re.IGNORECASE)
        return found[0] if found else ""

    def take(self, pattern: str) -> str:
        if found := self.peek(pattern):
            self.at = self.start + len(found)
        return found

    def fault(self, cause: str) -> DiceError:
        return DiceError(self.text, self.start + 1, cause)

    def unexpected(self, wanted: str) -> DiceError:
        rest = self.text[self.start :]
        hint = next((f" {hint}" for sign, hint in _HINTS if re.match(sign, rest, re.I)), "")
        return self.fault(
            f"expected {wanted}, but found {repr(rest) if rest else 'the end'}.{hint}"
        )

    def number(self, what: str, least: int, most: int) -> int:
        if not (digits := self.take(_NUMBER)):
            raise self.unexpected(what)
        if not least <= int(digits) <= most:
            raise self.fault(f"{what} must be from {least} to {most:,}, not {digits}.")
        return int(digits)

    def sign(self) -> int:
        """0 if there is none."""
        return {"": 0, "+": 1}.get(self.take(_SIGN), -1)

    def expression(self) -> Expression:
        dice: list[DiceTerm] = []
        bonus = []
        sign = self.sign() or 1
        while sign:
            if not self.is_dice():
                bonus.append(self.part(sign, BONUS, limits.NUMBER))
            elif len(dice) == MOST_DICE_TERMS:
                raise self.fault(f"the limit is {MOST_DICE_TERMS} terms of dice.")
            else:
                dice.append(self.dice(sign, is_first=not dice))
            sign = self.sign()
        if self.peek(r"\S"):
            raise self.unexpected("+, - or the end")
        return Expression(tuple(dice), tuple(bonus), frozenset(self.names), self.is_pool)

    def is_dice(self) -> bool:
        return bool(self.peek(rf"\(|[0-9]*\s*{_DIE}"))

    def part(self, sign: int, label: str, most: int) -> tuple[str, int]:
        """A score, or a number under `label`."""
        if not (name := self.take(_NAME)):
            if not self.peek(_NUMBER):
                raise self.unexpected(_WANTED[label])
            return label, sign * self.number("a number", 0, most)
        if name[0] not in "'\"" and re.search(r"[^\W_]d[0-9]+$", name):
            raise self.fault(f"put a count of named scores in brackets, as in (might)d6: {name}.")
        name = name.strip("'\"")
        self.names.add(name)
        return NAMED + name, sign

    def bracketed(self, label: str, most: int, holds: str) -> list[tuple[str, int]]:
        """The terms up to the closing bracket."""
        terms, sign = [], self.sign() or 1
        while sign:
            if self.is_dice():
                raise self.fault(f"brackets hold only {holds}.")
            terms.append(self.part(sign, label, most))
            sign = self.sign()
        if self.peek(r"[*/(]"):
            raise self.fault("in a rule, put such a sum in quotes, as in 1d('2 * level').")
        if not self.take(r"\)"):
            raise self.unexpected("+, - or )")
        return terms

    def dice(self, sign: int, is_first: bool) -> DiceTerm:
        pool, size = [(DICE, 1)], []
        if in_brackets := bool(self.take(r"\(")):
            pool = self.bracketed(DICE, limits.DICE, "a count of dice, as in (might + 1)d6")
        elif self.peek(_NUMBER):
            pool = [(DICE, self.number("the number of dice", 0, limits.DICE))]
        if not self.take(_DIE):
            raise self.unexpected("a die, such as d6")
        if self.take(r"\("):
            size = self.bracketed(SIDES, MOST_SIDES, "a number of sides, as in 1d(might + 2)")
        elif self.peek(r"[^0-9]"):
            raise self.fault(f"expected the number of sides. {HOW_TO_SIZE}")
        sides = MOST_SIDES if size else self.number("the number of sides", 1, MOST_SIDES)
        after_sides = self.at
        reading, counts = self.reading(sides, limits.DICE if in_brackets else pool[0][1])
        if is_first:
            self.is_pool = sign > 0 and (in_brackets or counts)
        if not size:
            return DiceTerm(tuple(pool), sides, reading if sign > 0 else negated(reading))
        reading_for = partial(_reading_for, self.text[after_sides : self.at], sign)
        term = DiceTerm(tuple(pool), sides, reading, size=tuple(size), reading_for=reading_for)
        is_known = all(name == SIDES for name, _ in size)
        return term.made_of(term.pool, term.size) if is_known else term

    def reading(self, sides: int, most_kept: int) -> tuple[Reading, bool]:
        """What follows the sides, and whether it counts hits or doubles."""
        if self.take("min(?=[0-9])"):
            return floored(self.number("a face", 1, MOST_SIDES)), False
        # Each step as the reading's name spells it, and in words.
        steps: list[tuple[str, str]] = []
        rerolled = exploding = range(0)
        kept = hitting = None
        if self.take("r"):
            rerolled = self.faces(sides, "=")
            steps.append(_step("r", "re-rolling {} once", rerolled, sides))
        if self.take("!"):
            is_bare = not self.peek("[0-9<>=]")
            exploding = range(sides, sides + 1) if is_bare else self.faces(sides, ">=")
            if len(exploding) == sides:
                raise self.fault("a die cannot explode on every face.")
            steps.append(_step("!", "exploding on {}", exploding, sides))
        if keep := self.take("k[hl]").lower():
            count = self.number("the number kept", 1, most_kept) if self.peek(_NUMBER) else 1
            kept, which = (count, "highest") if keep == "kh" else (-count, "lowest")
            steps.append((f"{keep}{count}", f"keeping the {which}" + f" {count}" * (count > 1)))
        if self.take("hits"):
            hitting = self.faces(sides, ">=")
            steps.append(_step("hits", "with a hit for each {}", hitting, sides))
        if is_double := bool(hitting is None and self.take(r"doubles?\b")):
            if exploding or kept:
                raise self.fault("doubles cannot be read from dice that explode or are kept.")
            steps.append(("double", "reading the highest double"))
        name = " ".join(spelt for spelt, _ in steps) or "sum"
        manner = ", ".join(words for _, words in steps)
        rethrows = Rethrows(rerolled, exploding) if rerolled or exploding else None
        if is_double:
            return doubling(name, manner, rethrows), True
        return totalling(name, manner, hitting=hitting, kept=kept, rethrows=rethrows), bool(hitting)

    def faces(self, sides: int, usual: str) -> range:
        """Such as `<3`. A face alone is compared in the `usual` way."""
        comparison = self.take("[<>]=?|=") or usual
        face = self.number("a face", 1, sides)
        lowest = {"<": 1, "<=": 1, ">": face + 1}.get(comparison, face)
        highest = {">": sides, ">=": sides, "<": face - 1}.get(comparison, face)
        if lowest > highest:
            raise self.fault(f"no face of a d{sides} is {comparison} {face}.")
        return range(lowest, highest + 1)


def _step(letters: str, words: str, faces: range, sides: int) -> tuple[str, str]:
    if len(faces) == 1:
        return f"{letters}={faces[0]}", words.format(faces[0])
    if faces[-1] == sides:
        return f"{letters}>={faces[0]}", words.format(f"{faces[0]} or more")
    return f"{letters}<={faces[-1]}", words.format(f"{faces[-1]} or less")
