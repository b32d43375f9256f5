"""Positions for the solver's tests and benchmarks, and brute force to judge them by."""

import random
from itertools import combinations

from hypothesis import strategies as st

from core.grid import Cell, Grid
from core.layout import Layout
from core.position import Position
from core.solver.proofs.prover import Prover
from tests.support import oracle


def parse(line):
    mines, rows = line.split()
    return Position(rows.split("/"), int(mines))


def random_layout(grid, mines, seed):
    return Layout.from_indices(grid, random.Random(seed).sample(range(grid.area), mines))


def seen_through(layout, is_open):
    """The position that shows each safe cell for which `is_open(row, column)` holds."""
    rows = (
        "".join(symbol if symbol != "*" and is_open(r, c) else "#" for c, symbol in enumerate(row))
        for r, row in enumerate(layout.numbers)
    )
    return Position(rows, layout.mines)


def lattice(side, density=0.3, seed=0):
    """A layout and its position that is hard to count: numbers on every other cell of every other row."""
    draw = random.Random(seed).random
    layout = Layout(
        "".join("*" if not r & c & 1 and draw() < density else "." for c in range(side)) for r in range(side)
    )
    return layout, seen_through(layout, lambda r, c: r & c & 1)


@st.composite
def small_positions(draw, honest=True, most_covered=12):
    """Unless `honest`, a number or the mine count may be false."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    grid = Grid(chance.randint(1, 5), chance.randint(2, 6))
    layout = random_layout(grid, chance.randint(0, min(grid.area // 2, most_covered // 2)), chance.random())
    safe = [cell for cell in oracle.cells(layout.rows) if not layout.is_mine(Cell(*cell))]
    hidden = chance.sample(safe, chance.randint(0, min(len(safe), most_covered - layout.mines)))
    rows = [list(row) for row in seen_through(layout, lambda *cell: cell not in hidden).rows]
    for r, c in oracle.cells(rows):
        if layout.rows[r][c] == "*" and chance.random() < 0.1:
            rows[r][c] = "*"
        elif not honest and rows[r][c].isdigit() and chance.random() < 0.03:
            rows[r][c] = str(chance.randint(0, 4))
    mines = layout.mines if honest else max(layout.mines + chance.choice([0, 0, 0, -1, 1, 2]), 0)
    return Position(map("".join, rows), mines)


def every_layout(position):
    """Each set of mines that fits."""
    cells = [Cell(*cell) for cell in oracle.cells(position.rows)]
    given = {cell for cell in cells if position[cell] == "*"}
    numbers = [(int(position[c]), set(position.grid.around(c))) for c in cells if position[c].isdigit()]
    if len(given) > position.mines:
        return []
    choices = combinations([cell for cell in cells if position[cell] == "#"], position.mines - len(given))
    layouts = (frozenset(given.union(choice)) for choice in choices)
    return [mines for mines in layouts if all(len(mines & around) == need for need, around in numbers)]


def simplest_proof(position, *, near=None, budget=None):
    return Prover(position, budget).simplest(near)


def prove(position, cell):
    return Prover(position).prove(cell)
