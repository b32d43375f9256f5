"""Textual's driver for Linux and macOS, made to survive what real terminals do."""

import os
import select
import sys
from time import monotonic
from typing import Any

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from app.tui.compat.driver import CarefulDriver
from app.tui.compat.terminal_input import ESCAPE_SECONDS

_STANDARD_OUTPUT = 1
_POLL_SECONDS = 0.1
_DRAIN_QUIET_SECONDS, _DRAIN_MOST_SECONDS = 0.05, 1
_ASK_FOR_NAME = "\x1b[>0q"
_MOUSE_IN_CHARACTERS = "\x1b[?1016l\x1b[?1006h"  # another program may have left it in pixels
# Textual's own flags of the Kitty keyboard protocol, and the one that adds each key's place.
_KEYS_WITH_PLACES, _KEYS_AS_BEFORE = "\x1b[>29u", "\x1b[<u"


class PosixDriver(CarefulDriver, LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._encoding = sys.stdout.encoding
        self._started = False

    def start_application_mode(self) -> None:
        if self._started:  # after a plain SIGSTOP, when the shell may have changed the terminal's mode
            self.suspend_application_mode()
            self._must_signal_resume = True
        self.attrs_before = None
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._started = self.attrs_before is not None
        if self._started:
            self.write(_MOUSE_IN_CHARACTERS)
            if not constants.DISABLE_KITTY_KEY:
                self.write(_KEYS_WITH_PLACES)
            if os.environ.get("TERM", "").startswith(("tmux", "screen")):  # it may be at the far end of ssh
                self.write(_ASK_FOR_NAME)

    def stop_application_mode(self) -> None:
        if self._started:
            self.write(f"\x1b[0m{_KEYS_AS_BEFORE}")
        self._started = False
        super().stop_application_mode()
        self.finish_writing()

    def _sigtstp_application(self, *_: object) -> None:
        """A signal may interrupt anything, so the event loop does the work, and stops the clock first."""

        def suspend() -> None:
            self._app.app_suspend_signal.publish(self._app)
            LinuxDriver._sigtstp_application(self)

        self._loop.call_soon_threadsafe(suspend)

    def _sigcont_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(super()._sigcont_application)

    def write_and_wait(self, text: str) -> None:
        left = text.encode(self._encoding, "replace")
        while left:
            select.select([], [_STANDARD_OUTPUT], [])  # another program may have made it non-blocking
            left = left[os.write(_STANDARD_OUTPUT, left) :]

    def run_input_thread(self) -> None:
        reader = self.new_input()
        while not self.exit_event.is_set():
            data = self._read(ESCAPE_SECONDS if reader.waiting else _POLL_SECONDS)
            if data == b"":
                self._loop.call_soon_threadsafe(self._app.exit)  # the terminal has closed
                return
            for message in reader.feed(data) if data else reader.tick():
                self.process_message(message)
        # Reports and answers that are still on their way would otherwise land at the shell's prompt.
        deadline = monotonic() + _DRAIN_MOST_SECONDS
        while monotonic() < deadline:
            if data := self._read(_DRAIN_QUIET_SECONDS):
                list(reader.feed(data))
            elif data == b"" or not self.output.expects_an_answer:
                return

    def _read(self, seconds: float) -> bytes | None:
        """None if nothing came in time."""
        try:
            return os.read(self.fileno, 4096) if select.select([self.fileno], [], [], seconds)[0] else None
        except OSError:
            return b""
