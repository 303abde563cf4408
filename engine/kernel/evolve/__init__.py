"""Events to state, for the kinds that every game has. A mechanic has its own kinds' evolvers."""

from engine.kernel.evolve import combat, disputes, table  # noqa: F401 (they register)
from engine.kernel.evolve.changes import end_status, put_at, reset, set_number, start_status
from engine.kernel.evolve.registry import evolve, evolve_all, evolves

__all__ = [
    "end_status",
    "evolve",
    "evolve_all",
    "evolves",
    "put_at",
    "reset",
    "set_number",
    "start_status",
]
