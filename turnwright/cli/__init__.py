"""The `turnwright` command. The rest is imported in `main`, where Ctrl-C is already caught."""

import sys


def main() -> None:
    try:
        from turnwright.cli import interrupts

        interrupts.listen()
        from turnwright.cli.application import run

        run()
    except SystemExit:
        raise
    except BaseException as error:
        from turnwright.cli.interrupts import INTERRUPTED, is_interruption

        if not is_interruption(error):
            raise
        sys.exit(INTERRUPTED)


def __getattr__(name: str) -> object:
    if name != "app":
        raise AttributeError(f"module 'turnwright.cli' has no attribute '{name}'")
    from turnwright.cli.application import app

    return app
