"""Textual's terminal driver, made to survive what real terminals do."""

import os
import select
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from time import monotonic
from typing import Any

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from app.tui.compat.mouse_reports import MouseReports

_STANDARD_OUTPUT = 1
_POLL_SECONDS = 0.1
_ESCAPE_SECONDS = 0.03
_DRAIN_QUIET_SECONDS, _DRAIN_MOST_SECONDS = 0.05, 0.5


class PosixDriver(LinuxDriver):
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

    def stop_application_mode(self) -> None:
        self._started = False
        super().stop_application_mode()

    def _sigtstp_application(self, *_: object) -> None:
        """A signal may interrupt anything, so the event loop does the work, and stops the clock first."""

        def suspend() -> None:
            self._app.app_suspend_signal.publish(self._app)
            LinuxDriver._sigtstp_application(self)

        self._loop.call_soon_threadsafe(suspend)

    def _sigcont_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(super()._sigcont_application)

    def write(self, data: str) -> None:
        """Not through Textual's writer thread, which is slower and hangs if the terminal closes."""
        left = data.encode(self._encoding, "replace")
        with suppress(OSError):
            while left:
                select.select([], [_STANDARD_OUTPUT], [])
                left = left[os.write(_STANDARD_OUTPUT, left) :]

    def process_message(self, message: Message) -> None:
        self._down_buttons.clear()  # or Textual invents a release for a lost one, and that would reveal
        super().process_message(message)

    def run_input_thread(self) -> None:
        parser, reports = XTermParser(), MouseReports()
        decode = getincrementaldecoder("utf-8")("ignore").decode
        escape_pending = False
        while not self.exit_event.is_set():
            data = self._read(_ESCAPE_SECONDS if reports.waiting or escape_pending else _POLL_SECONDS)
            if data == b"":
                self._loop.call_soon_threadsafe(self._app.exit)  # the terminal has closed
                return
            text = decode(reports.flush() if data is None else reports.mend(data))
            escape_pending = text.endswith("\x1b")
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(message)
        # Reports that are still on their way would otherwise land at the shell's prompt.
        deadline = monotonic() + _DRAIN_MOST_SECONDS
        while self._read(_DRAIN_QUIET_SECONDS) and monotonic() < deadline:
            pass

    def _read(self, seconds: float) -> bytes | None:
        """None if nothing came in time."""
        try:
            return os.read(self.fileno, 4096) if select.select([self.fileno], [], [], seconds)[0] else None
        except OSError:
            return b""
