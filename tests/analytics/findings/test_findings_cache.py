import errno

import pytest

from actors.workers import Workers
from analytics.database import Database
from analytics.findings import findings_cache, trials
from analytics.findings.inquiry import Inquiry
from events.store import Store
from events.store.disk import Disk
from tests.running import duel, start_playtest
from turnwright.operations.findings import findings


@pytest.fixture
def store(desk):
    return Store(desk.store_path)


@pytest.fixture
def measured(monkeypatch):
    """The names of the slow things that have been done."""
    done = set()

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*arguments):
            done.add(name)
            return work(*arguments)

        monkeypatch.setattr(owner, name, watched)

    watch(Database, "query")
    watch(Database, "query_text")
    watch(Database, "query_sample")
    watch(Inquiry, "replay")
    watch(trials, "differences")
    return done


def kept_file(store):
    return store.cache.path(store.run("latest").id, findings_cache.FILE)


@pytest.mark.parametrize(
    ("scenario", "kind"), [("caravan", "useless_action"), ("exhaustion", "idle")]
)
def test_what_a_playtest_found_is_not_measured_again(play, store, measured, scenario, kind):
    first = play(scenario, sessions=4)["findings"]
    assert kind in {finding["kind"] for finding in first}
    assert measured == {"query_text", "query_sample", "replay"}
    measured.clear()
    written = kept_file(store).stat().st_mtime_ns

    assert findings(store, "latest")["findings"] == first
    assert not measured
    assert kept_file(store).stat().st_mtime_ns == written


def test_a_later_comparison_is_all_that_is_measured_and_only_once(desk, play, store, measured):
    run = play("surrender", "options.core.round_cap=10")["run"]

    def status():
        measured.clear()
        found = findings(store, run)["findings"]
        return next(each["status"] for each in found if each["kind"] == "dominant_action")

    without = "options.core.disabled=['surrender']"
    desk.run("compare", run, "--vs", without, "-n", 10, "--seed", 1, "--workers", 1)
    assert (status(), measured) == ("confirmed", {"differences", "query_text"})
    assert (status(), measured) == ("confirmed", set())
    store.delete("latest")
    assert (status(), measured) == ("suspicion", set())


def test_a_run_that_has_grown_is_measured_again(store):
    test = start_playtest(store, duel("options.core.round_cap=1"), sessions=9, seed=1)
    for count in 4, 9:
        with Workers(1) as workers:
            test.play_to(count, workers)
        [stalemate] = [
            each for each in findings(store, "latest")["findings"] if each["kind"] == "stalemate"
        ]
        assert stalemate["evidence"]["fights"] == count


def test_what_other_code_measured_is_measured_again(play, store, measured, monkeypatch):
    play("duel.toml", sessions=4)
    measured.clear()
    monkeypatch.setattr(findings_cache, "_MEASURING_CODE", "another")
    findings(store, "latest")
    assert "query_sample" in measured


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda data: b"", id="empty"),
        pytest.param(lambda data: data[: len(data) // 2], id="cut short"),
        pytest.param(lambda data: data.replace(b'"median":', b'"median":1'), id="another figure"),
        pytest.param(lambda data: data.replace(b'"seal":"', b'"seal":"\xff'), id="not text"),
        pytest.param(lambda data: b"[1]", id="another shape"),
        pytest.param(lambda data: b'{"answers":{"a":' + b"[" * 100_000, id="too deep"),
    ],
)
def test_a_damaged_file_is_ignored_and_written_anew(play, store, spoil):
    first = play("duel.toml", sessions=4)["findings"]
    sound = kept_file(store).read_bytes()
    assert spoil(sound) != sound
    kept_file(store).write_bytes(spoil(sound))

    assert findings(store, "latest")["findings"] == first
    assert kept_file(store).read_bytes() == sound


def test_a_store_that_cannot_be_written_gives_the_same_findings(play, store):
    class ReadOnly(Disk):
        def write(self, *arguments, **options):
            raise OSError(errno.EROFS, "Read-only file system")

    first = play("duel.toml", sessions=4)["findings"]
    kept_file(store).unlink()
    assert findings(Store(store.path, disk=ReadOnly()), "latest")["findings"] == first
    assert not kept_file(store).exists()


def test_a_damaged_segment_is_not_hidden_by_what_was_kept(desk, play, store):
    play("duel.toml", sessions=4)
    next(store.path.rglob("*.events.parquet")).write_bytes(b"")
    assert "is damaged" in desk.run("findings", status=2)[1]
