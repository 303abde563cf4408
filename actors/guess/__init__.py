"""A world that one character could believe in: what they know, and guesses for the rest."""

from actors.guess.world import guess_world

__all__ = ["guess_world"]
