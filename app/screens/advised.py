"""A board that the player can ask about."""

from collections.abc import Callable

from app.adviser import Adviser
from app.jobs import Jobs
from app.screens.board_screen import BoardScreen
from app.widgets.bar import Bar
from core.moves import Move
from core.record import Note
from core.snapshot import Snapshot


class AdvisedScreen(BoardScreen):
    def __init__(
        self,
        jobs: Jobs,
        snapshot: Snapshot,
        play: Callable[[Move], None] | None = None,
        top: Bar | None = None,
    ) -> None:
        super().__init__(snapshot, play, top)
        self.adviser = Adviser(jobs, snapshot, self._advised)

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
