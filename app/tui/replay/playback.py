"""Playing a timeline at the game's own pace, or faster or slower."""

from collections.abc import Callable, Sequence
from time import perf_counter

from textual.geometry import clamp

from core.grid import Cell
from core.records.timeline import Timeline

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class Playback:
    """The clock of a replay, which moves a timeline along while it is playing."""

    def __init__(self, timeline: Timeline, clock: Callable[[], float] = perf_counter) -> None:
        self.timeline = timeline
        self.speed: float = 1
        self._clock = clock
        self._time_ms = 0.0
        self._playing_since: float | None = None

    @property
    def playing(self) -> bool:
        return self._playing_since is not None

    @property
    def time_ms(self) -> int:
        return int(self._time_ms)

    def play(self) -> None:
        """Start playing, from the beginning if the timeline is at its end."""
        if self.timeline.next_change is None:
            self.seek(0)
        self._playing_since = self._clock()

    def play_or_stop(self) -> None:
        if self.playing:
            self.stop()
        else:
            self.play()

    def stop(self) -> None:
        self._playing_since = None

    @property
    def between_moves(self) -> bool:
        """Whether it is playing, or stands in the middle of a wait."""
        return self.playing or self.time_ms != self.timeline.snapshot.time_ms

    @property
    def pointer(self) -> Cell | None:
        """The cell that the player's pointer was on, where the game has a track."""
        record = self.timeline.record
        coming = self.timeline.next_change
        if coming is None or not self.between_moves:
            return None
        ms_to_go = coming.after.time_ms - self.time_ms
        cell = record.track.cell_at(record.events[coming.event].at_ms - ms_to_go)
        return cell if cell and record.settings.grid.contains(cell) else None

    def seek(self, place: int, time_ms: int | None = None) -> None:
        """Stop after `place` moves: at the time of the last one, or at `time_ms` in the wait for the next."""
        self.stop()
        snapshot = self.timeline.seek(place)
        self._time_ms = snapshot.time_ms if time_ms is None else time_ms

    def change_speed(self, by: int) -> None:
        """Go up or down the list of speeds by so many steps, stopping at its ends."""
        index = _SPEEDS.index(self.speed) + by
        self.speed = _SPEEDS[clamp(index, 0, len(_SPEEDS) - 1)]

    def advance(self) -> None:
        """Make every move whose time has come."""
        if self._playing_since is None:
            return
        now = self._clock()
        timeline = self.timeline
        self._time_ms += 1000 * self.speed * (now - self._playing_since)
        self._playing_since = now
        place = timeline.move_number
        while place < len(timeline.changes) and timeline.changes[place].after.time_ms <= self._time_ms:
            place += 1
        timeline.seek(place)
        if timeline.next_change is None:
            self.seek(place)


def next_place(places: Sequence[int], place: int, *, backwards: bool) -> int:
    """Return the first of the sorted `places` after `place`, or before it, wrapping round at the end."""
    if backwards:
        return max((at for at in places if at < place), default=places[-1])
    return min((at for at in places if at > place), default=places[0])
