"""What kind of move a reveal or chord is, by what the player can see. See docs/modes.md."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from core.errors import Watch
from core.fairness.field import Field
from core.grid import Cell, Grid
from core.snapshot import Snapshot
from core.solver.budget import Budget, OutOfBudget

_STEPS = 1_500_000
_MOST_CELLS_OF_A_SMALL_BOARD = 2500


class Kind(Enum):
    SAFE = auto()
    MINE = auto()  # a proven one
    FORCED = auto()
    NEEDLESS = auto()
    TOO_HARD = auto()


class Finding(NamedTuple):
    """Only a guess has more than its kind. The masks are those of `field`."""

    kind: Kind
    field: Field | None = None
    guessed: int = 0  # the cells of the move that are not proven safe
    sealed: int = 0  # their region, if that is what makes the guess forced


def is_big(grid: Grid) -> bool:
    return grid.area > _MOST_CELLS_OF_A_SMALL_BOARD


def find(seen: Snapshot, cells: Sequence[Cell], watch: Watch | None = None) -> Finding:
    """Say what kind of move it is to open these cells at once.

    >>> seen = Snapshot(rows=("#1###",), mines=1, state="playing")
    >>> [find(seen, [Cell(0, column)]).kind.name for column in (0, 2, 3)]
    ['NEEDLESS', 'NEEDLESS', 'SAFE']
    """
    if is_big(seen.grid):
        # Most moves are settled by the numbers near them, at a cost that does not grow with the board.
        with suppress(OutOfBudget):
            if finding := _find_in(Field(seen, Budget(_STEPS // 4, watch), around=cells[0]), cells):
                return finding
    with suppress(OutOfBudget):
        if finding := _find_in(Field(seen, Budget(_STEPS, watch)), cells):
            return finding
    return Finding(Kind.TOO_HARD)


def _find_in(field: Field, cells: Sequence[Cell]) -> Finding | None:
    """Return None where the field is a part of the board, and it takes the whole to tell."""
    known, wanted = field.known, field.mask(cells)
    field.prove(wanted)
    guessed = wanted & known.unknown
    if wanted & known.mined:
        return Finding(Kind.MINE)
    if not guessed:
        return Finding(Kind.SAFE)
    if guessed.bit_count() == 1:
        if field.is_whole and not known.safe:
            return Finding(Kind.FORCED, field, guessed)
        if region := field.sealed_region(guessed):
            return Finding(Kind.FORCED, field, guessed, region)
    return Finding(Kind.NEEDLESS, field, guessed) if field.is_whole else None
