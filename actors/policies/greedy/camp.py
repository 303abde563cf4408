"""Greedy's choices between fights: rewards, rests, skills and healing."""

from collections.abc import Callable, Iterable, Iterator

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
    """As `Tool.strength`, with something for a second target."""
    return each.strength * min(each.ability.max_targets + 1, 3) // 2


def _best_first(view: View, tools: Iterable[Tool], worth: Callable[[Tool], int]) -> list[Tool]:
    return sorted(tools, key=lambda each: (-worth(each), view.lots[each.name]))


def _rewards(view: View, me: Character, kit: Kit) -> Iterator[Command]:
    if me.choices:
        yield Command(
            me.name, "choose", using=("mastery" if kit.weapons or kit.curses else "potential",)
        )
    if me.potential:
        cramped = len(me.known) > me.memory + 1
        yield Command(me.name, "spend", using=("potential", "memory" if cramped else "vitality"))
    if me.mastery:
        for best in _best_first(view, kit.weapons + kit.curses, _strength)[:1]:
            scores = best.ability.roll if best.action == "attack" else ("power",)
            for name in view.lots.sorted(scores, lambda name: view.price(("mastery", name)) or 0):
                yield Command(me.name, "spend", using=("mastery", name))
    if me.xp:
        within_means = [each for each in kit.for_sale if (each.ability.xp or 0) <= me.xp]
        for each in _best_first(view, within_means, _strength):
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
    known = _best_first(view, known, lambda each: _strength(each) * _has_uses(me, each))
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
    hurt.sort(key=lambda ally: (100 * ally.hp // ally.max_hp, view.lots[ally.name]))
    remedies = _best_first(view, kit.remedies, lambda each: each.ability.heal - each.ability.energy)
    for ally in hurt:
        for remedy in remedies:
            ability = remedy.ability
            free = not ability.energy and (ability.uses is None or ability.per == "fight")
            needed = ahead[0] == "fight" and 2 * ally.hp < ally.max_hp
            if ability.heal and (free or needed):
                yield Command(me.name, remedy.action, (ally.name,), (remedy.name,))
