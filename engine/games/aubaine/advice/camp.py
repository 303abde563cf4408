"""Choices between fights: rewards, rests, skills and healing."""

from collections.abc import Callable, Iterable, Iterator

from engine.games.aubaine.advice.reserves import stages_today
from engine.games.aubaine.party import with_the_party
from engine.games.aubaine.rest import restored
from engine.games.aubaine.spending import offer
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.clues import Clues
from engine.planning.kit import Kit, Tool, tool_of
from engine.planning.viewpoint import Viewpoint
from events.command import Command

# The share of all that the party can hold which makes a scarce rest worth taking, in hundredths.
_WORTH_A_REST = 28
_MOST_HEALS = 20
_USUAL_AGONIE_COUNT = 2


def _strength(each: Tool) -> int:
    """As `Tool.strength`, with something for a second target."""
    return each.strength * min(each.ability.max_targets + 1, 3) // 2


def _best_first(view: Viewpoint, tools: Iterable[Tool], worth: Callable[[Tool], int]) -> list[Tool]:
    return sorted(tools, key=lambda each: (-worth(each), view.lots[each.name]))


def _has_uses(me: Character, each: Tool) -> bool:
    ability = each.ability
    return (
        ability.uses is None or ability.per == "fight" or me.uses.get(each.name, 0) < ability.uses
    )


def _mastery_price(state: State, me: Character, score: str) -> int:
    deal = offer(state, me, ("mastery", score))
    return deal[0] if deal else 0


def _short_rests_left(state: State, me: Character) -> int:
    left: int = state.rules.options["aubaine.short_rests"] - state.short_rests
    return left


def _is_someone_in_danger(state: State, me: Character) -> bool:
    """The party's total hides one member whom the next blow would fell."""
    # The games in Python keep to the total, so that their seeds give the sessions they always have.
    if state.rules.resolver is None:
        return False
    return any(3 * member.hp <= member.max_hp for member in with_the_party(state))


class Camping(Advice):
    plays = ("aubaine.rest", "aubaine.swap_at_rest", "aubaine.milestone_choice", "aubaine.spend")

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.kit = kit
        self._tools: dict[str, Tool] = {}
        self._arms = [each for each in kit.tools if each.ability.harmful and each.action != "heal"]
        self._for_sale = [name for name, each in view.abilities.items() if each.xp is not None]

    def between_fights(self, view: Viewpoint, me: Character) -> Iterator[Command]:
        self._tools = self._tools or {name: tool_of(view, name) for name in view.abilities}
        for wishes in (self._rewards, self._rest, self._skills):
            yield from wishes(view, me)

    def _rewards(self, view: Viewpoint, me: Character) -> Iterator[Command]:
        if me.choices:
            yield Command(me.name, "choose", using=("mastery" if self._arms else "potential",))
        if me.potential:
            what = "memory" if len(me.known) > me.memory + 1 else "vitality"
            yield Command(me.name, "spend", using=("potential", what))
        for best in _best_first(view, self._arms, _strength)[:1] if me.mastery else ():
            scores = ("power",) if best.action == "cast" else best.scores
            prices = {name: view.ask(_mastery_price, name) for name in scores}
            for name in view.lots.sorted(scores, prices.__getitem__):
                if prices[name] <= me.mastery:
                    yield Command(me.name, "spend", using=("mastery", name))
        if me.xp and me.memory:
            wares = map(self._tools.__getitem__, self._for_sale)
            wanted = [each for each in wares if self._suits(me, each)]
            for each in _best_first(view, wanted, _strength):
                yield Command(me.name, "spend", using=("xp", each.name))

    def _suits(self, me: Character, each: Tool) -> bool:
        ability = each.ability
        if ability.xp is None or ability.xp > me.xp or each.name in me.known:
            return False
        if each.action not in self.kit.can or ability.energy > me.max_energy:
            return False
        if each.action == "cast":
            return me.sheet.source is not None
        return each.action == "heal" or all(map(me.score, ability.roll))

    def _rest(self, view: Viewpoint, me: Character) -> Iterator[Command]:
        rest = Command(me.name, "rest", using=("short",))
        if not view.is_legal(rest) or "fight" not in (ahead := stages_today(view)):
            return
        allies, _, _ = view.sides()
        gain, whole, share = 0, 0, view.options["aubaine.short_rest_share"]
        for ally in allies:
            if not ally.down:
                gain += restored(ally.hp, ally.max_hp, share)[0]
                gain += restored(ally.energy, ally.max_energy, share)[0]
                whole += ally.max_hp + ally.max_energy
        to_spare = view.ask(_short_rests_left) > ahead.count("offer") + ahead.count("short")
        is_needed = 100 * gain >= _WORTH_A_REST * whole or view.ask(_is_someone_in_danger)
        if gain and (to_spare or is_needed):
            yield rest

    def _skills(self, view: Viewpoint, me: Character) -> Iterator[Command]:
        """The strongest that still have a use left, with one remedy among them if there is room."""
        if len(me.known) <= len(me.memorised):
            return
        known = [self._tools[name] for name in me.known]
        known = _best_first(view, known, lambda each: _strength(each) * _has_uses(me, each))
        remedy = next((e for e in known if not e.ability.harmful and _has_uses(me, e)), None)
        if remedy and me.memory > 1:
            known.sort(key=lambda each: each is not remedy)
        best = tuple(each.name for each in known[: me.memory])
        if sorted(best) != sorted(me.memorised):
            yield Command(me.name, "memorise", using=best)


class TendingWounds(Advice):
    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self._remedies = [t for t in kit.tools if t.heal and not t.ability.harmful]
        self.applies = bool(self._remedies)

    def between_fights(self, view: Viewpoint, me: Character) -> Iterator[Command]:
        """What costs nothing is for any wound; the rest only for a bad one, just before a fight."""
        ahead = view.stages_ahead()
        if not ahead or len(view.taken) >= _MOST_HEALS:
            return
        hurt = [ally for ally in view.sides()[0] if ally.hp < ally.max_hp]
        hurt.sort(key=lambda ally: (100 * ally.hp // ally.max_hp, view.lots[ally.name]))
        remedies = _best_first(view, self._remedies, lambda t: t.heal - t.ability.energy)
        for ally in hurt:
            for remedy in remedies:
                ability = remedy.ability
                free = not ability.energy and (ability.uses is None or ability.per == "fight")
                free = free and not (ability.script and ability.script.spend)
                if free or (ahead[0] == "fight" and 2 * ally.hp < ally.max_hp):
                    yield Command(me.name, remedy.action, (ally.name,), (remedy.name,))

    @staticmethod
    def guess(view: Viewpoint, stranger: Character, clues: Clues) -> None:
        stranger.agonie_count = _USUAL_AGONIE_COUNT if "agonie" in stranger.statuses else 0
