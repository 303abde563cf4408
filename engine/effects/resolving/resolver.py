"""Where the kernel meets the stack: a command's own events, and then the table's."""

from collections.abc import Collection, Iterable, Iterator

from engine.dice import Dice, KeyedDice
from engine.effects.language.effects import Forbid
from engine.effects.language.phrases import comparison
from engine.effects.program import BANS, Listener, Program
from engine.effects.resolving import (  # noqa: F401 (they register their steps)
    arriving,
    dispelling,
    displacing,
    judging,
    listening,
    tidying,
    turns,
)
from engine.effects.resolving.acting import ability_in, frames_for
from engine.effects.resolving.frames import Act, Ask, GoOff, Scope, Tidy, taking_up
from engine.effects.resolving.passives import adjusted, step_cost
from engine.effects.resolving.performing import NAMED
from engine.effects.resolving.stack import RULE, Stack
from engine.effects.resolving.values import EXTRA_MOVEMENT
from engine.effects.routines import goes_on
from engine.kernel.decide import events_of
from engine.kernel.evolve import evolve, evolves
from engine.kernel.resolution import DECLINE, Resolver, uncounted
from engine.kernel.state import Character, State
from engine.mechanics.fight_end import end_fight
from engine.mechanics.turns import actions_of, end_turn
from engine.names import short_forms
from events.command import GM, Command
from events.event import Event
from events.kinds.effects import Answered, Offered, Won
from events.kinds.table import Declared, TurnStarted


@evolves(Offered)
def _offered(state: State, event: Offered) -> None:
    if len(event.options) != len(event.rules) or not (event.options or event.asks == "dice"):
        raise ValueError("an offer needs options, each with its rule")
    state.offer = event if event.actor in state.characters else None


@evolves(Answered)
def _answered(state: State, event: Answered) -> None:
    state.offer = None


@evolves(Won)
def _won(state: State, event: Won) -> None:
    state.victor = event.team or ""


def option_meant(offer: Offered, command: Command) -> str | None:
    """A reaction that is offered by its abilities may be named by its own name too."""
    # Its name may have been read as that of an ability on the sheet, such as "hex 2".
    words = [each for word in command.using[::-1] for each in (word, *short_forms(word))]
    by_rule = zip(offer.rules, offer.options, strict=True)
    named = (option for rule, option in by_rule if rule.partition(".")[2] in words)
    return next((word for word in words if word in offer.options), next(named, None))


