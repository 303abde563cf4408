"""How much harm someone does in a turn, and what an idle turn does to them, by the rules."""

from collections import Counter
from functools import lru_cache, partial
from typing import NamedTuple

from actors.policies.forecasting.caches import MOST_KEPT
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.rehearsals import Scene
from actors.policies.forecasting.rehearsing.surroundings import Question
from actors.policies.forecasting.stand_ins.figure import Figure, fresh
from actors.policies.forecasting.stand_ins.from_characters import STURDY
from actors.policies.situations import is_allowed
from engine.effects.resolving import aiming
from engine.effects.resolving.bans import ban_on
from engine.effects.routines import left_after
from engine.kernel.state import Character
from engine.mechanics.abilities import ACTION_FOR
from engine.mechanics.turns import actions_of
from engine.planning.situation import CERTAIN
from events.command import Command

_SETBACK = CERTAIN // 16
# In steps: as far as there is room for on the empty floor.
_FURTHEST_FRIEND = 12


class Strength(NamedTuple):
    # In thousandths of an HP: for a whole turn, and for one action.
    output: int
    blow: int
    reach: int
    speed: int
    # The ability that it is done with, and the `shifts_in` that each use makes.
    ability: str = ""
    on_self: tuple[tuple[str, int], ...] = ()
    on_victim: tuple[tuple[str, int], ...] = ()
    # As `blow`, with the rest of its routine.
    action: int = 0
    # The best `blow` of those that were tried hand to hand.
    by_hand: int = 0


def strength(ahead: Forecaster, striker: Figure, victim: Figure) -> Strength:
    found: Strength | None = (sums := ahead.rehearsals.sums).get(key := ("as is", striker, victim))
    if found is None:
        found = sums[key] = _by_their_parts(ahead, striker, victim)
    return found


