from pathlib import Path

import pytest

STUDIES = Path(__file__).parents[3] / "examples" / "studies"


@pytest.fixture
def play(desk):
    """Playtests the desk's duel, a study or a bundled scenario, with some PATH=VALUE changes."""

    def run(scenario, *changes, sessions=30, seed=1):
        study = STUDIES / f"{scenario}.toml"
        words = [word for change in changes for word in ("--set", change)]
        name = study if study.exists() else scenario
        return desk.json("playtest", name, *words, "-n", sessions, "--seed", seed, "--workers", 1)

    return run


@pytest.fixture
def found(play):
    """As `play`, and gives the weightiest finding of each kind."""

    def run(*arguments, **options):
        findings = play(*arguments, **options)["findings"]
        return {finding["kind"]: finding for finding in reversed(findings)}

    return run
