"""Errors, warnings and progress, for standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

_PROGRESS_DELAY_SECONDS = 0.5


def print_notice(line: str) -> None:
    """Print an error or a warning on standard error, after the program's name."""
    with suppress(OSError):  # the terminal may have closed
        print(f"sapper: {line}", file=sys.stderr)


class ProgressLine:
    """A line of progress that is written over. Quick work, or a pipe, shows none."""

    def __init__(self) -> None:
        self._started = monotonic()
        self._shown = ""
        self._on_terminal = sys.stderr is not None and sys.stderr.isatty()

    def show(self, line: str) -> None:
        """Show a line in place of the last. An empty one clears it."""
        is_slow = monotonic() - self._started > _PROGRESS_DELAY_SECONDS
        if self._on_terminal and line != self._shown and is_slow:
            text = "\r" + line.ljust(len(self._shown))
            if not line:
                text += "\r"
            self._shown = line
            print(text, end="", file=sys.stderr, flush=True)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Yield the `show` of a `ProgressLine`, and clear the line afterwards."""
    line = ProgressLine()
    try:
        yield line.show
    finally:
        line.show("")


@contextmanager
def search_progress() -> Iterator[Callable[[float], None]]:
    """Yield a `watch` that shows how far the search for a board has got."""
    with progress_line() as show:
        yield lambda progress: show(f"Searching for a board: {progress:4.0%} (Ctrl+C cancels)")
