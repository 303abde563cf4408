"""A run's results as text."""

from typing import Any

from turnwright.cli.findings import show_findings
from turnwright.cli.output import heading, say, show_table, warn


def percent(share: float | None, digits: int = 1) -> str:
    return "-" if share is None else f"{share:.{digits}%}"


def _decimal(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def show_results(results: dict[str, Any]) -> None:
    sessions, rounds = results["sessions"], results["rounds"]
    seed = "" if results["seed"] is None else f", seed {results['seed']}"
    say(
        f"Run {results['run']}: {sessions:,} sessions of {results['scenario']}{seed}, "
        f"{results['events']:,} events stored."
    )
    if not results["finished"]:
        rest = f"turnwright playtest --resume {results['run']}"
        warn(f"Warning: the run is not finished. To play the rest: {rest}")
    if not sessions:
        return
    heading("Who wins")
    rows = [
        (
            name,
            f"{team['wins']:,}",
            percent(team["rate"]),
            f"{percent(team['low'])} to {percent(team['high'])}",
        )
        for name, team in results["teams"].items()
    ]
    draws = ("(draws)", f"{results['draws']:,}", percent(results["draws"] / sessions), "")
    show_table(("Team", "Wins", "Rate", "95% interval"), [*rows, draws])
    say(
        f"\nA session lasts {rounds['mean']:.1f} rounds on average "
        f"(median {rounds['median']}, from {rounds['least']} to {rounds['most']})."
    )
    _show_characters(results["characters"], sessions)
    for tactics in results["tactics"]:
        _show_tactics(tactics, sessions)
    if results["campaign"]:
        _show_campaign(results["campaign"], sessions)
    show_findings(results.get("findings", []))
    for forfeit in results["forfeits"]:
        warn(
            f"Warning: {forfeit['name']} lost {forfeit['turns']:,} turns because the policy "
            f"{forfeit['reason']} (see session {forfeit['session']})."
        )


def _show_characters(characters: dict[str, dict[str, Any]], sessions: int) -> None:
    columns = {
        "damage_dealt": "Dealt",
        "damage_taken": "Taken",
        "healing": "Healed",
        "knock_outs": "Knock-outs",
        "falls": "Fell",
        "surrenders": "Gave up",
    }
    heading("Each character, in an average session")
    show_table(
        ("Name", "Team", *columns.values()),
        (
            (name, each["team"], *(f"{each[key] / sessions:.2f}" for key in columns))
            for name, each in characters.items()
        ),
    )


def _show_tactics(tactics: dict[str, Any], sessions: int) -> None:
    def often(times: int) -> str:
        return f"{times / sessions:.2f}" if times else "never"

    heading(f"The tactics of {tactics['owner']}")
    rows = [(line["line"], line["words"], line["fired"]) for line in tactics["lines"]]
    rows.append(("", "(left to greedy)", tactics["left_to_greedy"]))
    show_table(
        ("Line", "Says", "Fired", "A session"),
        ((number, words, f"{times:,}", often(times)) for number, words, times in rows),
    )
    if idle := [str(line["line"]) for line in tactics["lines"] if not line["fired"]]:
        say(f"Never fired: {'line' if len(idle) == 1 else 'lines'} {', '.join(idle)}.")


def _show_campaign(campaign: dict[str, Any], sessions: int) -> None:
    heading("Stage by stage (HP and Energy as it begins)")
    rows = []
    for stage in campaign["stages"]:
        reached, outcome = stage["reached"], ""
        if stage["what"] == "fight":
            outcome = f"lost {percent(stage['lost'] / reached, 0)}"
            outcome += f", drawn {percent(stage['drawn'] / reached, 0)}" if stage["drawn"] else ""
            outcome += f", {_decimal(stage['rounds'])} rounds"
        elif stage["what"] in ("offer", "short", "long"):
            outcome = f"taken {percent(stage['rested'] / reached, 0)}"
        shares = (reached / sessions, stage["hp_share"], stage["energy_share"])
        rows.append(
            (f"{stage['stage']:>2} {stage['title']}", *(percent(s, 0) for s in shares), outcome)
        )
    show_table(("Stage", "Reached", "HP", "Energy", "Outcome"), rows)

    if campaign["rests"]:
        heading("What a rest gives each member, and what their maximum wastes")
        keys = ("hp_gained", "hp_wasted", "energy_gained", "energy_wasted")
        show_table(
            ("Rest", "HP", "wasted", "Energy", "wasted"),
            (
                (rest["length"], *(_decimal(rest[key] / rest["member_rests"]) for key in keys))
                for rest in campaign["rests"]
            ),
        )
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

    heading("A day, beside Aubaine's own benchmark (aubaine.rhythm)")
    measured, benchmark = campaign["rhythm"]["measured"], campaign["rhythm"]["benchmark"]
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
