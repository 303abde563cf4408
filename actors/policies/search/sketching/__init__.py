"""How `search` plays with scripted abilities: one deed by the rules, and the rest in a sketch.

Whole rollouts are too dear there to repeat until their luck evens out.
"""

from actors.policies.search.sketching.choosing import improve_on, is_for_a_sketch

__all__ = ["improve_on", "is_for_a_sketch"]
