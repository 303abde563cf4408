"""A seat that guesses a hidden name is answered as if it had made the name up."""

import pytest

from actors.live.errors import RefusedError
from actors.live.host import hosting
from actors.live.vocabulary import as_understood
from engine.kernel.game import Game
from engine.kernel.knowledge import witnessed
from engine.reproduce import reproduce
from engine.scenario.load import load
from events.command import Command
from events.store import Store
from tests.actors.live.tables import give, open_table, until

CAMP = """
rules = "mixed"
board = { size = [8, 5] }
team = { party = { players = true }, foes = {} }
ability.sword = { kind = "attack", roll = ["might", "fencing"] }
ability.lesson = { kind = "attack", roll = ["might"], xp = 1 }
ability.zebrafang = { kind = "attack", roll = ["zebrabite"] }
stage = [{ rest = "offer" }, { fight = ["Rex"] }]

[character.Ann]
team = "party"
at = [1, 2]
hp = 20
initiative = 99
stats = { might = 3 }
skills = { charm = 1 }
abilities = ["sword"]
start = { mastery = 9, xp = 9, potential = 1 }

[character.Rex]
team = "foes"
at = [2, 2]
hp = 20
stats = { zebrapower = 2 }
skills = { zebracraft = 2, vitality = 1 }
abilities = ["zebrafang"]
"""


@pytest.fixture
def camp(tmp_path):
    (path := tmp_path / "camp.toml").write_text(CAMP)
    return str(path)


@pytest.fixture
async def seated(camp, tmp_path):
    async with hosting(Store(tmp_path / "store")) as host:
        table, seats = await open_table(host, {"party": "person"}, camp)
        await until(table.record, table.record.awaited)
        yield table, seats["party"]


async def learnt_from(table, seat, move, word):
    """The answer, less the word itself, and the events that the seat is then shown."""
    record, seq = table.record, table.record.seq
    using = [word if each == "?" else each for each in move["using"]]
    with pytest.raises(RefusedError) as refusal:
        await give(table, seat, **move | {"using": using})
    shown = [witnessed(record.state, event, "Ann") for event in record.events[seq:]]
    return refusal.value.rule, str(refusal.value).replace(word, "?"), shown


@pytest.mark.parametrize(
    ("phase", "move", "hidden"),
    [
        ("camp", {"action": "spend", "using": ["mastery", "?"]}, "zebracraft"),
        ("camp", {"action": "spend", "using": ["mastery", "?"]}, "zebrapower"),
        ("camp", {"action": "spend", "using": ["mastery", "?"]}, "zebrabite"),
        ("fight", {"action": "attack", "targets": ["Rex"], "using": ["?"]}, "zebrafang"),
        (
            "fight",
            {"action": "surrender", "targets": ["Rex"], "using": ["?", "charm"]},
            "zebrapower",
        ),
    ],
)
async def test_a_right_guess_is_answered_as_a_wrong_one(seated, phase, move, hidden):
    table, seat = seated
    while table.record.state.phase != phase:
        await give(table, seat, action="end")
        await until(table.record, table.record.awaited)
    right = await learnt_from(table, seat, move, hidden)
    assert right == await learnt_from(table, seat, move, f"{hidden}s")
    assert "zebra" not in repr(right)
    assert reproduce(Game.resume(table.record.header, ()), table.record.events) is None


@pytest.mark.parametrize(
    "using",
    [("mastery", "charm"), ("mastery", "fencing"), ("xp", "lesson"), ("potential", "vitality")],
)
async def test_what_is_no_secret_can_be_bought_though_a_hidden_sheet_has_it_too(seated, using):
    table, seat = seated
    await give(table, seat, action="spend", using=using)
    assert any(event.kind == "improve" for event in table.record.events)


async def test_a_slip_of_the_pen_gets_a_hint(seated):
    with pytest.raises(RefusedError, match=r"no 'chram'\. Did you mean 'charm'"):
        await give(*seated, action="spend", using=["mastery", "chram"])


def test_with_open_sheets_a_later_enemy_s_ability_is_still_unknown():
    state = Game(load("5e-day"), b"day").begin().state
    name, later = state.decider, state.characters[state.rules.casts[-1][0]]
    weapon = next(each for each in later.usable if each in state.rules.own_entries)
    right, wrong = (Command(name, "use", using=(each,)) for each in (weapon, f"{weapon}s"))
    assert not state.rules.hides_sheets
    assert as_understood(state, right) == as_understood(state, wrong)
