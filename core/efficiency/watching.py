"""Giving a caller's `watch` its turns in a long loop."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from core.errors import Watch

_Item = TypeVar("_Item")


def unwatched() -> None:
    """Stand in for the `watch` of a caller who will never cancel."""


def watched(items: Iterable[_Item], watch: Watch, every: int = 128) -> Iterator[_Item]:
    """Yield the items, and give `watch` its turn before each batch of them."""
    source = iter(items)
    while batch := list(islice(source, every)):
        watch()
        yield from batch
