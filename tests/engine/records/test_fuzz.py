"""A damaged log is refused, or gives events that can be stored, told and checked."""

import io
import zipfile
from datetime import date

import pytest

from engine.records.campaign import moments_of, require_sound
from engine.records.checks import checks_of
from engine.records.importing.additions import Holdings
from engine.records.importing.evenings import evenings_in
from engine.records.story import tell
from tests.engine.records import log_files as logs
from tests.engine.records.foundry import samples
from tests.engine.records.foundry.samples import d20, dice, read, token
from tests.fuzzing import ODD_VALUES, chances, damaged, mangled, mutated, unless_refused

pytestmark = pytest.mark.soak

ODD = [*ODD_VALUES, float("nan"), [None, "x", 3], dice(6, 2), d20(5)]
ODD += [{"class": "Die"}, {"rolls": [{}], "class": "Pool"}]
ROW = '<div class="target hit"><b class="midi-qol-target-name" id="tOrc">Orc</b></div>'
FLAGS = {"targetUuids": [token("Orc")], "saveUuids": [token("Orc")], "roll": [d20(4)]}
CONTEXT = {"target": {"token": token("Orc")}, "dc": {"value": 9}, "outcome": "success"}
FOUNDRY = [
    samples.dnd5e("Asha", "attack", d20(4, critical=20), targets={"Orc": 9}, flavor="A - B"),
    samples.message(
        "Asha", roll={"parts": ["_d0"], "dice": [{"faces": 6, "rolls": [{"roll": 2}]}]}
    ),
    samples.midi_card(
        "Asha", "Bow", attack=samples.drawn("1d20", 4, 20, 4), hits=ROW, saves=ROW, flags=FLAGS
    ),
    samples.midi_change("Orc", 9, 4, 5, 5, part={"damageMultiplier": 1, "DR": 0, "type": "fire"}),
    samples.pf2e("Asha", "attack-roll", d20(4), context=CONTEXT, options=["encounter:round:1"]),
    samples.pf2e("Asha", "damage-roll", samples.pf2e_damage("1d6", 3, dice(6, 3))),
    samples.pf2e_applied("Orc", "Asha", 3, "takes 3 damage."),
]
ADVANTAGE, DAMAGE = ("2d20kh1+4", 21, (20, 17, -3)), ("2d6-1d4+2", 8, (6, 3, 5), (4, 2))
CARD = "{{rname=Axe}} {{r1=$[[0]]}} {{r2=$[[0]]}} {{normal=1}} {{dmg1=$[[1]]}} {{dmg1type=Fire}}"
ROLL20 = [
    logs.typed_data("Asha", *DAMAGE),
    logs.typed_data("Asha", "{1d6}", 3, {"type": "G", "rolls": [[logs.dice_node(6, 3)]]}),
    logs.card_data("Bram", "atkdmg", CARD, ADVANTAGE, DAMAGE),
]
SHEET = [
    ["Date", "Time", "Round", "Name", "Type", "Dice", "Nat", "Mod", "Total", "AC", "Hit", "Damage"],
    [date(2024, 3, 2), "23:50", 1, "Asha", "Attack", "1d20+4", 17, 4, 21, 12, "yes", "9 to Ogre"],
    ["", "0:10", 2, "Zoë", "Save", "d20", "Nat1", -1, 0, 15, "no", 3],
    ["16/3/2024", "", "", "Asha", "Damage", "2d6", 7, 2, 9, "", "", 9],
]
DIVIDER = f"\n{'-' * 27}\n"
TEXTS = {
    "foundry txt": f"[3/4/2024, 12:05:09 PM] Asha\n17\n2d20kh + 5 = 12 + 5 = 17{DIVIDER}"
    "[3/5/2024, 23:00:01] Zoë\nOuch\n2d6[fire] - 1d4 = 7 - 3 = 4\n",
    "fantasy grounds": logs.grounds_log(
        "[ROUND 2]",
        "[TURN] Asha",
        ("Asha: [ATTACK (M)] Axe [ADV] [DROPPED 3]", "g20+4 = 21"),
        "Attack [21] -> [at Ogre] [HIT]",
        ("Asha: [DAMAGE (M)] Axe", "2d6+2 = 9"),
        "Damage [4] -> [to Ogre] [HALF] [STATUS: Dying]",
        ("[TOWER] Ogre: [SAVE] Wisdom [vs. DC 12] [FAILURE]", "d20-1 = 4"),
    ),
    "roll20 page": "".join(logs.long_roll20_page(2)),
    "roll20 markup": "".join(logs.long_roll20_fragment(2))
    + logs.roll20_message("a", logs.card_markup("dmg", "Axe", logs.inline_markup(*DAMAGE)))
    + logs.roll20_message("b", logs.typed_markup(*ADVANTAGE), "(From Zoë)", "7:05PM"),
    "roll20 text": "".join(logs.long_roll20_text(2)) + "Zoë:\n17 4\nAxe (+4)\n7 + 2\nFire\n",
    "csv": logs.sheet_csv(SHEET),
}


