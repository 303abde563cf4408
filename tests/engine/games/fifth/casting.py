"""Ann as a caster of the higher spells, with a DC of 15. Everyone has 200 HP, and no modifiers."""

import json

from tests.engine.games.fifth.arena import Played

NAMES = ("Ann", "Bo", "Rex", "Tor")
SCORES = "{spell_dc=15, spell_attack=7, spell_modifier=4}"


def knowing(name, *spells):
    slots = (f"{name}.slot_{level}=2" for level in (3, 4, 5))
    abilities = json.dumps([*spells, "spear (guard)"])
    return [f"{name}.abilities={abilities}", f"{name}.skills={SCORES}", *slots]


def casting(spell, *rows, rules=()):
    plain = [f"{name}.hp=200" for name in NAMES]
    plain += (f"{name}.stats={{strength=0, dexterity=0, constitution=0}}" for name in NAMES)
    spells = [spell] if isinstance(spell, str) else spell
    return Played([*plain, *knowing("Ann", *spells), *rules], *rows)


def ones(count):
    return " ".join("1" * count)
