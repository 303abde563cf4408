"""A command on the stack. A game's own rule resolves it in one step; then its events are gone
through one by one, so that data rules can come between them."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice import Dice
from engine.effects.language import effects
from engine.effects.resolving import lasting, walking
from engine.effects.resolving.aiming import aim_of, targets_of
from engine.effects.resolving.carried_dice import Overseer
from engine.effects.resolving.frames import (
    Act,
    Aftermath,
    AnyFrame,
    Emit,
    Fire,
    Hurt,
    Judge,
    Mend,
    Pending,
    Scope,
    Tidy,
)
from engine.effects.resolving.harm import await_damage, await_healing
from engine.effects.resolving.modified_dice import ModifiedDice, RepeatedDice, TrialDice
from engine.effects.resolving.performing import FREE, NOBODY
from engine.effects.resolving.resources import price_paid
from engine.effects.resolving.rolling import await_judgement, before_rolls
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.throws import GM_MODIFIER, Throw, scores_among
from engine.effects.resolving.views import before_command
from engine.kernel.decide import events_of
from engine.kernel.numbers import made_again
from engine.kernel.state import State
from engine.mechanics import lingering
from engine.mechanics.abilities import ACTION_FOR, declare
from events.command import Command
from events.event import Event
from events.kinds.campaign import Rest
from events.kinds.combat import (
    Attempted,
    Changed,
    Damage,
    Moved,
    Paid,
    Recover,
    Rolled,
    Shrugged,
    StatusEnded,
    StatusSet,
)
from events.kinds.effects import Hold, Invoked, Prevented
from events.kinds.table import Declared, Ruled


def ability_in(state: State, command: Command) -> str | None:
    """The ability that a command uses, if it is the kind of command that uses one."""
    ability = state.rules.abilities.get(command.using[0]) if command.using else None
    return command.using[0] if ability and ACTION_FOR[ability.kind] == command.action else None


@steps(Act)
def _act(stack: Stack, act: Act) -> list[Event]:
    if act.stage == "declared":
        return _announce(stack, act)
    actor, ability = stack.state.characters[act.command.actor], act.scope.ability
    if (cancel := act.cancelled_by()) or actor.down or _has_lost_its_targets(stack.state, act):
        paid = declare(stack.state, actor, act.command._replace(targets=())) if ability else []
        return [*paid, Prevented(actor.name, "action", cancel.rule if cancel else "core.down")]
    if stand_ins := act.redirections():
        targets = [*dict.fromkeys(stand_ins.get(name, name) for name in act.command.targets)]
        act.command = act.command._replace(targets=tuple(targets))
        act.scope, act.changes = act.scope.but(target=targets[0]), []
    if act.command.action == "use":
        return _begin_script(stack, act)
    if act.stage == "allowed":
        act.stage, trial = "ready", TrialDice(stack.state.recent)
        events = _outcome(stack, act, trial) if stack.program.hears_rolls else None
        if events is None or trial.is_used:
            before_rolls(stack, act, act.scope, act.command.targets, trial.rolls)
        else:
            # With no dice, the trial is the outcome. It stands for the step that would repeat it.
            stack.steps += 1
            _go_through(stack, act, events)
        return []
    added: list[Event] = []
    _go_through(stack, act, _outcome(stack, act, ModifiedDice(stack, act.changes, added)))
    return added


def _go_through(stack: Stack, act: Act, events: list[Event]) -> None:
    extras = stack.then(_block(act, "do"), _each(act)) if act.scope.ability else []
    act = _as_first_tried(stack, act, events)
    stack.push(*frames_for(stack, events, act.scope, act), *extras, *_afterwards(stack, act))


def _announce(stack: Stack, act: Act) -> list[Event]:
    """Settles whom it reaches, takes its script's price, and lets rules hear of it."""
    state, command = stack.state, act.command
    actor, ability = state.characters[command.actor], ability_in(state, command)
    script, events = stack.program.scripts.get(ability or ""), list[Event]()
    if script and script.concentration and lasting.CONCENTRATING in actor.statuses:
        # What they kept going ends first, even if nothing comes of the new ability.
        stack.push(act)
        return lasting.keep(
            stack, act.scope, actor, lasting.CONCENTRATING, (), f"ability.{ability}"
        )
    if command.action == "use":
        to = aim_of(state, command)
        targets = targets_of(stack.program, state, command)
        if isinstance(stack.dice, Overseer):
            targets = stack.dice.caught(targets)
        command = command._replace(targets=targets, to=to)
    if ability and (act.cost is None or (script and script.area)):
        rule = f"ability.{ability}" if script else "core.ability"
        events.append(
            Invoked(actor.name, ability, command.targets, command.to, act.cost is None, rule)
        )
    if ability and script:
        events += price_paid(stack.program, state, actor, ability, is_free=FREE in act.scope.facts)
        if stack.program.payable(actor, script.spend).get("hp"):
            stack.push(Aftermath.before(Scope(actor.name), actor))
    target = next(iter(command.targets), None)
    if state.rules.actions[command.action].aims_at != "character":
        target = None
    modifier = command.details.modifier if command.details else 0
    act.command, act.stage = command, "allowed"
    act.scope = act.scope.but(
        source=actor.name,
        target=target,
        rule=f"ability.{ability}",
        ability=ability,
        to=command.to,
        facts=act.scope.facts | {"action": command.action, GM_MODIFIER: modifier},
        deed=act.scope.deed or state.seq,
    )
    if act.is_part:
        _tell_the_whole(stack, act.scope)
    # With its own tags alone, or a rule that counters spells would hear of each ray of one.
    waiting = act.scope.but(pending=len(stack.frames), tags=())
    frames = stack.firing(waiting, ("action", actor.name))
    for name in command.targets if target else ():
        frames += stack.firing(waiting.but(target=name), ("targeted", name))
    stack.push(*frames, act)
    return events


