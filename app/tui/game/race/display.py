"""The part of the game screen that shows a race. It is made only when there is one."""

from collections.abc import Callable

from textual.geometry import Size

from app.jobs import JobSlot
from app.play.session import Session
from app.tui.board.renderer import Overlay
from app.tui.board.tiles import Highlight
from app.tui.board.view import BoardView
from app.tui.game.race import bars
from app.tui.game.race.ghost_board import GhostBoard, GhostPlacement, arrange_boards, ghost_placement
from app.tui.game.race.report import RaceDialog
from app.tui.theme.look import Role, Span
from app.tui.widgets.bar import BarItem, key_item
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph
from app.tui.widgets.timer import OneShotTimer
from app.wording import race as words
from core.coach.race.comparison import RaceComparison, compare_with_ghost
from core.coach.race.standing import Race
from core.grid import Cell
from core.records.record import Note
from core.snapshot import Snapshot

_FRAME_SECONDS = 0.1
_RANKS_AFTER_A_RACE = {"menu": 0, "help": -1, "quit": 1}  # in the key bar
_MAX_HIGHLIGHTED_AREA = 10_000  # cells; a part of a larger board is more than a window shows


class RaceDisplay:
    """Adds a race's bars, highlights, keys and ghost board to the game screen.

    The screen calls `redraw` whenever it redraws itself, and `close` when another game is current.
    """

    def __init__(
        self, context: Context, board: BoardView, panel: Panel, session: Session, changed: Callable[[], None]
    ) -> None:
        assert session.race
        self.race: Race = session.race
        self._context = context
        self._board = board
        self._panel = panel
        self._session = session
        self._changed = changed
        self._ghost_board: GhostBoard | None = None
        self._wants_ghost_board = False
        self._arranged_for: tuple[GhostPlacement | None, Size] | None = None
        self._frame_timer = OneShotTimer(board)
        self._comparison_job = JobSlot(context.jobs)
        self._compared: Snapshot | None = None
        self._comparison: RaceComparison | None = None
        self._highlights: dict[Cell, Highlight] = {}
        if self.race.waits_for_start:
            board.show(session.snapshot)
            board.place_cursor(self.race.ghost.start_cells[-1])

    def redraw(self) -> None:
        session = self._session
        self._place_ghost_board()
        if self._ghost_board:
            if session.game.clock_started and not session.helped:  # it gives cells away
                session.note_help(Note.HINT)
            self._ghost_board.show_moment(self._time_ms, hidden=session.paused)
        end = session.snapshot if session.snapshot.over else None
        if end is not self._compared:
            self._compare(end)
        if session.ticking:
            self._frame_timer.start(_FRAME_SECONDS, self._changed)

    def close(self) -> None:
        self._comparison_job.cancel()
        self._frame_timer.cancel()
        self._wants_ghost_board = False
        self._place_ghost_board()

    def overlay(self, usual: Overlay) -> Overlay:
        """Return highlights on the start or, after a win, on the deciding part, or else `usual`."""
        if self.race.waits_for_start:
            return Overlay(
                dict.fromkeys(self.race.ghost.start_cells, "safe"),
                unnamed_highlights=self._panel.in_low_window,
            )
        return Overlay(self._highlights) if self._highlights else usual

    def paragraphs(self, others: list[Paragraph]) -> list[Paragraph]:
        """Return the panel's words during play, given what they would be with no race."""
        session = self._session
        if not session.game.clock_started:
            if self._panel.in_low_window:
                return [[Span(words.brief_invitation(self.race), "muted")]]
            others = [[Span(words.invitation(self.race, self._context.keymap.key_label("reveal")), "muted")]]
        elif others and self._panel.in_low_window:
            return others
        standing = self.race.standing(self._time_ms)
        width = self._panel.text_width
        if len(others) > 1 or not self._has_room_for_two_lines():
            return [*others, *bars.side_by_side_bars(standing, width)]
        return [*others, *bars.stacked_bars(self.race.ghost, standing, width)]

    def result_paragraphs(
        self, figures: list[Paragraph], loss_paragraphs: list[Paragraph]
    ) -> list[Paragraph]:
        """Return the outcome, with a loss's verdict or a win's deciding parts and figures."""
        race = self.race
        won = self._session.snapshot.state == "won"
        role: Role = "good" if won and (race.margin_ms or 0) >= 0 else "warn"
        outcome = [Span(words.outcome(race, helped=self._session.helped), role)]
        if self._panel.in_low_window:
            return [outcome]
        if not won:
            return [outcome, *loss_paragraphs]
        return [outcome, [Span(words.won_and_lost(self._comparison) if self._comparison else "")], *figures]

    def keys(self, others: list[BarItem]) -> list[BarItem]:
        """Return the key bar's items, given what they would be with no race."""
        keymap = self._context.keymap
        again = key_item(keymap, "retry", "Race again")
        if self._session.snapshot.over:
            rest = [
                item._replace(rank=_RANKS_AFTER_A_RACE.get(item.action, item.rank + 2))
                for item in others
                if item.action != "retry"
            ]
            return [key_item(keymap, "race_report"), again, *rest]
        # In a race, the next game that a player wants is the same race.
        keys = [again._replace(rank=item.rank) if item.action == "restart" else item for item in others]
        return [key_item(keymap, "ghost", rank=1), *keys] if self._placement() else keys

    def toggle_ghost_board(self) -> None:
        if self._placement():
            self._wants_ghost_board = not self._wants_ghost_board
        else:
            self._panel.notice("The ghost's board needs a larger window.")

    async def open_report(self) -> None:
        if self._comparison is None:
            self._panel.notice("Finish the race first.")
        else:
            dialog = RaceDialog(self._context, self.race, self._session.record, self._comparison)
            await self._board.app.push_screen(dialog)

    @property
    def _time_ms(self) -> int | None:
        return self._session.elapsed_ms if self._session.game.clock_started else None

    def _has_room_for_two_lines(self) -> bool:
        board = self._board
        return not self._panel.in_low_window or (board.view.whole and board.fit.has_same_layout_with(2, 1))

    def _placement(self) -> GhostPlacement | None:
        return ghost_placement(self._board.fit)

    def _place_ghost_board(self) -> None:
        """Add, move or remove the ghost's board, as the player's wish and the window's size require."""
        place = self._placement() if self._wants_ghost_board else None
        if place and self._ghost_board is None:
            self._ghost_board = GhostBoard(self._context, self.race.ghost)
            self._board.screen.mount(self._ghost_board, after=self._board)
            self._ghost_board.window_resized()
        elif self._ghost_board and not place:
            self._ghost_board.display = False  # its removal takes a moment
            self._ghost_board.remove()
            self._ghost_board = None
        if (place, self._board.app.size) != self._arranged_for:
            self._arranged_for = place, self._board.app.size
            arrange_boards(self._board.screen, self._board.fit, place)

    def _compare(self, end: Snapshot | None) -> None:
        """Start comparing the finished game with the ghost's. None means that a loss was undone."""
        self._comparison_job.cancel()
        self._compared = end
        self._comparison = None
        self._highlights = {}
        if end:
            record = self._session.record
            self._comparison_job.start(
                lambda job: compare_with_ghost(record, self.race.ghost, job.check), self._on_compared
            )

    def _on_compared(self, comparison: RaceComparison) -> None:
        self._comparison = comparison
        end = self._session.snapshot
        part = comparison.deciding
        if (
            part
            and words.won_and_lost(comparison)
            and end.state == "won"
            and end.grid.area <= _MAX_HIGHLIGHTED_AREA
        ):
            self._highlights = dict.fromkeys(part.cells, "area")
        self._changed()
