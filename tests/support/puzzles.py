"""Moves in the real puzzles, by the word of the oracle."""

from app.store.disk import data_folder
from app.store.puzzle_log import SolvedPuzzles
from app.store.puzzles import find_puzzle
from core import Cell
from tests.support import oracle


def mark_solved(numbers):
    solved = SolvedPuzzles(data_folder(), print)
    for number in numbers:
        solved.add(find_puzzle(number))


def solution(number):
    """Return the names of cells to reveal in turn, each of them proven safe by then."""
    puzzle = find_puzzle(number)
    view = [list(row) for row in puzzle.position.rows]
    names = []
    while safe := [cell for cell, p in oracle.probabilities(view, puzzle.layout.mines).items() if p == 0]:
        oracle.reveal(puzzle.layout.rows, view, min(safe))
        names.append(str(Cell(*min(safe))))
    return names
