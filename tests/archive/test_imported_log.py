"""A real log that 1.1 imported is still known for the same log."""

import shutil
from pathlib import Path

RELEASE = Path(__file__).parent / "1.1"


def test_importing_it_again_adds_nothing(desk):
    shutil.copytree(RELEASE / "store", desk.store_path)
    [stored] = (run["run"] for run in desk.json("runs") if run["source"] == "record")
    again = desk.json("import", RELEASE / "chatlog.html")
    assert (again["run"], again["added"], again["already"]) == (stored, 0, 54)
