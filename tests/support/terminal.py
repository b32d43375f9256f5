"""Drive a program in a real pseudo-terminal and read its screen.

    with Terminal(["sapper", "--ascii"], size=(80, 24)) as terminal:
        terminal.wait_for("Mines")
        terminal.click(30, 10, RIGHT)
        terminal.settle()
        print(terminal.text)

Coordinates are (x, y) from 0.
"""

import codecs
import os
import select
import signal
import struct
import sys
import time
from pathlib import Path

import pyte
import pytest

from tests.support.picture_model import PictureScreen

if sys.platform == "win32":  # this skips each test file that imports it
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)
else:
    import fcntl
    import pty
    import termios

LEFT, MIDDLE, RIGHT, NO_BUTTON = 0, 1, 2, 3
UP, DOWN, FORWARD, BACK, ENTER, ESCAPE, TAB = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b", "\t"


class Terminal:
    def __init__(self, command, size=(100, 30), env=None, cwd=None):
        self.screen = PictureScreen(*size)
        self.output = b""
        self.status = None
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.screen.write_process_input = self.type  # as a real terminal does, it answers questions
        self.pid, self._fd = pty.fork()
        if self.pid == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits it ignored
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
            inherited = {
                name: value
                for name, value in os.environ.items()
                if name
                not in (
                    "COLUMNS",
                    "LINES",
                    "NO_COLOR",
                    "STY",
                    "TMUX",
                    "ZELLIJ",
                    "KONSOLE_VERSION",
                    "TERM_PROGRAM",
                )
            }
            os.chdir(cwd or ".")
            os.execvpe(
                command[0], command, {**inherited, "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})}
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.status is None:
            self.signal(signal.SIGKILL)
            os.waitpid(self.pid, 0)
        os.close(self._fd)

    @property
    def text(self):
        """What the screen shows. pyte's own `display` is too slow to poll, as it measures each character."""
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join([line[x].data for x in range(self.screen.columns)]) for line in lines)

    @property
    def echoes(self):
        """Whether the terminal is back in its ordinary mode."""
        return bool(termios.tcgetattr(self._fd)[3] & termios.ECHO)

    @property
    def foreground(self):
        """The process that a shell in this terminal is running."""
        return os.tcgetpgrp(self._fd)

    def type(self, keys):
        self.send(keys.encode())

    def send(self, data):
        os.write(self._fd, data)

    def hang_up(self):
        """Close the terminal, as closing its window does."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._fd)

    def press(self, x, y, button=LEFT):
        self.type(f"\x1b[<{button};{x + 1};{y + 1}M")

    def release(self, x, y, button=LEFT):
        self.type(f"\x1b[<{button};{x + 1};{y + 1}m")

    def move(self, x, y, held=NO_BUTTON):
        self.press(x, y, held + 32)

    def click(self, x, y, button=LEFT):
        self.press(x, y, button)
        self.release(x, y, button)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def signal(self, number):
        os.kill(self.pid, number)

    def receive(self, timeout):
        """Return what the program has written, without showing it."""
        try:
            return os.read(self._fd, 1 << 16) if select.select([self._fd], [], [], timeout)[0] else b""
        except OSError:  # the program has closed its side
            return b""

    def show(self, data):
        self.output += data
        for text in self.screen.take_pictures(self._decoder.decode(data)):
            self._stream.feed(text)

    def read(self, timeout):
        """Take in what the program has written. Returns whether there was any."""
        self.show(data := self.receive(timeout))
        return bool(data)

    def settle(self, quiet=0.15, timeout=5):
        deadline = time.monotonic() + timeout
        while self.read(quiet) and time.monotonic() < deadline:
            pass

    def wait_for(self, condition, timeout=10):
        """Wait for a text, or for a function to return true. Returns the seconds taken."""
        holds = condition if callable(condition) else lambda: condition in self.text
        started = time.monotonic()
        while not holds():
            if time.monotonic() - started > timeout:
                raise TimeoutError(f"never saw {condition!r} in:\n{self.text}")
            self.read(0.02)
        return time.monotonic() - started

    def wait_for_output(self, data, timeout=30):
        """Wait for these bytes without emulating them, which would add the emulator's time."""
        deadline = time.monotonic() + timeout
        while data not in self.output:
            if not select.select([self._fd], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise TimeoutError(f"never saw {data!r}")
            self.output += os.read(self._fd, 1 << 16)

    def wait_for_exit(self, timeout=10):
        def ended():
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                self.status = os.waitstatus_to_exitcode(status)
            return pid

        self.wait_for(ended, timeout)
        self.settle(0.01)
        return self.status
