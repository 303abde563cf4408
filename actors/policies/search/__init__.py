"""A player that tries its options out in a guessed world, with made-up dice."""
