import errno
import gc
import weakref

import pytest
import trio
import trio.testing

from actors.live import limits
from actors.live import table as table_module
from actors.live.errors import NotYoursError, OverLimitError, RefusedError, StaleError
from actors.live.host import hosting
from actors.live.moves import Move
from actors.session import play_out
from engine.kernel.game import Game
from engine.kernel.knowledge import snapshot
from engine.kernel.replay import Replay, undone
from events.errors import TurnwrightError
from events.kinds.combat import Rolled
from events.kinds.table import Declared, Forfeited, Refused
from events.store import Store
from events.store.disk import Disk
from events.store.records import StoreError
from tests.actors.live.tables import give, open_table, play_to_the_end, until

BRIEF = ["options.core.round_cap=2"]
# Asha acts first, within reach of the Chief.
DUEL = {
    "scenario": "rings-ambush",
    "overrides": ["character.Asha.initiative=99", "character.Chief.at=[4, 5]"],
}
STRIKE = {"action": "attack", "targets": ["Chief"], "using": ["sword"]}


class FlakyDisk(Disk):
    failing = False

    def sync(self, path):
        if self.failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        super().sync(path)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store", disk=FlakyDisk())


@pytest.fixture
async def host(store):
    async with hosting(store) as started:
        yield started


def of_kind(record, kind):
    return [event for event in record.events if type(event) is kind]


@pytest.mark.parametrize(("scenario", "team"), [("rings-ambush", "party"), ("caravan", "guards")])
async def test_a_seat_plays_to_the_end_and_the_session_is_stored(host, store, scenario, team):
    table, seats = await open_table(host, {team: "remote"}, scenario)
    assert table.record.outlook(seats["GM"])["seed"] is None
    await play_to_the_end(table)
    stored = store.load(table.record.session)
    assert stored.outcome.finished and stored.log.events() == table.record.events
    ended = (await host.record(stored.id)).summary()
    assert ended["ended"] and ended["winner"] == stored.outcome.winner
    assert ended["seed"] == stored.log.header().seed and len(ended["seed"]) == 64
    with pytest.raises(StaleError):
        await give(table, seats[team], action="end")


@pytest.mark.parametrize("in_workers", [False, True])
async def test_policies_play_as_they_do_in_a_playtest(host, monkeypatch, in_workers):
    if in_workers:
        monkeypatch.setattr("actors.live.policies.QUICK_POLICIES", ())
    table, _ = await open_table(host, {}, overrides=BRIEF)
    record = table.record
    await until(record, lambda: record.ended)
    game = Game(record.rules, bytes.fromhex(record.header.seed)).begin()
    assert (await trio.to_thread.run_sync(play_out, game)).events == record.events


@pytest.mark.parametrize("scenario", ["rings-mirror", "rings-boss"])
async def test_tables_that_share_their_policies_play_as_they_would_alone(
    host, monkeypatch, scenario
):
    # The tables then take turns after every command.
    monkeypatch.setattr(table_module, "_SLICE_SECONDS", -1)
    monkeypatch.setattr("actors.live.policies._SLOW_SECONDS", 1000)
    records = []

    async def play():
        table, _ = await open_table(host, {}, scenario, BRIEF)
        records.append(table.record)
        await until(table.record, lambda: table.record.ended)

    async with trio.open_nursery() as nursery:
        for _ in range(3):
            nursery.start_soon(play)
    for record in records:
        game = Game(record.rules, bytes.fromhex(record.header.seed)).begin()
        assert (await trio.to_thread.run_sync(play_out, game)).events == record.events


async def test_a_table_that_has_ended_is_freed_without_a_search_for_cycles(host):
    gc.disable()
    try:
        table, _ = await open_table(host, {"red": "remote"}, overrides=BRIEF)
        await play_to_the_end(table)
        record = weakref.ref(table.record)
        del table
        await trio.testing.wait_all_tasks_blocked(0.05)
        assert record() is None
    finally:
        gc.enable()


async def test_of_several_commands_with_one_seq_only_one_applies(host):
    table, seats = await open_table(host, {"party": "remote"}, **DUEL)
    seq, answers = table.record.seq, []

    async def send():
        try:
            answers.append(await table.give(seats["party"], seq, Move("end", "Asha")))
        except StaleError:
            answers.append(None)

    async with trio.open_nursery() as nursery:
        for _ in range(5):
            nursery.start_soon(send)
    assert answers.count(None) == 4
    assert [e.action for e in of_kind(table.record, Declared) if e.actor == "Asha"] == ["end"]


@pytest.mark.parametrize(("kind", "forfeits"), [("person", 0), ("remote", 1)])
async def test_refusals_are_logged_and_only_a_bot_forfeits(host, kind, forfeits):
    table, seats = await open_table(host, {"party": kind}, **DUEL)
    for _ in range(5):
        with pytest.raises(RefusedError, match="inside a wall") as refusal:
            await give(table, seats["party"], action="move", to=[6, 2])
    assert (refusal.value.rule, refusal.value.seq) == ("core.blocked", table.record.seq)
    assert len(of_kind(table.record, Refused)) == 5
    assert len(of_kind(table.record, Forfeited)) == forfeits


async def test_a_condition_that_raises_is_answered_and_costs_no_turn(host, monkeypatch):
    table, seats = await open_table(host, {"party": "person"}, **DUEL)
    seq, broken = table.record.seq, [lambda state, actor, command: command.using[9]]
    with monkeypatch.context() as patch, trio.fail_after(30):
        patch.setitem(table.record.rules.tests, "attack", broken)
        with pytest.raises(RefusedError, match="The rules failed"):
            await give(table, seats["party"], **STRIKE)
    assert table.record.seq == seq
    assert await give(table, seats["party"], **STRIKE) > seq


