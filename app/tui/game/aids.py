"""The aids that change how the game's board looks, and the keys of the pencil."""

from app.play.games_in_play import GamesInPlay
from app.tui.board.renderer import Overlay
from app.tui.board.view import BoardView
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel
from app.wording.game import why_no_pencil
from core.grid import Cell
from core.symbols import UNOPENED


class BoardAids:
    """Adds the player's chosen aids to the board's overlay, and handles the pencil's keys."""

    def __init__(self, context: Context, board: BoardView, panel: Panel, in_play: GamesInPlay) -> None:
        self._context = context
        self._board = board
        self._panel = panel
        self._in_play = in_play

    def apply_to(self, overlay: Overlay) -> Overlay:
        """Return the overlay with the aids. A finished board gets none: its verdict is about true numbers."""
        preferences = self._context.preferences
        session = self._in_play.current
        if session.snapshot.over:
            return overlay
        return overlay._replace(
            dims=preferences.dim_finished,
            counts_down=preferences.count_down,
            pencil=session.pencil.marks if preferences.pencil else None,
        )

    def cycle_pencil_mark(self, cell: Cell) -> None:
        """Change a covered cell's pencil mark to the next one, or say why the cell takes none."""
        session = self._in_play.current
        if session.snapshot[cell] in UNOPENED:
            session.pencil.cycle(cell)
            self._panel.clear_notices()
        else:
            self._panel.notice(why_no_pencil(cell, session.snapshot), "muted")

    def action_pencil(self) -> None:
        if self._can_pencil() and self._board.show_cursor():
            self.cycle_pencil_mark(self._board.cursor)

    def action_erase(self) -> None:
        if self._can_pencil():
            self._in_play.current.pencil.clear()
            self._panel.clear_notices()

    def _can_pencil(self) -> bool:
        """Return whether marks can be made now. If the pencil is off, say how to turn it on."""
        session = self._in_play.current
        if not self._context.preferences.pencil:
            key = self._context.keymap.key_label("preferences")
            self._panel.notice(f"Pencil marks are off. Turn them on in the preferences ({key}).", "muted")
            return False
        return not (session.paused or session.snapshot.over)
