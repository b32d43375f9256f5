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

from app.tui.compat.driver import DriverMixin
from app.tui.terminal.painter import Painter

_REPLY_TIMEOUT_SECONDS = 4  # the terminal's reply to a status query may have been lost
_LAYOUT_SECONDS = 0.05  # Textual lays out a resized window within this time, if it does at all
_MIN_HEIGHT = 6  # in a lower window, widgets lie over each other
_SHORT_FRAME = 300  # characters that any terminal draws without tearing
_BEGIN_SYNCHRONIZED_OUTPUT = "\x1b[?2026h"
_END_SYNCHRONIZED_OUTPUT = "\x1b[?2026l"


class PaintedApp(App[None]):
    """An application that sends only what has changed, in no more frames than the terminal can take."""

    _frame_is_scheduled = False
    _reply_timeout: TimerHandle | None = None

    def __init__(self, *, ansi_color: bool = False) -> None:
        super().__init__(ansi_color=ansi_color)
        # Otherwise every screen gets widgets for tooltips and notifications, which Sapper never shows.
        self._disable_tooltips = True
        self._disable_notifications = True

    @cached_property
    def painter(self) -> Painter:
        colour_system = COLOR_SYSTEMS.get(self.console.color_system or "", ColorSystem.TRUECOLOR)
        return Painter(colour_system)

    @property
    def terminal(self) -> DriverMixin | None:
        """The driver of the real terminal, or None in a test."""
        return self._driver if isinstance(self._driver, DriverMixin) else None

    def can_paint_directly(self, screen: Screen[Any]) -> bool:
        """Return whether the terminal shows this screen as it was last laid out, with nothing over it."""
        is_laid_out = self.is_running and not self._batch_count and screen.outer_size == self.size
        return is_laid_out and self.size.height >= _MIN_HEIGHT and self.screen_stack[-1:] == [screen]

    def schedule_frame(self) -> None:
        """Send one frame for all that is painted in this turn of the event loop."""
        if not self._frame_is_scheduled:
            self._frame_is_scheduled = True
            get_running_loop().call_soon(self._send_frame)

    def repaint_all(self) -> None:
        """Send the whole screen again, whatever the terminal is thought to show."""
        self.painter.invalidate()
        self.schedule_frame()

    def prepare_to_exit(self) -> None:
        """Send no more frames: the terminal may be the shell's already. A signal handler may call this."""
        if isinstance(self._driver, DriverMixin):
            self._driver.prepare_to_exit()

    def on_resize(self) -> None:
        """Repaint everything: a terminal may drop or move what it shows, even if its size ends the same."""
        self.painter.invalidate()
        get_running_loop().call_later(_LAYOUT_SECONDS, self.schedule_frame)

    def on_terminal_caught_up(self) -> None:
        self._send_frame()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is None or self._batch_count or self.is_headless:
            return
        self.painter.resize(screen.outer_size)
        for x, y, strip in _strips_of(renderable):
            self.painter.draw(x, y, strip)
        self._send_frame()

    def _send_frame(self) -> None:
        self._frame_is_scheduled = False
        driver = self._driver
        if driver is None or not self.is_running or self.is_headless:
            return
        if isinstance(driver, DriverMixin) and not (driver.has_terminal and self._has_room(driver)):
            return
        # An input method shows what is being composed at the terminal's hidden cursor.
        cursor = self.cursor_position if self.screen_stack and self.focused else None
        frame = self.painter.frame(cursor)
        if self.painter.pictures and self.painter.pictures.has_more:
            self.schedule_frame()
        if not frame:
            return
        if len(frame) > _SHORT_FRAME and self._sync_available:
            frame = _BEGIN_SYNCHRONIZED_OUTPUT + frame + _END_SYNCHRONIZED_OUTPUT
        if isinstance(driver, DriverMixin):
            driver.writer.send_frame(frame)
        else:
            driver.write(frame)
            driver.flush()

    def _has_room(self, driver: DriverMixin) -> bool:
        """Return whether the terminal can take a frame. While it cannot, a timeout runs for its reply."""
        has_room = driver.writer.has_room()
        if has_room and self._reply_timeout:
            self._reply_timeout.cancel()
            self._reply_timeout = None
        elif not has_room and not self._reply_timeout:
            give_up = driver.writer.stop_expecting_replies
            self._reply_timeout = get_running_loop().call_later(_REPLY_TIMEOUT_SECONDS, give_up)
        return has_room


def render_screen(app: App[None]) -> list[Strip]:
    """Return each line as Textual would draw it now."""
    return app.screen._compositor.render_strips()


def _strips_of(update: RenderableType) -> Iterator[tuple[int, int, Strip]]:
    """Yield each strip of one of Textual's screen updates, after its x and y."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
    elif isinstance(update, ChopsUpdate):
        for y in {y for y, _, _ in update.spans}:
            for x, strip in update.chops[y].items():
                if strip is not None:
                    yield x, y, strip
