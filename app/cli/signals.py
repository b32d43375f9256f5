"""Handling signals for the length of a block."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn


@contextmanager
def signal_handler(handler: Any, *numbers: signal.Signals) -> Iterator[None]:
    """Use `handler`, which is anything that `signal.signal` takes, for these signals until the block ends."""
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier_handler in before.items():
            signal.signal(number, earlier_handler)


def exit_on_signal(number: int, _frame: object) -> NoReturn:
    """Exit with the status that a shell gives for the signal, running every `finally` on the way."""
    sys.exit(128 + number)
