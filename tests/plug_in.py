"""Runs Python with the example ruleset installed, apart from the tests' own process."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
DUEL = ROOT / "examples" / "duel"


class WithDuel:
    """A folder that holds the installed package, and a store."""

    def __init__(self, folder):
        self.folder, self.store_path = folder, folder / "store"
        offline = ["--no-index", "--no-deps", "--no-build-isolation"]
        self.python("-m", "pip", "install", *offline, "--target", folder / "site", DUEL)

    def python(self, *arguments, status=0):
        paths = os.pathsep.join([str(self.folder / "site"), str(ROOT)])
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": paths, "TURNWRIGHT_STORE": str(self.store_path)},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr or done.stdout
        return done.stdout

    def json(self, *words, status=0):
        return json.loads(self.python("-m", "turnwright", *words, "--json", status=status))
