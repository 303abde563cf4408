"""Groups of runs on the same dice: each kind, what they share, and their answers."""
