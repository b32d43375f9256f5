"""A double click that closes a dialog must not go on to play on the board beneath."""

from textual.events import MouseDown

_SECONDS, _REACH = 0.45, 2


class DoubleClickGuard:
    def __init__(self) -> None:
        self._last: tuple[MouseDown, object] | None = None

    def strays(self, press: MouseDown, screen: object) -> bool:
        """Whether this press repeats the last one, but on another screen."""
        if self._last:
            last, its_screen = self._last
            near = press.screen_offset.get_distance_to(last.screen_offset) <= _REACH
            if its_screen is not screen and near and press.time - last.time < _SECONDS:
                return True
        self._last = press, screen
        return False
