"""Everything that is true at one moment of a session. Only `engine.kernel.evolve` writes to it."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from attrs import define, field, fields_dict

from engine.board.bodies import squares_of
from engine.scenario.model import Area, Sheet
from events.event import Event, Point
from events.kinds.effects import Hold, Offered
from events.kinds.rings import Insight

if TYPE_CHECKING:
    from engine.kernel.attributes import Declarations
    from engine.kernel.rulebook import Rulebook

Phase = Literal["setup", "fight", "camp", "over"]
_MISSING: Any = object()


class Holder:
    """Reads and writes any attribute by its name.

    Those that the bundled games declare are fields, which is quicker. All others are in `marks`.
    """

    __slots__ = ()
    marks: dict[str, Any]
    fields: ClassVar[frozenset[str]]

    def get(self, name: str, default: Any = _MISSING) -> Any:
        if name in self.fields:
            return getattr(self, name)
        return self.marks[name] if default is _MISSING else self.marks.get(name, default)

    def put(self, name: str, value: Any) -> None:
        """For evolvers alone."""
        if name in self.fields:
            setattr(self, name, value)
        else:
            self.marks[name] = value


@define(weakref_slot=False)
class Character(Holder):
    name: str
    sheet: Sheet = field(repr=False)
    team: str
    # The team that they go back to when they stop being convinced.
    home: str
    hp: int
    max_hp: int
    temp_hp: int
    energy: int
    max_energy: int
    mp: int
    psp: int
    luck: int
    layers: int
    karma: int
    xp: int
    mastery: int
    potential: int
    memory: int
    stats: dict[str, int]
    skills: dict[str, int]
    known: tuple[str, ...]
    memorised: tuple[str, ...]
    # Each status, with the count of `actions_spent` at which it ends, if it does.
    statuses: dict[str, int | None]
    # None while they are off the board.
    at: Point | None = None
    # Fallen or off the board.
    down: bool = True
    actions_spent: int = 0
    uses: dict[str, int] = field(factory=dict)
    # Damage less healing, as anyone watching could add it up.
    wounds: int = 0
    # What examining each opponent told (None if it was blocked), and their `wounds` then.
    insights: dict[str, tuple[Insight | None, int]] = field(factory=dict)
    threatened_by: str | None = None
    captors: tuple[str, ...] = ()
    surrender_pair: tuple[str, ...] = ()
    revivals: int = 0
    drained: Point | None = None
    agonie_count: int = 0
    # Dice that Karma adds to their next roll.
    edge: int = 0
    # Milestones for which they have yet to choose a currency.
    choices: int = 0
    inventory: tuple[str, ...] = ()
    # The values of other packages' attributes.
    marks: dict[str, Any] = field(factory=dict)
    # Whether they have ever been on the board. Until then they are the GM's secret.
    has_appeared: bool = False
    # For each of their statuses that someone inflicted: who did.
    inflicted_by: dict[str, str | None] = field(factory=dict)
    # The statuses that keep them down: those declared to, and any that they have fallen into.
    downed_by: frozenset[str] = field(default=frozenset(), repr=False)
    pacified_by: frozenset[str] = field(default=frozenset(), repr=False)
    # Why each status that a data rule gave still lasts. It is replaced, so copies can share it.
    holds: Mapping[str, tuple[Hold, ...]] = field(factory=dict)

    @classmethod
    def from_sheet(cls, name: str, sheet: Sheet, declared: Declarations | None = None) -> Character:
        if declared is None:
            from engine.registry import BUNDLED_STATE  # The games are made of this module.

            declared = BUNDLED_STATE
        start, fallen = sheet.start, declared.fallen
        memorised = sheet.known[: sheet.memory] if sheet.memorised is None else sheet.memorised
        character = cls(
            name=name,
            sheet=sheet,
            team=sheet.team,
            home=sheet.team,
            hp=(sheet.hp if start.hp is None else start.hp) * fallen.isdisjoint(start.statuses),
            max_hp=sheet.hp,
            temp_hp=start.temp_hp,
            energy=sheet.energy if start.energy is None else start.energy,
            max_energy=sheet.energy,
            mp=sheet.mp if start.mp is None else start.mp,
            psp=sheet.psp if start.psp is None else start.psp,
            luck=sheet.luck,
            layers=sheet.layers,
            karma=start.karma,
            xp=start.xp,
            mastery=start.mastery,
            potential=start.potential,
            memory=len(memorised) if sheet.memory is None else sheet.memory,
            stats=dict(sheet.stats),
            skills=dict(sheet.skills),
            known=sheet.known,
            memorised=memorised,
            # At 0 HP the rules say how they fall, as they would in play.
            statuses={s: None for s in start.statuses if s not in fallen or s == "dead"},
            downed_by=declared.down,
            pacified_by=declared.peaceful,
        )
        for attribute in declared.to_start:
            character.put(attribute.name, attribute.starting_value(sheet))
        return character

    if TYPE_CHECKING:

        @property
        def spot(self) -> Point:
            """`at`, for someone known to be on the board."""

    @property
    def squares(self) -> list[Point]:
        """All the spots that someone on the board covers."""
        return squares_of(self.spot, self.sheet.size)

    @property
    def hostile(self) -> bool:
        """Standing, and still fighting."""
        return not self.down and (not self.statuses or self.pacified_by.isdisjoint(self.statuses))

    @property
    def usable(self) -> tuple[str, ...]:
        return self.sheet.abilities + self.sheet.species + self.memorised

    def score(self, name: str) -> int:
        return self.stats.get(name) or self.skills.get(name, 0)

    def is_captive_of(self, team: str) -> bool:
        """With no captors named, as in a scenario's `start`, every other team is one."""
        if self.pacified_by.isdisjoint(self.statuses):
            return False
        return team in self.captors if self.captors else team != self.team

    def copy(self) -> Character:
        twin = Character(*_CHARACTER_VALUES(self))
        twin.stats, twin.skills = self.stats.copy(), self.skills.copy()
        twin.statuses, twin.uses = self.statuses.copy(), self.uses.copy()
        twin.insights, twin.marks = self.insights.copy(), self.marks.copy()
        twin.inflicted_by = self.inflicted_by.copy()
        return twin


