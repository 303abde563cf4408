"""A grid of values, and what one more point of each stat is worth."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from engine.kernel.rulebook import Rulebook
from engine.scenario.keys import join_key
from engine.scenario.model import value_of
from engine.scenario.overrides import resolve_path
from events.errors import TurnwrightError, suggestion
from turnwright.operations.experiments.experiment import Experiment, Variant
from turnwright.operations.experiments.variants import Subject, chosen_team, require_few, setting
from turnwright.operations.playtest import PlaySettings

# Any game's sheets have these besides its attributes. `defence` is raised even from 0.
_SHEET_NUMBERS = ("hp", "defence", "initiative", "speed")


def sweep(
    settings: PlaySettings,
    subject: Subject,
    axes: Sequence[tuple[str, Sequence[Any]]] = (),
    *,
    stats_of: str | None = None,
    team: str | None = None,
) -> dict[str, Any]:
    """Each combination of the paths' values against the scenario as it is.

    With no `axes`, each stat of `stats_of`, a team or a character, is raised by 1 in turn.
    """
    rules = subject.rules()
    if axes and stats_of:
        raise TurnwrightError("A sweep takes --vary or --stats, not both.")
    if axes:
        variants = list(_grid(subject, rules, axes))
    else:
        members = _members(rules, stats_of or chosen_team(rules, team))
        variants = list(_raised(subject, rules, members))
        team = team or rules.scenario.character[members[0]].team
    variants.insert(0, ("baseline", rules, {}))
    plan = {"team": chosen_team(rules, team)}
    return Experiment.start(settings, "sweep", variants, plan, subject.overrides).finish()


def _grid(
    subject: Subject, rules: Rulebook, axes: Sequence[tuple[str, Sequence[Any]]]
) -> Iterator[Variant]:
    paths = [join_key(resolve_path(rules.resolved, path)) for path, _ in axes]
    if twice := [path for path in paths if paths.count(path) > 1]:
        raise TurnwrightError(f"--vary names {twice[0]} twice. List its values once, as A,B,C.")
    require_few(prod(len(values) for _, values in axes))
    for values in product(*(values for _, values in axes)):
        chosen = dict(zip(paths, values, strict=True))
        changes = [setting(path, value) for path, value in chosen.items()]
        single = {"path": paths[0], "value": values[0]} if len(paths) == 1 else {}
        yield "; ".join(changes), subject.rules(changes), {"values": chosen, **single}


def _members(rules: Rulebook, name: str) -> list[str]:
    sheets = rules.scenario.character
    members = [member for member, sheet in sheets.items() if sheet.team == name]
    if not members and name not in sheets:
        hint = suggestion(name, [*rules.scenario.team, *sheets])
        raise TurnwrightError(f"--stats {name}: there is no team or character '{name}'. {hint}")
    return members or [name]


def _raised(subject: Subject, rules: Rulebook, members: Sequence[str]) -> Iterator[Variant]:
    """A stat or skill goes up for those members who have it, and any other number for all."""
    sheets = {name: rules.scenario.character[name] for name in members}
    scores: dict[tuple[str, ...], dict[str, int]] = {}
    for name, sheet in sheets.items():
        for table, held in (("stats", sheet.stats), ("skills", sheet.skills)):
            for key, score in held.items():
                scores.setdefault((table, key), {})[name] = score
    own = [key.name for each in rules.ruleset.mechanics for key in each.sheet_keys]
    for key in dict.fromkeys([*_SHEET_NUMBERS, *rules.declared.shown, *own]):
        values = {name: value_of(sheet, key) for name, sheet in sheets.items()}
        numbers = {name: value for name, value in values.items() if type(value) is int}
        if key == "defence" or any(numbers.values()):
            scores[key,] = numbers
    for keys, holders in scores.items():
        values = {
            join_key(["character", name, *keys]): score + 1 for name, score in holders.items()
        }
        changes = [setting(path, value) for path, value in values.items()]
        details = {"values": values, "path": join_key(keys), "value": "+1"}
        # The bundled games' variants go by their keys, which programs may look for.
        is_own = any(keys[0] in sheet.own for sheet in sheets.values())
        yield f"+1 {rules.label(keys[0]) if is_own else keys[-1]}", subject.rules(changes), details
