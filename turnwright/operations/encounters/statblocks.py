"""Reading stat blocks into a rule file."""

import hashlib
from pathlib import Path
from typing import Any

from engine import limits
from engine.registry import STAT_BLOCK_READERS
from engine.scenario.documents import check_size
from engine.scenario.library import library_of
from engine.scenario.rule_files import is_toml
from engine.words import listed
from events.errors import TurnwrightError
from events.output import write_file
from events.text import decode, noting

_SEAL = "# Read from stat blocks. Once this is edited, `statblock` replaces it only with --force. "


def statblock(
    file: Path, output: Path | None = None, game: str = "5e", *, force: bool = False
) -> tuple[list[dict[str, Any]], tuple[str, ...]]:
    """A row for each creature, and any note on the file's encoding."""
    if (game := game.casefold()) not in STAT_BLOCK_READERS:
        games = listed(STAT_BLOCK_READERS)
        raise TurnwrightError(f"'{game[:60]}' has no stat blocks to read. Choose from: {games}.")
    if output is not None:
        _check_output(file, output, force=force)
    with file.open("rb") as opened:
        content = opened.read(limits.SCENARIO_BYTES + 1)
    if content.startswith((b"%PDF", b"PK\x03\x04")):
        raise TurnwrightError(f"{file}: this is not plain text. Copy its text into a .txt file.")
    check_size(len(content), str(file))
    text, notes = decode(content, str(file))
    with noting(notes):
        toml, rows = STAT_BLOCK_READERS[game](text, str(file), library_of(game))
    if output is not None:
        if len(data := _sealed(toml.encode())) > limits.SCENARIO_BYTES:
            raise TurnwrightError(
                f"{file}: its creatures are too much for one rule file. Split it."
            )
        write_file(output, data)
    return rows, notes


def _check_output(file: Path, output: Path, *, force: bool) -> None:
    """People finish these files by hand, so only one that is as it was written is given up."""
    if not is_toml(output.name):
        raise TurnwrightError(f"{output}: `use` takes only a name that ends in .toml.")
    if not output.is_file():
        return
    if output.samefile(file):
        raise TurnwrightError(f"{output} is the file to be read. Give another name.")
    with output.open("rb") as opened:
        old = opened.read(limits.SCENARIO_BYTES + 1)
    if old and not force and old != _sealed(old.partition(b"\n")[2]):
        raise TurnwrightError(
            f"{output} exists already, and what was written in it would be lost. "
            "Give another name, or --force."
        )


def _sealed(body: bytes) -> bytes:
    return f"{_SEAL}{hashlib.sha256(body).hexdigest()[:12]}\n".encode() + body
