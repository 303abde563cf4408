"""Ways to open and play a live table in a test."""

import msgspec
import trio

from actors.live.moves import Move
from actors.live.seats import make_charter
from engine.scenario.load import load


async def open_table(host, seats, scenario="rings-mirror", overrides=(), **options):
    rules = load(scenario, overrides)
    charter, _ = make_charter(rules, seats, **options)
    table = await host.open(rules, charter)
    return table, {seat.name: seat for seat in (charter.gm, *charter.seats)}


def eager(commands):
    """Fights if it can, so that a session ends."""
    for action in ("attack", "cast", "end"):
        for command in commands:
            if command["action"] == action:
                return command
    raise AssertionError("ending the turn is always legal")


async def give(table, seat, **move):
    return await table.give(seat, table.record.seq, msgspec.convert(move, Move))


async def until(record, holds):
    with trio.fail_after(120):
        while not holds():
            await record.changed.wait()


async def play_to_the_end(table):
    record = table.record
    while True:
        await until(record, lambda: record.ended or record.awaited())
        await record.settled()
        if record.ended:
            return
        seat = record.awaited()
        await give(table, seat, **eager(record.outlook(seat)["commands"]))
