"""Priority lists: the words that their lines may use, and the check made on loading."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from engine.effects.language.effects import Zone
from engine.effects.language.triggers import trigger_named
from engine.effects.language.words import SHEET_NUMBERS
from engine.effects.program import listeners_of
from engine.effects.resolving.resolver import StackResolver
from engine.expressions import ConditionError, Predicate, Type, compile_condition
from engine.kernel.attributes import Attribute, Declarations
from engine.kernel.mechanic import Ruleset
from engine.kernel.resolution import ANSWERS, DECLINE
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from engine.names import short_forms
from engine.registry import BUNDLED
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Scenario, Tactic
from events.errors import suggestion
from events.event import Point

MOST_LINES = 50
CHOICES = (
    *("nearest", "farthest", "weakest", "strongest", "most hurt", "captive", "fallen opponent"),
    *("self", "nearest ally", "weakest ally", "most hurt ally", "fallen ally"),
)
# The actions of the lines that answer an offer, by what it asks.
ANSWERING = {"reaction": (ANSWERS["reaction"], DECLINE), "choice": (ANSWERS["choice"],), "dice": ()}
_SUBJECTS = ("me", "target", "nearest")
_OF_ANYONE = {
    **dict.fromkeys(("hp_share", "wounds", "distance"), Type.NUMBER),
    **dict.fromkeys(("in_sight", "examined"), Type.BOOLEAN),
    **dict.fromkeys(("name", "type"), Type.TEXT),
    "statuses": Type.TEXT_SET,
}
_OF_THE_FIGHT = {
    **dict.fromkeys(("round", "actions_left", "allies", "opponents"), Type.NUMBER),
    "movement_left": Type.NUMBER,
    **dict.fromkeys(("trigger", "ability"), Type.TEXT),
    "taken": Type.TEXT_SET,
}


@lru_cache(maxsize=8)
def sheet_numbers(rules: Rulebook) -> tuple[str, ...]:
    """Stats, skills and the other numbers on sheets, which no attribute declares."""
    own = (key for s in rules.sheets.values() for key, value in s.own.items() if type(value) is int)
    listed = rules.scenario.game.scores if rules.scenario.game else ()
    names = (*SHEET_NUMBERS, *rules.stat_names, *rules.skill_names, *listed, *own)
    return tuple(name for name in dict.fromkeys(names) if name not in rules.attributes)


def _vocabulary(declared: Declarations, on_sheets: tuple[str, ...]) -> dict[str, Type]:
    def numbers(attributes: dict[str, Attribute]) -> dict[str, Type]:
        return {a.name: Type.NUMBER for a in attributes.values() if a.is_number and not a.internal}

    facts = dict.fromkeys(on_sheets, Type.NUMBER) | numbers(declared.attributes) | _OF_ANYONE
    of_people = {f"{who}.{fact}": kind for who in _SUBJECTS for fact, kind in facts.items()}
    return numbers(declared.table_attributes) | _OF_THE_FIGHT | of_people


@lru_cache(maxsize=1_000)
def condition_of(text: str, declared: Declarations, on_sheets: tuple[str, ...] = ()) -> Predicate:
    return compile_condition(text, _vocabulary(declared, on_sheets))


def is_answer(line: Tactic) -> bool:
    return any(line.action in actions for actions in ANSWERING.values())


def choice_of(wording: str) -> str:
    """Such as "most hurt ally", however it was spaced."""
    return " ".join(wording.casefold().replace("_", " ").replace("-", " ").split())


def place_in(rules: Rulebook, line: Tactic) -> str | Point | None:
    """Its direction, if that is a place. A character or a choice of the same name comes first."""
    direction = line.towards or line.away_from
    if not isinstance(direction, str):
        return direction
    is_someone = direction in rules.sheets or choice_of(direction) in CHOICES
    return direction if not is_someone and direction in _place_names(rules) else None


@lru_cache(maxsize=8)
def _place_names(rules: Rulebook) -> tuple[str, ...]:
    """Of hazards and grounds, the grounds' tags, and the statuses that zones give."""
    board, resolver = rules.scenario.board, rules.resolver
    effects = resolver.program.effects.values() if isinstance(resolver, StackResolver) else ()
    tags = (tag for ground in board.ground.values() for tag in ground.tags)
    zones = (each.zone for each in effects if isinstance(each, Zone))
    return tuple(dict.fromkeys((*board.hazard, *board.ground, *tags, *zones)))


def words_of(line: Tactic) -> tuple[str, ...]:
    return tuple(word.strip() for words in line.using for word in words.split("+"))


def describe(line: Tactic) -> str:
    """Such as "attack weakest using bow when target.distance > 1"."""
    parts = {
        "": line.target,
        "towards ": line.towards,
        "away from ": line.away_from,
        "to a distance of ": line.distance,
        "using ": "+".join(words_of(line)) or None,
        "when ": line.when,
    }
    said = (f"{lead}{part}" for lead, part in parts.items() if part is not None)
    return " ".join((line.action, *said))


def list_owner(scenario: Scenario, entry: str) -> tuple[str, str]:
    """The table and the name under which a character's list stands: their own, or their team's."""
    sheet = scenario.character[entry]
    return ("character", entry) if sheet.tactics else ("team", sheet.team)


