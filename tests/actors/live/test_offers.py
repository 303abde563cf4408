import pytest
import trio

from actors.live.errors import NotYoursError, RefusedError
from actors.live.host import hosting
from actors.live.moves import roll_to_type
from actors.live.seats import make_charter
from engine.kernel.game import Game
from engine.reproduce import reproduce
from events.command import Command
from events.kinds.combat import Rolled
from events.kinds.effects import Answered, Triggered
from events.kinds.table import Declared, Refused
from events.store import Store
from tests.actors.conversations import FLINCH, RIPOSTE, STRIKE, SUMMONS
from tests.actors.live.tables import give, until
from tests.engine.effects.support import rules_with
from tests.support import only

BOTH = {"party": "person", "foes": "person"}
REACT = {"action": "react", "using": ["riposte"]}


@pytest.fixture
async def host(tmp_path):
    async with hosting(Store(tmp_path / "store")) as started:
        yield started


async def seated(host, *texts, players=BOTH, **options):
    rules = rules_with(*texts)
    charter, _ = make_charter(rules, players, **options)
    table = await host.open(rules, charter)
    return table, {seat.name: seat for seat in (charter.gm, charter.audience, *charter.seats)}


async def asked(host, *texts, **options):
    table, seats = await seated(host, RIPOSTE, *texts, **options)
    await give(table, seats["party"], **STRIKE)
    assert table.record.awaited() == seats["foes"]
    return table, seats


def repeats(record):
    return not reproduce(Game.resume(record.header, ()), record.events)


async def test_the_seat_that_is_asked_gets_a_prompt_and_others_only_wait(host):
    table, seats = await asked(host, turn_seconds=600)
    table.welcome(seats["foes"])
    own = table.record.outlook(seats["foes"])
    assert (own["to_act"], own["offer"]["happening"]) == ("Rex", "Ann has hit Rex with sword.")
    assert own["offer"]["options"] == [
        {"name": "riposte", "says": "He answers a hit with his sword.", "price": "1 reaction"}
    ]
    assert [each["action"] for each in own["commands"]] == ["decline", "react"]
    assert own["seconds_left"] and table.record.outlook(seats["GM"])["offer"] == own["offer"]
    for name in ("party", "spectator"):
        other = table.record.outlook(seats[name])
        assert (other["waiting"], other["to_act"], other["commands"]) == (True, "Ann", [])
        assert other["offer"] is other["waiting_for"] is other["seconds_left"] is None
    assert table.record.summary()["to_act"] == "Ann"

    with pytest.raises(RefusedError, match=r"^Play is waiting\.$"):
        await give(table, seats["party"], action="end")
    with pytest.raises(NotYoursError):
        await give(table, seats["party"], actor="Rex", action="decline")
    await give(table, seats["foes"], **REACT)
    assert only(Triggered, table.record.events) and table.record.awaited() == seats["party"]


async def test_the_clock_gives_a_policy_one_answer_and_no_more(host):
    table, seats = await seated(host, RIPOSTE, "Rex.reactions = 2", turn_seconds=0.2)
    record = table.record
    await give(table, seats["GM"], action="pause")
    await give(table, seats["party"], **STRIKE)
    await give(table, seats["GM"], action="resume")
    await until(record, lambda: only(Answered, record.events))
    # The first that is shown after the answer, however soon Ann's own clock runs out.
    answer = next(seq for seq, each in enumerate(record.events) if type(each) is Answered)
    await until(record, lambda: record.state.turn > 1)
    timeouts = [
        (each.targets, seq > answer)
        for seq, each in enumerate(record.events)
        if type(each) is Declared and each.action == "timeout"
    ]
    assert timeouts[:2] == [(("Rex",), False), (("Ann",), True)]
    assert repeats(record)


async def test_undo_goes_back_to_the_offer_and_then_before_it(host):
    table, seats = await asked(host)
    offer = table.record.state.offer
    await give(table, seats["foes"], **REACT)
    await give(table, seats["GM"], action="undo")
    assert table.record.state.offer == offer and table.record.state.characters["Ann"].hp == 10
    await give(table, seats["GM"], action="undo")
    assert table.record.state.offer is None and table.record.state.characters["Rex"].hp == 20
    await give(table, seats["party"], **STRIKE)
    await give(table, seats["foes"], action="decline")
    assert repeats(table.record)


async def test_undo_passes_over_a_policys_answer(host):
    table, seats = await seated(host, RIPOSTE, players={"party": "person"})
    await give(table, seats["party"], **STRIKE)
    assert only(Answered, table.record.events)
    await give(table, seats["GM"], action="undo")
    assert table.record.state.taken == [] and table.record.awaited() == seats["party"]


