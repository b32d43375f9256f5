"""A board as rows of signs, and the smaller boards left without its labels or its blank columns."""

from collections.abc import Iterator
from typing import NamedTuple

from core.edges import Edge
from core.formats.lines import Line
from core.formats.notation.rows import packed
from core.formats.notation.signs import BLANK
from core.symbols import COVERED, DIGITS, QUESTION_MARK

_COUNTING = "0123456789"
_MIN_LABELS = 3


class Omission(NamedTuple):
    """Something beside a board that was not read as cells, though it may well be."""

    edge: Edge
    name: str  # as a note gives it
    has_numbers: bool = False  # if not, it could only be covered cells


class SignGrid(NamedTuple):
    """A board as one character a cell, before it is known what the characters mean."""

    lines: list[Line]
    rows: list[str]
    notes: tuple[str, ...] = ()
    count_line: Line | None = None  # a bare number above the rows, which may be the total
    must_fit: bool = False  # it is too far-fetched to stand unless the numbers bear it out
    omissions: tuple[Omission, ...] = ()

    def part(self, rows: slice, columns: slice) -> "SignGrid":
        """Return the grid with just these rows and columns."""
        return self._replace(lines=self.lines[rows], rows=[row[columns] for row in self.rows[rows]])

    def with_note(self, note: str) -> "SignGrid":
        return self._replace(notes=(*self.notes, note))


def side_of(rows: list[str], edge: Edge) -> str:
    """Return the cells along one edge of a board."""
    place = 0 if edge in ("top", "left") else -1
    if edge in ("top", "bottom"):
        return rows[place]
    return "".join(row[place] for row in rows)


def with_and_without_labels(grid: SignGrid) -> Iterator[SignGrid]:
    """Yield a spaced board with a side such as `1 2 3` as cells, and as labels, the likelier first."""
    rows = grid.rows
    top = grid.lines[0]
    bottom = grid.lines[-1]
    if len(rows) < 2 or len(rows[0]) < 2 or packed(top.text) == top.text.strip().upper():
        yield grid
        return
    first = side_of(rows, "left")
    last = side_of(rows, "right")
    every = slice(None)
    but_first = slice(1, None)
    but_last = slice(-1)
    if _counts_up(rows[0][1:]) and _counts_up(first[1:]):
        both = f"line {top.number} and the first column were read as"
        yield grid.part(but_first, but_first).with_note(f"{both} the cells' numbers")
        yield grid.with_note(f"{both} cells")
        return
    for signs, side, counted, rest in (
        (first, "the first column", "rows", (every, but_first)),
        (last, "the last column", "rows", (every, but_last)),
        (rows[0], f"line {top.number}", "columns", (but_first, every)),
        (rows[-1], f"line {bottom.number}", "columns", (but_last, every)),
    ):
        if _counts_up(signs) or (counted == "rows" and _counts_up(signs[::-1])):
            yield grid.with_note(f"{side} was read as cells, not as the {counted}' numbers")
            inner = grid.part(*rest).with_note(f"{side} was read as the {counted}' numbers")
            if not set(DIGITS).isdisjoint("".join(inner.rows)):
                yield inner._replace(must_fit=True)
            return
    yield grid


def with_and_without_margins(grid: SignGrid) -> Iterator[SignGrid]:
    """Yield the board with its outer blank columns as cells, and as a margin, the likelier first."""
    rows = grid.rows
    left = min(len(row) - len(row.lstrip(BLANK)) for row in rows)
    right = max(len(row.rstrip(BLANK)) for row in rows)
    if not right or (left, right) == (0, len(rows[0])):
        yield grid
        return
    cells = "".join(row[left:right] for row in rows)
    has_zeros = any(sign in cells for sign in "0_.")
    has_walls = grid.lines[0].text.lstrip().startswith(("[", "|"))
    may_be_covered = has_walls and COVERED not in cells and QUESTION_MARK not in cells

    def cropped(start: int) -> SignGrid:
        """Return the board from this column on, without the blank columns at its right."""
        is_dropped: dict[Edge, bool] = {"left": start > 0, "right": right < len(rows[0])}
        edges = [edge for edge in is_dropped if is_dropped[edge]]
        if not edges:
            return grid
        omissions = [Omission(edge, "the blank column") for edge in edges if may_be_covered]
        narrower = grid.part(slice(None), slice(start, right))
        narrower = narrower.with_note("a blank column was read as a margin")
        return narrower._replace(omissions=(*grid.omissions, *omissions))

    ended = cropped(0)
    trimmed = cropped(left)
    if grid.must_fit or BLANK in cells or has_walls:
        ways = [grid, ended, trimmed]
    elif has_zeros:
        ways = [trimmed, ended, grid]
    else:
        ways = [ended, trimmed, grid]
    yield from {tuple(way.rows): way for way in ways}.values()


def _counts_up(signs: str) -> bool:
    """Return whether the signs count up from 0 or 1."""
    return len(signs) >= _MIN_LABELS and (_COUNTING.startswith(signs) or _COUNTING[1:].startswith(signs))
