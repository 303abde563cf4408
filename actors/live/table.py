"""One live session. It is the policy of every actor at its Table, and finds out what each does.

Orders are taken only while an actor is choosing, so just one task ever touches the game.
"""

import time
from typing import NoReturn

import trio
from msgspec.structs import replace
from structlog.typing import FilteringBoundLogger

from actors.live import limits
from actors.live.errors import RefusedError, StaleError
from actors.live.inbox import Inbox
from actors.live.journal_writer import JournalWriter, PendingCommand
from actors.live.moves import Move, as_heard, as_playable, objection
from actors.live.own_dice import DiceRequest, OwnDice
from actors.live.permissions import (
    CONTROLS,
    OWN_DICE,
    ROLL_DICE,
    forbidden,
    require_playing,
    stopped,
)
from actors.live.policies import Policies
from actors.live.record import TableRecord, seat_to_act
from actors.live.seats import Seat
from actors.live.undo import undo_to_a_choice
from actors.live.vocabulary import as_understood
from actors.table import open_table
from actors.view import View
from actors.workers.pool import WorkerPool
from engine.kernel.game import Game
from engine.mechanics.turn_clock import time_out
from events.command import Command
from events.store.records import StoreError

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
        self._log = log
        self._game = self._recorded_game()
        self._policies = Policies(record.rules, pool)
        self._inbox = Inbox(record)
        self._dice = OwnDice()
        # The command that waits for people's dice.
        self._held: Command | None = None
        self._playing = trio.CancelScope()
        self._slice_ends = 0.0
        self._closing = self._faltered = False

    async def give(self, seat: Seat, seq: int, move: Move) -> int:
        """Returns the table's seq, once the command is in the synced journal or waits for dice."""
        require_playing(self.record, seat)
        self.welcome(seat)
        answer = await self._inbox.put(seat, seq, move).answer()
        if seat.kind == "gm" and move.action == "close":
            await self.record.settled()
        return answer

    def welcome(self, seat: Seat) -> None:
        """Someone has sat down, so their time may run."""
        if self.record.clock.seat(seat):
            self.record.announce()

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
        command = self._held or await self._ask_for_command(view)
        has_dice = command.details is not None and command.details.dice is not None
        if self.record.settings.own_dice and not has_dice:
            self._held = command
            while isinstance(
                due := self._dice.next_for(self._game, command, self._throws), DiceRequest
            ):
                await self._ask_for_dice(due)
            command = due
        self._held = None
        return command

    def _throws(self, name: str) -> bool:
        seat = self.record.charter.seat_of(self._game.state, name)
        return seat is not None and seat.name in self.record.settings.own_dice

    async def _ask_for_dice(self, request: DiceRequest) -> None:
        """When time runs out, the session rolls."""
        record = self.record
        await self._sync()
        record.request = request
        record.clock.start(None if record.paused else record.awaited())
        record.announce()
        try:
            while record.request:
                with record.clock.running_out() as waiting:
                    order = await self._inbox.receive()
                if waiting.cancelled_caught:
                    return self._dice.answer(request, None)
                await self._take(order)
        finally:
            record.request = None

    async def _ask_for_command(self, view: View) -> Command:
        record = self.record
        seat = seat_to_act(record.charter, self._game.state, self._game.events)
        record.clock.start(None if record.paused else seat)
        while seat or record.paused:
            await self._sync()
            with record.clock.running_out() as waiting:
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
            self._drop_held()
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

    def _drop_held(self) -> None:
        self._held = self.record.request = None
        self._dice.forget()

    def _recorded_game(self) -> Game:
        game = Game.resume(self.record.header, self.record.events)
        return game if game.events else game.begin()

    async def _take(self, order: PendingCommand) -> Command | None:
        """The command for the waiting actor, if this order is one."""
        game, record, command = self._game, self.record, order.command
        is_control = command.action in (CONTROLS if order.seat.kind == "gm" else (OWN_DICE,))
        if not is_control and not order.seq == record.seq == len(game.events):
            message = f"The command expects seq {order.seq}, and the table has moved on."
            order.reply(StaleError(message, record.seq))
            return None
        if error := forbidden(record, order.seat, command):
            order.reply(error)
            return None
        if order.seat.kind == "gm":
            await self._obey(order)
        elif command.action == ROLL_DICE and record.request:
            self._dice.answer(record.request, command.details)
            self._writer.taken.append(order)
            record.request = None
            return None
        elif command.action == OWN_DICE:
            await self._set_own_dice(order)
            return None
        return self._judge(order)

    def _judge(self, order: PendingCommand) -> Command | None:
        """A character's command, for their actor to play; or None if it goes no further."""
        game, record = self._game, self.record
        try:
            command = as_understood(game.state, order.command)
            refusal = objection(game.state, command)
        except Exception as error:
            # A plug-in's fault. Left to the actor, it would cost the turn and answer nobody.
            self._log.error("command not judged", action=order.command.action, exc_info=error)
            message = "The rules failed on this command. The service's log says where."
            order.reply(RefusedError(message, "core.refusal", record.seq))
            return None
        if refusal and refusal.rule == "core.dice_count" and record.rules.resolver:
            # It leaves hidden traits out of account, so a replay might not give it.
            order.reply(RefusedError(refusal.message, refusal.rule, record.seq))
            return None
        self._writer.taken.append(order)
        order.refusal = refusal and as_heard(game.state, order.command, refusal)
        # A bot's refusals go through its actor, and count towards a forfeit. A person's do not.
        if refusal and (order.seat.kind == "person" or command.details):
            game.commit(command, refusal)
            return None
        return command if refusal else as_playable(game.state, command)

    async def _obey(self, order: PendingCommand) -> NoReturn:
        action, record = order.command.action, self.record
        if action in ("pause", "resume"):
            if action == "resume":
                record.clock.seat(*record.charter.seats)
            await self._writer.keep(replace(record.settings, paused=action == "pause"), order)
            await self._hand_out_afresh()
        self._writer.taken.append(order)
        # A seat's command that waits for dice is not in the log, so to drop it is to undo it.
        is_unlogged = self._held and seat_to_act(record.charter, record.state, record.events)
        self._drop_held()
        if action == "close":
            self._closing = True
            await self._sync()
        elif action == "undo" and is_unlogged:
            pass
        elif action == "undo" and not record.paused:
            order.refusal = undo_to_a_choice(self._game, record.charter)
        else:
            order.refusal = self._game.submit(order.command)
        await self._hand_out_afresh()

    async def _set_own_dice(self, order: PendingCommand) -> None:
        record, name = self.record, order.seat.name
        seats = record.settings.own_dice
        seats = seats - {name} if order.command.using == ("off",) else seats | {name}
        await self._writer.keep(replace(record.settings, own_dice=seats), order)
        if record.request and not self._throws(record.request.roller):
            record.request = None

    async def _ask_policy(self, view: View) -> Command:
        for order in self._inbox.waiting():
            await self._take(order)
        if self._policies.is_quick(view.name):
            return self._policies.choose_here(view)
        await self._sync()
        thought = self._policies.ask_a_worker(self._writer.journal, view.name)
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
        self._writer.fail(stopped(self.record))
        self._inbox.close()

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
