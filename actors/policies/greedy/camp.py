"""Greedy's choices between fights: rewards, rests, skills and healing."""

from collections.abc import Iterator

from actors.policies.greedy.kit import Kit, Tool
from actors.view import View
from engine.state import Character
from events.command import Command

# The share of all that the party can hold which makes a scarce rest worth taking, in hundredths.
_WORTH_A_REST = 28
_MOST_HEALS = 20


def choose_in_camp(view: View, me: Character, kit: Kit) -> Command | None:
    for wishes in (_rewards, _rest, _skills, _healing):
        for wish in wishes(view, me, kit):
            if wish.action in kit.can and view.is_legal(wish):
                return wish
    return None


def _strength(each: Tool) -> int:
    """Twice what one use does, in HP."""
    ability = each.ability
    dice = each.dice if ability.kind == "attack" else 0
    points = (
        2 * (ability.damage + ability.heal + ability.temp_hp) + dice + 2 * bool(ability.inflicts)
    )
    return points * min(ability.max_targets + 1, 3) // 2


def _rewards(view: View, me: Character, kit: Kit) -> Iterator[Command]:
    if me.choices:
        yield Command(
            me.name, "choose", using=("mastery" if kit.weapons or kit.curses else "potential",)
        )
    if me.potential:
        cramped = len(me.known) > me.memory + 1
        yield Command(me.name, "spend", using=("potential", "memory" if cramped else "vitality"))
    if me.mastery:
        best = max(kit.weapons + kit.curses, key=_strength, default=None)
        scores = (
            () if best is None else best.ability.roll if best.action == "attack" else ("power",)
        )
        for name in sorted(scores, key=lambda name: view.price(("mastery", name)) or 0):
            yield Command(me.name, "spend", using=("mastery", name))
    if me.xp:
        within_means = [each for each in kit.for_sale if (each.ability.xp or 0) <= me.xp]
        for each in sorted(within_means, key=_strength, reverse=True):
            if _suits(me, kit, each):
                yield Command(me.name, "spend", using=("xp", each.name))


def _suits(me: Character, kit: Kit, each: Tool) -> bool:
    if each.action not in kit.can or each.ability.energy > me.max_energy or not me.memory:
        return False
    if each.action == "cast":
        return me.sheet.source is not None
    return each.action == "heal" or all(map(me.score, each.ability.roll))


def _rest(view: View, me: Character, kit: Kit) -> Iterator[Command]:
    ahead = view.stages_today()
    if "fight" not in ahead:
        return
    allies, _, _ = view.sides()
    gain = whole = 0
    for ally in allies:
        if not ally.down:
            gain += min(ally.max_hp - ally.hp, ally.max_hp // 2)
            gain += min(ally.max_energy - ally.energy, ally.max_energy // 2)
            whole += ally.max_hp + ally.max_energy
    to_spare = view.short_rests_left > ahead.count("offer") + ahead.count("short")
    if gain and (to_spare or 100 * gain >= _WORTH_A_REST * whole):
        yield Command(me.name, "rest", using=("short",))


def _skills(view: View, me: Character, kit: Kit) -> Iterator[Command]:
    """The strongest that still have a use left, with one remedy among them if there is room."""
    if len(me.known) <= len(me.memorised):
        return
    known = [kit.tools[name] for name in me.known]
    known.sort(key=lambda each: _strength(each) * _has_uses(me, each), reverse=True)
    remedy = next((e for e in known if not e.ability.harmful and _has_uses(me, e)), None)
    if remedy and me.memory > 1:
        known.sort(key=lambda each: each is not remedy)
    best = tuple(each.name for each in known[: me.memory])
    if sorted(best) != sorted(me.memorised):
        yield Command(me.name, "memorise", using=best)


def _has_uses(me: Character, each: Tool) -> bool:
    ability = each.ability
    return (
        ability.uses is None or ability.per == "fight" or me.uses.get(each.name, 0) < ability.uses
    )


def _healing(view: View, me: Character, kit: Kit) -> Iterator[Command]:
    """What costs nothing is used on any wound; the rest only on a bad one, just before a fight."""
    ahead = view.stages_ahead()
    if not ahead or len(view.taken) >= _MOST_HEALS:
        return
    allies, _, _ = view.sides()
    hurt = [ally for ally in allies if ally.hp < ally.max_hp]
    for ally in sorted(hurt, key=lambda ally: 100 * ally.hp // ally.max_hp):
        for remedy in kit.remedies:
            ability = remedy.ability
            free = not ability.energy and (ability.uses is None or ability.per == "fight")
            needed = ahead[0] == "fight" and 2 * ally.hp < ally.max_hp
            if ability.heal and (free or needed):
                yield Command(me.name, remedy.action, (ally.name,), (remedy.name,))
