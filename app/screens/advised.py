"""A board that the player can ask about."""

from app.adviser import Adviser
from app.jobs import Jobs
from app.screens.board_screen import BoardScreen
from app.widgets.bar import Bar
from app.widgets.mouse_board import MouseBoard
from core.record import Note


class AdvisedScreen(BoardScreen):
    def __init__(self, jobs: Jobs, board: MouseBoard, top_bar: Bar | None = None) -> None:
        super().__init__(board, top_bar)
        self.adviser = Adviser(jobs, board.snapshot, self._advised)

    def note_help(self, note: Note) -> None:
        """Help of this kind has just come on view."""

    def action_hint(self) -> None:
        self.adviser.ask(self.board.cursor)

    def action_odds(self) -> None:
        self.adviser.want_odds(not self.adviser.odds_wanted)

    def on_unmount(self) -> None:
        self.adviser.want_odds(False)

    def _advised(self, note: Note | None) -> None:
        if note:
            self.note_help(note)
        self.show_where(self.adviser.step)
        self.redraw()
