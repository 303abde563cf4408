import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import pytest

from events.store import Store
from events.store.records import StoreError
from events.store.saved import ConflictError
from tests.events.faults import FAULTS, Crash, FaultyDisk, flip_a_bit
from turnwright.operations.repair import repair


def texts(store, kind="scenario"):
    return [each.text for each in store.saved.history(kind, "ford")]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_any_point_of_a_save_leaves_the_old_version_or_the_new(tmp_path, fault):
    for point in count(1):
        store = Store(tmp_path / str(point), disk=(disk := FaultyDisk(point)))
        store.saved.save("scenario", "ford", "old")
        disk.fail(point, fault)
        with suppress(Crash, StoreError):
            store.saved.save("scenario", "ford", "new", after=1)
        if not disk.struck:
            break
        disk.restart()
        assert texts(store) in (["old"], ["new", "old"])
        store.saved.save("scenario", "ford", "new", after=1)
        # What the second try acknowledged is on the disk, whichever try wrote it.
        disk.struck = "power cut"
        disk.restart()
        assert texts(store) == ["new", "old"]
    assert point > 3


def test_of_several_who_save_at_once_one_does_and_the_others_are_told(tmp_path):
    def save(text):
        with suppress(ConflictError):
            return Store(tmp_path).saved.save("scenario", "ford", text).text

    with ThreadPoolExecutor(6) as threads:
        accepted = list(filter(None, threads.map(save, "abcdef")))
    assert len(accepted) == 1
    assert texts(Store(tmp_path)) == accepted


def test_a_damaged_version_is_passed_over_and_never_written_over(tmp_path):
    store = Store(tmp_path)
    for after, text in enumerate("ab"):
        store.saved.save("scenario", "ford", text, after=after)
    flip_a_bit(next(tmp_path.rglob("2.json")))
    with pytest.raises(StoreError, match="damaged"):
        store.saved.read("scenario", "ford", 2)
    assert store.saved.save("scenario", "ford", "c", after=1).version == 3
    assert texts(store) == ["c", "a"]


def test_a_draft_keeps_its_last_two_versions(tmp_path):
    for after, text in enumerate("abcd"):
        Store(tmp_path).saved.save("draft", "ford", text, after=after)
    assert texts(Store(tmp_path), "draft") == ["d", "c"]


def test_a_copy_of_the_store_keeps_them_through_a_repair(tmp_path):
    store = Store(tmp_path / "store")
    store.saved.save("scenario", "ford", "text")
    store.create_run("playtest", "ford")
    copy = Store(shutil.copytree(store.path, tmp_path / "copy"))
    (copy.path / "catalog.sqlite").unlink()
    repair(copy)
    copy.compact()
    assert texts(copy) == ["text"]
