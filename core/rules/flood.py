"""Opening cells, a run of a row at a time. The tests hold a plain queue flood to check it against."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from core.grid import Cell
from core.masks import mask, places_of
from core.symbols import COVERED, FLAG, UNOPENED


def take_region(
    row_of: Callable[[int], bytearray], height: int, start: Cell
) -> Iterator[tuple[int, int, int]]:
    """Clear the connected group of 1s at `start`, and yield each of its runs as (row, first, past the last).

    `find` crosses a run at the speed of C, so the work grows with the runs and not with the cells.
    """
    pending: list[tuple[int, int]] = [start]
    while pending:
        index, column = pending.pop()
        row = row_of(index)
        if not row[column]:
            continue
        low, high = row.rfind(0, 0, column) + 1, row.find(0, column)
        if high < 0:
            high = len(row)
        row[low:high] = bytes(high - low)
        yield index, low, high
        for other in (index - 1, index + 1):
            if 0 <= other < height:
                beside = row_of(other)
                found = beside.find(1, low - 1 if low else 0, high + 1)
                while found >= 0:
                    pending.append((other, found))
                    found = beside.find(0, found, high + 1)
                    if found >= 0:
                        found = beside.find(1, found, high + 1)


def flood(view: Sequence[str], numbers: Sequence[str], cells: Iterable[Cell]) -> dict[int, str]:
    """The rows of `view` that change when these safe, unflagged cells are revealed."""
    height, width = len(view), len(view[0])

    @cache
    def covered_zeros(index: int) -> bytearray:
        zeros = mask(numbers[index], "0")
        if view[index].count(COVERED) < width:
            zeros &= mask(view[index], UNOPENED)
        return bytearray(zeros.to_bytes(width))

    spans: dict[int, list[tuple[int, int]]] = {}
    for cell in cells:
        spans.setdefault(cell.row, []).append((cell.column, cell.column + 1))
        if numbers[cell.row][cell.column] == "0":
            for index, low, high in take_region(covered_zeros, height, cell):
                span = (low - 1 if low else 0, high + 1)
                for touched in range(index - 1 if index else 0, min(index + 2, height)):
                    spans.setdefault(touched, []).append(span)
    opened = {index: _open_spans(view[index], numbers[index], spans[index]) for index in spans}
    return {index: row for index, row in opened.items() if row != view[index]}


def _open_spans(seen: str, numbers: str, spans: list[tuple[int, int]]) -> str:
    row, source = bytearray(seen, "ascii"), numbers.encode()
    for low, high in spans:
        row[low:high] = source[low:high]
    if FLAG in seen:
        for column in places_of(FLAG, seen):
            row[column] = ord(FLAG)
    return row.decode()
