"""Commands import lazily, so any package may come first. Other tests would hide a cycle."""

from tests.running import ROOT, output_of, python

OURS = ("events", "engine", "actors", "analytics", "turnwright")
EACH_FIRST = f"""
import importlib, sys
for package in sys.argv[1:]:
    for name in [name for name in sys.modules if name.partition(".")[0] in {OURS}]:
        del sys.modules[name]
    importlib.import_module(package)
    print(package)
"""


def test_each_package_that_imports_anything_can_be_the_first():
    packages = [
        ".".join(path.parent.relative_to(ROOT).parts)
        for top in OURS
        for path in sorted((ROOT / top).rglob("__init__.py"))
        if "\nfrom " in path.read_text(encoding="utf-8")
    ]
    with python("-c", EACH_FIRST, *packages) as process:
        assert output_of(process)[0].split() == packages != []
