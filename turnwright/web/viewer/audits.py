"""Auditing a table log that is uploaded, and settling one action from a form."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import trio
from attrs import frozen
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from engine import limits
from engine.audit.template import template_csv, template_xlsx
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_names
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.audit import audit
from turnwright.operations.ruling import Dispute, FieldError, choices, settle
from turnwright.web.plumbing.api import api, attachment
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.sent_scenarios import sent_scenario

_MOST_SETTINGS = 50
_TEXT = {"type": "string"}
_SCENARIO = {
    "scenario": {**_TEXT, "examples": bundled_names()},
    "text": {**_TEXT, "description": "A scenario's TOML, in place of a name."},
    "files": {
        "type": "array",
        "items": {**_TEXT, "format": "binary"},
        "description": "The rule files that `text` names.",
    },
    "set": {**_TEXT, "description": "Changes as for --set, one on each line."},
}
_SHEET = {
    "sheet": {**_TEXT, "format": "binary", "description": "CSV or xlsx."},
    "apply": {"type": "boolean", "description": "The table's word stands, as rulings."},
    "no_map": {"type": "boolean", "description": "No positions were kept, so no board is needed."},
}
_ACTION = {
    **dict.fromkeys(("who", "action", "using", "dice"), _TEXT),
    "target": {"type": "array", "items": _TEXT},
    "result": {**_TEXT, "description": "As in a table log, or an amount, 'hit' or 'miss'."},
    "keep": {"type": "boolean", "description": "Store it as a session."},
}
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _form_of(fields: dict[str, Any], *required: str) -> dict[str, Any]:
    schema = {"type": "object", "required": list(required), "properties": fields | _SCENARIO}
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


class _Form(NamedTuple):
    store: Store
    fields: dict[str, str]
    targets: list[str]
    # Each upload's content by its name: the rule files, and the table log.
    files: dict[str, bytes]
    sheets: dict[str, bytes]

    def is_on(self, key: str) -> bool:
        return self.fields.get(key, "").lower() in ("true", "on")

    def rules(self, *, no_map: bool) -> Rulebook:
        lines = [line.strip() for line in self.fields.get("set", "").splitlines() if line.strip()]
        if len(lines) > _MOST_SETTINGS:
            raise TurnwrightError(f"There can be at most {_MOST_SETTINGS} options.")
        name, text = self.fields.get("scenario", ""), self.fields.get("text")
        return sent_scenario(self.store, name, text, self.files, lines, no_map=no_map)


async def _with_form(request: Request, work: Callable[[_Form], Any]) -> Any:
    most_fields = 20 + limits.CHARACTERS
    async with request.form(max_files=1 + limits.RULE_FILES, max_fields=most_fields) as form:

        async def uploads(key: str) -> dict[str, bytes]:
            sent = (each for each in form.getlist(key) if isinstance(each, UploadFile))
            return {each.filename: await each.read() for each in sent if each.filename}

        fields = {key: value for key, value in form.items() if isinstance(value, str)}
        targets = [each for each in form.getlist("target") if isinstance(each, str)]
        read = _Form(
            request.app.state.store, fields, targets, await uploads("files"), await uploads("sheet")
        )
    return await trio.to_thread.run_sync(work, read)


@api("POST", "/api/audits", status=201, openapi=_form_of(_SHEET, "sheet"))
async def audit_sheet(request: Request) -> dict[str, Any]:
    """Play a table log through the rules, and store it as a session."""

    def work(form: _Form) -> dict[str, Any]:
        if not form.sheets:
            raise TurnwrightError("Choose the table log to audit: a CSV or xlsx file.")
        (name, data), apply, no_map = form.sheets.popitem(), *map(form.is_on, ("apply", "no_map"))
        rules = form.rules(no_map=no_map)
        return audit(form.store, rules, data, name[-200:], apply=apply, no_map=no_map)

    return dict(await _with_form(request, work))


@api("POST", "/api/audits/choices", openapi=_form_of({}))
async def audit_choices(request: Request) -> dict[str, Any]:
    """A scenario's characters, each with what they can do."""
    return {"characters": await _with_form(request, lambda form: choices(form.rules(no_map=True)))}


@api("POST", "/api/audits/action", openapi=_form_of(_ACTION, "who", "action"))
async def settle_action(request: Request) -> dict[str, Any]:
    """Rule on one action, with no map. Nothing is stored without `keep`.

    A field that cannot be read is named in the error's `details.field`.
    """

    def work(form: _Form) -> dict[str, Any]:
        texts = {
            key: form.fields.get(key, "") for key in ("who", "action", "using", "dice", "result")
        }
        store = form.store if form.is_on("keep") else None
        return settle(form.rules(no_map=True), Dispute(targets=form.targets, **texts), store)

    try:
        return dict(await _with_form(request, work))
    except FieldError as error:
        raise HttpError(400, str(error), details={"field": error.field}) from None


@frozen
class TemplateQuery:
    format: Literal["xlsx", "csv"] = "xlsx"


@api("GET", "/api/audits/template")
def audit_template(request: Request, query: TemplateQuery) -> Response:
    """A blank table log."""
    content, kind = (
        (template_csv(), "text/csv") if query.format == "csv" else (template_xlsx(), _XLSX)
    )
    return Response(content, media_type=kind, headers=attachment(f"table-log.{query.format}"))
