"""State, how rules are declared, and the loop that decides and applies. It knows no game."""
