"""A scenario's data rules, compiled: every effect by an id, and every clause by its trigger."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import field, frozen

from engine.effects.formulas import Formulas
from engine.effects.index import Index
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within, blocks_of
from engine.effects.language.phrases import Group, recipients
from engine.effects.language.tables import Clause, Game, Script
from engine.effects.language.triggers import trigger_named
from engine.effects.vocabulary import all_texts, formulas_for, score_names
from engine.kernel.mechanic import Ruleset
from engine.kernel.state import Character, State
from engine.names import without_owner
from engine.scenario.faults import KeyPath
from engine.scenario.model import Ability, Scenario

REACTIONS = "reactions"
# The keys under which passives are filed, besides the numbers that they change.
DEFENCES, BANS = "/defences", "/bans"
_NO_WORDS = frozenset[str]()
OF_FALLS = frozenset({"down", "downs", "out of hp", "killed"})


@frozen
class Listener:
    """One clause of a rule, trait or status."""

    table: str
    name: str
    path: KeyPath
    clause: Clause
    # For a status: itself, and those that include it.
    statuses: frozenset[str] = frozenset()
    rule: str = field(init=False, eq=False)
    id: str = field(init=False, eq=False)
    price: Mapping[str, int] = field(init=False, eq=False)
    uses: int | None = field(init=False, eq=False)

    @rule.default
    def _rule(self) -> str:
        return f"{self.table}.{self.name}"

    @id.default
    def _id(self) -> str:
        return id_of(self.path)

    @price.default
    def _price(self) -> dict[str, int]:
        usual = {REACTIONS: 1} if self.clause.reaction else {}
        return usual if self.clause.spend is None else dict(self.clause.spend)

    @uses.default
    def _uses(self) -> int | None:
        return self.clause.uses or (1 if self.clause.once else None)

    def holds_for(self, character: Character) -> bool:
        return self.comes_with(character.sheet.traits, character.statuses)

    def comes_with(self, traits: Collection[str], statuses: Iterable[str]) -> bool:
        if self.table == "trait":
            return self.name in traits
        return self.table == "rule" or not self.statuses.isdisjoint(statuses)


class Passive(NamedTuple):
    listener: Listener
    effect: Effect


class IdleEffect(NamedTuple):
    # That of the last event before it.
    seq: int
    rule: str
    why: str


def id_of(path: KeyPath) -> str:
    return "/".join(map(str, path))


def clause_of(effect_id: str) -> str:
    """The id of the listener to which an effect belongs."""
    path = effect_id.split("/")
    return "/".join(path[: 4 if path[2:3] == ["also"] else 2])


def listeners_of(scenario: Scenario) -> Iterator[Listener]:
    """Switched off or not. They go by name, so that the file's order decides nothing."""
    includers = includers_in(scenario)
    for table in ("rule", "trait", "status"):
        for name, rule in sorted(getattr(scenario, table).items()):
            statuses = includers[name] if table == "status" else frozenset()
            yield Listener(table, name, (table, name), rule, statuses)
            for place, clause in enumerate(rule.also):
                yield Listener(table, name, (table, name, "also", place), clause, statuses)


def _has_revision_3(scenario: Scenario) -> bool:
    """For what is worked out before there is a rulebook to ask."""
    return scenario.options.get("core", {}).get("revision") not in (1, 2)


def includers_in(scenario: Scenario) -> dict[str, frozenset[str]]:
    """For each status: itself, and all that count as it."""
    direct: dict[str, set[str]] = {name: set() for name in scenario.status}
    for name, status in scenario.status.items():
        for included in status.includes if status.enabled or not _has_revision_3(scenario) else ():
            direct.setdefault(included, set()).add(name)
    includers = {}
    for name in direct:
        found = newest = {name}
        while newest := set[str]().union(*(direct[each] for each in newest)) - found:
            found = found | newest
        includers[name] = frozenset(found)
    return includers


def heirs_in(scenario: Scenario) -> dict[str, frozenset[str]]:
    """For each status that is switched on: all that have its tags, its stacks and its flags."""
    includers, passes_on = includers_in(scenario), _has_revision_3(scenario)
    return {
        name: includers[name] if passes_on else frozenset({name})
        for name, status in sorted(scenario.status.items())
        if status.enabled
    }


def blocks_of_ability(ability: Ability, script: Script) -> dict[str, tuple[Effect, ...]]:
    """Its short keys, spelt out as effects. The game itself rolls for an ability with a `kind`."""
    if ability.kind != "scripted":
        return {"hit": script.hit, "miss": script.miss, "do": script.do}
    damage = script.damage
    outright: tuple[Effect, ...] = (
        *([] if damage is None else [effects.Damage(damage=damage, plus=script.plus)]),
        *([] if script.heal is None else [effects.Heal(heal=script.heal)]),
        *([] if script.temp_hp is None else [effects.TemporaryHp(temp_hp=script.temp_hp)]),
    )
    if script.attack is not None:
        hit = (*outright, *script.hit)
        outright = (effects.Attack(attack=script.attack, hit=hit, miss=script.miss),)
    elif script.save is not None:
        fail, success = (*outright, *script.fail), script.success
        outright = (effects.Save(save=script.save, fail=fail, success=success, half=script.half),)
    return {"do": (*outright, *script.do)}


