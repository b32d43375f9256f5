"""From a picture to a `Reading`: cut out the cells, group those that look alike, and name the groups."""

from collections.abc import Mapping

import numpy as np
from PIL import Image

from app.screenshots.appearance import measure
from app.screenshots.conflicts import conflicting_cells, symbol_rows
from app.screenshots.evidence import Evidence
from app.screenshots.grid_finder import find_lattices
from app.screenshots.grouping import Groups, group_cells
from app.screenshots.naming import name_groups
from app.screenshots.plausibility import NotMinesweeper, check_looks, check_numbers
from app.screenshots.reading import Lattice, Reading
from app.screenshots.rules import SYMBOLS
from app.screenshots.tiles import cut_tiles
from app.screenshots.trust import unclear_cells
from core.errors import Malformed, quoted
from core.grid import Cell, Grid
from core.symbols import NONZERO_DIGITS

_CLEAR = 0.8  # the share of sure cells at which a reading is kept without trying another lattice
_MAX_CONFLICTS = 0.25  # a group with this share of its cells in conflict may have the wrong name


def read_screenshot(
    image: Image.Image, size: Grid | None = None, corrections: Mapping[Cell, str] = {}
) -> Reading:
    """Return the position in a picture. Raises `SapperError` if it shows no board of Minesweeper."""
    readings = []
    refusals = []
    for lattice in find_lattices(image, size):
        try:
            reading = read_cells(image, lattice)
        except NotMinesweeper as refusal:
            refusals.append(refusal)
            continue
        readings.append(reading)
        if _sure_numbers(reading) and len(reading.doubtful) <= (1 - _CLEAR) * len("".join(reading.rows)):
            break
    if not readings:
        raise refusals[0]
    best = max(readings, key=_sure_numbers)
    return read_cells(image, best.lattice, corrections) if corrections else best


def read_cells(image: Image.Image, lattice: Lattice, corrections: Mapping[Cell, str] = {}) -> Reading:
    """Return the position in a lattice. A correction gives its symbol to the whole group of its cell.

    Raises `NotMinesweeper` if the cells are those of something else, but never because of a correction.
    """
    grid = Grid(len(lattice.ys) - 1, len(lattice.xs) - 1)
    groups = group_cells(measure(cut_tiles(image, lattice)), grid)
    pinned = _pinned_names(groups, grid, corrections)
    evidence = Evidence(groups, lattice.open_edges, pinned)
    check_looks(evidence, lattice)
    names = name_groups(evidence)
    board = names[groups.of_cell]
    doubtful = unclear_cells(evidence, names)
    conflicts = conflicting_cells(board, doubtful, lattice.open_edges)
    if not corrections:
        check_numbers(evidence, names, conflicts)
    shares = np.bincount(groups.of_cell.ravel(), conflicts.ravel()) / groups.sizes
    doubtful |= conflicts | (shares >= _MAX_CONFLICTS)[groups.of_cell]
    doubtful &= ~np.isin(groups.of_cell, list(pinned))
    return Reading(
        rows=symbol_rows(board),
        doubtful=frozenset(Cell(*place) for place in np.argwhere(doubtful).tolist()),
        groups=tuple(map(tuple, groups.of_cell.tolist())),
        lattice=lattice,
    )


def _sure_numbers(reading: Reading) -> int:
    """Return how many cells show 1 to 8 and are not doubtful."""
    return sum(
        symbol in NONZERO_DIGITS and (row, column) not in reading.doubtful
        for row, symbols in enumerate(reading.rows)
        for column, symbol in enumerate(symbols)
    )


def _pinned_names(groups: Groups, grid: Grid, corrections: Mapping[Cell, str]) -> dict[int, int]:
    """Return the name of each corrected group. Of two corrections to one group, the later counts."""
    pinned = {}
    for cell, symbol in corrections.items():
        if len(symbol) != 1 or symbol not in SYMBOLS:
            raise Malformed(f"a cell is 0 to 8, # or F, not {quoted(symbol)}")
        pinned[int(groups.of_cell[grid.check(cell)])] = SYMBOLS.index(symbol)
    return pinned