@pytest.mark.parametrize(
    ("target", "setting", "ripostes"),
    [
        ("Rex", "hp=7", True),
        ("Rex", "reactions=0", False),
        ("Rex", "hp=0", False),
        ("Rex", "left=true", False),
        ("Ann", "at=0 7", False),
        ("Ann", "hp=0", False),
        ("Ann", "left=true", False),
    ],
)
async def test_a_ruling_leaves_the_offer_open(host, target, setting, ripostes):
    table, seats = await asked(host)
    await give(table, seats["GM"], action="set", targets=[target], using=[setting])
    assert table.record.outlook(seats["foes"])["offer"]["actor"] == "Rex"
    await give(table, seats["foes"], **REACT)
    assert any(each.actor == "Rex" for each in only(Rolled, table.record.events)) == ripostes
    await give(table, seats["party"], action="end")
    assert repeats(table.record)


async def test_the_gm_sets_a_resource_and_a_status_of_the_scenarios_own(host):
    own = 'resource.rage = { most = 5 }\nstatus.dazed.do = [{ forbid = "attack" }]'
    table, seats = await seated(host, own)
    await give(table, seats["GM"], action="set", targets=["Ann"], using=["rage=+9", "dazed=true"])
    assert table.record.outlook(seats["party"])["state"]["characters"]["Ann"]["rage"] == 5
    with pytest.raises(RefusedError, match="dazed"):
        await give(table, seats["party"], **STRIKE)
    await give(table, seats["GM"], action="set", targets=["Ann"], using=["dazed=false"])
    await give(table, seats["party"], **STRIKE)


async def test_a_restart_asks_again(tmp_path):
    store = Store(tmp_path / "store")
    async with hosting(store) as host:
        table, seats = await asked(host)
        before = table.record.outlook(seats["foes"])
    async with hosting(store) as host:
        table = host.table(before["session"])
        assert table.record.outlook(seats["foes"]) == before
        with trio.fail_after(60):
            await give(table, seats["foes"], **REACT)
        assert only(Triggered, table.record.events) and repeats(table.record)


@pytest.mark.parametrize(
    ("players", "seat"),
    [
        ({"Ann": "person", "party": "person"}, "Ann"),
        ({"Bo": "person", "party": "person"}, "party"),
        ({"Ann": "person", "Wolf": "person"}, "Wolf"),
    ],
)
async def test_the_summoned_go_to_their_summoners_seat(host, players, seat):
    table, seats = await seated(host, SUMMONS, players=players)
    for move in ({"action": "use", "using": ["call"]}, {"action": "end"}):
        await give(table, table.record.awaited(), **move)
    outlook = table.record.outlook(seats[seat])
    assert (outlook["to_act"], outlook["waiting_for"]) == ("Wolf", seat) and outlook["commands"]


@pytest.mark.parametrize(("answer", "count"), [("decline", 3), ("react", 2)])
async def test_typed_dice_betray_no_reaction_and_give_way_to_one(host, answer, count):
    table, seats = await seated(host, FLINCH, typed_dice=True)
    assert len(roll_to_type(table.record.state, Command("Ann", **STRIKE)).faces) == 3
    with pytest.raises(RefusedError, match="takes 3 dice"):
        await give(table, seats["party"], **STRIKE, dice=[[6]])
    await give(table, seats["party"], **STRIKE, dice=[[6, 6, 6]])
    assert roll_to_type(table.record.state, Command("Rex", "decline")) is None
    await give(table, seats["foes"], action=answer, using=["flinch"] * (answer == "react"))
    [roll] = only(Rolled, table.record.events)
    assert len(roll.faces) == count and (count == 2 or roll.faces == (6, 6, 6))
    assert repeats(table.record)


async def test_the_table_rolls_if_a_hidden_trait_changes_the_pool(host):
    table, seats = await seated(host, FLINCH, "trait.flinch.reaction = false", typed_dice=True)
    assert "flinch" not in repr(roll_to_type(table.record.state, Command("Ann", **STRIKE)))
    await give(table, seats["party"], **STRIKE, dice=[[6, 6, 6]])
    assert not only(Refused, table.record.events)
    assert len(only(Rolled, table.record.events)[0].faces) == 2


async def test_a_reactions_own_dice_can_be_typed(host):
    table, seats = await asked(host, typed_dice=True)
    assert (
        roll_to_type(table.record.state, Command("Rex", "react", (), ("riposte",))).actor == "Rex"
    )
    await give(table, seats["foes"], **REACT, dice=[[6, 5]])
    assert only(Rolled, table.record.events)[-1].faces == (6, 5)
