"""Drills with no safe cell, which ask for the best guess."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from core.budget import Budget
from core.coach.drills.crop import Cropper, CropTarget, count_covered
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.question import GuessQuestion
from core.coach.judgement import Judgement
from core.dealing.rng import Rng
from core.errors import NoBoardFound
from core.game import Game
from core.geometry import has_unflooded_zero, symbols_near
from core.grid import Cell, Grid
from core.layout import Layout
from core.moves import Reveal
from core.position import Position, with_mines
from core.settings import MAX_SEED, Settings
from core.solver.guess import safest_guess
from core.solver.probability import analyse
from core.symbols import COVERED

_MAX_GAMES = 20_000
_GRID = Grid(5, 6)
_MINES = 7
_MIN_COVERED = 4  # cells to choose among, in a generated drill
_MAX_COVERED = 12
_CROP_TRIES = 60  # tried for each part of a player's position


def generate_guess(rng: Rng, budget: Budget, *, textbook: bool = False) -> Drill:
    """Return a new drill on guessing. In a `textbook` one, the safest cell is the best guess."""
    for _ in range(_MAX_GAMES):
        budget.check()
        start = Cell(rng.below(2), rng.below(_GRID.columns))  # from the middle, little but 50/50s is left
        game = Game(Settings(*_GRID, _MINES, rng.below(MAX_SEED), start=start))
        while not game.snapshot.over:
            safe = analyse(game.snapshot.position).safe
            if not safe:
                break
            for cell in safe:
                game.apply(Reveal(cell))
        if game.snapshot.over:
            continue
        position = _with_proven_mines(game.snapshot.position)
        if _MIN_COVERED <= count_covered(position) <= _MAX_COVERED:
            question = _clear_question(position, budget)
            if question and (question.safest_is_best or not textbook):
                return question.drill
    raise NoBoardFound(f"no drill on guessing was found in {_MAX_GAMES} games")


def crop_guess(position: Position, layout: Layout, poor: Judgement, budget: Budget) -> Drill | None:
    """Return a drill cropped from the position of a poor guess, or None if no crop makes a clear one.

    In the drill, the player's guess is still wrong or, failing that, the safest cell is still right.
    """
    assert poor.safest, "a poor guess had a safer cell"
    guessed = poor.cell
    safest, _ = poor.safest
    cells_to_keep: list[tuple[Cell, ...]] = [(safest,)]
    if position[guessed] == COVERED:  # a chord's cell is a number, and so no answer
        cells_to_keep = [(guessed, safest), (guessed,), (safest,)]
    for cells in cells_to_keep:
        must_be_right = cells[0] == safest
        cropper = Cropper(position, layout, _crop_target(position, cells))
        for crop in islice(cropper.crops(), _CROP_TRIES):
            budget.check()
            if has_unflooded_zero(crop.position.rows):
                continue
            cell = crop.locate(cells[0])
            question = _clear_question(_with_proven_mines(crop.position), budget)
            if question and question.may_be_safe(cell) and (cell in question.right) == must_be_right:
                return replace(question.drill, source="mistake")
    return None


def _crop_target(position: Position, cells: tuple[Cell, ...]) -> CropTarget:
    """Return a target that keeps these cells, the numbers beside them, and the neighbours of both."""

    def with_neighbours(cells: tuple[Cell, ...]) -> Iterator[Cell]:
        return (other for cell in cells for other in (cell, *position.grid.around(cell)))

    numbers = tuple(cell for cell in with_neighbours(cells) if position[cell].isdigit())
    return CropTarget(numbers, {*with_neighbours(cells), *with_neighbours(numbers)})


def _with_proven_mines(position: Position) -> Position:
    return with_mines(position, analyse(position).mined)


def _has_a_number_to_read(position: Position) -> bool:
    """Return whether a covered cell touches a number. If none does, all have the same risk."""
    return any(symbol.isdigit() for symbol in symbols_near(position.rows, COVERED))


def _clear_question(position: Position, budget: Budget) -> GuessQuestion | None:
    """Return the question, if the position needs a guess and the best stands out from most of the others."""
    analysis = analyse(position)
    if analysis.safe or not _has_a_number_to_read(position):
        return None
    question = GuessQuestion(Drill(position, safest_guess(analysis).cell, Grade.GUESS, "generated"), budget)
    question.drill = replace(question.drill, cell=question.best)
    return question if question.is_clear else None
