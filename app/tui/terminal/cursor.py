"""The terminal's own cursor, and the shortest codes that take it from place to place."""

from functools import cache


class Cursor:
    """Terminals disagree on how wide some characters are, so after one it steps only along that line."""

    def __init__(self) -> None:
        self.place: tuple[int, int] | None = None  # None where it is not known
        self._is_exact = False

    def lose(self) -> None:
        self.place = None

    def doubt(self) -> None:
        """Another program may move it from now on, so the next change of line is a jump."""
        self._is_exact = False

    def advance(self, text: str, width: int) -> None:
        """Follow text that was written at the cursor."""
        if self.place:
            self.place = self.place[0] + width, self.place[1]
            self._is_exact &= text.isascii()

    def move_to(self, x: int, y: int) -> str:
        old, self.place = self.place, (x, y)
        jump = f"\x1b[{y + 1};{x + 1}H"
        if old and old[1] == y and old[0] <= x:
            return _step(x - old[0], "C")
        if old and old[1] <= y and self._is_exact:
            steps = _step(y - old[1], "B") + _across(x - old[0])
            if len(steps) < len(jump):
                return steps
        self._is_exact = True
        return jump


def _across(columns: int) -> str:
    return _step(columns, "C") if columns >= 0 else min("\b" * -columns, _step(-columns, "D"), key=len)


@cache
def _step(count: int, direction: str) -> str:
    return f"\x1b[{count if count > 1 else ''}{direction}" if count else ""
