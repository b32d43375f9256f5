"""Drills from games that the solver plays."""

from collections.abc import Iterator
from itertools import islice

from core.bitboard import indices
from core.budget import Budget
from core.coach.drills.crop import count_covered, crop_proof
from core.coach.drills.drill import Drill, Grade
from core.dealing.rng import Rng
from core.errors import NoBoardFound
from core.game import Game
from core.grid import Cell, Grid
from core.layout import Layout
from core.moves import Reveal
from core.position import Position
from core.settings import MAX_SEED, Settings
from core.solver.counting.constraints import PositionMasks
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED

_MAX_GAMES = 20_000
_CROP_TRIES = 20  # another game is cheaper than a long search for a crop
_PROOF_STEPS = 20_000
_MAX_PROOF_NUMBERS = 5  # in a proof that is still worth following
_MAX_CELLS_TO_COUNT = 12  # covered cells in a drill on the mine count


def generate_drill(grade: Grade, rng: Rng, budget: Budget, *, textbook: bool = False) -> Drill:
    """Return a new drill of this grade. Raises `NoBoardFound` if many games give none.

    A `textbook` drill shows its pattern literally: a 1-2 is a 1 and a 2, with no known mine to subtract.
    """
    pattern = grade.pattern
    assert pattern, "the rules are taught by lessons"
    textbook = textbook and pattern.is_named
    for _ in range(_MAX_GAMES):
        game = _game_with_a_wall(rng) if textbook else _random_game(pattern, rng)
        for position, proof in _proofs_during_play(game, pattern, rng, budget):
            if game.layout and _is_easy_to_follow(proof, textbook):
                drill = crop_proof(position, game.layout, proof, "generated", budget, tries=_CROP_TRIES)
                if drill and _is_good_drill(drill, textbook):
                    return drill
    raise NoBoardFound(f"no drill on {grade.value} was found in {_MAX_GAMES} games")


def _random_game(pattern: Pattern, rng: Rng) -> Game:
    """Return a game that is open at its middle. A drill on the mine count needs a board that fits whole."""
    if pattern is Pattern.MINE_COUNT:
        grid = Grid(5, 7)
        mines = 7
    else:
        grid = Grid(12, 12)
        mines = 26
    return Game(Settings(*grid, mines, rng.below(MAX_SEED), start=grid.middle))


def _game_with_a_wall(rng: Rng) -> Game:
    """Return a game that is open along a straight line of numbers, as its last two rows have no mines."""
    grid = Grid(5, 6 + rng.below(3))
    mines = islice(rng.shuffled_range(3 * grid.columns), grid.columns)
    return Game.on(Layout.from_indices(grid, mines), start=Cell(4, 0))


def _is_easy_to_follow(proof: Proof, textbook: bool) -> bool:
    """Return whether the proof is short, and does not try every case. A `textbook` one is a single step."""
    if textbook and (proof.known_mines or len(proof.steps) > 1):
        return False
    return len(proof.numbers) <= _MAX_PROOF_NUMBERS and proof.steps[0].rule not in ("cases", "all cases")


def _is_good_drill(drill: Drill, textbook: bool) -> bool:
    """Return whether the proof is still easy after cropping, and at most half the covered cells are safe."""
    analysis = analyse(drill.position)
    proof = Prover(drill.position, None, analysis).prove(drill.cell)
    covered = count_covered(drill.position)
    if drill.grade is Grade.MINE_COUNT and covered > _MAX_CELLS_TO_COUNT:
        return False
    return proof is not None and _is_easy_to_follow(proof, textbook) and 2 * len(analysis.safe) <= covered


def _proofs_during_play(
    game: Game, pattern: Pattern, rng: Rng, budget: Budget
) -> Iterator[tuple[Position, Proof]]:
    """Play the game, and yield each position in which a player needs this pattern, with the proof."""
    while game.layout and not game.snapshot.over:
        budget.check()
        position = game.snapshot.position
        safe, mined = _proven_by_one_number(position)
        candidates: list[Cell] = []
        if pattern is Pattern.ONE_NUMBER:
            candidates = mined if rng.below(2) else safe
        if not safe:
            analysis = analyse(position)
            safe = list(analysis.safe)
            candidates = [*safe, *analysis.mined] if pattern is Pattern.MINE_COUNT else safe
        prover = Prover(position, Budget(_PROOF_STEPS, budget.watch))
        for index in rng.shuffled_range(len(candidates)):
            proof = prover.prove(candidates[index])
            if proof and proof.pattern is pattern:
                yield position, proof
                break
        if not safe:  # the game must go on, so this guess is never unlucky
            no_mine = [cell for cell in game.snapshot.cells_showing(COVERED) if not game.layout.is_mine(cell)]
            safe = [no_mine[rng.below(len(no_mine))]]
        for cell in safe:
            game.apply(Reveal(cell))


def _proven_by_one_number(position: Position) -> tuple[list[Cell], list[Cell]]:
    """Return the cells that single numbers prove safe, and those that they prove mined."""
    known = PositionMasks.of(position)
    known.propagate_once()
    safe = [known.frame.cell(index) for index in indices(known.safe)]
    mined = [known.frame.cell(index) for index in indices(known.mined)]
    return safe, mined
