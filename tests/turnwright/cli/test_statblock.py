"""`turnwright statblock`: its rows, what it prints, and the files that it will not touch."""

import re

import pytest

from tests.engine.games.fifth.arena import ARENA
from tests.engine.games.fifth.statblocks.homebrew import BITE, HEAD
from tests.running import ROOT

BREW = f"{HEAD}Actions\n{BITE}.\nSink. It sinks.\n"


@pytest.fixture
def brew(desk):
    (desk.folder / "brew.txt").write_text(BREW, encoding="utf-8")
    return desk


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_its_rows_and_a_file_that_serves_in_use(desk, encoding):
    text = BREW.replace("(-", "(\u2013").replace("\n", "\r\n")
    (desk.folder / "brew.txt").write_bytes(text.encode(encoding))
    [row] = desk.json("statblock", "brew.txt", "-o", "brew.toml")
    facts = [row[key] for key in ("name", "kind", "missing", "ac", "hp", "cr")]
    assert facts == ["bog lurker", "creature", ["sink"], 14, 45, "2"]
    (desk.folder / "fight.toml").write_text(f'use = ["brew.toml"]{ARENA}')
    found = desk.json("check", "fight.toml", "--set", "character.Rex.like=bog lurker")
    assert "bite (bog lurker)" in found["abilities"]


def test_it_names_the_lines_that_it_could_not_read(brew):
    line = "line 10: not played (sink): Sink. It sinks."
    assert line in brew.run("statblock", "brew.txt", "-o", "brew.toml")[0]
    assert f"# {line}\n" in (brew.folder / "brew.toml").read_text()
    assert "Nothing was written" in brew.run("statblock", "brew.txt")[0]


def test_it_replaces_its_own_file_until_that_is_edited(brew):
    words, output = ("statblock", "brew.txt", "-o", "brew.toml"), brew.folder / "brew.toml"
    brew.run(*words)
    brew.run(*words)
    output.write_text(output.read_text().replace("hp = 45", "hp = 50"))
    assert "--force" in brew.run(*words, status=2)[1] and "hp = 50" in output.read_text()
    brew.run(*words, "--force")
    assert "hp = 45" in output.read_text()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["none.txt"], "none.txt: No such file"),
        (["duel.toml", "-o", "new.toml"], "duel.toml: there is no stat block"),
        (["duel.toml", "-o", "duel.toml", "--force"], "is the file to be read"),
        (["brew.txt", "-o", "duel.toml"], "exists already"),
        (["brew.txt", "-o", "new.txt"], "ends in .toml"),
        (["brew.txt", "--rules", "rings"], "Choose from: 5e"),
        (["big.txt"], "larger than the limit"),
        (["book.pdf"], "not plain text"),
    ],
)
def test_bad_input(brew, words, complaint):
    (brew.folder / "big.txt").write_bytes(b"a" * 1_000_001)
    (brew.folder / "book.pdf").write_bytes(b"%PDF-1.7\n")
    assert complaint in brew.run("statblock", *words, status=2)[1]
    assert not list(brew.folder.glob("new.*"))


def test_the_manuals_example(desk):
    page = (ROOT / "docs" / "statblocks.md").read_text(encoding="utf-8")
    block, shown = re.findall(r"^```text\n(.*?)^```", page, re.S | re.M)
    (desk.folder / "lurker.txt").write_text(block, encoding="utf-8")
    command, *lines = shown.splitlines()
    assert desk.run(*command.split()[2:])[0].split() == " ".join(lines).split()
