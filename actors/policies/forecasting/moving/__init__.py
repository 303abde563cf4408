"""Where to stand, and what it costs to get there."""
