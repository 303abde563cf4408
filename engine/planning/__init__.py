"""What a game's advice to the built-in policies is written against. It knows no game."""
