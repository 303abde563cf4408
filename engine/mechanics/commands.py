"""What must hold for any command, whatever it asks."""

from engine import limits
from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, any_deed, condition
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.words import listed
from events.command import GM, Command
from events.errors import suggestion

OVER = "core.fight_end", False, "The session is over."


def why_down(state: State, character: Character) -> str:
    statuses = [state.rules.label(s) for s in character.statuses if s in character.downed_by]
    if statuses == ["left"]:
        return f"{character.name} has left."
    return f"{character.name} is {listed(statuses) if statuses else 'not on the board'}."


@condition(Rank.TURN, firm=True)
def makes_sense(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase == "over":
        return OVER
    if actor.at is None:
        return (
            "core.down",
            False,
            "The GM cannot do that." if actor.name == GM else why_down(state, actor),
        )
    for name in command.targets:
        target = state.characters.get(name)
        if target is None:
            hint = suggestion(name, state.characters)
            return "core.target", False, f"There is nobody called '{name}'. {hint}"
        if target.at is None:
            return "core.down", False, why_down(state, target)
    if len(command.using) > limits.COMMAND_WORDS or (
        command.details and abs(command.details.modifier) > limits.DICE
    ):
        most = f"{limits.COMMAND_WORDS} words, and a modifier of {limits.DICE} dice"
        return "core.refusal", False, f"A command holds at most {most}."
    return None


@condition(Rank.TURN)
def may_act(state: State, actor: Character, command: Command) -> Verdict:
    if actor.down:
        return "core.down", False, why_down(state, actor)
    if command.action in state.rules.options["core.disabled"]:
        return "core.disabled", False, f"The scenario disables '{command.action}'."
    if state.active is None:
        return None
    return "core.turn_order", state.active == actor.name, f"It is {state.active}'s turn."


@condition(Rank.PRICE, firm=True)
def in_a_fight(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase == "fight":
        return None
    return "core.fight_end", False, f"No fight is on, and '{command.action}' needs one."


@condition(Rank.TURN, firm=True)
def from_the_gm(state: State, actor: Character, command: Command) -> Verdict:
    if actor.name != GM:
        return "core.refusal", False, f"Only the GM can use '{command.action}'."
    return OVER if state.phase == "over" else None


@condition(firm=True)
def one_target(state: State, actor: Character, command: Command) -> Verdict:
    if len(command.targets) == 1:
        return None
    return "core.target", False, f"'{command.action}' takes exactly one target."


@condition()
def target_standing(state: State, actor: Character, command: Command) -> Verdict:
    target = state.characters[command.targets[0]]
    return ("core.down", False, why_down(state, target)) if target.down else None


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.refusal",
            "ruling, book",
            "A command that breaks a rule is logged with that rule, and is otherwise as if never "
            "given. One that is legal and then fails on the dice has used its action. Anyone may "
            "always end their turn.",
        ),
        Rule(
            "core.down",
            "house",
            "The knocked out, the out, the dead and those off the board take no action, and are "
            "no target for attacks or healing.",
        ),
        Rule(
            "core.dice_count",
            "house",
            "When dice are typed in, each roll must have just as many as the rules ask for. "
            "A reading in their place, or a result with no dice, must be one that they could give.",
        ),
        Rule(
            "core.forfeit",
            "house",
            "A policy that crashes, runs out of time, has five commands refused in one turn or "
            "never ends that turn loses the rest of it.",
        ),
        Rule(
            "core.disabled",
            "house",
            "A scenario can ban actions, to show how the game plays without them.",
            (Option("core.disabled", [], "the actions that are banned", "names"),),
        ),
    ),
    guards=(
        (any_deed, makes_sense),
        (any_deed, may_act),
        (lambda action: any_deed(action) and not action.between_fights, in_a_fight),
        (lambda action: action.by_gm and action.name != "undo", from_the_gm),
    ),
)
