"""The moves that a player waited longest for."""

from itertools import pairwise
from statistics import median

from core.records.timeline import Timeline

_MOST = 10
_TIMES_THE_USUAL = 2


def slow_spots(timeline: Timeline) -> list[int]:
    """Return the places before the longest waits that are well above the game's usual, in their order."""
    times = [0, *(change.after.time_ms for change in timeline.changes)]
    waits = {place: end - start for place, (start, end) in enumerate(pairwise(times)) if end > start}
    usual = median(waits.values()) if waits else 0
    slow = [place for place, ms in waits.items() if ms >= _TIMES_THE_USUAL * usual]
    return sorted(sorted(slow, key=lambda place: -waits[place])[:_MOST])
