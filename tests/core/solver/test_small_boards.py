"""On small boards the solver wins as many layouts as any player could, starting from a safe corner."""

from collections import defaultdict
from itertools import combinations

import pytest

from core import Cell, Position, analyse, best_move
from core.grid import Grid


def layouts_won(side, mines):
    """Play all the layouts at once: those that have shown the same numbers so far share their next move."""
    grid = Grid(side, side)
    cells = [Cell(row, column) for row in range(side) for column in range(side)]
    around = {cell: frozenset(grid.around(cell)) for cell in cells}

    def wins(layouts, shown, reveals):
        alike = defaultdict(list)
        for layout in layouts:
            if layout.isdisjoint(reveals):
                alike[tuple([len(layout & around[cell]) for cell in reveals])].append(layout)
        return sum(
            play_on(rest, shown | dict(zip(reveals, numbers, strict=True))) for numbers, rest in alike.items()
        )

    def play_on(layouts, shown):
        if len(layouts) == 1:
            return 1
        rows = ["".join(str(shown.get((row, column), "#")) for column in range(side)) for row in range(side)]
        analysis = analyse(Position(rows, mines))
        return wins(layouts, shown, analysis.safe or [best_move(analysis).cell])

    return wins(map(frozenset, combinations(cells, mines)), {}, [Cell(0, 0)])


@pytest.mark.parametrize(
    ("side", "mines", "best_play"),  # the last is from a search of every line
    [
        (3, 2, 23),
        (3, 3, 33),
        (4, 2, 102),
        (4, 3, 400),
        (4, 4, 949),
        (4, 5, 1433),
        (4, 6, 1556),
        (5, 3, 1798),
        (5, 4, 8236),
    ],
)
def test_a_small_board_is_played_perfectly(side, mines, best_play):
    assert layouts_won(side, mines) == best_play
