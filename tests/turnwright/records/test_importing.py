import random
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import attrs
import pytest

from analytics.database import Database
from engine.records.importing import additions
from engine.records.messages import TALK, ContentIds, Message, Record
from events.errors import TurnwrightError
from events.kinds.records import Die, RoundSeen, TurnSeen
from events.store import Store
from tests.records import d20, log_of, store_campaign
from turnwright.operations.records.importing import import_record
from turnwright.operations.records.names import list_names, merge_names, unmerge_names
from turnwright.operations.records.stored import open_campaign
from turnwright.operations.repair import repair
from turnwright.operations.verify import verify

FIGHT = [
    d20("Ila", 12, "initiative"),
    d20("Orc", 3, "initiative"),
    RoundSeen(round=1),
    TurnSeen(actor="Ila"),
    d20("Ila", 17, "attack", dice=(Die(20, 17), Die(20, 4, kept=False), Die(4, None))),
    RoundSeen(round=2),
    TurnSeen(actor="Orc"),
    d20("Orc", 9, "attack", secret=True),
]
CAMPAIGN = log_of([d20("Ila", 1), *FIGHT, *FIGHT], FIGHT)
SEEN = "SELECT evening, fight, kind, actor, amount FROM observations ORDER BY time"


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


def rows(store, sql):
    with Database(store) as database:
        return [tuple(row.values()) for row in database.query(sql)]


def copy(record, messages):
    return attrs.evolve(record, messages=messages)


def test_a_log_becomes_events_that_sql_can_read(store):
    talk = Message(id="talk", where="line 99", skipped=TALK)
    record = log_of(FIGHT)
    result = import_record(store, copy(record, [*record.messages, talk]), "barrow/data/chat.db")
    assert (result["name"], result["sessions"], result["fights"]) == ("barrow", 1, 1)
    assert result["skipped"] == [{"where": "line 99", "why": TALK}]
    assert rows(store, "SELECT seq, actor, sides, face, kept, secret FROM dice ORDER BY ALL") == [
        (0, "Ila", 20, 12, True, False),
        (1, "Orc", 20, 3, True, False),
        (4, "Ila", 20, 4, False, False),
        (4, "Ila", 20, 17, True, False),
        (7, "Orc", 20, 9, True, True),
    ]
    attacks = "SELECT round, turn FROM observations WHERE purpose = 'attack' ORDER BY seq"
    assert rows(store, attacks) == [(1, 1), (2, 2)]
    assert verify(store)["faults"] == []


@pytest.mark.parametrize("cut", [3, 9, 13, 17, 21])
def test_a_longer_copy_gives_what_one_import_would_have(store, tmp_path, cut):
    whole = Store(tmp_path / "whole")
    import_record(whole, CAMPAIGN, "log")
    first = import_record(store, copy(CAMPAIGN, CAMPAIGN.messages[:cut]), "log")
    second = import_record(store, CAMPAIGN, "longer")
    assert (second["run"], second["already"], second["added"]) == (first["run"], cut, 25 - cut)
    assert (second["evenings"], second["fights"], second["notes"]) == (2, 3, [])
    assert rows(store, SEEN) == rows(whole, SEEN)


def test_a_copy_with_holes_is_filled_in_and_a_shorter_one_adds_nothing(store):
    import_record(store, copy(CAMPAIGN, CAMPAIGN.messages[::2]), "log")
    assert "fills gaps" in import_record(store, CAMPAIGN, "log")["notes"][0]
    assert import_record(store, copy(CAMPAIGN, CAMPAIGN.messages[:4]), "log")["added"] == 0
    assert rows(store, "SELECT count(*), count(DISTINCT run) FROM dice") == [(16, 1)]


def test_a_card_that_gains_a_roll_adds_it_and_an_edited_roll_is_named(store):
    [card] = log_of([d20("Ila", 5)]).messages
    import_record(store, copy(CAMPAIGN, [card]), "log")
    edited = attrs.evolve(card, seen=(d20("Ila", 20), d20("Ila", 7)))
    [skipped] = import_record(store, copy(CAMPAIGN, [edited]), "log")["skipped"]
    assert "the first version stands" in skipped["why"]
    assert rows(store, "SELECT face FROM dice ORDER BY face") == [(5,), (7,)]


def bare_sheet(seed, length):
    ids, chance = ContentIds(), random.Random(seed)
    rolls = [(chance.choice("AB"), chance.randint(1, 20)) for _ in range(length)]
    messages = [Message(id=ids.of(*each), where="", seen=(d20(*each),)) for each in rolls]
    return Record(format="roll-sheet", messages=messages, has_unique_ids=False)


