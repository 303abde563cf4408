"""The keys of a scenario file, with their types and defaults."""

from typing import Any, Literal

from attrs import Factory, field, frozen

from engine.effects.language.keys import Amount as Amount
from engine.effects.language.keys import DiceChange as DiceChange
from engine.effects.language.keys import DiceCount as DiceCount
from engine.effects.language.keys import Positive as Positive
from engine.effects.language.keys import key
from engine.effects.language.tables import RuleTables, Script
from events.event import Point

Area = tuple[int, int, int, int]
# The round in which someone joins a fight, or "summoned".
Arrival = Positive | Literal["summoned"]
# Damage types, each halved; or how much to take off each.
Resistances = tuple[str, ...] | dict[str, Amount]

Source = Literal["psionist", "preserver", "defiler", "druid", "priest", "templar"]
Tier = Literal["minor", "important", "major", "arc"]


@frozen(kw_only=True)
class Hazard:
    area: Area
    damage: Amount = Amount(1)
    team: str | None = None


@frozen(kw_only=True)
class Ground:
    """A named part of the board, which may be hard to cross."""

    area: Area = key("Its corners, as [x1, y1, x2, y2].")
    cost: Positive = key("What each step into it counts for. 2 is difficult ground.", 1)
    tags: tuple[str, ...] = key("Other names for it, which several patches can share.", ())


@frozen(kw_only=True)
class BoardPlan:
    size: Point
    walls: tuple[Area, ...] = ()
    hazard: dict[str, Hazard] = field(factory=dict)
    ground: dict[str, Ground] = key("Named parts of the board, such as difficult ground.", {})


@frozen(kw_only=True)
class Tactic:
    """One line of a priority list."""

    action: str
    using: tuple[str, ...] = ()
    target: str | None = None
    towards: str | Point | None = None
    away_from: str | Point | None = None
    # How near is near enough, or how far is far enough.
    distance: Amount | None = None
    when: str | None = None


@frozen(kw_only=True)
class Team:
    players: bool = False
    tactics: tuple[Tactic, ...] | None = None
    policy: str = Factory(lambda team: "tactics" if team.tactics else "greedy", takes_self=True)


@frozen(kw_only=True)
class Ability:
    kind: Literal["attack", "heal", "spell", "scripted"]
    roll: tuple[str, ...] = ()
    modifier: DiceChange = DiceChange(0)
    damage: Amount = Amount(0)
    heal: Amount = Amount(0)
    temp_hp: Amount = Amount(0)
    inflicts: str | None = None
    duration: Positive = Positive(3)
    # None is the board's own melee reach.
    range: Amount | None = None
    max_targets: Positive = Positive(1)
    targets: Literal["self", "ally", "enemy", "any", "fallen", "spot"] | None = None
    energy: Amount = Amount(0)
    cost: Amount = Amount(0)
    uses: Amount | None = None
    per: Literal["turn", "fight", "short_rest", "long_rest"] = "fight"
    xp: Amount | None = None
    # Its keys stand beside the others in a file.
    script: Script | None = None
    # The values of the keys that the game adds, here as in the tables below.
    own: dict[str, Any] = field(factory=dict, hash=False)

    @property
    def harmful(self) -> bool:
        if self.targets == "enemy" or (self.script and self.script.harmful):
            return True
        return self.kind == "attack" or self.damage > 0 or self.inflicts is not None

    @property
    def aimed_at(self) -> str:
        if self.script and self.kind == "scripted":
            return self.targets or self.script.usual_targets
        return self.targets or ("any" if self.harmful else "ally")


@frozen(kw_only=True)
class Task:
    roll: tuple[str, ...]
    hits: Positive = Positive(1)
    successes: Positive = Positive(1)
    disarms: str | None = None
    wins: bool = False
    # The only team that may work at it.
    team: str | None = None


@frozen(kw_only=True)
class Aura:
    range: Amount = Amount(1)
    damage: Amount = Amount(1)


@frozen(kw_only=True)
class Start:
    """Where a character starts, when that is not as the sheet and the rules would have it."""

    hp: Amount | None = None
    energy: Amount | None = None
    mp: Amount | None = None
    psp: Amount | None = None
    temp_hp: Amount = Amount(0)
    karma: Amount = Amount(0)
    xp: Amount = Amount(0)
    mastery: Amount = Amount(0)
    potential: Amount = Amount(0)
    statuses: tuple[str, ...] = ()
    own: dict[str, Any] = field(factory=dict, hash=False)


