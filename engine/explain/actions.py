"""Each action with its conditions, dice, changes and rules."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from operator import itemgetter
from typing import Any

from engine.audit.conditions import checks
from engine.effects.program import IdleEffect
from engine.explain import data_rules
from engine.explain.changes import changes
from engine.explain.citations import cite
from engine.explain.idle_effects import idle_effects
from engine.explain.reruns.following import Reruns
from engine.explain.reruns.rerun import Rerun
from engine.explain.rolls import explain_attempt, explain_roll
from engine.explain.steps import Step, steps_seen
from engine.kernel.acquaintance import names_a_secret_ability, unknown_names
from engine.kernel.evolve import evolve
from engine.kernel.evolve.misfits import MISFITS, misfit
from engine.kernel.game import Game
from engine.kernel.knowledge import keeps_secrets, knows_sheets, witnessed
from engine.kernel.replay import Replay, fold
from engine.kernel.resolution import ANSWERS
from engine.kernel.state import State
from engine.reproduce import INPUTS, contrast, feed, first_difference
from engine.story import Seen, narrate
from engine.story.phrases import doing, trying
from engine.words import counted
from events.command import GM
from events.errors import LogError
from events.event import Event
from events.kinds.combat import Attempted, Rolled
from events.kinds.disputes import Mismatched, Overruled, Unchecked
from events.kinds.effects import Offered
from events.kinds.table import Asked, Declared, Refused, Undone

Json = dict[str, Any]
# The first of these kinds that a step holds is its verdict.
_VERDICTS = {
    Refused: "refused",
    Overruled: "overruled",
    Mismatched: "mismatch",
    Unchecked: "unchecked",
    Declared: "accepted",
}


def explain(
    replay: Replay, steps: Sequence[Step] | None = None, viewer: str | None = GM
) -> list[Json]:
    """Some steps, or all of them, in one pass. docs/formats/answers.md lists the keys."""
    wanted = {step.seq: step for step in (steps_seen(replay, viewer) if steps is None else steps)}
    try:
        blank = Game.resume(replay.header, ())
    except LogError:
        blank = None  # Its dice are unknown, so today's rules cannot have a say.
    explained, reruns = [], Reruns(replay.events)
    idle: list[IdleEffect] = []
    # The reasons may rest on any sheet.
    tells_why = replay.rules.resolver and (viewer == GM or not keeps_secrets(replay.rules))
    for seq, event, state in replay.steps():
        reruns.see(seq, state)
        if blank and tells_why and isinstance(event, INPUTS):
            logged = _with_what_follows(replay, seq)
            if any(each in wanted for each in range(seq, seq + len(logged))):
                with suppress(*MISFITS):
                    idle = idle_effects(state, logged, blank)
        if step := wanted.pop(seq, None):
            try:
                today = blank and _today(replay, seq, state, blank, viewer)
                action = _explain_step(
                    replay, step, state, reruns.of(seq, step.stop, state), viewer
                )
                own = [each for each in idle if step.seq <= each.seq < step.stop]
                action["outcome"] = _with_idle_effects(action["outcome"], own)
                explained.append({**action, "today": today})
            except MISFITS as error:
                raise misfit(state, error) from None
        if not wanted:
            break
        if blank:
            blank.dice.count((event,))
    return explained


def _with_what_follows(replay: Replay, seq: int) -> list[Event]:
    rest = map(replay.events.__getitem__, range(seq + 1, len(replay.events)))
    return [replay.events[seq], *takewhile(lambda event: not isinstance(event, INPUTS), rest)]


def _with_idle_effects(outcome: list[Json], idle: list[IdleEffect]) -> list[Json]:
    lines: list[Json] = []
    for seq, rule, why in idle:
        words = f"An effect of {rule.partition('.')[2]} does nothing. {why}"
        lines.append({"seq": seq, "words": words, "reasons": [], "rule": rule})
    return sorted([*outcome, *lines], key=itemgetter("seq"))


def _explain_step(
    replay: Replay, step: Step, before: State, rerun: Rerun, viewer: str | None
) -> Json:
    events = replay.events[step.seq : step.stop]
    # What follows an offer is in a step of its own, unless it is secret.
    opener, kinds = events[0], set(takewhile(lambda kind: kind is not Offered, map(type, events)))
    seen = witnessed(before, opener, viewer)
    conditions = _conditions(before, opener, viewer) if isinstance(opener, Asked) else []
    said = [each["words"] for each in conditions]
    outcome, rolls, named, after = _outcome(before, events, step.seq, rerun, viewer, said)
    if Undone in kinds:
        after = fold(replay.rules, replay.events[: step.stop])
    cited = [each["rule"] for each in conditions if each["holds"] is False]
    cited += [seen.get("rule", ""), *(each["rule"] for each in outcome)]
    # Of the conditions that hold, those are worth citing that an option could turn.
    rules = before.rules.rules
    cited += [c["rule"] for c in conditions if c["rule"] in rules and rules[c["rule"]].options]
    always = []
    if before.rules.resolver:
        cited += [*named, *(c["rule"] for c in conditions if c["rule"].startswith("ability."))]
        always = data_rules.always_on(before, events, cited, viewer)
        cited = data_rules.citable(before, [*cited, *(each["rule"] for each in always)], viewer)
    return {
        "seq": step.seq,
        "last": step.stop - 1,
        "round": step.round,
        "turn": step.turn,
        "line": step.line,
        "who": seen.get("actor") or GM,
        "action": opener.action if isinstance(opener, Asked) else opener.kind,
        "verdict": next((word for kind, word in _VERDICTS.items() if kind in kinds), None),
        "undone": step.undone,
        "headline": _headline(before, opener, viewer),
        "note": (seen.get("details") or {}).get("note"),
        "conditions": conditions,
        "always": always,
        "rolls": rolls,
        "outcome": outcome,
        "changes": changes(before, after, viewer),
        "rules": cite(before.rules, cited),
    }


def _headline(state: State, opener: Event, viewer: str | None) -> str | None:
    if not isinstance(opener, Asked):
        return narrate(state, opener, viewer)
    seen = Seen(**witnessed(state, opener, viewer))
    if isinstance(opener, Refused):
        return trying(state.rules, seen)
    if opener.action == "end" and seen.amount > 0:
        return f"{opener.actor}'s turn ends, with {counted(seen.amount, 'action')} unused."
    if opener.action == ANSWERS["dice"] and state.offer:
        return f"{opener.actor} is due to roll."
    return doing(state.rules, seen)


def _conditions(state: State, asked: Asked, viewer: str | None) -> list[Json]:
    """Their words are meant for the actor, so others see them only if they know that sheet."""
    if viewer != GM and keeps_secrets(state.rules):
        is_open = asked.actor is not None and knows_sheets(state, viewer)(asked.actor)
        is_secret = names_a_secret_ability(state, asked.command, viewer)
        if not is_open or is_secret or unknown_names(state, asked.command, viewer):
            return []
    return [
        {"rule": each.rule, "holds": each.holds, "words": each.words}
        for each in checks(state, asked.command)
    ]


def _outcome(
    before: State,
    events: Sequence[Event],
    first: int,
    rerun: Rerun,
    viewer: str | None,
    said: list[str],
) -> tuple[list[Json], list[Json], list[str], State]:
    """The sentences that follow a step's first event, its rolls, the data rules that its events
    name, and the state after it.

    What has been `said` among the conditions is not said again.
    """
    state, outcome, rolls, named = before.copy(), [], [], list[str]()
    for seq, event in enumerate(events, first):
        named += data_rules.named_by(state, event, viewer) if state.rules.resolver else ()
        words = narrate(state, event, viewer) if seq > first or type(event) is Refused else None
        if words and type(event) is Refused:
            words = words.removeprefix(f"{_headline(state, event, viewer)} ")
        if words and isinstance(event, Refused | Overruled) and event.message in said:
            words = words.removesuffix(f": {event.message}") + "."
        reasons: list[str] = []
        if type(event) is Rolled:
            if roll := explain_roll(state, rerun, seq - rerun.first, viewer):
                reasons = roll.pop("words")
                rolls.append({"seq": seq, **roll})
        elif type(event) is Attempted:
            reasons = explain_attempt(state, rerun, seq - rerun.first, viewer)
        # The conditions say which of them went unchecked.
        if words and not (said and type(event) is Unchecked and event.missing in ("map", "spot")):
            rule = witnessed(state, event, viewer).get("rule")
            outcome.append({"seq": seq, "words": words, "reasons": reasons, "rule": rule})
        evolve(state, event)
    return outcome, rolls, named, state


def _today(replay: Replay, seq: int, before: State, blank: Game, viewer: str | None) -> str | None:
    """How today's rules would play this command otherwise, if they would."""
    asked = replay.events[seq]
    if not isinstance(asked, Asked):
        return None
    logged = _with_what_follows(replay, seq)
    trial = Game(blank.rules, blank.seed, before.copy())
    trial.dice.counters.update(blank.dice.counters)
    if asked.action == "undo":
        trial.events = replay.events[:seq]
    start = len(trial.events)
    feed(trial, asked)
    if not (divergence := first_difference(seq, logged, trial.events[start:])):
        return None
    state = before.copy()
    for event in logged[: divergence.seq - seq]:
        evolve(state, event)
    return (
        f"Today's rules differ at event {divergence.seq}: {contrast(state, divergence, viewer)}. "
        "The conditions here are today's, and all else is as logged."
    )
