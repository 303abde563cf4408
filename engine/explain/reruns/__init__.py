"""Plays a logged command again, to learn from the rules what its rolls meant.

A log holds only the name of a way to read dice, and only the total that an attempt came to. The
rules hand the dice the reading itself, and with other faces they show what else could have come.
"""
