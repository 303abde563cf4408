"""Whatever a release wrote still opens whole, and whatever it offered is still there."""

import json
import shutil
from pathlib import Path

import pytest

from engine.kernel.replay import Replay
from events.store import Store
from events.store.journal import Journal, unsealed
from tests.archive.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
TOTALS = (
    "SELECT kind, count(*) AS events, sum(amount) AS amount FROM events GROUP BY ALL ORDER BY kind"
)
DICE = "SELECT actor, sides, count(*) AS n, sum(face) AS pips FROM dice GROUP BY ALL ORDER BY ALL"

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def read(release, name):
    return json.loads((release / name).read_text(encoding="utf-8"))


def holds(found, expected):
    """A later version may add keys, and nothing else."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    return found == expected


def test_its_store_opens_whole(desk, release):
    shutil.copytree(release / "store", desk.store_path)
    expected = read(release, "expected.json")

    played = [run["run"] for run in desk.json("runs") if run["source"] != "record"]
    assert {run: desk.json("results", run)["digest"] for run in played} == expected["digests"]
    for session, state in expected["states"].items():
        assert holds(desk.json("replay", session)["state"], state), session
    assert desk.json("sql", TOTALS) == expected["totals"]
    # Release 1.0 had no view of the dice, imported no real logs and saved no scenarios.
    if "dice" in expected:
        assert desk.json("sql", DICE) == expected["dice"]
    for name, texts in expected.get("saved", {}).items():
        versions = Store(desk.store_path).saved.history("scenario", name)
        assert [version.text for version in versions] == texts
    verified = desk.json("verify")
    assert (verified["intact"], verified["reproduced"]) == (True, True)


def test_its_live_table_can_be_taken_up(desk, release):
    shutil.copytree(release / "store", desk.store_path)
    [run] = unsealed(Store(desk.store_path))
    journal = Journal.reopen(Store(desk.store_path), run)
    try:
        assert Replay(journal.log()).state().seq == read(release, "expected.json")["live_events"]
    finally:
        journal.close()


def test_its_exported_sessions_import_whole(desk, release):
    for file, session in read(release, "expected.json")["exports"].items():
        desk.run("import", release / file)
        state = read(release, "expected.json")["states"][session]
        assert holds(desk.json("replay", "latest")["state"], state), file


def test_its_scenario_and_table_log_read_the_same(desk, release):
    found = desk.json("audit", release / "scenario.toml", release / "table.csv", status=1)
    expected = read(release, "expected.json")["audit"]
    assert [[each["line"], each["rule"]] for each in found["violations"]] == expected["violations"]
    assert holds(found["state"], expected["state"])


def test_its_names_flags_and_routes_are_all_still_there(tmp_path, release):
    today = surface(Store(tmp_path))
    for name, members in read(release, "interface.json").items():
        assert name in today
        assert set(members) <= set(today[name]), name
        if name.startswith("python"):
            # Arguments may be passed by position.
            assert [member for member in today[name] if member in members] == members, name
