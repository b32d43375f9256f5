import random
from collections import Counter

import pytest

from core import Cell, Game, Settings, Snapshot
from core.errors import Cancelled
from core.fairness.classify import MoveKind, classify_move
from core.grid import Grid
from tests.support import oracle
from tests.support.fair_games import plain_kind, solver_moves
from tests.support.positions import lattice, parse, random_layout, seen_through


def snapshot_of(position):
    return Snapshot(rows=position.rows, mines=position.mines, state="playing")


def small_position(seed):
    chance = random.Random(seed)
    grid = Grid(chance.randint(1, 4), chance.randint(4, 9))
    layout = random_layout(grid, chance.randint(1, min(6, grid.area // 2)), seed)
    safe = [cell for cell in oracle.cells(layout.rows) if not layout.is_mine(Cell(*cell))]
    hidden = chance.sample(safe, chance.randint(1, min(len(safe), 7)))
    hidden += [cell for cell in safe if cell[1] < seed % 3 and grid.rows < 3]
    return seen_through(layout, lambda *cell: cell not in hidden)


def test_every_move_of_small_positions_is_of_the_kind_that_brute_force_gives():
    met = Counter()
    for position in map(small_position, range(350)):
        covered = list(snapshot_of(position).cells_showing("#"))
        pair = [cell for cell in covered if cell in position.grid.around(covered[0])][:2]
        for cells in filter(None, [*([cell] for cell in covered), pair]):
            expected = plain_kind(position, cells)
            assert classify_move(snapshot_of(position), cells).kind.name == expected[0], (position, cells)
            met[expected] += 1
    assert len(met) == 5
    assert min(met.values()) > 20


@pytest.mark.parametrize(
    ("position", "cell", "kind"),
    [
        ("1 #1###", "1D", MoveKind.SAFE),  # by the mine count alone
        ("3 #1###", "1D", MoveKind.MINE),
        ("2 #1###", "1A", MoveKind.FORCED),
        ("2 #1###", "1E", MoveKind.FORCED),  # a forced guess need not be beside a number
        ("1 #1###", "1A", MoveKind.NEEDLESS),  # its region holds a safe cell
    ],
)
def test_worked_cases(position, cell, kind):
    assert classify_move(snapshot_of(parse(position)), [Cell.parse(cell)]).kind is kind


def test_expert_positions_agree_with_the_oracle():
    game, checked = Game(Settings(16, 30, 99, seed=5, fair=True)), Counter()
    for number, move in enumerate(solver_moves(game)):
        seen = game.apply(move)
        if number % 40 == 20 and not seen.over:
            chances = oracle.probabilities(seen.position.rows, 99)
            for cell, chance in list(chances.items())[number % 7 :: 7]:
                kind = classify_move(seen, [Cell(*cell)]).kind
                checked[kind] += 1
                assert (kind is MoveKind.SAFE, kind is MoveKind.MINE) == (chance == 0, chance == 1)
                assert kind is not MoveKind.NEEDLESS or 0 in chances.values()
    assert min(checked[kind] for kind in (MoveKind.SAFE, MoveKind.MINE, MoveKind.NEEDLESS)) > 5


def test_on_a_big_board_a_look_near_the_move_agrees_with_a_count_of_the_whole(monkeypatch):
    layout = random_layout(Grid(52, 52), 480, seed=3)
    chance = random.Random(3)
    seen = snapshot_of(seen_through(layout, lambda *_: chance.random() < 0.62))
    cells = list(seen.cells_showing("#"))[::23]
    monkeypatch.setattr("core.fairness.deductions._WINDOW_RADIUS", 5)
    near = [classify_move(seen, [cell]).kind for cell in cells]
    monkeypatch.setattr("core.fairness.classify._MAX_SMALL_AREA", 10_000)
    assert near == [classify_move(seen, [cell]).kind for cell in cells]
    assert {MoveKind.SAFE, MoveKind.MINE, MoveKind.NEEDLESS} <= set(near)


def test_a_position_too_hard_to_count_is_said_to_be_so_and_the_count_can_be_cancelled():
    seen = snapshot_of(lattice(41)[1])
    assert classify_move(seen, [Cell(20, 20)]).kind is MoveKind.TOO_HARD

    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        classify_move(seen, [Cell(20, 20)], cancel)
