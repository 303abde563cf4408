"""Plays data rules. What is still to happen is a stack of plain data, worked off from the top.

Start at `resolver`, where the kernel comes in, and then read `frames` and `stack`.

- A command, and the table's own doings: `acting`, `aiming`, `walking`, `turns`, `initiative`.
- From a trigger to an effect: `listening`, `precedence`, `performing`.
- Rolls: `rolling`, `throws`, `judging`, `modified_dice`, `carried_dice`.
- Damage and healing: `harm`, `blows`, `temporary_hp`.
- What lasts: `lasting`, `zones`, `dispelling`, `tidying`.
- The other effects: `using`, `displacing`, `arriving`, `resources`, `recounting`.
- Rules that always hold: `passives`, `bans`, `views`.
- Conditions and sums: `values`, `raw_facts`, `facts`, `amounts`, `arithmetic`.
"""
