"""An action that crowds out the others."""

from collections.abc import Iterator
from typing import Any

from analytics.findings.inquiry import Finding, Inquiry, Status, policies, weight
from analytics.findings.trials import settling_command, told, trials
from engine.kernel.mechanic import takes_an_action
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from engine.words import listed

# The shares that raise a suspicion: of those taken out of fights, of actions, and of wounds.
TAKEN_OUT, USES, WOUNDS = 2 / 3, 0.85, 0.95

Counts = dict[str, dict[str, Any]]


def dominant(inquiry: Inquiry, counts: Counts, sql: str) -> Iterator[Finding]:
    policy = policies(inquiry.rules)
    for name, share, seen in _suspects(inquiry.rules, counts):
        status: Status = "suspicion"
        claim, rank = f"may be dominant for {policy}", weight(0.4, share)
        command, tried = settling_command(inquiry, [name]), trials(inquiry, [name])
        if trial := tried.get(name):
            if trial.transforms:
                status, claim, rank = "confirmed", f"is dominant for {policy}", weight(0.7, share)
                command = trial.command
            elif trial.transforms is False:
                status, claim, rank = "fact", f"is not dominant for {policy} after all", 0.26
                command = trial.command
        shown = told([name], tried, settled=status != "suspicion")
        yield Finding(
            kind="dominant_action",
            title=f"'{name}' {claim}",
            text=f"{seen}{inquiry.scope} {shown}",
            status=status,
            weight=rank,
            session=counts[name]["session"],
            command=command,
            sql=sql,
            evidence={**counts[name], "actions": [name], "policy": policy},
        )


def _suspects(rules: Rulebook, counts: Counts) -> Iterator[tuple[str, float, str]]:
    # Walking to where an action can be taken is no alternative to it.
    deeds = {
        name: row
        for name, row in counts.items()
        if takes_an_action(rules.actions[name]) and rules.actions[name].speed is None
    }
    uses, wounds = (sum(row[key] for row in deeds.values()) for key in ("uses", "wounds"))
    taken_out = sum(row["taken_out"] for row in counts.values())
    # The only way to hurt anyone is bound to be used, so it takes a rival to be dominant there.
    weapons = {name for name, row in deeds.items() if row["wounds"]} | {
        ACTION_FOR[rules.abilities[ability].kind]
        for sheet in rules.sheets.values()
        for ability in sheet.held
        if rules.abilities[ability].damage
    }
    weapons &= rules.actions.keys() - set(rules.options["core.disabled"])

    for name, row in deeds.items():
        if name == "use":
            # It stands for many abilities, each of which has a worth of its own.
            continue
        rivals = [f"'{rival}'" for rival in sorted(weapons - {name})]
        if row["taken_out"] >= TAKEN_OUT * taken_out > 0 and rivals and not row["wounds"]:
            share = row["taken_out"] / taken_out
            yield name, share, f"It does no damage, yet takes out {share:.0%} of the beaten."
        elif row["wounds"] >= WOUNDS * wounds > 0 and rivals:
            share = row["wounds"] / wounds
            yield name, share, f"It deals {share:.0%} of wounds, though {listed(rivals)} can too."
        elif row["uses"] >= USES * uses and len(deeds) >= 3 and rivals:
            share = row["uses"] / uses
            yield name, share, f"Moves apart, it is {share:.0%} of all actions."
