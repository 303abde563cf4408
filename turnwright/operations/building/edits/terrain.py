"""Edits made on the board: drawing, erasing and dragging."""

from collections.abc import Iterator
from typing import Literal

from engine.scenario.entries import as_list
from engine.scenario.keys import join_key, split_key
from engine.scenario.model import Area
from events.errors import TurnwrightError
from turnwright.operations.building.edits.keys import Append, Remove, Set
from turnwright.operations.building.edits.work import BaseEdit, Path, Word, Work, unused
from turnwright.operations.building.outline import value_at
from turnwright.operations.building.scene import Scene, as_area, overlap, size_of


class Draw(BaseEdit, frozen=True, tag="draw"):
    """`area` has any two opposite corners. Ground is difficult, unless it is given a `tag`."""

    what: Literal["wall", "hazard", "ground"]
    area: Area
    tag: Word | None = None

    def apply(self, work: Work) -> None:
        scene = Scene(work.outline)
        area = list(_on_board(self.area, scene))
        if self.what == "wall":
            return Append("board.walls", area).apply(work)
        keys: dict[str, object]
        if self.what == "hazard":
            name, keys = "hazard", {"damage": 2}
        elif self.tag:
            name, keys = self.tag, {"tags": [self.tag]}
        else:
            name, keys = ("rough", {"cost": 2}) if scene.has_squares else ("ground", {})
        name = unused(name, work.table("board", self.what))
        return work.make(("board", self.what, name), {"area": area, **keys})


class Erase(BaseEdit, frozen=True, tag="erase"):
    """Cuts an area out of the walls. Where there is none, a hazard or a ground there goes whole."""

    area: Area

    def apply(self, work: Work) -> None:
        scene = Scene(work.outline)
        area = _on_board(self.area, scene)
        cut = {number: wall for number, wall in scene.walls.items() if overlap(wall, area)}
        for number, wall in reversed(cut.items()):
            walls = work.data["board"]["walls"] = as_list(work.data["board"]["walls"])
            walls[number - 1 : number] = map(list, _without(wall, area))
        for table in () if cut else ("hazard", "ground"):
            for name, patch in scene.patches(table).items():
                if overlap(patch["area"], area):
                    Remove(join_key(("board", table, name))).apply(work)


class Shift(BaseEdit, frozen=True, tag="shift"):
    """Moves a character, a wall, a hazard or a ground. A token lands on the nearest free spot."""

    path: Path
    by: tuple[int, int]
    # In a day, the stage whose fighters are in the way.
    stage: int | None = None

    def apply(self, work: Work) -> None:
        outline, scene, path = work.outline, Scene(work.outline), split_key(self.path)[0]
        is_character, sheet = path[0] == "character", value_at(outline.whole, path)
        if isinstance(sheet, dict):
            path = (*path, "at" if is_character else "area")
        if not (area := as_area(written := value_at(outline.own, path))):
            raise TurnwrightError(f"{self.path} has no place on the board.")
        size = size_of(sheet) if isinstance(sheet, dict) else 1
        by = [max(min(self.by[n], scene.size[n] - size - area[n + 2]), -area[n]) for n in (0, 1)]
        moved = [value + by[n % 2] for n, value in enumerate(written)]
        if is_character and len(moved) == 2:
            # Whoever comes later, or to a spot drawn by chance, makes way by themselves.
            cast = outline.characters.items()
            fixed = {n for n, e in cast if "arrives" not in e and len(as_list(e.get("at"))) == 2}
            others = [e for e in scene.tokens(self.stage) if e.character in fixed - {path[1]}]
            moved = list(scene.free_spot((moved[0], moved[1]), size, others))
        Set(join_key(path), moved).apply(work)


def _on_board(corners: Area, scene: Scene) -> Area:
    held = [min(max(value, 0), scene.size[n % 2] - 1) for n, value in enumerate(corners)]
    area = as_area(held)
    assert area
    return area


def _without(wall: Area, hole: Area) -> Iterator[Area]:
    """What is left above the hole, below it, and to either side."""
    left, top, right, bottom = wall
    upper, lower = max(top, hole[1]), min(bottom, hole[3])
    pieces = [(left, top, right, upper - 1), (left, lower + 1, right, bottom)]
    pieces += [(left, upper, hole[0] - 1, lower), (hole[2] + 1, upper, right, lower)]
    return (each for each in pieces if each[0] <= each[2] and each[1] <= each[3])
