"""Importing a log that is uploaded."""

import shutil
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import trio
from starlette.datastructures import UploadFile
from starlette.requests import Request

from engine.records.limits import NAME_CHARACTERS
from events.errors import TurnwrightError
from turnwright.operations.importing import import_file
from turnwright.web.plumbing.api import api

_MOST_FILES = 1_000
_FORM = {
    "type": "object",
    "required": ["log"],
    "properties": {
        "log": {
            "type": "array",
            "items": {"type": "string", "format": "binary"},
            "description": "One log, a zip of one, or the files of Foundry's messages folder.",
        },
        "name": {"type": "string", "description": "The campaign's name."},
        "into": {"type": "string", "description": "A run to add another log to."},
    },
}
_UPLOAD = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}


@api("POST", "/api/imports", status=201, openapi=_UPLOAD)
async def import_log(request: Request) -> dict[str, Any]:
    """Store a real table's log, as `turnwright import` does. Only what is new is added."""
    async with request.form(max_files=_MOST_FILES, max_fields=10) as form:
        files = [e for e in form.getlist("log") if isinstance(e, UploadFile) and e.filename]
        if not files:
            raise TurnwrightError("Choose the log to import: a file, a zip or a folder.")
        texts = {key: value.strip() for key, value in form.items() if isinstance(value, str)}
        title, into = texts.get("name", "")[:NAME_CHARACTERS], texts.get("into")

        def work() -> dict[str, Any]:
            with TemporaryDirectory(prefix="turnwright-") as folder:
                path, name = _saved(files, Path(folder))
                return import_file(request.app.state.store, path, name, title=title, into=into)

        return await trio.to_thread.run_sync(work)


def _saved(files: Sequence[UploadFile], folder: Path) -> tuple[Path, str]:
    """The one file, or the folder of them all, and what to call it."""
    # This kind of path is parted at either slash.
    sent = [PureWindowsPath(file.filename or "") for file in files]
    names = [path.name for path in sent]
    if len(set(names)) < len(names):
        raise TurnwrightError("Several files have one name. Choose only the folder data/messages.")
    for file, name in zip(files, names, strict=True):
        if not name.strip(". ") or not name.isprintable() or len(name.encode()) > NAME_CHARACTERS:
            raise TurnwrightError(f"{name[:80]!r} cannot be the name of a log's file. Rename it.")
        with (folder / name).open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
    if files[1:]:
        return folder, sent[0].parent.name[:NAME_CHARACTERS] or "messages"
    return folder / names[0], names[0]
