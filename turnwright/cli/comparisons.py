"""The results of compare, sweep, tune and tournament as text."""

from typing import Any

from engine.words import listed
from turnwright.cli.output import heading, say, show_table, warn
from turnwright.cli.results import percent

# With more variants than this, the table speaks for each of them.
_MOST_VERDICTS = 4


def show_comparison(found: dict[str, Any]) -> None:
    baseline, runs = found["baseline"], [found["baseline"], *found["variants"]]
    least, most = (extreme(run["sessions"] for run in runs) for extreme in (min, max))
    sessions = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    say(
        f"{found['experiment'].capitalize()} {found['group']}: {baseline['scenario']}, "
        f"{len(runs)} runs of {sessions} sessions on the same dice (seed {found['seed']})."
    )
    if not found["finished"]:
        unfinished = listed([run["run"] for run in runs if not run["finished"]])
        warn(
            "Warning: it was stopped before the end, and a change counts only the sessions that "
            f"both runs have. To finish {unfinished}: turnwright playtest --resume RUN"
        )
    if "tuning" in found:
        _show_tuning(found["tuning"])
    elif "matches" in found:
        _show_tournament(found)
    else:
        _show_variants(found)
    for run in runs:
        for forfeit in run["forfeits"][:1]:
            warn(
                f"Warning: in {run['label']}, {forfeit['name']} lost {forfeit['turns']:,} turns "
                f"because the policy {forfeit['reason']} (see session {forfeit['session']})."
            )


def _change(change: dict[str, Any] | None, scale: int = 1, digits: int = 2) -> str:
    if change is None:
        return ""
    mean, low, high = (f"{scale * change[key]:+z.{digits}f}" for key in ("mean", "low", "high"))
    return f"{mean} ({low}, {high}){'' if change['within_chance'] else '*'}"


def _rate(run: dict[str, Any], team: str) -> str:
    return percent(run["teams"].get(team, {}).get("rate") if run["sessions"] else None)


def _show_variants(found: dict[str, Any]) -> None:
    team, baseline, variants = found["team"], found["baseline"], found["variants"]
    if not variants:
        return
    if variants[0].get("value") == "+1":
        variants = sorted(variants, key=lambda variant: -variant["difference"][team]["mean"])
    means = [variants[0]["measures"].get(name, {}).get("baseline") for name in _SHOWN]
    first = (baseline["label"], baseline["run"], _rate(baseline, team), "")
    rows = [(*first, *("" if mean is None else f"{mean:.2f}" for mean in means))]
    rows += [
        (
            variant["label"],
            variant["run"],
            _rate(variant, team),
            _change(variant["difference"][team], 100, 1) if variant["pairs"] else "",
            *(_change(variant["measures"].get(name)) for name in _SHOWN),
        )
        for variant in variants
    ]
    heading("Each variant against the baseline, with 95% intervals")
    show_table(("Variant", "Run", f"Wins for {team}", "Points", *_SHOWN.values()), rows)
    widened = f", allowing for {len(variants)} comparisons at once" if len(variants) > 1 else ""
    say(f"\nA * marks a difference that is beyond chance{widened}.")
    if found["until"] is not None:
        widest = max(_reach(each) for v in variants for each in v["difference"].values())
        if widest > found["until"]:
            warn(f"Warning: the sessions ran out at ±{widest:.1%}, short of ±{found['until']:.1%}.")
    if len(variants) <= _MOST_VERDICTS:
        for variant in variants:
            _show_verdict(variant, team)


_SHOWN = {"rounds": "Rounds", "knock_outs": "Knock-outs"}


def _reach(change: dict[str, float]) -> float:
    return (change["high"] - change["low"]) / 2


def _show_verdict(variant: dict[str, Any], team: str) -> None:
    heading(variant["label"])
    say(variant["verdict"])
    if (gain := variant["difference"][team]["pairing_gain"]) and gain >= 1.5:
        say(f"On separate dice, this precision would take {gain:.1f} times as many sessions.")
    if example := variant["example"]:
        say(
            f"Same dice, another result: turnwright replay {example['baseline']}, "
            f"then {example['variant']}"
        )


def _show_tuning(tuning: dict[str, Any]) -> None:
    heading(f"Wins for {tuning['team']} at each value of {tuning['path']}")
    show_table(
        ("Value", "Run", "Rate", "95% interval", ""),
        (
            (
                point["value"],
                point["run"],
                percent(point["rate"]),
                f"{percent(point['low'])} to {percent(point['high'])}",
                "nearest" if point["value"] == tuning["value"] else "",
            )
            for point in tuning["curve"]
        ),
    )
    say(f"\n{tuning['verdict']}")


def _show_tournament(found: dict[str, Any]) -> None:
    heading("Standings, over both seats")
    show_table(
        ("Policy", "Wins", "Draws", "Losses", "Rate"),
        (
            (
                row["policy"],
                *(f"{row[key]:,}" for key in ("wins", "draws", "losses")),
                percent(row["rate"]),
            )
            for row in found["standings"]
        ),
    )
    heading("Matches, with 95% intervals")
    for match in found["matches"]:
        say(f"{match['verdict']} Runs {' and '.join(match['runs'])}.")
