"""`turnwright library`, and what an entry's row says is not played."""

import pytest

from engine.games.fifth import listing
from engine.scenario.contents import Contents
from engine.scenario.library import Library
from events.errors import TurnwrightError
from turnwright.cli.commands import encounters as commands
from turnwright.operations.encounters.library import library

SHELF = """
[ability.spell]
pattern = true
[ability.melee]
pattern = true
[ability.club]
like = "melee"
[ability.hex]
like = "spell"
with = { slot = 2 }
missing = ["moving it"]
do = [{ apply = "hexed" }]
[status.hexed]
missing = ["checks"]
[trait.wary]
when = '"hexed" in me.statuses'
[creature.hag]
missing = ["coven"]
traits = ["wary"]
[creature.hag.ability.curse]
like = "hex 3"
[creature.cat]
traits = ["wary"]
abilities = ["hex"]
[creature.cat.ability.hex]
like = "melee"
"""


def rows(own=None):
    return {row["name"]: row for row in listing.rows(Contents(Library([SHELF]), own))}


def test_a_row_lacks_what_all_that_it_brings_lacks():
    assert rows()["hag"]["missing"] == ["coven", "curse: moving it", "hexed: checks"]
    assert rows()["hex"]["missing"] == ["moving it", "hexed: checks"]


def test_neither_asking_about_a_status_nor_sharing_a_name_brings_anything():
    assert rows()["cat"]["missing"] == []


def test_homebrew_has_what_it_is_like_and_what_it_adds():
    own = {"creature": {"imp": {"like": "hag", "hp": 3}, "rat": {"adds": {"abilities": ["hex 4"]}}}}
    assert rows(own)["imp"]["missing"] == rows()["hag"]["missing"]
    assert rows(own)["rat"]["missing"] == ["hex: moving it", "hexed: checks"]


def test_kinds_go_by_patterns_which_are_not_listed():
    kinds = [rows()[name]["kind"] for name in ("hex", "club", "wary", "hexed", "hag")]
    assert kinds == ["spell", "weapon", "trait", "status", "creature"]
    assert not {"spell", "melee"} & rows().keys()


def test_spells_that_are_not_played_are_listed_as_such(tmp_path, monkeypatch):
    (tmp_path / "not_played_1.txt").write_text("# A comment: no spell.\n\nwish: too open\n")
    monkeypatch.setattr(listing, "_SPELLS", tmp_path)
    spells = {name: row["missing"] for name, row in rows().items() if row["kind"] == "spell"}
    assert spells.keys() == {"hex", "wish"}
    assert spells["wish"] == ["not played: too open"]


def test_an_exact_name_comes_first_and_in_full(desk):
    ogre, *_ = desk.json("library", "Ogre", "--rules", "5e")
    wanted = {"name": "ogre", "kind": "creature", "ac": 11, "hp": 68, "cr": "2", "missing": []}
    assert wanted.items() <= ogre.items()
    assert "greatclub" in ogre["entry"]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ({"challenge": "1/8-2"}, {"guard", "ogre"}),
        ({"challenge": "0.125"}, {"guard"}),
        ({"text": "CR 3"}, {"owlbear"}),
        ({"text": "giant"}, {"ogre"}),
        ({"text": "owl", "kind": "creature"}, {"owlbear"}),
        ({"creature_type": "Humanoid"}, {"guard"}),
        ({"kind": "spell"}, set()),
    ],
)
def test_searching(search, found):
    assert {row["name"] for row in library(**search)} & {"guard", "ogre", "owlbear"} == found


@pytest.mark.parametrize(
    ("search", "words"),
    [
        ({"challenge": "1/0"}, "such as 1/4-2"),
        ({"creature_type": "gaint"}, "Did you mean 'giant'"),
        ({"game": "rings"}, "has no library"),
    ],
)
def test_a_search_that_cannot_be_meant_is_refused(search, words):
    with pytest.raises(TurnwrightError, match=words):
        library(**search)


def test_a_short_text_must_start_a_word():
    names = {row["name"] for row in library("rat")}
    assert "giant rat" in names and "pirate" not in names


def test_with_no_match_the_nearest_is_offered(capsys):
    commands.library("orc")
    said = capsys.readouterr().out
    assert said.startswith("Nothing in the library fits") and "'roc'" in said


def test_the_table_fits_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    commands.library("sorcerer")
    assert 0 < max(map(len, capsys.readouterr().out.splitlines())) <= 80
