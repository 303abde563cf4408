"""Judging a row that has a reading such as "3 hits", or no dice, over every throw that fits it."""
