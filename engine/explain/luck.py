"""Was it luck? Each character's rolls against what such dice give on average."""

from collections import Counter, defaultdict
from statistics import NormalDist
from typing import Any

from engine.dice import Distribution, dice_in
from engine.dice.readings import MINUS
from engine.dice.words import reading_named, unit_of
from engine.explain.reruns.following import rerun_rolls
from engine.kernel.knowledge import witnessed
from engine.kernel.replay import Replay
from events.command import GM
from events.kinds.combat import Rolled

# A roll's rule, purpose, reading and sides.
Kind = tuple[str, str, str, int]
# How seldom dice are this far out, in either direction, and the word for it.
_VERDICTS = ((0.01, "very {}"), (0.05, "{}"), (0.2, "a little {}"))
# Totals less likely than this are dropped as they are added up, which keeps long sessions quick.
_NEGLIGIBLE = 1e-18
# Past this many possible results, over all of someone's rolls, a normal curve is close enough.
_MOST_ADDED_EXACTLY = 5_000


def luck(replay: Replay, viewer: str | None = GM) -> dict[str, Any]:
    """An entry for each character and way of reading dice, and who made rolls that are left out.

    Those are `hidden` from the viewer, or `unjudged` because their odds are not known.
    """
    seen: list[tuple[Rolled, Distribution]] = []
    hidden: dict[str, None] = {}
    unjudged: Counter[str] = Counter()
    directions: dict[Kind, int] = {}
    for state, rerun, at in rerun_rolls(replay):
        roll = rerun.rolls[at]
        fields = witnessed(state, roll, viewer)
        if fields.get("faces") is None:
            hidden |= {fields["actor"]: None} if "actor" in fields else {}
        elif dice_in(roll.pool) and (odds := rerun.odds(at)):
            seen.append((roll, odds))
            directions[kind_of(roll)] = directions.get(kind_of(roll)) or rerun.direction(at)
        elif dice_in(roll.pool):
            unjudged[roll.actor] += 1
    groups, manners = defaultdict(list), dict[str, str]()
    for roll, odds in seen:
        wants_low = directions[kind_of(roll)] < 0
        unit = unit_of(roll.reading, roll.sides) + ", low is good" * wants_low
        manners[roll.reading] = manners.get(roll.reading) or _manner(roll)
        groups[roll.actor, roll.reading, unit, wants_low].append((roll.amount, odds))
    characters: list[dict[str, Any]] = [
        {"name": name, "reading": reading, "unit": unit, **_judge(rolls, wants_low)}
        for name in replay.rules.sheets
        for (roller, reading, unit, wants_low), rolls in sorted(groups.items())
        if roller == name
    ]
    alike = Counter((each["name"], each["unit"]) for each in characters)
    for each in characters:
        if alike[each["name"], each["unit"]] > 1 and (manner := manners[each["reading"]]):
            each["unit"] += f", {manner}"
    return {"characters": characters, "hidden": list(hidden), "unjudged": dict(unjudged)}


def _manner(roll: Rolled) -> str:
    """What tells its reading from others with the same unit. A plain sum needs nothing."""
    reading = reading_named(roll.reading, roll.sides)
    if reading is None or "hits" in roll.reading:
        return "" if roll.reading == "hits" else roll.reading
    return ", ".join(filter(None, (reading.manner, "taken off" * roll.reading.startswith(MINUS))))


def kind_of(roll: Rolled) -> Kind:
    return roll.rule, roll.purpose, roll.reading, roll.sides


def _judge(rolls: list[tuple[int, Distribution]], wants_low: bool) -> dict[str, Any]:
    total = sum(amount for amount, _ in rolls)
    pools = [odds for _, odds in rolls]
    is_short = sum(max(odds.ways) - min(odds.ways) + 1 for odds in pools) <= _MOST_ADDED_EXACTLY
    as_high, as_low = (_exact if is_short else _approximate)(pools, total)
    direction = "lucky" if (as_high < as_low) != wants_low else "unlucky"
    verdicts = (word for rarity, word in _VERDICTS if 2 * min(as_high, as_low) < rarity)
    return {
        "rolls": len(rolls),
        "total": total,
        "expected": float(sum(odds.mean for odds in pools)),
        "chance_as_high": as_high,
        "chance_as_low": as_low,
        "verdict": next(verdicts, "ordinary").format(direction),
    }


def _exact(pools: list[Distribution], total: int) -> tuple[float, float]:
    """The chances of a total as high as `total`, and of one as low."""
    chances = {0: 1.0}
    for odds in pools:
        added: dict[int, float] = defaultdict(float)
        for result, ways in odds.ways.items():
            share = ways / odds.throws
            for so_far, chance in chances.items():
                added[so_far + result] += chance * share
        chances = {result: chance for result, chance in added.items() if chance > _NEGLIGIBLE}
    return (
        min(sum(chance for result, chance in chances.items() if result >= total), 1.0),
        min(sum(chance for result, chance in chances.items() if result <= total), 1.0),
    )


def _approximate(pools: list[Distribution], total: int) -> tuple[float, float]:
    mean, variance = sum(odds.mean for odds in pools), sum(odds.variance for odds in pools)
    # Dice that always hit have no spread at all, which the curve cannot take.
    curve = NormalDist(float(mean), float(variance) ** 0.5 or 1e-9)
    return 1 - curve.cdf(total - 0.5), curve.cdf(total + 0.5)
