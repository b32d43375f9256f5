"""Errors and warnings, for standard error."""

import sys
from contextlib import suppress


def remark(line: str) -> None:
    with suppress(OSError):  # the terminal may have closed
        print(f"sapper: {line}", file=sys.stderr)
