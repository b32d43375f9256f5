"""Starts the `sapper` command, also as `python -m app`."""

import gc
import sys


def start() -> int:
    """Import the command line and run it. Return its exit status."""
    gc.disable()  # imports leave no garbage, so looking for it only delays the start
    from app.cli import main

    gc.freeze()
    gc.enable()
    return main()


if __name__ == "__main__":
    sys.exit(start())
