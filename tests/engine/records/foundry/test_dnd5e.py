import pytest

from engine.records.foundry import linking
from engine.records.foundry.systems import midi_changes
from events.kinds.records import Applied, DamageSeen, Die, HealingSeen, OutcomeSeen, RollSeen
from tests.engine.records.foundry.samples import (
    d20,
    dice,
    dnd5e,
    drawn,
    faces_in,
    message,
    midi_card,
    midi_change,
    roll,
    seen_in,
    token,
)


def d8(face, **options):
    return roll("1d8", face, dice(8, face), kind="DamageRoll", **options)


@pytest.mark.parametrize(
    ("sent", "purpose", "label"),
    [
        (dnd5e("A", "skill", d20(4), roll_flags={"skillId": "prc"}), "check", "Perception"),
        (dnd5e("A", "save", d20(4), roll_flags={"abilityId": "dex"}), "save", "Dexterity"),
        (dnd5e("A", "save", d20(4), roll_flags={"ability": "wis"}), "save", "Wisdom"),
        (dnd5e("A", "death", d20(4)), "death save", None),
        (dnd5e("A", "attack", d20(4), flavor="Axe - Old - Attack Roll"), "attack", "Axe - Old"),
        (dnd5e("A", "damage", d8(4), flavor="Axe - Damage Roll (Fire)"), "damage", "Axe"),
        (dnd5e("A", "damage", d8(4, type="healing"), flavor="Balm - Heilung"), "healing", "Balm"),
        (message("A", d20(4), flags={"core": {"initiativeRoll": True}}), "initiative", None),
        (message("A", d20(4), flavor="A rolls for Initiative!"), "initiative", None),
        (message("A", d20(4), type="attack", system={"item": {"name": "Axe"}}), "attack", "Axe"),
        (message("A", d20(4), flavor="to jump"), "other", None),
    ],
)
def test_purposes_and_labels(logged, sent, purpose, label):
    (seen,) = seen_in(logged(sent))
    assert (seen.purpose, seen.label) == (purpose, label)


def test_an_items_card_shows_that_its_damage_heals(logged):
    card = '<div class="item-card" data-item-id="i"><button data-action="damage">Healing</button>'
    rolled = [dnd5e("A", "damage", d8(4), roll_flags={"itemId": item}) for item in "ij"]
    record = logged(message("A", content=card), *rolled)
    assert [seen.purpose for seen in seen_in(record)] == ["healing", "damage"]


def test_criticals_are_by_the_rolls_own_threshold(logged):
    attacks = [dnd5e("A", "attack", d20(19, critical=least)) for least in (19, 20)]
    damage = [dnd5e("A", "damage", d8(4, **{key: True})) for key in ("critical", "isCritical")]
    record = logged(*attacks, *damage)
    assert [seen.critical for seen in seen_in(record)] == [True, False, True, True]


def test_each_target_has_an_outcome_and_no_verdict_is_made_up(logged):
    record = logged(dnd5e("Asha", "attack", d20(12, 3), targets={"Orc": 13, "Imp": None}))
    assert seen_in(record, OutcomeSeen) == [
        OutcomeSeen(actor="Asha", target="Orc", amount=15, natural=12, needs=13),
        OutcomeSeen(actor="Asha", target="Imp", amount=15, natural=12),
    ]


def test_a_card_with_its_dice_only_in_html(logged):
    card = midi_card(
        "Asha",
        "Bow",
        attack=drawn("2d20kh + 4", 24, 20, 20, dropped=[3]),
        damage=drawn("2d8[fire] - 1", 8, 8, 4, 5),
        flags={
            "targetUuids": [token("Orc"), token("Imp")],
            "hitTargetUuids": [token("Orc")],
            "isHit": True,
            "isCritical": True,
        },
    )
    attack, hit, miss, damage = seen_in(logged(card, message("Orc", second=9)))
    assert (attack.dice, attack.modifier) == ((Die(20, 20), Die(20, 3, False)), 4)
    assert (hit.target, hit.result, hit.natural) == ("Orc", "critical success", 20)
    assert (miss.target, miss.result) == (None, "failure")
    assert (damage.purpose, damage.label, damage.modifier, damage.amount) == (
        "damage",
        "Bow",
        -1,
        8,
    )
    assert attack.critical and damage.critical


def test_dice_in_html_rolls_and_flags_count_once(logged):
    stored = [d20(7, kind="D20Roll"), d8(2)]
    html = {"attack": drawn("1d20", 7, 20, 7), "damage": drawn("1d8", 2, 8, 2)}
    record = logged(midi_card("Asha", "Bow", *stored, flags={"roll": stored}, **html))
    assert faces_in(record) == [7, 2]
    assert [seen.purpose for seen in seen_in(record)] == ["attack", "damage"]


