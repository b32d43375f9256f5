"""The costs by which the rules of the game tell one reading of a screenshot from another."""

import numpy as np

from app.screenshots.rules import SYMBOLS, count_around, rule_costs
from core.grid import Cell, Grid


def cost(*rows, open_edges=()):
    board = np.array([[SYMBOLS.index(symbol) for symbol in row] for row in rows], np.int8)
    return rule_costs(board[None], frozenset(open_edges))[0]


def test_neighbours_are_counted_as_by_a_plain_loop():
    grid = Grid(5, 7)
    mask = np.random.default_rng(1).random(grid) < 0.5
    plain = [[sum(mask[near] for near in grid.around(Cell(y, x))) for x in range(7)] for y in range(5)]
    assert count_around(mask).tolist() == plain


def test_a_number_with_too_few_covered_cells_costs_more():
    assert cost("#1", "11") < cost("#2", "11")


def test_numbers_that_clash_after_a_deduction_cost_more():
    assert cost("####", "1221") < cost("####", "2121")


def test_an_open_edge_may_hold_the_missing_mines():
    assert cost("11", "00", open_edges=["top"]) < cost("11", "00")


def test_a_blank_beside_a_covered_cell_costs_more():
    assert cost("###") < cost("#0#")
