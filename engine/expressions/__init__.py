"""The conditions of priority lists, such as `target.hp_share < 0.4 and me.energy >= 2`.

They look like Python, but have a small grammar of their own and can run no code.
"""

from engine.expressions.predicate import Predicate, compile_condition
from engine.expressions.terms import Lookup, Type, Value
from engine.expressions.tokens import ConditionError

__all__ = ["ConditionError", "Lookup", "Predicate", "Type", "Value", "compile_condition"]
