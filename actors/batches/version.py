"""Tells apart two copies of Turnwright that might play the same seed differently."""

from functools import cache
from hashlib import blake2b
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_PLAYING_PACKAGES = ("events", "engine", "actors")


@cache
def code_version() -> str:
    """The release and a fingerprint of the code that plays, alike on every system."""
    paths = (path for package in _PLAYING_PACKAGES for path in (ROOT / package).rglob("*.py"))
    hasher = blake2b(digest_size=6)
    for name in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        hasher.update(name.encode() + b"\0" + (ROOT / name).read_bytes().replace(b"\r\n", b"\n"))
    try:
        release = metadata.version("turnwright")
    except metadata.PackageNotFoundError:
        release = "unreleased"
    return f"{release}+{hasher.hexdigest()}"
