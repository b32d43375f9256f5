"""The limits that keep the reading of any game within some seconds and a few hundred megabytes.

Each lies far above a real game. An Expert game has some 300 events, and 5,000 samples of the pointer.
"""

from collections.abc import Sequence

from core.errors import Malformed
from core.grid import Grid
from core.moves import Deal, Undo
from core.records.record import Event

MAX_CHARACTERS = 16_000_000
MAX_RECORD_LINES = 400_000
MAX_RAWVF_LINES = 300_000
# A move rewrites a row, and keeps the old one. An undo or a new deal can cost as much as the whole board.
_MOST_EVENTS_BY_SIDE = 100_000_000
_MOST_UNDOS_BY_AREA = 100_000_000


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Malformed(f"it has more than {MAX_CHARACTERS:,} characters, which is the limit")


def check_size(text: str, most_lines: int) -> None:
    check_length(text)
    if text.count("\n") > most_lines:
        raise Malformed(f"it has more than {most_lines:,} lines, which is the limit")


def check_events(count: int, grid: Grid) -> None:
    if count > (most := _MOST_EVENTS_BY_SIDE // max(grid)):
        raise Malformed(f"it has more than {most:,} events, which is the limit on a {grid} board")


def check_work(events: Sequence[Event], grid: Grid) -> None:
    """Refuse a game that would take too long to play through."""
    check_events(len(events), grid)
    most = _MOST_UNDOS_BY_AREA // grid.area
    if sum(isinstance(action, Undo | Deal) for _, action in events) > most:
        raise Malformed(
            f"it has more than {most:,} undos and new deals, which is the limit on a {grid} board"
        )
