"""The driver for Linux and macOS, with job control and with terminals that stall or close."""

import fcntl
import os
import select
import signal
import struct
import sys
import termios
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from app.tui.compat.driver import DriverMixin
from app.tui.compat.terminal_input import ESCAPE_SECONDS, TerminalInput
from app.tui.terminal.known_terminals import terminal_in_use
from app.tui.terminal.reports import NAME_QUERY, CharacterSize

assert sys.platform != "win32"  # which tells the type checker that the rest is for POSIX alone

_STANDARD_OUTPUT = 1
_POLL_SECONDS = 0.1
_BACKGROUND_TIMEOUT_SECONDS = 5  # a job that is still running in the background by then has lost its shell
_DRAIN_QUIET_SECONDS = 0.05
_DRAIN_TIMEOUT_SECONDS = 1
_MOUSE_IN_CHARACTERS = "\x1b[?1016l\x1b[?1006h"  # another program may have left it in pixels
# Flags of the Kitty keyboard protocol.
_DISAMBIGUATE = 1
_ALTERNATE_KEYS = 4
_ALL_KEYS_WITH_TEXT = 8 | 16  # without these, a letter under Caps Lock is the same as one with Shift
_END_OF_STRING = "\x1b\\"
_POP_KEYBOARD_FLAGS = "\x1b[<u"
# The end of a frame, colours, keys, the mouse, focus, pasting, wrapping, the main screen and the cursor.
_RESET_ALL_MODES = (
    "\x1b[?2026l\x1b[0m\x1b[<2u\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l"
    "\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[r\x1b[?1049l\x1b[?25h"
)


class SapperPosixDriver(DriverMixin, LinuxDriver):
    """Textual's Linux driver, reading through `TerminalInput` and writing through `TerminalWriter`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._encoding = sys.stdout.encoding
        self._started = False

    @property
    def has_terminal(self) -> bool:
        return self._started and super().has_terminal

    def character_size(self) -> CharacterSize | None:
        try:
            window = fcntl.ioctl(_STANDARD_OUTPUT, termios.TIOCGWINSZ, bytes(8))
        except OSError:
            return None
        lines, columns, window_width, window_height = struct.unpack("4H", window)
        width, spare_width = divmod(window_width, columns or 1)
        height, spare_height = divmod(window_height, lines or 1)
        if spare_width >= width or spare_height >= height:  # it has no size, or one that counts a margin
            return None
        return CharacterSize(width, height)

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
                self.write(NAME_QUERY)

    def stop_application_mode(self) -> None:
        if not self._started:  # the terminal is the shell's
            return
        self.write(f"\x1b[0m{self.picture_deletion}{_POP_KEYBOARD_FLAGS}")
        if self._is_in_the_background():  # after a plain SIGSTOP, the shell has set the mode that it wants
            self.attrs_before = None
        super().stop_application_mode()
        self._started = False
        self.finish_writing()

    def disable_input(self) -> None:
        if self._started:
            super().disable_input()

    def prepare_to_exit(self) -> None:
        """Also ignore the signals that would stop a background job again as it restores the terminal."""
        super().prepare_to_exit()
        for number in (signal.SIGTTIN, signal.SIGTTOU):
            signal.signal(number, signal.SIG_IGN)

    def reset_stalled_terminal(self) -> None:
        """Discard the frames that the system still holds, and queue the codes that undo Sapper's modes."""
        self.writer.discard()
        with suppress(termios.error):
            termios.tcflush(_STANDARD_OUTPUT, termios.TCOFLUSH)
            # A flush wakes no writer that waits for room, but setting the mode does.
            termios.tcsetattr(_STANDARD_OUTPUT, termios.TCSANOW, termios.tcgetattr(_STANDARD_OUTPUT))
        if self.picture_deletion:
            self.write(_END_OF_STRING + self.picture_deletion)  # a picture may have been cut off
        self.write(_RESET_ALL_MODES)

    def _is_in_the_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        except OSError:
            return False

    def _sigtstp_application(self, *_: object) -> None:
        """Suspend from the event loop, as a signal may interrupt anything, and stop the clock first."""

        def suspend() -> None:
            self._app.app_suspend_signal.publish(self._app)
            LinuxDriver._sigtstp_application(self)

        self._loop.call_soon_threadsafe(suspend)

    def _sigcont_application(self, *_: object) -> None:
        def resume() -> None:
            if not self.is_exiting:
                LinuxDriver._sigcont_application(self)

        self._loop.call_soon_threadsafe(resume)

    def write_blocking(self, text: str) -> None:
        remaining = text.encode(self._encoding, "replace")
        while remaining:
            select.select([], [_STANDARD_OUTPUT], [])  # another program may have made it non-blocking
            written = os.write(_STANDARD_OUTPUT, remaining)
            remaining = remaining[written:]

    def run_input_thread(self) -> None:
        parser = self.create_parser()
        while not self.exit_event.is_set():
            data = self._read(ESCAPE_SECONDS if parser.needs_tick else _POLL_SECONDS)
            if data == b"":
                if not self.exit_event.is_set():
                    self._loop.call_soon_threadsafe(self._app.exit)
                return
            messages = parser.feed(data) if data else parser.tick()
            for message in messages:
                self.process_message(message)
        self._drain_input(parser)

    def _drain_input(self, parser: TerminalInput) -> None:
        """Read the reports and replies still on their way, which would land at the shell's prompt."""
        deadline = monotonic() + _DRAIN_TIMEOUT_SECONDS
        while monotonic() < deadline:
            data = self._read(_DRAIN_QUIET_SECONDS)
            if data:
                list(parser.feed(data))
            elif data == b"" or not (self.writer.expects_reply or self.writer.expects_answer):
                return

    def _read(self, timeout: float) -> bytes | None:
        """Return input, or None on a timeout, or no bytes if the terminal is closed or is the shell's."""
        try:
            readable, _, _ = select.select([self.fileno], [], [], timeout)
            if not readable:
                return None
            if self._is_in_the_background():
                # A read would stop the job, before it could act on the signal that has woken it.
                self.exit_event.wait(_BACKGROUND_TIMEOUT_SECONDS)
                return b""
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


def _keyboard_flags() -> int:
    """Return the flags of the Kitty keyboard protocol to ask this terminal for."""
    terminal = terminal_in_use()
    if terminal and not terminal.can_report_all_keys:
        return _DISAMBIGUATE | _ALTERNATE_KEYS
    return _DISAMBIGUATE | _ALTERNATE_KEYS | _ALL_KEYS_WITH_TEXT
