"""The routes that the builder edits a scenario through."""

from typing import Annotated, Any

from attrs import field, frozen
from msgspec import Meta
from starlette.requests import Request

from turnwright.operations.building.addable_characters import search
from turnwright.operations.building.draft import Draft
from turnwright.operations.building.edits import Edit
from turnwright.operations.building.edits.work import Word
from turnwright.operations.building.operation import build
from turnwright.operations.building.outline import outline_of
from turnwright.operations.building.parties import party_text
from turnwright.web.plumbing.api import api
from turnwright.web.plumbing.sent_scenarios import SentFiles, saved_rule_files


@frozen
class SentDraft:
    """`files` has the TOML of each rule file that `text` names, by its name.

    A saved rule file that is named and not sent is added to them.
    """

    text: str = ""
    files: SentFiles = field(factory=dict)

    def draft(self, request: Request) -> Draft:
        draft = Draft(self.text, self.files)
        return draft.with_files_from(saved_rule_files(request.app.state.store))


@frozen
class EditRequest(SentDraft):
    edits: Annotated[tuple[Edit, ...], Meta(max_length=20)] = ()


@frozen
class SearchRequest(SentDraft):
    words: Word = ""


@frozen
class PartyRequest(SentDraft):
    team: Word = ""


@api("POST", "/api/builder/edit")
def edit_draft(request: Request, body: EditRequest) -> dict[str, Any]:
    """Make edits to a scenario's text, and check it.

    A faulty scenario is answered with its `faults`. An edit that cannot be made is refused.
    """
    return build(body.draft(request), body.edits)


@api("POST", "/api/builder/library")
def search_for_draft(request: Request, body: SearchRequest) -> dict[str, Any]:
    """Who can be added to a scenario, each with the edit that adds them."""
    return search(outline_of(body.draft(request)), body.words)


@api("POST", "/api/builder/party")
def party_of_draft(request: Request, body: PartyRequest) -> dict[str, str]:
    """One team with all that it needs, as TOML that the edit `party` takes."""
    return {"text": party_text(outline_of(body.draft(request)), body.team)}
