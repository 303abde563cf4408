"""Every rule, as mechanics: one folder for each game, and `core` for what they share."""
