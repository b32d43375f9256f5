"""Cutting what a terminal sends into the reports that need care, and the plain text between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.tui.terminal.output import STATUS_ANSWER

LEFT, MIDDLE, RIGHT, NO_BUTTON = range(4)

_BUTTON_BITS, _MOTION, _WHEEL, _SIDE_BUTTONS = 0b11, 32, 64, 128
_ESCAPE = b"\x1b"
_LONGEST = 8192  # bytes of one report: a key's may carry a whole paragraph from an input method
_REPORT = re.compile(
    rb"""\x1b\[M(?P<old_mouse>[^\x1b]{3})
    | \x1b\[<(?P<mouse>[^Mm\x1b]{0,40}[Mm])
    | \x1b\[(?P<key>\d[\d:;]{0,8000})u
    | \x1bP>\|(?P<name>[^\x1b]{0,60})\x1b\\
    | (?P<status>%s)
    # The answer to another program's question about the terminal would be typed as keys.
    | \x1b\[[?>][\d;]{0,60}c
    # Told of mode 2048, Textual would take mouse places for pixels, whether or not the terminal sends them.
    | \x1b\[\?2048;\d\$y | \x1b\[48;[\d;:]{0,60}t"""
    % re.escape(STATUS_ANSWER),
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"\x1b(\[(M[^\x1b]{0,2}|<[^Mm\x1b]{0,40}|[\d:;?>$]{0,8000})|P(>(\|[^\x1b]{0,60}\x1b?)?)?)?\Z"
)
# How a report or a special key goes on. No one types so fast.
_AFTER_ITS_ESCAPE = re.compile(rb"\[[<?>\dA-Z]|P>\|")
_MOUSE = re.compile(rb"(\d{1,3});(-?\d{1,5});(-?\d{1,5})([Mm])")


class MouseReport(NamedTuple):
    """`code` holds the button, the keys held with it, and whether this is motion or the wheel."""

    code: int
    x: int
    y: int
    released: bool = False

    @property
    def button(self) -> int:
        """For motion, the lowest button that is down."""
        return self.code & _BUTTON_BITS

    @property
    def is_motion(self) -> bool:
        return bool(self.code & _MOTION)

    @property
    def is_wheel(self) -> bool:
        return bool(self.code & _WHEEL)

    def as_press_at(self, place: "MouseReport") -> "MouseReport":
        return MouseReport(self.code & ~_MOTION, place.x, place.y)

    def __str__(self) -> str:
        return f"\x1b[<{self.code};{self.x};{self.y}{'m' if self.released else 'M'}"


class KeyReport(NamedTuple):
    """A key in the Kitty keyboard protocol: the numbers between its `ESC [` and its `u`."""

    fields: str


class TerminalName(NamedTuple):
    """The terminal's answer when it is asked for its name and version."""

    text: str


class StatusAnswer(NamedTuple):
    """The terminal has drawn all that was sent before the status question."""


Report = MouseReport | KeyReport | TerminalName | StatusAnswer


class ReportReader:
    """Old-style mouse reports crash Textual past column 95, so they are read as new ones.

    Malformed ones, which would reach it as keys, are dropped. So are the side buttons, which it
    would take for the left and the right.
    """

    def __init__(self) -> None:
        self._held_back = b""
        self._took_for_escape = False
        self._last_button = LEFT

    @property
    def waiting(self) -> bool:
        return bool(self._held_back)

    @property
    def inside_a_report(self) -> bool:
        """Whether what is held back is more than Escape, or Alt and a letter."""
        return len(self._held_back) > 2 or self._held_back == b"\x1b["

    def read(self, data: bytes) -> Iterator[Report | bytes]:
        """A report may be cut between two reads, so what may be its start is held back."""
        if self._took_for_escape and _AFTER_ITS_ESCAPE.match(data):
            data = _ESCAPE + data  # a slow line cut it after its first byte, and the rest would be typed
        self._took_for_escape = False
        data, done = self._held_back + data, 0
        unfinished = _UNFINISHED.search(data, max(len(data) - _LONGEST, 0))
        end = unfinished.start() if unfinished else len(data)
        self._held_back = data[end:]
        for found in _REPORT.finditer(data, 0, end):
            if found.start() > done:
                yield data[done : found.start()]
            done = found.end()
            if (report := self._report(found)) is not None:
                yield report
        if end > done:
            yield data[done:end]

    def is_cut_after_escape(self, data: bytes) -> bool:
        """Return whether the data is the rest of a report whose first byte is held back."""
        return self._held_back == _ESCAPE and bool(_AFTER_ITS_ESCAPE.match(data))

    def give_up(self) -> bytes:
        """Nothing more has come, so what was held back is Escape, or Alt and a key, or else is lost."""
        key = b"" if self.inside_a_report else self._held_back
        self._held_back, self._took_for_escape = b"", key == _ESCAPE
        return key

    def _report(self, found: re.Match[bytes]) -> Report | None:
        match found.lastgroup:
            case "old_mouse":
                return self._old_mouse(*(byte - 32 for byte in found["old_mouse"]))
            case "mouse" if numbers := _MOUSE.fullmatch(found["mouse"]):
                report = MouseReport(int(numbers[1]), int(numbers[2]), int(numbers[3]), numbers[4] == b"m")
                return report if report.code < _SIDE_BUTTONS else None
            case "key":
                return KeyReport(found["key"].decode())
            case "name":
                return TerminalName(found["name"].decode(errors="replace"))
            case "status":
                return StatusAnswer()
        return None

    def _old_mouse(self, code: int, x: int, y: int) -> MouseReport | None:
        if not 0 <= code < _SIDE_BUTTONS or min(x, y) < 1:
            return None
        report = MouseReport(code, x, y)
        if report.is_motion or report.is_wheel:
            return report
        if report.button == NO_BUTTON:  # a release, which in the old style names no button
            return MouseReport(self._last_button, x, y, released=True)
        self._last_button = code
        return report
