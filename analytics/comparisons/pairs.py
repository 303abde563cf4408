"""Pairs each session of a variant with the baseline's session of the same index.

Intervals come in two families, each of which holds as a whole 95% of the time: the changes in
wins, and the changes in everything else. Two teams count as one question, since their changes
mirror each other. Draws spoil that: each team's intervals still hold, but both at once as little
as 90% of the time.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import asdict

from analytics.database import Database
from analytics.sql.parts import Row, added_up
from analytics.statistics.means import Sums
from analytics.statistics.paired import (
    Difference,
    PairedSums,
    PairedWins,
    mean_difference,
    win_difference,
)

MEASURES = ("rounds", "knock_outs", "draws")
EVERY_SESSION = 2**31 - 1


def win_comparisons(variants: int, teams: int) -> int:
    """How many questions about wins are asked at once."""
    return variants * (teams if teams > 2 else 1)


def paired_winners(database: Database, baseline: str, variant: str, count: int) -> list[Row]:
    """The rows of winners.sql."""
    ask = partial(database.ask_in_parts, baseline=baseline, variant=variant)
    return added_up(ask("comparisons/winners", count=count), "before", "after")


def paired_wins(
    database: Database,
    baseline: str,
    variant: str,
    teams: Sequence[str],
    count: int = EVERY_SESSION,
) -> dict[str, PairedWins]:
    """For each team, over the first `count` pairs."""
    rows = paired_winners(database, baseline, variant, count)

    def wins_of(team: str) -> PairedWins:
        won: Counter[tuple[bool, bool]] = Counter()
        for row in rows:
            won[row["before"] == team, row["after"] == team] += row["pairs"]
        return PairedWins.counted(won)

    return {team: wins_of(team) for team in teams}


def differences(
    database: Database, baseline: str, variant: str, teams: Sequence[str], variants: int = 1
) -> dict[str, Any]:
    """Variant minus baseline, allowing for `variants` such comparisons being made together."""
    ask = partial(database.ask_in_parts, baseline=baseline, variant=variant)
    wins = paired_wins(database, baseline, variant, teams)
    comparisons = win_comparisons(variants, len(teams))
    sums = {row["measure"]: _sums(row) for row in added_up(ask("comparisons/measures"), "measure")}
    example = min(ask("comparisons/turning_point"), key=lambda row: row["events"], default=None)
    return {
        "pairs": wins[teams[0]].pairs,
        "difference": {
            team: {
                **_described(win_difference(counts, comparisons)),
                "gained": counts.variant_only,
                "lost": counts.baseline_only,
                "kept": counts.both,
            }
            for team, counts in wins.items()
        },
        "measures": {
            name: {
                **_described(mean_difference(sums[name], variants * len(MEASURES))),
                "baseline": sums[name].baseline.mean,
                "variant": sums[name].variant.mean,
                "differs": sums[name].difference.squares > 0,
            }
            for name in MEASURES
            if name in sums
        },
        "example": example and {key: example[key] for key in ("baseline", "variant")},
    }


def _sums(row: dict[str, Any]) -> PairedSums:
    pairs, before, after = row["pairs"], row["before"], row["after"]
    return PairedSums(
        Sums(pairs, before, row["before_squared"]),
        Sums(pairs, after, row["after_squared"]),
        Sums(pairs, after - before, row["change_squared"]),
    )


def _described(difference: Difference) -> dict[str, Any]:
    return {
        **asdict(difference.interval),
        "p_value": difference.p_value,
        "within_chance": difference.within_chance,
        "pairing_gain": difference.pairing_gain,
    }
