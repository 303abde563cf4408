"""Finds out what a command does by resolving it on made-up dice, among stand-ins.

Forecasts are kept from session to session. So that no choice depends on what was played before,
a rehearsal holds nothing but what its forecast is filed under.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from attrs import evolve

from actors.policies.search.dice import SteadyDice
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.knowledge import known_marks
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.planning.situation import CERTAIN
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import Attempted, Rolled

_TRIALS = 40
_MOST_FORECASTS = 20_000
# The HP that someone is said to lose when they are taken out of the fight.
_ALL = 10**9

# By name: the chance, in thousandths, of losing so many HP and gaining so many statuses.
Forecast = dict[str, Counter[tuple[int, int]]]
# Someone in a rehearsal: their name, spot and HP.
Role = tuple[str, Point, int]


class Rehearsals:
    def __init__(self) -> None:
        self._dice = SteadyDice(b"rehearsal")
        self._forecasts: dict[object, Forecast | None] = {}

    def forecasts(
        self, state: State, me: Character, commands: list[Command]
    ) -> Iterator[tuple[Command, Forecast | None]]:
        """None for a command that cannot be resolved among stand-ins."""
        if len(self._forecasts) > _MOST_FORECASTS:
            self._forecasts.clear()
        hidden = state.rules.hides_sheets
        known = {c.name: _known_of(c, c.team == me.team or not hidden) for c in state.on_board}
        for command in commands:
            roles = _roles(state, me, command)
            key = (
                command,
                *roles,
                *[known[name] for name, _, _ in roles],
                repr(state.marks),
            )
            if key not in self._forecasts:
                try:
                    self._forecasts[key] = self._rehearse(_scene(state, me, roles), command)
                except Exception:
                    # Its rule counts on something that a rehearsal lacks, such as an earlier roll.
                    self._forecasts[key] = None
            yield command, self._forecasts[key]

    def _rehearse(self, scene: State, command: Command) -> Forecast:
        outcomes: Counter[tuple[Event, ...]] = Counter()
        for trial in range(_TRIALS):
            self._dice.rewind(trial)
            _, *events = resolve(scene, command, self._dice)
            outcomes[tuple(e for e in events if not isinstance(e, Rolled | Attempted))] += 1
            if not self._dice.counters:
                break
        forecast: Forecast = defaultdict(Counter)
        for outcome, times in outcomes.items():
            game = Game(scene.rules, b"", scene.copy())
            for event in outcome:
                game.note(event)
            for name, before in scene.characters.items():
                after = game.state.characters[name]
                lost = before.hp + before.temp_hp - after.hp - after.temp_hp
                effect = lost, len(after.statuses.keys() - before.statuses.keys())
                if before.hostile and not (after.hostile and after.team == before.team):
                    effect = _ALL, 0
                forecast[name][effect] += CERTAIN * times // outcomes.total()
        return {name: effects for name, effects in forecast.items() if effects.keys() != {(0, 0)}}


def _roles(state: State, me: Character, command: Command) -> list[Role]:
    """The actor with the targets beside them; for a command that names nobody, the whole board."""
    targets = [c for c in state.on_board if c.name in command.targets]
    aimed = bool(targets) and command.to is None
    cast = [me, *(each for each in targets if each is not me)] if aimed else state.on_board
    roles = []
    for place, each in enumerate(cast):
        hp = each.hp
        if each.team != me.team and state.rules.hides_sheets:
            hp = 0 if each.down else me.sheet.hp
        elif hp and (each.team != me.team or (aimed and each.name not in command.targets)):
            # Rounded up, so that few rehearsals serve, and no blow is cut short.
            hp = each.max_hp if 2 * hp > each.max_hp else each.max_hp // 2
        roles.append((each.name, (place, 0) if aimed else each.spot, hp))
    return roles


def _known_of(character: Character, is_open: bool) -> object:
    seen = character.team, character.down, *character.statuses
    if not is_open:
        return seen
    return seen, character.max_hp, repr((character.stats, character.skills, character.marks))


def _scene(state: State, me: Character, roles: list[Role]) -> State:
    rules, characters = state.rules, {}
    for name, spot, hp in roles:
        real = state.characters[name]
        is_open = real.team == me.team or not rules.hides_sheets
        sheet = real.sheet if is_open else me.sheet
        if sheet.size != real.sheet.size:
            sheet = evolve(sheet, size=real.sheet.size)
        twin = characters[name] = Character.from_sheet(name, sheet, rules.declared)
        twin.team, twin.at, twin.down, twin.hp = real.team, spot, real.down, hp
        twin.statuses = dict.fromkeys(real.statuses)
        if is_open:
            twin.max_hp, twin.stats, twin.skills = real.max_hp, real.stats, real.skills
            twin.marks = known_marks(real, rules.attributes, me.name, True)
    marks = known_marks(state, rules.declared.table_attributes, me.name, not rules.hides_sheets)
    if rules.hides_sheets:
        sheets = {name: evolve(each.sheet, count=None) for name, each in characters.items()}
        rules = Rulebook(evolve(rules.scenario, character=sheets, stage=()), rules.ruleset)
    return State(rules, characters, phase="fight", round=1, active=me.name, marks=marks)
