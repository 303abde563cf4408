"""A what-if in a player's view shows nothing that the real session kept from them."""

import json

import pytest

from events.errors import TurnwrightError
from tests.tables import audited, stored
from tests.turnwright.disputes.fights import HIT, MISS, table, words
from turnwright.operations.exchange import export_session
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

# The Boar never gets to use its one attack, and its sheet has figures that occur nowhere else.
MARKED = (
    "ability.gore={kind='attack', roll=['brawn'], damage=2}",
    "Boar.abilities=['gore']",
    "Boar.hp=7321",
    "Boar.start.hp=4",
    "Boar.energy=6547",
)
FELL = "Ila,attack,Boar,axe,,6 6 6"


def everything(store, result, viewer):
    """The answer, and the stored branch as that viewer can watch it. Ids are random."""
    seen = json.dumps(result) + export_session(store, result["session"], viewer).decode()
    return seen.replace(result["session"], "").replace(result["parent"], "")


@pytest.mark.parametrize("viewer", ["Ila", "spectator"])
def test_the_branch_stops_before_an_ability_that_was_never_seen(store, viewer):
    session = table(store, MISS, MISS, f"{MISS},damage=4", overrides=MARKED, apply=True)
    gms = everything(store, whatif(store, session, line=4, count=0), "GM")
    result = whatif(store, session, line=4, count=5, viewer=viewer)
    for mark in ("gore", "7321", "6547"):
        assert mark in gms and mark not in everything(store, result, viewer)
    assert result["chances"]["count"] == 5 and not result["branch"]["finished"]
    assert verify(store)["faults"] == []


def test_an_undecided_fight_is_not_played_on_for_a_player(store):
    result = whatif(store, table(store, MISS), line=2, dice="6 1 1", count=50, viewer="Ila")
    assert (result["chances"], result["verdict"], result["branch"]["winner"]) == (None, None, None)
    assert words(result["branch"])[-1] == "Boar loses 2 HP."


def test_later_enemies_stay_unknown(store):
    rows = ("GM,fight", "Uma,attack,Wolf,staff,,6 6", "Uma,end")
    session = stored(store, audited(*rows, scenario="journey").game)
    result = whatif(store, session, line=3, dice="1 1", count=2, viewer="Uma")
    assert "Bear" not in everything(store, result, "Uma")
    errors = set()
    for name in ("Bear", "Beer", "Zebra"):
        with pytest.raises(TurnwrightError) as raised:
            whatif(store, session, line=3, command=f"attack,{name},staff", viewer="Uma")
        errors.add(str(raised.value))
    assert len(errors) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"line": 3, "dice": "6"}, "Boar's choices and dice are hidden"),
        ({"line": 3, "command": "attack,Ila,whirl"}, "Boar's choices and dice are hidden"),
        ({"line": 2, "command": "GM,set,Boar,hp=99"}, "GM's choices and dice are hidden"),
        ({"line": 2, "command": "attack,Boar,gorr"}, "names nothing that this view knows"),
        ({"line": 2, "command": "examine,Boar"}, "hidden from Ila's view"),
        ({"line": 2, "command": "surrender,Boar,guile+charm,,6 6 / 1"}, "a sheet that you cannot"),
        ({"line": 2, "dice": "6"}, "Ila's attack roll takes 3 dice"),
    ],
)
def test_no_error_tells_of_an_opponents_sheet(store, change, message):
    session = table(store, MISS, "Boar,attack,Ila,gore,,1 1", FELL, overrides=MARKED)
    with pytest.raises(TurnwrightError, match=message):
        whatif(store, session, viewer="Ila", **change)


@pytest.mark.parametrize("guess", ["guile+tusking", "girth+charm"])
def test_a_guess_at_a_hidden_score_is_answered_as_a_made_up_word(store, guess):
    session = table(store, MISS, overrides=("Boar.skills.tusking=1", "Boar.stats.girth=1"))
    with pytest.raises(TurnwrightError, match="names nothing that this view knows"):
        whatif(store, session, line=2, command=f"surrender,Boar,{guess}", viewer="Ila")


def test_the_tables_version_does_not_name_an_ability_that_the_audit_refused(store):
    session = table(store, "Ila,move,,,0 0", "Boar,attack,Ila,gore,,1 1", overrides=MARKED)
    assert "gore" in json.dumps(whatif(store, session, line=3, count=0))
    with pytest.raises(TurnwrightError, match="hidden from Ila's view"):
        whatif(store, session, line=3, viewer="Ila")


def test_a_view_that_cannot_be_made_shows_and_stores_nothing(store):
    with pytest.raises(TurnwrightError, match="no character"):
        whatif(store, table(store, HIT), line=2, dice="1 1 1", viewer="Nobody")
    assert len(store.runs()) == 1
