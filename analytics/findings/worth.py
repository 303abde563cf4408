"""What each of a scenario's own rules is worth: the game without it, on the same dice."""

from collections.abc import Iterator

from analytics.charts.labels import team_in_words
from analytics.comparisons.verdict import largest_change, points
from analytics.findings.inquiry import Finding, Inquiry, policies
from analytics.findings.trials import Trial, bots_again, trials
from analytics.results.own_rules import OwnRule, own_rules, tally
from engine.words import counted, listed

_MOST_NAMED, _MOST_TOLD = 10, 2


def find(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.run.source != "playtest" or not (written := own_rules(inquiry.rules)):
        return
    rows, sql = inquiry.ask_whole_run("own_rules")
    seen = {rule for rule, _ in tally(rows)}
    tried = trials(inquiry, [rule.id for rule in written], allow_for_untried=False)
    for rule, trial in tried.items():
        if trial.matters:
            yield _matters(inquiry, rule, trial, len(tried), sql)
    if idle := {rule: trial for rule, trial in tried.items() if trial.is_identical}:
        yield _changes_nothing(idle, sql)
    if unsure := {r: each for r, each in tried.items() if not (each.matters or each.is_identical)}:
        yield _within_chance(unsure, len(tried), sql)
    in_play = [rule for rule in written if _may_have_counted(inquiry, rule, seen)]
    if untried := [rule for rule in in_play if rule.id not in tried]:
        yield _not_measured(inquiry, untried, sql)


def _may_have_counted(inquiry: Inquiry, rule: OwnRule, seen: set[str]) -> bool:
    """The others are known to have done nothing, so playing without them would show nothing."""
    if rule.table == "status" and not (rule.triggered or rule.is_always_on):
        # Only other rules read it, and they still would.
        return False
    sheets = inquiry.rules.sheets.values()
    is_held = any(
        rule.name in (sheet.traits if rule.table == "trait" else sheet.start.statuses)
        for sheet in sheets
    )
    return rule.id in seen or (rule.is_always_on and (rule.table == "rule" or is_held))


def _changes(trial: Trial) -> str:
    mean, low, high = (trial.rounds[key] for key in ("mean", "low", "high"))
    return (
        f"wins for {team_in_words(trial.team)} change by {points(trial.wins)}, and length by "
        f"{mean:+z.2f} rounds ({low:+z.2f} to {high:+z.2f})"
    )


def _intervals(tried: int) -> str:
    return f" The 95% intervals allow for {tried} rules at once." if tried > 1 else ""


def _evidence(trial: Trial) -> dict[str, object]:
    return {"team": trial.team, "pairs": trial.pairs, "wins": trial.wins, "rounds": trial.rounds}


def _matters(inquiry: Inquiry, rule: str, trial: Trial, tried: int, sql: str) -> Finding:
    wins, rounds, text = trial.wins, trial.rounds, _changes(trial) + "."
    if not wins["within_chance"]:
        way = "more" if wins["mean"] > 0 else "less"
        claim = f"{team_in_words(trial.team)} wins {100 * abs(wins['mean']):.0f} points {way} often"
    elif not rounds["within_chance"]:
        way = "longer" if rounds["mean"] > 0 else "shorter"
        claim = f"sessions are {abs(rounds['mean']):.1f} rounds {way}"
    else:
        claim, text = "the game changes", trial.words
    return Finding(
        kind="rule_worth",
        title=f"Without {rule}, {claim}",
        text=f"In {trial.pairs:,} paired sessions under {policies(inquiry.rules)}, {text}"
        + _intervals(tried),
        status="confirmed",
        # However large, it is no sign of a fault.
        weight=round(0.24 + 0.05 * abs(wins["mean"]), 4),
        session=None,
        command=trial.command,
        sql=sql,
        evidence={"rules": {rule: _evidence(trial)}},
    )


def _changes_nothing(tried: dict[str, Trial], sql: str) -> Finding:
    pairs = min(trial.pairs for trial in tried.values())
    return Finding(
        kind="rule_changes_nothing",
        title=f"Switching off {listed(tried, 'or')} changed no session",
        text=f"Every event was the same without it, in {counted(pairs, 'paired session')}.",
        status="confirmed",
        weight=0.35,
        session=None,
        command=next(iter(tried.values())).command,
        sql=sql,
        evidence={"rules": {rule: _evidence(trial) for rule, trial in tried.items()}},
    )


def _within_chance(unsure: dict[str, Trial], tried: int, sql: str) -> Finding:
    subject = counted(len(unsure), "rule") if len(unsure) > 1 else next(iter(unsure))
    sentences = [
        f"Without {rule}, in {counted(trial.pairs, 'pair')}, {_changes(trial)}."
        for rule, trial in unsure.items()
    ]
    if sentences[_MOST_TOLD:]:
        wins = max(largest_change(trial.wins) for trial in unsure.values())
        rounds = max(largest_change(trial.rounds) for trial in unsure.values())
        sentences = [
            f"Without {listed(unsure, 'or')}, nothing changes beyond chance, though wins could "
            f"move by as much as {100 * wins:.1f} points, and length by {rounds:.2f} rounds."
        ]
    return Finding(
        kind="rule_within_chance",
        title=f"The worth of {subject} is within chance",
        text=" ".join(sentences) + _intervals(tried),
        weight=0.21,
        session=None,
        command=next(iter(unsure.values())).command,
        sql=sql,
        evidence={"rules": {rule: _evidence(trial) for rule, trial in unsure.items()}},
    )


def _not_measured(inquiry: Inquiry, rules: list[OwnRule], sql: str) -> Finding:
    names = [rule.id for rule in rules]
    if names[_MOST_NAMED:]:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    subject = f"{len(rules)} rules are" if rules[1:] else f"{rules[0].id} is"
    text = f"It takes a paired run without {listed(names, 'or')} to tell."
    if silent := [rule.id for rule in rules if rule.is_always_on and not rule.triggered]:
        text += (
            " A rule with no trigger leaves nothing in a log, so it is not known whether "
            f"{listed(silent, 'or')} ever made a difference."
        )
    return Finding(
        kind="rule_not_measured",
        title=f"What {subject} worth is not measured yet",
        text=text,
        weight=0.19,
        session=None,
        command=" ".join(["turnwright findings", inquiry.run.id, "--worth", *bots_again(inquiry)]),
        sql=sql,
        evidence={"switches": {rule.id: rule.switched_off for rule in rules}},
    )
