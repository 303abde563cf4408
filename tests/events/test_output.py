import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from events.errors import TurnwrightError
from events.output import write_file
from events.store.disk import Disk

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="links, modes and pipes")


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No room"), KeyboardInterrupt()])
@pytest.mark.parametrize("old", [{}, {"out.html": b"last week's"}])
def test_a_write_that_stops_halfway_changes_nothing(tmp_path, monkeypatch, old, failure):
    def write_half(disk, path, data, **options):
        path.write_bytes(data[:3])
        raise failure

    for name, data in old.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.setattr(Disk, "write", write_half)
    with pytest.raises((TurnwrightError, KeyboardInterrupt)):
        write_file(tmp_path / "out.html", b"this week's")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == old


def test_a_file_is_replaced_only_if_that_is_allowed(tmp_path):
    path = tmp_path / "fight.toml"
    write_file(path, b"first", replace=False)
    with pytest.raises(TurnwrightError, match="exists already"):
        write_file(path, b"second", replace=False)
    assert path.read_bytes() == b"first"


@posix_only
def test_a_link_and_a_private_mode_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert real.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_file(tmp_path / "pipe", b"through")
        assert pipe.read() == b"through"


@posix_only
def test_a_pipe_whose_reader_has_had_enough_is_no_error(tmp_path):
    os.mkfifo(tmp_path / "pipe")

    def read_a_little():
        with (tmp_path / "pipe").open("rb") as pipe:
            return pipe.read(2)

    with ThreadPoolExecutor(1) as reader:
        start = reader.submit(read_a_little)
        write_file(tmp_path / "pipe", b"ab" * 1_000_000)
    assert start.result() == b"ab"
