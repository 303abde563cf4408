"""Did it matter? Plays both lines out on paired dice, unless the record itself says."""

from typing import Any

import attrs

from actors.branching.lines import Ending, ending_of
from actors.branching.logged_inputs import line_of
from actors.policies.registry import renew_bots
from actors.session import play_out
from analytics.comparisons.verdict import largest_change
from analytics.statistics.paired import PairedWins, win_difference
from engine.dice import session_seed
from engine.words import counted, listed, percent
from events.kinds.disputes import Unchecked
from events.kinds.table import Forfeited
from turnwright.operations.playtest import Progress
from turnwright.operations.whatif.question import Question

Json = dict[str, Any]
# A change in win chance that is surely under this is called too small to matter.
_SLIGHT = 0.05


def without_plays(question: Question) -> Json | None:
    """The verdict, where playing the lines out could add nothing to it."""
    made = question.fork
    if question.change == "nothing":
        return {"mattered": None, "verdict": _nothing_changed(question)}
    if made.unchanged.rolled or made.branch.rolled:
        return None
    old, new = (ending_of(line.game, made.fight()) for line in (made.unchanged, made.branch))
    if old.finished and new.finished:
        return _from_the_record(question, old, new)
    if question.change != "policies" and made.is_alike():
        words = "It made no difference: both lines leave everyone just as they were."
        return {"mattered": False, "verdict": words}
    return None


def _nothing_changed(question: Question) -> str:
    why = listed(question.as_it_was or ["no other action, dice or options were given"])
    return f"Nothing is changed: {why}. So there is nothing to compare."


def _from_the_record(question: Question, old: Ending, new: Ending) -> Json:
    fight = question.fork.fight()
    was, now = (_result(each, fight) for each in (old, new))
    if old.winner != new.winner:
        changed = "by the rules" if question.change == "violation" else "with the change"
        return {"mattered": True, "verdict": f"It mattered: {was}, but {changed} {now}."}
    if question.options and any(type(event) is Unchecked for event in question.record.events):
        words = f"The record cannot tell: {was} either way, but some of its rows went unchecked."
        return {"mattered": None, "verdict": words}
    given = "rows" if any(map(line_of, question.record.events)) else "actions"
    words = f"It did not change the result: with the same {given} and dice, {was} either way."
    return {"mattered": False, "verdict": words}


def _result(ending: Ending, fight: int | None) -> str:
    if fight is None:
        return f"team {ending.winner} wins" if ending.winner else "it is a draw"
    return (
        f"team {ending.winner} wins fight {fight}" if ending.winner else f"fight {fight} is drawn"
    )


def play_both(
    question: Question, teams: list[str], count: int, seed: int, progress: Progress
) -> Json:
    made, fight, forfeits = question.fork, question.fork.fight(), 0
    winners: tuple[list[str | None], ...] = ([], [])
    # As in a playtest, the policies keep what they have worked out from one play to the next.
    players = [seats.policies() for seats in question.seats]
    lines = list(zip((made.unchanged, made.branch), players, winners, strict=True))
    for index in range(count):
        for line, policies, won in lines:
            if index:
                renew_bots(policies)
            game = play_out(line.open(session_seed(seed, index)), policies)
            won.append(ending_of(game, fight).winner)
            forfeits += Forfeited in map(type, game.events[len(line.game.events) :])
        progress(index + 1, count)
    before, after = winners
    # With two teams and no draw, one's gain is the other's loss: a single question.
    outcomes = len({*teams, *before, *after})
    rates = {}
    for team in teams:
        wins = PairedWins.of((won == team for won in before), (won == team for won in after))
        interval = win_difference(wins, 1 if outcomes <= 2 else len(teams)).interval
        was, now = before.count(team) / count, after.count(team) / count
        rates[team] = _rates(was, now, attrs.asdict(interval))
    chance = "chance of winning" + ("" if fight is None else f" fight {fight}")
    verdict = _verdict(rates, chance, "by the rules, " * (question.change == "violation"))
    if forfeits:
        verdict["verdict"] += (
            f" But a policy failed and lost turns in {counted(forfeits, 'play')}, so these are "
            "the chances of a broken policy."
        )
    return {"count": count, "seed": seed, "teams": rates, **verdict}


def settled_rates(question: Question, teams: list[str]) -> Json:
    """Each team's chance is all or nothing once both lines have ended, and otherwise not known."""
    made = question.fork
    old, new = (ending_of(line.game, made.fight()) for line in (made.unchanged, made.branch))
    if question.change == "nothing" or not (old.finished and new.finished):
        return {}
    won = {team: (float(old.winner == team), float(new.winner == team)) for team in teams}
    return {
        team: _rates(was, now, dict.fromkeys(("mean", "low", "high"), now - was))
        for team, (was, now) in won.items()
    }


def _rates(unchanged: float, branch: float, difference: Json) -> Json:
    # `original` is the first release's name for `unchanged`.
    return {
        "unchanged": unchanged,
        "original": unchanged,
        "branch": branch,
        "difference": difference,
    }


def _verdict(teams: Json, chance: str, when: str) -> Json:
    moves = {team: each["difference"] for team, each in teams.items()}
    if moved := [team for team, move in moves.items() if not move["low"] <= 0 <= move["high"]]:
        shifts = listed(
            f"{'rises' if moves[team]['mean'] > 0 else 'falls'} for {team} "
            f"from {percent(teams[team]['unchanged'])} to {percent(teams[team]['branch'])}"
            for team in moved
        )
        return {"mattered": True, "verdict": f"It mattered: {when}the {chance} {shifts}."}
    most = max(map(largest_change, moves.values()))
    bound = f"any change in a team's {chance} is within {most * 100:.1f} points"
    if most <= _SLIGHT:
        return {"mattered": False, "verdict": f"It made little or no difference: {bound}."}
    return {"mattered": None, "verdict": f"Too few plays to tell: {bound}. Raise -n."}
