"""What greedy works out once about its own character, and not again for each choice."""

from attrs import evolve, field, frozen

from actors.policies.greedy import odds
from actors.view import View
from engine.rules.core.abilities import ACTION_FOR
from engine.rules.rings.surrender import best_pairs
from engine.rules.ruins.cast import PRAYING
from engine.rules.ruins.recover import POOL_OF
from engine.scenario.model import Ability
from engine.state import Character

USUAL_RESOLVE = 4
_MOST_KITS = 200

# A way to cast a spell: its worth, the command's words, and its reach.
Casting = tuple[int, tuple[str, ...], int]


@frozen
class Tool:
    """An ability as this character would use it."""

    name: str
    action: str
    ability: Ability
    dice: int
    reach: int
    # It costs no Energy, and has no limit of uses.
    free: bool
    only_for_self: bool
    # The status that it inflicts, if these rules make anything of it.
    inflicts: str | None
    # Against one target, another free weapon of theirs is better in every way.
    outclassed: bool = False
    # What a blow is worth, by the facts about its target that `_blow_worth` takes.
    worths: dict[object, int] = field(factory=dict, eq=False)

    @property
    def strength(self) -> int:
        """Twice what one use does to one target, in HP."""
        ability = self.ability
        points = ability.damage + ability.heal + ability.temp_hp + bool(self.inflicts)
        return 2 * points + (self.dice if ability.kind == "attack" else 0)


def tool_of(view: View, me: Character, name: str) -> Tool:
    ability = view.abilities[name]
    dice = sum(map(me.score, ability.roll)) + ability.modifier
    free = ability.uses is None and not ability.energy
    return Tool(
        name,
        ACTION_FOR[ability.kind],
        ability,
        dice,
        view.ranges[name],
        free,
        ability.aimed_at == "self",
        ability.inflicts if ability.inflicts and view.has_effect(ability.inflicts) else None,
    )


class Kit:
    def __init__(self, view: View, me: Character) -> None:
        options = view.options
        self.abilities = view.abilities
        self.team, self.memorised = me.team, me.memorised
        self.stats, self.skills = dict(me.stats), dict(me.skills)
        self.can = can = frozenset(view.actions).difference(options["core.disabled"])
        self.repeats: int = options.get("ruins.repeats", 99)
        self.engages = "ruins.engaged" in view.rule_ids
        self.recovers = "recover" in can
        self.hit_face: int = options.get("rings.hit_face", 4)
        # How an attack's dice are read: the lowest face that hits, "double", or "unknown".
        self.reading: int | str = "double" if "ruins.attack" in view.rule_ids else "unknown"
        if "rings.attack" in view.rule_ids:
            self.reading = self.hit_face

        self.tools = {name: tool_of(view, me, name) for name in view.abilities}
        tools = [self.tools[name] for name in dict.fromkeys(me.usable)]
        tools = [each for each in tools if each.action in can]
        weapons = [each for each in tools if each.action == "attack"]
        self.weapons = [
            evolve(each, outclassed=True) if _is_outclassed(each, weapons) else each
            for each in weapons
        ]
        self.curses = [each for each in tools if each.action == "cast" and each.ability.harmful]
        self.for_sale = [each for each in self.tools.values() if each.ability.xp is not None]
        self.remedies = [each for each in tools if not each.ability.harmful]
        # Weapons that are as good on the next blow as on the last.
        self.plain = {
            w.name for w in self.weapons if w.free and (not w.inflicts or len(tools) == 1)
        }

        self.prays = me.sheet.source in PRAYING
        self.pool = POOL_OF.get(me.sheet.source or "", "mp")
        spells = [each.ability.cost for each in tools if each.action == "cast"]
        self.gathers = bool(spells) and me.sheet.source in POOL_OF and "recover" in can
        # By the spell, the points held, and the facts about its target that `_casting` takes.
        self.castings: dict[object, Casting] = {}
        self.spell_cost = max(spells, default=0)

        self.has_tasks = "skill" in can and view.has_tasks
        self.revives = "resuscitate" in can and view.on_players_side
        threatens = "threaten" in can and view.on_players_side
        self.threat_dice: int = threatens and me.sheet.level // options["rings.threat_levels"]
        # The stats and skills that are equally good for calling on someone to surrender.
        self.pairs = (
            _best_pairs(view, me) if "surrender" in can and view.opponents_can_surrender else []
        )
        self.persuasion = sum(map(me.score, self.pairs[0])) if self.pairs else 0
        self.chance_to_persuade = odds.more_hits(self.persuasion, USUAL_RESOLVE, self.hit_face)
        share = options.get("rings.surrender_below")
        self.surrender_share: tuple[int, int] | None = (
            None if share is None else share.as_integer_ratio()
        )


class Kits:
    """One character's kits. Session after session calls for the same few."""

    # The one that fitted `_holder` when last asked.
    _kit: Kit

    def __init__(self) -> None:
        self._options: object = None
        self._holder: Character | None = None
        self._made: dict[object, Kit] = {}

    def fitting(self, view: View, me: Character) -> Kit:
        if me is self._holder and view.options is self._options:
            kit = self._kit
            if me.team == kit.team and me.memorised == kit.memorised:
                if me.stats == kit.stats and me.skills == kit.skills:
                    return kit
        if view.options is not self._options or len(self._made) > _MOST_KITS:
            self._options, self._made = view.options, {}
        build = me.name, me.team, me.memorised, (*me.stats.items(),), (*me.skills.items(),)
        if build not in self._made:
            self._made[build] = Kit(view, me)
        self._holder, self._kit = me, self._made[build]
        return self._kit


def _is_outclassed(weapon: Tool, weapons: list[Tool]) -> bool:
    return not weapon.inflicts and any(
        other.free
        and other.reach == weapon.reach
        and other.dice >= weapon.dice
        and other.ability.damage > weapon.ability.damage
        for other in weapons
    )


def _best_pairs(view: View, me: Character) -> list[tuple[str, str]]:
    serving = view.options["rings.surrender_skills"]
    skills = [name for name in (me.skills if serving is None else serving) if name not in me.stats]
    return best_pairs(me, me.stats, skills)
