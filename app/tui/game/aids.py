"""The aids that change how the game's board looks, and the keys of the pencil."""

from app.play.games_in_play import GamesInPlay
from app.tui.board.lines import Overlay
from app.tui.board.view import BoardView
from app.tui.widgets.page import Page
from app.wording.game import why_no_pencil
from core.grid import Cell
from core.symbols import UNOPENED


class Aids:
    """A part of the game screen."""

    def __init__(self, page: Page, board: BoardView, in_play: GamesInPlay) -> None:
        self._page, self._board, self._in_play = page, board, in_play

    def added_to(self, overlay: Overlay) -> Overlay:
        """A finished board is shown as it is, since the verdict speaks of its true numbers."""
        preferences, session = self._page.context.preferences, self._in_play.current
        if session.snapshot.over:
            return overlay
        return overlay._replace(
            dims=preferences.dim_finished,
            counts_down=preferences.count_down,
            pencil=session.pencil.marks if preferences.pencil else None,
        )

    def pencil_in(self, cell: Cell) -> None:
        session = self._in_play.current
        if session.snapshot[cell] in UNOPENED:
            session.pencil.cycle(cell)
            self._page.panel.clear_notices()
        else:
            self._page.panel.notice(why_no_pencil(cell, session.snapshot), "muted")

    def action_pencil(self) -> None:
        if self._can_pencil() and self._board.show_cursor():
            self.pencil_in(self._board.cursor)

    def action_erase(self) -> None:
        if self._can_pencil():
            self._in_play.current.pencil.clear()
            self._page.panel.clear_notices()

    def _can_pencil(self) -> bool:
        page, session = self._page, self._in_play.current
        if not page.context.preferences.pencil:
            key = page.keymap.first("preferences")
            page.panel.notice(f"Pencil marks are off. Turn them on in the preferences ({key}).", "muted")
            return False
        return not (session.paused or session.snapshot.over)
