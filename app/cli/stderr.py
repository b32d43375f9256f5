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
def progress_line() -> Iterator[Callable[[str], None]]:
    """Yield a way to show one line in place of the last. Short work, or work off a terminal, shows none."""
    started, shown = monotonic(), ""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()

    def show(line: str) -> None:
        nonlocal shown
        if on_terminal and line != shown and monotonic() - started > _PATIENCE_SECONDS:
            text = f"\r{line:{len(shown)}}" if line else f"\r{' ' * len(shown)}\r"
            shown = line
            print(text, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")


@contextmanager
def search_progress() -> Iterator[Callable[[float], None]]:
    """Yield a `watch` for the search for a board."""
    with progress_line() as show:
        yield lambda progress: show(f"Searching for a board: {progress:4.0%} (Ctrl+C cancels)")
