"""Small turns of phrase that conditions and stories share."""

from collections.abc import Iterable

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
