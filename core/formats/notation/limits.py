"""The limits on text that is not plain rows and keys, which takes some ten times as long to read."""

from core.errors import Malformed

_MOST_LINES = 10_000
_MOST_CHARACTERS = 4_000_000  # the largest board fits as CSV, or as a list of lists of numbers


def check_lines(count: int) -> None:
    if count > _MOST_LINES:
        raise _past(f"{_MOST_LINES:,} lines")


def check_characters(count: int) -> None:
    if count > _MOST_CHARACTERS:
        raise _past(f"{_MOST_CHARACTERS:,} characters")


def _past(limit: str) -> Malformed:
    return Malformed(f"besides plain rows such as 01#F, it has more than {limit}, which is the limit")
