"""Branches a stored session, and measures whether the change mattered."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from actors.branching import Fork, Policies, find_point, fork, winner_of
from actors.policies.bots import is_bot, read_bots
from actors.policies.registry import make_policy
from actors.session import play_out
from analytics.statistics import PairedWins, win_difference
from engine.audit.commands import to_command
from engine.dice import Faces, session_seed
from engine.explain import select_steps
from engine.explain.changes import changes
from engine.game import Game
from engine.knowledge import snapshot
from engine.replay import Replay, outcome_of
from engine.reproduce import blaming_the_log, first_difference
from engine.rulebook import Rulebook
from engine.scenario.load import load_data
from engine.scenario.overrides import split_override
from engine.sheets import find_name, read_sheet
from engine.sheets.cells import read_dice
from engine.sheets.grid import UnreadableError
from engine.words import listed
from events.command import GM, Command, Details
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.disputes import OptionsChanged
from events.kinds.table import Asked, TurnStarted
from events.store import Store
from turnwright.operations.playtest import with_policies
from turnwright.operations.replay import open_session, story

MOST_PLAYS = 100_000
# A change in win chance that is surely under this is called too small to matter.
_SLIGHT = 0.05
Json = dict[str, Any]


def whatif(
    store: Store,
    session: str,
    *,
    turn: int | None = None,
    seq: int | None = None,
    line: int | None = None,
    command: Command | str | None = None,
    dice: Sequence[Sequence[int]] | str | None = None,
    overrides: Sequence[str] = (),
    policies: Sequence[str] = (),
    count: int = 0,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, planned: None,
) -> Json:
    """Text is written as in a table log: "Asha,attack,Orc,sword" and "6 5 2 / 4 1".

    `policies` are the user's own `--policy` words, and may name code to run.
    """
    if [turn, seq, line].count(None) != 2:
        raise TurnwrightError("Say where to branch, with one of --turn, --seq and --line.")
    if not 0 <= count <= MOST_PLAYS:
        raise TurnwrightError(f"Each line can be played out at most {MOST_PLAYS:,} times.")
    parent, played, _ = open_session(store, session, GM)
    start = select_steps(played, turn=turn, seq=seq, line=line)[0].seq
    point = find_point(played, start, rolling=dice is not None and command is None)
    [step] = select_steps(played, seq=point)
    rules = played.state(point).rules
    command = _read_command(rules, command, step.who) if isinstance(command, str) else command
    faces, options = _read_dice(rules, dice), _read_options(rules, overrides)
    seats, notes = _seat(played.rules, policies)

    with blaming_the_log(played):
        made = fork(played, point, command=command, dice=faces, options=options)
        branch = made.open(made.branch)
        if count and branch.state.active is None and branch.state.phase != "over":
            raise TurnwrightError("No fight is on there, so there is nothing to play out with -n.")
        play_out(branch, seats())
        original = Game.resume(played.header, played.events)
        if original.state.by_hand or original.state.phase != "over":
            original = play_out(made.open(made.original), seats())
            notes.append("After the fork, policies play both lines on to the end of the fight.")
        result = {
            "parent": parent,
            "seq": point,
            "round": step.round,
            "turn": step.turn,
            "options": options,
            "notes": notes,
            "chances": _play_both(made, seats, count, seed, progress) if count else None,
            **_compare(original, branch, point),
        }
    stored = store.add_session(
        "whatif",
        store.run(parent.partition("-")[0]).scenario,
        branch.log(),
        outcome_of(branch.state),
        parent=parent,
        parent_seq=point,
        details=result,
    )
    return {"session": stored, **result, "state": snapshot(branch.state)}


def _read_command(rules: Rulebook, text: str, actor: str) -> Command:
    """Whoever acted there may be left out."""
    if not find_name(text.partition(",")[0], [*rules.sheets, GM]):
        if find_name(text.partition(",")[0], rules.actions):
            text = f'"{actor}",{text}'
    sheet = f"who,action,target,using,to,dice\n{text}".encode()
    try:
        [row] = read_sheet(sheet, "", rules.ruleset.sides)
        command = to_command(rules, row)
    except (TurnwrightError, ValueError) as error:
        cause = str(error).removeprefix(", line 2").lstrip(",: ")
        raise TurnwrightError(
            f"--do {text[:80]}: {cause if isinstance(error, TurnwrightError) else 'give one row.'} "
            "Write it as who,action,target,using,to,dice."
        ) from None
    return command._replace(details=Details(dice=row.dice) if row.dice else None)


def _read_dice(
    rules: Rulebook, dice: Sequence[Sequence[int]] | str | None
) -> tuple[Faces, ...] | None:
    if not isinstance(dice, str):
        return None if dice is None else tuple(map(tuple, dice))
    try:
        return read_dice(dice, rules.ruleset.sides)
    except UnreadableError as fault:
        raise TurnwrightError(f"--dice: {fault.cause}") from None


def _read_options(rules: Rulebook, overrides: Sequence[str]) -> dict[str, Any]:
    options = {}
    for path, value in map(split_override, overrides):
        if not path.startswith("options.") or path.count(".") != 2:
            raise TurnwrightError(
                f"--set {path}: a branch can change only options, such as options.ruins.text=fr, "
                "since sheets, abilities and the board are part of what was played. To change one "
                "character's value there, make a ruling: --do 'GM,set,NAME,hp=5'."
            )
        options[path.removeprefix("options.")] = value
    load_data(rules.resolved, "the session's scenario", overrides)
    return options


def _seat(logged: Rulebook, assignments: Sequence[str]) -> tuple[Policies, list[str]]:
    """A log never makes us run code: greedy stands in for the bots that it names."""
    rules, bots = with_policies(logged, assignments), read_bots(assignments)
    names = {name: rules.policy_of(name) for name in rules.sheets}
    unasked = {policy for policy in names.values() if is_bot(policy)} - {bot.name for bot in bots}
    notes = [
        f"Greedy plays in the place of {policy}, since a log never runs code. "
        "To use that bot, name its file with --policy."
        for policy in sorted(unasked)
    ]
    names |= {name: "greedy" for name, policy in names.items() if policy in unasked}
    return lambda: {n: make_policy(rules, n, policy, bots) for n, policy in names.items()}, notes


def _compare(original: Game, branch: Game, point: int) -> Json:
    """Each line's ending, and its story through the turn in which the two part."""
    old, new = (_after(game, point) for game in (original, branch))
    parting = first_difference(0, list(old.values()), list(new.values()))
    result: Json = {
        "same": parting is None,
        "differences": changes(original.state, branch.state, GM),
    }
    for name, game, events in (("original", original, old), ("branch", branch, new)):
        span = range(0)
        if parting:
            seqs = [*events, len(game.events)]
            # Both stories start with the command in which the lines part.
            shared = list(events.values())[: parting.seq]
            both_ask = isinstance(parting.logged, Asked) and isinstance(parting.today, Asked)
            starts = [n for n, e in enumerate(shared) if isinstance(e, Asked)]
            first = seqs[parting.seq if both_ask else max(starts, default=0)]
            later = (s for s in seqs[parting.seq + 1 : -1] if type(events[s]) is TurnStarted)
            span = range(first, next(later, seqs[-1]))
        result[name] = {
            "winner": winner_of(game.state),
            "rounds": game.state.rounds,
            "story": story(Replay(game.log()), span),
        }
    return result


