"""Mending what terminals send, before Textual reads it."""

import re

_REPORT = re.compile(rb"\x1b\[M([^\x1b]{3})|\x1b\[<([^Mm\x1b]{0,40})[Mm]")
_UNFINISHED = re.compile(rb"\x1b(?:\[(?:M[^\x1b]{0,2}|<[^Mm\x1b]{0,40})?)?\Z")
_WELL_FORMED = re.compile(rb"\d{1,2};-?\d{1,5};-?\d{1,5}")
_BUTTON_BITS, _MOTION_OR_WHEEL = 0b11, 0b1100000


class MouseReports:
    """Old-style reports crash Textual past column 95, and malformed ones reach it as keys.

    The first kind is rewritten in the new style. The second is dropped, as are the
    side buttons, which Textual would take for the left and the right.
    """

    def __init__(self) -> None:
        self._held_back = b""
        self._last_button = 0

    @property
    def waiting(self) -> bool:
        return bool(self._held_back)

    def mend(self, data: bytes) -> bytes:
        """A report may be cut between two reads, so what may be its start is held back."""
        data = self._held_back + data
        cut = (
            unfinished.start()
            if (unfinished := _UNFINISHED.search(data, max(len(data) - 64, 0)))
            else len(data)
        )
        self._held_back = data[cut:]
        return _REPORT.sub(self._mended, data[:cut])

    def flush(self) -> bytes:
        """Nothing more has come, so it was the Escape key after all."""
        held_back, self._held_back = self._held_back, b""
        return held_back if len(held_back) < 3 else b""

    def _mended(self, report: re.Match[bytes]) -> bytes:
        if report[1] is None:
            return report[0] if _WELL_FORMED.fullmatch(report[2]) else b""
        code, x, y = (byte - 32 for byte in report[1])
        if not 0 <= code < 100 or min(x, y) < 1:
            return b""
        if code & _MOTION_OR_WHEEL:
            return b"\x1b[<%d;%d;%dM" % (code, x, y)
        if code & _BUTTON_BITS == _BUTTON_BITS:  # a release, which in the old style names no button
            return b"\x1b[<%d;%d;%dm" % (self._last_button, x, y)
        self._last_button = code
        return b"\x1b[<%d;%d;%dM" % (code, x, y)
