"""The board of a draft: what lies on it, where its tokens stand, and where there is room."""

import re
from collections.abc import Sequence
from itertools import islice, product
from typing import Any

from attrs import frozen

from engine import limits
from engine.board.grid import Grid
from engine.scenario.entries import Table, as_list, entries, table_at, texts
from engine.scenario.keys import join_key
from engine.scenario.model import Area
from events.event import Point
from turnwright.operations.building.outline import Outline, whole_number

# How many steps from the spot wanted a free one is looked for.
_SEARCHED = 8
_NEAR = sorted(
    product(range(-_SEARCHED, _SEARCHED + 1), repeat=2),
    key=lambda step: (2 * step[0] ** 2 + step[1] ** 2, step),
)


@frozen
class Token:
    name: str
    # The entry that it is, or is a copy of.
    character: str
    at: Point
    size: int

    @property
    def area(self) -> Area:
        return square(self.at, self.size)


def as_area(value: Any) -> Area | None:
    """A spot is an area of one."""
    if not (isinstance(value, list) and len(value) in (2, 4)):
        return None
    if not all(type(each) is int and abs(each) <= limits.NUMBER for each in value):
        return None
    across, down = value[::2], value[1::2]
    return min(across), min(down), max(across), max(down)


def square(at: Point, size: int) -> Area:
    return at[0], at[1], at[0] + size - 1, at[1] + size - 1


def overlap(one: Area, other: Area, gap: int = 0) -> bool:
    return all(one[n] - gap <= other[n + 2] and other[n] - gap <= one[n + 2] for n in (0, 1))


def size_of(sheet: Table) -> int:
    return whole_number(sheet.get("size"), 1, limits.CREATURE_SIZE)


class Scene:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._plan = table_at(outline.own, "board")
        width, height, *_ = *as_list(self._plan.get("size")), None, None
        longest = outline.board.longest_side
        self.size = whole_number(width, 1, longest), whole_number(height, 1, longest)
        self.has_squares = issubclass(outline.board, Grid)
        # About a token's width.
        self.step = (
            1 if self.has_squares else max(outline.board.melee_reach + 1, max(self.size) // 28)
        )
        walls = enumerate(as_list(self._plan.get("walls"))[: outline.board.most_walls], start=1)
        self.walls = {number: area for number, wall in walls if (area := as_area(wall))}
        self._fights_of: dict[str, set[int]] = {}
        for number, named in outline.fights.items():
            for name in named:
                self._fights_of.setdefault(str(name), set()).add(number)

    def patches(self, table: str) -> dict[str, Table]:
        """The hazards or the grounds that have an area."""
        found = entries(self._plan, table).items()
        return {n: each | {"area": at} for n, each in found if (at := as_area(each.get("area")))}

    def tokens(self, stage: int | None = None) -> list[Token]:
        """Who is on the board in that stage. Where chance picks a spot, one stands for any."""
        outline = self._outline
        placed: list[Token] = []
        cast = [
            (name, sheet, area)
            for name, sheet in outline.characters.items()
            if sheet.get("arrives") != "summoned" and (area := as_area(sheet.get("at")))
        ]
        # Those with a spot of their own come first.
        cast.sort(key=lambda each: "count" in each[1] or len(as_list(each[1].get("at"))) > 2)
        for name, sheet, area in cast:
            present = (each for each in outline.copies(name) if self._is_in(stage, name, each))
            copies, size = list(islice(present, limits.CHARACTERS - len(placed))), size_of(sheet)
            for place, copy in enumerate(copies):
                at = _along(area, (place + 0.5) / len(copies))
                if place or area[:2] != area[2:]:
                    at = self.free_spot(at, size, placed)
                placed.append(Token(copy, name, at, size))
        return placed

    def _is_in(self, stage: int | None, name: str, copy: str) -> bool:
        """Whom no fight names is in them all."""
        fights = self._fights_of.get(name, set()) | self._fights_of.get(copy, set())
        return not fights or stage in fights

    def free_spot(self, near: Point, size: int, others: Sequence[Token], gap: int = 0) -> Point:
        """The nearest that is `gap` steps clear of the others, or else `near` itself."""
        apart = self.step * (gap + 1) - 1
        for across, down in _NEAR:
            at = near[0] + across * self.step, near[1] + down * self.step
            body = square(at, size)
            if (
                all(0 <= at[axis] <= self.size[axis] - size for axis in (0, 1))
                and not any(overlap(body, other.area, apart) for other in others)
                and not any(overlap(body, wall) for wall in self.walls.values())
            ):
                return at
        return self.free_spot(near, size, others) if gap else near

    def camp(self, team: str) -> Point:
        """Where a team's newcomers gather: by its first member, or else on a side of its own."""
        outline, (width, height) = self._outline, self.size
        for name in outline.members(team):
            sheet = outline.characters[name]
            if "arrives" not in sheet and (area := as_area(sheet.get("at"))):
                return _along(area, 0.5)
        sides = [(1 / 3, 1 / 2), (2 / 3, 1 / 2), (1 / 2, 1 / 6), (1 / 2, 5 / 6)]
        across, down = sides[list(outline.teams).index(team) % len(sides)]
        return int((width - 1) * across), int((height - 1) * down)

    def picture(self) -> Table:
        """`board` is as the viewer takes it. There is a view for each fight of a day."""
        outline, hazards, grounds = self._outline, self.patches("hazard"), self.patches("ground")
        things = [("a wall", ("walls", str(n)), area) for n, area in self.walls.items()]
        for table, patches in (("hazard", hazards), ("ground", grounds)):
            things += [(name, (table, name), each["area"]) for name, each in patches.items()]
        stages: list[int | None] = [*outline.fights] or [None]
        return {
            "board": {
                "size": self.size,
                "unit": outline.board.unit,
                "reach": outline.board.melee_reach,
                "walls": list(self.walls.values()),
                "hazards": {n: {"damage": 1} | each for n, each in hazards.items()},
                "grounds": {n: {"cost": 1} | each for n, each in grounds.items()},
            },
            "step": self.step,
            "things": [
                {"name": name, "key": join_key(("board", *path)), "area": area}
                for name, path, area in things
            ],
            "views": [
                {"stage": stage, "tokens": list(map(self._drawn, self.tokens(stage)))}
                for stage in stages
            ],
            "ground_tags": self.ground_tags(),
        }

    def _drawn(self, token: Token) -> Table:
        sheet = self._outline.characters[token.character]
        return {
            "name": token.name,
            "key": join_key(("character", token.character)),
            "team": str(sheet.get("team")),
            "at": token.at,
            "size": token.size,
            "start": as_area(sheet["at"]) if len(sheet["at"]) == 4 else None,
            "is_late": "arrives" in sheet,
        }

    def ground_tags(self) -> list[str]:
        """The kinds of ground that the rules ask about, such as cover."""
        asked = (text for _, text in texts(self._outline.whole.get("rule")))
        tags = (tag for text in asked for tag in re.findall(r'"([^"]+)" in \w+\.grounds', text))
        return list(dict.fromkeys(tags))


def _along(area: Area, share: float) -> Point:
    """A spot on the area's longer middle line."""
    width, height = area[2] - area[0] + 1, area[3] - area[1] + 1
    across, down = (share, 0.5) if width > height else (0.5, share)
    return area[0] + int(width * across), area[1] + int(height * down)
