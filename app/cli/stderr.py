"""Errors, warnings and progress, for standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

_PROGRESS_DELAY_SECONDS = 0.5


def remark(line: str) -> None:
    """Print an error or a warning on standard error, after the program's name."""
    with suppress(OSError):  # the terminal may have closed
        print(f"sapper: {line}", file=sys.stderr)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows a line in place of the last. Quick work, or a pipe, shows none."""
    started = monotonic()
    shown = ""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()

    def show(line: str) -> None:
        nonlocal shown
        if on_terminal and line != shown and monotonic() - started > _PROGRESS_DELAY_SECONDS:
            text = "\r" + line.ljust(len(shown))
            if not line:
                text += "\r"
            shown = line
            print(text, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")


@contextmanager
def search_progress() -> Iterator[Callable[[float], None]]:
    """Yield a `watch` that shows how far the search for a board has got."""
    with progress_line() as show:
        yield lambda progress: show(f"Searching for a board: {progress:4.0%} (Ctrl+C cancels)")
