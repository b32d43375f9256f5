"""A doubtful cell counts as covered, and is never itself called safe, mined or the best move."""

from random import Random

import pytest

from core import Cell, Game, Reveal, Settings, analyse
from core.coach.hint import hint, hint_on_best_move
from core.edges import EDGES
from core.errors import IllegalMove
from core.snapshot import snapshot_of


def doubted_position(seed):
    """Return a game some moves in, and its snapshot with a tenth of the cells doubtful."""
    rng = Random(seed)
    game = Game(Settings(6, 7, 8, seed=seed, start=Cell(3, 3)))
    cells = [Cell(row, column) for row in range(6) for column in range(7)]
    for cell in rng.sample(cells, rng.randrange(20)):
        if not game.layout.is_mine(cell) and game.snapshot[cell] == "#":
            game.apply(Reveal(cell))
    doubtful = frozenset(rng.sample(cells, 4))
    rows = [
        "".join("#" if (row, column) in doubtful else symbol for column, symbol in enumerate(line))
        for row, line in enumerate(game.snapshot.position.rows)
    ]
    total, edges = rng.choice([(8, ()), (None, ()), (None, EDGES)])
    return game, snapshot_of(rows, total, edges, doubtful), snapshot_of(rows, total, edges)


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in (0, 50, 100)])
def test_the_answer_is_that_of_covered_cells_without_the_doubtful_ones(seeds):
    left_out = 0
    for seed in seeds:
        game, view, merely_covered = doubted_position(seed)
        doubtful = view.doubtful
        analysis = analyse(view.position)
        plain = analyse(merely_covered.position)
        assert set(analysis.safe) == set(plain.safe) - doubtful
        assert set(analysis.mined) == set(plain.mined) - doubtful
        assert not any(map(game.layout.is_mine, analysis.safe))
        assert {analysis.chance(cell) for cell in doubtful} == {None}
        assert {analysis.probabilities[row][column] for row, column in doubtful} == {None}
        left_out += len(doubtful.intersection(plain.safe))
        best = hint_on_best_move(analysis)
        if best is None:
            with pytest.raises(IllegalMove):
                hint(view)
            continue
        for move in (best, hint(view), hint(view, near=min(doubtful))):
            assert move.cell not in doubtful
            assert (move.kind == "safe") == bool(analysis.safe)
            assert move.proof is None or doubtful.isdisjoint(move.proof.safe + move.proof.steps[-1].safe)
    assert left_out > 30
