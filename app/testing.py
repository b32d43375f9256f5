"""Sapper's screen for tests: headless, and with nothing stored. See docs/library.md."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from textual import events
from textual.geometry import Offset, Region
from textual.pilot import Pilot

from app.application import SapperApp
from app.play import new_records
from app.play.games_in_play import GamesInPlay
from app.tui.board.view import BoardView
from app.tui.compat.key_names import parse_key
from app.tui.compat.painting import render_screen
from core import Cell, IllegalMove, Layout, Malformed, Settings, Snapshot
from core.errors import quoted
from core.game import settings_for

__all__ = ["Player", "play"]

_LEFT_BUTTON = 1
_MIDDLE_BUTTON = 2
_RIGHT_BUTTON = 3


class Player:
    """Clicks, presses keys and reads the screen for a test. Each method waits until its input is handled."""

    def __init__(self, pilot: Pilot[None]) -> None:
        self.pilot = pilot

    @property
    def snapshot(self) -> Snapshot:
        """The snapshot of the topmost board."""
        return self._board.snapshot

    @property
    def lines(self) -> list[str]:
        """The text of each line of the screen."""
        return [strip.text.replace("\xa0", " ") for strip in render_screen(self.pilot.app)]

    @property
    def text(self) -> str:
        """The whole screen, with each run of white space made one space."""
        return " ".join(" ".join(self.lines).split())

    async def click(self, *cells: str | Cell) -> None:
        """Left-click each cell in turn, scrolling to it first. Raise `IllegalMove` if one is out of reach."""
        await self._click(cells, _LEFT_BUTTON)

    async def middle_click(self, *cells: str | Cell) -> None:
        """Like `click`, with the middle button."""
        await self._click(cells, _MIDDLE_BUTTON)

    async def right_click(self, *cells: str | Cell) -> None:
        """Like `click`, with the right button."""
        await self._click(cells, _RIGHT_BUTTON)

    async def keys(self, *keys: str) -> None:
        """Press keys, named as in the preferences file: `f`, `?`, `space` or `ctrl+o`."""
        for key in keys:
            self._check_running()
            name = parse_key(key)
            if name is None:
                raise Malformed(f"{quoted(key)} is not a key")
            character = key if len(key) == 1 else None
            if name == "space":
                character = " "
            self.pilot.app.post_message(events.Key(name, character))
            await self._settle()

    @property
    def _board(self) -> BoardView:
        """The board of the topmost screen that has one."""
        screens = reversed(self.pilot.app.screen_stack)
        widgets = (widget for screen in screens for widget in screen.walk_children())
        return next(widget for widget in widgets if isinstance(widget, BoardView))

    async def _click(self, cells: tuple[str | Cell, ...], button: int) -> None:
        for name in cells:
            self._check_running()
            cell = Cell.parse(str(name))
            board = self._board
            if not board.snapshot.grid.contains(cell):
                raise IllegalMove(f"{cell} is off the board, which runs from {board.snapshot.grid.extent}")
            if board.screen is not self.pilot.app.screen:
                raise IllegalMove(f"{cell} cannot be clicked while another screen lies over its board")
            if not board.view.shows(cell):
                board.set_view(board.view.centred_on(cell))
            place = self._region_of(cell).offset
            widget, _ = board.screen.get_widget_at(*board.screen.size.clamp_offset(place))
            if widget is not board:
                raise IllegalMove(f"{cell} cannot be clicked, as the window has no room for the board")
            self._send(events.MouseDown, place, button)
            self._send(events.MouseUp, place, button)
            await self._settle()

    def _check_running(self) -> None:
        if self.pilot.app.return_code is not None:
            raise IllegalMove("Sapper has quit, and takes no more input")

    def _region_of(self, cell: Cell) -> Region:
        """Return where a cell is on the screen."""
        return self._board.view.region_of(cell).translate(self._board.region.offset)

    def _send(self, kind: type[events.MouseEvent], place: Offset, button: int, *, ctrl: bool = False) -> None:
        """Send a mouse event as a terminal would. Pilot's own releases are all of the left button."""
        self.pilot.app.post_message(kind(None, *place, 0, 0, button, shift=False, meta=False, ctrl=ctrl))

    async def _settle(self) -> None:
        """Wait until the screen shows the result of the last input."""
        for _ in range(3):  # the input, a job's answer, and the frame that shows it
            await self.pilot.pause(0)


@asynccontextmanager
async def play(
    board: Settings | Layout | None = None,
    *,
    start: str | None = None,
    size: tuple[int, int] = (80, 24),
    clock: Callable[[], float] | None = None,
    folder: Path | None = None,
) -> AsyncIterator[Player]:
    """Start Sapper on a board, or with None as the bare command does. `start` is a cell to reveal first.

    `clock` gives seconds in place of real time. Games and preferences last only as long as the block, unless
    a `folder` is given to keep them in. The player's own are never read or written.
    """
    if not isinstance(board, Settings | Layout | None):
        raise TypeError(f"play takes a Settings or a Layout, not a {type(board).__name__}")
    with TemporaryDirectory(prefix="sapper-") as scratch:
        in_play = GamesInPlay(Path(folder or scratch), clock)
        first = None if start is None else Cell.parse(start)
        if isinstance(board, Layout):
            in_play.begin(new_records.practice_on_layout(settings_for(board, first), board))
        elif board or first:
            settings = board or Settings()
            in_play.begin(new_records.from_settings(replace(settings, start=first or settings.start)))
        else:
            in_play.resume_or_deal()
        app = SapperApp(in_play, inline_jobs=True, preferences_folder=in_play.folder)
        app.game_screen.help_gate.has_warned = True  # a test that asks for a hint means it
        try:
            async with app.run_test(size=size) as pilot:
                await pilot.pause()
                yield Player(pilot)
        finally:
            in_play.leave()
