"""From a file's text to clean, numbered lines, however it was typed or saved."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from core.errors import Malformed, SapperError
from core.formats.limits import MAX_BOARD_CHARACTERS, MAX_RAWVF_LINES, check_lines, limit_error

MAX_NAME = 100

_HEAD = 4096
_PIECE = 50  # sorting a run of accents takes time by the square of its length
_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\x1a]")  # zero widths, stray marks and DOS's end of file
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")


class Line(NamedTuple):
    """A line of a file, with its number from 1 for error messages."""

    number: int
    text: str

    def error(self, cause: str) -> Malformed:
        """Return an error that names this line."""
        return Malformed(f"line {self.number}: {cause}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this line's number on any error of Sapper's that the block raises."""
        try:
            yield
        except SapperError as error:
            raise self.error(str(error)) from None


def clean_text(text: str) -> str | None:
    """Return the text with LF line ends and no invisible characters, or None if it is a binary file's."""
    head = text[:_HEAD].rstrip("\0")
    # A name may hold the odd control character, but the head of a binary file is full of them.
    if "\0" in head[:16] or len(_CONTROLS.findall(head)) > 2 + len(head) // 50:
        return None
    if not text.isascii() or "\x1a" in text:
        text = _INVISIBLE.sub("", text)
    return text.rstrip("\0").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def clean_lines(text: str, most: int = MAX_RAWVF_LINES, *, keep_tabs: bool = False) -> list[Line]:
    """Return the lines that are not blank, without trailing spaces, colours or typographic look-alikes.

    `keep_tabs` is for a spreadsheet, where the tabs at the end of a line stand for its empty cells.
    """
    check_lines(text, most)
    text = _ESCAPES.sub("", _without_look_alikes(text))
    numbered = enumerate(map(_up_to_last_tab if keep_tabs else str.rstrip, text.split("\n")), 1)
    return [Line(number, line) for number, line in numbered if line]


def printable_name(name: str) -> str:
    """Return untrusted text as one short line, with no control characters or escapes."""
    spaced = " ".join(_ESCAPES.sub("", name[: 10 * MAX_NAME]).split())
    return "".join(filter(str.isprintable, spaced))[:MAX_NAME].strip()


def _up_to_last_tab(line: str) -> str:
    """Return the line without trailing spaces. Trailing tabs stay if they look like empty cells."""
    bare = line.rstrip()
    is_delimited = "\t" in bare.lstrip() or (line.count("\t") > 1 and len(bare.lstrip()) < 3)
    return line.rstrip(" ") if is_delimited else bare


def _without_look_alikes(text: str) -> str:
    """Return the text in Unicode's NFKC form. Raises `Malformed` if that makes it too long."""
    if text.isascii():
        return text
    # One character can stand for eighteen, so this goes a piece at a time and stops at the limit.
    most = max(MAX_BOARD_CHARACTERS, 2 * len(text))
    pieces = []
    length = 0
    for start in range(0, len(text), _PIECE):
        pieces.append(unicodedata.normalize("NFKC", text[start : start + _PIECE]))
        length += len(pieces[-1])
        if length > most:
            raise limit_error(f"{most:,} characters", subject="spelt out, it")
    return "".join(pieces)
