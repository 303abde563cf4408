"""An experiment's answer. The command line, the page and the report all show this one value."""

from attrs import frozen

from analytics.charts.chart import Fact
from analytics.charts.labels import team_in_words
from analytics.comparisons.headlines import headline, runs_of
from analytics.comparisons.verdict import Json, interval, percent
from engine.words import tallied

# With more variants than this, the table speaks for each of them.
_MOST_VERDICTS = 4
_MEASURES = {"rounds": "Rounds", "knock_outs": "Knock-outs"}
_UNEVEN = "A rate counts all of a run's sessions, and a change only those that both runs have."


@frozen
class ConclusionTable:
    """A column headed "Run" holds runs' ids."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""


@frozen
class Remark:
    title: str
    lines: list[str]


@frozen
class Conclusion:
    verdict: str
    warnings: list[str]
    facts: list[Fact]
    table: ConclusionTable | None
    remarks: list[Remark]


def conclude(found: Json, command: str | None) -> Conclusion:
    """`found` is from `summary`. `command` would finish the experiment, if anything can."""
    warnings = list(filter(None, [_advice(found, command), _unevenness(found), _shortfall(found)]))
    verdict, reuse = headline(found), reuse_facts(found)
    if tuning := found.get("tuning"):
        return Conclusion(verdict, warnings, [*_tuning_facts(tuning), *reuse], _curve(tuning), [])
    if "matches" in found:
        return Conclusion(verdict, warnings, reuse, _standings(found), _matches(found))
    if "levels" in found:
        return Conclusion(verdict, warnings, reuse, _levels(found), [])
    return Conclusion(verdict, warnings, reuse, _variants(found), _verdicts(found))


def reuse_facts(found: Json) -> list[Fact]:
    note = f"of {tallied(found['sessions'], 'session')}, from stored runs that played the same"
    return [Fact("Reused", f"{found['reused']:,}", note)] if found["reused"] else []


def _advice(found: Json, command: str | None) -> str:
    if found["finished"]:
        return ""
    if command:
        return f"If it is not still being played, finish it with: {command}"
    return (
        "It began under another version of Turnwright or of its rules, so it cannot be finished. "
        f"Start anew, with --seed {found['seed']}."
    )


def _unevenness(found: Json) -> str:
    counts = [run["sessions"] for run in runs_of(found)]
    if len(set(counts)) < 2 or "tuning" in found or "levels" in found:
        return ""
    spread = f"The runs have {min(counts):,} to {max(counts):,} sessions."
    if "matches" in found:
        return f"{spread} A match counts only the dice that were played from both seats."
    # Variants that stop when they have enough are meant to differ, and the table says so.
    return "" if found["finished"] else f"{spread} {_UNEVEN}"


def _shortfall(found: Json) -> str:
    """Whether the sessions ran out before `--until` was reached."""
    if found["until"] is None or not found["finished"]:
        return ""
    if "matches" in found:
        changes = [each["lead"] for each in found["matches"]]
    else:
        paired = [each for each in found["variants"] if each["pairs"] and not each["decided"]]
        changes = [each for variant in paired for each in variant["difference"].values()]
    widest = max(((each["high"] - each["low"]) / 2 for each in changes), default=0)
    if widest <= found["until"]:
        return ""
    return f"The sessions ran out at ±{widest:.1%}, short of ±{found['until']:.1%}."


def _change(change: Json | None, scale: int = 1, digits: int = 2) -> str:
    if change is None:
        return ""
    mean, low, high = (f"{scale * change[key]:+z.{digits}f}" for key in ("mean", "low", "high"))
    return f"{mean} ({low}, {high}){'' if change['within_chance'] else '*'}"


def _variants(found: Json) -> ConclusionTable:
    team, baseline, variants = found["team"], found["baseline"], found["variants"]

    def opening(run: Json) -> list[str]:
        rate = run["teams"].get(team, {}).get("rate") if run["sessions"] else None
        sessions = f"{run['sessions']:,}{' (decided)' * run['decided']}"
        return [run["label"], run["run"], sessions, percent(rate)]

    headers = ["Variant", "Run", "Sessions", f"Wins for {team_in_words(team)}"]
    if not (paired := [variant for variant in variants if variant["pairs"]]):
        return ConclusionTable(
            "Each run by itself", headers, [opening(run) for run in runs_of(found)]
        )
    if variants[0].get("value") == "+1":
        variants = sorted(
            variants, key=lambda each: (not each["pairs"], -each["difference"][team]["mean"])
        )
    # The baseline's means are known only from a variant that has all of its sessions.
    whole: Json = next(
        (each["measures"] for each in paired if each["pairs"] == baseline["sessions"]), {}
    )
    means = (f"{whole[name]['baseline']:.2f}" if whole else "" for name in _MEASURES)
    rows = [[*opening(baseline), "", *means]]
    rows += [
        [
            *opening(variant),
            _change(variant["difference"][team], 100, 1) if variant["pairs"] else "",
            *(_change(variant["measures"].get(name)) for name in _MEASURES),
        ]
        for variant in variants
    ]
    count = found["comparisons"]
    uneven = [each for each in paired if each["sessions"] != baseline["sessions"]]
    shared = [_shared_rates(each, team) for each in uneven][:_MOST_VERDICTS]
    if uneven and found["finished"]:
        shared = ["Each variant stopped when it had enough sessions.", _UNEVEN]
    widened = f", allowing for {count} comparisons at once" if count > 1 else ""
    return ConclusionTable(
        "Each variant against the baseline, with 95% intervals",
        [*headers, "Points", *_MEASURES.values()],
        rows,
        " ".join([f"A * marks a difference that is beyond chance{widened}.", *shared]),
    )


def _shared_rates(variant: Json, team: str) -> str:
    """The two rates that its change lies between, when those in the table count more sessions."""
    wins, pairs = variant["difference"][team], variant["pairs"]
    before, after = (percent((wins["kept"] + wins[key]) / pairs) for key in ("lost", "gained"))
    shared = tallied(pairs, "shared session")
    return f"On the {shared}, {variant['label']} turns {before} into {after}."


def _verdicts(found: Json) -> list[Remark]:
    remarks = []
    for variant in found["variants"] if len(found["variants"]) <= _MOST_VERDICTS else ():
        # The headline is already that of a lone variant.
        lines = [variant["verdict"]] if variant["pairs"] and found["variants"][1:] else []
        if (gain := variant["difference"][found["team"]]["pairing_gain"]) and gain >= 1.5:
            lines.append(
                f"On separate dice, this precision would take {gain:.1f} times as many sessions."
            )
        if example := variant["example"]:
            lines.append(
                f"Same dice, another result: turnwright replay {example['baseline']}, "
                f"then {example['variant']}"
            )
        if lines:
            remarks.append(Remark(variant["label"], lines))
    return remarks


def _tuning_facts(tuning: Json) -> list[Fact]:
    team, value, fresh = tuning["team"], tuning["chosen"], tuning["confirmation"]
    target = "not known" if tuning["target"] is None else percent(tuning["target"])
    confirmed = Fact("Confirming run", "none" if value is None else "not finished", "")
    if fresh:
        rate = fresh["teams"][team]
        note = f"({interval(rate)}) in run {fresh['run']}, on fresh dice"
        confirmed = Fact("Confirming run", percent(rate["rate"]), note)
    return [
        Fact("Target", target, f"of sessions won by {team_in_words(team)}"),
        Fact("Chosen value", "none" if value is None else str(value), f"for {tuning['path']}"),
        confirmed,
    ]


def _curve(tuning: Json) -> ConclusionTable:
    return ConclusionTable(
        f"Wins for {team_in_words(tuning['team'])} at each value of {tuning['path']}",
        ["Value", "Run", "Sessions", "Rate", "95% interval", "Note"],
        [
            [
                *(str(point["value"]), point["run"], f"{point['sessions']:,}"),
                *(percent(point["rate"]), interval(point)),
                "nearest" if point["value"] == tuning["chosen"] else "",
            ]
            for point in tuning["curve"]
        ],
        "Values that were played less have wider intervals, and only guided the search."
        if len({point["sessions"] for point in tuning["curve"]}) > 1
        else "",
    )


def _levels(found: Json) -> ConclusionTable:
    return ConclusionTable(
        f"How {team_in_words(found['team'])} fares at each level of play",
        ["Level", "Run", "Sessions", "Wins", "95% interval", "Rounds", "Points against greedy"],
        [
            [
                *(level["policy"], level["run"], f"{level['sessions']:,}"),
                *(percent(level["rate"]), interval(level), f"{level['rounds']:.1f}"),
                _change(level["against_greedy"], 100, 1),
            ]
            for level in found["levels"]
        ],
        "A * marks a difference that is beyond chance. It counts only the sessions that both "
        "levels played, on the same dice.",
    )


def _standings(found: Json) -> ConclusionTable:
    counts = {"sessions": "Sessions", "wins": "Wins", "draws": "Draws", "losses": "Losses"}
    if any(row["won_by_others"] for row in found["standings"]):
        counts["won_by_others"] = "Won by another team"
    rows = [
        [
            row["policy"],
            *(f"{row[key]:,}" for key in counts),
            percent(row["rate"] if row["sessions"] else None),
        ]
        for row in found["standings"]
    ]
    policies, sizes = len(rows), [each["sessions"] for each in found["matches"]]
    is_even = len(set(sizes)) < 2 and len(sizes) in (0, policies * (policies - 1) // 2)
    note = "" if is_even else "They have not met equally often, so the rates do not rank them."
    return ConclusionTable(
        "Standings, over both seats", ["Policy", *counts.values(), "Rate"], rows, note
    )


def _matches(found: Json) -> list[Remark]:
    lines = [f"{each['verdict']} Runs {' and '.join(each['runs'])}." for each in found["matches"]]
    return [Remark("Matches, with 95% intervals", lines)] if lines else []
