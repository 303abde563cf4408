import json
import sys
import time
from collections import Counter
from types import SimpleNamespace

import pytest
import trio
from trio_websocket import ConnectionClosed

from actors.live import limits
from actors.live.host import hosting
from events.store import Store
from tests.actors.live.tables import give, open_table
from tests.running import SOAK
from tests.turnwright.web.live.clients import Table, duel, until_view
from turnwright.web.live.socket import TableConnection
from turnwright.web.plumbing.access import Access


async def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            await socket.get_message()
    return closed.value.reason.code


async def test_a_seat_is_answered_before_the_next_view_and_catches_up_later(service):
    table = Table(service, text=duel(), seats={"heroes": "remote"})
    hero = table.seats["heroes"]
    async with table.socket(token=hero) as socket:
        [view] = await until_view(socket)
        order = json.dumps({"seq": view["seq"], "command": view["commands"][0]})
        await socket.send_message(order)
        ack, after = await until_view(socket)
        assert ack == {"type": "ack", "seq": after["seq"]}
        for message, code in ((order, "stale"), ("[", "bad_request")):
            await socket.send_message(message)
            assert json.loads(await socket.get_message())["error"]["code"] == code
    now = table.play(hero, commands=40)["seq"]
    async with table.socket(token=hero, since=after["seq"]) as socket:
        messages = await until_view(socket)
    assert messages[0]["type"] == "events"
    seqs = [event["seq"] for message in messages for event in message["events"]]
    assert seqs == list(range(after["seq"], now))


async def test_a_client_past_a_limit_is_hung_up_on(service):
    table = Table(service, text=duel(), seats={"heroes": "remote"})
    async with table.socket(token="wrong") as socket:
        assert json.loads(await socket.get_message())["error"]["status"] == 401
        assert await closing_code(socket) == 1008
    async with table.socket() as socket:
        await socket.send_message(" " * (limits.MESSAGE_BYTES + 1))
        assert await closing_code(socket) == 1009
    assert table.give(table.seats["heroes"], action="end").status_code == 200


async def test_both_sides_may_hang_up_at_the_same_moment(service):
    table = Table(service, text=duel(), seats={"heroes": "remote"})
    table.give(table.gm, action="close").raise_for_status()

    async def look_in():
        for visit in range(30):
            async with table.socket(token="wrong" if visit % 2 else None) as socket:
                if visit % 3:
                    await socket.get_message()

    async with trio.open_nursery() as nursery:
        for _ in range(8):
            nursery.start_soon(look_in)
    assert table.get().json()["ended"] and "fault" not in service.log.read_text()


@pytest.mark.soak
@pytest.mark.skipif(not SOAK, reason="It waits for a real time limit")
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux drops a stalled connection")
async def test_a_client_that_stops_reading_is_dropped_and_can_catch_up(service):
    def hung_up():
        return service.log.read_text().count('"WS"')

    # A crowd makes each view large, so that the system's buffers soon fill.
    crowd = duel().replace("size = [8, 5]", "size = [30, 30]") + "count = 190"
    table, before = Table(service, text=crowd, seats={"heroes": "remote"}), hung_up()
    async with table.socket(token=table.gm):
        for _ in range(150):
            table.post(table.gm, 0, {"action": "pause"}).raise_for_status()
        deadline = time.monotonic() + 60
        while hung_up() == before:
            assert time.monotonic() < deadline
            time.sleep(0.2)  # Not trio.sleep, which would let the client read.
    async with table.socket(token=table.gm) as socket:
        assert (await until_view(socket))[-1]["paused"]


class FakeSocket:
    """Says hello and then `chatter`. If it is `deaf`, nothing sent to it is ever taken."""

    def __init__(self, host, session, *, chatter=0, deaf=False):
        state = SimpleNamespace(host=host, access=Access(), listeners=Counter())
        self.app, self.headers = SimpleNamespace(state=state), {}
        self.path_params = {"session": session}
        self._to_say, self._deaf = 1 + chatter, deaf

    async def receive(self):
        self._to_say -= 1
        await trio.sleep(0 if self._to_say >= 0 else float("inf"))
        return {"type": "websocket.receive", "text": "{}"}

    async def send_text(self, text):
        await trio.sleep(float("inf") if self._deaf else 0)


async def test_slow_chatty_and_surplus_clients_are_dropped_and_play_goes_on(tmp_path, monkeypatch):
    async with hosting(Store(tmp_path)) as host, trio.open_nursery() as nursery:
        table, seats = await open_table(host, {"red": "remote"})
        session = table.record.session
        deaf = FakeSocket(host, session, deaf=True)
        monkeypatch.setattr(limits, "SLOW_CLIENT_SECONDS", 600)
        nursery.start_soon(TableConnection(deaf).serve)
        for _ in range(3):
            await give(table, seats["red"], action="end")
        assert deaf.app.state.listeners["all"] == 1

        monkeypatch.setattr(limits, "SLOW_CLIENT_SECONDS", 0.5)
        assert (
            "slow" in (await TableConnection(FakeSocket(host, session, deaf=True)).serve()).reason
        )
        monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
        assert (
            "many" in (await TableConnection(FakeSocket(host, session, chatter=400)).serve()).reason
        )
        monkeypatch.setattr(limits, "CONNECTIONS_A_SEAT", 1)
        surplus = FakeSocket(host, session)
        surplus.app = deaf.app
        assert (await TableConnection(surplus).serve()).code == 1013
        nursery.cancel_scope.cancel()
    assert not deaf.app.state.listeners
