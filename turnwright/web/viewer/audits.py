"""Auditing a table log that is uploaded."""

from typing import Any

import trio
from starlette.datastructures import UploadFile
from starlette.requests import Request

from engine import limits
from engine.scenario.load import bundled_names
from events.errors import TurnwrightError
from turnwright.operations.audit import audit
from turnwright.web.plumbing.api import api
from turnwright.web.viewer.scenarios import sent_scenario

_FORM = {
    "type": "object",
    "required": ["sheet"],
    "properties": {
        "sheet": {"type": "string", "format": "binary", "description": "CSV or xlsx."},
        "scenario": {"type": "string", "examples": bundled_names()},
        "text": {"type": "string", "description": "A scenario's TOML, in place of a name."},
        "files": {
            "type": "array",
            "items": {"type": "string", "format": "binary"},
            "description": "The rule files that `text` names.",
        },
        "apply": {"type": "boolean", "description": "The table's word stands, as rulings."},
        "no_map": {"type": "boolean", "description": "The table kept no positions."},
    },
}
_UPLOAD = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}


@api("POST", "/api/audits", status=201, openapi=_UPLOAD)
async def audit_sheet(request: Request) -> dict[str, Any]:
    """Play a table log through the rules, and store it as a session."""
    async with request.form(max_files=1 + limits.RULE_FILES, max_fields=10) as form:
        sheet = form.get("sheet")
        if not isinstance(sheet, UploadFile) or not sheet.filename:
            raise TurnwrightError("Choose the table log to audit: a CSV or xlsx file.")
        data, name = await sheet.read(), sheet.filename[-200:]
        sent = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
        files = {each.filename: await each.read() for each in sent if each.filename}
        fields = {key: value for key, value in form.items() if isinstance(value, str)}
    apply, no_map = (fields.get(key, "").lower() in ("true", "on") for key in ("apply", "no_map"))

    def work() -> dict[str, Any]:
        rules = sent_scenario(fields.get("scenario", ""), fields.get("text"), files)
        return audit(request.app.state.store, rules, data, name, apply=apply, no_map=no_map)

    return await trio.to_thread.run_sync(work)
