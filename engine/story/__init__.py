"""Events as plain sentences, and the board as a small map. A mechanic tells its own events."""

from engine.story import combat, disputes, table  # noqa: F401 (they register)
from engine.story.maps import draw_map
from engine.story.purposes import declare_purpose
from engine.story.registry import Seen, narrate, tells

__all__ = ["Seen", "declare_purpose", "draw_map", "narrate", "tells"]
