"""For tests of the GM's side: audited rows, played sessions, and rows made up at random."""

import random
from functools import cache

from engine.audit.commands import to_commands
from engine.audit.run import audit
from engine.kernel.replay import Replay, outcome_of
from engine.records.table_logs import read_table_log
from engine.scenario.load import load
from events.command import GM, Command, Details, Result
from tests.support import play_session, rulebook

HEADER = "who,action,target,using,to,dice,result,round"
BUNDLED = ("rings-mirror", "ruins-oasis", "caravan")


def sheet(*rows):
    return "\n".join([HEADER, *rows]).encode()


def audited(*rows, scenario="squares", overrides=(), **options):
    """The first row is on line 2."""
    rules = rulebook(scenario, *overrides)
    return audit(
        rules,
        to_commands(rules, read_table_log(sheet(*rows), "log.csv").rows, "log.csv"),
        **options,
    )


def broken(found):
    return [(violation.line, violation.rule) for violation in found.violations]


def replay_of(game):
    return Replay(game.log())


@cache
def played(scenario, policy="greedy", index=0):
    teams = load(scenario).scenario.team
    rules = load(scenario, [f"team.{team}.policy={policy}" for team in teams])
    return play_session(rules, 7, index)


def stored(store, game):
    return store.add_session("playtest", game.rules.name, game.log(), outcome_of(game.state))


def wild_rows(rules, seed, count=60):
    """Rows with known names, and no regard for the rules."""
    chance, names = random.Random(seed), list(rules.sheets)
    actions = [action for action in rules.actions.values() if action.name != "begin"]
    results = [("damage", 3), ("gain", 2), ("hp", 1), ("hp", 0), ("mp", 2), ("success", True)]
    results += [("hp", 999), ("at", (1, 1)), ("slow", True)]
    settings = ("hp=2", "hp=0", "slow=true", "at=1 1", "10", "karma", "minor")
    rows = []
    for line in range(2, count + 2):
        action = chance.choice(actions)
        words = list(action.words(rules)) if action.words else settings
        dice = [[chance.randint(1, 6) for _ in range(chance.randint(1, 4))] for _ in range(2)]
        named = chance.choice([None, *names])
        details = Details(
            dice=tuple(map(tuple, dice[: chance.choice((0, 0, 1, 2))])),
            line=line,
            round=chance.choice((None, None, None, 1, 2)),
            result=(Result(named, *chance.choice(results)),) * (chance.random() < 0.4),
        )
        rows.append(
            Command(
                GM if action.by_gm == (chance.random() < 0.95) else chance.choice(names),
                action.name,
                tuple(chance.choices(names, k=chance.choice((0, 1, 1, 1, 2)))),
                tuple(chance.choices(words, k=chance.choice((0, 1, 1, 1, 2)))) if words else (),
                chance.choice((None, (chance.randrange(12), chance.randrange(12)))),
                details,
            )
        )
    return rows
