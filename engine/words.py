"""Small turns of phrase that conditions, stories and reports share."""

from collections.abc import Iterable
from fractions import Fraction

from events.event import Point, Terms


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def tallied(count: int, one: str) -> str:
    """For a report's large numbers, such as "2,000 sessions"."""
    return f"{count:,} {one if count == 1 else one + 's'}"


def from_the_first(sessions: int) -> str:
    return (
        " From the first session." if sessions == 1 else f" From the first {sessions:,} sessions."
    )


def place(spot: Point) -> str:
    return f"({spot[0]}, {spot[1]})"


def summed(terms: Terms) -> str:
    """Such as "might 3 + melee 2 − cover 1"."""
    text = " ".join(f"{'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in terms)
    return text.removeprefix("+ ") or "nothing"


def spaced(name: str) -> str:
    """For a name that has no label."""
    return name.replace("_", " ")


def clock(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [counted(hours, "hour")] if hours else []
    return " ".join(parts if hours and not rest else [*parts, counted(rest, "minute")])


def per_session(times: int | None, sessions: int) -> str:
    """A mean, which is never rounded to nothing."""
    if not times:
        return "" if times is None else "never"
    return f"{times / sessions:.2f}" if times / sessions >= 0.005 else "<0.01"


def percent(chance: Fraction | float) -> str:
    """Never rounded to certain or to impossible."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")
