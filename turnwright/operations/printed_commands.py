"""Commands for the user to copy."""

import os
import shlex
import subprocess
import sys

from engine.registry import FILES_VARIABLE
from events.store import Store
from turnwright.operations import USUAL_STORE

_WITH_NO_STORE = ("new", "rules")


def usual_store() -> Store:
    return Store(os.environ.get("TURNWRIGHT_STORE") or USUAL_STORE)


def command_line(*words: str) -> str:
    """A turnwright command, quoted for this system's shell."""
    return _joined(["turnwright", *words])


def command_for(store: Store, *words: str) -> str:
    return with_store_and_rules(command_line(*words), store)


def with_store_and_rules(command: str, store: Store) -> str:
    """It names the store unless that is the usual one, and any file of rules that is in use."""
    words: list[str] = []
    if store.path != usual_store().path and command.split()[1] not in _WITH_NO_STORE:
        words += "--store", str(store.path)
    if file := os.environ.get(FILES_VARIABLE, "").rpartition(os.pathsep)[2]:
        words += "--rules", file
    return f"{command} {_joined(words)}".rstrip()


def _joined(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
