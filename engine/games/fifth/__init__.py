"""Fifth edition, from SRD 5.2.1. Its rules start in `5e.toml`; its content is in `library/`."""

from engine.games.fifth.encounters.encounter import Encounter
from engine.games.fifth.listing import rows as library_rows
from engine.games.fifth.statblocks import read as read_stat_blocks

__all__ = ["Encounter", "library_rows", "read_stat_blocks"]
