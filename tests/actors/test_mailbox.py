import pytest
import trio
from trio.testing import assert_checkpoints, wait_all_tasks_blocked

from actors.mailbox import Mailbox


async def test_a_message_wakes_the_reader(nursery):
    mailbox, read = Mailbox(), []

    async def reader():
        while True:
            read.append(await mailbox.receive())

    nursery.start_soon(reader)
    for message in (None, 0, "three"):
        await wait_all_tasks_blocked()
        mailbox.send(message)
    await wait_all_tasks_blocked()
    assert read == [None, 0, "three"]


async def test_one_message_waits_and_a_second_finds_no_room():
    mailbox = Mailbox()
    mailbox.send(1)
    with pytest.raises(trio.WouldBlock):
        mailbox.send(2)
    with assert_checkpoints():
        assert await mailbox.receive() == 1


async def test_a_cancelled_reader_loses_no_message(autojump_clock):
    mailbox = Mailbox()
    with trio.move_on_after(1) as waiting:
        await mailbox.receive()
    assert waiting.cancelled_caught
    mailbox.send("late")
    with trio.CancelScope() as cancelled:
        cancelled.cancel()
        await mailbox.receive()
    assert cancelled.cancelled_caught
    assert await mailbox.receive() == "late"
