"""Users' own bots: Python classes with one method, `choose(view)`."""

from actors.policies.bots.files import Bot, is_bot, logged_name, read_bots
from actors.policies.bots.policy import BotPolicy
from actors.policies.bots.view import BotView

__all__ = ["Bot", "BotPolicy", "BotView", "is_bot", "logged_name", "read_bots"]
