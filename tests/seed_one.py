"""A playtest of each bundled scenario from seed 1, played once for all the tests that read it."""

import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from events.store import Store

# Where it is not 50, since rules as data are slower to play.
SESSIONS = {"aubaine-day": 2, "5e-goblins": 2, "5e-dragon": 1, "5e-day": 1}


def playtest_from_seed_1(desk, tmp_path_factory, name):
    """The command's answer and its store, which is only to be read."""
    # The folders of xdist's workers lie side by side, in one that is new for each run of pytest.
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / f"seed 1 of {name}"
    if not folder.exists():
        draft = Path(mkdtemp(dir=own))
        words = (
            "-n",
            SESSIONS.get(name, 50),
            "--seed",
            1,
            "--workers",
            1,
            "--store",
            draft / "store",
        )
        (draft / "answer.json").write_text(json.dumps(desk.json("playtest", name, *words)))
        # Another worker may have finished first.
        with suppress(OSError):
            draft.rename(folder)
    return json.loads((folder / "answer.json").read_text()), Store(folder / "store")