def _tell_the_whole(stack: Stack, part: Scope) -> None:
    """Once the action is over, rules know it by the tags of its parts too."""
    for frame in stack.frames:
        if type(frame) is Fire and frame.trigger == "after action":
            if (frame.subject, frame.scope.deed) == (part.me, part.deed):
                tags = stack.program.tags_of(part.ability).union(frame.scope.tags)
                frame.scope = frame.scope.but(tags=tuple(sorted(tags)))


def _has_lost_its_targets(state: State, act: Act) -> bool:
    """A script goes on with those who are left, and a game's own rule needs them all."""
    gone = [state.characters[name].at is None for name in act.command.targets if act.scope.target]
    return any(gone) and (all(gone) or act.command.action != "use")


def _block(act: Act, key: str) -> str:
    return f"ability/{act.scope.ability}/{key}"


def _each(act: Act) -> list[Scope]:
    return [act.scope.but(target=name) for name in act.command.targets]


def _afterwards(stack: Stack, act: Act) -> list[AnyFrame]:
    actor = None if act.is_part else act.command.actor
    return [Tidy(), *stack.firing(act.scope, ("after action", actor))]


def _begin_script(stack: Stack, act: Act) -> list[Event]:
    state, scope = stack.state, act.scope
    actor, script = state.characters[scope.me], stack.program.scripts[act.command.using[0]]
    scopes = _each(act) or [scope.knowing(**{NOBODY: True})]
    stack.push(*stack.then(_block(act, "do"), scopes), *_afterwards(stack, act))
    events = declare(state, actor, act.command)
    if script.concentration:
        hold = Hold(actor.name, parent=lasting.CONCENTRATING)
        events += lasting.give(stack, scope, actor, lasting.CONCENTRATING, hold)
    return events


def _outcome(stack: Stack, act: Act, dice: Dice) -> list[Event]:
    names = [act.command.actor, *(act.command.targets if act.scope.target else ())]
    if act.scope.target is None:
        # It may be a second try at a command that has targets.
        names += [name for each in _declared(stack.state)[-2:-1] for name in each.targets]
    present = [name for name in names if name in stack.state.characters]
    return events_of(
        before_command(stack.program, stack.state, present, act.cost), act.command, dice
    )


def _declared(state: State) -> list[Declared]:
    return [event for event in state.recent if type(event) is Declared]


def _as_first_tried(stack: Stack, act: Act, events: list[Event]) -> Act:
    """A second try throws the very pool of the first, and rules see it as the first's command."""
    thrown = [event.pool for event in events if type(event) is Rolled]
    if act.scope.target is not None or not thrown:
        return act
    pools = [event.pool for event in stack.state.recent if type(event) is Rolled]
    earlier = _declared(stack.state)[-2:-1]
    if not (earlier and any(a is b for a in thrown for b in pools)):
        return act
    command = earlier[0].command._replace(details=None)
    ability = ability_in(stack.state, command)
    scope = act.scope.but(rule=f"ability.{ability}", ability=ability).knowing(action=command.action)
    return Act(command, scope, act.cost, "ready")


def again(stack: Stack, judge: Judge, shift: int | None) -> tuple[list[Event], Judge]:
    """A game's own attempt, with its roll shifted or thrown anew; and first, any new rolls."""
    assert judge.act
    command = judge.act.command
    if judge.against in command.targets:
        command = command._replace(targets=(judge.against,))
    rolls = [each for each in judge.rolls if type(each) is Rolled]
    dice = RepeatedDice(stack.dice, rolls, judge.roller, shift)
    events = _outcome(stack, Act(command, judge.scope, judge.act.cost), dice)
    for place, event in enumerate(events):
        if type(event) is Attempted and event.needs is not None:
            before, redone = events[:place], _judge_for(stack, judge.act, event, events, place)
            redone.outcome = events[place + 1 :]
            return [roll for roll in dice.thrown if roll in before], redone
    return [], replace(judge, outcome=[])


