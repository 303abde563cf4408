"""At a violation, the table's version is set against the rules'."""

import pytest

import turnwright
from events.errors import TurnwrightError
from tests.support import SCENARIOS
from tests.tables import sheet
from tests.turnwright.disputes.fights import DUEL, HIT, MISS, table, words
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

# Each lets the table fell the Boar, where the rules would not.
VIOLATIONS = {
    "a wrong sum": (MISS, MISS, f"{HIT},damage=4"),
    "a fourth action": (MISS, MISS, MISS, "Ila,attack,Boar,axe,,6 6 6"),
    "too many dice": (MISS, MISS, "Ila,attack,Boar,axe,,6 6 6 6"),
    "a hit that the dice deny": (MISS, MISS, f"{MISS},hit=yes;damage=4"),
}


@pytest.mark.parametrize("rows", VIOLATIONS.values(), ids=VIOLATIONS)
def test_the_answer_is_the_same_whether_or_not_the_audit_let_it_stand(store, rows):
    strict, lenient = (
        whatif(store, table(store, *rows, apply=apply), by_the_rules=True, count=40)
        for apply in (False, True)
    )
    assert strict["chances"] == lenient["chances"]
    assert strict["mattered"] and strict["chances"]["teams"]["wardens"]["unchanged"] == 1
    assert (strict["original"]["title"], strict["original"]["winner"]) == ("As played", "wardens")
    assert (strict["branch"]["title"], strict["line"]) == ("By the rules", len(rows) + 1)
    assert verify(store)["faults"] == []


def test_earlier_violations_stand_in_both_lines(store):
    session = table(store, f"{MISS},damage=2", f"{MISS},damage=2")
    result = whatif(store, session, line=3, count=0)
    assert result["original"]["winner"] == "wardens"
    branch, parent = store.load(result["session"]), store.load(session)
    shared = branch.parent_seq
    assert shared < result["seq"] and branch.log.events()[:shared] == parent.log.events()[:shared]


def test_a_violation_that_follows_from_another_leads_to_its_cause(store):
    rows = ("Ila,move,,,14 2", "Ila,attack,Boar,axe,,6 6 6")
    result = whatif(store, table(store, *rows, overrides=["Boar.at=[15, 2]"]), line=3, count=0)
    assert result["line"] == 2 and "only because of line 2" in result["notes"][0]


def test_a_wrong_sum_that_the_later_rows_make_up_for_did_not_matter(store):
    session = table(store, f"{MISS},damage=1", "Ila,attack,Boar,axe,,6 6 6")
    assert "wardens wins either way" in whatif(store, session, line=2)["verdict"]


def test_a_wrong_sum_is_followed_to_the_later_row_that_it_decides(store):
    session = table(store, f"{MISS},damage=1", MISS, HIT)
    result = whatif(store, session, line=2, count=40)
    assert "as far as line 4" in result["notes"][1] and result["mattered"]


def test_later_rows_do_not_acquit_a_call_that_took_a_choice_away(store):
    """By the rules Ila's LUCK is unspent, and she could have thrown her last miss again."""
    rows = (f"{MISS},Ila.luck=0", MISS, MISS, "Boar,attack,Ila,axe,,6 6 6")
    result = whatif(store, table(store, *rows, overrides=["Ila.luck=1"]), line=2, count=3)
    assert result["chances"]["count"] == 3 and "either way" not in result["verdict"]


def test_wrong_dice_are_thrown_again_by_the_rules(store):
    result = whatif(store, table(store, "Ila,attack,Boar,axe,,6 6 6 6"), line=2, count=0)
    again = [line for line in result["branch"]["story"] if not line["by_policies"]]
    assert again[1]["words"] == "Ila attacks Boar with axe."
    assert "Refused under core.dice_count" in words(result["branch"])[0]


@pytest.mark.parametrize(
    ("rows", "line", "message"),
    [
        (("Ila,attack,Boar,axe",), 2, "version of line 2 cannot be played"),
        ((f"{HIT},Boar.hp=999",), 2, "no ruling can give"),
        ((f"{MISS},hit=yes",), 2, "write what came of it"),
        ((f"{HIT},damage=1", "GM,undo"), 2, "took line 2 back"),
        ((MISS, f"{HIT},damage=1"), 2, "found fault with line 3"),
    ],
)
def test_where_there_are_no_two_versions_it_says_why(store, rows, line, message):
    with pytest.raises(TurnwrightError, match=message):
        whatif(store, table(store, *rows), line=line, by_the_rules=True)
    assert len(store.runs()) == 1


def test_a_bare_whatif_at_a_violation_gives_the_verdict(desk):
    (desk.folder / "log.csv").write_bytes(sheet(*VIOLATIONS["a wrong sum"]))
    settings = [word for each in DUEL for word in ("--set", f"character.{each}")]
    desk.run("audit", SCENARIOS / "squares.toml", "log.csv", *settings, status=1)
    out = desk.run("whatif", "--line", 4)[0]
    assert "Table's version" in out and "200 times" in out
    assert "It mattered: by the rules, the chance of winning falls for wardens from 100%" in out


def test_python_asks_the_same_question(store):
    session = table(store, *VIOLATIONS["a wrong sum"])
    answer = turnwright.whatif(session, by_the_rules=True, sessions=40, store=store.path)
    assert answer["chances"] == whatif(store, session, line=4, count=40)["chances"]
    assert "As played: In the end team wardens wins" in repr(answer)
    [row] = turnwright.explain(session, line=4, store=store.path)
    assert (row["line"], row["verdict"]) == (4, "mismatch")
