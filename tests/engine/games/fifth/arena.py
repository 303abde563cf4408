"""A table log under fifth edition, audited as a GM's would be."""

from functools import lru_cache

from engine.audit.commands import to_commands
from engine.audit.run import audit
from engine.records.table_logs import read_table_log
from engine.scenario.load import load_text
from events.kinds.effects import Triggered

# Four guards: AC 16, 11 HP, and a spear of 1d20 + 3 and 1d6 + 1. Ann and Rex are side by side.
ARENA = """
rules = "5e"
board.size = [24, 14]
team = { party = { players = true }, foes = {} }
[character]
Ann = { team = "party", like = "guard", at = [3, 3], initiative = 20 }
Bo = { team = "party", like = "guard", at = [3, 9], initiative = 15 }
Rex = { team = "foes", like = "guard", at = [4, 3], initiative = 10 }
Tor = { team = "foes", like = "guard", at = [13, 9], initiative = 5 }
"""
COLUMNS = "who,action,target,using,to,dice"


@lru_cache(maxsize=16)
def arena(*changes):
    """Each is an override. One that starts with a capital is a character's, as "Ann.like=ogre"."""
    overrides = [f"character.{each}" if each[0].isupper() else each for each in changes]
    return load_text(ARENA, "arena.toml", overrides)


class Played:
    def __init__(self, rules, *rows):
        """A row that ends in "!" must be refused, and every other accepted."""
        rules = arena(*rules) if isinstance(rules, list | tuple) else rules
        cells = (row.rstrip("! ") for row in rows)
        lines = [COLUMNS, *(row + "," * (5 - row.count(",")) for row in cells)]
        table = read_table_log("\n".join(lines).encode(), "table.csv", rules.ruleset.sides)
        found = audit(rules, to_commands(rules, table.rows, "table.csv"))
        refused = [line for line, row in enumerate(rows, start=2) if row.endswith("!")]
        assert [each.line for each in found.violations] == refused, found.violations
        self.state, self.events = found.game.state, found.game.events

    def __getitem__(self, name):
        return self.state.characters[name]

    def lost(self, name):
        return self[name].sheet.hp - self[name].hp

    def statuses(self, name):
        return set(self[name].statuses)

    def went_off(self, rule):
        """How often, as for "trait.pack tactics"."""
        return sum(type(event) is Triggered and event.rule == rule for event in self.events)
