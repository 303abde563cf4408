"""What the GM hands out: XP, milestones, Karma and things."""

from collections.abc import Iterator

from engine.dice import Dice
from engine.games.aubaine.party import is_left_behind, living
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves, set_number
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.numbers import pay
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.scenario.faults import Fault
from engine.scenario.model import Scenario, Stage
from engine.story import Seen, tells
from engine.words import listed
from events.command import Command
from events.event import Event
from events.kinds.campaign import ItemGranted, Rewarded
from events.kinds.combat import Paid

TIERS = {"minor": 5, "important": 10, "major": 25, "arc": 50}
CURRENCIES = ("mastery", "potential")
CATEGORIES = ("loot", "material", "recipe", "item", "source")


def _reward(
    member: Character, currency: str, amount: int, rule: str, obstacle: str | None = None
) -> Event:
    return Rewarded(
        member.name, currency, amount, getattr(member, currency) + amount, obstacle, rule
    )


def _xp(state: State, team: str | None, tier: str, obstacle: str) -> list[Event]:
    amount = state.rules.options[f"aubaine.xp_{tier}"]
    return [_reward(m, "xp", amount, "aubaine.xp", obstacle) for m in living(state, team)]


def _paid_already(state: State, obstacle: str) -> bool:
    return any(obstacle.casefold() == paid.casefold() for paid in state.obstacles)


def _milestone_for(state: State, member: Character, what: str) -> Event:
    if what == "choice":
        return _reward(member, "choices", 1, "aubaine.milestone_choice")
    return _reward(
        member, what, state.rules.options[f"aubaine.milestone_{what}"], "aubaine.milestone"
    )


def _grant(state: State, target: Character, words: tuple[str, ...]) -> Event:
    if words != ("karma",):
        return ItemGranted(target.name, words[0], "+".join(words[1:]), "aubaine.materials")
    room = target.karma < state.rules.options["aubaine.karma_cap"]
    return _reward(target, "karma", int(room), "aubaine.karma")


def _grant_fault(words: tuple[str, ...]) -> str | None:
    if words == ("karma",) or (len(words) > 1 and words[0] in CATEGORIES and words[1]):
        return None
    return f"a grant is karma, or KIND+NAME with a kind of {listed(CATEGORIES, 'or')}"


def stage_rewards(state: State, stage: Stage) -> Iterator[Event]:
    party = state.rules.party
    if stage.xp and stage.obstacle and not _paid_already(state, stage.obstacle):
        yield from _xp(state, party, stage.xp, stage.obstacle)
    if stage.milestone:
        yield from (
            _milestone_for(state, member, stage.milestone) for member in living(state, party)
        )
    for entry, grants in stage.grant.items():
        for name in state.rules.scenario.copies(entry):
            if is_left_behind(state, state.characters[name]):
                continue
            for grant in grants:
                yield _grant(state, state.characters[name], tuple(grant.split("+", 1)))


@condition(firm=True)
def _a_team(state: State, actor: Character, command: Command) -> Verdict:
    teams = state.rules.scenario.team
    if len(command.targets) == 1 and command.targets[0] in teams:
        return None
    return "core.target", False, f"'{command.action}' is for one team: {listed(teams, 'or')}."


@condition(firm=True)
def _tier_and_obstacle(state: State, actor: Character, command: Command) -> Verdict:
    if len(command.using) == 2 and command.using[0] in TIERS:
        return None
    return "aubaine.xp", False, f"An award is TIER+OBSTACLE, with a tier of {listed(TIERS, 'or')}."


@condition()
def _new_obstacle(state: State, actor: Character, command: Command) -> Verdict:
    paid = _paid_already(state, command.using[1])
    why = f"'{command.using[1]}' has {'' if paid else 'not '}paid before."
    return "aubaine.xp_once", not paid, why


@condition(firm=True)
def _a_milestone(state: State, actor: Character, command: Command) -> Verdict:
    if len(command.using) == 1 and command.using[0] in (*CURRENCIES, "choice"):
        return None
    return "aubaine.milestone", False, "A milestone is one of mastery, potential and choice."


@condition()
def _milestone_due(state: State, actor: Character, command: Command) -> Verdict:
    if command.using == ("choice",) and not state.rules.options["aubaine.fast"]:
        return "aubaine.milestone_choice", False, "A choice needs faster progression, which is off."
    if state.phase == "fight":
        why = "A fight is on, and milestones come when a stage is over."
        return "aubaine.milestone", False, why
    return "aubaine.milestone", True, "No fight is on."


@condition(firm=True)
def _a_grant(state: State, actor: Character, command: Command) -> Verdict:
    if len(command.targets) != 1 or command.targets[0] not in state.characters:
        return "core.target", False, "'grant' is for one character."
    if fault := _grant_fault(command.using):
        return "aubaine.materials", False, f"{fault[0].upper()}{fault[1:]}."
    return None


@condition()
def _room_for_karma(state: State, actor: Character, command: Command) -> Verdict:
    if command.using != ("karma",):
        return None
    target, most = state.characters[command.targets[0]], state.rules.options["aubaine.karma_cap"]
    why = f"{target.name} has {target.karma} Karma, and can hold {most}."
    return "aubaine.karma", target.karma < most, why


@condition(firm=True)
def _choice_open(state: State, actor: Character, command: Command) -> Verdict:
    rule = "aubaine.milestone_choice"
    if len(command.using) != 1 or command.using[0] not in CURRENCIES:
        return rule, False, "The choice is between mastery and potential."
    why = f"{actor.name} has {'a' if actor.choices else 'no'} choice waiting."
    return rule, actor.choices > 0, why


