"""Sending Textual's frames, and what widgets paint between them, through the one painter."""

from asyncio import TimerHandle, get_running_loop
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, RenderableType
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip

from app.tui.compat.driver import CarefulDriver
from app.tui.terminal.painter import Painter

_LONGEST_WAIT_SECONDS = 4  # for an answer from the terminal, which may have been lost
_LAYOUT_SECONDS = 0.05  # Textual lays out a resized window within this time, if it does at all
_LEAST_HEIGHT = 6  # in a lower window, widgets lie over each other
_SHORT_FRAME = 300  # characters that any terminal draws without tearing
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"


class PaintedApp(App[None]):
    """An application whose output is only what differs, in no more frames than the terminal can take."""

    _frame_is_due = False
    _giving_up: TimerHandle | None = None

    def __init__(self, *, ansi_color: bool = False) -> None:
        super().__init__(ansi_color=ansi_color)
        # Otherwise every screen gets a widget for each, which Sapper never shows.
        self._disable_tooltips = self._disable_notifications = True

    @cached_property
    def painter(self) -> Painter:
        return Painter(COLOR_SYSTEMS.get(self.console.color_system or "", ColorSystem.TRUECOLOR))

    def shows_directly(self, screen: Screen[Any]) -> bool:
        """Whether the terminal shows this screen as it was last laid out, with nothing over it."""
        laid_out = self.is_running and not self._batch_count and screen.outer_size == self.size
        return laid_out and self.size.height >= _LEAST_HEIGHT and self.screen_stack[-1:] == [screen]

    def paint_soon(self) -> None:
        """Send one frame for all that is painted in this turn of the event loop."""
        if not self._frame_is_due:
            self._frame_is_due = True
            get_running_loop().call_soon(self._send_frame)

    def paint_everything(self) -> None:
        self.painter.forget()
        self.paint_soon()

    def prepare_to_end(self) -> None:
        """Send no more frames: the terminal may be the shell's already. A signal handler may call this."""
        if isinstance(self._driver, CarefulDriver):
            self._driver.prepare_to_end()

    def on_resize(self) -> None:
        """A terminal may drop or move what it shows, even if it ends at the size that it had."""
        self.painter.forget()
        get_running_loop().call_later(_LAYOUT_SECONDS, self.paint_soon)

    def on_terminal_caught_up(self) -> None:
        self._send_frame()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is None or self._batch_count or self.is_headless:
            return
        self.painter.fit(screen.outer_size)
        for x, y, strip in _pieces_of(renderable):
            self.painter.draw(x, y, strip)
        self._send_frame()

    def _send_frame(self) -> None:
        self._frame_is_due, driver = False, self._driver
        if driver is None or not self.is_running or self.is_headless:
            return
        if isinstance(driver, CarefulDriver) and (driver.is_ending or not self._has_room(driver)):
            return
        # An input method shows what is being composed at the terminal's hidden cursor.
        frame = self.painter.frame(self.cursor_position if self.screen_stack and self.focused else None)
        if len(frame) > _SHORT_FRAME and self._sync_available:
            frame = _BEGIN_FRAME + frame + _END_FRAME
        if frame and isinstance(driver, CarefulDriver):
            driver.output.send_frame(frame)
        elif frame:
            driver.write(frame)
            driver.flush()

    def _has_room(self, driver: CarefulDriver) -> bool:
        has_room = driver.output.has_room()
        if has_room and self._giving_up:
            self._giving_up.cancel()
            self._giving_up = None
        elif not has_room and not self._giving_up:
            give_up = driver.output.stop_expecting_answers
            self._giving_up = get_running_loop().call_later(_LONGEST_WAIT_SECONDS, give_up)
        return has_room


def whole_screen(app: App[None]) -> list[Strip]:
    """Return each line as Textual would draw it now."""
    return app.screen._compositor.render_strips()


def _pieces_of(update: RenderableType) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
    elif isinstance(update, ChopsUpdate):
        for y in {y for y, _, _ in update.spans}:
            yield from ((x, y, strip) for x, strip in update.chops[y].items() if strip is not None)
