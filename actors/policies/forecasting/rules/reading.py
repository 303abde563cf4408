"""What a scenario's rules can depend on, so that a rehearsal may leave out the rest."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from actors.policies.forecasting.caches import MOST_KEPT
from actors.policies.forecasting.rehearsing.even_dice import Grade
from actors.policies.forecasting.rules import clauses, decisive_resources
from actors.policies.forecasting.rules.clauses import (
    OF_MOVES,
    does,
    holds,
    is_for_a_group,
    triggers_of,
)
from actors.policies.forecasting.stand_ins.figure import Figure, holdings_of
from actors.policies.forecasting.valuing import scarcity
from engine import limits
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.language.phrases import comparison
from engine.effects.language.triggers import REACH_TRIGGERS, trigger_of
from engine.effects.program import BANS, OF_FALLS, Listener, Program
from engine.effects.resolving.lasting import CONCENTRATING
from engine.kernel.state import Character

_CLOSING = (effects.Pull, effects.Move, effects.Teleport)
_BLOODLESS = (
    *(effects.Contest, effects.Save, effects.Choose),
    *(effects.Apply, effects.Remove, effects.Push),
)
# Onlookers are left out of a rehearsal if they hear only of these.
_APART = clauses.OF_TURNS | OF_FALLS | OF_MOVES - {"enters ground"}
_OF_THE_THROW = frozenset({"total", "needs", "margin", "dice_showing", "alike"})
_BREAK_THE_MARGIN = (effects.Set, effects.Multiply, effects.AtLeast, effects.AtMost, effects.Reroll)
# A rule that demands one of these is never a third party's.
_OF_THE_TWO = frozenset({"attacker == me", "target == me", "me == attacker", "me == target"})
_ROUGH_LENGTHS = (2, 3, 4, 6, 9, 13, 19)
HP_WORDS = frozenset({"hp", "max_hp", "hp_share", "wounds"})
_COMPARED = r"(?: *([<>=!]=?) *([0-9]+)(?![0-9.]| *[-+*/]))?"


def _taken_by(effect: Effect) -> Iterable[str]:
    if isinstance(effect, effects.Remove):
        return effect.remove
    return effect.spend if isinstance(effect, effects.Spend) else ()


def _restored_by(block: Iterable[Effect]) -> Iterable[str]:
    return (name for each in block if isinstance(each, effects.Restore) for name in each.restore)


def _picks(program: Program, block: Iterable[Effect]) -> bool:
    return any(isinstance(e, effects.Use) and e.use not in program.scenario.ability for e in block)


def _thresholds(text: str, word: str) -> list[int] | None:
    """The values at which a comparison with it changes. None if it is used in any other way."""
    found, use = [], rf"([-+*/] *)?(?:\w+\.)?\b{word}\b(?:\([^()]*\))?"
    for before, sign, number in re.findall(use + _COMPARED, text):
        if before or not sign:
            return None
        if sign not in (">", "<="):
            found.append(int(number))
        if sign not in ("<", ">="):
            found.append(int(number) + 1)
    return found


class Reading:
    def __init__(self, program: Program, step: int) -> None:
        self.program, self._step = program, step
        listeners = list(program.listeners.values())
        done = {name: clauses.effects_of(program, name) for name in program.scripts}
        conditions: list[object] = [program.game.defence, program.endings]
        conditions += (script.when for script in program.scripts.values())
        self._text = clauses.text_of(
            *((e.clause.when, e.clause.do) for e in listeners), done, conditions
        )
        self.words = clauses.words_among(self._text)
        self._thresholds: dict[str, list[int] | None] = {}
        self._read_abilities(done)
        self._read_clauses(listeners)
        self._read_statuses([each for each in listeners if each.table == "status"])
        self.onlooking_at = cache(self._onlooking_at)
        self.minds_falls = lru_cache(MOST_KEPT)(self._minds_falls)
        self._edges_for = lru_cache(MOST_KEPT)(self._edges_of_rules)
        self.goals = decisive_resources.goals_of(program, done)
        self.tracks = decisive_resources.tracks_of(program)
        built_up = decisive_resources.build_ups_of(program, self._text).items()
        self.build_ups = {n: each for n, each in built_up if n not in (*self.goals, *self.tracks)}
        self.grade = self._grading(listeners)

    def _read_abilities(self, done: dict[str, list[Effect]]) -> None:
        program, abilities = self.program, self.program.scenario.ability
        written = {name: clauses.words_in(program.scripts[name].when, done[name]) for name in done}
        # Those to which a target's exact HP, or their exact distance, make a difference.
        self.gauging = {name for name in done if written[name] & HP_WORDS}
        self.measuring = {n for n in done if does(done[n], *_CLOSING)}
        # For each ability, the distances from which it works otherwise than nearer by.
        self._bands = {
            name: [edge + 1 for edge in (script.reach, script.long_range) if edge]
            + self._edges_in(done[name])
            for name, script in program.scripts.items()
        }
        self.healing = {name for name in done if does(done[name], effects.Heal)}
        self.laying = {name for name in done if does(done[name], effects.Zone)}
        starting = program.on.get("status starts", ())
        # The statuses whose bearer at once does something to others.
        rousing = {e.name for e in starting if e.table == "status" and clauses.strikes_back(e)}
        self.dispelling = {name for name in done if does(done[name], effects.Dispel)}
        sole = {name: inner[0] for name, inner in done.items() if inner}
        # Those that do nothing but drag a foe nearer.
        self.hauling = {
            n for n, e in sole.items() if isinstance(e, effects.Pull) and done[n] == [e]
        }
        # For those that start with a choice of their user's: how many answers it has.
        self.answers = {
            name: len(each.choose)
            for name, each in sole.items()
            if isinstance(each, effects.Choose) and each.by == "me"
        }
        # Those that reach beyond their targets.
        self.sweeping = self.laying | {
            name
            for name, inner in done.items()
            if any(map(is_for_a_group, inner))
            or does(inner, effects.Summon)
            or any(isinstance(each, effects.Use) and each.from_ for each in inner)
            or any(map(effects.doer_of, inner))
            or any(f"applies {status}" in program.tags_of(name) for status in rousing)
            or abilities[name].aimed_at == "spot"
        }
        # Grabs, shoves and the like, which need no rehearsal to show that they draw no blood.
        hurtful = [
            e for e in starting if does(e.clause.do, effects.Damage, effects.Use, effects.Spend)
        ]
        self.bloodless = {
            name
            for name, inner in done.items()
            if abilities[name].kind == "scripted" and all(isinstance(e, _BLOODLESS) for e in inner)
            if not any(
                each.table != "status" or f"applies {each.name}" in program.tags_of(name)
                for each in hurtful
            )
        }
        # The statuses and resources that one can take away.
        self.curable = {name for inner in done.values() for e in inner for name in _taken_by(e)}
        # For each ability, the turns in which it rids its user of each status: two, if by a roll.
        self.sheds = {
            name: {
                status: 1 if each in script.do else 2
                for each in all_within(script.do)
                if getattr(each, "on", None) == "me"
                for status in _taken_by(each)
            }
            for name, script in program.scripts.items()
        }
        of_the_turn = {n for n, each in program.scenario.resource.items() if each.resets == "turn"}
        # For each ability, what it takes that no other can then have in the same turn.
        self.budgets = {
            name: spent
            for name, s in program.scripts.items()
            if (spent := of_the_turn & {*s.spend} | ({CONCENTRATING} if s.concentration else set()))
        }
        # What each that needs concentration gives its own user.
        self.kept_up = {
            name: {e.apply for e in script.do if isinstance(e, effects.Apply) and e.on == "me"}
            for name, script in program.scripts.items()
            if script.concentration
        }
        bans = [(e.name, b) for e, b in program.passives.get(BANS, ()) if e.table == "status"]
        # For each ability, the words that a status which it gives forbids.
        self.self_barring = {
            name: {
                word
                for status, ban in bans
                if f"applies {status}" in program.tags_of(name) and isinstance(ban, effects.Forbid)
                for word in ban.forbid
            }
            for name, each in abilities.items()
            if name in program.scripts and each.aimed_at == "self"
        }
        free = (name for name, script in program.scripts.items() if script.actions == 0)
        # The statuses that can be given with every action still to come.
        self.given_freely = {e.apply for n in free for e in done[n] if isinstance(e, effects.Apply)}
        restored = (e.restore for e in program.effects.values() if isinstance(e, effects.Restore))
        # Those whose uses can be given back, as a gun's are by reloading it.
        self.refillable = set[str]().union(*restored) & abilities.keys()
        # Those that run out, with nothing that their user can do about it.
        renewed = {n for e in done.values() for n in _restored_by(e)} | self.refillable
        # What is bought back with one rank of slots is paid for with another.
        renewed = {name for name in renewed if not scarcity.rank(program, name)} | of_the_turn
        self.scarce = {
            name
            for name, each in abilities.items()
            if (each.uses is not None and name not in self.refillable)
            or each.energy
            or (each.script and (each.script.recharge or each.script.spend.keys() - renewed))
        }
        self._picking_abilities = {name for name in done if _picks(program, done[name])}

    def _read_clauses(self, listeners: list[Listener]) -> None:
        program = self.program
        own = [each for each in listeners if each.clause.whose == "mine"]
        self._on_falls = [each for each in own if triggers_of(each) & {"down", "downs"}]
        measuring = [each for each in listeners if "distance" in clauses.words_of(each)]
        self._ranged = [(e, self._edges_in(e.clause.when, e.clause.do)) for e in measuring]
        beyond_reach = [2 * self._step]
        self._ranged += ((e, beyond_reach) for e in listeners if clauses.strikes_back(e))
        self.minds_distance = any("attack roll" in triggers_of(each) for each in measuring)
        self.minds_distance |= "at_long_range" in self.words
        # Those by which a deed goes on to others, with the group that these are in if it is known.
        self.spreading = [
            (each, None if effects.doer_of(effect) else clauses.group_of(effect))
            for each in listeners
            if triggers_of(each) & clauses.OWN_DEEDS
            for effect in all_within(each.clause.do)
            if is_for_a_group(effect) or effects.doer_of(effect)
        ]
        self.onlooking = [
            each
            for each in listeners
            if each.clause.whose != "mine" and not (each.clause.on and triggers_of(each) <= _APART)
            if _OF_THE_TWO.isdisjoint(clauses.demands_of(each))
        ]
        self.guarding = [
            (trigger, each) for trigger in REACH_TRIGGERS for each in program.on.get(trigger, ())
        ]
        # Defences that run out, so that a blow which they turn aside still clears the way.
        self.parrying = [
            each
            for each in listeners
            if triggers_of(each) & clauses.UNDER_ATTACK and (each.clause.reaction or each.uses)
        ]
        self._on_temp_hp = [each for each in listeners if "temp_hp" in clauses.words_of(each)]
        bans = program.passives.get(BANS, ())
        self._barring = [each for each, ban in bans if getattr(ban, "towards", None)]
        self._picking = [each for each in listeners if _picks(program, all_within(each.clause.do))]

    def _read_statuses(self, listeners: list[Listener]) -> None:
        endings = self.program.endings.items()
        # Those of which a rule asks who gave them.
        self.personal = {each.name for each in listeners if "giver" in clauses.words_of(each)}
        self.personal |= {name for name, text in endings if "giver" in clauses.words_in(text)}
        self.personal |= set(clauses.asked_who_gave(self._text))
        removals = (e for e in self.program.effects.values() if isinstance(e, effects.Remove))
        self.personal.update(*(each.remove for each in removals if each.giver))
        # Those that lie in wait for someone to move.
        comings = {"moving", "moved", "enters reach"}
        self.watching = {each.name for each in listeners if triggers_of(each) & comings}
        at_edges = [each for each in listeners if triggers_of(each) & clauses.OF_TURNS]
        # Those that strike at others as turns pass, and whether at all who are near.
        self.radiating = {
            each.name: not does(each.clause.do, effects.Use)
            for each in at_edges
            if does(each.clause.do, effects.Damage, effects.Use)
            if each.clause.whose != "mine" or any(map(is_for_a_group, all_within(each.clause.do)))
        }
        # Those that change the blows of their bearer's friends, or at them, and from how far.
        self.formations: dict[str, int] = {}
        for each in self.onlooking:
            if each.table == "status" and each.clause.whose != "enemy":
                if not each.clause.reaction and does(each.clause.do, effects.Modifier):
                    reach = limits.NUMBER if each.clause.within is None else each.clause.within
                    self.formations[each.name] = max(self.formations.get(each.name, 0), reach)
        # Those that may make another of their bearer's abilities the best.
        self.choosy = {
            each.name
            for each in listeners
            if "ability" in clauses.words_of(each) and triggers_of(each) & clauses.OWN_ROLLS
        }

    def _grading(self, listeners: Iterable[Listener]) -> Grade | None:
        """None if more may hang on a test than its verdict and a few natural results."""
        program = self.program
        after_rolls = (
            effect
            for each in listeners
            if any(effects.Reroll in trigger_of(name).modifiers for name in triggers_of(each))
            for effect in each.clause.do
        )
        if (
            not program.game.name
            or self.words & _OF_THE_THROW
            or does(after_rolls, *_BREAK_THE_MARGIN)
        ):
            return None
        checks = (
            getattr(e, key, "")
            for e in program.effects.values()
            for key in ("attack", "save", "roll")
        )
        # Where a roll may have to be low, a margin of 0 goes with those under it.
        steps = (0, 1) if any(check and comparison(check).under for check in checks) else (0,)

        @lru_cache(MOST_KEPT // 3)
        def grade(margin: int, throws: tuple[int, ...]) -> object:
            naturals = tuple(self.rounded("natural", amount) for amount in throws)
            return tuple(margin >= step for step in steps), naturals

        return grade

    def rounded(self, word: str, value: int) -> int:
        """The least value that no rule could tell from this one."""
        if word not in self._thresholds:
            self._thresholds[word] = _thresholds(self._text, word)
        thresholds = self._thresholds[word]
        return value if thresholds is None else max([0, *(n for n in thresholds if n <= value)])

    def _minds_falls(self, figure: Figure) -> bool:
        who = holdings_of(figure)
        return any(holds(each, who) for each in self._on_falls)

    def minds_temp_hp(self, who: Character) -> bool:
        """Whether a rule of theirs asks for them, as a polymorph's `ends_when` does."""
        endings = (self.program.endings.get(status, "") for status in who.statuses)
        is_asked = any(each.holds_for(who) for each in self._on_temp_hp)
        return is_asked or any("temp_hp" in each for each in endings)

    def bands(self, ability: str, one: Figure, other: Figure) -> list[int]:
        """The distances at which it starts to go otherwise between them: 0, and on upwards."""
        return sorted(
            {0, *self._bands.get(ability, ()), *self._edges_for(one), *self._edges_for(other)}
        )

    def _edges_of_rules(self, figure: Figure) -> set[int]:
        who = holdings_of(figure)
        return {edge for each, edges in self._ranged if holds(each, who) for edge in edges}

    def _edges_in(self, *things: object) -> list[int]:
        """Where distance goes into a sum, a few lengths stand for them all."""
        exact = _thresholds(clauses.text_of(*things), "distance")
        return [self._step * steps for steps in _ROUGH_LENGTHS] if exact is None else exact

    def may_pick(self, figure: Figure, ability: str | None, action: str) -> bool:
        """Whether, in the course of a command, they may come to use other abilities than that."""
        who = holdings_of(figure)
        return ability in self._picking_abilities or any(
            holds(each, who) and (action == "move" or not triggers_of(each) <= OF_MOVES)
            for each in self._picking
        )

    def _onlooking_at(self, ability: str) -> tuple[str, ...]:
        """The listeners, by their ids."""
        return tuple(e.id for e in clauses.that_may_hold(self.program, self.onlooking, ability))

    def bars_ways(self, mover: Character) -> bool:
        return any(e.clause.whose != "mine" or e.holds_for(mover) for e in self._barring)
