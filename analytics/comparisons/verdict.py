"""A comparison in plain words."""

from typing import Any

from analytics.charts.labels import team_in_words
from engine.words import listed

Json = dict[str, Any]

_NAMES = {"rounds": "length", "knock_outs": "knock-outs", "draws": "draws"}


def percent(share: float | None, digits: int = 1) -> str:
    return "-" if share is None else f"{share:.{digits}%}"


def interval(rate: Json) -> str:
    return f"{rate['low']:.1%} to {rate['high']:.1%}"


def largest_change(change: Json) -> float:
    """How far from 0 its interval reaches."""
    return float(max(change["high"], -change["low"]))


def points(change: Json) -> str:
    """A change in a rate with its interval, such as "+4.0 points (+1.2 to +6.9)"."""
    mean, low, high = (100 * change[key] for key in ("mean", "low", "high"))
    return f"{mean:+z.1f} points ({low:+z.1f} to {high:+z.1f})"


def verdict(compared: Json, team: str) -> str:
    """`compared` is from `differences`. It speaks of `team`, unless only another's wins moved."""
    if not compared["pairs"]:
        return "No pair of sessions has been played yet."
    wins, measures = compared["difference"], compared["measures"]
    if all(not each["gained"] and not each["lost"] for each in wins.values()):
        pairs = f"all {compared['pairs']:,} pairs" if compared["pairs"] > 1 else "the one pair"
        sentences = [
            f"The result was the same in {pairs}, so any change in wins "
            f"is within chance, and under {100 * wins[team]['high']:.1f} points."
        ]
    else:
        moved = [name for name, each in wins.items() if not each["within_chance"]]
        shown = [team] if not moved or (team in moved and len(wins) == 2) else moved
        sentences = [_wins(name, wins[name]) for name in shown]
    steady = [name for name, each in measures.items() if each["within_chance"]]
    sentences += [_measure(name, each) for name, each in measures.items() if name not in steady]
    if unsure := [_NAMES[name] for name in steady if measures[name]["differs"]]:
        sentences.append(f"The change in {listed(unsure)} is within chance.")
    return " ".join(sentences)


def _wins(team: str, change: Json) -> str:
    if change["within_chance"]:
        return f"The change in wins for {team_in_words(team)} is within chance: {points(change)}."
    way = "rise" if change["mean"] > 0 else "fall"
    return f"Wins for {team_in_words(team)} {way}: {points(change)}."


def _measure(name: str, change: Json) -> str:
    before, after, rises = change["baseline"], change["variant"], change["mean"] > 0
    if name == "rounds":
        return (
            f"Sessions get {'longer' if rises else 'shorter'}, "
            f"from {before:.2f} to {after:.2f} rounds."
        )
    way = "rise" if rises else "fall"
    if name == "draws":
        return f"Draws {way} from {before:.1%} to {after:.1%}."
    return f"Knock-outs {way} from {before:.2f} to {after:.2f} a session."
