"""The worth of what RINGS offers besides blows: surrender, convince, threaten and tasks."""

from actors.lessons import Lesson
from actors.policies.greedy import odds
from actors.policies.greedy.kit import USUAL_RESOLVE, Kit
from actors.policies.greedy.offence import likely_hp
from actors.policies.greedy.plans import FIGHTER, Situation
from actors.view import Sighting
from engine.board.base import steps_to_area
from engine.scenario.model import Area
from engine.state import Character

# For each die that a foe will lose on the attacks that they aim at someone else.
_THREAT_DIE = 55


def may_give_up(kit: Kit, me: Character, foe: Sighting, lesson: Lesson) -> bool:
    """Whether the foe seems hurt enough for a call to surrender to get its roll."""
    if kit.surrender_share is None:
        return True
    parts, whole = kit.surrender_share
    # Each call that they ignored makes them seem half as sturdy again.
    sturdiness = me.max_hp * 3**lesson.ignored // 2**lesson.ignored
    hp = likely_hp(sturdiness, foe.hp, foe.wounds)
    return hp * whole <= (hp + foe.wounds) * parts


def _call(now: Situation, worth: int, action: str, foe: Sighting, using: tuple[str, ...]) -> None:
    reach = now.view.options["rings.surrender_range"]
    if reach is None or now.outlook[foe.at][0] <= reach:
        now.consider(worth, action, (foe.name,), using)
    else:
        now.consider(worth, action, (foe.name,), using, foe.at, reach)


def _chance(now: Situation, kit: Kit, foe: Sighting) -> int:
    """Resolve is hidden. Each contest lost makes it seem higher, and more so in this turn."""
    lost = now.lessons[foe.name].lost
    if not lost and "surrender" not in now.taken and "convince" not in now.taken:
        return kit.chance_to_persuade
    resolve = USUAL_RESOLVE + lost
    for rolled in now.view.failures_against(foe.name):
        if not rolled:
            return 0
        resolve += 1
    return odds.more_hits(kit.persuasion, resolve, kit.hit_face)


def _as_a_capture(chance: int) -> int:
    """A captive cannot be resuscitated, and may be won over, so is worth more than a body."""
    return chance * 5 // 4


def weigh_surrender(now: Situation, kit: Kit) -> None:
    if _as_a_capture(kit.chance_to_persuade) < now.score:
        return
    limited = kit.surrender_share is not None
    for foe in now.foes:
        if not limited or (foe.wounds and may_give_up(kit, now.me, foe, now.lessons[foe.name])):
            worth = _as_a_capture(_chance(now, kit, foe))
            unsure = limited and foe.hp is None
            pair = now.view.lots.pick(kit.pairs)
            _call(now, worth * 2 // 3 if unsure else worth, "surrender", foe, pair)
    for captive in now.captives if "convince" in kit.can else ():
        _call(now, _chance(now, kit, captive) * 2 // 3, "convince", captive, ())


def weigh_threat(now: Situation, kit: Kit) -> None:
    reach, fresh = now.view.options["rings.threat_range"], 0
    for foe in now.foes:
        fresh += not foe.threatened_by and now.outlook[foe.at][0] <= reach
    if fresh and len(now.allies) > 1:
        now.consider(_THREAT_DIE * kit.threat_dice * fresh, "threaten")


def _in_the_way(now: Situation, area: Area) -> bool:
    return any(
        steps_to_area(now.here, area) + steps_to_area(foe.at, area) <= now.outlook[foe.at][0]
        for foe in now.foes
    )


def weigh_tasks(now: Situation, kit: Kit) -> None:
    me = now.me
    for name, (task, done) in now.view.tasks().items():
        if task.team not in (None, me.team):
            continue
        chance = odds.hits_at_least(sum(map(me.score, task.roll)), task.hits, kit.hit_face)
        if task.wins:
            prize = FIGHTER * len(now.foes)
        else:
            hazard = now.view.hazards().get(task.disarms or "")
            if not hazard or not _in_the_way(now, hazard.area):
                continue
            prize = FIGHTER * hazard.damage * len(now.allies) // me.max_hp
        now.consider(
            prize * chance // (odds.CERTAIN * (task.successes - done)), "skill", (), (name,)
        )
