import random
from datetime import datetime, timedelta

import pytest

from engine.records import roll20
from events.errors import TurnwrightError
from tests.engine.records.log_files import (
    START,
    card_data,
    card_markup,
    d20s_in,
    dice_node,
    dice_of,
    inline_markup,
    message_data,
    push_id,
    read_with,
    roll20_message,
    roll20_page,
    rolls_in,
    typed_data,
    typed_markup,
)
from tests.fuzzing import mangled

LOW, HIGH = ("1d20+3[DEX]", 7, (20, 4)), ("1d20+3[DEX]", 23, (20, 20))


@pytest.fixture
def read(tmp_path):
    return lambda content: read_with(roll20, tmp_path, content)


def typed_in_data(*roll):
    return roll20_page({"a": typed_data("Asha", *roll)})


def typed_in_markup(*roll):
    return roll20_message("a", typed_markup(*roll), "Asha")


def inline_in_data(*roll):
    return roll20_page({"a": card_data("Asha", "", "I leap $[[0]]", roll)})


def inline_in_markup(*roll):
    return roll20_message("a", f"I leap {inline_markup(*roll)}", "Asha")


@pytest.mark.parametrize("form", [typed_in_data, typed_in_markup, inline_in_data, inline_in_markup])
@pytest.mark.parametrize(
    ("roll", "dice", "formula", "modifier"),
    [
        (("1d20 + 5[a bribe] for the butler", 9, (20, 4)), [(20, 4, True)], "1d20+5", 5),
        (("1d20+5 2 butlers", 9, (20, 4)), [(20, 4, True)], "1d20+5", 5),
        (("1d20 + butler", 4, (20, 4)), [(20, 4, True)], None, None),
        (("2d20kh1", 9, (20, -4, 9)), [(20, 4, False), (20, 9, True)], "2d20kh1", 0),
        (("2d20kh1", 9, (20, 4, 9)), [(20, 4, None), (20, 9, None)], "2d20kh1", None),
        (("1d20ro<1+2", 9, (20, -1, 7)), [(20, 1, False), (20, 7, True)], "1d20ro<1+2", 2),
        (("d6+d20", 9, (6, 5), (20, 4)), [(6, 5, True), (20, 4, True)], "d6+d20", 0),
        (("4d6d1", 6, (6, -1, 2, 2, 2)), [(6, 1, False), *[(6, 2, True)] * 3], "4d6d1", 0),
        (("1d6!!", 9, (6, 9)), [(6, None, True)], "1d6!!", None),
        (("2d6>4", 1, (6, 5, 1)), [(6, 5, True), (6, 1, True)], "2d6>4", None),
        (("1d6*2", 10, (6, 5)), [(6, 5, True)], "1d6*2", None),
    ],
)
def test_a_roll_reads_alike_in_each_form(read, form, roll, dice, formula, modifier):
    (seen,) = rolls_in(read(form(*roll)))
    assert (dice_of(seen), seen.formula, seen.modifier) == (dice, formula, modifier)
    assert (seen.actor, seen.amount, seen.label) == ("Asha", roll[1], None)


def test_a_die_that_is_taken_away_says_so(read):
    (roll,) = rolls_in(read(typed_in_markup("1d20-1d4", 9, (20, 12), (4, 3))))
    assert [die.subtracted for die in roll.dice] == [False, True]


def test_a_group_drops_the_dice_of_its_dropped_part_and_a_table_has_none(read):
    parts = [[dice_node(20, 4)], [dice_node(20, 9)]]
    group = {"type": "G", "rolls": parts, "results": [{"v": 4, "d": True}, {"v": 9}]}
    table = dice_node(20, 3) | {"table": "loot"}
    (roll,) = rolls_in(read(typed_in_data("{1d20,1d20}kh1+1t[loot]", 9, group, table)))
    assert dice_of(roll) == [(20, 4, False), (20, 9, True)]


@pytest.mark.parametrize(
    ("way", "kept", "amount"),
    [
        ("always", [None, None], None),
        ("normal", [True, False], 7),
        ("advantage", [False, True], 23),
        ("disadvantage", [True, False], 7),
    ],
)
def test_a_sheet_s_two_d20s_are_one_roll(read, way, kept, amount):
    content = "{{rname=^{wisdom-save-u}}} {{r1=$[[0]]}} {{WAY=1}} {{r2=$[[1]]}}".replace("WAY", way)
    (roll,) = rolls_in(read(roll20_page({"a": card_data("Asha", "simple", content, LOW, HIGH)})))
    assert (roll.purpose, roll.label, roll.amount) == ("save", "Wisdom Save", amount)
    assert dice_of(roll) == [(20, 4, kept[0]), (20, 20, kept[1])]


