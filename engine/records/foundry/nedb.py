"""Reads the `.db` file of Foundry 10 and earlier, to which each change is added as a line."""

import re
from codecs import BOM_UTF8
from functools import partial
from pathlib import Path

from engine.records import limits
from engine.records.foundry.fields import parsed, text, within_limit
from engine.records.foundry.linking import record_of
from engine.records.foundry.posts import Post
from engine.records.foundry.reading import is_message, read_post
from engine.records.messages import Record
from events.errors import TurnwrightError

START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
KEYS = re.compile(rb'"(_id|speaker|timestamp|\$\$indexCreated)"\s*:')


def recognises(opening: bytes) -> bool:
    return bool(START.match(opening) and KEYS.search(opening))


def read(path: Path, name: str) -> Record:
    posts: dict[str, Post] = {}
    with path.open("rb") as file:
        lines = iter(partial(file.readline, limits.MESSAGE_BYTES_WITH_PICTURES + 1), b"")
        for number, line in enumerate(lines, 1):
            where = f"line {number}"
            if not line.removeprefix(BOM_UTF8).strip():
                continue
            document = parsed(within_limit(line, f"{name}, {where}"))
            if document is None:
                fault = "is damaged" if line.endswith(b"\n") else "is cut short"
                raise TurnwrightError(
                    f"{name}, {where}: the file {fault} here, where a whole message should be. "
                    "Close the world in Foundry, and copy the file again."
                )
            id = text(document.get("_id"))
            if document.get("$$deleted"):
                posts.pop(id, None)
            elif is_message(document):
                if not id:
                    raise TurnwrightError(f"{name}, {where}: this message has lost its '_id'.")
                posts[id] = read_post(document, id, where)
            if len(posts) > limits.MESSAGES:
                raise TurnwrightError(
                    f"{name}, {where}: a log has at most {limits.MESSAGES:,} messages."
                )
    return record_of(posts.values(), name)
