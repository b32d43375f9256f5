"""How far long work has come, and how long the rest will take."""

from collections.abc import Callable
from math import ceil
from time import monotonic

from app.wording.numbers import counted

_WARM_UP_SECONDS = 2.0  # the pace of less than this says little
_PAUSE_SECONDS = 20.0  # work that reports nothing for longer was put aside
_RISE = 1.3  # how far off an estimate must be before it goes up


class TimeLeft:
    """Estimates the time left from the pace so far, in round figures that do not flicker."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._start(0, clock())

    def _start(self, remaining: int, now: float) -> None:
        self._first_remaining = remaining
        self._last_remaining = remaining
        self._started = now
        self._last_call = now
        self._shown_seconds = 0

    def progress(self, activity: str, done: int, total: int, noun: str) -> str:
        """Return a line such as "Importing: 120 of 8,085 files, about 2 minutes left"."""
        return f"{activity}: {done:,} of {counted(total, noun)}{self.suffix(total - done)}"

    def suffix(self, remaining: int) -> str:
        """Return an ending such as ", about 2 minutes left", or nothing until the pace is known.

        Call it as the work goes on, with the number of items still to do.
        """
        now = self._clock()
        if remaining > self._last_remaining or now - self._last_call > _PAUSE_SECONDS:
            self._start(remaining, now)
        self._last_remaining = remaining
        self._last_call = now
        done = self._first_remaining - remaining
        elapsed = now - self._started
        if not done or not remaining or elapsed < _WARM_UP_SECONDS:
            return ""
        estimate = remaining * elapsed / done
        if not self._shown_seconds < estimate < self._shown_seconds * _RISE:
            self._shown_seconds = _round_up(estimate)
        return f", {_in_words(self._shown_seconds)} left"


def _round_up(seconds: float) -> int:
    """Return the next round time: 5 seconds, tens of seconds, minutes, and then fives of minutes."""
    if seconds <= 5:
        return 5
    if seconds <= 60:
        return 10 * ceil(seconds / 10)
    if seconds <= 600:
        return 60 * ceil(seconds / 60)
    return 300 * ceil(seconds / 300)


def _in_words(seconds: int) -> str:
    if seconds < 10:
        return "a few seconds"
    if seconds < 60:
        return f"about {seconds} seconds"
    if seconds == 60:
        return "about a minute"
    return f"about {seconds // 60} minutes"
