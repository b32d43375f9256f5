"""From a picture to a `Reading`: cut out the cells, group those that look alike, and name the groups."""

from collections.abc import Mapping

import numpy as np
from PIL import Image

from app.screenshots.appearance import measure
from app.screenshots.conflicts import conflicting_cells, symbol_rows
from app.screenshots.evidence import Evidence
from app.screenshots.grid_finder import find_lattices
from app.screenshots.grouping import Groups, group_cells
from app.screenshots.naming import name_groups, trusted_groups
from app.screenshots.reading import Lattice, Reading
from app.screenshots.rules import SYMBOLS
from app.screenshots.tiles import cut_tiles
from core.errors import Malformed, quoted
from core.grid import Cell, Grid


def read_screenshot(
    image: Image.Image, size: Grid | None = None, corrections: Mapping[Cell, str] = {}
) -> Reading:
    """Return the position in a picture. Raises `Malformed` if it shows no board of Minesweeper."""
    return read_cells(image, find_lattices(image, size)[0], corrections)


def read_cells(image: Image.Image, lattice: Lattice, corrections: Mapping[Cell, str] = {}) -> Reading:
    """Return the position in a lattice. A correction gives its symbol to the whole group of its cell."""
    grid = Grid(len(lattice.ys) - 1, len(lattice.xs) - 1)
    groups = group_cells(measure(cut_tiles(image, lattice)), grid)
    pinned = _pinned_names(groups, grid, corrections)
    evidence = Evidence(groups, lattice.open_edges)
    names = name_groups(evidence, pinned)
    board = names[groups.of_cell]
    doubtful = ~trusted_groups(evidence, names, pinned)[groups.of_cell] | groups.strays
    doubtful |= conflicting_cells(board, doubtful, lattice.open_edges)
    doubtful &= ~np.isin(groups.of_cell, list(pinned))
    return Reading(
        rows=symbol_rows(board),
        doubtful=frozenset(Cell(*place) for place in np.argwhere(doubtful).tolist()),
        groups=tuple(map(tuple, groups.of_cell.tolist())),
        lattice=lattice,
    )


def _pinned_names(groups: Groups, grid: Grid, corrections: Mapping[Cell, str]) -> dict[int, int]:
    """Return the name of each corrected group. Of two corrections to one group, the later counts."""
    pinned = {}
    for cell, symbol in corrections.items():
        if len(symbol) != 1 or symbol not in SYMBOLS:
            raise Malformed(f"a cell is 0 to 8, # or F, not {quoted(symbol)}")
        pinned[int(groups.of_cell[grid.check(cell)])] = SYMBOLS.index(symbol)
    return pinned