def _by_their_parts(ahead: Forecaster, striker: Figure, victim: Figure) -> Strength:
    parts, sums = ahead.rehearsals.parts, ahead.rehearsals.sums
    striker, victim = (
        parts.trimmed(striker, "striker", victim),
        parts.trimmed(victim, "victim", striker),
    )
    if not (victim.hp or victim.down):
        victim = victim.but(hp=STURDY, max_hp=2 * STURDY)
    if striker.statuses and victim.statuses and not (striker.givers or victim.givers):
        # Each side's statuses are tried apart, since there are too many pairs to try together.
        theirs, plain = (strength(ahead, fresh(striker), v) for v in (victim, fresh(victim)))
        if plain.output:
            own = strength(ahead, striker, fresh(victim))
            harms = own.output, own.blow, own.action
            output, blow, action = (each * theirs.output // plain.output for each in harms)
            return own._replace(output=output, blow=blow, action=action, on_victim=theirs.on_victim)
    is_personal = striker.givers or victim.givers or "name" in ahead.reading.words
    key = (striker, victim) if is_personal else (striker.but(name=""), victim.but(name=""))
    found: Strength | None = sums.get(key)
    if found is None:
        found = sums[key] = _strength(ahead, striker, victim)
    return found


def _strength(ahead: Forecaster, striker: Figure, victim: Figure) -> Strength:
    """With their best ability that never runs out, or if they have none with one that does."""
    rehearsals, reading = ahead.rehearsals, ahead.reading
    state = rehearsals.staged(_face_to_face(ahead, striker, victim))
    rules, actor = state.rules, state.characters[striker.name]
    if not actor.downed_by.isdisjoint(actor.statuses):
        return Strength(0, 0, 0, 0)
    actions = state.actions_left = rules.adjusted(state, actor, "actions", actions_of(state, actor))
    speed = ahead.program.full_speed(state, actor)
    if ban_on(ahead.program, state, actor, {"move"}, None, ahead.beside(striker, 0)):
        speed = 0
    ranked = [(False, Strength(0, 0, ahead.step, speed))]
    usual = _usual_best(ahead, striker, victim)
    weapons = [name for name in actor.usable if rules.abilities[name].harmful]
    weapons = [name for name in weapons if ACTION_FOR[rules.abilities[name].kind] in rules.actions]
    if any(name not in reading.scarce and name not in reading.bloodless for name in weapons):
        # Or whatever hinders the steady ones would seem a gain, for bringing out the big guns.
        weapons = [name for name in weapons if name not in reading.scarce]
    for name in sorted(weapons, key=lambda name: name != usual):
        scene = _face_to_face(ahead, striker, victim, name)
        if is_allowed(state, actor, scene.command):
            is_idle = name in reading.bloodless
            company = partial(_in_company, ahead)
            forecast = Forecast(trials=1) if is_idle else rehearsals.forecast(scene, company)
            harm = forecast.harm_to(victim.name)
            cost = rehearsals.resolver.cost(state, scene.command)
            action = _in_a_routine(ahead, actor, name, harm) // max(cost, 1)
            output = action * actions if cost else harm
            shifts = forecast.shifts_in(striker), forecast.shifts_in(victim)
            found = Strength(
                output, harm // max(cost, 1), rules.ranges[name], speed, name, *shifts, action
            )
            ranked.append((name not in reading.scarce and harm > 0, found))
            if name == usual and harm:
                break
    by_hand = (e.blow for is_steady, e in ranked if is_steady and ahead.is_for_melee(e.ability))
    return max(ranked)[1]._replace(by_hand=max(by_hand, default=0))


def _in_company(ahead: Forecaster, question: Question) -> int | None:
    """Most blows fall on someone whom a friend is fighting too. Advice has its own scale."""
    who, name, arguments = question
    is_of_the_victim = name == "allies_beside()" and who not in arguments
    return 1 if is_of_the_victim and ahead.program.game.name else None


def blow_with(ahead: Forecaster, striker: Figure, victim: Figure, ability: str) -> int:
    """The harm of one use, in thousandths of an HP. 0 if it cannot be used."""
    rehearsals = ahead.rehearsals
    found: int | None = rehearsals.sums.get(key := ("blow", striker, victim, ability))
    if found is None:
        scene = _face_to_face(ahead, striker, victim, ability)
        state = rehearsals.staged(scene)
        can_be_used = is_allowed(state, state.characters[striker.name], scene.command)
        found = rehearsals.forecast(scene).harm_to(victim.name) if can_be_used else 0
        rehearsals.sums[key] = found
    return found


def output_without(ahead: Forecaster, striker: Figure, victim: Figure, status: str) -> int:
    """What they could do turn after turn, by blows that never give the victim that status."""
    best, reading, most = strength(ahead, striker, victim), ahead.reading, 0
    for name, ability in striker.build.abilities.items():
        if ability.harmful and name not in reading.scarce and name not in reading.bloodless:
            if harm := blow_with(ahead, striker, victim, name):
                forecast = ahead.rehearsals.forecast(_face_to_face(ahead, striker, victim, name))
                most = most if status in forecast.touches else max(most, harm)
    usual = blow_with(ahead, striker, victim, best.ability)
    return best.output * min(most, usual) // max(usual, 1)


def _in_a_routine(ahead: Forecaster, actor: Character, ability: str, harm: int) -> int:
    """A use that must go to another ability is taken to do two thirds as much."""
    words = ahead.program.words_for(ability)
    rests = left_after(ahead.program, actor.sheet.routines, [ability])
    thirds = (sum(2 if words.isdisjoint(each) else 3 for each in rest) for rest in rests)
    return harm + harm * max(thirds, default=0) // 3


def _usual_best(ahead: Forecaster, striker: Figure, victim: Figure) -> str | None:
    """What is best with no statuses stays so with most, which spares trying the rest."""
    statuses = dict(striker.statuses + victim.statuses)
    if not statuses or not ahead.reading.choosy.isdisjoint(statuses):
        return None
    return strength(ahead, fresh(striker), fresh(victim)).ability


def _face_to_face(ahead: Forecaster, striker: Figure, victim: Figure, using: str = "") -> Scene:
    # Where a foe at one's elbow may spoil a shot, it is taken from a step further off.
    is_a_shot = using and "enemies_beside" in ahead.reading.words and not ahead.is_for_melee(using)
    spot, command = (
        ahead.beside(striker, 2 * ahead.step if is_a_shot else 0),
        Command(striker.name, "end"),
    )
    if ability := striker.build.abilities.get(using):
        to = spot if aiming.takes_a_spot(ability) else None
        command = Command(striker.name, ACTION_FOR[ability.kind], (victim.name,), (using,), to)
    return Scene(((striker, ahead.origin), (victim, spot)), command, levels=1)


def harm_on_ground(
    ahead: Forecaster, striker: Figure, victim: Figure, who: str, grounds: tuple[str, ...]
) -> int:
    """The striker's output while one of the two stands on those grounds."""

    def surroundings(question: Question) -> tuple[str, ...] | int | None:
        return grounds if question == (who, "grounds", ()) else _in_company(ahead, question)

    best = strength(ahead, striker, victim)
    if not best.blow:
        return 0
    scene = _face_to_face(ahead, striker, victim, best.ability)
    harm = ahead.rehearsals.forecast(scene, surroundings).harm_to(victim.name)
    return harm * best.output // best.blow


def harm_beside(
    ahead: Forecaster, striker: Figure, victim: Figure, friend: Figure, gap: int
) -> int:
    """The striker's output, with a `friend` of one of the two standing `gap` from that one."""
    best = strength(ahead, fresh(striker), fresh(victim))
    if not best.blow:
        return 0
    scene = _face_to_face(ahead, striker, victim, best.ability)
    x, y = scene.cast[friend.team == victim.team][1] or ahead.origin
    steps = min(max(gap // ahead.step, 1), _FURTHEST_FRIEND) + friend.build.sheet.size - 1
    cast = *scene.cast, (friend, (x, max(y - steps * ahead.step, 0)))
    harm = ahead.rehearsals.forecast(scene._replace(cast=cast)).harm_to(victim.name)
    return harm * best.output // best.blow


def ambush(ahead: Forecaster, watcher: Figure, comer: Figure) -> int:
    """The harm that someone takes by walking up to the watcher from afar."""
    parts = ahead.rehearsals.parts
    watcher, comer = parts.trimmed(watcher, "guard", comer), parts.trimmed(comer, "mover", watcher)
    cast = (comer, ahead.beside(watcher, 15 * ahead.step)), (watcher, ahead.origin)
    scene = Scene(cast, Command(comer.name, "move", to=ahead.beside(watcher, 0)), levels=1)
    return ahead.rehearsals.forecast(scene).harm_to(comer.name)


def wear(ahead: Forecaster, bearer: Figure, other: Figure) -> int:
    """What an `idle_turn` takes of their HP, in thousandths."""
    bearer = ahead.rehearsals.parts.trimmed(bearer, "idler", _bystander(other))
    sums, key = ahead.rehearsals.sums, ("wear", bearer, _bystander(other))
    found: int | None = sums.get(key)
    if found is None:
        forecast = ahead.rehearsals.forecast(idle_turn(ahead, bearer, other))
        found = sums[key] = forecast.harm_to(bearer.name)
    return found


def radiance(ahead: Forecaster, bearer: Figure, foe: Figure) -> int:
    """The harm that a foe takes from a round of standing beside them."""
    foe = _bystander(foe)
    bearer = ahead.rehearsals.parts.trimmed(bearer, "idler", foe)
    cast = (bearer, ahead.origin), (foe, ahead.beside(bearer, 0))
    # The foe's `end` plays the bearer's first.
    scene = Scene(cast, Command(foe.name, "end"), levels=1)
    return ahead.rehearsals.forecast(scene).harm_to(foe.name)


def grip(ahead: Forecaster, bearer: Figure, holder: Figure) -> int:
    """The harm that they take from a round of standing beside one who may have hold of them."""
    holder = _bystander(holder)
    cast = (holder, ahead.origin), (bearer, ahead.beside(holder, 0))
    # Between them, the two scenes have the start and the end of each one's turn.
    scenes = (Scene(each, Command(each[1][0].name, "end"), levels=1) for each in (cast, cast[::-1]))
    return max(ahead.rehearsals.forecast(scene).harm_to(bearer.name) for scene in scenes)


def peril(ahead: Forecaster, dying: Figure, friend: Figure, foe: Figure) -> int:
    """The chance, in thousandths, that an `idle_turn` is their last. A setback counts a little."""
    scene = idle_turn(ahead, dying, foe)
    # With nobody up on their side, the fight would be over.
    cast = *scene.cast, (_bystander(friend), ahead.beside(foe, 20 * ahead.step))
    forecast, total = ahead.rehearsals.forecast(scene._replace(cast=cast)), 0
    for change, times in forecast.changes.get(dying.name, Counter()).items():
        if change.fights < 0:
            total += times * CERTAIN
        elif any(name in ahead.reading.tracks for name, _ in change.resources):
            total += times * _SETBACK * (not change.fights)
    return total // forecast.trials


@lru_cache(MOST_KEPT)
def _bystander(other: Figure) -> Figure:
    return fresh(other).but(values=(), hp=STURDY, max_hp=2 * STURDY)


def idle_turn(ahead: Forecaster, bearer: Figure, other: Figure) -> Scene:
    """`other` is an opponent, without whom the fight would be over."""
    other = _bystander(other)
    cast = (other, ahead.origin), (bearer, ahead.beside(other, 10 * ahead.step))
    return Scene(cast, Command(bearer.name, "end"))
