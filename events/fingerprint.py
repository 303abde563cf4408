"""Tells apart two copies of Turnwright's own source."""

from hashlib import blake2b
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def fingerprint(*packages: str) -> str:
    """Alike on every system. Take it on import: an upgrade may replace the files of a process."""
    paths = (path for package in packages for path in (ROOT / package).rglob("*"))
    # Editors keep hidden files, and links to nowhere, beside those that they have open.
    sources = (path for path in paths if path.suffix in (".py", ".sql") and path.name[0] != ".")
    hasher = blake2b(digest_size=6)
    for name in sorted(path.relative_to(ROOT).as_posix() for path in sources):
        hasher.update(name.encode() + b"\0" + (ROOT / name).read_bytes().replace(b"\r\n", b"\n"))
    return hasher.hexdigest()
