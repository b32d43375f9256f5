"""The part of the game screen that shows a race. It is made only when there is one."""

from collections.abc import Callable

from textual.geometry import Size

from app.jobs import JobSlot
from app.play.session import Session
from app.tui.board.lines import Overlay
from app.tui.board.tiles import Light
from app.tui.board.view import BoardView
from app.tui.game.race import bars
from app.tui.game.race.ghost_board import GhostBoard, Place, arrange, place_for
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
_LARGEST_LIT = 10_000  # cells; a part of a larger board is more than a window shows


class Racing:
    """The screen calls `redraw` whenever it redraws itself, and `close` when another game is current."""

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
        self._arranged_for: tuple[Place | None, Size] | None = None
        self._frame_timer = OneShotTimer(board)
        self._comparing = JobSlot(context.jobs)
        self._compared: Snapshot | None = None
        self._comparison: RaceComparison | None = None
        self._lights: dict[Cell, Light] = {}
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
        if (end := session.snapshot if session.snapshot.over else None) is not self._compared:
            self._compare(end)
        if session.ticking:
            self._frame_timer.start(_FRAME_SECONDS, self._changed)

    def close(self) -> None:
        self._comparing.cancel()
        self._frame_timer.cancel()
        self._wants_ghost_board = False
        self._place_ghost_board()

    def overlay(self, otherwise: Overlay) -> Overlay:
        """Light the start before the race, and after a win the part of the board that decided it."""
        if self.race.waits_for_start:
            return Overlay(
                dict.fromkeys(self.race.ghost.start_cells, "safe"), wordless_lights=self._panel.in_low_window
            )
        return Overlay(self._lights) if self._lights else otherwise

    def paragraphs(self, others: list[Paragraph]) -> list[Paragraph]:
        """Return the panel's words during play, given what they would be with no race."""
        session = self._session
        if not session.game.clock_started:
            if self._panel.in_low_window:
                return [[Span(words.brief_invitation(self.race), "muted")]]
            others = [[Span(words.invitation(self.race, self._context.keymap.first("reveal")), "muted")]]
        elif others and self._panel.in_low_window:
            return others
        standing, width = self.race.standing(self._time_ms), self._panel.text_width
        if len(others) > 1 or not self._has_room_for_two_lines():
            return [*others, *bars.one_line(standing, width)]
        return [*others, *bars.two_lines(self.race.ghost, standing, width)]

    def result(self, figures: list[Paragraph], about_the_loss: list[Paragraph]) -> list[Paragraph]:
        """The verdict on a loss takes the room that a win has for its figures and its deciding parts."""
        race, won = self.race, self._session.snapshot.state == "won"
        role: Role = "good" if won and (race.margin_ms or 0) >= 0 else "warn"
        outcome = [Span(words.outcome(race, helped=self._session.helped), role)]
        if self._panel.in_low_window:
            return [outcome]
        if not won:
            return [outcome, *about_the_loss]
        return [outcome, [Span(words.won_and_lost(self._comparison) if self._comparison else "")], *figures]

    def keys(self, others: list[BarItem]) -> list[BarItem]:
        """Return the key bar's items, given what they would be with no race."""
        keymap = self._context.keymap
        again = key_item(keymap, "retry", "Race again")
        if self._session.snapshot.over:
            rest = [
                each._replace(rank=_RANKS_AFTER_A_RACE.get(each.action, each.rank + 2))
                for each in others
                if each.action != "retry"
            ]
            return [key_item(keymap, "race_report"), again, *rest]
        # "Restart" would be taken to restart the race, but it leaves for a new board.
        keys = [again._replace(rank=each.rank) if each.action == "restart" else each for each in others]
        return [key_item(keymap, "ghost", rank=1), *keys] if self._place() else keys

    def toggle_ghost_board(self) -> None:
        if self._place():
            self._wants_ghost_board = not self._wants_ghost_board
        else:
            self._panel.notice("The ghost's board needs a larger window.")

    async def open_report(self) -> None:
        if self._comparison is None:
            self._panel.notice("That comes when the race is over.")
        else:
            dialog = RaceDialog(self._context, self.race, self._session.record, self._comparison)
            await self._board.app.push_screen(dialog)

    @property
    def _time_ms(self) -> int | None:
        return self._session.elapsed_ms if self._session.game.clock_started else None

    def _has_room_for_two_lines(self) -> bool:
        board = self._board
        return not self._panel.in_low_window or (board.view.whole and board.fitting.looks_the_same_with(2, 1))

    def _place(self) -> Place | None:
        return place_for(self._board.fitting)

    def _place_ghost_board(self) -> None:
        place = self._place() if self._wants_ghost_board else None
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
            arrange(self._board.screen, self._board.fitting, place)

    def _compare(self, end: Snapshot | None) -> None:
        """None means that a loss has been undone."""
        self._comparing.cancel()
        self._compared, self._comparison, self._lights = end, None, {}
        if end:
            record = self._session.record
            self._comparing.start(
                lambda job: compare_with_ghost(record, self.race.ghost, job.check), self._take
            )

    def _take(self, comparison: RaceComparison) -> None:
        self._comparison, end, part = comparison, self._session.snapshot, comparison.deciding
        if part and words.won_and_lost(comparison) and end.state == "won" and end.grid.area <= _LARGEST_LIT:
            self._lights = dict.fromkeys(part.cells, "area")
        self._changed()
