"""Checks a real log's arithmetic, and says what could not be checked."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from engine.kernel.rulebook import Rulebook
from engine.records.campaign import Moment, names_in
from engine.records.casting import cast
from engine.records.checks import SUBJECTS, Check, Verdict, checks_of
from engine.records.story import tell
from engine.words import listed, tallied
from events.store import Store
from turnwright.operations.records.stored import open_campaign


def disputes(
    store: Store, name: str, *, rules: Rulebook | None = None, secrets: bool = False
) -> dict[str, Any]:
    """`name` is a run, or one of its sessions. `rules` give the ACs that the log does not."""
    run, evenings = open_campaign(store, name.partition("-")[0], secrets=True)
    session = store.load(name).id if "-" in name else None
    every = [moment for evening in evenings for moment in evening.moments]
    shown = [moment for moment in every if secrets or not moment.seen.secret]
    checks = [
        check
        for check in checks_of(shown, _defences(shown, rules))
        if session in (None, check.moment.session)
    ]
    counts = Counter((check.subject, check.verdict) for check in checks)
    unchecked = Counter((c.subject, c.words) for c in checks if c.verdict == "unchecked")
    return {
        "run": run.id,
        "session": session,
        "name": run.scenario,
        "verdict": _verdict(Counter(check.verdict for check in checks)),
        "counts": [
            {"subject": subject, **{each: counts[subject, each] for each in get_args(Verdict)}}
            for subject in SUBJECTS
        ],
        "wrong": [_described(check) for check in checks if check.verdict == "wrong"],
        "doubtful": [_described(check) for check in checks if check.verdict == "doubtful"],
        "unchecked": [
            {"subject": subject, "why": why, "count": count}
            for (subject, why), count in unchecked.most_common()
        ],
        "secrets_left_out": 0
        if secrets
        else sum(each.seen.secret and session in (None, each.session) for each in every),
    }


def _defences(moments: Sequence[Moment], rules: Rulebook | None) -> dict[str, int]:
    if rules is None:
        return {}
    names = {name for moment in moments for name in names_in(moment.seen)}
    return {name: rules.sheets[known].defence for name, known in cast(names, rules).items()}


def _described(check: Check) -> dict[str, Any]:
    session, seq, seen = check.moment
    return {
        "session": session,
        "seq": seq,
        "where": seen.where,
        "time": seen.time,
        "secret": seen.secret,
        "what": tell(seen),
        "subject": check.subject,
        "why": check.words,
    }


def _verdict(counts: Counter[Verdict]) -> str:
    unchecked, checked = counts["unchecked"], counts.total() - counts["unchecked"]
    if not checked:
        return f"The log says too little to check any of its {tallied(unchecked, 'figure')}."
    found = [f"{counts[each]:,} {each}" for each in ("wrong", "doubtful") if counts[each]]
    rest = f" Another {unchecked:,} could not be checked." if unchecked else ""
    return (
        f"{tallied(checked, 'figure')} checked: {listed(found) if found else 'none wrong'}.{rest}"
    )
