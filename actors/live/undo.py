"""The GM's undo at a table where policies play too."""

from actors.live.record import seat_to_act
from actors.live.seats import Charter
from engine.kernel.decide import Refusal
from engine.kernel.game import Game
from events.command import GM, Command
from events.kinds.table import Declared

# Each undo folds the whole log again, in the service's loop.
_MOST_COMMANDS = 100


def undo_to_a_choice(game: Game, charter: Charter) -> Refusal | None:
    """Take back the last choice of a seat or of the GM, with the policies' commands since.

    An undo that stopped in a policy's turn would at once be played again.
    """
    for _ in range(_MOST_COMMANDS):
        point = game.state.undo_point
        refusal = game.submit(Command(GM, "undo"))
        if point is None or game.state.undo_point is None:
            return refusal
        undone = game.events[point[0]]
        was_ruling = type(undone) is Declared and undone.actor is None
        if was_ruling or not charter.seats or seat_to_act(charter, game.state, game.events):
            break
    return None
