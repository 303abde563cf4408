"""Was it luck? Each character's rolls against what such dice give on average."""

from collections import defaultdict
from statistics import NormalDist
from typing import Any

from engine.explain import odds
from engine.knowledge import witnessed
from engine.replay import Replay, undone
from events.command import GM
from events.kinds.combat import Rolled

_UNITS = {"hits": "hits", "double": "faces of best doubles", "sum": "pips"}
# How seldom dice are this far out, in either direction, and the word for it.
_VERDICTS = ((0.01, "very {}"), (0.05, "{}"), (0.2, "a little {}"))
# Totals less likely than this are dropped as they are added up, which keeps long sessions quick.
_NEGLIGIBLE = 1e-18
# Past this many possible results, over all of someone's rolls, a normal curve is close enough.
_MOST_ADDED_EXACTLY = 5_000


def luck(replay: Replay, viewer: str | None = GM) -> list[dict[str, Any]]:
    """An entry for each character and way of reading dice, without undone or unseen rolls."""
    gone = undone(replay.events)
    rolls: dict[tuple[str, str], list[tuple[int, tuple[int, ...]]]] = defaultdict(list)
    for seq, event, state in replay.steps():
        if type(event) is Rolled and event.faces and seq not in gone:
            if witnessed(state, event, viewer).get("faces") is None:
                continue
            if counts := odds.ways(state.rules, event):
                rolls[event.actor, event.reading].append((event.amount, counts))
    return [
        {"name": name, "reading": reading, "unit": unit, **_judge(rolls[name, reading])}
        for name in replay.rules.sheets
        for reading, unit in _UNITS.items()
        if (name, reading) in rolls
    ]


def unseen_rollers(replay: Replay, viewer: str | None) -> list[str]:
    """Those who made rolls that `luck` leaves out because the viewer did not see the dice."""
    gone = undone(replay.events)
    rolls = (
        witnessed(state, event, viewer)
        for seq, event, state in replay.steps()
        if type(event) is Rolled and seq not in gone
    )
    return list(dict.fromkeys(r["actor"] for r in rolls if "actor" in r and r["faces"] is None))


def _judge(rolls: list[tuple[int, tuple[int, ...]]]) -> dict[str, Any]:
    total = sum(amount for amount, _ in rolls)
    pools = [counts for _, counts in rolls]
    is_short = sum(map(len, pools)) <= _MOST_ADDED_EXACTLY
    expected, as_high, as_low = (_exact if is_short else _approximate)(pools, total)
    direction = "lucky" if as_high < as_low else "unlucky"
    verdicts = (word for rarity, word in _VERDICTS if 2 * min(as_high, as_low) < rarity)
    return {
        "rolls": len(rolls),
        "total": total,
        "expected": expected,
        "chance_as_high": as_high,
        "chance_as_low": as_low,
        "verdict": next(verdicts, "ordinary").format(direction),
    }


def _exact(pools: list[tuple[int, ...]], total: int) -> tuple[float, float, float]:
    """The expected total, and the chances of one as high as `total` and of one as low."""
    chances = {0: 1.0}
    for counts in pools:
        chances = _add(chances, counts)
    return (
        sum(result * chance for result, chance in chances.items()),
        min(sum(chance for result, chance in chances.items() if result >= total), 1.0),
        min(sum(chance for result, chance in chances.items() if result <= total), 1.0),
    )


def _approximate(pools: list[tuple[int, ...]], total: int) -> tuple[float, float, float]:
    mean = variance = 0.0
    for counts in pools:
        chances = _add({0: 1.0}, counts).items()
        middle = sum(result * chance for result, chance in chances)
        mean += middle
        variance += sum((result - middle) ** 2 * chance for result, chance in chances)
    # Dice that always hit have no spread at all, which the curve cannot take.
    curve = NormalDist(mean, variance**0.5 or 1e-9)
    return mean, 1 - curve.cdf(total - 0.5), curve.cdf(total + 0.5)


def _add(chances: dict[int, float], counts: tuple[int, ...]) -> dict[int, float]:
    throws = sum(counts)
    added: dict[int, float] = defaultdict(float)
    for result, count in enumerate(counts):
        share = count / throws
        for total, chance in chances.items():
            added[total + result] += chance * share
    return {total: chance for total, chance in added.items() if chance > _NEGLIGIBLE}
