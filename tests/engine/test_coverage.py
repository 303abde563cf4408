import importlib
from pathlib import Path

from engine.registry import BUNDLED


def test_every_rule_has_a_test():
    here = Path(__file__).parent
    covered = set()
    for path in (*here.glob("games/*/test_*.py"), *here.glob("mechanics/test_*.py")):
        parts = path.relative_to(here).with_suffix("").parts
        module = importlib.import_module(".".join(("tests", "engine", *parts)))
        tests = [test for name, test in vars(module).items() if name.startswith("test_")]
        covered.update(rule for test in tests for rule in getattr(test, "rules", ()))
    assert covered == {rule for ruleset in BUNDLED.values() for rule in ruleset.rules()}
