"""Events to state: the only code that writes it. It holds no rule, so old logs fold the same."""

from engine.evolve import campaign, combat, disputes, rings, ruins, table  # noqa: F401
from engine.evolve.registry import evolve, evolve_all, evolves

__all__ = ["evolve", "evolve_all", "evolves"]
