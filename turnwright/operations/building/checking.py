"""A draft's faults and warnings, each with its place."""

import re
from collections.abc import Iterator

from attrs import define

from actors.policies.registry import make_policy
from engine.kernel.rulebook import Rulebook
from engine.scenario.faults import Fault, ScenarioError, find_line
from engine.scenario.tactics import list_owner
from engine.scenario.warnings import find_warnings
from events.errors import TurnwrightError
from turnwright.operations.building.draft import SOURCE, Draft
from turnwright.operations.building.outline import Outline


@define
class Remark:
    message: str
    # The rule file that it is in. With none, the line is one of the scenario's.
    file: str | None = None
    line: int | None = None
    key: str | None = None
    # The key of the field or the form that shows it.
    shown_at: str | None = None


def faults_of(outline: Outline) -> list[Remark]:
    if isinstance(outline.loaded, TurnwrightError):
        return remarks_of(outline.loaded, outline.draft)
    return [_placed(fault, outline) for fault in dict.fromkeys(_policy_faults(outline.loaded))]


def to_do(outline: Outline) -> list[dict[str, str]]:
    """An empty side or fight is a step to take. `key` is that of the fault that it would be."""
    empty = [team for team in outline.teams if not outline.members(team)]
    is_lacking = len(outline.teams) - len(empty) < 2
    return [
        *({"key": "character", "says": f"add someone to {team}."} for team in empty if is_lacking),
        *(
            {"key": f"stage.{number}.fight", "says": f"add foes to the fight of stage {number}."}
            for number, named in outline.fights.items()
            if not named
        ),
    ]


def warnings_of(outline: Outline) -> list[Remark]:
    return (
        [_placed(each, outline) for each in find_warnings(outline.rules)] if outline.rules else []
    )


def remarks_of(error: TurnwrightError, draft: Draft) -> list[Remark]:
    if isinstance(error, ScenarioError):
        return [
            Remark(
                fault.message.strip(),
                source if source in draft.files else None,
                line if source in (SOURCE, *draft.files) else None,
                fault.key or None,
            )
            for fault, (source, line) in zip(error.faults, error.places, strict=False)
        ]
    message = str(error)
    file = next((name for name in draft.files if message.startswith(f"{name}: ")), None)
    line = int(found[1]) if (found := re.search(r"\(at line (\d+)", message)) else None
    if "(at end of document)" in message:
        line = len((draft.files[file] if file else draft.text).splitlines())
    return [Remark(message.removeprefix(f"{file or SOURCE}: "), file, line)]


def _placed(fault: Fault, outline: Outline) -> Remark:
    return Remark(
        fault.message.strip(), None, find_line(outline.document.text, fault.path), fault.key
    )


def _policy_faults(rules: Rulebook) -> Iterator[Fault]:
    scenario, tried = rules.scenario, set()
    for entry, sheet in scenario.character.items():
        name = scenario.copies(entry)[0]
        owner = ("character", entry) if sheet.policy else ("team", sheet.team)
        if (case := (owner, list_owner(scenario, entry))) not in tried:
            tried.add(case)
            try:
                make_policy(rules, name, rules.policy_of(name))
            except TurnwrightError as error:
                yield Fault((*owner, "policy"), str(error).removeprefix(f"{SOURCE}: "))
