"""Sapper's exceptions, and the callbacks that cancel long work.

Every message is one line that is fit to show to a player.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")


class SapperError(ValueError):
    """The base of every error that Sapper raises on purpose."""


class InvalidSetting(SapperError):
    """A setting is out of range. `field` names it, and `allowed` describes the valid values."""

    def __init__(self, field: str, value: object, allowed: str) -> None:
        super().__init__(field, value, allowed)
        self.field = field
        self.value = value
        self.allowed = allowed

    def __str__(self) -> str:
        return f"{self.field} must be {self.allowed}, not {quoted(self.value)}"


class IllegalMove(SapperError):
    """A move names a cell that is not on the board, or runs the clock backwards."""


class Malformed(SapperError):
    """Text or bytes are not in the form that they should have."""


class ImpossiblePosition(SapperError):
    """No layout fits the numbers and the mine count."""


class NoBoardFound(SapperError):
    """The search for a no-guess board, or for one in a range of 3BV, used up its budget."""


class Cancelled(Exception):
    """Raised by a caller's `watch` function to stop a long computation."""


# A cancellation check: a callback that long work calls often, and that stops the work by raising `Cancelled`.
Watch = Callable[[], None]
# A cancellation check that is also given the progress, from 0 to 1.
ProgressWatch = Callable[[float], None]


def never_cancel() -> None:
    """Do nothing. This is the `Watch` of a caller that will never cancel."""


def cancellable(items: Iterable[_Item], watch: Watch, every: int = 128) -> Iterator[_Item]:
    """Yield the items, and call `watch` before each batch of `every` of them."""
    source = iter(items)
    while batch := list(islice(source, every)):
        watch()
        yield from batch


def quoted(value: object, most: int = 40) -> str:
    """Return a user's value for a one-line message: cut to `most` characters, with control codes escaped."""
    if isinstance(value, int):
        return str(value) if abs(value) < 10**40 else "a number of over 40 digits"
    text = str(value)
    return repr(text if len(text) <= most else text[:most] + "...")
