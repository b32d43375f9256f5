"""The base of the replay screen: a board that plays a timeline, and the keys that move through it."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from textual.timer import Timer

from app.tui.board.view import BoardView
from app.tui.replay.playback import Playback
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar
from app.tui.widgets.page import Context, Page
from app.wording.clicks import cell_of
from app.wording.game import move_name
from core.records.timeline import Timeline

_FRAME_SECONDS = 1 / 30
_JUMP = 10


class PlaybackPage(Page):
    """A page that plays a timeline on a board, with keys to step, jump and change speed."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *Page.ACTIONS,
        *("watch", "step_back", "step_forward", "jump_back", "jump_forward"),
        *("to_start", "to_end", "slower", "faster"),
    )

    def __init__(self, context: Context, timeline: Timeline) -> None:
        super().__init__(context)
        self.timeline = timeline
        self.playback = Playback(timeline)
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(timeline.snapshot, context)

    @property
    def needs_frames(self) -> bool:
        """Whether what is shown changes with no input."""
        return self.playback.playing

    def go_to(self, place: int, time_ms: int | None = None) -> None:
        """Stop after `place` moves, or at `time_ms` in the wait for the next one, and redraw."""
        self.playback.seek(place, time_ms)
        self.place_changed()
        self.redraw()

    def place_changed(self) -> None:
        """Update the page after the timeline has moved, started or stopped.

        The cursor goes to the move just made or, while the timeline stands still, to the next.
        """
        timeline = self.timeline
        shows_last_move = timeline.move_number > 0 and (self.playback.playing or timeline.next_change is None)
        change = timeline.changes[timeline.move_number - 1] if shows_last_move else timeline.next_change
        if change and (cell := cell_of(change.move)):
            self.board.place_cursor(cell)

    def next_move_in_words(self) -> list[Span]:
        """Return "Next:" and the name of the coming move, or nothing at the end of the game."""
        coming = self.timeline.next_change
        snapshot = self.timeline.snapshot
        return [Span("Next: ", "muted"), Span(f"{move_name(coming.move, snapshot)}.")] if coming else []

    def on_mount(self) -> None:
        self._frame_timer.resume()

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self.playback.stop()

    def action_watch(self) -> None:
        self.playback.play_or_stop()
        self._frame_timer.resume()
        self.place_changed()

    def action_step_back(self) -> None:
        self.go_to(self.timeline.move_number - 1)

    def action_step_forward(self) -> None:
        self.go_to(self.timeline.move_number + 1)

    def action_jump_back(self) -> None:
        self.go_to(self.timeline.move_number - _JUMP)

    def action_jump_forward(self) -> None:
        self.go_to(self.timeline.move_number + _JUMP)

    def action_to_start(self) -> None:
        self.go_to(0)

    def action_to_end(self) -> None:
        self.go_to(len(self.timeline.changes))

    def action_slower(self) -> None:
        self.playback.change_speed(-1)

    def action_faster(self) -> None:
        self.playback.change_speed(1)

    @cached_property
    def _frame_timer(self) -> Timer:
        return self.set_interval(_FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        before = self.timeline.move_number, self.playback.playing
        self.playback.advance()
        if (self.timeline.move_number, self.playback.playing) != before:
            self.place_changed()
        if not self.needs_frames:
            self._frame_timer.pause()
        self.redraw()
