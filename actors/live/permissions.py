"""What each token may ask of a table, before the rules have their say."""

from actors.live.errors import NotYoursError, RefusedError, StaleError, WrongTokenError
from actors.live.record import TableRecord
from actors.live.seats import Seat
from events.command import GM, Command

# These make no event, so they need not know the seq of a table that is moving on.
CONTROLS = ("pause", "resume", "close")
GM_ACTIONS = ("undo", "set", *CONTROLS)
# A seat's, which are no actions of any game: it will throw its own dice or not, and here they are.
OWN_DICE, ROLL_DICE = "own dice", "roll dice"


def require_playing(record: TableRecord, seat: Seat) -> None:
    if seat.kind == "spectator":
        raise WrongTokenError("A command needs a seat's token or the GM's.")
    if record.ended:
        raise stopped(record)


def forbidden(
    record: TableRecord, seat: Seat, command: Command
) -> NotYoursError | RefusedError | StaleError | None:
    """Why a seat may not ask for this at all. It is not logged, or one seat could stall another."""
    state, charter, actor = record.state, record.charter, command.actor
    if seat.kind == "gm":
        if actor != GM or command.action not in GM_ACTIONS or command.details:
            return NotYoursError(f"The GM's token is for these actions: {', '.join(GM_ACTIONS)}.")
    elif command.action in (OWN_DICE, ROLL_DICE):
        if not charter.typed_dice:
            return NotYoursError("This table does not take typed dice.")
        if command.action == ROLL_DICE:
            return _not_the_dice_asked_for(record, seat, command)
        if command.using not in ((), ("on",), ("off",)):
            return RefusedError(f"'{OWN_DICE}' takes 'on' or 'off'.", "core.refusal", record.seq)
    elif record.request:
        return StaleError(f"Play waits for {record.request.roller}'s dice.", record.seq)
    elif actor not in state.characters or charter.seat_of(state, actor) != seat:
        return NotYoursError(f"The seat '{seat.name}' does not play {actor}.")
    elif command.details and not charter.typed_dice:
        return NotYoursError("This table does not take typed dice.")
    elif state.offer and actor != state.decider:
        # Whose answer it is could betray a hidden ability.
        return RefusedError("Play is waiting.", state.offer.rule, record.seq)
    elif actor != state.decider:
        return RefusedError(f"It is {state.active}'s turn.", "core.turn_order", record.seq)
    elif record.awaited() != seat:
        lost = "answers" if state.offer else "has this turn"
        return RefusedError(f"Time ran out, and a policy {lost}.", "core.turn_clock", record.seq)
    return None


def _not_the_dice_asked_for(
    record: TableRecord, seat: Seat, command: Command
) -> RefusedError | StaleError | None:
    request = record.request
    if not request or record.awaited() != seat or command.using != (str(request.number),):
        return StaleError("That roll is not asked of you now.", record.seq)
    groups = command.details.dice if command.details else None
    why = None if groups is None else request.objection(groups)
    return RefusedError(why, "core.dice_count", record.seq) if why else None


def stopped(record: TableRecord) -> StaleError:
    return StaleError(f"Play at the table {record.session} has stopped.", record.seq)
