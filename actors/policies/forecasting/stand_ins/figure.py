"""A character as a rehearsal needs them, in a form to file its forecast under."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, structs

from actors.policies.forecasting.caches import MOST_KEPT, shared
from engine.kernel.attributes import Declarations
from engine.kernel.state import Character
from engine.scenario.model import Ability, Sheet
from events.event import Point
from events.kinds.effects import Hold


class Build:
    """A sheet with its abilities. Equal ones are one object, which makes it a quick key."""

    def __init__(self, sheet: Sheet, abilities: Mapping[str, Ability]) -> None:
        self.sheet, self.abilities = sheet, abilities
        self.pays = any(each.energy or each.cost for each in abilities.values())
        self.dearest = max([1, *(each.energy for each in abilities.values())])
        self.narrowed: dict[str | None, Build] = {}


class Figure(Struct, frozen=True, cache_hash=True):
    """It is hashed only once, so looking up what follows from it beats working that out."""

    name: str
    build: Build
    team: str
    down: bool
    # Each with its stacks.
    statuses: tuple[tuple[str, int], ...]
    stats: tuple[tuple[str, int], ...]
    skills: tuple[tuple[str, int], ...]
    # The declared attributes that are known.
    values: tuple[tuple[str, Any], ...]
    hp: int
    max_hp: int
    temp_hp: int = 0
    # For each ability whose uses can be given back: those that are spent, as a debt.
    uses: tuple[tuple[str, int], ...] = ()
    # For a dispelling, or a `use` from a status: the ability that gave each status.
    sources: tuple[tuple[str, str], ...] = ()
    # Who gave each of the statuses whose rules ask that.
    givers: tuple[tuple[str, str], ...] = ()

    def but(self, **changes: Any) -> "Figure":
        return shared(structs.replace(self, **changes))

    @lru_cache(MOST_KEPT)  # noqa: B019 (a figure is a small value)
    def having(self, status: str, stacks: int, giver: str | None = None) -> "Figure":
        statuses = dict(self.statuses) | {status: stacks}
        givers = dict(self.givers) | ({status: giver} if giver else {})
        return self.but(
            statuses=tuple(sorted(each for each in statuses.items() if each[1])),
            givers=tuple(sorted(each for each in givers.items() if statuses.get(each[0]))),
        )

    def amount_of(self, name: str) -> int:
        """Of a resource, of an ability's `uses`, or of a status in stacks."""
        amount: int = _amounts(self).get(name, 0)
        return amount

    def holding(self, resource: str, amount: int) -> "Figure":
        if resource in dict(self.uses):
            return self.but(uses=tuple((dict(self.uses) | {resource: amount}).items()))
        return self.but(values=tuple((dict(self.values) | {resource: amount}).items()))

    def character(
        self, at: Point | None, declared: Declarations, present: Collection[str] = ()
    ) -> Character:
        """A status whose giver is not `present` passes for their own doing."""
        made = Character.from_sheet(self.name, self.build.sheet, declared)
        made.team, made.at, made.down = self.team, at, self.down
        made.hp, made.max_hp, made.temp_hp = self.hp, self.max_hp, self.temp_hp
        made.stats, made.skills = dict(self.stats), dict(self.skills)
        made.statuses = {status: None for status, _ in self.statuses}
        made.uses = {name: -debt for name, debt in self.uses}
        givers = {status: by if by in present else self.name for status, by in self.givers}
        sources = dict(self.sources)
        made.holds = {
            name: (Hold(givers.get(name, self.name), stacks, ability=sources.get(name, UNSET)),)
            for name, stacks in self.statuses
            if stacks > 1 or name in givers or name in sources
        }
        for name, value in self.values:
            made.put(name, value)
        return made


class Holdings(NamedTuple):
    """All that says which rules hold for someone."""

    build: Build
    statuses: frozenset[str]


@lru_cache(MOST_KEPT)
def holdings_of(figure: Figure) -> Holdings:
    return Holdings(figure.build, frozenset([name for name, _ in figure.statuses]))


@lru_cache(MOST_KEPT)
def fresh(figure: Figure) -> Figure:
    """With no status. One side is measured against the other so, or no two scenes would match."""
    return figure.but(statuses=(), givers=())


@lru_cache(MOST_KEPT // 10)
def _amounts(figure: Figure) -> dict[str, Any]:
    return dict(figure.values + figure.uses + figure.statuses)
