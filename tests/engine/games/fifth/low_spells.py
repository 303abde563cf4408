"""Bo as a caster: DC 13, 5 to hit and a modifier of 3. Ann is beside Bo, and Tor 3 squares off."""

from engine.scenario.library import library_of
from tests.engine.games.fifth.arena import Played

CASTER = (
    "Bo.skills={spell_dc=13, spell_attack=5, spell_modifier=3}",
    *(f"Bo.slot_{level}=1" for level in (1, 2, 3)),
    *("Ann.at=[2, 9]", "Rex.at=[12, 9]", "Tor.at=[6, 9]"),
    *(f"{name}.hp=50" for name in ("Ann", "Bo", "Rex", "Tor")),
)
NEAR = "Tor.at=[4, 9]"
# Tor can grapple Ann with "hold".
HOLDER = (
    "Tor.at=[2, 8]",
    "Tor.skills={escape_dc=13}",
    "Tor.abilities=['hold']",
    "ability.hold={do=[{apply='grappled'}]}",
)


def cast(spell, *steps):
    """A step with "=" before any comma is an override, and any other a row. "~" is the spell."""
    changes = [each for each in steps if "=" in each.partition(",")[0]]
    plain = spell.rstrip("0123456789 ")
    own = f'Bo.abilities=["{spell}", "spear (guard)"]'
    if plain in library_of("5e").names("trait"):
        own = f'Bo.traits=["{spell}"]'
    rows = (each.replace("~", plain) for each in steps if each not in changes)
    return Played([*CASTER, own, *changes], *rows)


def outcome(played, expected):
    """For each name in `expected`: the HP lost, or whether they have a status ("Tor prone")."""
    found = {}
    for key in expected:
        name, _, status = key.partition(" ")
        if status == "at":
            found[key] = played[name].at
        else:
            found[key] = status in played.statuses(name) if status else played.lost(name)
    return found
