"""Parses the dates in other programs' replays. A date with no zone is the player's local time."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEARS = range(1980, 2200)  # a date outside them comes from a field that was never filled in

_CLOCK = r"(?:[ .,T]+(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?(?:[:.]\d+)?)?"
_DAY_FIRST = r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})" + _CLOCK  # as Arbiter writes it
_YEAR_FIRST = r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)" + _CLOCK
_MICROSECONDS_BY_LENGTH = {9: 10**6, 10: 10**6, 13: 1000, 16: 1}  # seconds since 1970, or finer


def from_microseconds(microseconds: int) -> datetime | None:
    """Return the moment that long after the start of 1970, or None if its year is implausible."""
    with suppress(OverflowError):
        return _if_plausible(_EPOCH + timedelta(microseconds=microseconds))
    return None


def parse_date(text: str) -> datetime | None:
    """Return the date in the text, or None if there is none or it is ambiguous, as 3/4/2020 is.

    >>> print(parse_date("17.4.2018.19:45:57:5503"), parse_date("1379586811"), sep=" | ")
    2018-04-17 19:45:57 | 2013-09-19 10:33:31+00:00
    """
    with suppress(ValueError, OverflowError):
        if text.isdigit() and len(text) in _MICROSECONDS_BY_LENGTH:
            return from_microseconds(int(text) * _MICROSECONDS_BY_LENGTH[len(text)])
        match = re.fullmatch(_DAY_FIRST, text) or re.fullmatch(_YEAR_FIRST, text)
        if match:
            year, month, day, hour, minute, second = (
                int(match[part] or 0) for part in ("year", "month", "day", "hour", "minute", "second")
            )
            return _if_plausible(datetime(year, month, day, hour, minute, second))
        date = datetime.fromisoformat(text.upper())
        return _if_plausible(date.astimezone(UTC) if date.tzinfo else date)
    return None


def _if_plausible(date: datetime) -> datetime | None:
    """Return the date, or None if its year is implausible for a game."""
    return date if date.year in _YEARS else None
