import pytest

from analytics.database import Database
from engine.dice import parse_dice
from events.header import Header
from events.kinds.combat import Rolled
from events.log import Outcome, record
from events.store import Store

# The dice, their faces as they are listed, and which of those count.
ROLLS = [
    ("3d6", (4, 1, 6), [True, True, True]),
    ("2d20kh1", (7, 15), [False, True]),
    ("2d20kl1", (7, 15), [True, False]),
    ("2d20kh1", (9, 9), [True, False]),
    ("3d12kh2", (11, 2, 5), [True, False, True]),
    ("2d6r1", (1, 1, 5), [False, True, True]),
    ("2d6r<3", (4, 2, 6), [True, False, True]),
    ("3d6r1kl2", (1, 6, 2, 3), [False, False, True, True]),
    ("2d6!", (6, 6, 1, 3), [True] * 4),
    ("2d6!kh1", (6, 1, 5), [None] * 3),
    ("4d6 hits 4", (1, 4, 5, 2), [True] * 4),
    ("0d6", (), []),
]


@pytest.fixture(scope="module")
def dice(tmp_path_factory):
    store, events = Store(tmp_path_factory.mktemp("store")), []
    for text, faces, _ in ROLLS:
        term = parse_dice(text).dice[0]
        read = term.reading
        events.append(Rolled("Ila", "", term.pool, term.sides, faces, read.name, 0, "rule"))
    log = record(Header(rules_version="1", dice="keyed", seed="", scenario={}), events)
    store.add_session("audit", "dice", log, Outcome(None, 0, 0, False))
    with Database(store) as database:
        return database.query("FROM dice")


@pytest.mark.parametrize("seq", range(len(ROLLS)), ids=[text for text, _, _ in ROLLS])
def test_each_die_of_a_played_roll_is_a_row_that_says_whether_it_counted(dice, seq):
    _, faces, kept = ROLLS[seq]
    found = [(row["face"], row["kept"], row["secret"]) for row in dice if row["seq"] == seq]
    assert found == [(face, counts, False) for face, counts in zip(faces, kept, strict=True)]
