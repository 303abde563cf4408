"""Boards: squares for RINGS, centimetres for Ruins."""
