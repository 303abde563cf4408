"""A world that one character could believe in: what they know, and guesses for the rest."""
