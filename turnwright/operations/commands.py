"""Commands for the user to copy."""

import os
import shlex
import subprocess
import sys

from engine.registry import FILES_VARIABLE
from events.store import Store
from turnwright.operations import USUAL_STORE


def usual_store() -> Store:
    return Store(os.environ.get("TURNWRIGHT_STORE") or USUAL_STORE)


def command_line(*words: str) -> str:
    """A turnwright command, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["turnwright", *words])


def command_for(store: Store, *words: str) -> str:
    """It names the store unless that is the usual one, and any file of rules that is in use."""
    if store.path != usual_store().path:
        words += "--store", str(store.path)
    if file := os.environ.get(FILES_VARIABLE, "").rpartition(os.pathsep)[2]:
        words += "--rules", file
    return command_line(*words)
