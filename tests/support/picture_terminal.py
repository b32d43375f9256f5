"""A pseudo-terminal that answers questions about pictures as some real terminal does."""

import re
import struct
from typing import NamedTuple

from tests.support.terminal import Terminal, fcntl, termios

_QUESTION = re.compile(rb"\x1b\[(>0q|c|14t|16t|5n)|\x1b_G[^\x1b]*a=q[^\x1b]*\x1b\\")


class Make(NamedTuple):
    """What one make of terminal answers. An empty answer is none."""

    name: str = ""
    attributes: str = "\x1b[?62;22c"
    kitty: str = ""
    character: str = "\x1b[6;20;10t"
    window: str = ""
    status: str = "\x1b[0n"


def named(name):
    return f"\x1bP>|{name}\x1b\\"


WITH_SIXEL = "\x1b[?63;1;2;4;6;9;15;16;22;28c"
KITTY = Make(named("kitty(0.26.5)"), "\x1b[?62;c", "\x1b_Gi=1;OK\x1b\\")
XTERM = Make(named("XTerm(379)"), WITH_SIXEL)


class PictureTerminal(Terminal):
    """Answers as `make` does, as soon as a question is read, and so without waiting for the emulator."""

    def __init__(self, command, size=(80, 24), env=None, make=KITTY):
        super().__init__(command, size, {"COLORTERM": "truecolor", **(env or {})})
        self.make = make
        self.held_answers = None  # a list, to keep them back
        self.screen.write_process_input = lambda _: None
        self._unread = b""

    def receive(self, timeout):
        data = super().receive(timeout)
        self._unread += data
        end = 0
        for question in _QUESTION.finditer(self._unread):
            end = question.end()
            self.answer(self._answer_to(question[1]))
        self._unread = self._unread[end:][-80:]
        return data

    def answer(self, text):
        if self.held_answers is None:
            self.type(text)
        else:
            self.held_answers.append(text)

    def zoom(self, width, height):
        """Change the size of a character, and keep the columns and lines."""
        self.make = self.make._replace(character=f"\x1b[6;{height};{width}t")
        columns, lines = self.screen.columns, self.screen.lines
        window = struct.pack("4H", lines, columns, columns * width, lines * height)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, window)

    def _answer_to(self, question):
        make = self.make
        answers = {
            b">0q": make.name,
            b"c": make.attributes,
            b"14t": make.window,
            b"16t": make.character,
            b"5n": make.status,
        }
        return answers.get(question, make.kitty)
