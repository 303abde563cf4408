"""Small turns of phrase that conditions and stories share."""

from collections.abc import Iterable

from events.event import Point, Terms


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def place(spot: Point) -> str:
    return f"({spot[0]}, {spot[1]})"


def summed(terms: Terms) -> str:
    """Such as "might 3 + melee 2 − threat 1"."""
    text = " ".join(f"{'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in terms)
    return text.removeprefix("+ ") or "nothing"


def spoken(name: str) -> str:
    """A field, a status or a resource as people say it."""
    special = {
        "hp": "HP",
        "mp": "MP",
        "psp": "PSP",
        "xp": "XP",
        "luck": "LUCK",
        "max_hp": "maximum HP",
    }
    special |= {"temp_hp": "temporary HP", "max_energy": "maximum Energy", "agonie": "in Agonie"}
    if name in ("energy", "karma", "mastery", "potential"):
        return name.capitalize()
    return special.get(name, name.replace("_", " "))
