"""`python -m tests.benchmarks [NAME ...]`. With no name, those that take a few minutes in all."""

import os
import platform
import sys
from importlib import import_module

USUAL = ("decisions", "storage", "processes", "sizes")
LONG = (
    "growth",
    "largest",
    "dashboards",
    "campaigns",
    "balance",
    "search_strength",
    "pairing",
    "ogres",
    "owlbears",
    "data_rules",
    "fewer_sessions",
    "long_outputs",
    "bots",
    "live_tables",
    "compiled",
    "imports",
)

if __name__ == "__main__":
    names = sys.argv[1:] or USUAL
    if unknown := set(names) - {*USUAL, *LONG}:
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(USUAL + LONG)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    del sys.argv[1:]
    for name in names:
        benchmark = import_module(f"tests.benchmarks.{name}")
        print(f"\n== {name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        benchmark.main()
