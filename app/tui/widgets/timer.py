"""The timer behind everything on a page that changes without input, such as the clock."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget


class OneShotTimer:
    """Makes one delayed call at a time, and none after its owner has been removed.

    To repeat, start the timer again from the callback, or from the redraw that the callback causes.
    """

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._pending: Timer | None = None

    def start(self, seconds: float, callback: Callable[[], object]) -> None:
        """Call `callback` after a delay. Do nothing if a call is already pending."""
        if self._pending is not None:
            return

        def fire() -> None:
            if self._pending is timer:  # Textual may have queued this call before `cancel` came
                self._pending = None
                callback()

        timer = self._owner.set_timer(seconds, fire)
        self._pending = timer

    def cancel(self) -> None:
        """Drop the pending call, if there is one."""
        if self._pending is not None:
            self._pending.stop()
            self._pending = None
