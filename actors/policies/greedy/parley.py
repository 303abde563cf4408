"""The worth of what RINGS offers besides blows: surrender, convince, threaten and tasks."""

from actors.policies.greedy import odds
from actors.policies.greedy.kit import Kit
from actors.policies.greedy.offence import likely_hp
from actors.policies.greedy.plans import FIGHTER, Situation
from actors.view import Sighting

_USUAL_RESOLVE = 4
# For each die that a foe will lose on the attacks that they aim at someone else.
_THREAT_DIE = 55
_ANYWHERE = 10_000


def _call(now: Situation, worth: int, action: str, foe: Sighting, using: tuple[str, ...]) -> None:
    reach = now.view.options["rings.surrender_range"]
    if now.view.board.distance(now.here, foe.at) <= (_ANYWHERE if reach is None else reach):
        now.consider(worth, action, (foe.name,), using)
    else:
        now.consider(worth, action, (foe.name,), using, foe.at, reach)


def weigh_surrender(now: Situation, kit: Kit, pair: tuple[str, str]) -> None:
    me, view = now.me, now.view
    chance = odds.more_hits(me.score(pair[0]) + me.score(pair[1]), _USUAL_RESOLVE, kit.hit_face)
    share = view.options["rings.surrender_below"]
    for foe in now.foes:
        # A captive cannot be resuscitated, and may be won over, so is worth more than a body.
        worth = chance * 5 // 4
        if share is not None:
            hp = likely_hp(me, foe)
            if hp * share.denominator > (hp + foe.wounds) * share.numerator:
                continue
            if any(a.target == foe.name and a.needs is None for a in view.attempts()):
                continue
            worth = worth if foe.hp is not None else worth * 2 // 3
        _call(now, worth, "surrender", foe, pair)
    if now.foes and "convince" in kit.can:
        for captive in now.captives:
            _call(now, chance * 2 // 3, "convince", captive, ())


def weigh_threat(now: Situation) -> None:
    view, me = now.view, now.me
    dice = me.sheet.level // view.options["rings.threat_levels"]
    if not dice or len(now.allies) < 2:
        return
    reach = view.options["rings.threat_range"]
    fresh = [
        f for f in now.foes if not f.threatened_by and view.board.distance(now.here, f.at) <= reach
    ]
    now.consider(_THREAT_DIE * dice * len(fresh), "threaten")


def weigh_tasks(now: Situation, kit: Kit) -> None:
    for name, (task, done) in now.view.tasks().items():
        chance = odds.hits_at_least(sum(map(now.me.score, task.roll)), task.hits, kit.hit_face)
        if task.wins:
            prize = FIGHTER * len(now.foes)
        else:
            hazard = now.view.hazards().get(task.disarms or "")
            prize = FIGHTER * hazard.damage // now.me.max_hp if hazard else 0
        now.consider(
            prize * chance // (odds.CERTAIN * (task.successes - done)), "skill", using=(name,)
        )
