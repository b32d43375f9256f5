"""A position as big integers with a bit a cell, so that one operation treats every cell at once."""

from collections.abc import Iterator, Sequence

from core.edges import OpenGrid, margins, with_cells_beyond
from core.grid import Cell, Grid
from core.masks import byte_table

Planes = tuple[int, int, int, int]  # a count from 0 to 8 in every cell, lowest bit first

_ZERO, _ONE = b"01"
_DIGITS_BY_BIT = ("1357", "2367", "4567", "8")


class BitFrame:
    """Gives each cell an index, in reading order, with a margin so that no neighbour wraps round an edge.

    The cells just beyond an open edge have indices too, and `inside` is the mask that leaves them out.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._open = grid if isinstance(grid, OpenGrid) and grid.open_edges else None
        top, bottom, left, right = margins(self._open.open_edges) if self._open else (0, 0, 0, 0)
        self._top, self._left = top + 1, left + 1
        self.stride = stride = grid.columns + left + right + 1
        self.size = (grid.rows + top + bottom + 2) * stride + 1
        self.steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        self.inside = -1  # every bit is set
        if self._open:
            self.inside = sum(((1 << grid.columns) - 1) << start for start in self.row_starts())

    def index(self, cell: Cell) -> int:
        return (cell.row + self._top) * self.stride + cell.column + self._left

    def cell(self, index: int) -> Cell:
        row, column = divmod(index, self.stride)
        if self._open:
            return self._open.cell_at(row - self._top, column - self._left)
        return Cell(row - 1, column - 1)

    def is_corner(self, index: int) -> bool:
        row, column = self.cell(index)
        return row in (0, self.grid.rows - 1) and column in (0, self.grid.columns - 1)

    def row_starts(self) -> range:
        first = self._top * self.stride + self._left
        return range(first, first + self.grid.rows * self.stride, self.stride)

    def text(self, rows: Sequence[str]) -> bytes:
        """A symbol at each index, and blanks in the margin."""
        if self._open:
            rows = with_cells_beyond(rows, self._open.open_edges)
        margin = " " * (self.stride + 1)
        return (margin + " ".join(rows) + margin).encode()

    def digits(self, mask: int) -> str:
        """A mask as `0` or `1` at each index, for reading single cells in constant time."""
        return f"{mask:0{self.size}b}"[::-1]

    def bytewise(self, mask: int) -> int:
        """The same mask with a byte a cell."""
        return int.from_bytes(self.digits(mask).encode().translate(byte_table("1")), "little")

    def mask(self, indices: Sequence[int]) -> int:
        bits = bytearray(self.size // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def spread(self, mask: int) -> int:
        """These cells and their neighbours. It spills into the margin."""
        across = mask | mask << 1 | mask >> 1
        return across | across << self.stride | across >> self.stride

    def count_around(self, mask: int) -> Planes:
        """How many neighbours each cell has in `mask`: binary adders, run on all the cells side by side."""
        stride = self.stride
        left, right = mask << 1, mask >> 1
        beside_1, beside_2 = left ^ right, left & right
        row_1, row_2 = beside_1 ^ mask, beside_2 | beside_1 & mask
        above, below = row_1 << stride, row_1 >> stride
        odd = above ^ below
        ones, carry = odd ^ beside_1, above & below | odd & beside_1
        above, below = row_2 << stride, row_2 >> stride
        odd = above ^ below
        twos, fours = odd ^ beside_2, above & below | odd & beside_2
        carry_4 = twos & carry
        return ones, twos ^ carry, fours ^ carry_4, fours & carry_4


def showing(text: bytes, symbols: str) -> int:
    """The mask of the cells that show one of `symbols`."""
    digits = text.translate(byte_table(symbols, _ONE, _ZERO))
    return int(digits[::-1], 2) if _ONE in digits else 0


def number_planes(text: bytes) -> Planes:
    ones, twos, fours, eights = [showing(text, digits) for digits in _DIGITS_BY_BIT]
    return ones, twos, fours, eights


def equal(first: Planes, second: Planes, among: int) -> int:
    differ = first[0] ^ second[0] | first[1] ^ second[1] | first[2] ^ second[2] | first[3] ^ second[3]
    return among ^ (among & differ)


def greater(first: Planes, second: Planes) -> int:
    result = 0
    for ours, theirs in zip(first, second, strict=True):
        result ^= (result ^ ours) & (ours ^ theirs)
    return result


def indices(mask: int) -> Iterator[int]:
    """Yield the index of each cell in the mask, in reading order."""
    digits = f"{mask:b}"
    top = len(digits) - 1
    place = digits.rfind("1")
    while place >= 0:
        yield top - place
        place = digits.rfind("1", 0, place)


def first_index(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
