"""What can be made out of a draft whose TOML is valid, however faulty it is as a scenario.

Any value may be of any type here, so that the forms still stand while a fault is being mended.
"""

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from engine import limits
from engine.board.base import Board
from engine.board.grid import Grid
from engine.kernel.mechanic import Ruleset
from engine.kernel.rulebook import Rulebook
from engine.registry import GAME_FILES, find_ruleset, is_ruleset
from engine.scenario.assembly import assemble
from engine.scenario.bundled_games import load_game
from engine.scenario.contents import Contents
from engine.scenario.documents import Document
from engine.scenario.entries import Table, as_list, entries, laid_over, table_at
from engine.scenario.library import library_of
from engine.scenario.rule_files import NO_FILES
from engine.scenario.spelling_out.creatures import SHEET_TABLES, inherited_by
from engine.scenario.uses import merged
from events.errors import TurnwrightError
from turnwright.operations.building.draft import SOURCE, Draft
from turnwright.operations.building.words import Words, words_of


class Outline:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.document = draft.document()
        # What the text itself says.
        self.own = self.document.data

    @cached_property
    def layers(self) -> list[Document]:
        """Without the rule files, if one of those is at fault."""
        with suppress(TurnwrightError):
            return self.draft.assembly().layers
        with suppress(TurnwrightError):
            alone = {key: value for key, value in self.own.items() if key != "use"}
            return assemble(Document(SOURCE, "", alone), (), NO_FILES).layers
        return [self.document]

    @cached_property
    def whole(self) -> Table:
        """With its game and its rule files, and each sheet with all that it inherits."""
        data = merged([each.data for each in self.layers])
        creatures = entries(data, "creature")
        for table in SHEET_TABLES:
            for name, sheet in entries(data, table).items():
                data[table][name] = laid_over(inherited_by(creatures, sheet), sheet)
        return data

    @cached_property
    def written(self) -> Table:
        """What the user has written, in the text and in rule files."""
        ours = (SOURCE, *self.draft.files)
        return merged([each.data for each in self.layers if each.source in ours])

    @cached_property
    def loaded(self) -> Rulebook | TurnwrightError:
        try:
            return self.draft.rules()
        except TurnwrightError as error:
            return error

    @property
    def rules(self) -> Rulebook | None:
        return self.loaded if isinstance(self.loaded, Rulebook) else None

    @cached_property
    def game(self) -> str:
        name = str(table_at(self.whole, "game").get("name") or self.whole.get("rules", ""))
        return name if is_ruleset(name) else name.casefold()

    @cached_property
    def words(self) -> Words:
        return words_of(self.game, table_at(self.whole, "game").get("hp_label"))

    @cached_property
    def ruleset(self) -> Ruleset | None:
        """The bare game's, while the scenario is faulty."""
        if self.rules:
            return self.rules.ruleset
        with suppress(TurnwrightError):
            is_file = self.game in GAME_FILES
            return load_game(self.game).ruleset if is_file else find_ruleset(self.game)
        return None

    @property
    def board(self) -> type[Board]:
        return self.ruleset.board if self.ruleset else Grid

    @cached_property
    def contents(self) -> Contents:
        """All that it could name."""
        return Contents(library_of(self.game), merged([each.data for each in self.layers]))

    @cached_property
    def teams(self) -> dict[str, Table]:
        return dict(list(entries(self.own, "team").items())[: limits.TEAMS])

    @cached_property
    def characters(self) -> dict[str, Table]:
        return dict(list(entries(self.whole, "character").items())[: limits.CHARACTERS])

    @cached_property
    def fights(self) -> dict[int, list[Any]]:
        """Whom each stage that is a fight names, by the stage's number."""
        stages = enumerate(as_list(self.own.get("stage"))[: limits.STAGES], start=1)
        return {n: as_list(stage["fight"]) for n, stage in stages if "fight" in table_at(stage)}

    def members(self, team: str) -> list[str]:
        return [name for name, sheet in self.characters.items() if sheet.get("team") == team]

    def copies(self, name: str) -> list[str]:
        """Whom an entry stands for: itself, or the numbered copies that its `count` makes."""
        if "count" not in (sheet := self.characters.get(name, {})):
            return [name]
        count = whole_number(sheet["count"], 1, limits.CHARACTERS)
        return [f"{name} {number}" for number in range(1, count + 1)]

    def is_players(self, team: object) -> bool:
        return table_at(self.teams, str(team)).get("players") is True


def outline_of(draft: Draft) -> Outline:
    """Remembered, since an edit starts from the draft that was last shown. Change nothing in it."""
    return _outline_of(draft.text, tuple(draft.files.items()))


@lru_cache(maxsize=4)
def _outline_of(text: str, files: tuple[tuple[str, str], ...]) -> Outline:
    return Outline(Draft(text, dict(files)))


def value_at(data: Any, path: tuple[str, ...]) -> Any:
    """None if there is none. Lists count from 1, and a lone table is a list of one."""
    for part in path:
        if isinstance(data, list):
            data = {str(number): item for number, item in enumerate(data, start=1)}
        elif isinstance(data, dict) and part == "1" and part not in data:
            continue
        data = data.get(part) if isinstance(data, dict) else None
    return data


def whole_number(value: Any, least: int, most: int) -> int:
    return min(max(value, least), most) if type(value) is int else least
