"""Checks that the parts of a well-formed scenario fit together."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from engine import limits
from engine.board.base import Board
from engine.kernel.mechanic import Ruleset
from engine.registry import GAME_FILES, known_actions, known_options, ruleset_names
from engine.scenario.checking.geometry import geometry_faults
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Scenario, Sheet, Stage
from engine.scenario.rulesets import game_of, ruleset_of
from engine.scenario.tactics import tactics_faults
from events.command import GM
from events.errors import suggestion


def checked_ruleset(scenario: Scenario) -> Ruleset | list[Fault]:
    """The one that a sound scenario is played by, since it has to be made for the checks."""
    if (game := game_of(scenario.rules, scenario)) is None:
        return list(
            _unknown(("rules",), "ruleset", [scenario.rules], [*ruleset_names(), *GAME_FILES])
        )
    # The other checks take time in proportion to these sizes.
    if too_large := list(_size_faults(scenario, game)):
        return too_large
    ruleset, in_rules = ruleset_of(scenario)
    board = ruleset.board(scenario.board.size, scenario.board.walls)
    faults = [
        *in_rules,
        *_name_faults(scenario),
        *_option_faults(scenario, ruleset),
        *_board_faults(scenario, board),
        *_ability_faults(scenario, ruleset),
        *_team_faults(scenario),
        *_placing_faults(scenario, board),
        *geometry_faults(scenario, board),
    ]
    for name, sheet in scenario.character.items():
        faults += _sheet_faults(scenario, ruleset, ("character", name), sheet)
    for index, stage in enumerate(scenario.stage):
        faults += _stage_faults(scenario, ("stage", index), stage)
    for mechanic in ruleset.mechanics:
        faults += mechanic.faults(scenario) if mechanic.faults else ()
    if not (in_rules or any(fault.path[0] == "options" for fault in faults)):
        faults += tactics_faults(scenario, ruleset)
    return faults or ruleset


def _unknown(
    path: KeyPath, what: str, names: Iterable[str | None], known: Collection[str]
) -> Iterator[Fault]:
    for name in names:
        if name is not None and name not in known:
            yield Fault(path, f"there is no {what} '{name[:60]}'. {suggestion(name, known)}")


def _size_faults(scenario: Scenario, ruleset: Ruleset) -> Iterator[Fault]:
    sheets = scenario.character.values()
    counts: list[tuple[KeyPath, int, int]] = [
        (("character",), sum(sheet.count or 1 for sheet in sheets), limits.CHARACTERS),
        (("team",), len(scenario.team), limits.TEAMS),
        (("ability",), len(scenario.ability), limits.ABILITIES),
        (("task",), len(scenario.task), limits.ABILITIES),
        (("stage",), len(scenario.stage), limits.STAGES),
        (("board", "walls"), len(scenario.board.walls), ruleset.board.most_walls),
        (("board", "hazard"), len(scenario.board.hazard), limits.HAZARDS),
        (("board", "ground"), len(scenario.board.ground), limits.GROUNDS),
    ]
    for name, ability in scenario.ability.items():
        counts.append((("ability", name, "roll"), len(ability.roll), 4))
    for name, task in scenario.task.items():
        counts.append((("task", name, "roll"), len(task.roll), 4))
    for name, sheet in scenario.character.items():
        for key in ("stats", "skills", "abilities", "known", "species", "powers"):
            counts.append((("character", name, key), len(getattr(sheet, key)), limits.ABILITIES))
    for path, count, most in counts:
        if count > most:
            yield Fault(path, f"has {count:,} entries, and the limit is {most:,}")
    if not all(1 <= side <= ruleset.board.longest_side for side in scenario.board.size):
        side, unit = ruleset.board.longest_side, ruleset.board.unit
        yield Fault(("board", "size"), f"each side must be from 1 to {side:,} {unit}")


def _name_faults(scenario: Scenario) -> Iterator[Fault]:
    for table in ("character", "team", "ability", "task"):
        for name in getattr(scenario, table):
            if not 0 < len(name) <= limits.NAME_LENGTH or name != name.strip():
                message = f"a name has 1 to {limits.NAME_LENGTH} letters, and no space at its ends"
                yield Fault((table, name[: limits.NAME_LENGTH]), message)
            elif table == "ability" and "/" in name and scenario.ability[name].script:
                yield Fault((table, name), "the name of an ability with effects cannot hold '/'")
            elif "+" in name or not name.isprintable():
                yield Fault((table, name), "a name cannot hold '+' or a control character")
    names = Counter(copy.casefold() for n in scenario.character for copy in scenario.copies(n))
    for name in scenario.character:
        if name.casefold() == GM.casefold():
            yield Fault(("character", name), "that name is kept for the game master")
        elif any(names[copy.casefold()] > 1 for copy in scenario.copies(name)):
            yield Fault(("character", name), "another character has the same name")


def _option_faults(scenario: Scenario, ruleset: Ruleset) -> Iterator[Fault]:
    known = known_options(ruleset)
    for group, values in scenario.options.items():
        for key, value in values.items():
            name, path = f"{group}.{key}", ("options", group, key)
            yield from _unknown(path, "option", [name], known)
            if name in known and (message := known[name].fault(value)):
                yield Fault(path, message)
            elif name == "core.disabled":
                actions = [action for action in known_actions(ruleset) if action != "end"]
                yield from _unknown(path, "action to disable called", value, actions)


def _board_faults(scenario: Scenario, board: Board) -> Iterator[Fault]:
    plan = scenario.board
    for index, wall in enumerate(plan.walls):
        if not (board.contains(wall[:2]) and board.contains(wall[2:])):
            yield Fault(("board", "walls", index), f"{list(wall)} {board.off_board}")
    for name, hazard in plan.hazard.items():
        path = ("board", "hazard", name)
        yield from _unknown((*path, "team"), "team", [hazard.team], scenario.team)
        if not (board.contains(hazard.area[:2]) and board.contains(hazard.area[2:])):
            yield Fault((*path, "area"), f"{list(hazard.area)} {board.off_board}")


def _ability_faults(scenario: Scenario, ruleset: Ruleset) -> Iterator[Fault]:
    statuses = [name for name, each in ruleset.declared.statuses.items() if each.inflictable]
    for name, ability in scenario.ability.items():
        path = ("ability", name)
        yield from _unknown((*path, "inflicts"), "status to inflict", [ability.inflicts], statuses)
        if ability.cost and ability.kind != "spell":
            yield Fault((*path, "cost"), "only a spell has a cost. Did you mean 'energy'?")
        if ability.targets in ("spot", "fallen") and ability.kind != "scripted":
            yield Fault((*path, "targets"), f"'{ability.targets}' is for an ability with no kind")
        if ability.kind == "scripted" and ability.script is None:
            yield Fault((*path, "do"), "is missing")
        if ability.kind == "heal" and ability.damage:
            yield Fault((*path, "damage"), 'a heal deals no damage. Make it kind = "spell".')
    for name, task in scenario.task.items():
        hazards = scenario.board.hazard
        yield from _unknown(("task", name, "disarms"), "hazard", [task.disarms], hazards)
        yield from _unknown(("task", name, "team"), "team", [task.team], scenario.team)


def _team_faults(scenario: Scenario) -> Iterator[Fault]:
    if len({sheet.team for sheet in scenario.character.values()}) < 2:
        yield Fault(("character",), "a fight needs characters on at least two teams")
    players = [name for name, team in scenario.team.items() if team.players]
    if scenario.stage and len(players) != 1:
        yield Fault(("team",), "with stages, exactly one team must have players = true")


def _placing_faults(scenario: Scenario, board: Board) -> Iterator[Fault]:
    taken: dict[tuple[int, ...], str] = {}
    staged = {name for stage in scenario.stage for name in stage.fight or ()}
    for name, sheet in scenario.character.items():
        path, at = ("character", name, "at"), sheet.at
        first, last = (at[0], at[1]), (at[-2], at[-1])
        if not (board.contains(first) and board.contains(last)):
            yield Fault(path, f"{list(at)} {board.off_board}")
        elif not any(board.is_open(spot) for spot in board.spots_in((*first, *last))):
            yield Fault(path, f"{list(at)} is inside a wall")
        elif (
            len(at) == 2
            and not (name in staged or sheet.arrives)
            and taken.setdefault(at, name) != name
        ):
            yield Fault(path, f"{taken[at]} already stands at {list(at)}")
    if not board.has_room(len(scenario.sheets())):
        yield Fault(("board", "size"), "the board has fewer open spots than there are characters")


def _sheet_faults(
    scenario: Scenario, ruleset: Ruleset, path: KeyPath, sheet: Sheet
) -> Iterator[Fault]:
    yield from _unknown((*path, "team"), "team", [sheet.team], scenario.team)
    for key in ("abilities", "known", "species"):
        yield from _unknown((*path, key), "ability", getattr(sheet, key), scenario.ability)
    yield from _unknown((*path, "traits"), "trait", sheet.traits, scenario.trait)
    memorised = sheet.memorised or ()
    yield from _unknown((*path, "memorised"), "known skill", memorised, sheet.known)
    if sheet.memory is not None and len(memorised) > sheet.memory:
        yield Fault((*path, "memorised"), f"holds more skills than memory = {sheet.memory}")
    statuses = list(ruleset.declared.statuses)
    yield from _unknown((*path, "start", "statuses"), "status", sheet.start.statuses, statuses)
    for key in ("hp", "energy", "mp"):
        start, most = getattr(sheet.start, key), getattr(sheet, key)
        if start is not None and start > most:
            yield Fault((*path, "start", key), f"{start} is more than the sheet's {key} of {most}")
    for table in ("stats", "skills"):
        for name, score in getattr(sheet, table).items():
            if not ruleset.least_score <= score <= limits.DICE:
                least = f"from {ruleset.least_score} to {limits.DICE}"
                yield Fault((*path, table, name), f"must be a whole number {least}, not {score}")
    for name in sheet.stats:
        if name in sheet.skills:
            yield Fault((*path, "skills", name), "is a stat as well as a skill")


def _stage_faults(scenario: Scenario, path: KeyPath, stage: Stage) -> Iterator[Fault]:
    names = [*scenario.character, *scenario.sheets()]
    if sum(part is not None for part in (stage.fight, stage.rest, stage.wait)) > 1:
        yield Fault(path, "a stage is one of fight, rest and wait. Split it in two.")
    if stage.what == "reward" and not (stage.xp or stage.milestone or stage.grant):
        yield Fault(path, "is empty. Give it a fight, a rest, a wait or a reward.")
    if stage.fight == ():
        yield Fault((*path, "fight"), "names nobody to fight")
    yield from _unknown((*path, "fight"), "character", stage.fight or (), names)
    if stage.interrupted and not stage.rest:
        yield Fault((*path, "interrupted"), "only a rest can be interrupted")
    if bool(stage.xp) != bool(stage.obstacle):
        yield Fault(path, "obstacle and xp go together: name the one, and give the other a tier")
    yield from _unknown((*path, "grant"), "character", stage.grant, names)
