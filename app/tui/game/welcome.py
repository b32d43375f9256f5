"""What stands under the board before the first reveal."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.jobs import Job, JobSlot
from app.store.experience import DRILL_LOG, is_first_launch
from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph

_WIDTH_FOR_THE_OFFER = 56


class WelcomeText:
    """Says how to play, offers the lessons until the first move ever, and reminds a learner to practise."""

    def __init__(self, context: Context, board: BoardView, panel: Panel, data_folder: Path) -> None:
        self._context = context
        self._board = board
        self._panel = panel
        self._data_folder = data_folder
        self.offers_lessons = is_first_launch(data_folder)
        self.reminder = ""
        self._reminder_job = JobSlot(context.jobs)
        self._log_size = 0  # of the drill log, when it was last read

    def refresh_reminder(self, changed: Callable[[], None]) -> None:
        """Read the drill log in the background if it has changed, and then call `changed`."""

        def read(_: Job) -> str:
            from app.play.drills.reminder import practice_reminder  # noqa: PLC0415 (it is slow)

            return practice_reminder(self._data_folder)

        def show(reminder: str) -> None:
            self.reminder = reminder
            changed()

        with suppress(OSError):
            size = (self._data_folder / DRILL_LOG).stat().st_size
            if size != self._log_size:
                self._log_size = size
                self._reminder_job.start(read, show)

    def refresh_lesson_offer(self) -> None:
        """Withdraw the offer if the player has made a move by now, in another game or in a drill."""
        self.offers_lessons = self.offers_lessons and is_first_launch(self._data_folder)

    def paragraphs(self) -> list[Paragraph]:
        if self._panel.in_low_window:
            return self._lesson_offer(lines_above=0)
        key = self._context.keymap.key_label
        how = f"Click or {key('reveal')} reveals. Right-click or {key('flag')} flags."
        return [[Span(how, "muted")], *self._lesson_offer(lines_above=1)]

    def _lesson_offer(self, lines_above: int) -> list[Paragraph]:
        """Return the offer of lessons or the reminder, unless its line would cost the board any room."""
        key = self._context.keymap.key_label("drills")
        has_offer = self.offers_lessons or self.reminder
        if not (has_offer and key and self._board.fit.has_room_for_lines(lines_above + 1)):
            return []
        if self.reminder:
            way_in = [Span(key, "key", "drills"), Span(" opens the course.", "muted", "drills")]
            return [[Span(f"{self.reminder}. ", "muted", "drills"), *way_in]]
        is_wide = self._panel.text_width >= _WIDTH_FOR_THE_OFFER
        offer = " starts five short lessons." if is_wide else " teaches it."
        clickable = [Span(key, "key", "drills"), Span(offer, "muted", "drills")]
        return [[Span("New to Minesweeper? ", "muted"), *clickable]]