def _after(game: Game, point: int) -> dict[int, Event]:
    """By seq, without the change of options, which only one line has."""
    events = enumerate(game.events[point:], point)
    return {seq: event for seq, event in events if type(event) is not OptionsChanged}


def _play_both(
    made: Fork, seats: Policies, count: int, seed: int, progress: Callable[[int, int], None]
) -> Json:
    before, after = [], []
    for index in range(count):
        dice = session_seed(seed, index)
        before.append(made.winner(made.original, seats, dice))
        after.append(made.winner(made.branch, seats, dice))
        progress(index + 1, count)
    names = list(made.root.rules.scenario.team)
    teams = {}
    for team in names:
        wins = PairedWins.of((won == team for won in before), (won == team for won in after))
        # With two teams, one's gain is the other's loss: a single question.
        interval = win_difference(wins, len(names) if len(names) > 2 else 1).interval
        rates = {"original": before.count(team) / count, "branch": after.count(team) / count}
        teams[team] = {**rates, "difference": attrs.asdict(interval)}
    return {"count": count, "seed": seed, "teams": teams, **_verdict(teams)}


def _verdict(teams: Json) -> Json:
    moves = {team: each["difference"] for team, each in teams.items()}
    if moved := [team for team, move in moves.items() if not move["low"] <= 0 <= move["high"]]:
        shifts = listed(
            f"{'rises' if moves[team]['mean'] > 0 else 'falls'} for {team} "
            f"from {teams[team]['original']:.0%} to {teams[team]['branch']:.0%}"
            for team in moved
        )
        return {"mattered": True, "verdict": f"It mattered: the chance of winning {shifts}."}
    most = max(max(-move["low"], move["high"]) for move in moves.values())
    bound = f"any change in a team's chance of winning is within {most * 100:.1f} points"
    if most <= _SLIGHT:
        return {"mattered": False, "verdict": f"It made little or no difference: {bound}."}
    return {"mattered": None, "verdict": f"Too few plays to tell: {bound}. Raise -n."}
