from datetime import datetime

import pytest

from engine.records import fantasy_grounds
from events.errors import TurnwrightError
from events.kinds.records import DamageSeen, HealingSeen, OutcomeSeen, RoundSeen, TurnSeen
from tests.engine.records.log_files import (
    dice_of,
    grounds_heading,
    grounds_line,
    grounds_log,
    read_with,
    rolls_in,
    seen_in,
)

ATTACK = ("Asha: [ATTACK (M)] Axe", "d20+4 = 15")
DAMAGE = ("Asha: [DAMAGE (M)] Axe [TYPE: slashing (1d8+2=9)]", "d8+2 = 9")


@pytest.fixture
def read(tmp_path):
    return lambda content: read_with(fantasy_grounds, tmp_path, content)


@pytest.mark.parametrize(
    ("text", "roll", "dice"),
    [
        ("", "1d20-1 = 4", [(20, 5, True)]),
        ("[ADV]", "1g20+5 = 23", [(20, 18, True), (20, None, False)]),
        ("[ADV] [DIS]", "d20 = 3", [(20, 3, True)]),
        ("[DIS] [DROPPED 8]", "r20+5 = 7", [(20, 2, True), (20, 8, False)]),
        ("[DROPPED 8]", "g20+p4 = 17", [(20, None, True), (4, None, True), (20, 8, False)]),
        ("", "2d20 = 21", [(20, None, True)] * 2),
        ("", "3d6k2 = 9", [(6, None, True), (6, None, True), (6, None, False)]),
        ("", "d20+1 = 30", [(20, None, True)]),
        ("", "4dF = 1", []),
    ],
)
def test_only_a_lone_die_or_a_dropped_one_has_a_face(read, text, roll, dice):
    (seen,) = rolls_in(read(grounds_log((f"Zoë: {text}", roll))))
    assert (seen.actor, dice_of(seen)) == ("Zoë", dice)
    assert seen.worked_back == bool(dice and dice[0][1])


@pytest.mark.parametrize(
    ("text", "purpose", "label"),
    [
        ("[ATTACK #2 (R)] Bow (long) [EFFECTS +2]", "attack", "Bow (long)"),
        ("[TOWER] [SKILL] Stealth (my lucky boots +2)", "check", "Stealth"),
        ("[DEATH]", "death save", None),
        ("[INIT]", "initiative", None),
        ("[RECOVERY]", "healing", None),
        ("to rob the baker", "other", None),
        ("[MY PLAN] rob the baker", "other", None),
    ],
)
def test_a_label_follows_a_known_tag(read, text, purpose, label):
    (roll,) = rolls_in(read(grounds_log((f"Asha: {text}", "d20 = 9"))))
    assert (roll.purpose, roll.label) == (purpose, label)


@pytest.mark.parametrize("outcome", ["Attack [15]", "[Attack #1 (M)] Axe [15]", "[Attack]  [15]"])
def test_an_outcome_is_tied_to_its_roll(read, outcome):
    seen = seen_in(read(grounds_log(ATTACK, "Bram: Go on!", f"{outcome} -> [at Ogre [2]] [HIT]")))
    assert seen[1] == OutcomeSeen(
        actor="Asha", target="Ogre [2]", label="Axe", amount=15, natural=11, result="success"
    )


@pytest.mark.parametrize(
    "lines",
    [
        [ATTACK, "Attack [16] -> [at Ogre] [HIT]"],
        [ATTACK, "[Attack (M)] Bite [15] -> [at Ogre] [HIT]"],
        [ATTACK, "[TURN] Bram", "Attack [15] -> [at Ogre] [HIT]"],
        [DAMAGE, "Bram: And the trap?", "Damage [4] -> [to Ogre]"],
        [DAMAGE, ("GM: [DAMAGE] Trap", " = 4"), "Damage [4] -> [to Ogre]"],
    ],
)
def test_an_outcome_that_may_be_another_s_has_no_actor(read, lines):
    outcome = seen_in(read(grounds_log(*lines)))[-1]
    assert (outcome.actor, outcome.target) == (None, "Ogre")


def test_a_dragged_total_is_no_second_roll_and_keeps_its_roller(read):
    dragged = ("GM: [ATTACK (M)] Axe", " = 15")
    roll, outcome = seen_in(read(grounds_log(ATTACK, dragged, "Attack [15] -> [at Ogre] [MISS]")))
    assert (roll.actor, outcome.actor, outcome.natural) == ("Asha", "Asha", 11)


