"""A GM with a few notes, and no map."""

import pytest

import turnwright
from engine.scenario.load import load, load_text
from tests.turnwright.disputes.fights import BOARDLESS
from turnwright.operations.ruling import Dispute, FieldError, choices, settle


@pytest.fixture
def notes(desk):
    def write(text):
        (desk.folder / "marsh.toml").write_text(BOARDLESS)
        (desk.folder / "notes.csv").write_text(f"who,action,target,using,{text}\n")
        return desk.folder / "marsh.toml", desk.folder / "notes.csv"

    return write


def test_a_note_needs_no_board_and_nothing_is_made_up_for_it(desk, notes):
    files = notes("hits,result\nWren,attack,Toad,pike,3,damage=3")
    assert "board: is missing" in desk.run("audit", *files, status=2)[1]
    audited = desk.json("audit", *files, "--no-map")
    toad = audited["state"]["characters"]["Toad"]
    assert (audited["violations"], toad["hp"], toad["at"]) == ([], 6, None)
    assert [(each["rule"], each["missing"]) for each in audited["unchecked"]] == [
        ("core.range", "map")
    ]
    story = desk.run("replay")[0]
    assert "Wren rolls 3 hits" in story
    assert "No map was kept." in story
    assert "starts at" not in story
    assert desk.json("sql", "SELECT faces, amount FROM rolls") == [{"faces": [], "amount": 3}]
    assert desk.json("verify")["reproduced"]


def test_what_if_goes_on_from_a_reading(desk, notes):
    files = notes("hits,result\nWren,attack,Toad,pike,2,damage=4")
    session = desk.json("audit", *files, "--no-map", status=1)["session"]
    branch = desk.json("whatif", session, "--line", 2, "--by-the-rules", "-n", 2)
    assert any("kept no map" in note for note in branch["notes"])
    other = desk.json("whatif", session, "--line", 2, "--dice", "6 6 6 6")
    assert any("6 6 6 6" in line["words"] for line in other["branch"]["story"])
    refusal = desk.run("whatif", session, "--line", 2, "--dice", "4 hits", status=2)[1]
    assert "only faces will do" in refusal
    assert desk.json("verify")["reproduced"]


def test_an_impossible_result_is_set_against_a_roll_thrown_anew(desk, notes):
    files = notes("result\nWren,attack,Toad,pike,damage=8")
    session = desk.json("audit", *files, "--no-map", status=1)["session"]
    branch = desk.json("whatif", session, "--line", 2, "--by-the-rules", "-n", 2)
    assert any("Toad loses 8 HP" in line["words"] for line in branch["original"]["story"])
    assert any(line["words"].startswith("Wren rolls") for line in branch["branch"]["story"])


def test_no_headline_acquits_what_was_not_checked(desk, notes, store):
    files = notes("dice,damage\nWren,attack,Toad,pike,3 hits,40")
    headline = (
        "no violations in what could be checked. 1 row not checked in full. 1 column ignored."
    )
    audited = turnwright.audit(*files, no_map=True, store=store.path)
    assert audited["ignored_columns"] == ["damage"]
    for text in (repr(audited), desk.run("audit", *files, "--no-map")[0]):
        assert text.splitlines()[0].endswith(headline)
        assert "The column 'damage' was ignored." in text


@pytest.mark.parametrize(
    ("dice", "result", "ruling", "headline"),
    [
        ("3 hits", "3", "unchecked", "No rule is broken in what could be checked."),
        ("3 hits", "miss", "violation", "That is not what the rules give."),
        ("", "4 damage", "unchecked", "That is possible, but unchecked."),
        ("", "5", "violation", "That is not what the rules give."),
    ],
)
def test_one_action_is_settled(dice, result, ruling, headline):
    rules = load_text(BOARDLESS, "marsh", no_map=True)
    settled = settle(rules, Dispute("Wren", "attack", "pike", ["Toad"], dice, result))
    assert (settled["ruling"], settled["headline"], settled["session"]) == (ruling, headline, None)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"who": "Wran"}, "who"),
        ({"using": "axe"}, "using"),
        ({"dice": "9"}, "dice"),
        ({"result": "lots"}, "result"),
        ({}, "dice"),
    ],
)
def test_a_field_that_cannot_be_read_is_named(changes, field):
    dispute = {"who": "Wren", "action": "attack", "using": "pike", "targets": ["Toad"]} | changes
    with pytest.raises(FieldError) as caught:
        settle(load_text(BOARDLESS, "marsh", no_map=True), Dispute(**dispute))
    assert caught.value.field == field


def test_an_action_of_a_campaigns_last_fight_is_set_in_that_fight():
    rules = load("caravan")
    [asha, *_, foe] = choices(rules)
    sword = asha["deeds"][0]
    dispute = Dispute("Asha", sword["action"], sword["using"], [foe["name"]], "no hits", "miss")
    assert settle(rules, dispute)["violations"] == []


def test_a_what_if_judges_no_row_by_spots_that_were_made_up(notes, store):
    files = notes("dice,result\nWren,attack,Toad,pike,,damage=5")
    apart = {"character.Wren.at": [0, 0], "character.Toad.at": [9, 9]}
    audited = turnwright.audit(*files, overrides=apart, no_map=True, store=store.path)
    asked = turnwright.whatif(audited["session"], line=2, sessions=0, store=store.path)
    refusals = [line["words"] for line in asked["branch"]["story"] if "Refused" in line["words"]]
    assert len(refusals) == 1 and "core.dice_count" in refusals[0]
