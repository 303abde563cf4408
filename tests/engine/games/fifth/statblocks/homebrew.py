"""Invented stat blocks, and the ways in which tests read and play them."""

import tomllib

from engine.games.fifth import statblocks
from engine.scenario.library import library_of
from engine.scenario.load import load_text
from engine.scenario.rule_files import Uploaded
from tests.engine.games.fifth.arena import ARENA, Played

# Its first entry is on line 8.
HEAD = """Bog Lurker
Large monstrosity, unaligned
Armor Class 14 (natural armor)
Hit Points 45 (6d10 + 12)
Speed 30 ft., swim 40 ft.
STR 16 (+3) DEX 12 (+1) CON 14 (+2) INT 5 (-3) WIS 10 (+0) CHA 7 (-2)
Challenge 2 (450 XP)
"""
BITE = (
    "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
    "Hit: 6 (1d6 + 3) piercing damage"
)
CLAW = "Claw. Melee Attack Roll: +5, reach 5 ft. Hit: 5 (1d4 + 3) Slashing damage"


class Read:
    def __init__(self, text):
        self.toml, self.rows = statblocks.read(text, "brew.txt", library_of("5e"))
        self.row = self.rows[0]
        self.sheet = tomllib.loads(self.toml)["creature"][self.row["name"]]
        self.missing = self.sheet.get("missing", [])
        self.remarks = [(each["line"], each["missing"]) for each in self.row["remarks"]]

    def rules(self, *changes):
        """The arena, in which Rex is the first creature."""
        text = f'use = ["brew.toml"]\n{ARENA}'
        changes = [f"character.Rex.like={quoted(self.row['name'])}", *changes]
        return load_text(text, "arena.toml", changes, Uploaded({"brew.toml": self.toml.encode()}))

    def played(self, *rows):
        return Played(self.rules("character.Ann.hp=60"), *rows)


def quoted(name):
    return '"' + name.replace('"', '\\"') + '"'


def lurker(*lines):
    return Read(HEAD + "\n".join(lines))
