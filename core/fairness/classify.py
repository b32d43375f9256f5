"""Classifies a reveal or chord as safe, a forced guess and so on, by what the player can see."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from core.budget import Budget, OutOfBudget
from core.errors import Watch
from core.fairness.deductions import Deductions
from core.grid import Cell, Grid
from core.snapshot import Snapshot

_STEPS = 1_500_000
_MAX_SMALL_AREA = 2500


class MoveKind(Enum):
    """The kinds of move that fair and strict play tell apart. docs/solver.md defines them."""

    SAFE = auto()  # every cell is proven safe
    MINE = auto()  # a cell is a proven mine
    FORCED = auto()  # a guess that nothing could avoid
    NEEDLESS = auto()  # any other guess
    TOO_HARD = auto()  # the budget ran out


class ClassifiedMove(NamedTuple):
    """A move's kind and, for a guess, what a new deal needs. The masks are those of `deductions`."""

    kind: MoveKind
    deductions: Deductions | None = None
    guessed: int = 0  # the cells of the move that are not proven safe
    sealed: int = 0  # their region, if that is what makes the guess forced


def is_big(grid: Grid) -> bool:
    """Return whether a board is too large to count whole at every move, or to deal afresh."""
    return grid.area > _MAX_SMALL_AREA


def classify_move(snapshot: Snapshot, cells: Sequence[Cell], watch: Watch | None = None) -> ClassifiedMove:
    """Return what kind of move it is to open these cells at once.

    >>> snapshot = Snapshot(rows=("#1###",), mines=1, state="playing")
    >>> [classify_move(snapshot, [Cell(0, column)]).kind.name for column in (0, 2, 3)]
    ['NEEDLESS', 'NEEDLESS', 'SAFE']
    """
    if is_big(snapshot.grid):
        # Most moves are settled by the numbers near them, at a cost that does not grow with the board.
        with suppress(OutOfBudget):
            window = Deductions(snapshot, Budget(_STEPS // 4, watch), around=cells[0])
            classified = _classify(window, cells)
            if classified:
                return classified
    with suppress(OutOfBudget):
        whole_board = Deductions(snapshot, Budget(_STEPS, watch))
        classified = _classify(whole_board, cells)
        if classified:
            return classified
    return ClassifiedMove(MoveKind.TOO_HARD)


def sealed_region(snapshot: Snapshot, cells: Sequence[Cell], watch: Watch | None = None) -> list[Cell]:
    """Return the sealed region that this move guesses in, or an empty list if it is no such guess.

    >>> snapshot = Snapshot(rows=("##", "11", "00", "11", "##", "##"), mines=2, state="playing")
    >>> [str(cell) for cell in sealed_region(snapshot, [Cell(0, 0)])]
    ['1A', '1B']
    """
    kind, deductions, guessed, region = classify_move(snapshot, cells, watch)
    if kind is not MoveKind.FORCED or deductions is None:
        return []
    # With no safe cell on the board, the ruling had no need to find the region.
    with suppress(OutOfBudget):
        return deductions.cells(region or deductions.sealed_region(guessed))
    return []


def _classify(deductions: Deductions, cells: Sequence[Cell]) -> ClassifiedMove | None:
    """Return the move's kind, or None if `deductions` covers a window that is too small to tell."""
    known = deductions.known
    wanted = deductions.mask(cells)
    deductions.prove(wanted)
    guessed = wanted & known.unknown
    if wanted & known.mined:
        return ClassifiedMove(MoveKind.MINE)
    if not guessed:
        return ClassifiedMove(MoveKind.SAFE)
    if guessed.bit_count() == 1:
        if deductions.is_whole and not known.safe:
            return ClassifiedMove(MoveKind.FORCED, deductions, guessed)
        region = deductions.sealed_region(guessed)
        if region:
            return ClassifiedMove(MoveKind.FORCED, deductions, guessed, region)
    return ClassifiedMove(MoveKind.NEEDLESS, deductions, guessed) if deductions.is_whole else None