class Program:
    # In a rehearsal among a few stand-ins, it answers for the rest of the board.
    surroundings: Callable[[Any, str], Any] | None = None
    # A rehearsal ends with its command, so there what would follow a duration comes at once.
    skips_waits = False
    # When a command is played again to be explained, it takes each effect that does nothing.
    idle_effects: list[IdleEffect] | None = None

    def __init__(self, scenario: Scenario, base: Ruleset, ruleset: Ruleset) -> None:
        """`base` is the game alone, and `ruleset` has the scenario's resources and statuses too."""
        self.scenario, self.base = scenario, base
        self.game = scenario.game or Game()
        # If not, what rules do to `defence` is done to the formula's result.
        self.names_defence = bool(re.search(r"\btarget\.defence\b", str(self.game.defence)))
        self.formulas: Formulas = formulas_for(scenario, ruleset)
        self.usual_roll = next((m.usual_roll for m in base.mechanics if m.usual_roll), None)
        movers = [a for mechanic in base.mechanics for a in mechanic.actions if a.name == "move"]
        self.move = movers[-1] if movers else None
        self.scores = frozenset(score_names(scenario))
        self._tags = {name: _tags_of(each, scenario) for name, each in scenario.ability.items()}
        self._words = {
            name: tags | {name, without_owner(name)} for name, tags in self._tags.items()
        }
        self.scripts = {n: each.script for n, each in scenario.ability.items() if each.script}

        self.effects: dict[str, Effect] = {}
        self.blocks: dict[str, list[str]] = {}
        self.listeners: dict[str, Listener] = {}
        # The effects that are meant for the fallen. The rest pass them over.
        self.for_the_fallen: set[str] = set()
        on: dict[str, list[Listener]] = defaultdict(list)
        passives: dict[str, list[Passive]] = defaultdict(list)
        for listener in listeners_of(scenario):
            if not getattr(scenario, listener.table)[listener.name].enabled:
                continue
            self.listeners[listener.id] = listener
            self._file(f"{listener.id}/do", listener.clause.do, _minds_the_fallen(listener.clause))
            for trigger in dict.fromkeys(map(trigger_named, listener.clause.on)):
                on[trigger].append(listener)
            for effect in () if listener.clause.on else listener.clause.do:
                passives[_subject_of(effect)].append(Passive(listener, effect))
        self.on, self.passives = dict(on), dict(passives)
        self.listener_index = Index(self.on, lambda listener: listener)
        self.passive_index = Index(self.passives, lambda passive: passive.listener)
        for name, script in self.scripts.items():
            for key, block in blocks_of_ability(scenario.ability[name], script).items():
                is_for_the_fallen = scenario.ability[name].aimed_at == "fallen"
                self._file(id_of(("ability", name, key)), block, is_for_the_fallen)
        self.texts = texts = all_texts(scenario)
        # Most scenarios have no use for how far someone has walked, and are spared its events.
        self.counts_steps = self.game.split_movement or "moved" in texts
        # Whether any rule asks which ability gave a status.
        self.traces_holds = any(isinstance(e, effects.Dispel) for e in self.effects.values())
        self.traces_holds |= "affected_by" in texts or any(
            "ability" in (e.clause.when or "") for e in on.get("save roll", ())
        )
        # The statuses that hold an ability, for a `use` to take from them.
        uses = (each for each in self.effects.values() if isinstance(each, effects.Use))
        self.holders = frozenset(each.from_ for each in uses if each.from_)
        self.lays_zones = any(isinstance(each, effects.Zone) for each in self.effects.values())
        statuses = {name: each for name, each in sorted(scenario.status.items()) if each.enabled}
        self.endings = {name: each.ends_when for name, each in statuses.items() if each.ends_when}
        self.heirs = heirs = heirs_in(scenario)
        self.lent_tags = [(heirs[name], each.tags) for name, each in statuses.items() if each.tags]
        includers = includers_in(scenario)
        self.includers = {n: includers[n] for each in statuses.values() for n in each.includes}
        helpless = (includers[n] for n, each in statuses.items() if each.helpless)
        self.helpless = frozenset[str]().union(*helpless)
        self.delays = frozenset[str]().union(*(heirs[n] for n in heirs if statuses[n].acts_last))
        self.shared = frozenset(name for name, each in scenario.resource.items() if each.is_pooled)
        self.watches_resources = bool(self.shared) or "resource changes" in self.on
        self.hears_rolls = any(name.endswith("roll") or name == "attacked" for name in self.on)
        # By effect and doer: the rolls that a trial has found, where no later one could differ.
        self.settled_rolls: dict[tuple[str, str], dict[tuple[str, str], list[str]]] = {}

    def _file(self, block_id: str, block: tuple[Effect, ...], is_for_the_fallen: bool) -> None:
        self.blocks[block_id] = [f"{block_id}/{place}" for place in range(len(block))]
        for effect_id, effect in zip(self.blocks[block_id], block, strict=True):
            self.effects[effect_id] = effect
            if reaches_them := is_for_the_fallen or _names_the_fallen(effect):
                self.for_the_fallen.add(effect_id)
            for keys, inner in blocks_of(effect).items():
                self._file(id_of((effect_id, *keys)), inner, reaches_them)

    def outcomes(self, effect: str) -> tuple[str, str]:
        """The blocks that its roll leads to, on a success and on a failure."""
        keys = effects.OUTCOMES.get(type(self.effects[effect]))
        return (f"{effect}/{keys[0]}", f"{effect}/{keys[1]}") if keys else ("", "")

    def first_test(self, ability: str | None) -> str | None:
        """The first effect of its script for which its user rolls."""
        own = (each for each in self.effects if each.startswith(f"ability/{ability}/"))
        tests = (each for each in own if type(self.effects[each]) in effects.OUTCOMES)
        return next((each for each in tests if not effects.doer_of(self.effects[each])), None)

    def full_speed(self, state: State, character: Character) -> int:
        """Of one move, or with split movement of a whole turn."""
        return self.move.speed(state, character) if self.move and self.move.speed else 0

    def tags_of(self, name: str | None) -> frozenset[str]:
        """All the words by which a rule can pick out an ability."""
        return self._tags.get(name or "", _NO_WORDS)

    def words_for(self, name: str | None) -> frozenset[str]:
        """An ability's tags and names."""
        return self._words.get(name or "", _NO_WORDS)

    def tags_for_parts(self, name: str | None) -> tuple[str, ...]:
        """What kind of ability it is. What it does and what it costs are not handed down."""
        script, ability = self.scripts.get(name or ""), self.scenario.ability.get(name or "")
        is_spell = ability is not None and ability.kind == "spell"
        return (*(script.tags if script else ()), *["spell"] * is_spell)

    def melee_reach(self, state: State, name: str) -> int:
        script = self.scripts.get(name)
        return (script and script.reach) or state.rules.ranges[name]

    def payable(self, holder: Character, price: Mapping[str, int]) -> Mapping[str, int]:
        """With the resources that stand in for those of which they have too little."""
        if not price or all(holder.get(name) >= amount for name, amount in price.items()):
            return price
        owed: Counter[str] = Counter()
        for name, amount in price.items():
            able = (each for each in self.ladder(name) if holder.get(each) >= owed[each] + amount)
            owed[next(able, name)] += amount
        return owed

    def ladder(self, resource: str) -> list[str]:
        """It, and then each that pays in its place."""
        names, resources = [resource], self.scenario.resource
        while (own := resources.get(names[-1])) and own.else_ and own.else_ not in names:
            names.append(own.else_)
        return names

    def reach_of(self, state: State, listener: Listener, owner: Character) -> int:
        """For a clause that hears of those who leave it or enter it."""
        clause, rules = listener.clause, state.rules
        if clause.reach is None:
            return rules.board.melee_reach if clause.within is None else clause.within
        tagged = (name for name in owner.usable if clause.reach in self.tags_of(name))
        return max((self.melee_reach(state, name) for name in tagged), default=0)


