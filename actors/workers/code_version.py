"""Tells apart two copies of Turnwright that might play the same seed differently."""

from functools import cache
from importlib import metadata

from events.fingerprint import fingerprint

_PLAYING_CODE = fingerprint("events", "engine", "actors")


@cache
def code_version() -> str:
    """The release and a fingerprint of the code that plays, alike on every system."""
    try:
        release = metadata.version("turnwright")
    except metadata.PackageNotFoundError:
        release = "unreleased"
    return f"{release}+{_PLAYING_CODE}"
