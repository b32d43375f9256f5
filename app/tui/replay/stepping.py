"""The keys that move through a timeline."""

from collections.abc import Callable

from app.tui.replay.playback import Playback
from app.wording.clicks import cell_of
from core.grid import Cell

_JUMP = 10


class Stepping:
    """A part of a page that plays a timeline. It calls `arrived` each time that it has moved."""

    ACTIONS = (
        *("step_back", "step_forward", "jump_back", "jump_forward"),
        *("to_start", "to_end", "slower", "faster"),
    )

    def __init__(self, playback: Playback, arrived: Callable[[], None]) -> None:
        self.timeline = playback.timeline
        self._playback, self._arrived = playback, arrived

    @property
    def cursor(self) -> Cell | None:
        """The cell of the move just made or, while it stands still, of the next."""
        timeline = self.timeline
        shows_last_move = timeline.place > 0 and (self._playback.playing or timeline.coming is None)
        change = timeline.changes[timeline.place - 1] if shows_last_move else timeline.coming
        return cell_of(change.move) if change else None

    def go_to(self, place: int, time_ms: int | None = None) -> None:
        self._playback.seek(place, time_ms)
        self._arrived()

    def action_step_back(self) -> None:
        self.go_to(self.timeline.place - 1)

    def action_step_forward(self) -> None:
        self.go_to(self.timeline.place + 1)

    def action_jump_back(self) -> None:
        self.go_to(self.timeline.place - _JUMP)

    def action_jump_forward(self) -> None:
        self.go_to(self.timeline.place + _JUMP)

    def action_to_start(self) -> None:
        self.go_to(0)

    def action_to_end(self) -> None:
        self.go_to(len(self.timeline.changes))

    def action_slower(self) -> None:
        self._playback.change_speed(-1)

    def action_faster(self) -> None:
        self._playback.change_speed(1)
