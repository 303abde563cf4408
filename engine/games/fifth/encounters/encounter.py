"""An encounter: who is in it, and what the book makes of it."""

from collections.abc import Sequence
from typing import ClassVar, Self

from attrs import evolve, frozen

from engine.games.fifth.encounters.budget import BUDGETS, LABELS, budgets_for, label_for
from engine.games.fifth.encounters.casting import FEET_IN_A_SQUARE
from engine.games.fifth.encounters.reading import Group, Step, is_hero, read_groups, read_steps
from engine.kernel.rulebook import Rulebook
from engine.scenario.contents import Contents
from engine.scenario.entries import Table, table_at
from engine.words import listed
from events.errors import Mistakes

_USUAL_PARTY = "fighter, cleric, rogue, wizard"
_USUAL_FEET, _MOST_FEET = 30, 600


@frozen
class Encounter:
    GAME: ClassVar = "5e"
    PARTY: ClassVar = "party"
    FOES: ClassVar = "foes"
    # The resources that are spell slots have this in their names.
    SLOT: ClassVar = "slot"

    contents: Contents
    party: tuple[Group, ...]
    steps: tuple[Step, ...]
    level: int
    feet: int
    surprised: str | None

    @classmethod
    def read(
        cls,
        contents: Contents,
        foes: Sequence[str],
        *,
        party: str | None = None,
        level: int = 1,
        feet: int | None = None,
        surprised: str | None = None,
    ) -> Self:
        feet = _USUAL_FEET if feet is None else feet
        mistakes = Mistakes()
        if level not in BUDGETS:
            mistakes.add(f"--level is from 1 to {max(BUDGETS)}, not {level}.")
            level = 1  # so that no hero is refused for it as well
        if not FEET_IN_A_SQUARE <= feet <= _MOST_FEET:
            mistakes.add(f"--distance is from 5 to {_MOST_FEET} feet, not {feet}.")
        if (surprised := surprised and surprised.casefold()) not in (None, cls.PARTY, cls.FOES):
            mistakes.add(f"--surprised is {cls.PARTY} or {cls.FOES}.")
        with mistakes.noted():
            steps = read_steps(foes, contents, level)
        with mistakes.noted():
            members = read_groups([_USUAL_PARTY if party is None else party], contents, level)
            if not members:
                mistakes.add(f'--party names nobody. Write it as "{_USUAL_PARTY}".')
        mistakes.refuse()
        return cls(contents, members, steps, level, feet, surprised)

    @property
    def fights(self) -> list[tuple[Group, ...]]:
        return [step for step in self.steps if not isinstance(step, str)]

    @property
    def title(self) -> str:
        steps = (f"a {s.title()} Rest" if isinstance(s, str) else _told(s) for s in self.steps)
        return f"{_told(self.party)} against {', then '.join(steps)}"

    @property
    def first_foe(self) -> Group:
        """With its `hp` spelt out."""
        first = self.fights[0][0]
        own = self.contents.entry("creature", first.name).get("hp")
        return evolve(first, hp=first.hp or (own if isinstance(own, int) else 1))

    def with_first_foe(self, key: str, value: int) -> Self:
        """`key` is "count" or "hp"."""
        first, *others = self.fights[0]
        first = evolve(first, count=value) if key == "count" else evolve(first, hp=value)
        return evolve(self, steps=((first, *others), *self.steps[1:]))

    def budget(self, rules: Rulebook) -> Table:
        """Of the scenario as overrides have left it. A day has the label of its hardest fight."""
        sheets = {
            name: sheet for name, sheet in rules.sheets.items() if sheet.arrives != "summoned"
        }
        members = [sheet for sheet in sheets.values() if sheet.team == self.PARTY]
        budgets = budgets_for(
            [
                each.level if is_hero(self.contents, each.like or "") else self.level
                for each in members
            ]
        )
        fights: list[Table] = []
        for names in filter(None, rules.casts or [list(sheets)]):
            kinds = [sheets[n].like or n for n in names if sheets[n].team == self.FOES]
            xp = _total([self._xp(kind) for kind in kinds])
            groups = [Group(kind, kinds.count(kind)) for kind in dict.fromkeys(kinds)]
            fights.append({"foes": _told(groups), "xp": xp, "label": label_for(xp, budgets)})
        amounts = [fight["xp"] for fight in fights]
        xp = _total(amounts)
        label = None if xp is None else label_for(max(filter(None, amounts), default=0), budgets)
        return {"xp": xp, "label": label, **{key: budgets[key] for key in LABELS}, "fights": fights}

    def scenario(self, uses: Sequence[str] = ()) -> str:
        # Imported here, so that no other command waits for tomlkit.
        from engine.games.fifth.encounters.writing import scenario_lines

        return "\n".join(scenario_lines(self, uses)) + "\n"

    def _xp(self, name: str) -> int | None:
        xp = table_at(self.contents.entry("creature", name), "about").get("xp")
        return xp if type(xp) is int else None


def _total(amounts: Sequence[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))


def _told(groups: Sequence[Group]) -> str:
    return listed(
        (f"{each.count} × " if each.count > 1 else "")
        + each.name
        + (f" with {each.hp} HP" if each.hp else "")
        for each in groups
    )
