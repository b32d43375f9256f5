"""Which cells touch which: the neighbours of one cell, and of every cell at once.

The whole-board functions pack many cells into one big integer, so that their loops run in C.
`tests/core/test_geometry.py` checks each against a plain loop.
"""

from collections.abc import Iterator, Sequence
from itertools import compress

from core.masks import byte_mask
from core.symbols import COVERED

# The (row, column) step from a cell to each of its neighbours, in reading order.
NEIGHBOUR_OFFSETS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))

CellMask = int  # a set of cells, with a bit for each
# A count from 0 to 8 for every cell, as four bit masks: the ones, twos, fours and eights of the counts.
BitPlanes = tuple[int, int, int, int]

# An unbroken stretch of one row: the row, its first column, and the column after its last.
Run = tuple[int, int, int]


# One cell at a time


def neighbours_showing(rows: Sequence[str], cell: tuple[int, int], symbols: str) -> list[tuple[int, int]]:
    """Return the (row, column) of each neighbour that shows one of `symbols`, in reading order.

    >>> neighbours_showing(["#1#", "F2#"], (0, 0), "#F")
    [(1, 0)]
    """
    height = len(rows)
    width = len(rows[0])
    cell_row, cell_column = cell
    found = []
    for row_step, column_step in NEIGHBOUR_OFFSETS:
        row = cell_row + row_step
        column = cell_column + column_step
        if 0 <= row < height and 0 <= column < width and rows[row][column] in symbols:
            found.append((row, column))
    return found


def block_around(rows: Sequence[str], cell: tuple[int, int]) -> str:
    """Return the symbols of a cell and its neighbours as one string, in reading order.

    >>> block_around(["abc", "def", "ghi"], (0, 2))
    'bcef'
    """
    row, column = cell
    top = max(row - 1, 0)
    left = max(column - 1, 0)
    return "".join([line[left : column + 2] for line in rows[top : row + 2]])


def neighbour_steps(stride: int) -> tuple[int, ...]:
    """Return the step from an index to each of its neighbours, in a flat array with `stride` cells a row.

    >>> neighbour_steps(10)
    (-11, -10, -9, -1, 1, 9, 10, 11)
    """
    return tuple([row_step * stride + column_step for row_step, column_step in NEIGHBOUR_OFFSETS])


def distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    """Return the number of steps between two cells, where a step goes to any neighbour.

    >>> distance((0, 0), (2, 5))
    5
    """
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


# A bit for each cell


def spread(cells: CellMask, stride: int) -> CellMask:
    """Return a whole board's bit mask with every neighbour of its cells added. Rows are `stride` bits apart.

    Shifting by 1 moves every cell a column, and shifting that by `stride` moves it a row. The caller leaves
    a spare column between rows, and masks off what spills into it or past the last row.

    >>> f"{spread(0b0000_0010_0000, stride=4):014_b}"
    '0111_0111_0111'
    """
    across = cells | cells << 1 | cells >> 1
    return across | across << stride | across >> stride


def spread_in_row(cells: CellMask) -> CellMask:
    """Return one row's bit mask with the cells to the left and right added. It may spill one bit too high.

    >>> f"{spread_in_row(0b00100):05b}"
    '01110'
    """
    return cells | cells << 1 | cells >> 1


def spread_by_row(cells: dict[int, int], height: int, width: int) -> dict[int, int]:
    """Return these cells and their neighbours. Both map a row's index to its bit mask, and omit empty rows.

    A row's neighbours are the row widened by one column, in the rows above, at and below it.

    >>> {row: f"{bits:04b}" for row, bits in spread_by_row({0: 0b1000}, height=3, width=4).items()}
    {0: '1100', 1: '1100'}
    """
    whole_row = (1 << width) - 1
    result: dict[int, int] = {}
    for row, bits in cells.items():
        widened = spread_in_row(bits) & whole_row
        for other in range(max(row - 1, 0), min(row + 2, height)):
            result[other] = result.get(other, 0) | widened
    return result


def count_neighbours(cells: CellMask, stride: int) -> BitPlanes:
    """Return how many neighbours each cell has among `cells`, a bit mask laid out as for `spread`.

    In binary addition `a ^ b` is the digit and `a & b` the carry. On masks, these add for all cells at once:
    first along each row, and then the three rows together.

    >>> ones, twos, _, _ = count_neighbours(0b0101, stride=5)  # in one row, the counts are 1, 0, 2 and 0
    >>> f"{ones & 0b1111:04b}", f"{twos & 0b1111:04b}"
    ('1000', '0010')
    """
    left = cells << 1
    right = cells >> 1
    # In a cell's own row only the two beside it count. In the rows above and below, all three do.
    beside_ones = left ^ right
    beside_twos = left & right
    three_ones = beside_ones ^ cells
    three_twos = beside_twos | (beside_ones & cells)

    above = three_ones << stride
    below = three_ones >> stride
    just_one = above ^ below
    ones = just_one ^ beside_ones
    carried_twos = (above & below) | (just_one & beside_ones)

    above = three_twos << stride
    below = three_twos >> stride
    just_one = above ^ below
    twos = just_one ^ beside_twos
    fours = (above & below) | (just_one & beside_twos)

    carried_fours = twos & carried_twos
    return ones, twos ^ carried_twos, fours ^ carried_fours, fours & carried_fours


