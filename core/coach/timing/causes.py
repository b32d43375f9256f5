"""What a player's time is spent on, and a game's time divided among those causes."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from core.solver.proofs.proof import Pattern


class Activity(Enum):
    """What a player does besides reading a pattern. The values are keys in JSON and in stored reviews."""

    SEARCHING = "searching"  # for an easy move in another part of the board
    GUESSING = "guessing"
    TRAVELLING = "travelling"  # to the next cell, and clicking it
    FLAGGING = "flagging"
    INEFFECTIVE = "wasted clicks"  # clicks that opened nothing and flagged no new mine


Cause = Pattern | Activity
CAUSES: tuple[Cause, ...] = (*Pattern, *Activity)
HAND_CAUSES = (Activity.TRAVELLING, Activity.FLAGGING, Activity.INEFFECTIVE)  # every other cause is thought


def cause_key(cause: Cause) -> str:
    """Return the name that scripts and stored reviews know a cause by.

    >>> cause_key(Pattern.ONE_TWO), cause_key(Activity.FLAGGING)
    ('reading 1-2', 'flagging')
    """
    return f"reading {cause.value}" if isinstance(cause, Pattern) else cause.value


class TimeSpan(NamedTuple):
    """A stretch of the game's time with one cause."""

    start_ms: int
    ms: int
    cause: Cause


@dataclass(frozen=True, kw_only=True)
class Timing:
    """Where a game's time went. The spans follow one another with no gap, from 0 to the game's time."""

    spans: tuple[TimeSpan, ...]
    moves: dict[Cause, int]  # how many moves each pattern proved, and how many were guesses or searched for
    tracked: bool  # whether travel was taken from the pointer's track, and not estimated from distances

    @property
    def ms_by_cause(self) -> dict[Cause, int]:
        """Whole milliseconds for every cause, which add up to the game's time."""
        totals = dict.fromkeys(CAUSES, 0)
        for span in self.spans:
            totals[span.cause] += span.ms
        return totals

    def between(self, start_ms: int, end_ms: int) -> Counter[Cause]:
        """Return the time by cause from one click to a later one."""
        first = bisect_left(self.spans, start_ms, key=lambda span: span.start_ms)
        last = bisect_left(self.spans, end_ms, key=lambda span: span.start_ms)
        totals: Counter[Cause] = Counter()
        for span in self.spans[first:last]:
            totals[span.cause] += span.ms
        return totals
