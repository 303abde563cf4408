"""What each line of each priority list did in a run, and why it was passed over."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from actors.policies.tactics.passed_over import Choice, choices_in
from analytics.database import Database
from analytics.results.tactics import list_owners, tactics_results
from engine.kernel.replay import Replay
from engine.kernel.rulebook import Rulebook
from events.store import Run

# The reasons come from playing each choice through again, so they rest on the first few.
MOST_SESSIONS, MOST_CHOICES = 20, 1_000
Json = dict[str, Any]


def tactics_of(database: Database, run: Run, rules: Rulebook) -> list[Json]:
    """Each line gains `passed_over`: its reasons, the commonest first, each with an example."""
    lists, owners = tactics_results(database, run.id, rules), list_owners(rules)
    looked_at: dict[tuple[str, str], int] = defaultdict(int)
    reasons: dict[object, dict[str, Json]] = defaultdict(dict)
    # In an audit or a branch, people made some of the choices.
    choices = _choices(database, run) if lists and run.source == "playtest" else ()
    for session, choice in islice(choices, MOST_CHOICES):
        owner = owners[choice.name]
        looked_at[owner] += 1
        for number, (cause, words) in choice.numbered():
            first = {"cause": cause, "times": 0, "why": words, "session": session}
            reasons[owner, number].setdefault(cause, first | {"turn": choice.turn})["times"] += 1
    for each in lists:
        owner = each["table"], each["owner"]
        each["choices_looked_at"] = looked_at[owner]
        for line in each["lines"]:
            found = reasons[owner, line["line"]].values()
            line["passed_over"] = sorted(found, key=lambda reason: -reason["times"])
    return lists


def _choices(database: Database, run: Run) -> Iterator[tuple[str, Choice]]:
    for summary in islice(database.store.summaries(run.id), MOST_SESSIONS):
        session = database.store.load(f"{run.id}-{summary.index}")
        yield from ((session.id, choice) for choice in choices_in(Replay(session.log)))
