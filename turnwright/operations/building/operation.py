"""Makes edits to a draft, and says all that the builder shows of it."""

from collections.abc import Sequence

from engine.registry import STAT_BLOCK_READERS, Encounter
from engine.scenario.entries import Table
from events.errors import TurnwrightError
from turnwright.operations.building.addable_characters import ready_parties
from turnwright.operations.building.checking import faults_of, remarks_of, to_do, warnings_of
from turnwright.operations.building.draft import Draft
from turnwright.operations.building.edits import Edit
from turnwright.operations.building.edits.cast import levelled
from turnwright.operations.building.edits.work import Work
from turnwright.operations.building.forms import panels_of, show_in_place
from turnwright.operations.building.outline import Outline, outline_of
from turnwright.operations.building.scene import Scene
from turnwright.operations.building.tunable import switches, tunable

# The tables whose names the forms suggest.
_OFFERED = ("creature", "ability", "trait", "status")


def edited(draft: Draft, edits: Sequence[Edit]) -> tuple[Draft, list[str], str | None]:
    """The new draft, what to tell the user, and the key of the last thing that was made."""
    remarks, made = [], None
    for edit in edits:
        edit.apply(work := Work(draft))
        draft, made = work.finished(), work.made or made
        remarks += work.remarks
    return draft, remarks, made


def build(draft: Draft, edits: Sequence[Edit] = ()) -> Table:
    """A faulty draft is answered like any other. It has no `view` if it is not even TOML."""
    draft, remarks, made = edited(draft, edits)
    answer = {"text": draft.text, "files": draft.files, "remarks": remarks, "made": made}
    try:
        outline = outline_of(draft)
    except TurnwrightError as error:
        nothing: Table = {key: [] for key in ("warnings", "numbers", "switches", "teams")}
        return answer | nothing | {"faults": remarks_of(error, draft), "view": None}
    faults, warnings, panels = faults_of(outline), warnings_of(outline), panels_of(outline)
    steps = to_do(outline)
    show_in_place([*faults, *warnings], panels)
    return answer | {
        "faults": faults,
        "warnings": warnings,
        "numbers": [] if steps else tunable(outline),
        "switches": [] if steps else switches(outline),
        "teams": [
            {"name": team, "players": outline.is_players(team), "members": outline.members(team)}
            for team in outline.teams
        ],
        "view": {
            "game": outline.game,
            "scene": Scene(outline).picture(),
            "panels": panels,
            "to_do": steps,
            "names": {table: outline.contents.names(table) for table in _OFFERED},
            "parties": ready_parties(outline),
            "reads_stat_blocks": outline.game in STAT_BLOCK_READERS,
            "search_examples": outline.words.library.examples,
            "budget": _budget(outline),
        },
    }


def _budget(outline: Outline) -> Table | None:
    """What the book makes of it, where a game has budgets and every hero has a level."""
    party = outline.members(Encounter.PARTY)
    if outline.game != Encounter.GAME or not outline.rules or not party:
        return None
    if outline.teams.keys() != {Encounter.PARTY, Encounter.FOES}:
        return None
    if list(levelled(outline, Encounter.PARTY)) != party:
        return None
    return Encounter(outline.contents, (), (), 1, 0, None).budget(outline.rules)
