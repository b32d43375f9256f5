"""A drill as data, and its eight ways of lying on the screen."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from core.grid import Cell
from core.position import Position
from core.snapshot import Snapshot
from core.solver.proofs.proof import Pattern
from core.symbols import FLAG, MINE

MAX_SIDE = 8  # at which the cells are still large at 80 x 24, however the drill is turned
TURNS = range(8)

Source = Literal["lesson", "generated", "mistake", "slow spot"]


class Grade(Enum):
    """From the easiest. Most are a `Pattern`, spelt out since these values are stored."""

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
    """Known mines are shown as flags. `cell` is one answer, and the one to teach."""

    position: Position
    cell: Cell
    grade: Grade
    source: Source

    @property
    def is_own(self) -> bool:
        """Whether it comes from one of the player's games."""
        return self.source in ("mistake", "slow spot")

    @property
    def snapshot(self) -> Snapshot:
        rows = tuple(row.replace(MINE, FLAG) for row in self.position.rows)
        return Snapshot(
            rows=rows, mines=self.position.mines, state="playing", flags="".join(rows).count(FLAG)
        )

    def turned(self, turn: int) -> "Drill":
        """The bits of `turn` flip it top to bottom, flip it left to right, and swap rows with columns."""
        rows, (row, column) = list(self.position.rows), self.cell
        if turn & 1:
            rows, row = rows[::-1], len(rows) - 1 - row
        if turn & 2:
            rows, column = [each[::-1] for each in rows], len(rows[0]) - 1 - column
        if turn & 4:
            rows, row, column = list(map("".join, zip(*rows, strict=True))), column, row
        return replace(self, position=Position(rows, self.position.mines), cell=Cell(row, column))
