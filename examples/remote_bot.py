"""A bot for a remote seat at a live table. It attacks when it can, and otherwise closes in.

pip install trio-websocket
TURNWRIGHT_SEAT_TOKEN=... python remote_bot.py ws://127.0.0.1:8000 SESSION
"""

import json
import math
import os
import sys

import trio
from trio_websocket import open_websocket_url


def choose(view):
    """One of `view["commands"]`, which are all legal."""
    if view["offer"]:
        # Asked for a reaction or a choice, perhaps in someone else's turn: take what is offered.
        return next(each for each in view["commands"] if each["action"] != "decline")
    characters = view["state"]["characters"]
    me = characters[view["to_act"]]
    down = {"knocked_out", "out", "agonie", "dead", "left", "surrendered"}
    foes = {
        name: other["at"]
        for name, other in characters.items()
        if other["team"] != me["team"] and other["at"] and not down & set(other["statuses"])
    }

    def gap(spot):
        return min((math.dist(spot, at) for at in foes.values()), default=0)

    def worth(command):
        if command["action"] == "attack" and set(command["targets"]) <= set(foes):
            return 1000
        if command["action"] == "move":
            return gap(me["at"]) - gap(command["to"]) - 0.1
        return 0 if command["action"] == "end" else -1000

    return max(view["commands"], key=worth)


async def play(service, session, token):
    async with open_websocket_url(f"{service}/api/tables/{session}/socket") as socket:
        await socket.send_message(json.dumps({"token": token}))
        while True:
            message = json.loads(await socket.get_message())
            if message["type"] == "error" and message["error"]["code"] not in ("stale", "refused"):
                return message["error"]["message"]
            if message["type"] == "view" and message["ended"]:
                return f"The winner is {message['winner'] or 'nobody'}."
            if message["type"] == "view" and message["commands"]:
                order = {"seq": message["seq"], "command": choose(message)}
                await socket.send_message(json.dumps(order))


if __name__ == "__main__":
    print(trio.run(play, *sys.argv[1:3], os.environ["TURNWRIGHT_SEAT_TOKEN"]))
