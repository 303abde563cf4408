"""Actions that are often open, and never worth taking."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analytics.findings.inquiry import Finding, Inquiry, Status, policies
from analytics.findings.trials import settling_command, told, trials
from engine.kernel.candidates import proposals
from engine.kernel.decide import is_legal
from engine.kernel.mechanic import any_deed
from engine.kernel.state import State
from engine.words import counted, listed

# An action is neglected when it is open in this share of turns, and taken in under that share.
OPEN_SHARE, TAKEN_SHARE = 0.05, 0.002
# What was legal is not logged, so about this many turns are replayed to see.
_TURNS_REPLAYED, _MOST_SESSIONS = 200, 20

# By whether a trial found the game any different without the action.
_CLAIMS: dict[bool | None, tuple[Status, str, float]] = {
    None: ("suspicion", "{subject} may never be worth taking for {policy}", 0.25),
    False: ("confirmed", "{subject} {verb} useless to {policy}", 0.35),
    True: ("fact", "{subject} {verb} seldom taken by {policy}, but not useless", 0.22),
}


class Opening(NamedTuple):
    """How often an action is legal as a turn starts, and one such turn."""

    share: float
    session: str
    turn: int


def neglected(inquiry: Inquiry, uses: dict[str, int], sql: str) -> Iterator[Finding]:
    turns, policy = uses["end"], policies(inquiry.rules)
    rare = [
        name
        for name, action in inquiry.rules.actions.items()
        if any_deed(action) and name != "use" and uses.get(name, 0) < TAKEN_SHARE * turns
    ]
    openings = inquiry.cache.recall(
        ["openings", rare], dict[str, Opening], lambda: _openings(inquiry, rare) if rare else {}
    )
    tried = trials(inquiry, list(openings))
    groups: dict[bool | None, list[str]] = {}
    for name in openings:
        groups.setdefault(tried[name].matters if name in tried else None, []).append(name)

    for matters, names in groups.items():
        status, claim, rank = _CLAIMS[matters]
        subject, verb = listed(f"'{name}'" for name in names), "are" if names[1:] else "is"
        seen = (
            f"'{name}' was legal in about {openings[name].share:.0%} and taken "
            + counted(uses.get(name, 0), "time")
            for name in names
        )
        shown = told(names, tried, settled=matters is not None)
        command = settling_command(inquiry, names) if matters is None else tried[names[0]].command
        yield Finding(
            kind="useless_action",
            title=claim.format(subject=subject, verb=verb, policy=policy),
            text=f"Of {turns:,} turns, {'; '.join(seen)}.{inquiry.scope} {shown}"
            + (" A stronger policy may yet find a use." if matters is False else ""),
            status=status,
            weight=rank,
            session=openings[names[0]].session,
            turn=openings[names[0]].turn,
            command=command,
            sql=sql,
            evidence={"actions": names, "turns": turns, "policy": policy},
        )


def _openings(inquiry: Inquiry, names: list[str]) -> dict[str, Opening]:
    """For those of the actions that are often open."""
    turns, times = 0, Counter[str]()
    examples: dict[str, tuple[str, int]] = {}
    sessions = inquiry.database.query_text(
        "SELECT session FROM sessions WHERE run = ? ORDER BY index LIMIT ?",
        [inquiry.run.id, _MOST_SESSIONS],
    )
    for row in sessions:
        for _, event, state in inquiry.replay(row["session"]).steps():
            is_first = event.kind == "command" and state.phase == "fight" and not state.taken
            if not is_first or state.active is None or state.offer:
                continue
            turns += 1
            for name in names:
                if _is_open(state, state.active, name):
                    times[name] += 1
                    examples.setdefault(name, (row["session"], state.turn))
        if turns >= _TURNS_REPLAYED:
            break
    return {
        name: Opening(times[name] / turns, *examples[name])
        for name in names
        if times[name] >= OPEN_SHARE * turns > 0
    }


def _is_open(state: State, actor: str, action: str) -> bool:
    """A move to the spot where one stands is legal, but is nothing to pass up."""
    here = state.characters[actor].at if state.rules.actions[action].speed else None
    return any(
        is_legal(state, each)
        for each in proposals(state, actor, action)
        if here is None or each.to != here
    )
