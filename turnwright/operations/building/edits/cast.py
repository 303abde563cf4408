"""Edits that bring characters in, each to a free spot by their team."""

import re

from engine import limits
from engine.names import without_number
from engine.registry import STAT_BLOCK_READERS
from engine.scenario.documents import check_nesting, check_size, parse
from engine.scenario.entries import Table, as_list, entries, table_at
from engine.scenario.keys import join_key
from engine.scenario.library import library_of
from events.errors import TurnwrightError, suggestion
from turnwright.operations.building.edits.rules import Attach, plain_attack
from turnwright.operations.building.edits.work import BaseEdit, Word, Work, new_name, unused
from turnwright.operations.building.outline import Outline, whole_number
from turnwright.operations.building.parties import CONTENT, packed
from turnwright.operations.building.scene import Scene, Token, size_of
from turnwright.operations.building.starts import examples
from turnwright.operations.building.toml_text.values import is_same


class _Arrival(BaseEdit, frozen=True, kw_only=True):
    team: Word
    # In a day, the stage whose fight a foe joins. By default the last fight.
    stage: int | None = None


class Recruit(_Arrival, frozen=True, tag="recruit"):
    """Adds someone who is like a creature. One more of a foe raises their `count`."""

    creature: Word

    def apply(self, work: Work) -> None:
        if self.creature not in (known := work.outline.contents.names("creature")):
            hint = suggestion(self.creature, known)
            raise TurnwrightError(f"There is no creature '{self.creature}'. {hint}")
        _Entrance(work, self).recruit(
            self.creature, work.outline.contents.entry("creature", self.creature)
        )


class Invent(_Arrival, frozen=True, tag="invent"):
    """Adds someone with a plain sheet and one attack, to be filled in."""

    name: Word

    def apply(self, work: Work) -> None:
        attack, scores = plain_attack(work.outline)
        sheet = {"hp": 10, **scores, "ability": {"blow": attack}}
        _Entrance(work, self).admit(new_name(self.name, work.outline.characters), sheet)


class Borrow(_Arrival, frozen=True, tag="borrow"):
    """Adds characters of one of the game's bundled scenarios."""

    example: Word
    names: list[Word]

    def apply(self, work: Work) -> None:
        data = examples(work.outline.game).get(self.example, {})
        if not (self.names and entries(data, "character").keys() >= set(self.names)):
            raise TurnwrightError(f"This game has no scenario '{self.example}' with those in it.")
        _Entrance(work, self).unpack(packed(data, self.names))


class BringParty(_Arrival, frozen=True, tag="party"):
    """Adds the characters of a kept party's TOML."""

    text: str

    def apply(self, work: Work) -> None:
        check_nesting(data := parse(self.text, "The party").data, "The party")
        if not (names := list(entries(data, "character"))):
            raise TurnwrightError("That party has no characters.")
        if (game := data.get("rules", work.outline.game)) != work.outline.game:
            raise TurnwrightError(f"That party was kept for another game: {str(game)[:60]}.")
        _Entrance(work, self).unpack(packed(data, names))


class PasteStatBlocks(_Arrival, frozen=True, tag="statblocks"):
    """Reads stat blocks into a rule file, and adds one of each."""

    text: str

    def apply(self, work: Work) -> None:
        if (game := work.outline.game) not in STAT_BLOCK_READERS:
            raise TurnwrightError("This game has no stat blocks to read.")
        check_size(len(self.text), "The pasted text")
        toml, rows = STAT_BLOCK_READERS[game](self.text, "The pasted text", library_of(game))
        stem = "-".join(re.findall(r"\w+", rows[0]["name"]))
        if work.files.get(f"{stem}.toml", toml) != toml:
            work.remarks.append(f"This replaces the rule file {stem}.toml. Undo brings that back.")
        Attach(f"{stem}.toml", toml).apply(work)
        creatures, entrance = table_at(parse(toml, stem).data, "creature"), _Entrance(work, self)
        for row in rows:
            entrance.recruit(row["name"], creatures[row["name"]])
            for remark in row["remarks"]:
                verdict = ", is not played" if remark["missing"] else ""
                work.remarks.append(
                    f"Line {remark['line']}, of {row['name']}{verdict}: {remark['text']}"
                )


