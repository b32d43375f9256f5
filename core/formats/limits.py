"""The limits on files from elsewhere. The games of the player's own history have none.

Release 1.0 is the floor: a file that it read in a few seconds must stay within every limit.
"""

from itertools import compress
from operator import is_not

from core.errors import Malformed
from core.game import Game
from core.masks import byte_table
from core.moves import Deal, Move, Undo
from core.records.record import Note, Record
from core.rules.ruling import Ruling
from core.snapshot import Snapshot

MAX_BOARD_CHARACTERS = 16_000_000
MAX_BOARD_LINES = 200_000
MAX_RECORD_LINES = 1_000_000
MAX_RAWVF_LINES = 2_000_000
_MAX_PRESSES = 500_000
_MAX_CELLS_DEALT = 1_000_000

# A step is about a microsecond of playing a record through.
_MAX_STEPS = 8_000_000
_COLUMNS_PER_STEP = 250
_PASSES_PER_FLOODED_ROW = 3
_STEPS_PER_RUN = 4
_DEAL_STEPS_PER_SIDE = 30
_PLAYS_WITH_DEALS = 3  # to check the deals, for the figures, and to see whether a mine was flagged


def check_lines(text: str, most: int) -> None:
    """Raise `Malformed` if the text has more than `most` lines. The other checks raise it too."""
    _check(text.count("\n"), most, "lines")


def check_board_characters(text: str) -> None:
    _check(len(text), MAX_BOARD_CHARACTERS, "characters")


def check_board_rows(count: int) -> None:
    """Refuse a file whose lists hold more rows than it may have lines."""
    _check(count, MAX_BOARD_LINES, "rows")


def check_presses(count: int) -> None:
    _check(count, _MAX_PRESSES, "presses of a button")


def check_cells_dealt(count: int) -> None:
    _check(count, _MAX_CELLS_DEALT, "cells in its new deals")


def limit_error(limit: str, *, subject: str = "it") -> Malformed:
    """Return the error for a file that exceeds a limit, such as "500 lines"."""
    return Malformed(f"{subject} has more than {limit}, which is the limit")


def _check(count: int, most: int, things: str) -> None:
    if count > most:
        raise limit_error(f"{most:,} {things}")


class MeteredGame(Game):
    """A game to play a record on, which raises `Malformed` once its undos and new deals cost too much.

    Without undos, all of a game's floods together cross the board once. With them, a short record can have
    the same large opening flooded again and again, and only playing it can tell.
    """

    def __init__(self, record: Record) -> None:
        super().__init__(record.settings, record.layout)
        self._plays = _PLAYS_WITH_DEALS if record.dealt_again else 1
        self._steps = 0
        self._moves_left = sum(not isinstance(action, Note) for _, action in record.events)

    def apply(self, move: Move, at_ms: int | None = None, *, ruling: Ruling | None = None) -> Snapshot:
        before = self.snapshot
        after = super().apply(move, at_ms, ruling=ruling)
        if not self._moves_left:  # the record has been read, and the player is going on with it
            return after
        self._moves_left -= 1
        if isinstance(move, Deal):
            self._spend(_DEAL_STEPS_PER_SIDE * max(before.grid))
        elif isinstance(move, Undo) and after.rows is not before.rows:
            self._spend(_steps_taken_back(before, after))
        return after

    def _spend(self, steps: int) -> None:
        self._steps += self._plays * steps
        _check(self._steps, _MAX_STEPS, "steps of undos and new deals")


def _steps_taken_back(before: Snapshot, after: Snapshot) -> int:
    """Return what the undone move had cost: a loss shows every row, and a flood works by runs of zeros."""
    steps_per_row = 1 + before.grid.columns // _COLUMNS_PER_STEP
    changed = list(compress(range(len(after.rows)), map(is_not, before.rows, after.rows)))
    runs = sum(_runs_of_zeros(before.rows[row]) - _runs_of_zeros(after.rows[row]) for row in changed)
    rows = len(before.rows) if before.over else _PASSES_PER_FLOODED_ROW * len(changed)
    return steps_per_row * rows + _STEPS_PER_RUN * max(runs, 0)


def _runs_of_zeros(row: str) -> int:
    """Return the number of runs of zeros in a row, which is 2 for "001#0"."""
    return f" {row}".encode().translate(byte_table("0")).count(b"\0\1")
