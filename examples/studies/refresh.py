"""Runs the commands in docs/study.md and docs/aubaine.md, and writes their output beneath them.

python examples/studies/refresh.py [WORD ...]    only the blocks that hold one of the words
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

STUDIES = Path(__file__).parent
PAGES = [STUDIES.parents[1] / "docs" / name for name in ("study.md", "aubaine.md")]
BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)
# A command goes on after a backslash, and inside double quotes.
COMMAND = re.compile(r'^\$ ((?:"[^"]*"|\\\n|[^\n])+)', re.MULTILINE)
FAULTS = ("loop", "without bound", "stalemate", "nothing to do", "dominant")


def excerpt(name: str, output: str) -> list[str]:
    """A comparison's table, a query's rows, a day's rhythm, or findings that point to a fault."""
    lines = [line.rstrip() for line in output.splitlines()]
    if name == "sql":
        return lines
    if start := {"compare": "Variant ", "results": "Between Long Rests"}.get(name):
        first = next(place for place, line in enumerate(lines) if line.startswith(start))
        return lines[first : lines.index("", first)]
    return [
        line
        for place, title in enumerate(lines)
        if re.match(r" ?\d+\. ", title) and any(word in title for word in FAULTS)
        for line in lines[place : place + 2]
    ]


def refreshed(block: str) -> str:
    lines = []
    with TemporaryDirectory() as store:
        for command in COMMAND.findall(block):
            if command.startswith("turnwright results"):
                # Each store gives its runs new ids.
                baseline = next(line for line in lines if line.startswith("baseline"))
                command = f"turnwright results {baseline.split()[1]}"
            print(command, flush=True)
            words = shlex.split(command.replace("\\\n", ""))
            done = subprocess.run(
                [sys.executable, "-m", *words],
                cwd=STUDIES,
                env=os.environ | {"TURNWRIGHT_STORE": store},
                capture_output=True,
                encoding="utf-8",
            )
            # A warning, such as of forfeited turns, would make the figures worthless too.
            if done.returncode or done.stderr:
                sys.exit(done.stderr)
            lines += [f"$ {command}", *excerpt(words[1], done.stdout)]
    return "\n".join(lines) + "\n"


def main() -> None:
    for page in PAGES:
        for block in BLOCK.findall(page.read_text(encoding="utf-8")):
            if any(word in block for word in sys.argv[1:] or [""]):
                fresh = refreshed(block)
                text = page.read_text(encoding="utf-8").replace(block, fresh)
                page.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