def frames_for(
    stack: Stack, events: Sequence[Event], scope: Scope, act: Act | None = None
) -> list[AnyFrame]:
    """With `act`, each of its actor's attempts waits to be judged, and holds its outcome."""
    frames: list[AnyFrame] = []
    judge: Judge | None = None
    for place, event in enumerate(events):
        if type(event) is Moved:
            return [*frames, walking.walk_for(stack, event, list(events[place + 1 :]), scope)]
        if act and type(event) is Attempted and event.actor == scope.me and event.needs is not None:
            judge = _judge_for(stack, act, event, events, place)
            frames.append(judge)
        elif judge and not (type(event) is Rolled and event.actor != scope.me):
            judge.outcome.append(event)
        else:
            frames.append(Emit(event, scope))
    return [Pending(frame) if isinstance(frame, Judge) else frame for frame in frames]


def _judge_for(
    stack: Stack, act: Act, attempt: Attempted, events: Sequence[Event], place: int
) -> Judge:
    assert attempt.needs is not None
    own = [each for each in events[:place] if type(each) is Rolled and each.actor == attempt.actor]
    scope = act.scope.but(target=attempt.target, whom=attempt.target or attempt.actor)
    if own:
        scores = scores_among(stack.program, (name for name, _ in own[0].pool))
        scope = Throw(attempt.amount, own[0], scores).known_to(stack, scope, attempt.actor)
    is_attack = "attack" in stack.program.tags_of(scope.ability) or act.command.action == "attack"
    # A script's attempt comes this way only on a second try, such as LUCK gives.
    is_second_try = act.command.action == "use"
    leads_to = _block(act, "hit"), _block(act, "miss")
    if is_second_try and (test := stack.program.first_test(scope.ability)):
        is_attack = isinstance(stack.program.effects[test], effects.Attack)
        leads_to = stack.program.outcomes(test)
        scope = scope.but(target=attempt.target or next(iter(act.command.targets), None))
    return Judge(
        "attack" if is_attack and attempt.target else "check",
        attempt.actor,
        attempt.target,
        attempt.amount,
        attempt.needs,
        attempt.rule,
        scope,
        leads_to=leads_to,
        act=Act(act.command, act.scope, act.cost),
        rolls=[each for each in events if type(each) is Rolled],
        attempt=attempt,
        is_last=is_second_try,
    )


@steps(Pending)
def _pending(stack: Stack, frame: Pending) -> list[Event]:
    await_judgement(stack, frame.judge)
    return []


@steps(Emit)
def _emit(stack: Stack, frame: Emit) -> list[Event]:
    """Its numbers are worked out anew, since rules may have changed what it was to start from."""
    state, event, scope = stack.state, frame.event, frame.scope
    name = getattr(event, "target", None)
    about = scope.but(source=getattr(event, "actor", None), target=name)
    if isinstance(event, Damage | Shrugged):
        script = stack.program.scripts.get(scope.ability or "")
        kind = (script and script.type) or ""
        if event.rule == lingering.RULE:
            about, kind = about.but(ability=None), event.terms[0][0]
        await_damage(stack, Hurt(event.terms, event.rule, about.knowing(damage_type=kind)))
        return []
    if type(event) is Recover and event.resource == "hp" and scope.ability:
        await_healing(stack, Mend(event.amount + event.wasted, event.rule, about))
        return []
    if type(event) is StatusSet:
        bearer = state.characters[event.target]
        if prevented := lasting.immunity(stack, bearer, event.status):
            return prevented
        if event.status in bearer.holds:
            return []
        if event.status not in bearer.statuses:
            stack.push(*lasting.noticing(stack, "status starts", bearer, event.status, about))
    elif type(event) is StatusEnded:
        bearer = state.characters[event.target]
        stack.push(*lasting.noticing(stack, "status ends", bearer, event.status, about))
    elif type(event) is Ruled and event.target and event.field in state.rules.declared.statuses:
        bearer = state.characters[event.target]
        if event.value != (event.field in bearer.statuses):
            trigger = "status starts" if event.value else "status ends"
            stack.push(*lasting.noticing(stack, trigger, bearer, event.field, about))
    elif type(event) is Rest:
        resting = Scope(event.actor, facts={"rest": event.length})
        stack.push(*stack.firing(resting, ("rest", event.actor)))
    elif isinstance(event, Paid | Recover | Changed):
        event = made_again(state, event, state.characters[event.target])
    if event.changes_hp and name:
        stack.push(Aftermath.before(Scope(name), state.characters[name]))
    return [event]