def test_the_cards_own_row_gives_name_verdict_and_armor_class(logged):
    row = (
        '<div class="midi-qol-hit-class target miss"><span class="midi-qol-target-name" id="x">'
        'Imp</span><div class="midi-qol-hit-class">18</div></div>'
    )
    record = logged(midi_card("Asha", "Bow", attack=drawn("1d20", 15, 20, 15), hits=row))
    (outcome,) = seen_in(record, OutcomeSeen)
    assert (outcome.target, outcome.needs, outcome.result) == ("Imp", 18, "failure")
    assert type(outcome.target) is str


def test_a_summary_of_saves_adds_verdicts_and_no_dice(logged):
    rows = "".join(
        f'<div class="midi-qol-flex-container"><b class="midi-qol-target-name" id="t{name}">{name}'
        f'</b><div class="midi-qol-save-total">: {face}{drawn("1d20", face, 20, face)}</div></div>'
        for name, face in (("Orc", 15), ("Imp", 4))
    )
    card = midi_card(
        "Asha",
        "Blast",
        saves=f'<label class="midi-qol-saveDC">DC 13</label>{rows}',
        flags={"saveUuids": [token("Orc")], "failedSaveUuids": [token("Imp")]},
        second=3,
    )
    record = logged(dnd5e("Orc", "save", d20(15, targetValue=13), blind=True), card)
    same = {"purpose": "save", "label": "Blast", "needs": 13}
    assert faces_in(record) == [15]
    assert [(one.secret, one.seen[-1]) for one in record.messages] == [
        (True, OutcomeSeen(actor="Orc", amount=15, natural=15, result="success", **same)),
        (False, OutcomeSeen(actor="Imp", amount=4, result="failure", **same)),
    ]
    assert len(seen_in(record, OutcomeSeen)) == 2


def test_damage_follows_the_card_that_rolled_it(logged):
    record = logged(
        message("Orc"),
        midi_card("Brin", "Axe", d8(5), second=9.9),
        midi_change("Orc", 3, 0, 8, 4, part={"damageMultiplier": 0.5}, second=10),
        midi_card("Asha", "Bow", d8(8), second=10.2),
    )
    assert [type(seen) for seen in seen_in(record)] == [RollSeen, RollSeen, DamageSeen]
    assert seen_in(record)[-1] == DamageSeen(
        actor="Asha",
        target="Orc",
        amount=3,
        rolled=8,
        label="Bow",
        reasons=("half", "no HP left"),
        down=True,
    )


LATER = {"rawAmount": 9, "damageDetail": [{"value": 9, "type": "fire"}], "damageItem": None}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (midi_change("Orc", 5, 9, 7, -7), (HealingSeen, 4, 7, ("at full HP",))),
        (
            midi_change("Orc", 9, 9, 7, -7, part={"type": "healing"}),
            (HealingSeen, 0, 7, ("at full HP",)),
        ),
        (midi_change("Orc", 9, 7, 5, 5, entry={"oldTempHP": 3}), (DamageSeen, 5, 5, ())),
        (
            midi_change("Orc", 9, 5, 4, None, entry=LATER),
            (DamageSeen, 4, 9, ("adjusted by midi-qol",)),
        ),
    ],
)
def test_a_change_of_hp_with_no_card_has_no_actor(logged, change, expected):
    (seen,) = seen_in(logged(change))
    assert (type(seen), seen.amount, seen.rolled, seen.reasons) == expected
    assert seen.actor is None


def test_damage_shown_to_both_players_and_gm_counts_once(logged):
    record = logged(
        midi_change("Orc", 9, 4, 5, 5, whisper=[]),
        midi_change("Orc", 9, 4, 5, 5, second=0.1),
        midi_change("Orc", 9, 4, 5, 5, second=60),
    )
    assert [one.skipped for one in record.messages] == [None, linking.REPEATED, None]
    assert len(seen_in(record, Applied)) == 2


def test_damage_that_was_not_applied_is_skipped(logged):
    (only,) = logged(midi_change("Orc", 9, 4, 5, 5, content="HP Not Updated")).messages
    assert (only.seen, only.skipped) == ((), midi_changes.NOT_APPLIED)


def test_a_secret_cards_verdict_on_an_open_save_is_secret(logged):
    row = '<b class="midi-qol-target-name" id="tOrc">Orc</b><i class="midi-qol-save-total">15</i>'
    saves = f'<b class="midi-qol-saveDC">DC 13</b><div class="midi-qol-flex-container">{row}</div>'
    flags = {"saveUuids": [token("Orc")]}
    card = midi_card("Hag", "Curse", saves=saves, flags=flags, whisper=["gm"], second=3)
    roll, verdict = seen_in(logged(dnd5e("Orc", "save", d20(15)), card))
    assert (roll.secret, verdict.secret, verdict.needs) == (False, True, 13)


def test_an_open_change_of_hp_does_not_give_a_secret_total_away(logged):
    card = midi_card("Hag", "Claw", damage=drawn("1d8", 8, 8, 8), whisper=["gm"])
    _, applied = seen_in(logged(card, midi_change("Orc", 9, 5, 8, 4, whisper=[], second=1)))
    assert (applied.actor, applied.amount, applied.rolled) == (None, 4, None)