class StackResolver(Resolver):
    def __init__(self, program: Program) -> None:
        self.program = program

    def cost(self, state: State, command: Command) -> int:
        name, actor = ability_in(state, command), state.characters.get(command.actor)
        if name and actor and actor.sheet.routines and goes_on(self.program, state, actor, name):
            return 0
        script = self.program.scripts.get(name or "")
        if script and script.actions is not None:
            return script.actions
        return state.rules.actions[command.action].cost

    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        if name == "actions":
            value = character.sheet.actions or value
        value = adjusted(self.program, state, character, name, value)
        if name == "speed" and value > 0:
            value += character.get(EXTRA_MOVEMENT)
            # A split move counts its steps out one move at a time.
            value //= 1 if self.program.game.split_movement else step_cost(state, character)
        return value if name == "initiative" else max(value, 0)

    def stopped_by(self, character: Character) -> str | None:
        for listener in self._total_bans():
            if held := listener.statuses.intersection(character.statuses):
                return min(held)
        return None

    def never_acts(self, traits: Collection[str]) -> bool:
        return any(each.table == "trait" and each.name in traits for each in self._total_bans())

    def _total_bans(self) -> Iterator[Listener]:
        for listener, ban in self.program.passives.get(BANS, ()):
            clause = listener.clause
            if isinstance(ban, Forbid) and "everything" in ban.forbid and clause.whose == "mine":
                if not (clause.when or ban.when or ban.towards):
                    yield listener

    def gets_up_in_time(self, state: State, name: str, round: int, dice: KeyedDice) -> bool:
        """The log names whose turn it is before a round's rules go off, so a copy is asked."""
        if not turns.may_get_up(self.program, state, name, round):
            return False
        trial, kept = state.copy(), len(self.program.idle_effects or ())
        stack = Stack(self.program, trial, dice, can_ask=False)
        actions = actions_of(trial, trial.characters[name])
        start = TurnStarted(name, round, state.turn + 1, actions)
        with uncounted(dice):
            _apply(trial, turns.watched(stack, dice, [start]), [])
        if self.program.idle_effects:
            del self.program.idle_effects[kept:]
        return not trial.characters[name].down

    def wants_low_rolls(self, rule: str) -> bool:
        own = rule.replace(".", "/", 1) + "/"
        tests = (each for name, each in self.program.effects.items() if name.startswith(own))
        texts = [getattr(each, key, None) for each in tests for key in ("attack", "save", "roll")]
        return {comparison(text).under for text in texts if text} == {True}

    def resolve(self, state: State, command: Command, dice: Dice) -> list[Event]:
        """It is played out on a copy, so that each step sees what the last has done."""
        return self.play(state.copy(), command, dice)

    def play(self, state: State, command: Command, dice: Dice) -> list[Event]:
        action, name = state.rules.actions[command.action], command.actor
        cost = self.cost(state, command) if state.phase == "fight" else 0
        if action.name == "end" and state.phase == "fight":
            cost = max(state.actions_left, 0)
        _, _, targets, using, to, details = command
        who = None if name == GM else name
        declared = Declared(who, action.name, targets, using, to, details, action.rule, cost)
        stack = Stack(self.program, state, dice, can_ask=state.phase == "fight")
        stack.during = name, action.name
        with uncounted(dice):
            if action.answers and state.offer:
                with taking_up(state.offer) as (stack.frames, question):
                    return _played(stack, [declared, _answer(stack, question, command)])
            if who is None:
                stack.can_ask = stack.can_ask and state.offer is None
                someone = Scope(next(iter(state.characters)))
                stack.push(*frames_for(stack, events_of(state, command, dice), someone), Tidy())
            elif action.name == "end":
                stack.push(*turns.closing(stack, state.characters[name]))
            else:
                stack.push(Act(command, Scope(name), cost))
            return _played(stack, [declared])

    def follow(
        self, state: State, command: Command, answered: Offered | None, dice: KeyedDice
    ) -> Iterator[Event]:
        during: tuple[str, str] | None = command.actor, command.action
        if answered and state.rules.actions[command.action].answers:
            during = answered.during
        if state.offer and command.actor != GM:
            return
        turn = state.turn
        stack = Stack(self.program, state, dice, can_ask=False)
        if during:
            name, action = during
            for hook in state.rules.after_action if name != GM else ():
                yield from turns.watched(stack, dice, hook(state, state.characters[name]))
            then = state.rules.actions[action].then
            if then and not (action == "end" and state.victor is not None):
                yield from turns.watched(stack, dice, then(state, dice))
        # A loop, since any number in a row may fall as their turns start.
        while state.phase == "fight" and not state.offer:
            if state.victor is not None:
                yield from turns.watched(stack, dice, end_fight(state, dice, state.victor or None))
            elif state.turn != turn or stack.postponed:
                is_new, turn = state.turn != turn, state.turn
                yield from turns.opening(stack, dice, is_new=is_new)
                assert state.active
                if is_new and state.characters[state.active].down and not state.offer:
                    yield from turns.watched(stack, dice, end_turn(state, dice))
            else:
                return


def program_of(state: State) -> Program:
    """For a game with data rules."""
    assert isinstance(state.rules.resolver, StackResolver)
    return state.rules.resolver.program


def _answer(stack: Stack, question: Ask, answer: Command) -> Answered:
    state, offer = stack.state, stack.state.offer
    assert offer
    name, action = offer.during or (GM, "end")
    if action not in state.rules.actions or name not in (GM, *state.characters):
        raise ValueError("it breaks into a command that nobody can give")
    stack.during, stack.steps, stack.is_halted = offer.during, question.steps, question.is_halted
    choice = None if answer.action == DECLINE else option_meant(offer, answer)
    frames = question.options.get(choice or "", [])
    for frame in frames if answer.targets else ():
        if isinstance(frame, GoOff):
            frame.scope = frame.scope.knowing(**{NAMED: answer.targets[0]})
    stack.push(*frames)
    return Answered(offer.actor, choice, RULE)


def played_on(stack: Stack) -> list[Event]:
    """The rest of a command that is under way, as far as its next offer."""
    return _played(stack, [])


def _played(stack: Stack, opening: list[Event]) -> list[Event]:
    events: list[Event] = []
    _apply(stack.state, opening, events)
    _apply(stack.state, stack.run(), events)
    return events


def _apply(state: State, events: Iterable[Event], applied: list[Event]) -> None:
    for event in events:
        applied.append(event)
        evolve(state, event)
        if event.changes_hp:
            character = state.characters[event.target]  # type: ignore[attr-defined]
            for hook in state.rules.on_hp_change:
                _apply(state, hook(state, character, event), applied)
