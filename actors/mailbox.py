"""How one Trio task wakes another."""

from typing import Generic, TypeVar

import trio
from trio.lowlevel import Abort, Task, current_task, reschedule, wait_task_rescheduled

Message = TypeVar("Message")


class Mailbox(Generic[Message]):
    """Room for one message, to one reader.

    A memory channel would do, but its queues and checks cost a playtest a twentieth of its time.
    """

    __slots__ = ("_messages", "_reader")

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._reader: Task | None = None

    def send(self, message: Message) -> None:
        if self._messages:
            raise trio.WouldBlock
        self._messages.append(message)
        if reader := self._reader:
            self._reader = None
            reschedule(reader)

    async def receive(self) -> Message:
        if self._messages:
            await trio.lowlevel.checkpoint()
        else:
            self._reader = current_task()
            await wait_task_rescheduled(self._stop_waiting)
        return self._messages.pop()

    def _stop_waiting(self, _: object) -> Abort:
        self._reader = None
        return Abort.SUCCEEDED
