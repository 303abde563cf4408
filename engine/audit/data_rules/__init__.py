"""Judging a row under data rules, where offers may break into it and rolls may go unwritten."""