class Level(BaseEdit, frozen=True, tag="level"):
    """Makes a team's "fighter 3" a "fighter 5", and likewise all who have such a creature."""

    team: Word
    level: int

    def apply(self, work: Work) -> None:
        known = work.outline.contents.names("creature")
        for name, like in levelled(work.outline, self.team).items():
            if (wanted := f"{without_number(like)} {self.level}") not in known:
                raise TurnwrightError(f"There is no {wanted}.")
            work.table("character", name)["like"] = wanted


class Split(BaseEdit, frozen=True, tag="split"):
    """Gives each copy that a `count` makes an entry and a spot of its own."""

    name: Word

    def apply(self, work: Work) -> None:
        fights = [n for n, named in work.outline.fights.items() if self.name in named]
        scene, stages = Scene(work.outline), [None, *work.outline.fights]
        tokens = (each for stage in stages for each in scene.tokens(stage))
        copies = {each.name: each.at for each in tokens if each.character == self.name != each.name}
        if not copies:
            raise TurnwrightError(f"'{self.name}' has no copies on the board.")
        sheet = work.table("character").pop(self.name)
        sheet.pop("count", None)
        for copy, at in copies.items():
            name = new_name(copy, work.table("character"))
            work.make(("character", name), sheet | {"at": list(at)})
        for number in fights:
            stage = as_list(work.data["stage"])[number - 1]
            others = [name for name in as_list(stage["fight"]) if name != self.name]
            stage["fight"] = [*others, *copies]


def levelled(outline: Outline, team: str) -> dict[str, str]:
    """The members who are like a creature that has a level in its name, with that creature."""
    likes = {name: str(outline.characters[name].get("like")) for name in outline.members(team)}
    return {name: like for name, like in likes.items() if without_number(like) != like}


class _Entrance:
    def __init__(self, work: Work, arrival: _Arrival) -> None:
        outline = work.outline
        if arrival.team not in outline.teams:
            hint = suggestion(arrival.team, outline.teams)
            raise TurnwrightError(f"There is no team '{arrival.team}'. {hint}")
        self._work, self._team, self._scene = work, arrival.team, Scene(outline)
        last = max(outline.fights, default=None)
        self._stage = arrival.stage if arrival.stage in outline.fights else last
        self._is_foe = not outline.is_players(arrival.team)
        self._tokens = self._scene.tokens(self._stage)

    def recruit(self, creature: str, sheet: Table) -> None:
        cast, here = self._work.table("character"), {each.character for each in self._tokens}
        for name, other in entries(self._work.data, "character").items() if self._is_foe else ():
            if name in here and (other.get("team"), other.get("like")) == (self._team, creature):
                other["count"] = whole_number(other.get("count"), 1, limits.CHARACTERS) + 1
                self._work.made = join_key(("character", name))
                self._work.remarks.append(
                    f"{name} now has {other['count']} copies, which are dragged together. "
                    "Click one to change their number, or to place them one by one."
                )
                return
        words = without_number(creature).split()
        title = " ".join(word if word == "of" else word[0].upper() + word[1:] for word in words)
        self.admit(unused(title, cast), {"like": creature}, size_of(sheet))

    def admit(self, name: str, sheet: Table, size: int = 1) -> None:
        work, scene = self._work, self._scene
        if len(work.table("character")) >= limits.CHARACTERS:
            raise TurnwrightError(f"A scenario has at most {limits.CHARACTERS} characters.")
        at = scene.free_spot(scene.camp(self._team), size, self._tokens, gap=1)
        self._tokens.append(Token(name, name, at, size))
        work.make(("character", name), {"team": self._team, **sheet, "at": list(at)})
        if self._stage and self._is_foe:
            stage = as_list(work.data["stage"])[self._stage - 1]
            stage["fight"] = [*as_list(stage["fight"]), name]

    def unpack(self, pack: Table) -> None:
        work = self._work
        for table in CONTENT:
            for name, entry in entries(pack, table).items():
                present = table_at(work.outline.written, table).get(name)
                if present is None:
                    work.make((table, name), entry)
                elif not is_same(present, entry):
                    work.remarks.append(f"They use this scenario's own {table} '{name}'.")
        for name, sheet in entries(pack, "character").items():
            inherited = work.outline.contents.entry("creature", str(sheet.get("like")))
            self.admit(unused(name, work.table("character")), sheet, size_of(inherited | sheet))
