"""Reads stat blocks, in the 2014 or the 2024 phrasing, as creatures in the rule language."""
