import importlib
from pathlib import Path

from engine.rules.registry import BUNDLED


def test_every_rule_has_a_test():
    here = Path(__file__).parent
    covered = set()
    for path in here.glob("*/test_*.py"):
        module = importlib.import_module(f"tests.engine.rules.{path.parent.name}.{path.stem}")
        covered.update(
            rule for test in vars(module).values() for rule in getattr(test, "rules", ())
        )
    assert covered == {rule for ruleset in BUNDLED.values() for rule in ruleset.rules()}
