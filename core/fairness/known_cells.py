"""What fair play knows of a board, as masks of cells.

The solver has a class much like this one, which is free to improve. This one is frozen, since the
number of its passes decides which rulings are too hard.
"""

from core.bitboard import BitFrame, equal_counts, indices, mask_showing, number_planes
from core.budget import Budget
from core.geometry import CellMask
from core.position import Position
from core.symbols import COVERED, DIGITS, MINE

_NUMBERS_BETWEEN_WATCHES = 500


class KnownCells:
    """The masks `opened`, `unknown`, `mined` and `safe` divide the cells of `frame` between them."""

    def __init__(self, position: Position) -> None:
        self.frame = BitFrame(position.grid)
        self._text = self.frame.text(position.rows)
        self._numbers = number_planes(self._text)
        self._mines = position.mines
        self.opened = mask_showing(self._text, DIGITS)
        self.unknown = mask_showing(self._text, COVERED)
        self.mined = mask_showing(self._text, MINE)
        self._covered = self.unknown | self.mined

    @property
    def safe(self) -> CellMask:
        """The covered cells that are proven safe."""
        return self._covered ^ self.unknown ^ self.mined

    @property
    def mines_left(self) -> int:
        return self._mines - self.mined.bit_count()

    @property
    def live_numbers(self) -> CellMask:
        """The numbers that touch an unknown cell."""
        return self.frame.spread(self.unknown) & self.opened

    @property
    def interior(self) -> CellMask:
        """The unknown cells that touch no number."""
        return self.unknown & ~self.frame.spread(self.opened)

    def learn(self, safe: CellMask, mined: CellMask) -> None:
        """Record that these cells are safe, and these mined. Those that are not unknown are ignored."""
        self.mined |= mined & self.unknown
        self.unknown &= ~(safe | mined)

    def settle_once(self) -> bool:
        """Learn what each number proves by itself, and return whether that was anything."""
        before = self.unknown
        self.learn(safe=0, mined=self._around_numbers_that_count(self.mined | self.unknown))
        self.learn(safe=self._around_numbers_that_count(self.mined), mined=0)
        return self.unknown != before

    def constraints(self, budget: Budget) -> list[tuple[tuple[int, ...], int]]:
        """Return each live number's unknown neighbours and the mines among them, in reading order."""
        unknown = self.frame.digits(self.unknown)
        mined = self.frame.digits(self.mined)
        constraints = []
        for count, number in enumerate(indices(self.live_numbers)):
            if count % _NUMBERS_BETWEEN_WATCHES == 0:
                budget.check()
            cells = []
            mines = self._text[number] - ord("0")
            for step in self.frame.steps:
                if unknown[number + step] == "1":
                    cells.append(number + step)
                elif mined[number + step] == "1":
                    mines -= 1
            constraints.append((tuple(cells), mines))
        return list(dict.fromkeys(constraints))

    def _around_numbers_that_count(self, cells: CellMask) -> CellMask:
        """Return the neighbours of each number that touches exactly as many of these cells as it shows."""
        numbers = equal_counts(self.frame.count_around(cells), self._numbers, self.opened)
        return self.frame.spread(numbers)
