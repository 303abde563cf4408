"""Settles one action, as an audit of a single row with no map."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import attrs

from engine.audit import run, summary
from engine.audit.commands import to_command, to_commands
from engine.audit.dice import DICE_RULE
from engine.explain import explain, find_steps
from engine.kernel.mechanic import any_deed
from engine.kernel.replay import Replay
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from engine.names import short_forms
from engine.records.spreadsheets.faults import UnreadableError
from engine.records.table_logs import Row, cells
from engine.scenario.load import load_data
from engine.typed_text import known_name
from events.command import GM, Command
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.audit import store_audit

# The row's line, as if it stood under a header.
_LINE = 2
_AMOUNT = re.compile(r"([0-9]+)(?: ?(damage|dmg|heal(?:ed|ing)?|hp))?", re.IGNORECASE)
_OUTCOMES = dict.fromkeys(("hit", "success", "yes"), "success=yes")
_OUTCOMES |= dict.fromkeys(("miss", "missed", "fail", "failed", "failure", "no"), "success=no")


@attrs.frozen
class Dispute:
    """As the cells of a table log. `result` may also be a bare amount, "hit" or "miss"."""

    who: str
    action: str
    using: str = ""
    targets: Sequence[str] = ()
    dice: str = ""
    result: str = ""


class FieldError(TurnwrightError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message[:1].upper() + message[1:])
        self.field = field


def choices(rules: Rulebook) -> list[dict[str, Any]]:
    """Each character, with what they might have done. A deed's `words` may be added to `using`."""
    disabled, game = rules.options["core.disabled"], rules.scenario.game
    others = []
    for action in filter(any_deed, rules.actions.values()):
        # What is free and can be done in camp is bookkeeping, or follows on another action.
        is_upkeep = action.between_fights and not action.cost
        if not (is_upkeep or action.speed or action.name in (*ACTION_FOR.values(), *disabled)):
            words = list(action.words(rules)) if action.words else list(action.keywords)
            others.append(
                {"label": action.name, "action": action.name, "using": "", "words": words}
            )

    def use_of(name: str) -> dict[str, Any]:
        action = rules.actions[ACTION_FOR[rules.abilities[name].kind]]
        words = [
            w for w in (action.words(rules) if action.words else ()) if w not in rules.abilities
        ]
        label = next(iter(short_forms(name)), name)
        return {"label": label, "action": action.name, "using": name, "words": words}

    def uses_for(held: list[str]) -> Iterator[dict[str, Any]]:
        for name in dict.fromkeys([*held, *(game.abilities if game else ())]):
            if ACTION_FOR[rules.abilities[name].kind] in rules.actions:
                yield use_of(name)

    return [
        {"name": name, "team": sheet.team, "deeds": [*uses_for(sheet.held), *others]}
        for name, sheet in rules.sheets.items()
        if sheet.arrives != "summoned"
    ]


def settle(rules: Rulebook, dispute: Dispute, store: Store | None = None) -> dict[str, Any]:
    """Everyone is as the scenario starts them. It is kept as a session only if given a `store`."""
    command = _command(rules, dispute)
    rules, rows = _staged(rules, command)
    found = run.audit(rules, rows, no_map=True)
    violations = [each for each in found.violations if each.line == _LINE]
    if not (dispute.dice.strip() or dispute.result.strip()):
        if any(each.rule == DICE_RULE for each in violations):
            raise FieldError("dice", "this takes a roll. Give it, or else what was applied.")
    played = Replay(found.game.log())
    steps = [step for step in find_steps(played.events) if step.line == _LINE]
    causes = list(dict.fromkeys(map(summary.cause_of, found.unchecked)))
    stored = store and store_audit(store, found, "one action", len(rows), no_map=True)
    return {
        "ruling": "violation" if violations else "unchecked" if causes else "legal",
        "headline": _headline(found, dispute, is_broken=bool(violations)),
        "violations": [{"rule": each.rule, "message": each.message} for each in violations],
        "not_checked": [f"{cause}." for cause in causes],
        "action": next(iter(explain(played, steps)), None),
        "session": stored and stored["session"],
    }


def _headline(found: run.AuditResult, dispute: Dispute, *, is_broken: bool) -> str:
    if is_broken:
        return "That is not what the rules give."
    if any(each.get("possible") for each in found.unchecked) and dispute.result.strip():
        return "That is possible, but unchecked."
    if any(each["missing"] != "map" or each["rule"] == DICE_RULE for each in found.unchecked):
        return "That could not be checked in full."
    return "No rule is broken" + " in what could be checked" * bool(found.unchecked) + "."


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as fault:
        raise FieldError(field, fault.cause) from None
    except TurnwrightError as error:
        raise FieldError(field, str(error).removeprefix(f", line {_LINE}: ")) from None


def _command(rules: Rulebook, dispute: Dispute) -> Command:
    with _blaming("who"):
        who = known_name(dispute.who, rules.sheets, "character")
    with _blaming("target"):
        targets = tuple(known_name(name, rules.sheets, "character") for name in dispute.targets)
    with _blaming("action"):
        row = Row(_LINE, who, dispute.action, targets)
        to_command(rules, row)
    with _blaming("using"):
        command = to_command(rules, row := attrs.evolve(row, using=cells.read_names(dispute.using)))
    with _blaming("dice"):
        row = attrs.evolve(row, dice=cells.read_rolls(dispute.dice.strip(), rules.ruleset.sides))
        to_commands(rules, [row], "")
    with _blaming("result"):
        result = cells.read_results(_as_a_result(rules, command, dispute.result.strip()))
        arrivals = (rules.sheets[name].arrives for name in (who, *targets))
        round = max((int(each) for each in arrivals if isinstance(each, int)), default=None)
        return to_command(rules, attrs.evolve(row, result=result, round=round))


def _as_a_result(rules: Rulebook, command: Command, text: str) -> str:
    if not (match := _AMOUNT.fullmatch(text)):
        return _OUTCOMES.get(text.casefold(), text)
    ability = rules.abilities.get(command.using[0]) if command.using else None
    is_harm = ability is not None and ability.harmful
    field = (
        match[2] if match[2] and match[2].casefold() != "hp" else "damage" if is_harm else "gain"
    )
    return f"{field}={match[1]}"


def _staged(rules: Rulebook, command: Command) -> tuple[Rulebook, list[Command]]:
    """In a campaign the action is set in the first fight that holds all whom it names."""
    fights = [each for each in rules.resolved.get("stage", ()) if each.get("fight")]
    if not fights:
        return rules, [command]
    foes = {command.actor, *command.targets}.intersection(rules.staged)

    def holds_them(stage: dict[str, Any]) -> bool:
        return foes <= {copy for name in stage["fight"] for copy in rules.scenario.copies(name)}

    stage = next(filter(holds_them, fights), None)
    if stage is None:
        raise FieldError("target", "no fight of this scenario holds them all.")
    # The other fights stay, to keep their foes off the board.
    stages = [stage, *(each for each in fights if each is not stage)]
    opening = to_command(rules, Row(_LINE - 1, GM, "fight"))
    return load_data(rules.resolved | {"stage": stages}, rules.name), [opening, command]
