"""Splitting a terminal's input into the reports that Textual mishandles, and the plain text between them."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from app.tui.terminal.output import STATUS_REPLY

NAME_QUERY = "\x1b[>0q"  # a `TerminalName` answers it

ESCAPE = b"\x1b"
LEFT, MIDDLE, RIGHT, NO_BUTTON = range(4)

# The bits of a mouse report's code.
_BUTTON_BITS = 0b11
_MOTION = 32
_WHEEL = 64
_SIDE_BUTTONS = 128

_LEGACY_MOUSE_OFFSET = 32  # a legacy report sends each number as one byte, this much higher
_MAX_REPORT_BYTES = 8192  # a key's report may carry a whole paragraph from an input method
_REPORT = re.compile(
    rb"""\x1b\[M(?P<legacy_mouse>[^\x1b]{3})
    | \x1b\[<(?P<mouse>[^Mm\x1b]{0,40}[Mm])
    | \x1b\[(?P<key>\d[\d:;]{0,8000})u
    | \x1bP>\|(?P<name>[^\x1b]{0,200})\x1b\\
    | \x1b\[\?(?P<attributes>[\d;]{0,200})c
    | \x1b\[6;(?P<character_size>[\d;]{0,60})t
    | \x1b\[4;(?P<window_size>[\d;]{0,60})t
    | \x1b_G(?P<kitty>[^\x1b]{0,200})\x1b\\
    | (?P<status>%s)
    # The reply to another program's query about the terminal would be typed as keys.
    | \x1b\[>[\d;]{0,60}c
    # Told of mode 2048, Textual would take mouse positions for pixels, even if the terminal sends none.
    | \x1b\[\?2048;\d\$y | \x1b\[48;[\d;:]{0,60}t"""
    % re.escape(STATUS_REPLY),
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"""\x1b(\[(M[^\x1b]{0,2}|<[^Mm\x1b]{0,40}|[\d:;?>$]{0,8000})
    | P(>(\|[^\x1b]{0,200}\x1b?)?)?
    | _(G[^\x1b]{0,200}\x1b?)?
    )?\Z""",
    re.VERBOSE,
)
# How a report or a special key goes on after its Escape. No one types so fast.
_REST_OF_A_REPORT = re.compile(rb"\[[<?>\dA-Z]|P>\||_G")
_MOUSE = re.compile(rb"(\d{1,3});(-?\d{1,5});(-?\d{1,5})([Mm])")


class MouseReport(NamedTuple):
    """A mouse event. `code` holds the button, the modifier keys, and the motion and wheel bits."""

    code: int
    x: int
    y: int
    released: bool = False

    @property
    def button(self) -> int:
        """The button that was pressed or released. For motion, the lowest button that is down."""
        return self.code & _BUTTON_BITS

    @property
    def is_motion(self) -> bool:
        return bool(self.code & _MOTION)

    @property
    def is_wheel(self) -> bool:
        return bool(self.code & _WHEEL)

    def as_press_at(self, other: "MouseReport") -> "MouseReport":
        """Return a press of this report's button at the other report's position."""
        return MouseReport(self.code & ~_MOTION, other.x, other.y)

    def encode(self) -> str:
        """Return the escape sequence for this report, in the SGR form."""
        ending = "m" if self.released else "M"
        return f"\x1b[<{self.code};{self.x};{self.y}{ending}"


class KeyReport(NamedTuple):
    """A key in the Kitty keyboard protocol. Keys are code points, and 0 where the report names none."""

    key: int
    shifted_key: int
    base_layout_key: int  # the key in the same position on a US keyboard
    modifiers: int  # a bit for each
    text: str


class TerminalName(NamedTuple):
    """The terminal's reply when it is asked for its name and version."""

    text: str


class StatusReply(NamedTuple):
    """The terminal's reply to a status query, which shows that all before the query has been drawn."""


class DeviceAttributes(NamedTuple):
    """The terminal's reply when it is asked what it can do, as a number for each feature."""

    features: tuple[int, ...]


class CharacterSize(NamedTuple):
    """The size of one character, in pixels."""

    width: float
    height: float


class WindowSize(NamedTuple):
    """The size of all the characters together, in pixels."""

    width: int
    height: int


class KittyReply(NamedTuple):
    """The terminal's reply to a command of Kitty's graphics protocol."""

    is_ok: bool


SelfDescription = TerminalName | DeviceAttributes | CharacterSize | WindowSize | KittyReply
Report = MouseReport | KeyReport | StatusReply | SelfDescription


class ReportParser:
    """Splits a stream of bytes into reports and plain input.

    Legacy mouse reports crash Textual past column 95, so they are converted. Malformed reports, which it
    would type as keys, are dropped. So are the side buttons, which it would take for the left and the right.
    """

    def __init__(self) -> None:
        self._pending = b""
        self._just_flushed_escape = False
        self._last_button = LEFT

    @property
    def has_pending(self) -> bool:
        """Whether bytes are held back, because they may be the start of a report."""
        return bool(self._pending)

    @property
    def is_inside_report(self) -> bool:
        """Whether the pending bytes are more than Escape, or Alt and a letter."""
        return len(self._pending) > 2 or self._pending == b"\x1b["

    def continues_report(self, data: bytes) -> bool:
        """Return whether the data belongs to a report that the pending bytes begin."""
        if self._pending == ESCAPE:
            return bool(_REST_OF_A_REPORT.match(data))
        return self.is_inside_report

    def feed(self, data: bytes) -> Iterator[Report | bytes]:
        """Yield the reports and the bytes between them. An unfinished report waits for the next call."""
        if self._just_flushed_escape and _REST_OF_A_REPORT.match(data):
            data = ESCAPE + data  # a slow line cut it after its first byte, and the rest would be typed
        self._just_flushed_escape = False
        data = self._pending + data
        unfinished = _UNFINISHED.search(data, max(len(data) - _MAX_REPORT_BYTES, 0))
        end = unfinished.start() if unfinished else len(data)
        self._pending = data[end:]
        position = 0
        for match in _REPORT.finditer(data, 0, end):
            if match.start() > position:
                yield data[position : match.start()]
            position = match.end()
            report = self._parse_report(match)
            if report is not None:
                yield report
        if end > position:
            yield data[position:end]

    def flush(self) -> bytes:
        """Stop waiting. Return the pending bytes if they are Escape or Alt and a key, and drop any others."""
        key = b"" if self.is_inside_report else self._pending
        self._pending = b""
        self._just_flushed_escape = key == ESCAPE
        return key

    def _parse_report(self, matched: re.Match[bytes]) -> Report | None:
        """Return the report that `_REPORT` matched, or None if it is to be dropped."""
        match matched.lastgroup:
            case "legacy_mouse":
                return self._parse_legacy_mouse(matched["legacy_mouse"])
            case "mouse":
                return _parse_mouse(matched["mouse"])
            case "key":
                return _parse_key(matched["key"].decode())
            case "name":
                return TerminalName(matched["name"].decode(errors="replace"))
            case "status":
                return StatusReply()
            case "attributes":
                _model, *features = matched["attributes"].split(b";")
                return DeviceAttributes(tuple(int(feature) for feature in features if feature))
            case "character_size":
                height, width = _split(matched["character_size"].decode(), ";", 2)
                return CharacterSize(int(width or 0), int(height or 0))
            case "window_size":
                height, width = _split(matched["window_size"].decode(), ";", 2)
                return WindowSize(int(width or 0), int(height or 0))
            case "kitty":
                return KittyReply(matched["kitty"].split(b";")[-1] == b"OK")  # iTerm2 leaves out the id
        return None

    def _parse_legacy_mouse(self, fields: bytes) -> MouseReport | None:
        code, x, y = (byte - _LEGACY_MOUSE_OFFSET for byte in fields)
        if not 0 <= code < _SIDE_BUTTONS or min(x, y) < 1:
            return None
        report = MouseReport(code, x, y)
        if report.is_motion or report.is_wheel:
            return report
        if report.button == NO_BUTTON:  # a release, which in this form names no button
            return MouseReport(self._last_button, x, y, released=True)
        self._last_button = code
        return report


def _parse_mouse(fields: bytes) -> MouseReport | None:
    match = _MOUSE.fullmatch(fields)
    if not match:
        return None
    code, x, y, ending = match.groups()
    if int(code) >= _SIDE_BUTTONS:
        return None
    return MouseReport(int(code), int(x), int(y), released=ending == b"m")


def _parse_key(fields: str) -> KeyReport | None:
    """Parse `key:shifted:base;modifiers:event;text`, in which any part may be empty or left out.

    >>> _parse_key("47:63;2")
    KeyReport(key=47, shifted_key=63, base_layout_key=0, modifiers=1, text='')
    """
    keys, modifiers, text = _split(fields, ";", 3)
    key, shifted_key, base_layout_key = _split(keys, ":", 3)
    modifiers_plus_one, _event_type = _split(modifiers, ":", 2)
    try:
        return KeyReport(
            _code_point(key),
            _code_point(shifted_key),
            _code_point(base_layout_key),
            max(_code_point(modifiers_plus_one) - 1, 0),
            "".join(chr(_code_point(digits)) for digits in text.split(":") if digits),
        )
    except ValueError:
        return None


def _split(text: str, separator: str, count: int) -> list[str]:
    """Return exactly `count` fields, with empty ones for those that are missing."""
    fields = text.split(separator) + [""] * count
    return fields[:count]


def _code_point(digits: str) -> int:
    """Return the number, or 0 for no digits. Raise ValueError if it lies beyond Unicode."""
    number = int(digits or 0)
    if number > sys.maxunicode:
        raise ValueError(digits)
    return number
