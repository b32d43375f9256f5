"""A block cut into rows, and the smaller cuts that numbers or blanks along its sides allow."""

from collections.abc import Iterator
from typing import NamedTuple

from core.edges import Edge
from core.formats.decoding import Line
from core.formats.notation.rows import packed
from core.formats.notation.signs import BLANK
from core.symbols import COVERED, DIGITS, MARK

_COUNTING = "0123456789"
_LEAST_COUNTED = 3


class Omission(NamedTuple):
    """Something beside a board that was not read as cells, though it may well be."""

    edge: Edge
    name: str  # as a note gives it
    has_numbers: bool = False  # if not, it could only be covered cells


class Cut(NamedTuple):
    lines: list[Line]
    rows: list[str]
    notes: tuple[str, ...] = ()
    figure: Line | None = None  # a bare number above the rows, which may be the total
    must_fit: bool = False  # it is too far-fetched to stand unless the numbers bear it out
    may_be_size: bool = False  # the figure stands alone on its line
    omissions: tuple[Omission, ...] = ()

    def part(self, rows: slice, columns: slice) -> "Cut":
        return self._replace(lines=self.lines[rows], rows=[row[columns] for row in self.rows[rows]])

    def noting(self, note: str) -> "Cut":
        return self._replace(notes=(*self.notes, note))


def with_and_without_counts(cut: Cut) -> Iterator[Cut]:
    """A row or a column such as `1 2 3`, at the side of a spaced board, may hold cells or only count them."""
    rows, top, bottom = cut.rows, cut.lines[0], cut.lines[-1]
    if len(rows) < 2 or len(rows[0]) < 2 or packed(top.text) == top.text.strip().upper():
        yield cut
        return
    first, last = ("".join(row[at] for row in rows) for at in (0, -1))
    every, but_first, but_last = slice(None), slice(1, None), slice(-1)
    if _counts(rows[0][1:]) and _counts(first[1:]):
        both = f"line {top.number} and the first column were read as"
        yield cut.part(but_first, but_first).noting(f"{both} the cells' numbers")
        yield cut.noting(f"{both} cells")
        return
    for signs, side, counted, rest in (
        (first, "the first column", "rows", (every, but_first)),
        (last, "the last column", "rows", (every, but_last)),
        (rows[0], f"line {top.number}", "columns", (but_first, every)),
        (rows[-1], f"line {bottom.number}", "columns", (but_last, every)),
    ):
        if _counts(signs) or (counted == "rows" and _counts(signs[::-1])):
            yield cut.noting(f"{side} was read as cells, not as the {counted}' numbers")
            inner = cut.part(*rest).noting(f"{side} was read as the {counted}' numbers")
            if not set(DIGITS).isdisjoint("".join(inner.rows)):
                yield inner._replace(must_fit=True)
            return
    yield cut


def with_and_without_margins(cut: Cut) -> Iterator[Cut]:
    """A column of blanks at either side may be zeros, covered cells, or a table's margin."""
    rows = cut.rows
    left = min(len(row) - len(row.lstrip(BLANK)) for row in rows)
    right = max(len(row.rstrip(BLANK)) for row in rows)
    if not right or (left, right) == (0, len(rows[0])):
        yield cut
        return
    cells = "".join(row[left:right] for row in rows)
    has_zeros = any(sign in cells for sign in "0_.")
    has_walls = cut.lines[0].text.lstrip().startswith(("[", "|"))
    may_be_covered = has_walls and COVERED not in cells and MARK not in cells

    def cropped(start: int) -> Cut:
        """Return the board from this column on, without the blank columns at its right."""
        is_dropped: dict[Edge, bool] = {"left": start > 0, "right": right < len(rows[0])}
        edges = [edge for edge in is_dropped if is_dropped[edge]]
        if not edges:
            return cut
        omissions = [Omission(edge, "the blank column") for edge in edges if may_be_covered]
        narrower = cut.part(slice(None), slice(start, right)).noting("a blank column was read as a margin")
        return narrower._replace(omissions=(*cut.omissions, *omissions))

    ended = cropped(0)
    trimmed = cropped(left)
    if cut.must_fit or BLANK in cells or has_walls:
        ways = [cut, ended, trimmed]
    else:
        ways = [trimmed, ended, cut] if has_zeros else [ended, trimmed, cut]
    yield from {tuple(way.rows): way for way in ways}.values()


def _counts(signs: str) -> bool:
    """Say whether the signs count up from 0 or 1."""
    return len(signs) >= _LEAST_COUNTED and (_COUNTING.startswith(signs) or _COUNTING[1:].startswith(signs))
