"""One live session. It is the policy of every actor at its Table, and finds out what each does.

Orders are taken only while an actor is choosing, so just one task ever touches the game.
"""

import time
from math import inf
from typing import NoReturn

import trio
from structlog.typing import FilteringBoundLogger

from actors.live import limits
from actors.live.errors import OverLimitError, RefusedError, StaleError
from actors.live.journal_writer import JournalWriter, PendingCommand
from actors.live.moves import Move, as_heard, as_playable, objection
from actors.live.permissions import CONTROLS, forbidden, require_playing, stopped
from actors.live.record import TableRecord, seat_to_act
from actors.live.seats import Seat
from actors.live.slow_choice import next_choice
from actors.live.undo import undo_to_a_choice
from actors.policies.base import Policy
from actors.policies.registry import make_policy
from actors.table import open_table
from actors.view import View
from actors.workers.local import QUICK_POLICIES
from actors.workers.pool import WorkerPool
from engine.kernel.game import Game
from engine.mechanics.turn_clock import time_out
from events.command import GM, Command
from events.store.records import StoreError

# The quick policies run in the service's own process, until one choice takes this much CPU.
_SLOW_SECONDS = 0.1
# Policies play on for this long before other tables get the loop, and for this many events
# before a sync. A seat's command and the policies' replies thus cost one sync together.
_SLICE_SECONDS, _BATCH_EVENTS = 0.002, 200
_POLL_SECONDS, _RETRY_SECONDS = 0.02, 1.0


