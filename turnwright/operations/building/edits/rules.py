"""Edits that bring rules: abilities, recipes of the cookbook, and rule files."""

import re
import tomllib

from engine import limits
from engine.scenario.entries import Table, as_list, entries, table_at
from engine.scenario.keys import split_key
from engine.scenario.library import library_of
from events.errors import TurnwrightError, suggestion
from turnwright.operations.building.cookbook import recipes, recipes_by_game
from turnwright.operations.building.edits.work import BaseEdit, Path, Word, Work, new_name
from turnwright.operations.building.outline import Outline
from turnwright.operations.building.starts import examples

_FILE_NAME = re.compile(r"[^/\\]+\.toml", re.IGNORECASE)
# Other entries name these, so a recipe uses the one that is there already.
_SHARED = ("status", "resource", "creature", "ground")


class NewAbility(BaseEdit, frozen=True, tag="ability"):
    """Adds a plain attack to the scenario's table of abilities, or to a sheet's."""

    path: Path
    name: Word

    def apply(self, work: Work) -> None:
        path = split_key(self.path)[0]
        name = new_name(self.name, table_at(work.outline.whole, *path))
        work.make((*path, name), plain_attack(work.outline)[0])


class Cook(BaseEdit, frozen=True, tag="recipe"):
    """Adds a recipe of the cookbook. It never changes an entry that has one of its names."""

    title: Word

    def apply(self, work: Work) -> None:
        known = recipes() | recipes_by_game().get(work.outline.game, {})
        if self.title not in known:
            hint = suggestion(self.title, known)
            raise TurnwrightError(f"The cookbook has no '{self.title}'. {hint}")
        data, made = tomllib.loads(known[self.title].toml), []
        tables = [("board", "ground") if table == "board" else (table,) for table in data]
        for table in tables:
            for name, entry in entries(table_at(data, *table[:-1]), table[-1]).items():
                if free := self._free_name(work, table, name, entry):
                    work.make((*table, free), entry)
                    made.append(work.made)
        if not made:
            raise TurnwrightError(f"The scenario has '{self.title}' already.")
        work.made = next((key for key in made if not str(key).startswith("board.")), made[0])

    def _free_name(self, work: Work, table: tuple[str, ...], name: str, entry: Table) -> str | None:
        outline, kind = work.outline, table[-1]
        present = table_at(outline.whole, *table)
        if entry in (present.get(name), present.get(f"house-{name}")):
            return None
        if name not in present and not library_of(outline.game).holds(kind, name):
            return name
        if kind in _SHARED:
            work.remarks.append(f"There is a {kind} '{name}' already, and the recipe uses that.")
            return None
        free = new_name(f"house-{name}", present)
        work.remarks.append(f"The {kind} '{name}' is there already, so this one is '{free}'.")
        return free


class Attach(BaseEdit, frozen=True, tag="attach"):
    """Sends a rule file with the scenario, and names it in `use` unless something names it."""

    name: Word
    text: str

    def apply(self, work: Work) -> None:
        name = self.name.strip()
        if not (_FILE_NAME.fullmatch(name) and name.isprintable()):
            raise TurnwrightError("A rule file's name ends in .toml, and has no folder in it.")
        if name not in work.files and len(work.files) >= limits.RULE_FILES:
            raise TurnwrightError(f"A scenario uses at most {limits.RULE_FILES} files.")
        used = as_list(work.data.get("use"))
        if name not in (*work.files, *map(_last_part, [work.data.get("rules"), *used])):
            work.data["use"] = [*used, name]
        work.files[name] = self.text


class Detach(BaseEdit, frozen=True, tag="detach"):
    name: Word

    def apply(self, work: Work) -> None:
        work.files.pop(self.name, None)
        if used := [e for e in as_list(work.data.get("use")) if _last_part(e) != self.name]:
            work.data["use"] = used
        else:
            work.data.pop("use", None)


def _last_part(path: object) -> str:
    return re.split(r"[/\\]", str(path))[-1]


def plain_attack(outline: Outline) -> tuple[Table, Table]:
    """An attack as the game has them, and the keys of a sheet that can make it."""
    for data in examples(outline.game).values():
        for sheet in data["character"].values():
            for ability in (table_at(data, "ability", name) for name in sheet.get("abilities", ())):
                if ability.get("kind") == "attack":
                    scores = {
                        table: {
                            name: n for name, n in sheet[table].items() if name in ability["roll"]
                        }
                        for table in ("stats", "skills")
                        if sheet.get(table, {}).keys() & ability["roll"]
                    }
                    return {"kind": "attack", "roll": ability["roll"], "damage": 2}, scores
    game = table_at(outline.whole, "game")
    score = str(next(iter(as_list(game.get("scores"))), "might"))
    return {"attack": score, "damage": "1d6"}, {"stats": {score: 2}}
