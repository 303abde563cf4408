"""Being made to give up, giving up freely, and what holds while it lasts."""

from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from itertools import product

from engine.board.bodies import nearest_squares
from engine.dice import Dice
from engine.games.rings.roll import CONTEST, contest, try_again
from engine.games.rings.sides import against_an_opponent
from engine.kernel.attributes import Attribute, Status
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.mechanics.commands import one_target, target_standing
from engine.scenario.faults import Fault
from engine.story import Seen, tells
from engine.words import listed
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted, Rolled, StatusEnded
from events.kinds.rings import Surrendered

RULE = "rings.surrender"
_MOST_EQUALS = 6


def score_names(rules: Rulebook) -> list[str]:
    return rules.stat_names + rules.skill_names


@condition()
def _a_fit_pair(state: State, actor: Character, command: Command) -> Verdict:
    rules, pair = state.rules, command.using
    if len(pair) != 2 or pair[0] not in rules.stat_names or pair[1] not in rules.skill_names:
        why = "A call to surrender rolls a stat and a skill, in that order: STAT+SKILL."
        return RULE, False, why
    if (skills := rules.options["rings.surrender_skills"]) is None:
        return None
    holds = pair[1] in skills
    return RULE, holds, lambda: f"The skill is {pair[1]}; those that serve are {listed(skills)}."


@condition()
def _still_fighting(state: State, actor: Character, command: Command) -> Verdict:
    if "surrendered" in state.characters[command.targets[0]].statuses:
        return RULE, False, f"{command.targets[0]} has surrendered already."
    return None


@condition(spatial=True)
def _within_earshot(state: State, actor: Character, command: Command) -> Verdict:
    if (reach := state.rules.options["rings.surrender_range"]) is None:
        return None
    board, name = state.rules.board, command.targets[0]
    other = state.characters[name]
    start, end = nearest_squares(actor.spot, actor.sheet.size, other.spot, other.sheet.size)

    def words() -> str:
        return (
            f"{name} is {board.gap(start, end)} away; "
            f"a call to surrender carries {board.measure(reach)}."
        )

    return RULE, board.distance(start, end) <= reach, words


def shaken_at(share: Fraction | None) -> Callable[[int, int], bool]:
    """Says from HP and maximum HP whether a call to surrender gets its roll."""
    parts, whole = (1, 0) if share is None else share.as_integer_ratio()
    return lambda hp, max_hp: hp * whole <= max_hp * parts


