"""Plays one session, for callers that have no event loop of their own."""

from collections.abc import Mapping

import trio

from actors.policies.base import Policy
from actors.policies.registry import make_policies
from actors.table import open_table
from engine.kernel.game import Game


def play_out(game: Game, policies: Mapping[str, Policy] | None = None) -> Game:
    """Let the actors play from wherever the game stands to its end."""
    seats = policies or make_policies(game.rules)

    async def play() -> None:
        async with open_table(game.state.characters) as table:
            await table.play(game, seats)

    trio.run(play)
    return game
