"""Checking and starting scenarios, and looking rules up."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from actors.policies.registry import make_policy
from engine.kernel.mechanic import Rule, Ruleset
from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook
from engine.registry import CREDITS, GAME_FILES, find_ruleset, ruleset_names
from engine.scenario.bundled_games import comes_with_the_game, load_game, own_options
from engine.scenario.entries import table_at
from engine.scenario.gaps import not_played
from engine.scenario.keys import join_key
from engine.scenario.load import bundled_names, bundled_text, load
from engine.scenario.model import Ability
from engine.scenario.numbers import numbers_in
from engine.scenario.shape import to_data
from engine.scenario.warnings import find_warnings
from events.errors import TurnwrightError, suggestion
from events.output import write_file

STARTER = "rings-ambush"
ORIGINS = {
    "book": "the game's own page says so",
    "ruling": "our reading of a page that is unclear",
    "outside": "from elsewhere in the same game",
    "house": "Turnwright's own, added so that a fight can be played",
}


def check(scenario: str, overrides: Sequence[str] = ()) -> dict[str, Any]:
    """What a scenario holds, with warnings. A faulty one raises, with every fault listed."""
    rules = load(scenario, overrides)
    _check_policies(rules)
    teams = {
        team: {
            "players": team in rules.players,
            "characters": {
                name: rules.policy_of(name)
                for name, sheet in rules.sheets.items()
                if sheet.team == team
            },
        }
        for team in rules.scenario.team
    }
    return {
        "scenario": scenario,
        "rules": rules.ruleset.name,
        "description": rules.scenario.description,
        "board": {
            "size": list(rules.scenario.board.size),
            "unit": rules.board.unit,
            "walls": len(rules.board.walls),
            "hazards": list(rules.hazards),
        },
        "teams": teams,
        "abilities": list(rules.abilities),
        "tasks": list(rules.scenario.task),
        "stages": [stage.what for stage in rules.stages],
        "options": own_options(rules),
        "data_rules": list(_data_rules(rules)),
        "warnings": [{"key": each.key, "message": each.message} for each in find_warnings(rules)],
        "not_played": not_played(rules.resolved),
        "notes": list(rules.notes),
    }


def _data_rules(rules: Rulebook) -> Iterator[dict[str, Any]]:
    """Each, with the paths by which --set and --vary reach its numbers."""
    data, scripted = rules.resolved, [n for n, each in rules.abilities.items() if each.script]
    found: list[tuple[str, ...]] = [("game",)] if "game" in data else []
    for table in ("rule", "trait", "status", "resource"):
        found += [(table, name) for name in data.get(table, ())]
    for path in (*found, *(("ability", name) for name in scripted)):
        entry = table_at(data, *path)
        if path[0] == "ability":
            # A log spells out the older keys even where they say nothing.
            usual = to_data(Ability(kind="attack"))
            entry = {key: value for key, value in entry.items() if usual.get(key) != value}
        numbers = [
            {"path": join_key(keys), "value": number, "within": text or None}
            for keys, number, text in numbers_in(entry, path)
        ]
        yield {
            "key": join_key(path),
            "says": entry.get("says", ""),
            "enabled": entry.get("enabled", True),
            "numbers": numbers,
            "bundled": bool(path[1:]) and comes_with_the_game(rules, *path),
        }


def _check_policies(rules: Rulebook) -> None:
    faults: dict[str, str] = {}
    for name in rules.sheets:
        try:
            make_policy(rules, name, rules.policy_of(name))
        except TurnwrightError as error:
            faults.setdefault(rules.policy_of(name), str(error))
    if faults:
        raise TurnwrightError("\n".join(faults.values()))


def new(name: str, source: str | None = None) -> dict[str, str]:
    """Copy a bundled scenario to NAME.toml."""
    path = Path(name if name.casefold().endswith(".toml") else f"{name}.toml")
    if not path.name[: -len(".toml")].strip():
        raise TurnwrightError("A scenario needs a name, such as: turnwright new my-fight")
    if source is None:
        source = path.stem if path.stem in bundled_names() else STARTER
    write_file(path, bundled_text(source).encode(), replace=False)
    return {"file": str(path), "from": source}


def describe_rules(wanted: str | None = None, names: Sequence[str] = ()) -> dict[str, Any]:
    """The rules of the rulesets called `names`, by default all. `wanted` picks some of them."""
    rulesets = [find_ruleset(name) for name in names or ruleset_names()]
    # A game file's rules are many, and are listed only for whoever asks for them.
    files = [load_game(name).ruleset for name in GAME_FILES] if wanted and not names else []
    rulesets += files
    rules = {rule.id: rule for ruleset in rulesets for rule in ruleset.rules().values()}
    chosen = list(rules.values()) if wanted is None else _pick(wanted, rules, rulesets)
    games = list(dict.fromkeys(map(_game_of, chosen)))
    chosen.sort(key=lambda rule: games.index(_game_of(rule)))
    credits = CREDITS | {each.name: each.credit for each in rulesets}
    return {
        "rules": [_describe(rule, rulesets) for rule in chosen],
        "origins": ORIGINS,
        "credits": {
            game: credit
            for game, credit in credits.items()
            if game in games or wanted in (None, game)
        },
    }


def _game_of(rule: Rule) -> str:
    return rule.id.partition(".")[0]


def _pick(wanted: str, rules: dict[str, Rule], rulesets: list[Ruleset]) -> list[Rule]:
    word = wanted.strip().casefold().removeprefix("options.")
    options = {option.name: rule for rule in rules.values() for option in rule.options}
    if rule := rules.get(word) or options.get(word):
        return [rule]
    if game := next((each for each in rulesets if each.name == word and word in GAME_FILES), None):
        return [rule for rule in game.rules().values() if _game_of(rule) != "core"]
    if family := [rule for rule in rules.values() if rule.id.startswith(word)]:
        return family
    for ruleset in rulesets:
        if ruleset.name.casefold() == word:
            return list(ruleset.rules().values())
    if same_name := [rule for rule in rules.values() if rule.id.partition(".")[2] == word]:
        return same_name
    hint = suggestion(wanted, [*(ruleset.name for ruleset in rulesets), *rules, *options])
    raise TurnwrightError(f"There is no rule, option or ruleset '{wanted[:80]}'. {hint}")


def _describe(rule: Rule, rulesets: list[Ruleset]) -> dict[str, Any]:
    holders = [ruleset for ruleset in rulesets if rule.id in ruleset.rules()]
    return {
        "id": rule.id,
        "game": _game_of(rule),
        "origin": rule.origin,
        "summary": rule.summary,
        "rulesets": [ruleset.name for ruleset in holders],
        "options": [_describe_option(option, holders) for option in rule.options],
    }


def _describe_option(option: Option, rulesets: list[Ruleset]) -> dict[str, Any]:
    differing = {r.name: r.defaults[option.name] for r in rulesets if option.name in r.defaults}
    words = [option.unset if option.default is None else as_toml(option.default)]
    words += [f"{as_toml(value)} under {name}" for name, value in differing.items()]
    takes = {
        "number": f"{option.least:,} to {option.most:,}",
        "flag": "true or false",
        "share": "a share from 0 to 1",
        "names": "a list of names",
        "text": "text",
        "dice": "a dice expression",
        "choice": " or ".join(option.choices),
    }
    return {
        "name": option.name,
        "summary": option.summary,
        "takes": takes[option.kind],
        "default": option.default,
        "ruleset_defaults": differing,
        "defaults_in_words": "; ".join(words),
    }


def as_toml(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value).replace("'", '"')
