"""Where a file that a user asks for may be written."""

from pathlib import Path

from events.errors import TurnwrightError


def check_output(path: Path, *suffixes: str) -> None:
    """An earlier output may be replaced, but a slip must not cost a scenario or a table log."""
    if not path.parent.is_dir():
        raise TurnwrightError(f"There is no folder {path.parent}. Make it first, or name another.")
    if path.is_dir():
        example = path / f"NAME{suffixes[0]}"
        raise TurnwrightError(f"{path} is a folder. Name a file, such as {example}.")
    if path.is_file() and path.suffix.lower() not in ("", *suffixes):
        raise TurnwrightError(
            f"{path} exists already, and would be lost. Give a name that ends in {suffixes[0]}."
        )
