import pytest


@pytest.fixture
def ask(desk):
    """Runs an experiment on the duel, playing every session, and gives its JSON."""

    def run(command, *words, sessions=60):
        options = ["-n", sessions, "--seed", 3, "--workers", 1]
        options += ["--fresh"] * (command != "playtest")
        return desk.json(command, "duel.toml", *words, *options)

    return run
