"""Reads the `messages` folder of Foundry 11 and later, which is a LevelDB."""

from pathlib import Path

from engine.records import limits
from engine.records.foundry.fields import parsed, within_limit
from engine.records.foundry.leveldb_files import entries
from engine.records.foundry.linking import record_of
from engine.records.foundry.posts import Post
from engine.records.foundry.reading import read_post
from engine.records.messages import Record
from events.errors import TurnwrightError

PREFIX = b"!messages!"


def read(folder: Path, name: str) -> Record:
    # The files hold old versions too. Of each key's, the one with the highest number stands.
    latest: dict[bytes, int] = {}
    posts: dict[bytes, Post] = {}
    for file, key, sequence, value in entries(folder, name):
        if not key.startswith(PREFIX) or sequence < latest.get(key, 0):
            continue
        latest[key] = sequence
        if value is None:
            posts.pop(key, None)
            continue
        id = ascii(key.removeprefix(PREFIX))[2:-1]
        where = f"message {id[:40]}"
        message = parsed(within_limit(value, f"{name}, {file}, {where}"))
        if message is None:
            raise TurnwrightError(f"{name}, {file}, {where}: it is damaged, and is not JSON.")
        posts[key] = read_post(message, id, where)
        if len(posts) > limits.MESSAGES:
            raise TurnwrightError(f"{name}: a log has at most {limits.MESSAGES:,} messages.")
    return record_of(posts.values(), name)
