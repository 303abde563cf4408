"""The GM sets a character's field or status, as `hp=5`, `hp=-3`, `at=3 4` or `slow=false`."""

import re
from collections.abc import Iterable, Iterator

from engine import limits
from engine.dice import Dice
from engine.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.rulebook import Rulebook
from engine.state import FALLEN, Character, State
from engine.words import place
from events.command import Command
from events.errors import TurnwrightError, suggestion
from events.event import Event, Point
from events.kinds.campaign import Improved
from events.kinds.rings import Left, SideChanged
from events.kinds.table import Ruled

RULE = "core.ruling"
NUMBERS = (
    *("hp", "max_hp", "temp_hp", "energy", "max_energy", "mp", "psp", "luck", "layers"),
    *("karma", "xp", "mastery", "potential", "memory"),
)
_OTHERS = ("at", "team", "threatened_by", "memorised", "inventory")
# hp=+3, hp+=3 and hp=+=3 are one change. Autocorrect makes a dash of the minus.
_CHANGE = re.compile(r"([^=]*?)(?:([-+−–—]) ?=|= *([-+−–—])=?) *([0-9]{1,9}) *")
Value = int | bool | str
Setting = tuple[str, Value]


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


def is_change(field: str, value: object) -> bool:
    return type(value) is str and field not in _OTHERS


def changed(state: State, target: Character, field: str, by: int) -> int:
    """What a number comes to. It stops at its least and its most, as damage and healing do."""
    if field in NUMBERS:
        now: int = getattr(target, field)
        most = {"hp": target.max_hp, "energy": target.max_energy}.get(field, limits.NUMBER)
    else:
        now, most = _scores(state, target, field).get(field, 0), limits.DICE
    return min(max(now + by, 1 if field == "max_hp" else 0), max(most, now))


def _settings_for(state: State, name: str, command: Command) -> list[Setting]:
    """A command's settings, with each change worked out for one character."""
    settings = read_settings(state.rules, command.using)
    target, done = state.characters[name].copy(), {}
    # A new maximum counts first, wherever it is written.
    for number in sorted(range(len(settings)), key=lambda n: "max_" not in settings[n][0]):
        field, value = settings[number]
        if is_change(field, value):
            value = changed(state, target, field, int(value))
        if field in NUMBERS:
            setattr(target, field, value)
            target.hp = min(target.hp, target.max_hp)
        elif type(value) is int:
            _scores(state, target, field)[field] = value
        done[number] = field, value
    return [done[number] for number in range(len(settings))]


def _scores(state: State, target: Character, field: str) -> dict[str, int]:
    return target.stats if field in state.rules.stat_names else target.skills


def _read(rules: Rulebook, text: str) -> Setting:
    field, equals, value = (part.strip() for part in text.partition("="))
    change = _CHANGE.fullmatch(text) if rules.revision >= 2 else None
    if change:
        field = change[1].strip()
        value = ("+" if "+" in change.group(2, 3) else "-") + change[4]
    scores = [*rules.stat_names, *rules.skill_names]
    fields = [*NUMBERS, *_OTHERS, *rules.ruleset.statuses(), *scores]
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
    if field == "inventory" or (field == "memorised" and not value):
        return field, value
    if field in _OTHERS:
        named: dict[str, Iterable[str]] = {
            "team": rules.scenario.team,
            "threatened_by": rules.sheets,
            "memorised": rules.abilities,
        }
        known = {name.casefold(): name for name in named[field]}
        names = value.split("+") if field == "memorised" else [value]
        for name in names:
            if name.casefold() not in known:
                raise TurnwrightError(
                    f"{field} cannot be '{name}'. {suggestion(name, known.values())}"
                )
        return field, "+".join(known[name.casefold()] for name in names)
    most = limits.NUMBER if field in NUMBERS else limits.DICE
    if change and abs(int(value)) <= most:
        return field, f"{value[0]}{int(change[4])}"
    if change or not re.fullmatch(r"-?\d{1,9}", value) or int(value) > most:
        raise TurnwrightError(f"{field} is a whole number up to {most:,}, not '{value}'.")
    return field, int(value)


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
        if not state.rules.board.is_open((x, y)) or (x, y) in _taken(state, target):
            return "core.blocked", False, f"{place((x, y))} is not a free spot on the board."
        if state.phase == "fight" and target.name not in state.order:
            return "core.down", False, f"{target.name} has no place in this fight."
    elif (field, value) == ("left", False) and "at" not in settings:
        if target.at is None or target.at in _taken(state, target):
            why = f"{target.name} needs a free spot to come back to, as in left=false+at=3 4."
            return "core.blocked", False, why
    elif field == "hp" and not 0 <= int(str(value)) <= int(settings.get("max_hp", target.max_hp)):
        return "core.hp", False, f"{value} HP is under 0 or over {target.name}'s maximum."
    elif type(value) is int and value < (field == "max_hp"):
        return RULE, False, f"{field} cannot be {value}."
    return None


def _taken(state: State, besides: Character) -> list[Point]:
    """A spot that an audit has only guessed is in nobody's way."""
    others = [each for each in state.on_board if each is not besides and not each.down]
    return [each.spot for each in others if (each.name, "at") not in state.doubts]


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
    name = target.name
    if field in FALLEN:
        if value or field in target.statuses:
            yield Ruled(name, "hp", 0 if value else 1, RULE)
        if value and field == "dead":
            yield from (
                Ruled(name, s, s == "dead", RULE) for s in (*target.statuses, "dead") if s in FALLEN
            )
    elif field == "left" and value:
        yield Left(name, RULE)
    elif field == "convinced" and not value:
        yield SideChanged(None, name, target.home, target.home, RULE)
    elif field in (*NUMBERS, *_OTHERS) or isinstance(value, bool):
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
            rule=RULE,
            by_gm=True,
            cost=0,
            conditions=(_possible,),
            resolve=_rule,
            words=None,
        ),
    ),
)