class LiveTable:
    def __init__(
        self,
        record: TableRecord,
        writer: JournalWriter,
        pool: WorkerPool,
        log: FilteringBoundLogger,
    ) -> None:
        self.record = record
        self._writer = writer
        self._pool = pool
        self._log = log
        self._game = self._recorded_game()
        self._policies: dict[str, Policy] = {}
        self._slow: set[str] = set()
        self._orders, self._inbox = trio.open_memory_channel[PendingCommand](
            limits.PENDING_COMMANDS
        )
        self._allowances: dict[Seat, limits.RateLimit] = {}
        self._playing = trio.CancelScope()
        self._slice_ends = 0.0
        self._closing = self._faltered = False

    async def give(self, seat: Seat, seq: int, move: Move) -> int:
        """Returns the table's new seq, once the command is in the synced journal."""
        require_playing(self.record, seat)
        if not self._allowances.setdefault(seat, limits.RateLimit()).spend():
            raise OverLimitError(f"A seat may send {limits.MESSAGES_A_SECOND} commands a second.")
        usual_actor = GM if seat.kind == "gm" else self.record.to_act(seat) or GM
        order = PendingCommand(seat, seq, move.command(usual_actor))
        try:
            self._orders.send_nowait(order)
        except trio.WouldBlock:
            raise OverLimitError("Too many commands are waiting for this table.") from None
        except trio.ClosedResourceError:
            raise stopped(self.record) from None
        answer = await order.answer()
        if seat.kind == "gm" and move.action == "close":
            await self.record.settled()
        return answer

    async def run(self) -> None:
        """Play to the end, and move the session into the store."""
        try:
            while not self._closing:
                await self._play()
            self._turn_away()
            await self._seal()
        finally:
            self._turn_away()
            self._show_as(ended=self.record.ended)
            self._writer.journal.close()

    async def choose(self, view: View) -> Command:
        record = self.record
        seat = seat_to_act(record.charter, self._game.state, self._game.events)
        clock = record.charter.turn_seconds if seat and not record.paused else None
        record.deadline = trio.current_time() + (clock or inf)
        while seat or record.paused:
            await self._sync()
            with trio.move_on_at(record.deadline) as waiting:
                order = await self._inbox.receive()
            if waiting.cancelled_caught:
                self._game.submit(time_out(view.name, record.rules.policy_of(view.name)))
                await self._hand_out_afresh()
            self._slice_ends = time.monotonic() + _SLICE_SECONDS
            if command := await self._take(order):
                return command
        return await self._ask_policy(view)

    async def _play(self) -> None:
        """Until the session ends, or the turn has to be handed out afresh."""
        game = self._game
        with trio.CancelScope() as self._playing:
            seats = dict.fromkeys(game.state.characters, self)
            async with open_table(seats, self._keep) as table:
                await table.play(game, seats, self._log)
            self._closing = True
            await self._sync()
        if self._faltered:
            self._faltered = False
            await trio.sleep(_RETRY_SECONDS)

    async def _keep(self) -> None:
        if len(self._game.events) - self.record.seq >= _BATCH_EVENTS:
            await self._sync()
        if time.monotonic() > self._slice_ends:
            await trio.lowlevel.checkpoint()
            self._slice_ends = time.monotonic() + _SLICE_SECONDS

    async def _sync(self) -> None:
        record, writer = self.record, self._writer
        is_news = bool(writer.taken) or len(self._game.events) > record.seq
        try:
            await writer.sync(self._game)
        except StoreError as error:
            self._log.error("journal not written", cause=str(error))
            writer.fail(error)
            self._game, self._faltered, self._closing = self._recorded_game(), True, False
            await self._hand_out_afresh()
        self._closing |= record.state.phase == "over" or record.seq >= limits.EVENTS
        if self._closing:
            record.sealing = True
            await self._hand_out_afresh()
        if is_news:
            record.announce()

    async def _hand_out_afresh(self) -> NoReturn:
        self._playing.cancel()
        await trio.sleep_forever()

    def _recorded_game(self) -> Game:
        game = Game.resume(self.record.header, self.record.events)
        return game if game.events else game.begin()

    async def _take(self, order: PendingCommand) -> Command | None:
        """The command for the waiting actor, if this order is one."""
        game, record, command = self._game, self.record, order.command
        is_control = order.seat.kind == "gm" and command.action in CONTROLS
        if not is_control and not order.seq == record.seq == len(game.events):
            message = f"The command expects seq {order.seq}, and the table has moved on."
            order.reply(StaleError(message, record.seq))
            return None
        if error := forbidden(record, order.seat, command):
            order.reply(error)
            return None
        if order.seat.kind == "gm":
            self._writer.taken.append(order)
            await self._obey(order)
        refusal = objection(game.state, command)
        if refusal and refusal.rule == "core.dice_count" and record.rules.resolver:
            # It leaves hidden traits out of account, so a replay might not give it.
            order.reply(RefusedError(refusal.message, refusal.rule, record.seq))
            return None
        self._writer.taken.append(order)
        order.refusal = refusal and as_heard(game.state, command, refusal)
        # A bot's refusals go through its actor, and count towards a forfeit. A person's do not.
        if refusal and (order.seat.kind == "person" or command.details):
            game.commit(command, refusal)
            return None
        return command if refusal else as_playable(game.state, command)

    async def _obey(self, order: PendingCommand) -> NoReturn:
        action, record = order.command.action, self.record
        if action == "close":
            self._closing = True
            await self._sync()
        elif action in CONTROLS:
            record.paused = action == "pause"
        elif action == "undo" and not record.paused:
            order.refusal = undo_to_a_choice(self._game, record.charter)
        else:
            order.refusal = self._game.submit(order.command)
        await self._hand_out_afresh()

    async def _ask_policy(self, view: View) -> Command:
        name, rules = view.name, self.record.rules
        while self._inbox.statistics().current_buffer_used:
            await self._take(self._inbox.receive_nowait())
        if name in self._slow or rules.policy_of(name) not in QUICK_POLICIES:
            return await self._ask_worker(name)
        if name not in self._policies:
            self._policies[name] = make_policy(rules, name, rules.policy_of(name))
        started = time.thread_time()
        choice = self._policies[name].choose(view)
        if time.thread_time() - started > _SLOW_SECONDS:
            self._slow.add(name)
        return choice if isinstance(choice, Command) else await choice

    async def _ask_worker(self, name: str) -> Command:
        await self._sync()
        journal = self._writer.journal
        thought = self._pool.submit(next_choice, journal.header_line, [*journal.lines], name)
        try:
            while not thought.done():
                with trio.move_on_after(_POLL_SECONDS) as waiting:
                    order = await self._inbox.receive()
                if not waiting.cancelled_caught:
                    await self._take(order)
        finally:
            thought.cancel()
        return thought.result()

    def _turn_away(self) -> None:
        self._orders.close()
        self._writer.fail(stopped(self.record))
        while self._inbox.statistics().current_buffer_used:
            self._inbox.receive_nowait().reply(stopped(self.record))

    async def _seal(self) -> None:
        """A closed table shows its seed only once it is stored, or a restart would reopen it."""
        while True:
            try:
                await self._writer.seal()
            except StoreError as error:
                self._log.error("session not stored", cause=str(error))
                self._show_as(ended=False)
                await trio.sleep(10 * _RETRY_SECONDS)
            else:
                self._show_as(ended=True)
                return

    def _show_as(self, *, ended: bool) -> None:
        self.record.sealing, self.record.ended = False, ended
        self.record.announce()
