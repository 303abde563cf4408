"""The verdict of a whole experiment: first what it lacks, then what its sessions show."""

from collections import Counter
from collections.abc import Sequence

from analytics.charts.labels import team_in_words
from analytics.comparisons.difficulty import difficulty_verdict
from analytics.comparisons.matches import winner_of
from analytics.comparisons.verdict import Json, largest_change, percent, points
from analytics.results.own_rules import loop_in_words
from engine.words import counted, listed, tallied

_MOST_NAMED = 3


def runs_of(found: Json) -> list[Json]:
    """Those that share their dice."""
    return list(filter(None, [found["baseline"], *found["variants"]]))


def headline(found: Json) -> str:
    """`found` is from `summary`."""
    fresh = found["tuning"]["confirmation"] if "tuning" in found else None
    if not fresh and not any(run["sessions"] for run in runs_of(found)):
        answer = "No session has been played, so there is no answer."
    elif "tuning" in found:
        answer = found["tuning"]["verdict"]
    elif "levels" in found:
        answer = difficulty_verdict(found["levels"], found["team"])
    else:
        answer = _tournament(found) if "matches" in found else _changes(found)
    doubts = _loops(list(filter(None, [*runs_of(found), fresh]))), _unfinished(found)
    sentences = [*doubts, _missing(found["missing"]), answer, _decided(found)]
    return " ".join(filter(None, sentences))


def _decided(found: Json) -> str:
    variants = (each for each in found["variants"] if each["decided"] and each["pairs"])
    if not (changes := [each["difference"][found["team"]] for each in variants]):
        return ""
    widest = 100 * max(change["high"] - change["low"] for change in changes) / 2
    how = "it is known only to" if len(changes) == 1 else "the roughest is known only to"
    return (
        f"Play stopped early in {counted(len(changes), 'variant')} whose change in wins was "
        f"decided, and {how} ±{widest:.1f} points."
    )


def _loops(runs: Sequence[Json]) -> str:
    if not (looping := [run for run in runs if run["loops"]]):
        return ""
    first, *others = looping
    also = f" Rules also loop in {_named([run['label'] for run in others])}." if others else ""
    return (
        f"These figures are in doubt: in “{first['label']}”, in "
        f"{loop_in_words(first['loops'][0])}.{also}"
    )


def _named(labels: Sequence[str]) -> str:
    names = [f"“{label}”" for label in labels[:_MOST_NAMED]]
    more = [f"{len(labels) - _MOST_NAMED} more"] if labels[_MOST_NAMED:] else []
    return listed([*names, *more])


def _unfinished(found: Json) -> str:
    if found["finished"]:
        return ""
    runs = runs_of(found)
    played, planned = (sum(run[key] for run in runs) for key in ("sessions", "planned"))
    if "tuning" in found or not played:
        return "Not finished."
    if found["until"] is not None:
        return f"Not finished: {played:,} sessions are played, towards ±{found['until']:.1%}."
    return f"Not finished: {played:,} of {planned:,} sessions are played."


def _missing(labels: Sequence[str]) -> str:
    if not labels:
        return ""
    if labels[1:]:
        return f"The runs {_named(labels)} are missing from the store."
    return f"The run {_named(labels)} is missing from the store."


def _changes(found: Json) -> str:
    team, variants = found["team"], found["variants"]
    if not found["baseline"]:
        return f"Without the baseline, no change can be measured. {_rates(variants, team)}".strip()
    if not variants:
        return "There is no variant to compare with the baseline."
    if not (paired := [each for each in variants if each["pairs"]]):
        return "No variant has played the same dice as the baseline, so no change is measured."
    if len(variants) == 1:
        return f"In “{paired[0]['label']}”: {paired[0]['verdict']}"
    sentences = _wins(paired, team)
    others = sum(_others_move(each["difference"], team) for each in paired)
    if others:
        sentences.append(f"Another team's wins change in {counted(others, 'variant')}.")
    if moved := sum(any(map(_is_real, each["measures"].values())) for each in paired):
        sentences.append(f"Length, knock-outs or draws change in {counted(moved, 'variant')}.")
    if unpaired := [each["label"] for each in variants if not each["pairs"]]:
        sentences.append(f"Nothing is measured for {_named(unpaired)}.")
    return " ".join(sentences)


def _is_real(change: Json) -> bool:
    return not change["within_chance"]


def _others_move(wins: Json, team: str) -> bool:
    """Of two teams, one's gain is the other's loss, which goes without saying."""
    moved = {name for name, change in wins.items() if _is_real(change)}
    return bool(moved - {team}) and not (team in moved and len(wins) == 2)


def _wins(paired: Sequence[Json], team: str) -> list[str]:
    changes = [each["difference"][team] | {"label": each["label"]} for each in paired]
    among, whose = counted(len(paired), "variant"), team_in_words(team)
    if not (real := list(filter(_is_real, changes))):
        most = 100 * max(map(largest_change, changes))
        return [
            f"In {among}, any change in wins for {whose} is within chance, "
            f"though it could be as much as {most:.1f} points."
        ]
    sentences = [f"Wins for {whose} change beyond chance in {len(real)} of {among}."]
    for way, sign in ("rise", 1), ("fall", -1):
        largest = max(real, key=lambda change: sign * change["mean"])
        if sign * largest["mean"] > 0:
            sentences.append(f"The largest {way} is {points(largest)}, in “{largest['label']}”.")
    return sentences


def _rates(runs: Sequence[Json], team: str) -> str:
    rates = sorted(
        (
            run["teams"][team]["rate"],
            f"of {tallied(run['sessions'], 'session')} in “{run['label']}”",
        )
        for run in runs
        if run["sessions"] and team in run["teams"]
    )
    ends = [f"{percent(rate)} {where}" for rate, where in rates[:1] + rates[1:][-1:]]
    if not ends:
        return ""
    told = f"from {ends[0]} to {ends[1]}" if ends[1:] else ends[0]
    return f"Wins for {team_in_words(team)} are {told}."


def _tournament(found: Json) -> str:
    played = [each for each in found["matches"] if each["sessions"]]
    policies = len(found["standings"])
    if not played:
        return "No two policies have played the same dice from both seats, so none is ahead."
    if policies == 2:
        return str(played[0]["verdict"])
    won = Counter(filter(None, map(winner_of, played)))
    planned = policies * (policies - 1) // 2
    sentence = "No policy is shown to beat all the others."
    for policy, count in won.items():
        if count == policies - 1:
            sentence = f"{policy} beats each of the other {count} policies beyond chance."
    if len(played) < planned:
        return f"{sentence} There are results for {len(played)} of the {planned} matches."
    return f"{sentence} The lead is beyond chance in {won.total()} of the {planned} matches."
