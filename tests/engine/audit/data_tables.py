"""Table logs for games with data rules: typed in the yard, or written out from a played session."""

from engine.audit.commands import to_commands
from engine.audit.run import audit
from engine.kernel.game import Game
from engine.kernel.replay import Replay
from engine.records.table_logs import read_table_log
from engine.reproduce import reproduce
from events.kinds.combat import Rolled
from events.kinds.effects import Invoked
from events.kinds.table import Declared, Entered, TurnStarted
from tests.engine.effects.support import rules_with
from tests.tables import sheet

RIPOSTE = """
trait.riposte.says = "Rex answers a hit from close by."
trait.riposte.on = "hit"
trait.riposte.reaction = true
trait.riposte.when = "distance <= 1"
trait.riposte.do = [{ use = "sword", on = "attacker" }]
character.Rex.traits = "riposte"
"""
PARRY = """
trait.parry = { on = "about to be hit", reaction = true, do = { add = 2, to = "defence" } }
character.Rex.traits = "parry"
"""
BREATH = """
character.Rex.abilities = ["sword", "breath"]
[ability.breath]
area = { radius = 1 }
range = 4
targets = "enemy"
recharge = "1d6 >= 5"
save = "1d20 + grace >= 12"
damage = "2d6"
half = true
"""


def audit_of(rules, rows, **options):
    """The first row is on line 2. Whatever it finds, `verify` must reproduce it."""
    table = read_table_log(sheet(*rows), "log.csv", rules.ruleset.sides)
    found = audit(rules, to_commands(rules, table.rows, "log.csv"), **options)
    stored = Replay(found.game.log())
    assert stored.state() == found.game.state
    assert reproduce(Game.resume(stored.header, ()), stored.events) is None
    return found


def in_the_yard(*texts):
    rules = rules_with(*texts)
    return lambda *rows, **options: audit_of(rules, rows, **options)


def written_out(game):
    """As a careful table would keep it: no row for a reaction that was let pass."""
    rows, spots, open_rows, round = [], [], [], 1

    def add(who, action, targets=(), using=(), to=None):
        rows.append({"cells": [who, action, targets, using, to], "dice": [], "round": round})
        return rows[-1]

    for event in game.events:
        if type(event) is Entered and len(game.rules.sheets[event.target].at) > 2:
            spots.append(event)
        elif type(event) is TurnStarted:
            round, open_rows = event.round, [{"start of": event.actor}]
        elif type(event) is Declared and event.action in ("react", "pick"):
            open_rows.append(add(event.actor, event.action, (), event.using))
        elif type(event) is Declared and event.actor and event.action != "decline":
            while spots:
                entered = spots.pop(0)
                add("GM", "set", (entered.target,), ("at={} {}".format(*entered.at),))
            open_rows = [add(event.actor, event.action, event.targets, event.using, event.to)]
        elif type(event) is Invoked and not event.by_rule:
            open_rows[-1]["cells"][2] = event.targets
        elif type(event) is Rolled and open_rows:
            # A reaction's own dice go on its row, and the rest on the row that it answered.
            own = [row for row in open_rows if row.get("cells", [None])[0] == event.actor]
            row = (own or open_rows)[-1]
            if "start of" in row:
                row = open_rows[0] = add(row["start of"], "roll")
            row["dice"].append(event.faces)
    return [_line(row) for row in rows]


def _line(row):
    who, action, targets, using, to = row["cells"]
    dice = " / ".join(" ".join(map(str, faces)) for faces in row["dice"])
    spot = "{} {}".format(*to) if to else ""
    return f"{who},{action},{'+'.join(targets)},{'+'.join(using)},{spot},{dice},,{row['round']}"
