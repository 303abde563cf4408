"""Runs several commands in one new process, where they need one and need not have one each."""

import json
import sys
from contextlib import redirect_stdout
from io import StringIO

from turnwright.cli import main


def in_one_process(commands):
    """Python's arguments. It prints a list of their answers, and ends at the first that fails."""
    return "-P", __file__, json.dumps([[*map(str, words)] for words in commands])


def answer_to(words):
    sys.argv = ["turnwright", *words, "--json"]
    with redirect_stdout(StringIO()) as printed:
        try:
            main()
        except SystemExit as end:
            if end.code:
                sys.exit(f"{words} ended with status {end.code}: {printed.getvalue()}")
    return json.loads(printed.getvalue())


if __name__ == "__main__":
    print(json.dumps([answer_to(words) for words in json.loads(sys.argv[1])]))
