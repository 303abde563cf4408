import pytest
from attrs import evolve

from engine.records.campaign import Moment
from engine.records.checks import checks_of
from engine.records.story import tell
from events.kinds.records import DamageSeen, Die, HealingSeen, OutcomeSeen, RollSeen


def roll(amount, modifier, *dice, **more):
    dice = tuple(Die(*die) for die in dice)
    return RollSeen(actor="Ila", dice=dice, modifier=modifier, amount=amount, **more)


def attack(amount, needs, result, natural=10, target="Orc", fight=1):
    facts = {"amount": amount, "needs": needs, "result": result, "natural": natural}
    return OutcomeSeen(actor="Ila", target=target, fight=fight, **facts)


def damage(rolled, amount, *reasons, kind=DamageSeen):
    return kind(actor="Ila", target="Orc", rolled=rolled, amount=amount, reasons=reasons)


def checked(*seen, defences=None):
    return list(checks_of([Moment("run-0", *each) for each in enumerate(seen)], defences or {}))


@pytest.mark.parametrize(
    ("seen", "verdict", "words"),
    [
        (roll(17, 5, (20, 12)), "holds", "d20 (12) + 5 makes 17."),
        (roll(18, 5, (20, 12)), "wrong", "d20 (12) + 5 makes 17, and not 18."),
        (roll(14, 5, (20, 12), (20, 3, False), (4, 3, True, True)), "holds", "3 dropped) − d4 (3)"),
        (roll(13, 0, (6, None), (6, None)), "wrong", "makes 2 to 12, and not 13"),
        (roll(12, 0, (6, None), (6, None)), "unchecked", "could give that total"),
        (roll(17, 5, (20, 12), worked_back=True), "unchecked", "worked back"),
        (roll(17, None, (20, 12)), "unchecked", "what was added"),
        (roll(17, 5, (20, 12, None), (20, 4, None)), "unchecked", "which dice counted"),
        (roll(None, 5, (20, 12)), "unchecked", "no total"),
        (roll(4, 0), "unchecked", "no dice"),
        (attack(15, 15, "success"), "holds", "15 reaches AC 15."),
        (attack(14, 15, "success"), "wrong", "14 is short of AC 15, and the log has a hit."),
        (attack(15, 15, "failure"), "wrong", "the log has a miss"),
        (attack(21, 25, "critical success", 20), "holds", "the die showed 20"),
        (attack(16, 15, "failure", 1), "holds", "the die showed 1"),
        (attack(21, 25, "critical success", 19), "doubtful", "own face"),
        (attack(14, 15, "success", None), "doubtful", "own face"),
        (evolve(attack(14, 15, "success"), adjusted=True), "unchecked", "a rule changed"),
        (attack(14, None, "success"), "unchecked", "no AC"),
        (attack(14, 15, None), "unchecked", "no result"),
        (damage(7, 7), "holds", "7 was rolled"),
        (damage(7, 11), "doubtful", "7 was rolled and 11 applied"),
        (damage(7, 3), "doubtful", "That is half"),
        (damage(7, 3, "resisted"), "unchecked", "(resisted)"),
        (damage(7, 2, kind=HealingSeen), "doubtful", "full HP"),
        (damage(None, 7), "unchecked", "does not tie"),
    ],
)
def test_each_figure_gets_a_verdict_and_its_reason(seen, verdict, words):
    [check] = checked(seen)
    assert check.verdict == verdict
    assert words in check.words


def test_a_miss_above_a_hit_on_the_same_target_in_the_same_fight_is_doubtful():
    misses = (
        attack(16, None, "failure"),
        attack(13, None, "failure"),
        attack(16, None, "failure", target="Elf"),
        attack(16, None, "failure", fight=2),
        attack(16, None, "failure", natural=1),
    )
    _, first, *others = checked(attack(14, None, "success"), *misses)
    assert (first.verdict, first.words[:32]) == ("doubtful", "16 missed, though 14 hit Orc in ")
    assert {check.verdict for check in others} == {"unchecked"}


def test_a_scenarios_ac_stands_in_but_never_convicts():
    checks = checked(attack(15, None, "success"), attack(9, None, "success"), defences={"Orc": 13})
    assert [check.verdict for check in checks] == ["holds", "doubtful"]


@pytest.mark.parametrize(
    ("seen", "sentence"),
    [
        (
            roll(11, -1, (20, 12), (20, 3, False), purpose="attack", label="Bow"),
            "Ila rolls 11 to attack (Bow): d20 (12, 3 dropped) − 1.",
        ),
        (roll(None, None), "Ila rolls."),
        (roll(14, None, (12, 7), formula="2 * 1d12"), "Ila rolls 14: d12 (7), in 2 * 1d12."),
        (attack(15, 15, "success"), "Ila's attack hits Orc: 15 against AC 15."),
        (attack(None, None, None), "Ila's attack is aimed at Orc."),
        (damage(7, 3, "resisted"), "Orc takes 3 damage from Ila (7 rolled; resisted)."),
        (damage(4, 4, kind=HealingSeen), "Orc regains 4 HP from Ila."),
    ],
)
def test_a_sentence_says_only_what_the_log_gave(seen, sentence):
    assert tell(seen) == sentence
