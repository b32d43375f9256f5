"""What Sapper's drivers share, whatever the system."""

from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.message import Message

from app.tui.compat.terminal_input import TerminalInput
from app.tui.terminal.output import TerminalWriter
from app.tui.terminal.reports import CharacterSize, Report

_DRAIN_TIMEOUT_SECONDS = 0.5  # for a terminal that has stopped reading
_WHEEL_AS_ARROWS = "\x1b[?1007h"  # never reset, as most terminals have this mode on from the start


class TerminalCaughtUp(Message):
    """The terminal was behind, and can now take another frame."""


@dataclass
class TerminalAnswered(Message):
    """The terminal has said something about itself."""

    report: Report
    arrived_at: float  # by `perf_counter`


class DriverMixin(Driver):
    """Gives one of Textual's drivers Sapper's input and output. The driver must read with `create_parser`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.writer = TerminalWriter(self.write_blocking, self._post_caught_up)
        self.is_exiting = False
        self.picture_deletion = ""  # sent before the terminal goes back to the shell

    @property
    def has_terminal(self) -> bool:
        """Whether the terminal is Sapper's to draw on, and not the shell's."""
        return not self.is_exiting

    def character_size(self) -> CharacterSize | None:
        """Return the size of a character in pixels, if the system knows it."""
        return None

    def prepare_to_exit(self) -> None:
        """Note that a signal has asked the program to exit. Safe to call from a signal handler."""
        self.is_exiting = True

    def write_blocking(self, text: str) -> None:
        """Write to the terminal, however long that takes. Called on the writer's thread."""
        raise NotImplementedError

    def write(self, data: str) -> None:
        """Queue output. Textual's own writer blocks input when full, and hangs if the terminal closes."""
        self.writer.send(data)

    def create_parser(self, debug: bool = False) -> TerminalInput:
        """Return a replacement for Textual's `XTermParser`, whose signature this has."""
        return TerminalInput(self.writer.note_reply, self._post_answer)

    def process_message(self, message: Message) -> None:
        self._down_buttons.clear()  # or Textual invents a release for a lost one, and that would reveal
        super().process_message(message)

    def send_message(self, message: Message) -> None:
        """Post a message from any thread. Textual's own starts a task for each, which delays a click."""
        with suppress(RuntimeError):  # the event loop has closed
            self._loop.call_soon_threadsafe(self._app.post_message, message)

    def finish_writing(self) -> None:
        """Wait for the queued output to be written, but give up on a terminal that has stopped reading."""
        if not self.writer.drain(_DRAIN_TIMEOUT_SECONDS):
            self.reset_stalled_terminal()
            self.writer.drain(_DRAIN_TIMEOUT_SECONDS)
        self.writer.stop_expecting_replies()

    def reset_stalled_terminal(self) -> None:
        """Do what the system allows, so that the terminal is fit for the shell when it reads again."""

    def _post_caught_up(self) -> None:
        self.send_message(TerminalCaughtUp())

    def _post_answer(self, report: Report) -> None:
        self.send_message(TerminalAnswered(report, perf_counter()))


def set_mouse_reporting(app: App[Any], *, enabled: bool) -> None:
    """Turn mouse reports on or off.

    While they are off, the player can select text in the terminal, and the wheel types the arrow keys.
    """
    driver: Any = app._driver
    if not hasattr(driver, "_enable_mouse_support") or not app.is_running:
        return  # there is no terminal, or it is being left
    if enabled:
        driver._enable_mouse_support()
    else:
        driver.write(_WHEEL_AS_ARROWS)
        driver._disable_mouse_support()
