"""Textual's driver for Linux and macOS, made to survive what real terminals do."""

import os
import select
import signal
import sys
import termios
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from app.tui.compat.driver import CarefulDriver
from app.tui.compat.terminal_input import ESCAPE_SECONDS
from app.tui.terminal.known_terminals import terminal_in_use

assert sys.platform != "win32"  # which tells the type checker that the rest is for POSIX alone

_STANDARD_OUTPUT = 1
_POLL_SECONDS = 0.1
_WAKING_SECONDS = 5  # a job that is still running in the background by then has lost its shell
_DRAIN_QUIET_SECONDS, _DRAIN_MOST_SECONDS = 0.05, 1
_ASK_FOR_NAME = "\x1b[>0q"
_MOUSE_IN_CHARACTERS = "\x1b[?1016l\x1b[?1006h"  # another program may have left it in pixels
# Flags of the Kitty keyboard protocol.
_DISAMBIGUATE = 1
_ALTERNATE_KEYS = 4
_ALL_KEYS_WITH_TEXT = 8 | 16  # without these, a letter under Caps Lock is the same as one with Shift
_KEYS_AS_BEFORE = "\x1b[<u"
# The end of a frame, colours, keys, the mouse, focus, pasting, wrapping, the main screen and the cursor.
_ALL_AS_BEFORE = (
    "\x1b[?2026l\x1b[0m\x1b[<2u\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l"
    "\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[r\x1b[?1049l\x1b[?25h"
)


class PosixDriver(CarefulDriver, LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._encoding = sys.stdout.encoding
        self._started = False

    def start_application_mode(self) -> None:
        if self._started:  # after a plain SIGSTOP, when the shell may have changed the terminal's mode
            self.suspend_application_mode()
            self._must_signal_resume = True
        # A handler runs only once the loop wakes. Given any handler of its own, it wakes at every signal.
        self._loop.add_signal_handler(signal.SIGURG, lambda: None)
        self.attrs_before = None
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._started = self.attrs_before is not None
        if self._started:
            self.write(_MOUSE_IN_CHARACTERS)
            if not constants.DISABLE_KITTY_KEY:
                self.write(f"\x1b[>{_keyboard_flags()}u")
            if os.environ.get("TERM", "").startswith(("tmux", "screen")):  # it may be at the far end of ssh
                self.write(_ASK_FOR_NAME)

    def stop_application_mode(self) -> None:
        if not self._started:  # the terminal is the shell's
            return
        self.write(f"\x1b[0m{_KEYS_AS_BEFORE}")
        if self._is_in_the_background():  # after a plain SIGSTOP, the shell has set the mode that it wants
            self.attrs_before = None
        super().stop_application_mode()
        self._started = False
        self.finish_writing()

    def disable_input(self) -> None:
        if self._started:
            super().disable_input()

    def prepare_to_end(self) -> None:
        """A job that is stopped is woken in the background, where touching the terminal stops it again."""
        super().prepare_to_end()
        for number in (signal.SIGTTIN, signal.SIGTTOU):
            signal.signal(number, signal.SIG_IGN)

    def leave_a_stalled_terminal(self) -> None:
        """Frames that the system still holds make way for the codes that undo Sapper's modes."""
        self.output.discard()
        with suppress(termios.error):
            termios.tcflush(_STANDARD_OUTPUT, termios.TCOFLUSH)
            # A flush wakes no writer that waits for room, but setting the mode does.
            termios.tcsetattr(_STANDARD_OUTPUT, termios.TCSANOW, termios.tcgetattr(_STANDARD_OUTPUT))
        self.write(_ALL_AS_BEFORE)

    def _is_in_the_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        except OSError:
            return False

    def _sigtstp_application(self, *_: object) -> None:
        """A signal may interrupt anything, so the event loop does the work, and stops the clock first."""

        def suspend() -> None:
            self._app.app_suspend_signal.publish(self._app)
            LinuxDriver._sigtstp_application(self)

        self._loop.call_soon_threadsafe(suspend)

    def _sigcont_application(self, *_: object) -> None:
        def resume() -> None:
            if not self.is_ending:
                LinuxDriver._sigcont_application(self)

        self._loop.call_soon_threadsafe(resume)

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
                if not self.exit_event.is_set():
                    self._loop.call_soon_threadsafe(self._app.exit)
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
        """Return None if nothing came in time, and no bytes if the terminal is closed or is the shell's."""
        try:
            if not select.select([self.fileno], [], [], seconds)[0]:
                return None
            if self._is_in_the_background():
                # A read would stop the job, before it could act on the signal that has woken it.
                self.exit_event.wait(_WAKING_SECONDS)
                return b""
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


def _keyboard_flags() -> int:
    terminal = terminal_in_use()
    if terminal and not terminal.can_report_all_keys:
        return _DISAMBIGUATE | _ALTERNATE_KEYS
    return _DISAMBIGUATE | _ALTERNATE_KEYS | _ALL_KEYS_WITH_TEXT
