"""People throw their own dice, roll by roll, and the session rolls the rest."""

import pytest

from actors.live.errors import NotYoursError, RefusedError, StaleError
from actors.live.host import hosting
from actors.live.seats import make_charter
from engine.audit.judge import with_details
from engine.kernel.game import Game
from engine.kernel.knowledge import witnessed
from engine.reproduce import reproduce
from engine.scenario.load import load
from events.kinds.combat import Rolled
from events.store import Store
from tests.actors.live.tables import eager, give, open_table, until
from turnwright.operations.verify import verify

BRAWL = """
rules = "ruins"
board = { size = [40, 40] }
team = { red = {}, blue = {} }
ability.blade = { kind = "attack", roll = ["combat"], damage = 1 }

[character.Ann]
team = "red"
at = [10, 10]
hp = 30
initiative = 9
defence = 2
stats = { combat = 3 }
abilities = ["blade"]

[character.Rex]
team = "blue"
at = [12, 10]
hp = 30
defence = 4
stats = { combat = 5 }
abilities = ["blade"]
"""
STRIKE = {"action": "attack", "targets": ["Rex"], "using": ["blade"]}


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
async def host(store):
    async with hosting(store) as opened:
        yield opened


async def brawl(host, tmp_path, teams=("red", "blue"), **options):
    (path := tmp_path / "brawl.toml").write_text(BRAWL)
    rules = load(str(path))
    charter, _ = make_charter(rules, dict.fromkeys(teams, "person"), typed_dice=True, **options)
    table = await host.open(rules, charter)
    seats = {seat.name: seat for seat in (charter.gm, *charter.seats)}
    for team in teams:
        await give(table, seats[team], action="own dice")
    await until(table.record, lambda: table.record.awaited())
    return table, seats


async def throw(table, seat, faces):
    asked = table.record.outlook(seat)["roll"]["dice"]
    await give(table, seat, action="roll dice", using=[asked["request"]], dice=faces and [faces])


def rolls(record):
    return [event for event in record.events if type(event) is Rolled]


def repeats(record):
    return reproduce(Game.resume(record.header, ()), record.events) is None


async def test_own_dice_are_on_or_off_and_nothing_else(host, tmp_path):
    table, seats = await brawl(host, tmp_path)
    await give(table, seats["red"], action="own dice", using=["off"])
    with pytest.raises(RefusedError, match="'on' or 'off'"):
        await give(table, seats["red"], action="own dice", using=["no"])
    assert table.record.settings.own_dice == {"blue"}


async def test_each_roller_is_asked_in_turn_and_a_slip_stays_private(host, tmp_path):
    table, seats = await brawl(host, tmp_path)
    record, red, blue = table.record, seats["red"], seats["blue"]
    seq = await give(table, red, **STRIKE)
    first = record.outlook(red)["roll"]["dice"]
    assert (first["purpose"], first["count"], first["pool"]) == ("attack", 3, "combat 3")
    assert record.outlook(blue)["roll"]["dice"] is None and not record.outlook(red)["commands"]
    for slip, why in (([6, 6], "takes 3 dice"), ([6, 6, 7], "cannot show 7")):
        with pytest.raises(RefusedError, match=why):
            await throw(table, red, slip)
    with pytest.raises(StaleError):
        await give(table, red, **STRIKE)
    await throw(table, red, [6, 6, 1])
    for seat in (red, blue):
        with pytest.raises(StaleError):
            await give(table, seat, action="roll dice", using=[first["request"]], dice=[[1] * 4])
    assert record.seq == seq and "6 6 1" in " ".join(record.outlook(blue)["roll"]["story"])
    await throw(table, blue, [1, 2, 3, 4])
    assert [roll.faces for roll in rolls(record)] == [(6, 6, 1), (1, 2, 3, 4)]
    assert record.state.characters["Rex"].hp == 29 and repeats(record)

    # A what-if's dice take the place of those that were thrown.
    before = Game.resume(record.header, record.events[:seq])
    before.submit(with_details(record.events[seq].command, dice=((1, 2, 3), (5, 5, 5, 5))))
    assert [roll.faces for roll in rolls(before)] == [(1, 2, 3), (5, 5, 5, 5)]


