import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import pytest

from events.store import Store
from tests.actors.live.tables import eager
from tests.running import SOAK
from tests.turnwright.web.live.clients import Table, duel
from tests.turnwright.web.service import running
from turnwright.operations.verify import verify

KILLS = 20 if SOAK else 3


def play_until_killed(table, acknowledged, under_way):
    token = table.seats["heroes"]
    with suppress(httpx2.TransportError):
        while not (view := table.turn(token))["ended"]:
            command = eager(view["commands"])
            table.post(token, view["seq"], command).raise_for_status()
            acknowledged.append((view["seq"], command))
            under_way.set()


@pytest.mark.soak
def test_killing_the_service_in_mid_play_loses_no_acknowledged_command(tmp_path):
    store, chance = tmp_path / "store", random.Random(7)
    acknowledged = {}
    for _ in range(KILLS):
        with running(store) as service, ThreadPoolExecutor(KILLS + 2) as players:
            # A long fight goes on through every kill, and short ones end at awkward moments.
            for rounds in (3,) if acknowledged else (1000, 3):
                text = duel(rounds, hero_x=2).replace("hp = 900", "hp = 900000")
                acknowledged[Table(service, text=text, seats={"heroes": "remote"})] = []
            under_way, plays = threading.Event(), []
            for table, commands in acknowledged.items():
                table.service = service
                plays.append(players.submit(play_until_killed, table, commands, under_way))
            assert under_way.wait(60)
            time.sleep(chance.uniform(0, 0.3))
            assert not plays[0].done()
            service.process.kill()
            for play in plays:
                play.result()

    with running(store) as service:
        for table in acknowledged:
            table.service = service
            table.give(table.gm, action="close")
            assert table.get(table.seats["heroes"]).json()["seed"]
    for table, commands in acknowledged.items():
        lines = Store(store).load(table.session).log.lines
        assert len({seq for seq, _ in commands}) == len(commands)
        for seq, command in commands:
            assert json.loads(lines[seq]).items() >= {"kind": "command", **command}.items()
    found = verify(Store(store))
    assert (found["sessions"], found["faults"]) == (KILLS + 1, [])