# The very same slot, since the rules read it too often to afford a property.
Character.spot = Character.at  # type: ignore[assignment,misc]
Character.fields = frozenset(fields_dict(Character))
# Many times quicker than `copy.copy`, which data rules would call at every step.
_CHARACTER_VALUES = attrgetter(*fields_dict(Character))


@define(weakref_slot=False)
class State(Holder):
    rules: Rulebook = field(eq=False, repr=False)
    characters: dict[str, Character]
    # The number of the next event.
    seq: int = 0
    phase: Phase = "setup"
    # Whether the GM's commands move a campaign on, as at a real table, and not its stages.
    by_hand: bool = False
    # Who goes first among equals, when a real table has settled it.
    tie_order: tuple[str, ...] = ()
    winner: str | None = None
    decided: bool = False
    decisions: int = 0
    # The seq, round and turn of the command that an undo would take back.
    undo_point: tuple[int, int, int] | None = None

    fights: int = 0
    drawn_fights: int = 0
    fight_winner: str | None = None
    earlier_rounds: int = 0
    round: int = 0
    order: tuple[str, ...] = ()
    tasks: dict[tuple[str, str], int] = field(factory=dict)
    finished_tasks: tuple[str, ...] = ()
    disarmed: tuple[str, ...] = ()
    # The team that has finished a task that wins the fight.
    # The team that has won the fight before its end, or "" once a rule has made it a draw.
    victor: str | None = None
    drained: tuple[Point, ...] = ()

    turn: int = 0
    active: str | None = None
    actions_left: int = 0
    taken: list[str] = field(factory=list)
    # This turn's commands, rolls and attempts.
    recent: list[Event] = field(factory=list)
    # The question for which play waits.
    offer: Offered | None = None

    stage: int = 0
    minutes: int = 0
    short_rests: int = 0
    long_rest_ended: int | None = None
    just_rested: bool = False
    rest_offered: bool = False
    obstacles: tuple[str, ...] = ()
    # Those whom the GM has put somewhere for the next fight.
    placed: tuple[str, ...] = ()
    marks: dict[str, Any] = field(factory=dict)
    # What an audit has had to guess, by name and field. For "at": the area that holds the real
    # spot. It is replaced and never changed, so copies can share it.
    doubts: dict[tuple[str, str], Area | None] = field(factory=dict)

    # The characters who have a spot, in their usual order. Most of a campaign's have none.
    on_board: list[Character] = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self.count_heads()

    def count_heads(self) -> None:
        self.on_board = [character for character in self.characters.values() if character.at]

    @classmethod
    def opening(cls, rules: Rulebook) -> State:
        declared, sheets = rules.declared, rules.sheets.items()
        state = cls(rules, {name: Character.from_sheet(name, s, declared) for name, s in sheets})
        for attribute in declared.table_attributes.values():
            state.put(attribute.name, attribute.default)
        return state

    @property
    def decider(self) -> str | None:
        """Who must give the next command, which is not always whose turn it is."""
        return self.offer.actor if self.offer else self.active

    @property
    def rounds(self) -> int:
        return self.earlier_rounds + (self.round if self.phase == "fight" else 0)

    def members(self, team: str | None) -> list[Character]:
        """Those who can be summoned belong to it only while they are on the board."""
        return [
            each
            for each in self.characters.values()
            if each.team == team and (each.at or each.sheet.arrives != "summoned")
        ]

    def opponents(self, of: Character) -> list[Character]:
        """Those on other teams who are standing."""
        team = of.team
        return [other for other in self.on_board if other.team != team and not other.down]

    def taken_spots(self, besides: Character | None = None) -> list[Point]:
        if self.rules.has_big_creatures:
            standing = [each for each in self.on_board if not each.down and each is not besides]
            return [spot for each in standing for spot in each.squares]
        return [other.spot for other in self.on_board if not other.down and other is not besides]

    def among(self, characters: dict[str, Character]) -> State:
        """It shares all but its characters with this one, so it is only for reading."""
        return State(self.rules, characters, *_STATE_VALUES(self))

    def copy(self) -> State:
        twin = self.among({name: each.copy() for name, each in self.characters.items()})
        twin.tasks, twin.marks = self.tasks.copy(), self.marks.copy()
        twin.taken, twin.recent = self.taken.copy(), self.recent.copy()
        return twin


State.fields = frozenset(fields_dict(State))
_STATE_VALUES = attrgetter(*[name for name, each in fields_dict(State).items() if each.init][2:])
