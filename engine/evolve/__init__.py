"""Events to state: the only code that writes it. It holds no rule, so old logs fold the same."""

from engine.evolve import campaign, combat, rings, ruins, table  # noqa: F401 (they register)
from engine.evolve.registry import evolve, evolves

__all__ = ["evolve", "evolves"]
