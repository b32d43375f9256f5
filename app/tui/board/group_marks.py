"""How a cell shows the groups of a proof that it belongs to: as stripes of their colours, or as letters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from app.tui.theme.colours import black_or_white_on
from app.tui.theme.look import Look, group_letter
from app.wording.explanation import Group
from core.edges import Edge
from core.grid import Cell

SMALL_DIGITS = "₀₁₂₃₄₅₆₇₈₉"


class GroupMark(NamedTuple):
    """A cell's part in one group."""

    colour: int
    mines: int | None = None  # the count, in the one cell of the group that shows it
    borders: frozenset[Edge] = frozenset()  # the sides on which the group ends


@lru_cache(maxsize=2)  # it is asked for every line that is drawn
def marks_by_cell(groups: tuple[Group, ...]) -> Mapping[Cell, tuple[GroupMark, ...]]:
    """Return the marks of every cell in these groups. The group of the number further left comes first."""
    marks: dict[Cell, tuple[GroupMark, ...]] = defaultdict(tuple)
    for group in sorted(groups, key=lambda group: (group.number.column, group.number.row)):
        cells = (group.number, *group.cells)
        for cell in cells:
            mines = group.mines if cell == group.count_at else None
            marks[cell] += (GroupMark(group.colour, mines, _borders(cell, cells)),)
    return dict(marks)


def _borders(cell: Cell, group: Sequence[Cell]) -> frozenset[Edge]:
    row, column = cell
    beyond: dict[Edge, Cell] = {
        "top": Cell(row - 1, column),
        "bottom": Cell(row + 1, column),
        "left": Cell(row, column - 1),
        "right": Cell(row, column + 1),
    }
    return frozenset(edge for edge, neighbour in beyond.items() if neighbour not in group)


def count_label(mark: GroupMark, width: int, look: Look) -> str:
    """Return a mark's count in at most `width` characters, in a form that is not taken for a number."""
    if mark.mines is None or width < 1:
        return ""
    if width > 1:
        return f"={mark.mines}"
    return str(mark.mines) if look.glyphs.ascii else SMALL_DIGITS[mark.mines]


def lettered_label(label: str, marks: Sequence[GroupMark], width: int) -> str:
    """Return a cell's label with the letters of its groups after it, as far as they fit."""
    letters = "".join(sorted(group_letter(mark.colour) for mark in marks))
    return label + letters[: width - cell_len(label)]


def lettered_count(marks: Sequence[GroupMark], width: int, look: Look) -> str:
    """Return a count with its group's letter, such as "a=2", or "" if this cell shows none."""
    for mark in marks:
        if mark.mines is not None:
            return group_letter(mark.colour) + count_label(mark, width - 1, look)
    return ""


def stripes(marks: Sequence[GroupMark], width: int, look: Look, *, with_counts: bool) -> list[Segment]:
    """Return one line of upright stripes. With too few columns, the first and last groups share one."""
    if len(marks) > width and look.blocks:
        first, *middle, last = marks
        colours = [look.group_colour(mark.colour).shade for mark in (first, last)]
        split = Segment("▌", look.style(*colours, shape=True))
        return [split, *stripes(middle[: width - 1], width - 1, look, with_counts=with_counts)]
    segments = []
    for mark, columns in _stripe_widths(marks, width):
        colour = look.group_colour(mark.colour).shade
        label = count_label(mark, columns, look) if with_counts else ""
        segments.append(
            Segment(label.center(columns), look.style(black_or_white_on(colour), colour, bold=True))
        )
    return segments


def striped_edge(marks: Sequence[GroupMark], width: int, gap: str, look: Look) -> list[Segment]:
    """Return the half line under a tile, in its groups' colours."""
    return [
        Segment("▀" * columns, look.style(look.group_colour(mark.colour).shade, gap, shape=True))
        for mark, columns in _stripe_widths(marks, width)
    ]


def _stripe_widths(marks: Sequence[GroupMark], width: int) -> list[tuple[GroupMark, int]]:
    """Return each mark that has room, with its columns. Those to spare go to one that has a count to show."""
    marks = marks[:width]
    if not marks:
        return []
    columns, spare = divmod(width, len(marks))
    widest = max(marks, key=lambda mark: mark.mines is not None)
    return [(mark, columns + spare * (mark is widest)) for mark in marks]
