"""A list of moments says in words which they are."""

from analytics.records.campaign import Campaign
from analytics.records.entries import What
from analytics.records.selection import MomentSelection
from engine.words import tallied

# What one entry is called, and many.
_NOUNS: dict[What, tuple[str, str]] = {
    "moments": ("moment", "moments"),
    "dice": ("known die", "known dice"),
    "unrecorded": ("unrecorded die", "unrecorded dice"),
    "lost": ("die with no face", "dice with no face"),
    "attacks": ("attack with an outcome", "attacks with an outcome"),
    "saves": ("save with an outcome", "saves with an outcome"),
    "criticals": ("critical hit", "critical hits"),
    "damage": ("blow", "blows"),
    "damage_rolled": ("damage roll", "damage rolls"),
    "healing": ("healing", "healings"),
    "healing_rolled": ("healing roll", "healing rolls"),
    "fights": ("fight", "fights"),
}


def describe_moments(
    selection: MomentSelection, entries: int, moments: int, campaign: Campaign
) -> str:
    """Such as "3 d20s showing 20 by Ash, in 2 rolls"."""
    one, many = _NOUNS[selection.what]
    if selection.what == "dice" and selection.sides:
        one, many = f"d{selection.sides}", f"d{selection.sides}s"
    titles = {evening.number: evening.title for evening in campaign.evenings}
    parts = [
        f"{entries:,} {one if entries == 1 else many}",
        selection.last is not None and "in a row",
        selection.face and f"showing {selection.face}",
        selection.rounds and f"of {tallied(selection.rounds, 'round')}",
        selection.actor and f"by {selection.actor}",
        selection.target and f"on {selection.target}",
        selection.member and f"with {selection.member}",
        selection.evening and f"in {titles.get(selection.evening, selection.evening)}",
    ]
    words = " ".join(part for part in parts if part)
    return words if entries == moments else f"{words}, in {tallied(moments, 'roll')}"
