"""The limits on text that is not plain rows and keys, which takes some ten times as long to read."""

from core.formats.limits import past

_MOST_LINES = 10_000
_MOST_CHARACTERS = 4_000_000  # the largest board fits as CSV, or as a list of lists of numbers
_THE_REST = "besides plain rows such as 01#F, it"


def check_lines(count: int) -> None:
    if count > _MOST_LINES:
        raise past(f"{_MOST_LINES:,} lines", subject=_THE_REST)


def check_characters(count: int) -> None:
    if count > _MOST_CHARACTERS:
        raise past(f"{_MOST_CHARACTERS:,} characters", subject=_THE_REST)
