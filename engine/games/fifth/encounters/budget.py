"""The book's XP budgets."""

from collections.abc import Sequence

LABELS = ("low", "moderate", "high")
# For one character, by level.
BUDGETS = {
    1: (50, 75, 100),
    2: (100, 150, 200),
    3: (150, 225, 400),
    4: (250, 375, 500),
    5: (500, 750, 1_100),
    6: (600, 1_000, 1_400),
    7: (750, 1_300, 1_700),
    8: (1_000, 1_700, 2_100),
    9: (1_300, 2_000, 2_600),
    10: (1_600, 2_300, 3_100),
    11: (1_900, 2_900, 4_100),
    12: (2_200, 3_700, 4_700),
    13: (2_600, 4_200, 5_400),
    14: (2_900, 4_900, 6_200),
    15: (3_300, 5_400, 7_800),
    16: (3_800, 6_100, 9_800),
    17: (4_500, 7_200, 11_700),
    18: (5_000, 8_700, 14_200),
    19: (5_500, 10_700, 17_200),
    20: (6_400, 13_200, 22_000),
}


def budgets_for(levels: Sequence[int]) -> dict[str, int]:
    rows = [BUDGETS[min(max(level, 1), max(BUDGETS))] for level in levels]
    return {label: sum(row[column] for row in rows) for column, label in enumerate(LABELS)}


def label_for(xp: int | None, budgets: dict[str, int]) -> str | None:
    """The least whose budget holds it."""
    if xp is None:
        return None
    return next((label for label, most in budgets.items() if xp <= most), "beyond")
