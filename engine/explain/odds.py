"""Chances in words."""

from fractions import Fraction


def percent(chance: Fraction | float) -> str:
    """Never rounded to certain or to impossible."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")
