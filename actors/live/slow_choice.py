"""A slow policy's choice, worked out from the log alone so that a worker process can do it."""

from actors.memory import Memory
from actors.policies.registry import make_policy
from actors.view import View
from engine.kernel.game import Game
from events.codec import decode
from events.command import Command
from events.header import decode_header


def next_choice(header_line: bytes, lines: list[bytes], name: str) -> Command:
    """What the policy of the character `name` does after those events."""
    game = Game.resume(decode_header(header_line), [decode(line) for line in lines])
    policy = make_policy(game.rules, name, game.rules.policy_of(name))
    choice = policy.choose(View(game.state, name, Memory(game, name)))
    assert isinstance(choice, Command), "a bundled policy does not wait"
    return choice
