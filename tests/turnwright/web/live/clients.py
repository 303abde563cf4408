"""A table as its users reach it: over HTTP, and over its WebSocket."""

import json
import time
from contextlib import asynccontextmanager

from trio_websocket import open_websocket_url

from tests.actors.live.tables import eager

# One hero and one orc. The orc's HP, Energy, type, power and unused ability are easy to spot.
DUEL = """
rules = "rings"
options.core.round_cap = {rounds}
board = {{ size = [8, 5], walls = [[6, 0, 6, 1]] }}
team.heroes = {{ players = true }}
team.orcs = {{}}
ability.sword = {{ kind = "attack", roll = ["might"], damage = 3 }}
ability.zebrafang = {{ kind = "attack", roll = ["might"], uses = 0 }}
ability.club = {{ kind = "attack", roll = ["might", "brawl"], damage = 1 }}

[character.Asha]
team = "heroes"
at = [{hero_x}, 2]
hp = 900
initiative = 9
stats = {{ might = 8 }}
abilities = ["sword"]

[character."<b>Orc</b>"]
team = "orcs"
at = [3, 2]
hp = {orc_hp}
energy = 777001
type = "zebrafolk"
powers = ["zebrastripes"]
stats = {{ might = 2, wits = 3 }}
skills = {{ brawl = 1 }}
abilities = ["club", "zebrafang"]
"""
ORC = "<b>Orc</b>"


def duel(rounds=50, orc_hp=777_900, hero_x=1):
    return DUEL.format(rounds=rounds, orc_hp=orc_hp, hero_x=hero_x)


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Table:
    def __init__(self, service, token=None, **asked):
        self.service = service
        opened = service.http.post("/api/tables", json=asked, headers=bearer(token))
        assert opened.status_code == 200, opened.text
        self.opened = opened.json()
        self.session, self.gm = self.opened["session"], self.opened["gm_token"]
        self.seats = self.opened["seats"]
        self.address = f"/api/tables/{self.session}"

    def get(self, token=None):
        return self.service.http.get(self.address, headers=bearer(token))

    def post(self, token, seq, command):
        order = {"seq": seq, "command": command}
        return self.service.http.post(f"{self.address}/commands", json=order, headers=bearer(token))

    def give(self, token, **command):
        return self.post(token, self.get(token).json()["seq"], command)

    def turn(self, token):
        """The view once that seat can act, or the session has ended."""
        for _ in range(6000):
            view = self.get(token).json()
            if view["commands"] or view["ended"]:
                return view
            time.sleep(0.02)
        raise AssertionError("the turn never came")

    def play(self, token, commands=10_000):
        for _ in range(commands):
            view = self.turn(token)
            if view["ended"]:
                break
            self.post(token, view["seq"], eager(view["commands"])).raise_for_status()
        return self.turn(token)

    @asynccontextmanager
    async def socket(self, **hello):
        url = f"{self.service.url.replace('http', 'ws')}{self.address}/socket"
        async with open_websocket_url(url) as socket:
            await socket.send_message(json.dumps(hello))
            yield socket


async def until_view(socket, seq=0):
    """Every message up to the first view that has come as far as `seq`."""
    messages = []
    while not messages or messages[-1]["type"] != "view" or messages[-1]["seq"] < seq:
        messages.append(json.loads(await socket.get_message()))
    return messages