def _demand(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    target = state.characters[command.targets[0]]
    is_shaken = shaken_at(state.rules.options["rings.surrender_below"])
    # Not a refusal: that would tell the actor about hidden HP for free.
    if not is_shaken(target.hp, target.max_hp):
        return [Attempted(actor.name, target.name, False, 0, None, RULE)]
    events, won = contest(state, dice, actor, command, command.using, RULE)
    return [*events, *_capture(state, actor, command)] if won else events


def _demand_again(
    state: State, actor: Character, command: Command, again: Rolled, first_try: list[Event]
) -> list[Event]:
    attempt = try_again(again, first_try)
    return [attempt, *_capture(state, actor, command)] if attempt.success else [attempt]


def _capture(state: State, actor: Character, command: Command) -> Iterator[Event]:
    target = state.characters[command.targets[0]]
    yield Surrendered(target.name, actor.name, (actor.team,), command.using, RULE)
    yield from _shelter(target)


def _shelter(captive: Character) -> list[Event]:
    # The fallen surrender only by the GM's ruling, which does not get them up.
    kept = {"convinced", "surrendered", *captive.downed_by}
    harmful = [status for status in captive.statuses if status not in kept]
    return [StatusEnded(captive.name, status, "rings.shelter") for status in harmful]


def best_pairs(
    actor: Character, stats: Collection[str], skills: Collection[str]
) -> list[tuple[str, str]]:
    """Each pair of a stat and a skill that gives them the most dice."""

    def best(names: Collection[str]) -> list[str]:
        most = max(map(actor.score, names), default=0)
        return sorted(name for name in names if actor.score(name) == most)[:_MOST_EQUALS]

    return list(product(best(stats), best(skills)))


def _demands(state: State, actor: Character) -> Iterator[Command]:
    """Only scores that the team has are named: others are not theirs to know of."""
    team = [other for other in state.on_board if other.team == actor.team]
    stats = actor.stats or {name for other in team for name in other.stats}
    skills = state.rules.options["rings.surrender_skills"]
    if skills is None:
        skills = actor.skills or {name for other in team for name in other.skills}
    for pair in best_pairs(actor, stats, skills):
        for opponent in state.opponents(actor):
            yield Command(actor.name, "surrender", (opponent.name,), pair)


@condition()
def _may_yield(state: State, actor: Character, command: Command) -> Verdict:
    if "surrendered" in actor.statuses:
        return "rings.yield", False, f"{actor.name} has surrendered already."
    holds = state.rules.is_opponents(actor.team)
    why = f"Only the players' opponents yield, and {actor.name} is {'' if holds else 'not '}one."
    return "rings.yield", holds, why


def _yield(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    captors = tuple(team for team in state.rules.scenario.team if team != actor.team)
    return [Surrendered(actor.name, None, captors, (), "rings.yield"), *_shelter(actor)]


@condition(Rank.ACTOR)
def _keeps_the_peace(state: State, actor: Character, command: Command) -> Verdict:
    if "surrendered" not in actor.statuses:
        return None
    if _is_hostile(state, command):
        why = f"{actor.name} has surrendered, and can do nothing hostile."
        return "rings.surrendered", False, why
    friends = [
        n for n in command.targets if n != actor.name and state.characters[n].team == actor.team
    ]
    if friends:
        why = f"{actor.name} has surrendered, and cannot help {listed(friends)}."
        return "rings.surrendered", False, why
    why = f"{actor.name} has surrendered, and this neither harms anyone nor helps their side."
    return "rings.surrendered", True, why


def _is_hostile(state: State, command: Command) -> bool:
    used = command.using[0] if command.using else ""
    if command.action in ("heal", "cast", "use"):
        return used in state.rules.abilities and state.rules.abilities[used].harmful
    if command.action == "skill":
        return used in state.rules.scenario.task and state.rules.scenario.task[used].wins
    if command.action == "karma":
        return used == "disadvantage"
    return command.action != "resuscitate"


def _break(state: State, attacker: Character, target: Character) -> Iterable[Event]:
    if target.is_captive_of(attacker.team):
        return [StatusEnded(target.name, "surrendered", "rings.surrender_broken")]
    return ()


_RESTRAINED = (
    "attack",
    "cast",
    "use",
    "heal",
    "skill",
    "karma",
    "resuscitate",
    "surrender",
    "convince",
    "threaten",
)


@evolves(Surrendered)
def _surrendered(state: State, event: Surrendered) -> None:
    captive = state.characters[event.actor]
    captive.statuses["surrendered"] = None
    captive.captors = event.captors
    captive.surrender_pair = event.pair


def _left_unlimited(rules: Rulebook) -> Iterator[Fault]:
    """It is the page's own rule, but few who leave it so expect what it does."""
    limited = any(key.startswith("surrender_") for key in rules.scenario.options.get("rings", {}))
    if "surrender" not in rules.options["core.disabled"] and rules.skill_names and not limited:
        yield Fault(
            ("options", "rings"),
            "anyone can be made to surrender at full health, which ends most fights in round 1. "
            'Set surrender_below, to 0.4 for one, or to "unlimited" if that is what you want.',
        )


@tells(Surrendered)
def _tell_surrendered(state: State, seen: Seen) -> str:
    return f"{seen.actor} surrenders " + (f"to {seen.target}." if seen.target else "freely.")


@tells(StatusEnded, about="surrendered")
def _tell_surrender_over(state: State, seen: Seen) -> str | None:
    is_dead = "dead" in state.characters[seen.target].statuses
    return None if is_dead else f"{seen.target}'s surrender is over."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling, house",
            "Calling on an opponent to surrender is a contest, with any skill that the caller "
            "likes. The caller picks the stat as well. The opponent rolls their `resolve`, and "
            "gives up only if the caller has more hits.",
            (
                Option(
                    "rings.surrender_skills",
                    None,
                    "the skills that can be used",
                    "names",
                    names_skills=True,
                ),
                Option("rings.surrender_range", None, "how many squares the call carries"),
                Option(
                    "rings.surrender_below",
                    None,
                    "above this share of their HP, the target refuses without a roll",
                    "share",
                ),
            ),
            told=CONTEST,
        ),
        Rule(
            "rings.yield",
            "book, house",
            "An opponent can give up unasked. That is an action, and makes them the captive of "
            "every other team.",
        ),
        Rule(
            "rings.surrendered",
            "book",
            "Someone who has surrendered neither harms anyone nor aids their team, and cannot "
            "take it back. They can still move, defend and look after themselves.",
        ),
        Rule(
            "rings.shelter",
            "book",
            "Surrendering clears every harmful status. While it lasts, hazards and the captors' "
            "auras do no harm, and the captors' healing for allies reaches the captive too.",
        ),
        Rule(
            "rings.surrender_broken",
            "book, ruling",
            "A captive whom the captors attack is free to fight again. It is the attempt that "
            "counts, so a miss does it, and burning, auras and hazards do not.",
        ),
    ),
    actions=(
        Action(
            name="surrender",
            phrase=("demand a surrender", "from {targets}", "with {using}"),
            rule=RULE,
            conditions=(
                one_target,
                against_an_opponent,
                target_standing,
                _still_fighting,
                _a_fit_pair,
                _within_earshot,
            ),
            resolve=_demand,
            retry=_demand_again,
            propose=_demands,
            words=score_names,
        ),
        Action(
            name="yield",
            phrase=("yield",),
            told_by_outcome=True,
            rule="rings.yield",
            conditions=(_may_yield,),
            resolve=_yield,
            propose=lambda state, actor: [Command(actor.name, "yield")],
        ),
    ),
    guards=((named(*_RESTRAINED), _keeps_the_peace),),
    on_attacked=_break,
    attributes=(
        Attribute("captors", (), kind="other", seen_by="everyone", internal=True),
        Attribute("surrender_pair", (), kind="other", seen_by="everyone", internal=True),
    ),
    statuses=(
        Status(
            "surrendered", inflictable=False, peaceful=True, details=("captors", "surrender_pair")
        ),
    ),
    warnings=_left_unlimited,
    reads=("resolve",),
)
