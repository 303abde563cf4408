"""Sessions that 1.0 played by rules that have since been corrected keep their own reading."""

import json
import shutil
from pathlib import Path

import pytest

from tests.archive.test_releases import TOTALS, holds
from tests.plug_in import WithDuel

ARCHIVE = Path(__file__).parent / "1.0-corrected"
WRITTEN = json.loads((ARCHIVE / "written.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    installed = WithDuel(tmp_path_factory.mktemp("corrected"))
    shutil.copytree(ARCHIVE / "store", installed.store_path)
    return installed


def test_the_store_opens_whole_and_is_reproduced(installed):
    verified = installed.json("verify")
    assert (verified["sessions"], verified["intact"], verified["reproduced"]) == (29, True, True)
    assert installed.json("sql", TOTALS) == WRITTEN["totals"]
    for run, digest in WRITTEN["digests"].items():
        assert installed.json("results", run)["digest"] == digest


@pytest.mark.parametrize(("file", "session"), WRITTEN["exports"].items())
def test_an_export_is_reproduced_and_imports_whole(installed, tmp_path, file, session):
    assert installed.json("verify", ARCHIVE / file)["reproduced"]
    installed.json("import", ARCHIVE / file, "--store", tmp_path)
    state = installed.json("replay", "latest", "--store", tmp_path)["state"]
    assert holds(state, WRITTEN["states"][session])


def test_the_corrections_would_change_every_scenario_of_it(installed):
    """So it is the revision that keeps these sessions reproduced."""
    verified = installed.json("verify", "--set", "options.core.revision=2", status=1)
    changed = {fault["session"] for fault in verified["faults"]}
    assert set(WRITTEN["exports"].values()) <= changed
    assert "revision 1" in verified["notes"][0]
