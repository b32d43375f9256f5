"""The limits that keep the reading of any file within some seconds and a few hundred megabytes.

Each lies far above a real game. An Expert game has some 300 events, and 5,000 samples of the pointer.
"""

from collections.abc import Sequence
from itertools import compress
from operator import is_not

from core.errors import Malformed
from core.game import Game
from core.grid import Grid
from core.masks import byte_table
from core.moves import Deal, Move, Undo
from core.records.record import Event, Note, Record
from core.rules.ruling import Ruling
from core.snapshot import Snapshot

MAX_CHARACTERS = 16_000_000
MAX_BOARD_LINES = 200_000
MAX_RECORD_LINES = 400_000
MAX_RAWVF_LINES = 300_000
_LONGEST_RECORD_LINE = 1_000_000

# The rest are for games from outside the history.
_MOST_EVENTS = 200_000
_MOST_PRESSES = 50_000  # a replay is played twice: to find its moves, and as a record
# A move rewrites a row, and keeps the old one. An undo can cost as much as the whole board.
_MOST_EVENTS_BY_SIDE = 100_000_000
_MOST_UNDOS_BY_AREA = 100_000_000
_MOST_CELLS_DEALT = 100_000
_MOST_STEPS = 1_000_000
_STEPS_A_MOVE = _STEPS_A_ROW = 4
_STEPS_A_DEAL_BY_SIDE = 10
_PLAYS_WITH_DEALS = 3  # to check the deals, for the figures, and to see whether a mine was flagged


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise past(f"{MAX_CHARACTERS:,} characters")


def check_size(text: str, most_lines: int) -> None:
    check_length(text)
    if text.count("\n") > most_lines:
        raise past(f"{most_lines:,} lines")


def check_board_rows(count: int) -> None:
    """Refuse a file whose lists hold more rows than it may have lines."""
    if count > MAX_BOARD_LINES:
        raise past(f"{MAX_BOARD_LINES:,} rows")


def check_record_lines(lines: Sequence[str]) -> None:
    if max(map(len, lines)) > _LONGEST_RECORD_LINE:
        raise past(f"{_LONGEST_RECORD_LINE:,} characters on one line")


def check_presses(count: int) -> None:
    if count > _MOST_PRESSES:
        raise past(f"{_MOST_PRESSES:,} presses of a button")


def check_cells_dealt(count: int) -> None:
    if count > _MOST_CELLS_DEALT:
        raise past(f"{_MOST_CELLS_DEALT:,} cells in its new deals")


def check_work(events: Sequence[Event], grid: Grid) -> None:
    """Refuse a game that would take too long to play through."""
    undos = sum(isinstance(action, Undo) for _, action in events)
    for count, most, things in (
        (len(events), min(_MOST_EVENTS, _MOST_EVENTS_BY_SIDE // max(grid)), "events"),
        (undos, _MOST_UNDOS_BY_AREA // grid.area, "undos"),
    ):
        if count > most:
            raise past(f"{most:,} {things}", f" on a {grid} board")


class MeteredGame(Game):
    """A new game for a record to be played on, which refuses to go on once that has taken too many steps.

    Without undos, all of a game's floods together cross the board once. With them, a record can have the
    same winding opening flooded again and again, and only playing it can tell.
    """

    def __init__(self, record: Record) -> None:
        super().__init__(record.settings, record.layout)
        self._plays = _PLAYS_WITH_DEALS if record.dealt_again else 1
        self._steps = len(record.track.samples)  # reading a sample takes about a step
        self._moves_left = sum(not isinstance(action, Note) for _, action in record.events)

    def apply(self, move: Move, at_ms: int | None = None, *, ruling: Ruling | None = None) -> Snapshot:
        before = self.snapshot
        after = super().apply(move, at_ms, ruling=ruling)
        if not self._moves_left:  # the record has been read, and the player is going on with it
            return after
        self._moves_left -= 1
        self._steps += self._plays * _steps_of(move, before, after)
        if self._steps > _MOST_STEPS:
            raise past(f"{_MOST_STEPS:,} steps of moves, undos, new deals and track")
        return after


def _steps_of(move: Move, before: Snapshot, after: Snapshot) -> int:
    if isinstance(move, Deal):
        return _STEPS_A_MOVE + _STEPS_A_DEAL_BY_SIDE * max(before.grid)
    if isinstance(move, Undo) and after.rows is not before.rows:
        return _STEPS_A_MOVE + _steps_taken_back(before, after)
    return _STEPS_A_MOVE


def _steps_taken_back(before: Snapshot, after: Snapshot) -> int:
    """Count the rows that the move had worked on, which for a loss are all, and the runs of zeros in them."""
    changed = list(compress(range(len(after.rows)), map(is_not, before.rows, after.rows)))
    runs = sum(_runs_of_zeros(before.rows[row]) - _runs_of_zeros(after.rows[row]) for row in changed)
    return _STEPS_A_ROW * len(before.rows if before.over else changed) + max(runs, 0)


def _runs_of_zeros(row: str) -> int:
    return f" {row}".encode().translate(byte_table("0")).count(b"\0\1")


def past(limit: str, where: str = "", *, subject: str = "it") -> Malformed:
    """Return the refusal of a file that has more than this."""
    return Malformed(f"{subject} has more than {limit}, which is the limit{where}")