async def test_a_policys_attack_asks_for_the_defence_and_the_session_rolls_its_own(
    host, store, tmp_path
):
    table, seats = await brawl(host, tmp_path, teams=["red"])
    record = table.record
    await give(table, seats["red"], action="end")
    assert record.outlook(seats["red"])["roll"]["dice"]["purpose"] == "defence"
    await throw(table, seats["red"], [6, 6])
    attack, defence = rolls(record)[-2:]
    assert (attack.actor, len(attack.faces), defence.faces) == ("Rex", 5, (6, 6))
    await give(table, seats["GM"], action="close")
    found = verify(store, record.session)
    assert found["reproduced"] and found["rolls"] == {"derived": len(rolls(record)) - 1, "typed": 1}


async def test_a_pause_keeps_a_request_and_an_undo_drops_its_command(host, tmp_path):
    table, seats = await brawl(host, tmp_path)
    record, seq = table.record, table.record.seq
    await give(table, seats["red"], **STRIKE)
    await throw(table, seats["red"], [6, 6, 6])
    await give(table, seats["GM"], action="pause")
    await until(record, lambda: record.request)
    assert record.request.roller == "Rex"
    await give(table, seats["GM"], action="undo")
    assert record.seq == seq
    await give(table, seats["red"], **STRIKE)
    assert record.request.roller == "Ann"


async def test_the_session_rolls_when_asked_to_or_when_time_runs_out(host, tmp_path):
    table, seats = await brawl(host, tmp_path, turn_seconds=0.1)
    await give(table, seats["GM"], action="pause")
    await until(table.record, lambda: table.record.chooser(seats["red"]))
    await give(table, seats["red"], **STRIKE)
    await throw(table, seats["red"], None)
    seq = table.record.seq
    await give(table, seats["GM"], action="resume")
    await until(table.record, lambda: table.record.seq > seq)
    assert table.record.events[seq].details is None and repeats(table.record)


@pytest.mark.parametrize("scenario", ["rings-boss", "5e-goblins"])
async def test_every_roll_of_a_seat_shows_what_it_threw(host, scenario):
    rules = load(scenario)
    team = next(name for name, each in rules.scenario.team.items() if each.players)
    table, seats = await open_table(host, {team: "person"}, scenario, typed_dice=True)
    record, seat = table.record, seats[team]
    await give(table, seat, action="own dice")
    await until(record, record.awaited)
    start = record.seq

    def own_rolls():
        own = (e for e in record.events[start:] if type(e) is Rolled and e.faces)
        return [e for e in own if record.charter.seat_of(record.state, e.actor)]

    while len(own_rolls()) < 6:
        await until(record, record.awaited)
        view = record.outlook(seat)
        if view["roll"]:
            dice = view["roll"]["dice"]
            await throw(table, seat, [dice["sides"] - 1] * dice["count"])
        else:
            aimed = [each for each in view["commands"] if each["targets"] and each["using"]]
            commands = view["commands"]
            await give(
                table, seat, **(commands[0] if view["offer"] else [*aimed, eager(commands)][0])
            )
    assert all(set(roll.faces) == {roll.sides - 1} for roll in own_rolls())
    assert repeats(record)
    assert "thrown" not in repr([witnessed(record.state, e, None) for e in record.events[start:]])


async def test_own_dice_need_a_table_that_takes_them(host):
    table, seats = await open_table(host, {"red": "person"})
    with pytest.raises(NotYoursError):
        await give(table, seats["red"], action="own dice")


async def test_a_pause_and_own_dice_outlast_a_restart(store, tmp_path):
    async with hosting(store) as first:
        table, seats = await brawl(first, tmp_path, teams=["red"])
        await give(table, seats["GM"], action="pause")
    async with hosting(store) as second:
        table = second.table(table.record.session)
        view = table.record.outlook(seats["red"])
        assert view["paused"] and view["own_dice"]
        await give(table, seats["GM"], action="close")
    assert not list(store.path.glob("journals/*.settings"))
