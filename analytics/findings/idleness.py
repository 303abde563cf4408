"""Characters who are left with nothing to do."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, policies, weight
from engine.kernel.candidates import candidates
from engine.words import counted, listed

LEAST_SHARE = 0.1
# Or they sit out this many turns, in this share of sessions.
LONG_SPELL, LEAST_SPELLS = 3, 0.05
_MOST_NAMED = 3


def find(inquiry: Inquiry) -> Iterator[Finding]:
    peaceful = sorted(inquiry.rules.declared.peaceful)
    rows, sql = inquiry.ask("idleness", spell=LONG_SPELL, peaceful=peaceful)
    resolver, sheets = inquiry.rules.resolver, inquiry.rules.sheets
    objects = {name for name in sheets if resolver and resolver.never_acts(sheets[name].traits)}
    idlers = [
        row
        for row in rows
        if row["name"] not in objects
        if row["idle"] >= LEAST_SHARE * row["turns"]
        or row["long_spells"] >= LEAST_SPELLS * inquiry.sampled
    ]
    if not idlers:
        return
    row, *others = idlers
    name, share = row["name"], row["idle"] / row["turns"]

    moment = row["session"], row["turn"], name
    legal, statuses = inquiry.cache.recall(
        ["plight", moment], tuple[list[str], list[str]], lambda: _plight(inquiry, *moment)
    )
    why = f"In turn {row['turn']} there, {name} " + (
        f"was {listed(statuses)} and " * bool(statuses)
    )
    if legal:
        by_policy = inquiry.run.source == "playtest"
        chooser = policies(inquiry.rules, [name]) if by_policy else "their player"
        why += f"could {listed(legal, 'or')}, but {chooser} chose not to."
    else:
        why += "had no legal action at all."
    also = [f"{each['name']} ({each['idle'] / each['turns']:.0%})" for each in others[:_MOST_NAMED]]
    yield Finding(
        kind="idle",
        title=f"{name} is left with nothing to do",
        text=f"{name} does nothing in {share:.0%} of their turns, and sat out "
        f"{counted(row['most'], 'turn')} of one session. {why}"
        + (f" Also idle: {listed(also)}." if also else "")
        + inquiry.scope,
        weight=weight(0.3 if legal else 0.55, share),
        session=row["session"],
        turn=row["turn"],
        sql=sql,
        evidence={**row, "legal": legal, "others": [each["name"] for each in others]},
    )


def _plight(inquiry: Inquiry, session: str, turn: int, name: str) -> tuple[list[str], list[str]]:
    """What a character could have done as a turn began, and what statuses they had."""
    state = next(
        state
        for _, event, state in inquiry.replay(session).steps()
        if state.turn == turn and event.kind == "command" and not state.offer
    )
    deeds = (
        f"use {command.using[0]}" if command.action == "use" else command.action
        for command in candidates(state, name)
    )
    legal = sorted(set(deeds) - {"end"})
    return legal, list(map(state.rules.label, state.characters[name].statuses))