@frozen(kw_only=True)
class Sheet:
    team: str
    # A spot, or an area to draw one from.
    at: tuple[int, ...]
    hp: Positive
    stats: dict[str, int] = field(factory=dict)
    skills: dict[str, int] = field(factory=dict)
    abilities: tuple[str, ...] = ()
    start: Start = field(factory=Start)
    initiative: int = 0
    defence: DiceCount = DiceCount(1)
    level: DiceCount = DiceCount(1)
    layers: Amount = Amount(0)
    luck: Amount = Amount(0)
    resolve: DiceCount = DiceCount(4)
    type: str | None = None
    powers: tuple[str, ...] = ()
    blocks_examine: bool = False
    joins: bool = False
    aura: Aura | None = None
    speed: Amount | None = None
    source: Source | None = None
    mp: Amount = Amount(0)
    psp: Amount = Amount(0)
    energy: Amount = Amount(0)
    memory: Amount | None = None
    known: tuple[str, ...] = ()
    memorised: tuple[str, ...] | None = None
    species: tuple[str, ...] = ()
    tactics: tuple[Tactic, ...] | None = None
    policy: str | None = Factory(
        lambda sheet: "tactics" if sheet.tactics else None, takes_self=True
    )
    count: Positive | None = None
    like: str | None = key("The creature to start from. Other keys override its own.", None)
    traits: tuple[str, ...] = key("The traits that hold for them.", ())
    tags: tuple[str, ...] = key('Words for rules to go by, such as "leader" or "undead".', ())
    size: Positive = key("Squares to a side. `at` is the corner with the least x and y.", 1)
    actions: Positive | None = key("Actions in a turn, if not the game's number.", None)
    resist: Resistances = key("Damage types to halve, or amounts to take off: { fire = 2 }.", ())
    vulnerable: tuple[str, ...] = key("Damage types that count double.", ())
    immune: tuple[str, ...] = key("Damage types and statuses that do not touch them.", ())
    arrives: Arrival | None = key('The round in which they come on, or "summoned".', None)
    routines: tuple[str, ...] = key(
        'What one action buys in a turn, if more than one use: "2 claw + bite or sting". Each word '
        "is an ability or a tag. They come in any order, each as a command of its own.",
        (),
    )
    missing: tuple[str, ...] = key("What they have that is not played. Results say so.", ())
    own: dict[str, Any] = field(factory=dict, hash=False)

    @property
    def held(self) -> list[str]:
        """Every ability on it, usable now or not."""
        return list(dict.fromkeys(self.abilities + self.species + self.known))


def value_of(table: Sheet | Start | Ability, key: str) -> Any:
    """A usual key's value, or that of one that the game adds. None if there is no such key."""
    return table.own[key] if key in table.own else getattr(table, key, None)


@frozen(kw_only=True)
class Stage:
    fight: tuple[str, ...] | None = None
    rest: Literal["short", "long", "offer"] | None = None
    interrupted: bool = False
    wait: Amount | None = None
    obstacle: str | None = None
    xp: Tier | None = None
    milestone: Literal["mastery", "potential", "choice"] | None = None
    # Who gets what: "karma", or "KIND+NAME" such as "recipe+bronze blade".
    grant: dict[str, tuple[str, ...]] = field(factory=dict)

    @property
    def what(self) -> str:
        if self.fight is not None:
            return "fight"
        return self.rest or ("reward" if self.wait is None else "wait")


@frozen(kw_only=True)
class Scenario(RuleTables):
    rules: str
    description: str = ""
    options: dict[str, dict[str, Any]] = field(factory=dict)
    board: BoardPlan
    team: dict[str, Team]
    ability: dict[str, Ability] = field(factory=dict)
    task: dict[str, Task] = field(factory=dict)
    character: dict[str, Sheet]
    stage: tuple[Stage, ...] = ()
    creature: dict[str, Sheet] = key("Sheets with no team or spot, for `like` and `summon`.", {})

    def copies(self, name: str) -> list[str]:
        """The characters that an entry stands for: itself, or its numbered copies."""
        count = self.character[name].count if name in self.character else None
        return [name] if count is None else [f"{name} {n}" for n in range(1, count + 1)]

    def sheets(self) -> dict[str, Sheet]:
        return {copy: sheet for name, sheet in self.character.items() for copy in self.copies(name)}
