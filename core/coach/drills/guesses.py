"""Drills with no safe cell, which ask for the best guess."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from core.coach.drills.drill import Drill, Grade
from core.coach.drills.question import GuessQuestion
from core.coach.drills.scene import Focus, Scene, cells_showing, count_covered, has_unflooded_zero
from core.coach.judgement import Judgement
from core.dealing.rng import Rng
from core.errors import NoBoardFound
from core.game import Game
from core.grid import Cell, Grid
from core.layout import Layout
from core.moves import Reveal
from core.position import Position, with_mines
from core.settings import MAX_SEED, Settings
from core.solver.budget import Budget
from core.solver.guess import safest_guess
from core.solver.probability import analyse
from core.symbols import COVERED

_MOST_GAMES = 20_000
_GRID, _MINES = Grid(5, 6), 7
_FEWEST_CELLS, _MOST_CELLS = 4, 12  # to choose among, in a generated drill
_CUTS = 60  # tried for each part of a player's position


def generate_guess(rng: Rng, budget: Budget, *, textbook: bool = False) -> Drill:
    """Make a new drill. In a `textbook` one, the safest cell is the best guess."""
    for _ in range(_MOST_GAMES):
        budget.check()
        start = Cell(rng.below(2), rng.below(_GRID.columns))  # from the middle, little but 50/50s is left
        game = Game(Settings(*_GRID, _MINES, rng.below(MAX_SEED), start=start))
        while not game.snapshot.over and (safe := analyse(game.snapshot.position).safe):
            for cell in safe:
                game.apply(Reveal(cell))
        if game.snapshot.over:
            continue
        position = _with_proven_mines(game.snapshot.position)
        if _FEWEST_CELLS <= count_covered(position) <= _MOST_CELLS:
            question = _clear_question(position, budget)
            if question and (question.risk_decides or not textbook):
                return question.drill
    raise NoBoardFound(f"no drill on guessing was found in {_MOST_GAMES} games")


def crop_guess(position: Position, layout: Layout, poor: Judgement, budget: Budget) -> Drill | None:
    """Cut a poor guess down to a drill in which it is still wrong, or else the safest cell is still right."""
    assert poor.safest, "a poor guess had a safer cell"
    made, safest = poor.cell, poor.safest[0]
    choices = [(made, safest), (made,)] if position[made] == COVERED else []  # a chord is made on a number
    for cells in (*choices, (safest,)):
        for cut, cell in islice(Scene(position, layout, _focus(position, cells)).cuts(), _CUTS):
            budget.check()
            question = None if has_unflooded_zero(cut) else _clear_question(_with_proven_mines(cut), budget)
            if question and question.may_be_safe(cell) and (cell in question.right) == (cells[0] == safest):
                return replace(question.drill, source="mistake")
    return None


def _focus(position: Position, cells: tuple[Cell, ...]) -> Focus:
    def around(cells: tuple[Cell, ...]) -> Iterator[Cell]:
        return (other for cell in cells for other in (cell, *position.grid.around(cell)))

    numbers = tuple(cell for cell in around(cells) if position[cell].isdigit())
    return Focus(cells[0], numbers, {*around(cells), *around(numbers)})


def _with_proven_mines(position: Position) -> Position:
    return with_mines(position, analyse(position).mined)


def _has_a_number_to_read(position: Position) -> bool:
    """Where no covered cell is beside a number, all have one risk and there is nothing to compare."""
    covered = cells_showing(position, COVERED)
    return any(position[other].isdigit() for cell in covered for other in position.grid.around(cell))


def _clear_question(position: Position, budget: Budget) -> GuessQuestion | None:
    """Return the question, if the position needs a guess and the best stands out from most of the others."""
    analysis = analyse(position)
    if analysis.safe or not _has_a_number_to_read(position):
        return None
    question = GuessQuestion(Drill(position, safest_guess(analysis).cell, Grade.GUESS, "generated"), budget)
    question.drill = replace(question.drill, cell=question.best)
    return question if question.is_clear else None
