"""The moves that a player waited longest for."""

from itertools import pairwise
from statistics import median

from core.records.timeline import Timeline

_MAX_SLOW_SPOTS = 10
_SLOW_FACTOR = 2


def slow_spots(timeline: Timeline) -> list[int]:
    """Return the places in the timeline at which the longest unusual pauses began, in the game's order."""
    times = [0, *(change.after.time_ms for change in timeline.changes)]
    waits = {place: end - start for place, (start, end) in enumerate(pairwise(times)) if end > start}
    usual = median(waits.values()) if waits else 0
    slow = [place for place, ms in waits.items() if ms >= _SLOW_FACTOR * usual]
    slow.sort(key=lambda place: -waits[place])
    return sorted(slow[:_MAX_SLOW_SPOTS])
