"""Sessions that 1.0 played by rules that have since been corrected keep their own reading."""

import json
import shutil
from itertools import islice
from pathlib import Path

import pytest

from tests.archive.test_releases import TOTALS, holds
from tests.plug_in import WithDuel
from tests.several_commands import in_one_process

ARCHIVE = Path(__file__).parent / "1.0-corrected"
WRITTEN = json.loads((ARCHIVE / "written.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    installed = WithDuel(tmp_path_factory.mktemp("corrected"))
    shutil.copytree(ARCHIVE / "store", installed.store_path)
    return installed


def answers(installed, commands):
    return json.loads(installed.python(*in_one_process(commands)))


def test_the_store_opens_whole_and_is_reproduced(installed):
    runs = [["results", run] for run in WRITTEN["digests"]]
    verified, totals, *results = answers(installed, [["verify"], ["sql", TOTALS], *runs])
    assert (verified["sessions"], verified["intact"], verified["reproduced"]) == (29, True, True)
    assert totals == WRITTEN["totals"]
    assert [each["digest"] for each in results] == list(WRITTEN["digests"].values())


def test_each_export_is_reproduced_and_imports_whole(installed, tmp_path):
    commands = [
        words
        for file in WRITTEN["exports"]
        for words in (
            ["verify", ARCHIVE / file],
            ["import", ARCHIVE / file, "--store", tmp_path / file],
            ["replay", "latest", "--store", tmp_path / file],
        )
    ]
    found = iter(answers(installed, commands))
    for file, session in WRITTEN["exports"].items():
        verified, _, replayed = islice(found, 3)
        assert verified["reproduced"], file
        assert holds(replayed["state"], WRITTEN["states"][session]), file


def test_the_corrections_would_change_every_scenario_of_it(installed):
    """So it is the revision that keeps these sessions reproduced."""
    verified = installed.json("verify", "--set", "options.core.revision=2", status=1)
    changed = {fault["session"] for fault in verified["faults"]}
    assert set(WRITTEN["exports"].values()) <= changed
    assert "revision 1" in verified["notes"][0]
