"""Which of the files in a folder or a zip are the log."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from events.errors import TurnwrightError

LEVELDB_FILE = re.compile(r"CURRENT|LOCK|LOG(\.old)?|MANIFEST-[0-9]+|[0-9]{6,}\.(ldb|sst|log)")
# Where a Foundry world keeps its chat, newest first. An upgrade may leave the older ones behind.
CHAT_STORES = ("messages", "messages.db", "chat.db")
# What file managers add, in lower case. Names that start with a dot are also passed over.
LITTER = ("__macosx", "thumbs.db", "desktop.ini")


class Found(NamedTuple):
    # A file, or a LevelDB folder.
    path: PurePosixPath
    files: list[PurePosixPath]
    notes: tuple[str, ...] = ()


def locate(files: Sequence[PurePosixPath], name: str) -> Found:
    files = [file for file in files if not any(map(_is_litter, file.parts))]
    if not files:
        raise TurnwrightError(f"{name}: there are no files in it.")
    databases: dict[PurePosixPath, list[PurePosixPath]] = {}
    for file in files:
        if LEVELDB_FILE.fullmatch(file.name):
            databases.setdefault(file.parent, []).append(file)
    stores = [folder for folder in databases if folder.name.lower() == CHAT_STORES[0]]
    stores += [file for file in files if file.name.lower() in CHAT_STORES[1:]]
    if len({store.parent for store in stores}) == 1:
        newest, *older = sorted(stores, key=lambda store: CHAT_STORES.index(store.name.lower()))
        notes = tuple(f"{store} is an older store than {newest}: not read." for store in older)
        return Found(newest, databases.get(newest, [newest]), notes)
    if not stores and len(databases) == 1:
        return Found(*databases.popitem())
    # A page that a browser saved whole has its pictures in a folder beside it.
    candidates = stores or [
        file for file in files if not any(part.endswith("_files") for part in file.parts[:-1])
    ]
    if len(candidates) == 1:
        return Found(candidates[0], candidates)
    listed = ", ".join(repr(str(path)[-80:]) for path in sorted(candidates or files)[:5])
    raise TurnwrightError(
        f"{name}: it holds no one log, but several files, such as {listed}. Give one log at a time."
    )


def _is_litter(part: str) -> bool:
    return part.startswith(".") or part.lower() in LITTER
