"""Makes a stand-in for each character, out of only what the viewer knows."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from attrs import evolve

from actors.guess.shown import as_shown
from actors.policies.forecasting.caches import shared
from actors.policies.forecasting.rules.reading import Reading
from actors.policies.forecasting.stand_ins.figure import Build, Figure
from actors.view import View
from engine.effects.resolving.listening import FIRED, period_of
from engine.effects.resolving.values import ability_held, giver_of, stacks_of
from engine.kernel.attributes import Declarations
from engine.kernel.knowledge import may_see
from engine.kernel.state import Character, State
from engine.scenario.model import Ability, Amount, DiceCount, Sheet, Start

# A stand-in's HP where no rule looks at them: too many for a blow or a cure to be cut short.
STURDY = 10_000
_KEPT_APART = ("hp", "max_hp", "temp_hp", "wounds")
_MOST_BUILDS = 5_000


class Wardrobe:
    """Builds, made once for each sheet."""

    def __init__(self, words: Collection[str], declared: Declarations, *, is_whole: bool) -> None:
        """`words` are those that the rules use. A game `is_whole` if it is all data."""
        self._by_value: dict[str, Build] = {}
        # Each entry holds on to the objects whose ids are in its key.
        self._by_source: dict[object, tuple[Build, object]] = {}
        attributes = [
            each
            for name, each in declared.attributes.items()
            if each.is_number and name not in _KEPT_APART
            if not each.internal or name in words
        ]
        # A game's own resources matter only to those whose abilities have a price.
        self.own_resources = {*declared.resources} & Character.fields - {*words}
        # In a whole game, all that counts of Energy is whether there is enough.
        self.only_prices = {"energy"} - {*words} if is_whole else set()
        self.known = [each.name for each in attributes if may_see(each, None, True)]
        self.public = [each.name for each in attributes if may_see(each, None, False)]

    def own(self, state: State, sheet: Sheet) -> Build:
        abilities = state.rules.abilities
        key = id(sheet), id(abilities)
        if key not in self._by_source:
            self._file(key, sheet, abilities, sheet)
        return self._by_source[key][0]

    def guessed(self, state: State, view: View, stranger: Character) -> Build:
        """They are taken to be built like the viewer, but for what they have shown."""
        model, abilities, name = view.me.sheet, state.rules.abilities, stranger.name
        shown, insight = view.shown()[name], view.me.insights.get(name, (None, 0))[0]
        found = (insight.layers, insight.type) if insight else (0, None)
        defence = max(view.lessons()[name].least_defence, 1)
        key = id(model), id(stranger.sheet), id(abilities), shown, found, defence
        if key not in self._by_source:
            sheet = evolve(
                as_shown(model, stranger.sheet, shown),
                defence=DiceCount(defence),
                layers=Amount(found[0]),
                type=found[1],
                aura=None,
            )
            self._file(key, sheet, abilities, (model, stranger.sheet))
        return self._by_source[key][0]

    def narrowed(self, figure: Figure, ability: str | None) -> Figure:
        """With that ability alone, or with none; and with no more to pay with than bears on it."""
        build, values = figure.build, figure.values
        if ability not in build.narrowed:
            kept = {name: each for name, each in build.abilities.items() if name == ability}
            sheet = evolve(build.sheet, abilities=(*kept,), species=(), known=(), memorised=None)
            build.narrowed[ability] = self._build(sheet, kept)
        narrow = build.narrowed[ability]
        # A script's price is checked before it is rehearsed, but a game's own rule may ask again.
        if build.pays and not (narrow.pays and narrow.abilities[ability or ""].kind != "scripted"):
            values = tuple([each for each in values if each[0] not in self.own_resources])
        return figure.but(build=narrow, values=values)

    def _build(self, sheet: Sheet, abilities: dict[str, Ability]) -> Build:
        if len(self._by_value) > _MOST_BUILDS:
            self._by_value.clear()
        return self._by_value.setdefault(repr((sheet, abilities)), Build(sheet, abilities))

    def _file(self, key: object, sheet: Sheet, every: Mapping[str, Ability], *kept: object) -> None:
        if len(self._by_source) > _MOST_BUILDS:
            self._by_source.clear()
        bare = evolve(sheet, at=(0, 0), start=Start(), policy=None, tactics=None, count=None)
        build = self._build(bare, {name: every[name] for name in sheet.held})
        self._by_source[key] = build, (every, kept)


class Figures(dict[str, Figure]):
    """Everyone by name, as one character knows them at one moment. All are `STURDY`."""

    def __init__(self, state: State, view: View, reading: Reading, wardrobe: Wardrobe) -> None:
        self._state, self._view, self._reading, self._wardrobe = state, view, reading, wardrobe
        self._me = view.me

    def is_open(self, character: Character) -> bool:
        return character.team == self._me.team or not self._state.rules.hides_sheets

    def __missing__(self, name: str) -> Figure:
        state, wardrobe = self._state, self._wardrobe
        real = state.characters[name]
        if is_open := self.is_open(real):
            build, scores = wardrobe.own(state, real.sheet), (real.stats, real.skills)
        else:
            build = wardrobe.guessed(state, self._view, real)
            scores = build.sheet.stats, build.sheet.skills
        values = self._numbers(real, build, wardrobe.known if is_open else wardrobe.public)
        if is_open and real.memorised:
            values.append(("memorised", real.memorised))
        if fired := self._fired(real):
            values.append((FIRED.name, fired))
        personal = sorted(self._reading.personal.intersection(real.statuses))
        givers = ((status, giver_of(real, status)) for status in personal)
        refillable = sorted(
            self._reading.refillable.intersection(build.abilities if is_open else ())
        )
        figure = Figure(
            name,
            build,
            real.team,
            real.down,
            tuple(sorted([(status, stacks_of(real, status)) for status in real.statuses])),
            shared(tuple(scores[0].items())),
            shared(tuple(scores[1].items())),
            tuple(values),
            STURDY if real.hp or not (real.down or is_open) else 0,
            2 * STURDY if real.hp or real.down else max(real.max_hp * is_open, 1),
            real.temp_hp if is_open and real.temp_hp and self._reading.minds_temp_hp(real) else 0,
            uses=tuple((name, -real.uses.get(name, 0)) for name in refillable),
            sources=self._abilities_held(real) if is_open else (),
            givers=tuple((status, giver) for status, giver in givers if giver),
        )
        return self.setdefault(name, shared(figure))

    def _numbers(self, real: Character, build: Build, names: list[str]) -> list[tuple[str, Any]]:
        wardrobe = self._wardrobe
        if not build.pays:
            names = [each for each in names if each not in wardrobe.own_resources]
        numbers = dict(zip(names, map(real.get, names), strict=True))
        for each in wardrobe.only_prices & numbers.keys():
            numbers[each] = min(numbers[each], build.dearest)
        return list(map(shared, numbers.items()))

    def _abilities_held(self, real: Character) -> tuple[tuple[str, str], ...]:
        if not (holders := self._reading.program.holders):
            return ()
        return tuple((each, held) for each in sorted(holders) if (held := ability_held(real, each)))

    def _fired(self, real: Character) -> tuple[tuple[str, int, int], ...]:
        """Everyone sees a rule go off. A rehearsal is the first turn of the first fight."""
        listeners = self._reading.program.listeners
        return tuple(
            (clause, int(listeners[clause].clause.per != "session"), times)
            for clause, period, times in sorted(real.get(FIRED.name))
            if period == period_of(self._state, listeners[clause])
        )

    def health(self, name: str) -> tuple[int, int, int]:
        """Their HP, their most HP and their temporary HP, known or likely."""
        real = self._state.characters[name]
        if self.is_open(real):
            return real.hp, real.max_hp, real.temp_hp
        hp = self._likely_hp.get(name, 0)
        return hp, max(hp + max(real.wounds, 0), 1), 0

    @cached_property
    def _likely_hp(self) -> dict[str, int]:
        _, foes, captives = self._view.sides()
        return {each.name: each.likely_hp for each in (*foes, *captives)}

    def exact(self, name: str) -> Figure:
        hp, most, temporary = self.health(name)
        return self[name].but(hp=hp, max_hp=most, temp_hp=temporary)

    def traced(self, name: str) -> Figure:
        """With the abilities to which they owe their statuses."""
        real = self._state.characters[name]
        holds = ((status, hold) for status in real.statuses for hold in real.holds.get(status, ()))
        sources = {status: hold.ability for status, hold in holds if hold.ability}
        return self[name].but(sources=tuple(sorted(sources.items())))

    def rough_health(self, name: str) -> tuple[int, int]:
        """HP and the most HP, rounded up to a quarter so that few rehearsals serve."""
        hp, most, _ = self.health(name)
        return max(most * -(-4 * hp // most) // 4, hp), most

    def rough(self, name: str) -> Figure:
        hp, most = self.rough_health(name)
        return self[name].but(hp=hp, max_hp=most)
