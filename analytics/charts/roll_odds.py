"""The mean and spread of each pool that a run rolled, by which luck_scores.sql judges it."""

from contextlib import suppress
from math import sqrt

from attrs import Factory, frozen

from analytics.charts.source import Row, Source, remember
from engine.dice import Reading, dice_in
from engine.dice.words import reading_named
from engine.explain.luck import Kind, kind_of
from engine.explain.reruns.following import rerun_rolls
from engine.explain.reruns.rerun import odds_of
from engine.kernel.replay import Replay


@frozen
class RollOdds:
    """A spread is negative where a low roll is the lucky one. `unknown` names what is left out."""

    pools: list[str] = Factory(list)
    means: list[float] = Factory(list)
    spreads: list[float] = Factory(list)
    unknown: list[str] = Factory(list)


def roll_odds(source: Source) -> RollOdds:
    kinds = source.ask_sample("roll_kinds")
    return remember((source.version, kinds.sql, "odds"), lambda: _work_out(source, kinds.rows))


def _work_out(source: Source, kinds: list[Row]) -> RollOdds:
    readings: dict[Kind, Reading | None] = {}
    directions: dict[Kind, int] = {}
    # A live session is not in the store, so only the names of its readings can tell.
    for session in sorted({row["session"] for row in kinds}) if source.rules else ():
        for _, rerun, at in rerun_rolls(Replay(source.database.store.load(session).log)):
            kind = kind_of(rerun.rolls[at])
            readings[kind] = readings.get(kind) or rerun.reading(at)
            directions[kind] = directions.get(kind) or rerun.direction(at)
    found = RollOdds()
    for row in kinds:
        kind = _, purpose, name, sides = row["rule"], row["purpose"], row["reading"], row["sides"]
        reading = readings.get(kind) or reading_named(name, sides)
        for size in row["pools"]:
            odds = odds_of(reading, dice_in((("pool", size),)), sides)
            if not (odds and reading and _reads_them_all(reading, row["examples"])):
                found.unknown.append(f"{purpose} ({name})")
            elif odds.variance:
                spread = sqrt(odds.variance) * (directions.get(kind) or 1)
                found.pools.append(" ".join(map(str, (*kind, size))))
                found.means.append(round(float(odds.mean), 6))
                found.spreads.append(round(spread, 6))
    return found


def _reads_them_all(reading: Reading, examples: list[list[int]]) -> bool:
    """A reading can differ from roll to roll under one name, as when it depends on the target."""
    with suppress(Exception):
        return all(reading.read(tuple(faces)) == amount for amount, *faces in examples)
    return False