def list_played_by(rules: Rulebook, name: str) -> tuple[Tactic, ...]:
    sheet = rules.sheets[name]
    lines = sheet.tactics or rules.scenario.team[sheet.team].tactics or ()
    meant = (tuple(rules.meant_by(name, word) for word in words_of(each)) for each in lines)
    return tuple(
        line if using == words_of(line) else evolve(line, using=using)
        for line, using in zip(lines, meant, strict=True)
    )


def lists_of(scenario: Scenario) -> Iterator[tuple[str, str, tuple[Tactic, ...]]]:
    """Each list, after the table and the name of its owner."""
    for table in ("team", "character"):
        for name, owner in getattr(scenario, table).items():
            if owner.tactics:
                yield table, name, owner.tactics


def tactics_faults(scenario: Scenario, ruleset: Ruleset) -> Iterator[Fault]:
    """For a scenario whose options are sound."""
    lists = list(lists_of(scenario))
    if not lists:
        return
    rules = Rulebook(evolve(scenario, stage=()), ruleset)
    for table, name, lines in lists:
        if len(lines) > MOST_LINES:
            message = f"has {len(lines):,} lines, and the limit is {MOST_LINES}"
            yield Fault((table, name, "tactics"), message)
            continue
        for index, line in enumerate(lines):
            yield from _line_faults(rules, (table, name, "tactics", index), line)


def _line_faults(rules: Rulebook, path: KeyPath, line: Tactic) -> Iterator[Fault]:
    scenario, ruleset = rules.scenario, rules.ruleset
    # Other bundled rulesets' too, so that one file can be played under several.
    mechanics = [mechanic for each in (*BUNDLED.values(), ruleset) for mechanic in each.mechanics]
    actions = {a.name: a for mechanic in mechanics for a in mechanic.actions if not a.by_gm}
    added = [name for each in mechanics for kind in each.advice for name in kind.target_choices]
    targets = dict.fromkeys([*CHOICES, *added])
    names = list(rules.sheets)
    if line.action not in actions:
        hint = suggestion(line.action, actions)
        yield Fault((*path, "action"), f"there is no action '{line.action[:60]}'. {hint}")
    elif line.action == "use" and not line.using:
        yield Fault(path, "'use' needs the name of an ability in `using`")
    elif actions[line.action].speed or (_takes_a_spot(rules, line) and _has_a_direction(line)):
        if (line.towards is None) == (line.away_from is None) or line.target is not None:
            yield Fault(path, f"'{line.action}' takes either towards or away_from, and no target")
    elif _has_a_direction(line):
        yield Fault(path, f"'{line.action}' does not move, so it takes a target and no direction")
    for key in ("target", "towards", "away_from"):
        wording = getattr(line, key)
        known = names if key == "target" else [*names, *_place_names(rules)]
        if isinstance(wording, tuple):
            if not rules.board.is_open(wording):
                yield Fault((*path, key), f"{list(wording)} is off the board, or in a wall")
        elif wording is not None and wording not in known and choice_of(wording) not in targets:
            hint = suggestion(wording, [*targets, *known])
            yield Fault((*path, key), f"cannot be '{wording[:60]}'. {hint}")
    if line.action in actions and (fault := _using_fault(rules, line)):
        yield Fault((*path, "using"), fault)
    if line.when is not None:
        choices = {"taken": list(actions), "ability": list(rules.abilities)}
        choices["trigger"] = list(_triggers(scenario))
        types = [sheet.type for sheet in scenario.character.values() if sheet.type]
        for who in _SUBJECTS:
            choices[f"{who}.statuses"] = list(ruleset.declared.statuses)
            choices[f"{who}.name"], choices[f"{who}.type"] = names, types
        try:
            vocabulary = _vocabulary(ruleset.declared, sheet_numbers(rules))
            asked = compile_condition(line.when, vocabulary, choices).names
        except ConditionError as error:
            yield Fault((*path, "when"), str(error))
            return
        if place_in(rules, line) and any(name.startswith("target.") for name in asked):
            yield Fault((*path, "when"), "a line about a place has no `target` to ask about")


def _has_a_direction(line: Tactic) -> bool:
    return (line.towards, line.away_from, line.distance) != (None, None, None)


def _takes_a_spot(rules: Rulebook, line: Tactic) -> bool:
    """A short name means each character's own, so in a team's list it may mean several."""
    return line.action == "use" and any(
        ability.aimed_at == "spot" and words_of(line)[0] in (name, *short_forms(name))
        for name, ability in rules.abilities.items()
    )


def _triggers(scenario: Scenario) -> Iterator[str]:
    """Those at which someone may be asked for a reaction."""
    for listener in listeners_of(scenario):
        yield from map(trigger_named, listener.clause.on if listener.clause.reaction else ())


def _using_fault(rules: Rulebook, line: Tactic) -> str | None:
    words = words_of(line)
    if not words or line.action not in rules.actions:
        return None
    vocabulary = rules.actions[line.action].words
    if vocabulary is None:
        return None
    known = [form for name in vocabulary(rules) for form in (name, *short_forms(name))]
    for word in words:
        if word not in known:
            return f"'{line.action}' cannot use '{word[:60]}'. {suggestion(word, known)}"
    ability = rules.abilities.get(words[0]) if line.action in ACTION_FOR.values() else None
    if ability and ACTION_FOR[ability.kind] != line.action:
        return f"{words[0]} goes with the action '{ACTION_FOR[ability.kind]}'"
    return None
