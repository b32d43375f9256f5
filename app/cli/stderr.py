"""Errors, warnings and progress, for standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

_PATIENCE_SECONDS = 0.5


def remark(line: str) -> None:
    with suppress(OSError):  # the terminal may have closed
        print(f"sapper: {line}", file=sys.stderr)


@contextmanager
def search_progress() -> Iterator[Callable[[float], None]]:
    """Yield a `watch` for a no-guess search. A short search, or one off a terminal, shows nothing."""
    started, shown = monotonic(), ""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()

    def watch(progress: float) -> None:
        nonlocal shown
        line = f"Searching for a no-guess board: {progress:4.0%} (Ctrl+C cancels)"
        if on_terminal and line != shown and monotonic() - started > _PATIENCE_SECONDS:
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield watch
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
