"""The flood fill that opens cells, a whole row at a time. The tests check it against a plain queue flood.

A set of a row's cells is a bit mask here, with the first column in the highest bit.
"""

from collections.abc import Iterable, Sequence

from core.geometry import CellMask, spread_by_row, spread_in_row
from core.grid import Cell
from core.masks import byte_mask, byte_table, replace_cells
from core.symbols import COVERED, FLAG, UNOPENED

_MasksByRow = dict[int, int]


def flood(rows: Sequence[str], numbers: Sequence[str], cells: Iterable[Cell]) -> dict[int, str]:
    """Return the rows that change, by index, when these safe, unflagged cells are revealed.

    `rows` is the board as it shows now, and `numbers` the board with every cell open.

    >>> flood(["###", "###"], ["*10", "110"], [Cell(0, 2)])
    {0: '#10', 1: '#10'}
    """
    height = len(rows)
    width = len(rows[0])
    changed: dict[int, str] = {}
    revealed_zeros: _MasksByRow = {}
    for index, column in cells:
        row = changed.get(index, rows[index])
        number = numbers[index][column]
        changed[index] = row[:column] + number + row[column + 1 :]
        if number == "0":
            bit = 1 << (width - 1 - column)
            revealed_zeros[index] = revealed_zeros.get(index, 0) | bit
    if revealed_zeros:
        zeros = _connected_zeros(rows, numbers, revealed_zeros)
        for index, to_open in spread_by_row(zeros, height, width).items():
            changed[index] = _open_cells(changed.get(index, rows[index]), numbers[index], to_open)
    return {index: row for index, row in changed.items() if row != rows[index]}


def _connected_zeros(rows: Sequence[str], numbers: Sequence[str], starts: _MasksByRow) -> _MasksByRow:
    """Return the covered zeros that are connected to the cells in `starts`.

    The search sweeps down and up the rows in turn. A few sweeps find all but the most winding openings.
    """
    found: _MasksByRow = {}
    not_found: _MasksByRow = {}  # the other covered zeros of each row that has been visited
    waiting = dict(starts)  # cells that touch a found zero, in the rows that are still to be visited
    direction = 1
    while waiting:
        for index in sorted(waiting)[::direction]:
            while index in waiting:
                if index not in not_found:
                    not_found[index] = _covered_zeros(rows[index], numbers[index])
                reached = waiting.pop(index) & not_found[index]
                if reached:
                    runs = _whole_runs(reached, not_found[index])
                    not_found[index] ^= runs
                    found[index] = found.get(index, 0) | runs
                    near = spread_in_row(runs)
                    for other in (index - 1, index + 1):
                        # A row that has not been visited may have a zero anywhere.
                        if 0 <= other < len(rows) and near & not_found.get(other, near):
                            waiting[other] = waiting.get(other, 0) | near
                index += direction
        direction = -direction
    return found


def _whole_runs(seeds: CellMask, cells: CellMask) -> CellMask:
    """Return each unbroken run of bits in `cells` that contains one of `seeds`.

    The seeds jump 1, 2, 4... bits each way, so a long run takes few turns. A jump may land only on a cell
    with no gap in the `jump` cells that lead to it, and the two masks of such cells shrink as jumps grow.

    >>> f"{_whole_runs(0b0010000, cells=0b1111011):07b}"
    '1111000'
    """
    jump = 1
    clear_from_right = cells
    clear_from_left = cells
    while True:
        grown = seeds | ((seeds << jump) & clear_from_right) | ((seeds >> jump) & clear_from_left)
        if grown == seeds:
            return seeds
        seeds = grown
        clear_from_right &= clear_from_right << jump
        clear_from_left &= clear_from_left >> jump
        jump *= 2


def _covered_zeros(row: str, numbers: str) -> CellMask:
    """Return the bit mask of a row's zeros that are neither open nor flagged."""
    zeros = _bit_mask(numbers, "0")
    if row.count(COVERED) == len(row):
        return zeros
    return zeros & _bit_mask(row, UNOPENED)


def _bit_mask(row: str, symbols: str) -> CellMask:
    """Return the bit mask of the cells that show one of `symbols`, by reading the row as binary digits.

    >>> bin(_bit_mask("#1##", "#"))
    '0b1011'
    """
    return int(row.encode().translate(byte_table(symbols, ord("1"), ord("0"))), 2)


def _open_cells(row: str, numbers: str, cells: CellMask) -> str:
    """Return the row with the cells of a bit mask open, apart from any that has a flag.

    >>> _open_cells("##F#", "1000", 0b0111)
    '#0F0'
    """
    if FLAG in row:
        cells &= ~_bit_mask(row, FLAG)
    return replace_cells(row, numbers, byte_mask(f"{cells:b}", "1"))  # a byte for each bit
