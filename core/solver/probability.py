"""The chance of a mine in every covered cell."""

from collections.abc import Iterable
from functools import cached_property

from core.bitboard import indices
from core.budget import Budget
from core.grid import Cell
from core.position import Position
from core.solver.counting.constraints import PositionMasks
from core.solver.counting.odds import MineOdds, clamp_unproven


class Analysis:
    """The safe cells, the mines and the probabilities of a position. Immutable, and made by `analyse`."""

    def __init__(self, position: Position, odds: MineOdds) -> None:
        self._position = position
        self._odds = odds
        self._frame = frame = odds.known.frame
        self._unknown = frame.digits(odds.known.unknown)
        self._mined = frame.digits(odds.known.mined)

    @property
    def position(self) -> Position:
        return self._position

    @property
    def exact(self) -> bool:
        """False where the budget ran out. `safe` and `mined` are then still true, but may not be all."""
        return self._odds.estimate is None

    @property
    def safe(self) -> tuple[Cell, ...]:
        """The covered cells that are safe in every layout that fits, in reading order."""
        return self._safe_cells

    @property
    def mined(self) -> tuple[Cell, ...]:
        """The cells that are mines in every layout that fits, in reading order."""
        return self._mined_cells

    @property
    def probabilities(self) -> tuple[tuple[float | None, ...], ...]:
        """The `chance` of every cell, in rows."""
        return self._rows

    def chance(self, cell: Cell) -> float | None:
        """Return the chance of a mine, or None if open or doubtful. It is 0.0 or 1.0 only where proven."""
        index = self._frame.index(self._frame.grid.check(cell))
        if cell in self._position.doubtful:
            return None
        if self._unknown[index] == "1":
            return self._odds.chance(index)
        return None if self._position[cell].isdigit() else float(self._mined[index])

    # These are cached behind plain properties, since a `cached_property` can be assigned to.

    @cached_property
    def _safe_cells(self) -> tuple[Cell, ...]:
        return tuple(map(self._frame.cell, indices(self._odds.known.safe & self._frame.inside)))

    @cached_property
    def _mined_cells(self) -> tuple[Cell, ...]:
        return tuple(map(self._frame.cell, indices(self._odds.known.mined & self._frame.inside)))

    @cached_property
    def _rows(self) -> tuple[tuple[float | None, ...], ...]:
        """The chance of every cell, in rows, built without a call for each cell."""
        odds = self._odds
        frame = self._frame
        unknown = self._unknown
        # Open cells, mines and interior cells fill most of a board, so they are told apart all at once.
        # Each string has a byte a cell, "0" or "1": mined "010" + 2 * unknown "001" gives 144, 145, 146.
        kinds = int.from_bytes(self._mined.encode()) + 2 * int.from_bytes(unknown.encode())
        neither = 3 * ord("0")  # the sum in an open or safe cell; a mine's is 1 more, and an unknown's 2
        chance_of_kind: list[float | None] = [None] * (neither + 1) + [1.0, odds.interior_chance]
        chances = [chance_of_kind[kind] for kind in kinds.to_bytes(frame.size)]
        for index in indices(odds.known.safe):
            chances[index] = 0.0
        for index in indices(odds.known.unknown) if odds.estimate else odds.chances:
            if unknown[index] == "1":
                chances[index] = odds.chance(index)
        for cell in self._position.doubtful:
            chances[frame.index(cell)] = None
        width = frame.grid.columns
        return tuple([tuple(chances[start : start + width]) for start in frame.row_starts()])


def analyse(position: Position, *, budget: Budget | None = None) -> Analysis:
    """Return the analysis of a position. Raises `ImpossiblePosition` if it finds that no layout fits.

    Every layout that fits the numbers and the mine count is taken as equally likely. A `Fragment` has no mine
    count: what is certain there holds for any, and the chances assume Expert's density.

    >>> analysis = analyse(Position(["#1###"], mines=1))
    >>> analysis.probabilities
    ((0.5, None, 0.5, 0.0, 0.0),)
    >>> [str(cell) for cell in analysis.safe]
    ['1D', '1E']
    """
    return Analysis(position, MineOdds(PositionMasks.of(position), budget or Budget()))


def mine_odds_of(analysis: Analysis) -> MineOdds:
    """Return the counts behind an analysis, for the rest of the solver to read."""
    return analysis._odds


def joint_risk(position: Position, cells: Iterable[Cell], *, budget: Budget | None = None) -> float:
    """Return the chance that any of these cells is a mine. It is 0.0 or 1.0 only where that is proven.

    >>> joint_risk(Position(["#1###"], mines=1), [Cell(0, 0), Cell(0, 2)])
    1.0
    """
    budget = budget or Budget()
    known = PositionMasks.of(position)
    remaining = known.frame.mask([known.frame.index(position.grid.check(cell)) for cell in cells])
    risk = 0.0
    # Each cell adds its chance of being the first mine: its risk given that those before it are safe.
    while True:
        odds = MineOdds(known, budget)
        if remaining & known.mined:
            return 1.0
        remaining &= known.unknown
        for index in indices(remaining):
            risk = clamp_unproven(risk + (1 - risk) * odds.chance(index))
            if odds.estimate is None:
                known.learn(safe=1 << index, mined=0)
                break  # count again; an estimate is too rough to be worth that
        else:
            return risk
