"""Recovering the mouse presses that tmux before 3.5 drops.

Within 0.3 s of a press, such a tmux waits for a double click, and drops the press of any other button.
That button's drag or release still arrives, and shows where and roughly when it went down.
"""

import re

from app.tui.terminal.reports import NO_BUTTON, MouseReport

_FAULTY = re.compile(r"tmux 3\.[1-4][a-z]?")
_DOUBLE_CLICK_SECONDS = 0.3 + 0.05  # tmux's, and some for the way here
_LONGEST_CLICK_SECONDS = 1.5


def drops_presses(terminal_name: str) -> bool:
    """Return whether a terminal of this name and version has the fault.

    >>> [drops_presses(name) for name in ("tmux 3.3a", "tmux 3.5a", "XTerm(379)")]
    [True, False, False]
    """
    return bool(_FAULTY.fullmatch(terminal_name))


class PressRecovery:
    """Infers dropped presses, only where the reports allow no other reading: a wrong one could lose."""

    def __init__(self) -> None:
        self._previous: MouseReport | None = None
        self._last_press: MouseReport | None = None  # None once no press can have been dropped after it
        self._pressed_at = 0.0
        self._buttons_down: set[int] = set()

    def dropped_before(self, report: MouseReport, now: float) -> MouseReport | None:
        """Return the press that was dropped just before this report, or None. Pass every report, in order."""
        if report.is_wheel:
            return None
        previous = self._previous
        self._previous = report
        if not (report.is_motion or report.released):
            self._last_press = report
            self._pressed_at = now
            self._buttons_down.add(report.button)
            return None
        if report.button == NO_BUTTON:
            self._buttons_down.clear()
            if now - self._pressed_at > _DOUBLE_CLICK_SECONDS:
                self._last_press = None
            return None
        dropped = None
        if previous and report.button not in self._buttons_down:
            if self._press_was_dropped(report, previous, now):
                dropped = report.as_press_at(previous)
            self._last_press = None  # tmux drops one press, and then starts again
        if report.released:
            self._buttons_down.discard(report.button)
        elif dropped:
            self._buttons_down.add(report.button)
        return dropped

    def _press_was_dropped(self, report: MouseReport, previous: MouseReport, now: float) -> bool:
        if self._last_press is None or self._last_press.button == report.button:
            return False
        if now - self._pressed_at > _LONGEST_CLICK_SECONDS:
            return False
        # A button that moves straight after the other's release may be ending a chord, and be no click.
        # Such a tmux drops the first drag after a release, so the move may show only in the position.
        has_moved = report.is_motion or (report.x, report.y) != (previous.x, previous.y)
        return not (previous.released and has_moved)
