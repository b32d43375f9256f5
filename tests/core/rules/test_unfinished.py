import random
from math import dist

from core.grid import Cell
from core.rules.number_aids import tally_neighbours
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot


def test_every_order_agrees_with_a_count_round_each_number():
    rng = random.Random(1)
    for _ in range(200):
        height, width = rng.randint(1, 9), rng.randint(1, 9)
        rows = tuple("".join(rng.choices("#?FF00112238", k=width)) for _ in range(height))
        seen, centre = Snapshot(rows=rows, mines=1), Cell(rng.randrange(height), rng.randrange(width))
        cells = (Cell(row, column) for row in range(height) for column in range(width))
        tallies = {cell: tally_neighbours(seen, cell) for cell in cells if seen[cell].isdigit()}
        plain = [cell for cell, count in tallies.items() if count.covered or count.unflagged < 0]
        nearest = sorted(plain, key=lambda cell: dist(cell, centre))
        numbers = UnfinishedNumbers(seen)
        assert (len(numbers), list(numbers)) == (len(plain), plain)
        assert list(numbers.nearest_first(centre)) == nearest
        assert list(numbers.tightest_first(centre)) == sorted(nearest, key=lambda cell: tallies[cell].covered)
