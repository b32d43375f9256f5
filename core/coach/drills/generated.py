"""Drills from games that the solver plays."""

from collections.abc import Iterator
from itertools import islice

from core.coach.drills.crop import crop
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.scene import count_covered
from core.dealing.rng import Rng
from core.errors import NoBoardFound
from core.game import Game
from core.grid import Cell, Grid
from core.layout import Layout
from core.moves import Reveal
from core.position import Position
from core.settings import MAX_SEED, Settings
from core.solver.budget import Budget
from core.solver.counting.constraints import Knowledge
from core.solver.counting.planes import indices
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED

_MOST_GAMES = 20_000
_TRIES = 20  # another game is cheaper than a long search for a cut
_PROOF_STEPS = 20_000
_MOST_NUMBERS = 5  # in a proof that is still worth following
_MOST_TO_COUNT = 12  # covered cells in a drill on the mine count


def generate_drill(grade: Grade, rng: Rng, budget: Budget, *, textbook: bool = False) -> Drill:
    """Make a new drill of this grade. A `textbook` 1-2 shows a 1 and a 2, with no known mine to take off."""
    pattern = grade.pattern
    assert pattern, "the rules are taught by lessons"
    textbook = textbook and pattern.is_named
    for _ in range(_MOST_GAMES):
        game = _game_with_a_wall(rng) if textbook else _game(pattern, rng)
        for position, proof in _proofs_met(game, pattern, rng, budget):
            if game.layout and _is_clear(proof, textbook):
                drill = crop(position, game.layout, proof, "generated", budget, tries=_TRIES)
                if drill and _is_fair(drill, textbook):
                    return drill
    raise NoBoardFound(f"no drill on {grade.value} was found in {_MOST_GAMES} games")


def _game(pattern: Pattern, rng: Rng) -> Game:
    """A mine count needs the whole board in view, so that one is small."""
    grid, mines = (Grid(5, 7), 7) if pattern is Pattern.MINE_COUNT else (Grid(12, 12), 26)
    return Game(Settings(*grid, mines, rng.below(MAX_SEED), start=grid.middle))


def _game_with_a_wall(rng: Rng) -> Game:
    """With its last two rows free of mines, a board opens along a straight line of numbers."""
    grid = Grid(5, 6 + rng.below(3))
    mines = islice(rng.order(3 * grid.columns), grid.columns)
    return Game.on(Layout.from_indices(grid, mines), start=Cell(4, 0))


def _is_clear(proof: Proof, textbook: bool) -> bool:
    if textbook and (proof.known_mines or len(proof.steps) > 1):
        return False
    return len(proof.numbers) <= _MOST_NUMBERS and proof.steps[0].rule not in ("cases", "all cases")


def _is_fair(drill: Drill, textbook: bool) -> bool:
    """Whether it is as clear after the cut, and a click at random is likelier to be wrong than right."""
    analysis = analyse(drill.position)
    proof = Prover(drill.position, None, analysis).prove(drill.cell)
    covered = count_covered(drill.position)
    if drill.grade is Grade.MINE_COUNT and covered > _MOST_TO_COUNT:
        return False
    return proof is not None and _is_clear(proof, textbook) and 2 * len(analysis.safe) <= covered


def _proofs_met(game: Game, pattern: Pattern, rng: Rng, budget: Budget) -> Iterator[tuple[Position, Proof]]:
    """Play the game, and stop at each proof of this pattern that a player would come to need."""
    while game.layout and not game.snapshot.over:
        budget.check()
        position = game.snapshot.position
        safe, mined = _by_one_number(position)
        asked: list[Cell] = [safe, mined][rng.below(2)] if pattern is Pattern.ONE_NUMBER else []
        if not safe:
            analysis = analyse(position)
            safe = list(analysis.safe)
            asked = [*safe, *analysis.mined] if pattern is Pattern.MINE_COUNT else safe
        prover = Prover(position, Budget(_PROOF_STEPS, budget.watch))
        proofs = (prover.prove(asked[place]) for place in rng.order(len(asked)))
        if proof := next((each for each in proofs if each and each.pattern is pattern), None):
            yield position, proof
        if not safe:  # the game must go on, so this guess is never unlucky
            clear = [cell for cell in game.snapshot.cells_showing(COVERED) if not game.layout.is_mine(cell)]
            safe = [clear[rng.below(len(clear))]]
        for cell in safe:
            game.apply(Reveal(cell))


def _by_one_number(position: Position) -> tuple[list[Cell], list[Cell]]:
    """Return the cells that single numbers prove safe, and those that they prove mined."""
    known = Knowledge.of(position)
    known.settle_once()
    safe, mined = ([known.frame.cell(index) for index in indices(mask)] for mask in (known.safe, known.mined))
    return safe, mined
