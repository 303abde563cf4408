"""The commands that wait for a table, and the limits on sending them."""

from collections import defaultdict
from collections.abc import Iterator

import trio

from actors.live import limits
from actors.live.errors import OverLimitError
from actors.live.journal_writer import PendingCommand
from actors.live.moves import Move
from actors.live.permissions import stopped
from actors.live.record import TableRecord
from actors.live.seats import Seat
from events.command import GM


class Inbox:
    def __init__(self, record: TableRecord) -> None:
        self._record = record
        self._sending, self._receiving = trio.open_memory_channel[PendingCommand](
            limits.PENDING_COMMANDS
        )
        self._allowances: dict[Seat, limits.RateLimit] = defaultdict(limits.RateLimit)

    def put(self, seat: Seat, seq: int, move: Move) -> PendingCommand:
        if not self._allowances[seat].spend():
            raise OverLimitError(f"A seat may send {limits.MESSAGES_A_SECOND} commands a second.")
        usual_actor = GM if seat.kind == "gm" else self._record.to_act(seat) or GM
        order = PendingCommand(seat, seq, move.command(usual_actor))
        try:
            self._sending.send_nowait(order)
        except trio.WouldBlock:
            raise OverLimitError("Too many commands are waiting for this table.") from None
        except trio.ClosedResourceError:
            raise stopped(self._record) from None
        return order

    async def receive(self) -> PendingCommand:
        return await self._receiving.receive()

    def waiting(self) -> Iterator[PendingCommand]:
        """Takes them out one by one, and waits for no more."""
        while self._receiving.statistics().current_buffer_used:
            yield self._receiving.receive_nowait()

    def close(self) -> None:
        """Turns away the commands that wait, and any that come later."""
        self._sending.close()
        for order in self.waiting():
            order.reply(stopped(self._record))
