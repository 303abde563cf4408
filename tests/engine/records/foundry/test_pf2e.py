import pytest

from engine.records.foundry.systems.pf2e import TAKEN_BACK
from events.kinds.records import Applied, DamageSeen, Die, HealingSeen, OutcomeSeen, TurnSeen
from tests.engine.records.foundry.samples import (
    d20,
    dice,
    drawn,
    message,
    pf2e,
    pf2e_applied,
    pf2e_damage,
    seen_in,
    term,
    token,
)

RESISTED = """<i class="iwr" data-applications='[{"category":"resistance","adjustment":-5}]'></i>"""


def grouped(left, operator, right):
    operands = [term(left), term(right)]
    return {"class": "Grouping", "term": {"operator": operator, "operands": operands}}


def burn(face, *more, **fields):
    rolled = pf2e_damage("1d20", face, dice(20, face))
    return pf2e("Asha", "damage-roll", rolled, *more, options=["item:slug:fire-ray"], **fields)


def test_a_strike_has_the_logs_own_verdict(logged):
    context = {
        "action": "strike",
        "title": "Melee Strike: Axe",
        "target": {"token": token("Orc")},
        "dc": {"value": 15},
        "outcome": "criticalSuccess",
    }
    record = logged(pf2e("Asha", "attack-roll", d20(17, 8), context=context), message("Orc"))
    roll, outcome = seen_in(record)
    assert roll.critical
    assert outcome == OutcomeSeen(
        actor="Asha",
        target="Orc",
        label="Axe",
        amount=25,
        natural=17,
        needs=15,
        result="critical success",
    )


def test_a_checks_label_is_its_statistic_and_not_its_title(logged):
    options, context = ["check:statistic:thievery"], {"title": "Typed: by hand"}
    (seen,) = seen_in(logged(pf2e("Asha", "skill-check", d20(3), options=options, context=context)))
    assert (seen.purpose, seen.label) == ("check", "Thievery")


@pytest.mark.parametrize(
    ("inner", "flavor", "purpose", "modifier"),
    [
        (grouped(dice(6, 4), "+", 3), "fire", "damage", 3),
        (grouped(2, "*", grouped(dice(6, 4), "+", 3)), "fire", "damage", None),
        (grouped(dice(6, 4), "-", 5), "fire", "damage", None),
        (dice(6, 4), "persistent,fire", "damage", None),
        ({"class": "IntermediateDie", "faces": 6, "die": dice(6, 4)}, "healing", "healing", 0),
    ],
)
def test_nested_dice(logged, inner, flavor, purpose, modifier):
    (seen,) = seen_in(logged(message("Asha", pf2e_damage("1d6", 7, inner, flavor))))
    assert (seen.dice, seen.purpose, seen.modifier) == ((Die(6, 4),), purpose, modifier)


@pytest.mark.parametrize("first", [2, 14])
def test_a_reroll_keeps_the_die_that_lost(logged, first):
    lost, kept = drawn("1d20", first, 20, first), drawn("1d20", 14, 20, 14)
    content = f'<div class="reroll-discard">{lost}</div><div class="reroll-second">{kept}</div>'
    (seen,) = seen_in(logged(pf2e("Asha", "saving-throw", d20(14), content=content)))
    assert seen.dice == (Die(20, first, False), Die(20, 14))


def test_rounds_and_turns(logged):
    def acts(name, round, kind, *more):
        return pf2e(name, kind, d20(3), options=[f"encounter:round:{round}", *more])

    own = "self:participant:own-turn"
    record = logged(
        acts("Asha", 1, "attack-roll", own),
        acts("Orc", 1, "saving-throw"),
        acts("Asha", 1, "attack-roll", own),
        acts("Asha", 2, "skill-check", own),
        acts("Brin", 3, "skill-check"),
    )
    marks = [seen for seen in seen_in(record) if hasattr(seen, "round")]
    told = [seen.actor if isinstance(seen, TurnSeen) else seen.round for seen in marks]
    assert told == [1, "Asha", 1, 1, 2, "Asha"]


@pytest.mark.parametrize(
    ("lost", "says", "html", "expected"),
    [
        (12, "takes 12 damage.", "", (DamageSeen, 12, 12, ())),
        (7, "takes 7 damage.", RESISTED, (DamageSeen, 7, 12, ("resisted",))),
        (4, "takes 12 damage.", "", (DamageSeen, 4, 12, ("no HP left",))),
        (2, "takes 2 damage.", "", (DamageSeen, 2, 2, ())),
        (5, "takes 5 damage.", "", (DamageSeen, 5, 18, ())),
        (-3, "is healed for 18 damage.", "", (HealingSeen, 3, 18, ("at full HP",))),
    ],
)
def test_what_was_applied_is_set_beside_its_roll(logged, lost, says, html, expected):
    splash = pf2e_damage("2", 2, term(2), splashOnly=True)
    applied = pf2e_applied("Orc 20", "Asha", lost, says, html=html, second=9)
    (seen,) = seen_in(logged(burn(12, splash), burn(18, second=5), applied), Applied)
    assert (type(seen), seen.amount, seen.rolled, seen.reasons) == expected
    assert (seen.actor, seen.target, seen.label) == ("Asha", "Orc 20", "Fire Ray")
    assert getattr(seen, "down", False) == ("no HP left" in seen.reasons)


def test_damage_that_only_equals_a_roll_is_not_set_against_it(logged):
    rolled = message("Asha", pf2e_damage("1d20", 12, dice(20, 12)))
    applied = pf2e_applied("Orc", "Asha", 12, "takes 12 damage.", second=9)
    del applied["flags"]["pf2e"]["origin"]
    assert seen_in(logged(rolled, applied), Applied) == [
        DamageSeen(actor="Asha", target="Orc", amount=12)
    ]


@pytest.mark.parametrize(
    ("before", "adjusted"), [("failure", True), ("success", False), (None, False)]
)
def test_a_degree_that_a_rule_changed_is_marked(logged, before, adjusted):
    context = {"dc": {"value": 20}, "outcome": "success", "unadjustedOutcome": before}
    _, outcome = seen_in(logged(pf2e("Orc", "saving-throw", d20(9, 5), context=context)))
    assert outcome.adjusted == adjusted


def test_open_damage_does_not_give_a_secret_roll_away(logged):
    applied = pf2e_applied("Orc", "Asha", 6, "takes 6 damage.", second=9)
    record = logged(burn(12, whisper=["gm"]), applied)
    assert seen_in(record, Applied) == [DamageSeen(actor="Asha", target="Orc", amount=6)]


def test_damage_that_was_taken_back_is_skipped(logged):
    (only,) = logged(pf2e_applied("Orc", "Asha", 6, "", applied={"isReverted": True})).messages
    assert (only.seen, only.skipped) == ((), TAKEN_BACK)
