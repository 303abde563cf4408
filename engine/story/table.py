"""Tells the events of `events.kinds.table` and `events.kinds.disputes`."""

from engine.kernel.state import State
from engine.story.phrases import doing, trying, value_name
from engine.story.registry import Seen, tells
from engine.words import counted, listed, place
from events.kinds import campaign, disputes, table


@tells(table.Declared)
def _declared(state: State, seen: Seen) -> str | None:
    action = state.rules.actions.get(seen.action)
    if (action and action.told_by_outcome) or (seen.action == "move" and seen.to):
        return None
    return doing(state.rules, seen)


@tells(table.Refused)
def _refused(state: State, seen: Seen) -> str:
    return f"{trying(state.rules, seen)} Refused under {seen.rule}" + _because(seen.message)


def _because(message: str | None) -> str:
    return f": {message}" if message else "."


@tells(table.Forfeited)
def _forfeited(state: State, seen: Seen) -> str:
    lost = "gives no answer" if state.offer else "loses the turn"
    return f"{seen.actor} {lost}" + _because(seen.reason and f"the policy {seen.reason}.")


@tells(table.Entered)
def _entered(state: State, seen: Seen) -> str | None:
    if state.phase == "fight" and state.rules.sheets[seen.target].arrives not in (None, 1):
        # Their joining the fight follows, and says where.
        return None
    return f"{seen.target} ({seen.team}) starts at {place(seen.at)}."


@tells(campaign.CampOpened)
def _untold(state: State, seen: Seen) -> None:
    return None


@tells(table.FightStarted)
def _fight_started(state: State, seen: Seen) -> str:
    fight = f"Fight {seen.number}" if state.rules.stages else "The fight"
    game = state.rules.scenario.game
    by = f", by {game.initiative}," if game and game.initiative and not state.by_hand else ""
    return f"{fight} begins. The order{by} is {listed(seen.order)}."


@tells(table.TurnStarted)
def _turn_started(state: State, seen: Seen) -> str:
    when = f"round {seen.round}" if seen.round else "between fights"
    return f"Turn {seen.turn}, {when}: {seen.actor}."


@tells(table.FightEnded)
def _fight_ended(state: State, seen: Seen) -> str:
    result = f"Team {seen.winner} wins the fight" if seen.winner else "The fight is drawn"
    return f"{result} after {counted(seen.amount, 'round')}."


@tells(table.SessionDecided)
def _session_decided(state: State, seen: Seen) -> str | None:
    if not state.rules.stages:
        return None
    return f"Team {seen.winner} wins the campaign." if seen.winner else "The campaign is drawn."


@tells(table.Undone)
def _undone(state: State, seen: Seen) -> str:
    return (
        f"The GM takes back the last action (events {seen.first} to {seen.last}), "
        f"and play returns to turn {seen.turn}."
    )


@tells(table.Ruled)
def _ruled(state: State, seen: Seen) -> str:
    if seen.value is None:
        return f"The GM makes a ruling on {seen.target}."
    if isinstance(seen.value, bool):
        now = "now" if seen.value else "no longer"
        return f"The GM rules that {seen.target} is {now} {state.rules.label(seen.field)}."
    value = f"({seen.value.replace(' ', ', ')})" if seen.field == "at" else seen.value
    return f"The GM sets {seen.target}'s {state.rules.label(seen.field)} to {value}."


@tells(campaign.Improved)
def _improved(state: State, seen: Seen) -> str | None:
    if seen.name is None:
        return None
    if seen.what == "ability":
        return f"{seen.actor} learns {seen.name}."
    return f"{seen.actor}'s {state.rules.label(seen.name)} is now {seen.value}."


@tells(disputes.Overruled)
def _overruled(state: State, seen: Seen) -> str:
    return f"The GM lets it stand, though it breaks {seen.rule}" + _because(seen.message)


@tells(disputes.Unchecked)
def _unchecked(state: State, seen: Seen) -> str:
    if seen.missing == "dice":
        return "No dice were written down, so the table's result is taken unchecked."
    if seen.missing == "roll":
        return f"Nobody wrote down {seen.actor}'s roll, so it is left out."
    if seen.missing == "earlier roll":
        return "That depends on a roll which nobody wrote down, and goes unchecked."
    if seen.missing == "choice":
        return f"Nobody wrote down what {seen.actor} chose, so the first option is taken unchecked."
    if seen.missing == "spot":
        return f"{seen.rule} goes unchecked: it depends on a spot that the table has not given."
    return f"With no map, {seen.rule} goes unchecked."


@tells(disputes.Doubted)
def _doubted(state: State, seen: Seen) -> str | None:
    if not seen.in_doubt:
        return None
    if seen.area:
        return f"The table has not said where {seen.target} stands, so the spot shown is a guess."
    if seen.field is None:
        return None
    what = f"{seen.target}'s {state.rules.label(seen.field)}"
    if seen.field in state.rules.statuses:
        what = f"whether {seen.target} is {state.rules.label(seen.field)}"
    elif (ability := seen.field.partition(".")[2]) in state.rules.abilities:
        what = f"whether {seen.target}'s {ability} is spent"
    cause = "That roll" if seen.rule == "core.unwritten" else "A spot that the table has not given"
    return f"{cause} may change {what}, which is left as it was."


@tells(disputes.Mismatched)
def _mismatched(state: State, seen: Seen) -> str:
    stands = "The table's result stands." if seen.applied else "The rules' result stands."
    if seen.recorded is None:
        return f"The table's result for {seen.target} is not what the rules give. {stands}"
    what = {
        "damage": f"the damage to {seen.target}",
        "gain": f"what {seen.target} regains",
        "success": f"{seen.target}'s success",
    }.get(seen.field, f"{seen.target}'s {state.rules.label(seen.field)}")
    if isinstance(seen.recorded, bool) and seen.field != "success":
        what = f"whether {seen.target} is {state.rules.label(seen.field)}"
    return (
        f"For {what} the table has {value_name(seen.recorded, state.rules.label)}, "
        f"and the rules give {value_name(seen.expected, state.rules.label)}. {stands}"
    )


@tells(disputes.OptionsChanged)
def _options_changed(state: State, seen: Seen) -> str:
    changes = (f"{name} is {value_name(value)}" for name, value in seen.options.items())
    return f"From here on, {listed(changes)}."
