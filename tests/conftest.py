import pytest

# So that a failed check in the shared helpers shows its values.
pytest.register_assert_rewrite("tests.support", "tests.running")


def pytest_addoption(parser):
    parser.addoption(
        "--regenerate",
        action="store_true",
        help="Write the golden playthroughs and docs/rules.md afresh.",
    )


@pytest.fixture
def up_to_date(request):
    """Checks that a generated file holds a text, or under --regenerate writes it there."""

    def check(path, text):
        if request.config.getoption("--regenerate"):
            path.write_text(text, encoding="utf-8", newline="\n")
        how = f"python -m pytest {request.node.nodeid.partition('::')[0]} --regenerate"
        assert path.read_text(encoding="utf-8") == text, f"{path.name} is stale. Run: {how}"

    return check


@pytest.fixture
def desk(tmp_path, monkeypatch, capfd):
    """A folder in which to type commands."""
    from tests.running import Desk

    return Desk(tmp_path, monkeypatch, capfd)
