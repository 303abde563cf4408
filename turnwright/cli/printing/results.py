"""A run's results as text."""

from collections import Counter
from typing import Any

from analytics.charts.labels import apart, no_dealer, team_in_words
from analytics.comparisons.verdict import interval, percent
from engine.names import without_owner
from engine.words import listed, per_session, tallied
from events.store import Store
from turnwright.cli.output import heading, say, say_wrapped, show_table, warn
from turnwright.cli.printing.findings import show_findings
from turnwright.cli.printing.stages import show_stages
from turnwright.cli.printing.tactics import show_tactics
from turnwright.cli.printing.warnings import warn_of_forfeits, warn_of_gaps, warn_of_loops
from turnwright.operations.printed_commands import command_for

_CHARACTER_COLUMNS = {
    "damage_dealt": "Dealt",
    "absorbed_dealt": "absorbed",
    "damage_taken": "Taken",
    "absorbed_taken": "absorbed",
    "hp_paid": "HP paid",
    "healing": "Healed",
    "knock_outs": "Knock-outs",
    "falls": "Fell",
    "surrenders": "Gave up",
}
_RULE_COLUMNS = {
    "went_off": "Goes off",
    "offered": "Offered",
    "taken": "Taken",
    "given": "Given",
    "used": "Used",
}


def show_results(results: dict[str, Any], store: Store) -> None:
    sessions, rounds = results["sessions"], results["rounds"]
    seed = "" if results["seed"] is None else f", seed {results['seed']}"
    played = tallied(sessions, "session")
    say(
        f"Run {results['run']}: {played} of {results['scenario']}{seed}, "
        f"{results['events']:,} events stored."
    )
    for line in filter(None, (results["setup"], *results["notes"])):
        say(line)
    if not results["finished"]:
        rest = command_for(store, "playtest", "--resume", results["run"])
        warn(f"Warning: the run is not finished. To play the rest: {rest}")
    if not sessions:
        return
    heading("Who wins")
    rows = [
        (team_in_words(name), f"{team['wins']:,}", percent(team["rate"]), interval(team))
        for name, team in results["teams"].items()
    ]
    label = apart("(draws)", results["teams"])
    draws = (label, f"{results['draws']:,}", percent(results["draws"] / sessions), "")
    show_table(("Team", "Wins", "Rate", "95% interval"), [*rows, draws])
    say(
        f"\nA session lasts {rounds['mean']:.1f} rounds on average "
        f"(median {rounds['median']}, from {rounds['least']} to {rounds['most']})."
    )
    absent = results["never_came"]
    came = {name: each for name, each in results["characters"].items() if name not in absent}
    _show_characters(came, results["hazards"], sessions)
    if absent:
        say(f"Never came on: {listed(absent)}.")
    for title, key in ("Spent", "spent"), ("Falls", "falls_by_status"):
        means = [
            f"{results['labels'][name]} {n / sessions:.2f}" for name, n in results[key].items()
        ]
        if means:
            say(f"{title}, by all of them: {', '.join(means)}.")
    _show_games_rules([each for each in results["own_rules"] if each["bundled"]], sessions)
    if own := [each for each in results["own_rules"] if not each["bundled"]]:
        _show_own_rules(own, sessions)
    for tactics in results["tactics"]:
        show_tactics(tactics, sessions)
    if results["campaign"]:
        show_stages(results["campaign"], sessions)
    show_findings(results.get("findings", []), store)
    warn_of_forfeits(results["forfeits"])
    warn_of_loops(results["loops"])
    warn_of_gaps(results["not_played"])


def _show_characters(
    characters: dict[str, dict[str, Any]], hazards: dict[str, int], sessions: int
) -> None:
    rows, nobody = dict(characters), no_dealer(characters)
    if any(hazards.values()):
        rows[nobody] = hazards
    used = {key for each in characters.values() for key, value in each.items() if value}
    unused = {"hp_paid"} - used
    if "absorbed_taken" not in used:
        unused |= {"absorbed_dealt", "absorbed_taken"}
    columns = {key: label for key, label in _CHARACTER_COLUMNS.items() if key not in unused}
    table = [
        [
            name,
            each.get("team"),
            *(f"{each[k] / sessions:.2f}" if k in each else "" for k in columns),
        ]
        for name, each in rows.items()
    ]
    headers = ["Name", "Team", *columns.values()]
    if some_absent := any(each["sessions"] < sessions for each in characters.values()):
        headers.append("Appears")
        for line, each in zip(table, rows.values(), strict=True):
            line.append(percent(each["sessions"] / sessions, 0) if "sessions" in each else "")
    heading("Each character, in an average session")
    show_table(headers, table)
    if "absorbed_taken" in columns:
        say("'absorbed' is the part of the damage before it that temporary HP took.")
    if "hp_paid" in columns:
        say("'HP paid' is a cost, such as a sprint's, and is not damage.")
    if nobody in rows:
        say(
            f"{nobody} is what no character is known to have dealt, a rule's harm to its user, "
            "and falls by the GM's ruling."
        )
    if some_absent:
        say("'Appears' is the share of sessions that they are in. The averages are over all.")


def _show_games_rules(rules: list[dict[str, Any]], sessions: int) -> None:
    """A bundled game has too many to list, so only what someone chose to do is told."""
    for title, key in ("Abilities used", "used"), ("Reactions taken", "taken"):
        times: Counter[str] = Counter()
        for rule in rules:
            times[without_owner(rule["rule"].partition(".")[2])] += rule[key] or 0
        if means := [f"{name} {per_session(n, sessions)}" for name, n in times.most_common() if n]:
            heading(f"{title}, in an average session")
            say_wrapped(f"{', '.join(means)}.", hanging=0)


def _show_own_rules(rules: list[dict[str, Any]], sessions: int) -> None:
    keys = [key for key in _RULE_COLUMNS if any(rule[key] is not None for rule in rules)]
    heading("The scenario's own rules, in an average session")
    if keys:
        rows = (
            [rule["rule"], *(per_session(rule[key], sessions) for key in keys)] for rule in rules
        )
        show_table(["Rule", *map(_RULE_COLUMNS.__getitem__, keys)], rows)
    if silent := [rule["rule"] for rule in rules if rule["always_on"]]:
        say(f"What holds with no trigger is not logged, and so not counted: {listed(silent)}.")
