"""`python -m tests.benchmarks [NAME ...]`. With no name, those that take a few minutes in all."""

import os
import platform
import sys
from importlib import import_module

USUAL = ("decisions", "storage", "processes", "sizes")
LONG = ("growth", "dashboards", "balance", "search_strength", "pairing", "live_tables", "compiled")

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
