"""The GM sets a character's field or status, as `hp=5`, `hp=-3`, `at=3 4` or `slow=false`."""

import re
from collections.abc import Iterator

from engine import limits
from engine.dice import Dice
from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.words import place
from events.command import Command
from events.errors import TurnwrightError, suggestion
from events.event import Event, Point
from events.kinds.campaign import Improved
from events.kinds.table import Ruled

RULE = "core.ruling"
# hp=+3, hp+=3 and hp=+=3 are one change. Autocorrect makes a dash of the minus.
_CHANGE = re.compile(r"([^=]*?)(?:([-+−–—]) ?=|= *([-+−–—])=?) *([0-9]{1,9}) *")
Value = int | bool | str
Setting = tuple[str, Value]


def settable(rules: Rulebook) -> list[str]:
    """All that a ruling can set, besides stats and skills."""
    attributes = [name for name, each in rules.declared.shown.items() if each.kind != "other"]
    return [*attributes, "at", "team", *rules.ruleset.statuses()]


def _number(rules: Rulebook, field: str) -> Attribute | None:
    """What holds for a number, be it an attribute, a stat or a skill. None for anything else."""
    if field not in settable(rules):
        return Attribute(field, least=rules.ruleset.least_score, most=limits.DICE)
    attribute = rules.attributes.get(field)
    return attribute if attribute and attribute.is_number else None


def read_settings(rules: Rulebook, words: tuple[str, ...]) -> list[Setting]:
    """Raises TurnwrightError for a field that is unknown, or a value that it cannot have.

    A change to a number comes as its text with a sign, such as "+3".
    """
    if not words:
        raise TurnwrightError("'set' needs a field and a value, such as hp=5.")
    return [_read(rules, text) for text in split_settings(words)]


def split_settings(words: tuple[str, ...]) -> list[str]:
    """A '+' parts two settings only before a field: not in memorised=salve+rally, or in hp=+3."""
    return re.split(r"\+(?=[^+=]+\+?=)", "+".join(words))


def is_change(rules: Rulebook, field: str, value: object) -> bool:
    return type(value) is str and _number(rules, field) is not None


def changed(state: State, target: Character, field: str, by: int) -> int:
    """What a number comes to. It stops at its least and its most, as damage and healing do."""
    number = _number(state.rules, field)
    assert number is not None
    now: int = target.get(field) if field in settable(state.rules) else target.score(field)
    return min(max(now + by, number.least), max(number.ceiling(target), now))


def _settings_for(state: State, name: str, command: Command) -> list[Setting]:
    """A command's settings, with each change worked out for one character."""
    rules, settings = state.rules, read_settings(state.rules, command.using)
    target, done = state.characters[name].copy(), {}
    maximums = {attribute.most for attribute in rules.attributes.values()}
    # A new maximum counts first, wherever it is written.
    for number in sorted(range(len(settings)), key=lambda n: settings[n][0] not in maximums):
        field, value = settings[number]
        if is_change(rules, field, value):
            value = changed(state, target, field, int(value))
        if type(value) is int and field in settable(rules):
            target.put(field, value)
            target.hp = min(target.hp, target.max_hp)
        elif type(value) is int:
            (target.stats if field in rules.stat_names else target.skills)[field] = value
        done[number] = field, value
    return [done[number] for number in range(len(settings))]


def _read(rules: Rulebook, text: str) -> Setting:
    field, equals, value = (part.strip() for part in text.partition("="))
    change = _CHANGE.fullmatch(text) if rules.revision >= 2 else None
    if rules.revision >= 2:
        # hp=-3 is a change, so a value under 0 is written morale==-3.
        value = value.removeprefix("=").strip()
    if change:
        field = change[1].strip()
        value = ("+" if "+" in change.group(2, 3) else "-") + change[4]
    fields = [*settable(rules), *rules.stat_names, *rules.skill_names]
    field = next((known for known in fields if known.casefold() == field.casefold()), field)
    if not equals or field not in fields:
        raise TurnwrightError(
            f"'{text}' is not FIELD=VALUE for a known field. {suggestion(field, fields)}"
        )
    if field in rules.ruleset.statuses():
        if value.casefold() not in ("true", "false"):
            raise TurnwrightError(f"{field} is true or false, not '{value}'.")
        return field, value.casefold() == "true"
    if field == "at":
        if not (spot := re.fullmatch(r"(\d{1,6})[ ,;]+(\d{1,6})", value)):
            raise TurnwrightError(f"at is two whole numbers, such as at=3 4, not '{value}'.")
        return field, f"{int(spot[1])} {int(spot[2])}"
    if (number := _number(rules, field)) is None:
        return field, _read_names(rules, field, value)
    most = number.limit
    if change and abs(int(value)) <= max(most, limits.DICE):
        return field, f"{value[0]}{int(change[4])}"
    if change or not re.fullmatch(r"-?\d{1,9}", value) or int(value) > most:
        raise TurnwrightError(f"{field} is a whole number up to {most:,}, not '{value}'.")
    return field, int(value)


