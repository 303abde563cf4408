"""Each format, from its file to SQL."""

import pytest

from analytics.database import Database
from events.store import Store
from tests.engine.records import log_files
from tests.engine.records.foundry.samples import (
    campaign,
    files_of,
    write_db,
    write_leveldb,
    write_zip,
)

ROLLS = "SELECT actor, sides, face, kept FROM dice ORDER BY ALL"


def written(path, texts):
    path.write_text("".join(texts), encoding="utf-8")
    return path


FORMATS = {
    "foundry": lambda path, n: write_db(path, campaign(n)),
    "foundry folder": lambda path, n: write_leveldb(path, campaign(n)),
    "foundry zip": lambda path, n: write_zip(
        path, files_of(write_leveldb(path.with_suffix(".folder"), campaign(n)), "messages/")
    ),
    "roll20": lambda path, n: written(path, log_files.long_roll20_page(n)),
    "fantasy-grounds": lambda path, n: written(path, log_files.long_grounds_log(n)),
    "roll-sheet": lambda path, n: written(path, log_files.sheet_csv(log_files.long_sheet_rows(n))),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_log_and_then_a_longer_copy_store_what_the_longer_one_alone_does(desk, name):
    short, long = (FORMATS[name](desk.folder / f"log{n}", n) for n in (25, 60))
    first, second = desk.json("import", short), desk.json("import", long)
    assert (second["run"], second["format"]) == (first["run"], name.split()[0])
    assert second["added"] > second["already"] == first["added"] > 0
    desk.run("import", long, "--store", "whole")
    with Database(Store(desk.folder / "whole")) as whole:
        assert desk.json("sql", ROLLS) == whole.query(ROLLS)
    assert desk.json("disputes")["wrong"] == []


@pytest.mark.parametrize("name", ["foundry", "foundry zip", "roll20", "fantasy-grounds"])
def test_a_cut_file_is_refused_by_name_and_stores_nothing(desk, name):
    path = FORMATS[name](desk.folder / "cut", 20)
    path.write_bytes(path.read_bytes()[:-45])
    assert desk.run("import", "cut", status=2)[1].startswith("cut")
    assert not desk.store_path.exists()


def test_a_missing_file_is_not_taken_for_an_exported_session(desk):
    refusal = desk.run("import", "gone.csv", "--name", "The Barrow", status=2)[1]
    assert refusal.startswith("gone.csv: it cannot be read: No such file")


def test_the_notes_of_the_folder_that_one_is_in_keep_their_full_stops(desk, monkeypatch):
    (folder := desk.folder / "logs").mkdir()
    written(folder / "rolls.csv", "name,roll\nAsha,5\n")
    monkeypatch.chdir(folder)
    notes = desk.json("import", ".")["notes"]
    assert notes and desk.json("results")["notes"] == notes


def test_a_sheet_with_nothing_to_store_says_what_it_skipped(desk):
    (desk.folder / "rolls.csv").write_text("Character,Natural\n,12\n")
    assert "does not say whose roll" in desk.run("import", "rolls.csv", status=2)[1]
