"""Any scenario as a PettingZoo environment, for reinforcement learning."""

try:
    from turnwright.pettingzoo.environment import Environment, env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}. Install the extra: turnwright[pettingzoo]") from None

__all__ = ["Environment", "env"]