async def test_a_seat_asks_only_for_its_own_characters_in_their_turn(host):
    table, seats = await open_table(host, {"Asha": "person", "party": "person"}, **DUEL)
    seq = table.record.seq
    for seat, move in [
        ("party", {"actor": "Asha", "action": "end"}),
        ("Asha", {"actor": "GM", "action": "undo"}),
        ("Asha", {**STRIKE, "dice": [[6, 6, 6, 6, 6]]}),
        ("GM", {"actor": "Asha", "action": "end"}),
        ("GM", {"action": "timeout", "targets": ["Asha"]}),
    ]:
        with pytest.raises(NotYoursError):
            await give(table, seats[seat], **move)
    with pytest.raises(RefusedError, match="It is Asha's turn"):
        await give(table, seats["party"], actor="Bram", action="end")
    assert table.record.seq == seq
    assert table.record.outlook(seats["party"])["commands"] == []


async def test_typed_dice_are_used_and_never_tell_a_hidden_pool(host):
    overrides = [
        *DUEL["overrides"],
        "options.rings.surrender_below=1.0",
        "character.Chief.start.hp=9",
    ]
    table, seats = await open_table(
        host, {"party": "person"}, "rings-ambush", overrides, typed_dice=True
    )
    with pytest.raises(RefusedError, match="takes 5 dice"):
        await give(table, seats["party"], **STRIKE, dice=[[6]])
    demand = {"action": "surrender", "targets": ["Chief"], "using": ["might", "coerce"]}
    with pytest.raises(RefusedError, match="Let the table roll"):
        await give(table, seats["party"], **demand, dice=[[6, 6, 6, 6, 6]])
    await give(table, seats["party"], **STRIKE, dice=[[6, 5, 1, 1, 2]])
    assert of_kind(table.record, Rolled)[-1].faces == (6, 5, 1, 1, 2)
    assert of_kind(table.record, Declared)[-1].details.dice == ((6, 5, 1, 1, 2),)


async def test_an_undo_goes_back_past_the_policies_to_the_seats_last_choice(host):
    table, seats = await open_table(host, {"Asha": "person"}, **DUEL)
    record = table.record
    await give(table, seats["Asha"], **STRIKE)
    before = snapshot(record.state)
    await give(table, seats["Asha"], action="end")
    await until(record, record.awaited)
    assert record.state.round == 2
    await give(table, seats["GM"], action="undo")
    assert snapshot(record.state) == before
    await give(table, seats["Asha"], action="end")


async def test_a_paused_table_undoes_one_command_and_takes_a_ruling(host):
    table, seats = await open_table(host, {"Asha": "person"}, **DUEL)
    record = table.record
    await give(table, seats["Asha"], action="end")
    await until(record, record.awaited)
    await give(table, seats["GM"], action="pause")
    await give(table, seats["GM"], action="undo")
    assert record.state.active != "Asha" and record.awaited() is None
    assert sum(type(record.events[seq]) is Declared for seq in undone(record.events)) == 1
    await give(table, seats["GM"], action="set", targets=["Asha"], using=["temp_hp=70"])
    assert record.state.characters["Asha"].temp_hp == 70 and record.awaited() is None
    await give(table, seats["GM"], action="resume")
    await until(record, record.awaited)
    assert record.state.active == "Asha"


async def test_the_clock_hands_a_silent_turn_to_the_policy(host):
    table, seats = await open_table(host, {"Asha": "person"}, **DUEL, turn_seconds=0.1)
    waiting = table.record.outlook(seats["GM"])
    assert (waiting["seconds_left"], waiting["clock_held"]) == (None, True)
    table.welcome(seats["Asha"])
    await until(table.record, lambda: table.record.state.turn > 1)
    first, second = of_kind(table.record, Declared)[1:3]
    assert (first.actor, first.action, first.targets) == (None, "timeout", ("Asha",))
    assert second.actor == "Asha" and second.action != "end"


async def test_a_failed_sync_leaves_memory_equal_to_the_journal(host, store, monkeypatch):
    monkeypatch.setattr(table_module, "_RETRY_SECONDS", 0.01)
    table, seats = await open_table(host, {"party": "person"}, **DUEL)
    before = table.record.outlook(seats["GM"])
    store.disk.failing = True
    with pytest.raises(StoreError, match="No space"):
        await give(table, seats["party"], **STRIKE)
    assert table.record.outlook(seats["GM"]) == before
    store.disk.failing = False
    await give(table, seats["party"], **STRIKE)
    await give(table, seats["GM"], action="close")
    stored = store.load(table.record.session)
    assert not stored.outcome.finished
    assert Replay(stored.log).state() == table.record.state
    assert len(of_kind(table.record, Rolled)) == 1


async def test_another_host_takes_a_table_up_where_it_stood(store):
    async with hosting(store) as first:
        table, seats = await open_table(first, {"party": "person"}, **DUEL)
        await give(table, seats["party"], **STRIKE)
        before = table.record.outlook(seats["party"])
    async with hosting(store) as second:
        resumed = second.table(table.record.session)
        assert resumed.record.outlook(resumed.record.charter.seats[0]) == before
        await play_to_the_end(resumed)


async def test_limits_and_bot_files_are_refused(host, monkeypatch):
    with pytest.raises(TurnwrightError, match="bot"):
        await open_table(host, {}, overrides=["team.blue.policy=bot.py:Bot"])
    monkeypatch.setattr(limits, "TABLES", 1)
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 2)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    table, seats = await open_table(host, {"red": "remote"})
    with pytest.raises(OverLimitError):
        await open_table(host, {"red": "remote"})
    await give(table, seats["GM"], action="pause")
    await give(table, seats["GM"], action="resume")
    with pytest.raises(OverLimitError):
        await give(table, seats["GM"], action="pause")
