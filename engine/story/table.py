"""Tells the events of `events.kinds.table`, and those of a campaign that no mechanic tells."""

from engine.kernel.state import State
from engine.scenario.mapless import has_no_board
from engine.story.phrases import because, doing, trying
from engine.story.registry import Seen, tells
from engine.words import counted, listed, place
from events.kinds import campaign, table


@tells(table.Declared)
def _declared(state: State, seen: Seen) -> str | None:
    action = state.rules.actions.get(seen.action)
    if (action and action.told_by_outcome) or (seen.action == "move" and seen.to):
        return None
    return doing(state.rules, seen)


@tells(table.Refused)
def _refused(state: State, seen: Seen) -> str:
    return f"{trying(state.rules, seen)} Refused under {seen.rule}" + because(seen.message)


@tells(table.Forfeited)
def _forfeited(state: State, seen: Seen) -> str:
    lost = "gives no answer" if state.offer else "loses the turn"
    return f"{seen.actor} {lost}" + because(seen.reason and f"the policy {seen.reason}.")


@tells(table.Entered)
def _entered(state: State, seen: Seen) -> str | None:
    if state.phase == "fight" and state.rules.sheets[seen.target].arrives not in (None, 1):
        # Their joining the fight follows, and says where.
        return None
    if has_no_board(state.rules.scenario.board.size):
        return f"{seen.target} ({seen.team}) takes part."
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
    resolver, actor = state.rules.resolver, state.characters.get(seen.actor)
    status = resolver.stopped_by(actor) if resolver and actor else None
    plight = f", who is {state.rules.label(status)} and cannot act" if status else ""
    return f"Turn {seen.turn}, {when}: {seen.actor}{plight}."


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
