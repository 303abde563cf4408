"""Finds mistakes in the policies before a run begins, without running a bot in this process."""

from collections.abc import Sequence
from contextlib import closing

from actors.policies.bots import Bot
from actors.policies.registry import make_policy
from actors.workers.batch import Batch, StuckError
from actors.workers.pool import WorkerPool
from engine.kernel.rulebook import Rulebook

# A bot that takes longer to load is left to the run, and to its time limit.
CHECK_SECONDS = 3

# A sweep seats the same bots in every variant.
_passed: set[Bot] = set()


def check_policies(rules: Rulebook, bots: Sequence[Bot]) -> None:
    by_name, seated = {bot.name: bot for bot in bots}, set()
    for character in rules.sheets:
        if (policy := rules.policy_of(character)) in by_name:
            seated.add(by_name[policy])
        else:
            make_policy(rules, character, policy)
    if seated <= _passed:
        return
    batch = Batch("trial", rules.resolved, 0, range(0), tuple(bots), time_limit=CHECK_SECONDS)
    with closing(WorkerPool()) as pool:
        error = pool.run(batch).error
    if error and not isinstance(error, StuckError):
        raise error
    _passed.update(seated)