def _minds_the_fallen(clause: Clause) -> bool:
    return clause.while_down or not OF_FALLS.isdisjoint(map(trigger_named, clause.on))


def _names_the_fallen(effect: Effect) -> bool:
    phrases = filter(None, (getattr(effect, "on", None), effects.doer_of(effect)))
    return any(isinstance(whom, Group) and whom.fallen for whom in map(recipients, phrases))


def _tags_of(ability: Ability, scenario: Scenario) -> frozenset[str]:
    script = ability.script or Script()
    inner = [e for block in blocks_of_ability(ability, script).values() for e in all_within(block)]
    prices = [e.spend for e in script.do if isinstance(e, effects.Spend) and e.on in (None, "me")]
    heals = ability.heal or any(isinstance(e, effects.Heal) for e in inner)
    heals = (heals and _has_revision_3(scenario)) or script.heal is not None
    marks = {
        "attack": ability.kind == "attack" or any(isinstance(e, effects.Attack) for e in inner),
        "damage": ability.damage or any(isinstance(e, effects.Damage) for e in inner),
        "heal": ability.kind == "heal" or heals,
        "spell": ability.kind == "spell",
        "area": script.area,
        "energy": ability.energy,
        "half": any(isinstance(e, effects.Save) and e.half for e in inner),
        **{f"applies {e.apply}": True for e in inner if isinstance(e, effects.Apply)},
    }
    words = [*script.tags, script.type, *script.spend, *(name for each in prices for name in each)]
    return frozenset(filter(None, [*words, *(word for word, applies in marks.items() if applies)]))


def _subject_of(effect: Effect) -> str:
    if isinstance(effect, effects.Arithmetic | effects.Advantage | effects.Disadvantage):
        return effect.to or ""
    return BANS if isinstance(effect, effects.Forbid) else DEFENCES
