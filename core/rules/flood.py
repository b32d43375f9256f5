"""Opening cells, a whole row at a time. The tests hold a plain queue flood to check it against.

A set of a row's cells is an integer here, with a bit for each cell and the first column in the highest.
"""

from collections.abc import Iterable, Sequence

from core.grid import Cell
from core.masks import WHOLE_BYTE, byte_table
from core.symbols import COVERED, FLAG, UNOPENED

_CellsByRow = dict[int, int]


def flood(view: Sequence[str], numbers: Sequence[str], cells: Iterable[Cell]) -> dict[int, str]:
    """Return the rows of `view` that change when these safe, unflagged cells are revealed."""
    height, width = len(view), len(view[0])
    rows: dict[int, str] = {}
    starts: _CellsByRow = {}
    for index, column in cells:
        seen, number = rows.get(index, view[index]), numbers[index][column]
        rows[index] = seen[:column] + number + seen[column + 1 :]
        if number == "0":
            starts[index] = starts.get(index, 0) | 1 << width - 1 - column
    if starts:
        for index, opened in _with_neighbours(_joined_zeros(view, numbers, starts), height, width).items():
            rows[index] = _opened(rows.get(index, view[index]), numbers[index], opened)
    return {index: row for index, row in rows.items() if row != view[index]}


def _joined_zeros(view: Sequence[str], numbers: Sequence[str], starts: _CellsByRow) -> _CellsByRow:
    """Return the covered zeros that are connected to these cells.

    It sweeps down and up in turn, and a few sweeps find all but the most winding openings.
    """
    found: _CellsByRow = {}
    not_found: _CellsByRow = {}
    waiting, step = dict(starts), 1
    while waiting:
        for index in sorted(waiting)[::step]:
            while index in waiting:
                if index not in not_found:
                    not_found[index] = _covered_zeros(view[index], numbers[index])
                if touched := waiting.pop(index) & not_found[index]:
                    runs = _whole_runs(touched, not_found[index])
                    not_found[index] ^= runs
                    found[index] = found.get(index, 0) | runs
                    near = _widened(runs)
                    for other in (index - 1, index + 1):
                        if 0 <= other < len(view) and near & not_found.get(other, near):
                            waiting[other] = waiting.get(other, 0) | near
                index += step
        step = -step
    return found


def _whole_runs(touched: int, cells: int) -> int:
    """Return each unbroken run of `cells` that holds one of those `touched`. Each turn doubles the reach."""
    reach, from_the_right, from_the_left = 1, cells, cells
    while (
        grown := touched | touched << reach & from_the_right | touched >> reach & from_the_left
    ) != touched:
        touched = grown
        from_the_right &= from_the_right << reach
        from_the_left &= from_the_left >> reach
        reach *= 2
    return touched


def _with_neighbours(cells: _CellsByRow, height: int, width: int) -> _CellsByRow:
    whole_row, around = (1 << width) - 1, _CellsByRow()
    for index, row in cells.items():
        near = _widened(row) & whole_row
        for other in range(max(index - 1, 0), min(index + 2, height)):
            around[other] = around.get(other, 0) | near
    return around


def _widened(cells: int) -> int:
    return cells << 1 | cells | cells >> 1


def _covered_zeros(seen: str, numbers: str) -> int:
    zeros = _cells_showing("0", numbers)
    return zeros if seen.count(COVERED) == len(seen) else zeros & _cells_showing(UNOPENED, seen)


def _cells_showing(symbols: str, row: str) -> int:
    return int(row.encode().translate(byte_table(symbols, ord("1"), ord("0"))), 2)


def _opened(seen: str, numbers: str, cells: int) -> str:
    """Return the row with these cells open, apart from any that has a flag."""
    if FLAG in seen:
        cells &= ~_cells_showing(FLAG, seen)
    chosen = int.from_bytes(f"{cells:b}".encode().translate(byte_table("1", WHOLE_BYTE)))
    old, new = int.from_bytes(seen.encode()), int.from_bytes(numbers.encode())
    return (old ^ (old ^ new) & chosen).to_bytes(len(seen)).decode()
