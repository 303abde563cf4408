"""Playing a command among stand-ins on made-up dice, and keeping what came of it."""