def sound(path):
    """Its record, or None if it is refused."""
    if record := unless_refused("log", read, path):
        assert all(message.seen or message.skipped for message in record.messages)
        for log in Holdings().additions(1, record.format, list(evenings_in(record.messages))):
            require_sound(log)
            moments = list(moments_of("", log, {}, secrets=True))
            assert all(tell(each.seen) for each in moments)
            assert all(each.words for each in checks_of(moments, {}))
    return record


@pytest.fixture
def read_soundly(tmp_path):
    def read_soundly(content):
        (tmp_path / "log").write_bytes(content.encode() if isinstance(content, str) else content)
        return sound(tmp_path / "log")

    return read_soundly


@pytest.mark.parametrize("kind", TEXTS)
def test_a_changed_text(read_soundly, kind):
    assert logs.rolls_in(read_soundly(TEXTS[kind]))
    found = [read_soundly(mutated(TEXTS[kind], chance)) for chance in chances(kind, 60)]
    assert any(found)


def test_odd_foundry_messages(tmp_path):
    for chance in chances("foundry", 8):
        messages = [
            {key: mangled(value, chance, ODD) for key, value in each.items()} | {"_id": str(place)}
            for place, each in enumerate(chance.choices(FOUNDRY, k=100))
        ]
        assert len(sound(samples.write_db(tmp_path / "log", messages)).messages) == 100


def test_odd_roll20_messages(read_soundly):
    for chance in chances("roll20", 4):
        page = {
            f"m{place}": {key: mangled(value, chance) for key, value in each.items()}
            for place, each in enumerate(chance.choices(ROLL20, k=100))
        }
        assert len(read_soundly(logs.roll20_page(page)).messages) == 100


def test_a_damaged_db(tmp_path, read_soundly):
    data = samples.write_db(tmp_path / "messages.db", FOUNDRY).read_bytes()
    found = [read_soundly(damaged(data, chance)) for chance in chances("db", 30)]
    assert any(found)


def test_a_damaged_workbook(tmp_path, read_soundly):
    data = logs.sheet_workbook(Rolls=SHEET)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert logs.rolls_in(read_soundly(data))
    for chance in chances("xlsx", 10):
        read_soundly(damaged(data, chance))
        name = chance.choice([*parts, *["xl/worksheets/sheet1.xml"] * len(parts)])
        sound(samples.write_zip(tmp_path / "log", parts | {name: mutated(parts[name], chance)}))


def test_a_damaged_folder_never_gives_less(tmp_path):
    folder = samples.write_leveldb(tmp_path / "messages", FOUNDRY[:4], FOUNDRY[4:])
    whole, files = read(folder), sorted(samples.files_of(folder).items())
    for chance in chances("folder", 100):
        name, data = chance.choice([file for file in files if file[1]])
        (folder / name).write_bytes(damaged(data, chance))
        assert unless_refused("log", read, folder) in (None, whole)
        (folder / name).write_bytes(data)


def test_a_damaged_zip_never_gives_less(tmp_path):
    log = samples.write_db(tmp_path / "messages.db", FOUNDRY[:1])
    path = samples.write_zip(tmp_path / "log.zip", {"data/messages.db": log.read_bytes()})
    whole, data = read(path), path.read_bytes()
    for chance in chances("zip", 150):
        path.write_bytes(data[:4] + damaged(data[4:], chance))
        assert unless_refused("log", read, path) in (None, whole)
