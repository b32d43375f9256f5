"""A position as bitmasks: big integers with a bit for each cell, so one operation treats every cell.

A mask is written with its lowest bit last, so in the examples the first cell is on the right.
"""

from collections.abc import Iterator, Sequence

from core.edges import OpenGrid, margins, with_cells_beyond
from core.geometry import BitPlanes, CellMask, count_neighbours, neighbour_steps, spread
from core.grid import Cell, Grid
from core.masks import byte_table

_ZERO = ord("0")
_ONE = ord("1")
_DIGITS_BY_BIT = ("1357", "2367", "4567", "8")  # the digits that have the bit for 1, for 2, for 4 and for 8


class BitFrame:
    """Maps cells to bit indices, in reading order, with a margin so that no neighbour wraps round an edge.

    The cells just beyond an open edge have indices too, and `inside` is the mask that leaves them out.

    >>> frame = BitFrame(Grid(2, 3))
    >>> frame.stride, frame.index(Cell(0, 0)), frame.index(Cell(1, 0))
    (4, 5, 9)
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._open_grid = grid if isinstance(grid, OpenGrid) and grid.open_edges else None
        top, bottom, left, right = margins(self._open_grid.open_edges) if self._open_grid else (0, 0, 0, 0)
        self._top = top + 1
        self._left = left + 1
        self.stride = stride = grid.columns + left + right + 1
        self.size = (grid.rows + top + bottom + 2) * stride + 1
        self.steps = neighbour_steps(stride)
        self.inside = -1  # every bit is set
        if self._open_grid:
            self.inside = sum(((1 << grid.columns) - 1) << start for start in self.row_starts())

    def index(self, cell: Cell) -> int:
        return (cell.row + self._top) * self.stride + cell.column + self._left

    def cell(self, index: int) -> Cell:
        """Return the cell at this index."""
        row, column = divmod(index, self.stride)
        if self._open_grid:
            return self._open_grid.cell_at(row - self._top, column - self._left)
        return Cell(row - 1, column - 1)

    def is_corner(self, index: int) -> bool:
        row, column = self.cell(index)
        return row in (0, self.grid.rows - 1) and column in (0, self.grid.columns - 1)

    def row_starts(self) -> range:
        """Return the index of the first cell of each row."""
        first = self._top * self.stride + self._left
        return range(first, first + self.grid.rows * self.stride, self.stride)

    def text(self, rows: Sequence[str]) -> bytes:
        """Return the rows as bytes, with each cell's symbol at its index and blanks in the margin.

        >>> BitFrame(Grid(2, 2)).text(["1#", "##"])
        b'    1# ##    '
        """
        if self._open_grid:
            rows = with_cells_beyond(rows, self._open_grid.open_edges)
        margin = " " * (self.stride + 1)
        return (margin + " ".join(rows) + margin).encode()

    def digits(self, mask: CellMask) -> str:
        """Return a mask as a string with "0" or "1" at each index, to read single cells in constant time.

        >>> BitFrame(Grid(1, 1)).digits(0b1000)
        '0001000'
        """
        return f"{mask:0{self.size}b}"[::-1]

    def bytewise(self, mask: CellMask) -> int:
        """Return the same mask with a byte for each cell in place of a bit.

        >>> hex(BitFrame(Grid(1, 1)).bytewise(0b101))
        '0x10001'
        """
        return int.from_bytes(self.digits(mask).encode().translate(byte_table("1")), "little")

    def mask(self, indices: Sequence[int]) -> CellMask:
        """Return the mask of these indices. Bits are set in bytes, since each `|` would copy a big integer.

        >>> bin(BitFrame(Grid(2, 2)).mask([4, 7]))
        '0b10010000'
        """
        bits = bytearray(self.size // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def spread(self, mask: CellMask) -> CellMask:
        """Return the mask of these cells and their neighbours. It spills into the margin."""
        return spread(mask, self.stride)

    def count_around(self, mask: CellMask) -> BitPlanes:
        """Return how many neighbours each cell has in `mask`."""
        return count_neighbours(mask, self.stride)


def mask_showing(text: bytes, symbols: str) -> CellMask:
    """Return the mask of the cells that show one of `symbols`, by parsing the text as a binary number.

    >>> bin(mask_showing(b"1##0", "#"))
    '0b110'
    """
    digits = text.translate(byte_table(symbols, _ONE, _ZERO))
    return int(digits[::-1], 2) if _ONE in digits else 0


def number_planes(text: bytes) -> BitPlanes:
    """Return the numbers in the text as four masks: their ones, twos, fours and eights.

    >>> [bin(plane) for plane in number_planes(b"123")]
    ['0b101', '0b110', '0b0', '0b0']
    """
    ones, twos, fours, eights = [mask_showing(text, digits) for digits in _DIGITS_BY_BIT]
    return ones, twos, fours, eights


def equal_counts(first: BitPlanes, second: BitPlanes, among: CellMask) -> CellMask:
    """Return the mask of the cells in `among` whose two counts are equal, which is where no plane differs.

    >>> bin(equal_counts(number_planes(b"123"), number_planes(b"153"), among=0b111))
    '0b101'
    """
    differ = (first[0] ^ second[0]) | (first[1] ^ second[1]) | (first[2] ^ second[2]) | (first[3] ^ second[3])
    return among ^ (among & differ)


def greater_counts(first: BitPlanes, second: BitPlanes) -> CellMask:
    """Return the mask of the cells whose first count is greater than their second.

    The highest plane that differs decides, so each plane in turn overwrites the result where it differs.

    >>> bin(greater_counts(number_planes(b"143"), number_planes(b"233")))
    '0b10'
    """
    result = 0
    for first_plane, second_plane in zip(first, second, strict=True):
        differ = first_plane ^ second_plane
        result ^= (result ^ first_plane) & differ
    return result


def indices(mask: CellMask) -> Iterator[int]:
    """Yield the index of each set bit, from the lowest, which is reading order.

    Searching the binary digits takes linear time, where clearing bit after bit would copy the integer each
    time.

    >>> list(indices(0b10110))
    [1, 2, 4]
    """
    digits = f"{mask:b}"
    top = len(digits) - 1
    place = digits.rfind("1")
    while place >= 0:
        yield top - place
        place = digits.rfind("1", 0, place)


def first_index(mask: CellMask) -> int:
    """Return the index of the lowest set bit, or -1 for an empty mask. `mask & -mask` keeps only that bit.

    >>> first_index(0b10100)
    2
    """
    return (mask & -mask).bit_length() - 1