def test_a_save_has_its_dc_in_either_form(read):
    log = grounds_log(
        ("Asha: [SAVE] Wisdom (vs. DC 13) [FAILURE]", "1d20+2 = 7"),
        ("Ogre: [SAVE] Wisdom", "d20 = 14"),
        "Save [14][vs. DC 12] -> [for Ogre] [vs Asha] [SUCCESS]",
    )
    assert [(s.actor, s.label, s.natural, s.needs, s.result) for s in seen_in(read(log))[1::2]] == [
        ("Asha", "Wisdom", 5, 13, "failure"),
        ("Ogre", "Wisdom", 14, 12, "success"),
    ]


@pytest.mark.parametrize("fall", ["[STATUS: Dying]", "[DYING]", "[INSTANT DEATH]"])
def test_damage_has_its_reasons_and_its_fall(read, fall):
    log = grounds_log(DAMAGE, f"Damage [2] -> [to Ogre] [HALF] [PARTIALLY RESISTED] {fall}")
    assert seen_in(read(log))[1] == DamageSeen(
        actor="Asha",
        target="Ogre",
        amount=2,
        rolled=9,
        label="Axe",
        reasons=("half", "resisted"),
        down=True,
    )


@pytest.mark.parametrize(
    ("between", "amount", "rolled"),
    [([], 9, 9), ([], 11, 9), (["Damage [9] -> [to Imp]"], 4, 9), (["Bram: Ouch."], 9, None)],
)
def test_damage_is_set_against_its_roll_by_its_place_and_never_for_being_equal(
    read, between, amount, rolled
):
    seen = seen_in(read(grounds_log(DAMAGE, *between, f"Damage [{amount}] -> [to Ogre]")))[-1]
    assert (seen.actor, seen.amount, seen.rolled) == ("Asha", amount, rolled)


@pytest.mark.parametrize(("amount", "secret"), [(5, True), (2, True), (9, False)])
def test_damage_that_may_be_of_an_earlier_secret_roll_is_secret(read, amount, secret):
    hidden = ("Imp: [TOWER] [DAMAGE] Sting", "d6 = 5")
    record = read(grounds_log(hidden, DAMAGE, f"Damage [{amount}] -> [to Ogre]"))
    assert record.messages[-1].secret == secret


def test_healing_is_what_was_applied(read):
    log = grounds_log(
        ("Asha: [RECOVERY]", "d8 = 6"),
        "Recovery [6] -> [to Asha] [NOT WOUNDED]",
        "[Recovery] [0] -> [to Asha] [STATUS: Healthy]",
    )
    assert seen_in(read(log))[1:] == [
        HealingSeen(actor="Asha", target="Asha", amount=0, rolled=6, reasons=("at full HP",))
    ]


def test_rounds_and_turns_are_seen_and_talk_that_looks_like_them_is_not(read):
    talk = ["Asha: [ROUND 3]", "Asha: Damage [9] -> [to Bram]", "Asha: I got [d20 = 20]"]
    log = grounds_log("[ROUND 2]", "[TURN] <b>Odo</b>", *talk)
    assert seen_in(read(log)) == [RoundSeen(round=2), TurnSeen(actor="<b>Odo</b>")]


def test_secrets_are_marked_and_whispers_are_not_kept(read):
    record = read(
        grounds_log(
            "[w] -> Asha: the butler",
            ("[w] Bram -> Asha: [SKILL] the butler", "d20 = 4"),
            ("Asha: [TOWER] [ATTACK] Axe", "d20 = 4"),
            "Attack [4] -> [at Ogre] [MISS]",
            ATTACK,
        )
    )
    assert [message.secret for message in record.messages[1:]] == [True] * 4 + [False]
    assert "butler" not in repr(record)


def test_sessions_are_evenings_and_old_dates_have_the_day_first(read):
    old, new = datetime(2016, 2, 1, 20, 5), datetime(2022, 2, 1, 19, 0)
    line = grounds_line(*ATTACK)
    record = read(grounds_heading(old, old=True) + line + grounds_heading(new) + line)
    assert [(message.evening, message.time) for message in record.messages] == [
        ("2016-02-01 20:05", old),
        ("2016-02-01 20:05", None),
        ("2022-02-01 19:00", new),
        ("2022-02-01 19:00", None),
    ]


def test_a_line_that_was_broken_off_before_the_next_session_is_skipped(read):
    record = read(grounds_log() + '<font color="#123456">Asha: [ATT' + grounds_log(ATTACK))
    assert "not as Fantasy Grounds writes" in record.messages[1].skipped
    assert len(rolls_in(record)) == 1


def test_a_cut_anywhere_in_a_line_is_refused(read):
    line = grounds_line(*ATTACK).rstrip()
    for length in range(1, len(line)):
        with pytest.raises(TurnwrightError, match="log, line 4: the file is cut off"):
            read(grounds_log() + line[:length])