def test_two_bare_sheets_are_not_taken_for_copies_though_they_share_rows(store):
    run = import_record(store, bare_sheet(1, 200), "one")["run"]
    assert import_record(store, bare_sheet(1, 210), "one")["added"] == 10
    assert import_record(store, bare_sheet(2, 20), "two")["run"] != run
    assert import_record(store, bare_sheet(3, 20), "three", into=run)["added"] == 20
    assert import_record(store, bare_sheet(3, 30), "three")["added"] == 10
    assert rows(store, f"SELECT count(*) FROM dice WHERE run = '{run}'") == [(240,)]


def test_a_copy_can_be_kept_apart(store):
    runs = {import_record(store, CAMPAIGN, "log", apart=True)["run"] for _ in range(2)}
    assert len(runs) == 2


def test_imports_at_the_same_time_store_a_log_once(store):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: import_record(store, CAMPAIGN, "log"), range(3)))
    assert sorted(result["added"] for result in results) == [0, 0, 25]


def test_a_long_evening_is_several_sessions_and_still_one_evening(store, monkeypatch):
    monkeypatch.setattr(additions, "SESSION_EVENTS", 3)
    result = import_record(store, log_of(FIGHT), "log")
    assert (result["sessions"], result["evenings"]) == (3, 1)


def test_a_log_of_talk_alone_stores_nothing(store):
    record = copy(CAMPAIGN, [Message(id="1", where="line 1", skipped=TALK)])
    with pytest.raises(TurnwrightError, match="no roll or result in its 1 message"):
        import_record(store, record, "log")
    assert not store.path.exists()


def test_a_repaired_store_still_knows_a_log_and_takes_a_longer_copy(store):
    run = import_record(store, copy(CAMPAIGN, CAMPAIGN.messages[:20]), "log")["run"]
    (store.path / "catalog.sqlite").unlink()
    (store.path / "runs" / f"{run}.json").unlink()
    [restored] = repair(store)["restored"]
    assert (restored["source"], restored["sessions"]) == ("record", 2)
    again = import_record(store, CAMPAIGN, "log")
    assert (again["run"], again["added"]) == (run, 5)


def test_merged_names_reach_sql_outlast_a_longer_copy_and_can_be_parted(store):
    rolls = [d20("Ila", 1), d20("Ila Vane", 2), d20("O'Ila", 3), d20("Orc", 4)]
    run = store_campaign(store, rolls)
    merge_names(store, run, ["ila vane"], "Ila")
    merge_names(store, run, ["Ila", "O'Ila"], "Lady Ila")
    store_campaign(store, [*rolls, d20("Ila Vane", 5)])
    sums = "SELECT actor, sum(face) FROM dice GROUP BY ALL ORDER BY ALL"
    assert rows(store, sums) == [("Lady Ila", 11), ("Orc", 4)]
    assert list_names(store, run)["characters"][0]["written"] == ["Ila Vane", "Ila", "O'Ila"]
    unmerge_names(store, run, ["O'Ila"])
    assert rows(store, sums) == [("Lady Ila", 8), ("O'Ila", 3), ("Orc", 4)]
    with pytest.raises(TurnwrightError, match="Did you mean 'Orc'"):
        merge_names(store, run, ["Ork"], "Ila")


def test_names_are_suggested_for_merging_until_they_are_merged(store):
    record = log_of(
        [d20(name, 1) for name in ("Ila", "Vane", "Orc", "ORC")], aliases=(("Ila", "Vane"),)
    )
    run = import_record(store, record, "log")["run"]
    assert list_names(store, run)["suggested"] == [["Ila", "Vane"], ["Orc", "ORC"]]
    merge_names(store, run, ["Vane"], "Ila")
    assert list_names(store, run)["suggested"] == [["Orc", "ORC"]]


def test_a_copy_that_spans_two_logs_of_a_run_adds_neither_again(store):
    run = import_record(store, copy(CAMPAIGN, CAMPAIGN.messages[:9]), "early")["run"]
    import_record(store, copy(CAMPAIGN, CAMPAIGN.messages[17:]), "late", into=run)
    assert import_record(store, CAMPAIGN, "whole")["added"] == 8
    assert import_record(store, CAMPAIGN, "whole")["added"] == 0


def test_a_roll_that_was_made_secret_since_is_named(store):
    import_record(store, log_of([d20("Ila", 5)]), "log")
    [skipped] = import_record(store, log_of([d20("Ila", 5, secret=True)]), "log")["skipped"]
    assert "the first version stands" in skipped["why"]


def test_local_times_and_zoned_ones_are_not_sorted_together(store):
    record = log_of([d20("Ila", 1), d20("Ila", 2)])
    local = attrs.evolve(record.messages[0], time=datetime(2024, 3, 1, 21))
    import_record(store, copy(record, [local]), "fragment")
    _, [evening] = open_campaign(store, import_record(store, record, "page")["run"])
    assert [moment.seen.amount for moment in evening.moments] == [1, 2]
