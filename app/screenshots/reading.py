"""What was read from a screenshot. Importing this loads neither Pillow nor NumPy."""

from dataclasses import dataclass

from core.edges import Edge
from core.errors import SapperError
from core.grid import Cell


class TiltedBoard(SapperError):
    """The picture is a photo, in which the board's lines lean. Neither a crop nor the size helps."""


@dataclass(frozen=True)
class Lattice:
    """Where a board's cells lie in a picture.

    `xs` and `ys` are the pixel positions of the lines between cells, with the two outer lines. An edge is
    open unless the picture shows that the board ends there.
    """

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    open_edges: frozenset[Edge]


@dataclass(frozen=True)
class Reading:
    """The position in a screenshot.

    `rows` has the likeliest symbol of every cell: a digit, `#` or `F`. Nothing may rest on the symbol of a
    cell in `doubtful`. Cells that look alike have the same number in `groups`.
    """

    rows: tuple[str, ...]
    doubtful: frozenset[Cell]
    groups: tuple[tuple[int, ...], ...]
    lattice: Lattice