def _read_names(rules: Rulebook, field: str, value: str) -> str:
    kind = "team" if field == "team" else rules.attributes[field].kind
    if kind == "words" or (kind == "abilities" and not value):
        return value
    named = {"team": rules.scenario.team, "character": rules.sheets, "abilities": rules.abilities}
    known = {name.casefold(): name for name in named[kind]}  # type: ignore[attr-defined]
    names = value.split("+") if kind == "abilities" else [value]
    for name in names:
        if name.casefold() not in known:
            raise TurnwrightError(f"{field} cannot be '{name}'. {suggestion(name, known.values())}")
    return "+".join(known[name.casefold()] for name in names)


@condition(firm=True)
def _possible(state: State, actor: Character, command: Command) -> Verdict:
    if not command.targets or any(name not in state.characters for name in command.targets):
        return "core.target", False, "'set' needs a character as its target."
    try:
        settings = read_settings(state.rules, command.using)
    except TurnwrightError as error:
        return RULE, False, str(error)
    if len(set(command.targets)) > 1 and {"at", "left"} & dict(settings).keys():
        return RULE, False, "A place on the board is set for one character at a time."
    for name in command.targets:
        settings = _settings_for(state, name, command)
        for field, value in settings:
            if verdict := _impossible(state, state.characters[name], field, value, dict(settings)):
                return verdict
    return RULE, True, "The GM may set any field."


def _impossible(
    state: State,
    target: Character,
    field: str,
    value: object,
    settings: dict[str, Value],
) -> Verdict:
    if field == "at":
        x, y = map(int, str(value).split())
        if not state.rules.board.for_size(target.sheet.size).is_open((x, y)) or (x, y) in _taken(
            state, target
        ):
            return "core.blocked", False, f"{place((x, y))} is not a free spot on the board."
        if state.phase == "fight" and target.name not in state.order:
            return "core.down", False, f"{target.name} has no place in this fight."
    elif (field, value) == ("left", False) and "at" not in settings:
        if target.at is None or target.at in _taken(state, target):
            why = f"{target.name} needs a free spot to come back to, as in left=false+at=3 4."
            return "core.blocked", False, why
    elif field == "hp" and not 0 <= int(str(value)) <= int(settings.get("max_hp", target.max_hp)):
        return "core.hp", False, f"{value} HP is under 0 or over {target.name}'s maximum."
    elif type(value) is int and (number := _number(state.rules, field)) and value < number.least:
        return RULE, False, f"{field} cannot be {value}."
    return None


def _taken(state: State, besides: Character) -> tuple[Point, ...]:
    """A spot that an audit has only guessed is in nobody's way."""
    others = [each for each in state.on_board if each is not besides and not each.down]
    sure = [
        spot for each in others if (each.name, "at") not in state.doubts for spot in each.squares
    ]
    return state.rules.board.for_size(besides.sheet.size).barred_by(sure)


def _rule(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    return [
        event
        for name in command.targets
        # A new maximum comes first, so that an `hp` given with it has the last word.
        for field, value in sorted(
            _settings_for(state, name, command), key=lambda setting: setting[0] != "max_hp"
        )
        for event in _set(state, state.characters[name], field, value)
    ]


def _set(state: State, target: Character, field: str, value: Value) -> Iterator[Event]:
    """Statuses that go with HP, place or team take these along, so the state stays whole."""
    name, status = target.name, state.rules.statuses.get(field) if type(value) is bool else None
    if status and status.ruled and (events := status.ruled(target, bool(value))):
        yield from events
    elif status and status.fallen:
        if value or field in target.statuses:
            yield Ruled(name, "hp", 0 if value else 1, RULE)
    elif field in settable(state.rules):
        yield Ruled(name, field, value, RULE)
        if field == "max_hp" and target.hp > int(value):
            yield Ruled(name, "hp", value, RULE)
    else:
        what = "stat" if field in state.rules.stat_names else "skill"
        yield Improved(name, what, field, int(value), RULE)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "The GM can set any number, status or position of a character, and the log shows it "
            "as a ruling. Falling and getting up follow from the new HP.",
        ),
    ),
    actions=(
        Action(
            name="set",
            phrase=("make a ruling", "on {targets}", "({using})"),
            told_by_outcome=True,
            rule=RULE,
            by_gm=True,
            cost=0,
            conditions=(_possible,),
            resolve=_rule,
            words=None,
        ),
    ),
)
