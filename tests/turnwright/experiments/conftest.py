import pytest


@pytest.fixture
def ask(desk):
    """Runs an experiment on the duel, and gives its JSON."""

    def run(command, *words, sessions=60):
        return desk.json(command, "duel.toml", *words, "-n", sessions, "--seed", 3, "--workers", 1)

    return run
