"""Keeps the key that lost a game from also starting the next one."""

from math import inf

from app.play.session import Clock

_SECONDS_AFTER_ENDING = 0.75  # longer than a keyboard waits before it repeats a key that is held
_SECONDS_BETWEEN_REPEATS = 0.2


class NextGameGuard:
    """Tells a deliberate press of the reveal key from one that is held, or was already on its way."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ended_at = -inf
        self._pressed_at = -inf

    def note_ending(self) -> None:
        self._ended_at = self._clock()

    def note_press(self) -> bool:
        """Note a press of the key, and return whether it is deliberate."""
        now = self._clock()
        is_repeat = now - self._pressed_at < _SECONDS_BETWEEN_REPEATS
        self._pressed_at = now
        return not is_repeat and now - self._ended_at >= _SECONDS_AFTER_ENDING