@pytest.mark.parametrize(("grey", "kept"), [("", [None, None]), ("sheet-grey", [False, True])])
def test_the_markup_greys_the_d20_that_did_not_count_and_shows_a_bonus_twice(read, grey, kept):
    bonus = inline_markup("1d4", 2, (4, 2))
    cells = (
        f'<span class="{grey}">{inline_markup(*LOW)}{bonus}</span>',
        inline_markup(*HIGH) + bonus,
    )
    card = card_markup("simple", "WISDOM SAVE (3)", *cells)
    roll, blessing = rolls_in(read(roll20_message("a", card, "Asha")))
    assert (roll.purpose, roll.label) == ("save", "Wisdom Save")
    assert ([die.kept for die in roll.dice], dice_of(blessing)) == (kept, [(4, 2, True)])


@pytest.mark.parametrize(("attack", "amounts"), [(LOW, [7, 5]), (HIGH, [23, 5, 6])])
def test_the_dice_for_a_critical_hit_count_only_on_one(read, attack, amounts):
    content = "{{rname=[Axe](~x|y)}} {{r1=$[[0]]}} {{dmg1=$[[1]]}} {{crit1=$[[2]]}} {{dmg2=$[[3]]}}"
    rest = ("1d8", 5, (8, 5)), ("1d8", 6, (8, 6)), ("0", 0)
    rolls = rolls_in(read(roll20_page({"a": card_data("Asha", "atkdmg", content, attack, *rest)})))
    assert [roll.amount for roll in rolls] == amounts
    assert {(roll.label, roll.critical) for roll in rolls} == {("Axe", attack is HIGH)}
    assert [roll.purpose for roll in rolls[:2]] == ["attack", "damage"]


def test_healing_is_told_from_damage(read):
    cell = inline_markup("1d8", 5, (8, 5)) + '<span class="sheet-sublabel">Healing</span>'
    (roll,) = rolls_in(read(roll20_message("a", card_markup("dmg", "Mend", cell), "Asha")))
    assert (roll.purpose, roll.label) == ("healing", "Mend")


def test_a_whole_page_counts_each_message_once_and_in_order(read):
    later = START + timedelta(minutes=1)
    markup = (
        roll20_message("a", typed_markup(*LOW), "Zoë")
        + roll20_message("only here", typed_markup("d20", 11, (20, 11)))
        + roll20_message("b", typed_markup(*HIGH), "Bram")
    )
    pages = {"b": typed_data("Bram", *HIGH, time=later)}, {"a": typed_data("Zoë", *LOW)}
    record = read(roll20_page(*pages, markup=markup))
    assert d20s_in(record) == [("Zoë", 4), ("Zoë", 11), ("Bram", 20)]
    assert [message.time for message in record.messages] == [START, None, later]


def test_secrets_are_marked_and_no_talk_is_kept(read):
    page = {
        "a": message_data("Asha", "the butler", type="whisper", target="gm"),
        "b": typed_data("Asha", "1d20[butler] butler", 4, (20, 4), type="gmrollresult"),
        "c": card_data("Asha", "default", "{{name=butler}} {{rname=butler}} {{r1=$[[0]]}}", LOW),
    }
    markup = roll20_message("d", inline_markup(*LOW) + "butler", "(From Bram)", kind="private")
    record = read(roll20_page(page, markup=markup))
    assert {m.id for m in record.messages if m.secret} == {"a", "b", "d"}
    assert sorted(d20s_in(record)) == [("Asha", 4), ("Asha", 4), ("Bram", 4)]
    assert "butler" not in repr(record)


def test_a_name_is_carried_over_but_not_to_an_emote(read):
    roll = inline_markup(*LOW)
    record = read(
        roll20_message("a", "Hello", "<i>Odo</i>: the Tall")
        + roll20_message("b", "psst", "(To GM)", kind="private whisper")
        + roll20_message("c", roll)
        + roll20_message("d", roll, kind="emote")
    )
    assert d20s_in(record) == [("<i>Odo</i>: the Tall", 4)]
    assert "whose" in record.messages[-1].skipped


@pytest.mark.parametrize("stamp", ["March 2, 2024 2:00PM", "2 Mar 2024 14:00", "2:00PM"])
def test_ids_that_agree_with_a_stamp_give_the_local_time(read, stamp):
    log = roll20_message(push_id(START), "Hi", "Asha", stamp)
    log += roll20_message(push_id(START + timedelta(days=7)), "Hi again")
    times = [message.time for message in read(log).messages]
    assert times == [datetime(2024, 3, 2, 14), datetime(2024, 3, 9, 14)]


def test_ids_that_disagree_with_the_stamps_are_not_believed(read):
    log = roll20_message(push_id(START), "Hi", "Asha", "May 5, 2020 12:10AM")
    log += roll20_message(push_id(START, 1), "Hi") + roll20_message("b", "Hi", "Bram", "1:00AM")
    assert [message.time for message in read(log).messages] == [
        datetime(2020, 5, 5, 0, 10),
        None,
        None,
    ]


