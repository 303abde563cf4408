"""A fight, or a day of them, from a few words: who is meant, the map, and the XP budget."""
