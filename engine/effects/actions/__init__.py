"""The actions and conditions that data rules bring to a game."""
