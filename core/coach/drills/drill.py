"""A drill as data, and its eight rotations and reflections."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from core.grid import Cell
from core.position import Position
from core.snapshot import Snapshot, snapshot_of
from core.solver.proofs.proof import Pattern
from core.symbols import FLAG, MINE

MAX_SIDE = 8  # at which the cells are still large at 80 x 24, however the drill is turned
TURNS = range(8)

DrillSource = Literal["lesson", "generated", "mistake", "slow spot"]


class Grade(Enum):
    """What a drill teaches, from the easiest. Most repeat a `Pattern`, since these values are stored."""

    RULES = "rules"
    ONE_NUMBER = "one number"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    TWO_NUMBERS = "two numbers"
    CHAIN = "chain"
    MINE_COUNT = "mine count"
    GUESS = "guess"

    @property
    def pattern(self) -> Pattern | None:
        """The pattern that this grade teaches. The rules and guessing teach none."""
        return Pattern.__members__.get(self.name)


@dataclass(frozen=True)
class Drill:
    """A small position to solve.

    Known mines are shown as flags. `cell` is one answer, and the one to teach.
    """

    position: Position
    cell: Cell
    grade: Grade
    source: DrillSource
    guessed: Cell | None = None  # the cell that the player opened in their game, which is not yet known

    @property
    def is_own(self) -> bool:
        """Whether the drill comes from one of the player's games."""
        return self.source in ("mistake", "slow spot")

    @property
    def snapshot(self) -> Snapshot:
        """The board that the player is shown."""
        return snapshot_of((row.replace(MINE, FLAG) for row in self.position.rows), self.position.mines)

    def turned(self, turn: int) -> "Drill":
        """Return the drill rotated or reflected in one of the eight ways in `TURNS`. 0 changes nothing."""
        rows = list(self.position.rows)
        if turn & 1:  # flip top to bottom
            rows.reverse()
        if turn & 2:  # flip left to right
            rows = [text[::-1] for text in rows]
        if turn & 4:  # swap rows with columns
            rows = list(map("".join, zip(*rows, strict=True)))
        return replace(
            self,
            position=Position(rows, self.position.mines),
            cell=self._turned_cell(self.cell, turn),
            guessed=self.guessed and self._turned_cell(self.guessed, turn),
        )

    def _turned_cell(self, cell: Cell, turn: int) -> Cell:
        row, column = cell
        if turn & 1:
            row = self.position.grid.rows - 1 - row
        if turn & 2:
            column = self.position.grid.columns - 1 - column
        return Cell(column, row) if turn & 4 else Cell(row, column)