def test_a_page_s_own_templates_and_talk_about_msgdata_are_no_log(read):
    template = f'<script type="text/html">{typed_in_markup(*HIGH)}</script>'
    log = template + roll20_message("b", 'var msgdata = "!" ' + inline_markup(*LOW), "Bram")
    assert d20s_in(read(log)) == [("Bram", 4)]


def test_an_odd_message_is_skipped_with_a_reason(read):
    page = {
        "a": message_data("Asha", "{", type="rollresult"),
        "b": typed_data("Asha", "1001d6", 1001, (6, *[1] * 1001)),
        "c": typed_data("", *LOW),
        "d": typed_data("Asha", *LOW),
    }
    reasons = [message.skipped for message in read(roll20_page(page)).messages]
    assert len(set(reasons)) == 4
    assert reasons[-1] is None


def test_data_of_any_shape_is_read_or_skipped(read):
    chance = random.Random(1)
    content = "{{r1=$[[0]]}} {{advantage=1}} {{r2=$[[1]]}} {{dmg1=$[[2]]}} {{crit1=$[[9]]}}"
    group = {"type": "G", "rolls": [[dice_node(6, 4)]], "results": [{"v": 4}]}
    card = card_data("Asha", "atkdmg", content, LOW, HIGH, ("{1d6}", 4, group))
    page = {str(n): {key: mangled(each, chance) for key, each in card.items()} for n in range(500)}
    record = read(roll20_page(page))
    assert [bool(m.seen) != bool(m.skipped) for m in record.messages] == [True] * 500
    assert {face for _, face in d20s_in(record)} == {4, 20}


def test_a_cut_anywhere_in_a_message_or_in_the_data_is_refused(read):
    first, second = typed_in_markup(*LOW), inline_in_markup(*HIGH).rstrip()
    page = typed_in_data(*LOW)
    cuts = [first + second[:length] for length in range(1, len(second))]
    cuts += [page[:length] for length in range(page.index("<script") + 1, page.index("</body>"))]
    for cut in cuts:
        with pytest.raises(TurnwrightError, match=r"log, line \d: the file is cut off"):
            read(cut)


@pytest.mark.parametrize(("start", "end", "put"), [(40, 41, "!"), (40, 41, ""), (40, 400, "")])
def test_damaged_data_is_refused(read, start, end, put):
    before, data, after = typed_in_data(*LOW).rsplit('"', 2)
    with pytest.raises(TurnwrightError, match=r"log, line 3: .*msgdata.* past the first 0"):
        read(f'{before}"{data[:start]}{put}{data[end:]}"{after}')


def test_a_page_with_no_messages_says_how_to_save_it(read):
    with pytest.raises(TurnwrightError, match="Show on One Page"):
        read(roll20_page())


PASTED = """Asha:rolling 2d6+4 at the butler
(
2
+
5
)+4
=11
I was rolling my eyes.
Bram:
16  17
20/60
Dagger (+7)
6
Piercing
(From Zoë):
12
STEALTH (2)
"""


def test_pasted_text_has_faces_only_for_typed_rolls(read):
    record = read(PASTED)
    assert [(r.actor, r.purpose, r.label, dice_of(r), r.amount) for r in rolls_in(record)] == [
        ("Asha", "other", None, [(6, 2, True), (6, 5, True)], 11),
        ("Bram", "attack", "Dagger", [(20, None, None)] * 2, None),
        ("Bram", "damage", None, [], 6),
        ("Zoë", "check", "Stealth", [(20, None, True)], 12),
    ]
    assert [message.secret for message in record.messages] == [False] * 4 + [True]
    assert (record.format, "butler" in repr(record)) == ("roll20-text", False)


def test_pasted_text_that_ends_in_a_roll_is_refused(read):
    with pytest.raises(TurnwrightError, match="line 19: the text is cut off"):
        read(PASTED + "Asha:rolling 1d20\n(\n4\n")


@pytest.mark.parametrize("space", ["", " "])
def test_pasted_talk_with_a_colon_is_no_speaker_and_ends_no_whisper(read, space):
    roll = "rolling 1d20\n(\n4\n)\n=4\n"
    record = read(
        f"Asha:{space}{roll}(From Bram):{space}Hush.\nIt was the butler: I saw him\n{roll}"
    )
    assert [(m.seen[0].actor, m.secret) for m in record.messages if m.seen] == [
        ("Asha", False),
        ("Bram", True),
    ]


def test_a_pasted_bonus_past_the_limit_makes_no_roll(read):
    text = "Asha:rolling 1d20\n(\n3\n)\n=3\n7 + 2\nFire\n7 + 999999999\nFire\n"
    assert [roll.amount for roll in rolls_in(read(text))] == [3, 9]


def test_a_message_that_is_itself_an_inline_roll_is_read(read):
    text = roll20_message("a", "7", "Asha", kind="sheet-rolltemplate-dmg inlinerollresult")
    assert len(read(text).messages) == 1