# A byte for each cell


def sum_neighbours(values: int, stride: int) -> int:
    """Return the sum of each cell's neighbours, on a whole board with a byte a cell and `stride` bytes a row.

    Shifting by 8 bits moves every value a column, so adding shifted copies sums each 3 x 3 block. The caller
    leaves a spare column between rows, and keeps the values small enough that no sum passes 255.

    >>> list(sum_neighbours(int.from_bytes([1, 0, 2]), stride=4).to_bytes(8)[-3:])
    [0, 3, 0]
    """
    across = values + (values << 8) + (values >> 8)
    return across + (across << 8 * stride) + (across >> 8 * stride) - values


def block_sums(rows: list[bytes], own_weight: int) -> list[bytes]:
    """Return the sum of each cell's neighbours plus `own_weight` times its own value, given rows of 0 and 1.

    Each row becomes one integer, so adding its copies shifted by a byte sums every three cells side by side.
    No sum overflows its byte, and a spare byte at each end takes what spills.

    >>> [list(row) for row in block_sums([bytes([1, 0, 0]), bytes([0, 0, 1])], own_weight=0)]
    [[0, 2, 1], [1, 2, 0]]
    """
    width = len(rows[0])
    packed = [int.from_bytes(row) << 8 for row in rows]
    across = [0, *(row + (row << 8) + (row >> 8) for row in packed), 0]
    sums = []
    for index, row in enumerate(packed):
        total = sum(across[index : index + 3]) + row * (own_weight - 1)
        sums.append(total.to_bytes(width + 2)[1:-1])
    return sums


def mask_near(rows: Sequence[str], row: int, symbols: str) -> int:
    """Return the byte mask of the cells in one row that show one of `symbols`, or touch a cell that does.

    The three rows are merged into one, which is then shifted a byte each way. It may spill one byte too high.

    >>> list(mask_near(["#1##", "####"], 1, "1").to_bytes(4))
    [1, 1, 1, 0]
    """
    found = 0
    for line in rows[max(row - 1, 0) : row + 2]:
        found |= byte_mask(line, symbols)
    return found | found << 8 | found >> 8


def symbols_near(rows: Sequence[str], symbols: str) -> str:
    """Return, as one string in reading order, each cell that shows one of `symbols` or touches one that does.

    The board is one integer with a byte a cell, so a shift marks the same neighbour of every cell at once.
    The rows may hold any characters but line ends, which take the marks that would wrap round.

    >>> symbols_near(["0ab", "cde"], "0")
    '0acd'
    """
    text = "\n".join(rows)
    marks = text.translate({ord(symbol): int(symbol in symbols) for symbol in set(text)}).encode()
    near = int.from_bytes(marks)
    row_bits = 8 * (len(rows[0]) + 1)
    near |= near << 8 | near >> 8
    near |= near << row_bits | near >> row_bits
    near &= (1 << 8 * len(text)) - 1
    return "".join(compress(text, near.to_bytes(len(text)))).replace("\n", "")


def has_unflooded_zero(rows: Sequence[str]) -> bool:
    """Return whether a 0 touches a covered cell, which play never leaves."""
    return COVERED in symbols_near(rows, "0")


# Connected groups


def connected_groups(rows: Sequence[bytes | bytearray]) -> Iterator[list[Run]]:
    """Yield each group of 1s that touch, diagonals included, in the reading order of their first cells.

    >>> list(connected_groups([bytes([1, 1, 0, 0, 1]), bytes([0, 0, 1, 0, 0])]))
    [[(0, 0, 2), (1, 2, 3)], [(0, 4, 5)]]
    """
    remaining = [bytearray(row) for row in rows]
    for index, row in enumerate(remaining):
        while (column := row.find(1)) >= 0:
            yield list(erase_group(remaining, (index, column)))


def erase_group(rows: list[bytearray], start: tuple[int, int]) -> Iterator[Run]:
    """Set the connected group of 1s at `start` to 0, and yield each of its runs as it is erased.

    `find` crosses a run at the speed of C, so the work grows with the runs and not with the cells.
    """
    height = len(rows)
    pending = [start]
    while pending:
        index, column = pending.pop()
        row = rows[index]
        if not row[column]:
            continue
        first = row.rfind(0, 0, column) + 1
        end = row.find(0, column)
        if end < 0:
            end = len(row)
        row[first:end] = bytes(end - first)
        yield index, first, end
        # Queue one cell of each run that touches this one from above or below.
        for other in (index - 1, index + 1):
            if 0 <= other < height:
                beside = rows[other]
                found = beside.find(1, first - 1 if first else 0, end + 1)
                while found >= 0:
                    pending.append((other, found))
                    found = beside.find(0, found, end + 1)
                    if found >= 0:
                        found = beside.find(1, found, end + 1)