def _choose(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    chosen = _milestone_for(state, actor, command.using[0])
    return [pay(actor, "choices", 1, "aubaine.milestone_choice"), chosen]


@evolves(Rewarded)
def _rewarded(state: State, event: Rewarded) -> None:
    set_number(state.characters[event.target], event.currency, event.value)
    if event.obstacle is not None and event.obstacle not in state.obstacles:
        state.obstacles += (event.obstacle,)


@evolves(ItemGranted)
def _item_granted(state: State, event: ItemGranted) -> None:
    state.characters[event.target].inventory += (f"{event.category}: {event.name}",)


def _faults(scenario: Scenario) -> Iterator[Fault]:
    is_fast = scenario.options.get("aubaine", {}).get("fast") is True
    for index, stage in enumerate(scenario.stage):
        if stage.milestone == "choice" and not is_fast:
            why = "a choice needs fast = true under [options.aubaine]"
            yield Fault(("stage", index, "milestone"), why)
        for name, grants in stage.grant.items():
            for grant in grants:
                if message := _grant_fault(tuple(grant.split("+", 1))):
                    yield Fault(("stage", index, "grant", name), message)


@tells(Rewarded)
def _tell_rewarded(state: State, seen: Seen) -> str:
    if seen.currency == "choices":
        return f"{seen.target} may choose between Mastery and Potential."
    sentence = f"{seen.target} gains {seen.amount or 'no'} {state.rules.label(seen.currency)}"
    if seen.obstacle:
        sentence += f" for {seen.obstacle}"
    return sentence + ("." if seen.value is None else f", and has {seen.value}.")


@tells(ItemGranted)
def _tell_item_granted(state: State, seen: Seen) -> str:
    return f"{seen.target} receives {seen.name or 'something'} ({seen.category})."


@tells(Paid, about="choices")
def _tell_choice_made(state: State, seen: Seen) -> None:
    """The reward that follows says it."""


MECHANIC = Mechanic(
    rules=(
        Rule(
            "aubaine.xp",
            "book, ruling",
            "Getting past a real obstacle, by any means at all, earns each member an equal sum "
            "of XP, set by its tier. The dead earn nothing.",
            tuple(
                Option(f"aubaine.xp_{tier}", xp, f"XP for the tier `{tier}`")
                for tier, xp in TIERS.items()
            ),
        ),
        Rule("aubaine.xp_once", "book", "Meeting an obstacle again earns nothing more."),
        Rule(
            "aubaine.milestone",
            "book, ruling",
            "The close of a major stage, and never a single foe, can be worth 3 Mastery Points or "
            "1 Potential Point, as the GM sees fit. Every member receives that much.",
            (
                Option("aubaine.milestone_mastery", 3, "Mastery Points in a milestone"),
                Option("aubaine.milestone_potential", 1, "Potential Points in a milestone"),
            ),
        ),
        Rule(
            "aubaine.milestone_choice",
            "book",
            "In a campaign with faster progression, the GM can let each member pick between the "
            "two, once, after announcing it.",
            (Option("aubaine.fast", False, "faster progression", "flag"),),
        ),
        Rule(
            "aubaine.materials",
            "book",
            "Loot, materials, recipes, items and sources go into the inventory, and change "
            "nothing else. The page gives no rules for crafting, so there are none here.",
        ),
    ),
    actions=(
        Action(
            name="award",
            phrase=("award XP", "to {targets}", "for {rest}"),
            rule="aubaine.xp",
            by_gm=True,
            cost=0,
            aims_at="team",
            conditions=(_a_team, _tier_and_obstacle, _new_obstacle),
            resolve=lambda state, actor, command, dice: _xp(
                state, command.targets[0], *command.using
            ),
            words=None,
            keywords=tuple(TIERS),
        ),
        Action(
            name="milestone",
            phrase=("mark a milestone", "for {targets}"),
            rule="aubaine.milestone",
            by_gm=True,
            cost=0,
            aims_at="team",
            conditions=(_a_team, _a_milestone, _milestone_due),
            resolve=lambda state, actor, command, dice: [
                _milestone_for(state, member, command.using[0])
                for member in living(state, command.targets[0])
            ],
            words=lambda rules: [*CURRENCIES, "choice"],
        ),
        Action(
            name="grant",
            phrase=("make a grant", "to {targets}"),
            told_by_outcome=True,
            rule="aubaine.materials",
            by_gm=True,
            cost=0,
            conditions=(_a_grant, _room_for_karma),
            resolve=lambda state, actor, command, dice: [
                _grant(state, state.characters[command.targets[0]], command.using)
            ],
            words=None,
            keywords=("karma", *CATEGORIES),
        ),
        Action(
            name="choose",
            phrase=("choose", "{using}"),
            rule="aubaine.milestone_choice",
            cost=0,
            between_fights=True,
            conditions=(_choice_open,),
            resolve=_choose,
            propose=lambda state, actor: (
                Command(actor.name, "choose", using=(c,)) for c in CURRENCIES
            ),
            words=lambda rules: CURRENCIES,
        ),
    ),
    attributes=(
        Attribute("xp", label="XP"),
        Attribute("mastery", label="Mastery"),
        Attribute("potential", label="Potential"),
        Attribute("choices", internal=True),
        Attribute("inventory", (), kind="words"),
    ),
    faults=_faults,
)
