"""Each fast function of the geometry, against a plain loop over the cells."""

from itertools import product
from random import Random

import pytest

from core import geometry
from core.grid import Cell, Grid
from tests.support.plain import around

SIZES = [(1, 1), (1, 7), (6, 1), (2, 2), (5, 9), (8, 4)]


class PlainBoard:
    """Random rows of `0`, `1` and `#`, in which the 1s are the marked cells."""

    def __init__(self, height, width, density):
        random = Random(f"{height} {width} {density}")
        weights = [density, (1 - density) / 2, (1 - density) / 2]
        self.height = height
        self.width = width
        self.stride = width + 1
        self.rows = ["".join(random.choices("10#", weights, k=width)) for _ in range(height)]
        self.byte_rows = [bytes(symbol == "1" for symbol in row) for row in self.rows]
        self.cells = list(product(range(height), range(width)))
        self.marked = {cell for cell in self.cells if self[cell] == "1"}
        self.near = self.marked.union(*map(self.neighbours, self.marked))

    def __getitem__(self, cell):
        return self.rows[cell[0]][cell[1]]

    def neighbours(self, cell):
        return around(self.height, self.width, *cell)

    def count(self, cell):
        return len(self.marked.intersection(self.neighbours(cell)))

    def index(self, cell):
        return cell[0] * self.stride + cell[1]

    def packed(self, bits_per_cell):
        return sum(1 << bits_per_cell * self.index(cell) for cell in self.marked)


@pytest.fixture
def boards():
    return [PlainBoard(*size, density) for size in SIZES for density in (0, 0.1, 0.3, 0.6, 0.9, 1)]


def test_the_neighbours_of_one_cell(boards):
    for board in boards:
        grid = Grid(board.height, board.width)
        for cell in board.cells:
            expected = board.neighbours(cell)
            assert grid.around(Cell(*cell)) == expected
            assert [other for other in board.cells if geometry.distance(cell, other) == 1] == expected
            marked = [other for other in expected if other in board.marked]
            assert geometry.neighbours_showing(board.rows, cell, "1") == marked
            block = "".join(board[other] for other in sorted([cell, *expected]))
            assert geometry.block_around(board.rows, cell) == block


def test_the_steps_in_a_flat_array_lead_to_the_neighbours():
    expected = [row * 7 + column for row, column in around(7, 7, 2, 3)]
    assert [2 * 7 + 3 + step for step in geometry.neighbour_steps(7)] == expected


def test_spreading_adds_the_neighbours(boards):
    for board in boards:
        bits = geometry.spread(board.packed(1), board.stride)
        assert {cell for cell in board.cells if bits >> board.index(cell) & 1} == board.near


def test_spreading_row_by_row_adds_the_neighbours(boards):
    def by_row(cells):
        return {row: sum(1 << column for other, column in cells if other == row) for row, _ in cells}

    for board in boards:
        assert geometry.spread_by_row(by_row(board.marked), board.height, board.width) == by_row(board.near)


def test_every_way_of_counting_neighbours_agrees(boards):
    for board in boards:
        planes = geometry.count_neighbours(board.packed(1), board.stride)
        sums = geometry.sum_neighbours(board.packed(8), board.stride)
        blocks = geometry.block_sums(board.byte_rows, own_weight=16)
        for cell in board.cells:
            index = board.index(cell)
            count = board.count(cell)
            assert sum((plane >> index & 1) << power for power, plane in enumerate(planes)) == count
            assert sums >> 8 * index & 255 == count
            assert blocks[cell[0]][cell[1]] == count + 16 * (cell in board.marked)


def test_the_cells_near_a_symbol(boards):
    for board in boards:
        assert geometry.symbols_near(board.rows, "1") == "".join(board[cell] for cell in sorted(board.near))
        for row in range(board.height):
            marks = geometry.mask_near(board.rows, row, "1").to_bytes(board.width + 1)[1:]
            assert list(marks) == [(row, column) in board.near for column in range(board.width)]


def test_a_zero_is_unflooded_if_it_touches_a_covered_cell(boards):
    for board in boards:
        zeros = [cell for cell in board.cells if board[cell] == "0"]
        expected = any(board[other] == "#" for zero in zeros for other in board.neighbours(zero))
        assert geometry.has_unflooded_zero(board.rows) == expected


def test_connected_groups_are_those_that_a_plain_search_finds(boards):
    for board in boards:
        expected = []
        remaining = set(board.marked)
        while remaining:
            group = [min(remaining)]
            for cell in group:
                group += remaining.intersection(board.neighbours(cell)).difference(group)
            remaining -= set(group)
            expected.append(sorted(group))
        found = [
            sorted((row, column) for row, first, end in runs for column in range(first, end))
            for runs in geometry.connected_groups(board.byte_rows)
        ]
        assert found == expected
