"""Why things went as they did. Everything here works on a `Replay`, and returns JSON values."""

from engine.explain.actions import explain
from engine.explain.history import why
from engine.explain.luck import luck
from engine.explain.steps import Step, find_steps, select_steps

__all__ = ["Step", "explain", "find_steps", "luck", "select_steps", "why"]
