"""A run's results as text."""

from collections import Counter
from typing import Any

from analytics.charts.labels import apart, no_dealer, team_in_words
from analytics.comparisons.verdict import interval, percent
from analytics.results.own_rules import loop_in_words
from engine.names import without_owner
from engine.scenario.gaps import not_played_in_words
from engine.words import listed, tallied
from events.store import Store
from turnwright.cli.findings import show_findings
from turnwright.cli.output import heading, say, say_wrapped, show_table, warn
from turnwright.cli.tactics import show_tactics
from turnwright.operations.commands import command_for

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


def _decimal(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def show_results(results: dict[str, Any], store: Store) -> None:
    sessions, rounds = results["sessions"], results["rounds"]
    seed = "" if results["seed"] is None else f", seed {results['seed']}"
    played = f"{sessions:,} session{'s' * (sessions != 1)}"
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
        _show_campaign(results["campaign"], sessions)
    show_findings(results.get("findings", []))
    warn_of_forfeits(results["forfeits"])
    warn_of_loops(results["loops"])
    warn_of_gaps(results["not_played"])


def warn_of_gaps(not_played: list[dict[str, Any]]) -> None:
    if not_played:
        warn("Warning: this result depends on entries that are not played whole.")
    for line in not_played_in_words(not_played):
        warn(f"  {line}")


def warn_of_loops(loops: list[dict[str, Any]], where: str = "") -> None:
    for loop in loops:
        warn(f"Warning: {where}in {loop_in_words(loop)} (see session {loop['session']}).")


def warn_of_forfeits(forfeits: list[dict[str, Any]], where: str = "") -> None:
    for forfeit in forfeits:
        turns = tallied(forfeit["turns"], "turn")
        warn(
            f"Warning: {where}{forfeit['name']} lost {turns} because the "
            f"policy {forfeit['reason']} (see session {forfeit['session']})."
        )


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
        if means := [f"{name} {_mean(n, sessions)}" for name, n in times.most_common() if n]:
            heading(f"{title}, in an average session")
            say_wrapped(f"{', '.join(means)}.", hanging=0)


def _mean(times: int | None, sessions: int) -> str:
    if not times:
        return "" if times is None else "never"
    return f"{times / sessions:.2f}" if times / sessions >= 0.005 else "<0.01"


def _show_own_rules(rules: list[dict[str, Any]], sessions: int) -> None:
    keys = [key for key in _RULE_COLUMNS if any(rule[key] is not None for rule in rules)]
    heading("The scenario's own rules, in an average session")
    if keys:
        rows = ([rule["rule"], *(_mean(rule[key], sessions) for key in keys)] for rule in rules)
        show_table(["Rule", *map(_RULE_COLUMNS.__getitem__, keys)], rows)
    if silent := [rule["rule"] for rule in rules if rule["always_on"]]:
        say(f"What holds with no trigger is not logged, and so not counted: {listed(silent)}.")


def _rest_row(rest: dict[str, Any]) -> list[str]:
    means = (
        rest[f"{resource}_{part}"] / rest[count] if rest[count] else None
        for resource, count in (("hp", "member_rests"), ("energy", "energy_rests"))
        for part in ("gained", "wasted")
    )
    return [rest["length"], *map(_decimal, means)]


def _show_campaign(campaign: dict[str, Any], sessions: int) -> None:
    has_energy = any(stage["energy_share"] is not None for stage in campaign["stages"])
    held = ("HP", "Energy") if has_energy else ("HP",)
    heading(f"Stage by stage ({listed(held)} as it begins, counting the dead)")
    rows = []
    for stage in campaign["stages"]:
        reached, outcome = stage["reached"], ""
        if stage["what"] == "fight":
            outcome = f"lost {percent(stage['lost'] / reached, 0)}"
            outcome += f", drawn {percent(stage['drawn'] / reached, 0)}" if stage["drawn"] else ""
            outcome += f", {_decimal(stage['rounds'])} rounds"
        elif stage["what"] in ("offer", "short", "long"):
            outcome = f"taken {percent(stage['rested'] / reached, 0)}"
        shares = (reached / sessions, stage["hp_share"], stage["energy_share"])[: 1 + len(held)]
        rows.append(
            (f"{stage['stage']:>2} {stage['title']}", *(percent(s, 0) for s in shares), outcome)
        )
    show_table(("Stage", "Reached", *held, "Outcome"), rows)

    # Where a rest offers nothing itself, what the game's rules make of it shows in the stages.
    if rests := [r for r in campaign["rests"] if has_energy or r["hp_gained"] + r["hp_wasted"]]:
        heading("What a rest gives each member, and what their maximum wastes")
        headers = ["Rest", *(word for name in held for word in (name, "wasted"))]
        show_table(headers, (_rest_row(rest)[: len(headers)] for rest in rests))
        if any(0 < rest["energy_rests"] < rest["member_rests"] for rest in campaign["rests"]):
            say("Energy is averaged over the members who have it.")
    if campaign["rewards"]:
        heading("Rewards for the whole party, in an average session")
        say(
            ", ".join(
                f"{name} {amount / sessions:.1f}" for name, amount in campaign["rewards"].items()
            )
        )
        bought: dict[str, list[str]] = {}
        for purchase in campaign["purchases"]:
            times = f"{purchase['bought'].replace('_', ' ')} {purchase['times'] / sessions:.1f}"
            bought.setdefault(purchase["name"], []).append(times)
        for name, purchases in bought.items():
            say(f"{name} buys {', '.join(purchases)}")

    if campaign["rhythm"]:
        _show_rhythm(**campaign["rhythm"])


def _show_rhythm(measured: dict[str, float], benchmark: dict[str, str]) -> None:
    heading("A day, beside Aubaine's own benchmark (aubaine.rhythm)")
    labels = {
        "fights": "Fights",
        "short_rests": "Short Rests",
        "energy_available": "Energy available, times the maximum",
        "energy_spent": "Energy spent, times the maximum",
    }
    show_table(
        ("Between Long Rests", "Measured", "Benchmark"),
        ((label, _decimal(measured[key]), benchmark.get(key)) for key, label in labels.items()),
    )
