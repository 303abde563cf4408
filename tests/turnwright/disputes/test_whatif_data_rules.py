"""What-ifs in games with offers, and under other data rules."""

import pytest

from engine.kernel.replay import Replay
from events.errors import TurnwrightError
from events.kinds.effects import Offered, Triggered
from tests.engine.audit.data_tables import PARRY, RIPOSTE, in_the_yard
from tests.engine.effects.support import D20
from tests.support import only
from tests.tables import played, stored
from tests.turnwright.disputes.fights import words
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

HIT = "Ann,use,Rex,sword,,10 / 7"
PARRIED = "Rex,react,,parry"


def branch_of(store, *rows, rules=(D20, PARRY), **asked):
    result = whatif(store, stored(store, in_the_yard(*rules)(*rows).game), **asked)
    assert verify(store)["faults"] == []
    return result, words(result["branch"])


@pytest.mark.parametrize("place", [{"line": 2}, {"turn": 1}])
@pytest.mark.parametrize("answer", [PARRIED, "react,,parry"])
def test_what_if_he_had_parried(store, place, answer):
    result, story = branch_of(store, HIT, command=answer, **place)
    assert story[:2] == ["Rex reacts with parry.", "The attack misses Rex: 13 against 14."]
    assert "Rex loses 7 HP to sword, leaving 13." in words(result["original"])


@pytest.mark.parametrize("line", [2, 3])
def test_without_the_parry_the_tables_own_damage_die_counts(store, line):
    _, story = branch_of(store, HIT, PARRIED, line=line, command="Rex,decline")
    assert story[0] == "Rex lets it pass." and "Rex loses 7 HP to sword, leaving 13." in story


def test_an_answer_needs_an_offer_and_an_offer_needs_an_answer(store):
    with pytest.raises(TurnwrightError, match="Rex is not offered that"):
        branch_of(store, "Ann,use,Rex,sword,,2", line=2, command=PARRIED)
    with pytest.raises(TurnwrightError, match="Play waits for"):
        branch_of(store, HIT, PARRIED, line=3, command="Ann,use,Rex,sword")


def test_a_reaction_that_is_switched_off_is_left_out_and_later_rows_are_kept(store):
    rows = HIT, PARRIED, "Ann,use,Rex,sword,,19 / 2"
    result, story = branch_of(store, *rows, line=2, overrides=["trait.parry.enabled=false"])
    assert "Rex loses 2 HP to sword, leaving 11." in story
    assert "to its end" in result["notes"][1]


def test_an_offer_that_only_the_branch_has_is_left_to_policies_or_let_pass(store):
    rules = D20, PARRY, "trait.parry.enabled = false"
    rows, asked = (HIT, "Ann,use,Rex,sword,,19 / 2"), ["trait.parry.enabled=true"]
    result, story = branch_of(store, *rows, rules=rules, line=2, overrides=asked)
    assert "offers a choice that the record did not" in result["notes"][1]
    assert story[2:4] == ["Rex may react with parry.", "Rex reacts with parry."]

    # On the way to a later action that is changed too, nobody takes it.
    _, story = branch_of(store, *rows, rules=rules, line=3, overrides=asked, command="end")
    assert not any("Refused" in line for line in story)


def test_any_number_of_a_rule_can_be_changed(store):
    rows = "Ann,use,Rex,sword,,12 / 7", PARRIED
    result, story = branch_of(store, *rows, line=2, overrides=["trait.parry.do.add=4"])
    assert "The attack misses Rex: 15 against 16." in story
    result, _ = branch_of(store, *rows, line=2, overrides=["trait.parry.do.add=2"])
    assert result["change"] == "nothing"


@pytest.mark.parametrize(
    ("override", "complaint"),
    [
        ("character.Rex.hp=3", "can change only options"),
        ("trait.parri.enabled=false", "parry"),
        ("status.asleep.down=false", "what their sheets hold"),
    ],
)
def test_what_a_branch_cannot_change(store, override, complaint):
    with pytest.raises(TurnwrightError, match=complaint):
        branch_of(
            store,
            HIT,
            rules=(D20, PARRY, "status.asleep.down = true"),
            line=2,
            overrides=[override],
        )


def test_a_reaction_out_of_reach_is_set_against_the_rules(store):
    rows = "Ann,move,,,0 2", "Ann,attack,Rex,bow,,4 4", "Rex,react,,riposte,,4 4"
    result, _ = branch_of(store, *rows, rules=(RIPOSTE,), line=4, by_the_rules=True, count=0)
    assert any(line.startswith("Ann loses 3 HP") for line in words(result["original"]))
    assert "Refused under core.range" in words(result["branch"])[0]


def test_a_played_boss_fight_branches_at_an_offer_and_without_a_rule(store):
    game = played("rings-boss")
    session = stored(store, game)
    seq = next(s for s, e in enumerate(game.events) if type(e) is Offered)
    other = "decline" if game.events[seq + 1].action == "react" else "react,,riposte"
    result = whatif(store, session, seq=seq, command=other)
    assert (result["seq"], result["change"], result["same"]) == (seq + 1, "command", False)

    result = whatif(store, session, turn=1, overrides=["rule.flanking.enabled=false"])
    events = Replay(store.load(result["session"]).log).events
    assert "rule.flanking" in {event.rule for event in only(Triggered, game.events)}
    assert "rule.flanking" not in {event.rule for event in only(Triggered, events)}
    assert verify(store)["faults"] == []


@pytest.mark.parametrize("result", ["damage=7", ""])
def test_by_the_rules_a_miss_keeps_its_own_dice(store, result):
    row = f"Ann,use,Rex,sword,,2 / 7,{result}"
    found, story = branch_of(store, row, rules=(D20,), line=2, by_the_rules=True, count=0)
    assert "The attack misses Rex: 5 against 12." in story
    assert "anew" not in str(found)
