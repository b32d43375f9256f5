import json
from fractions import Fraction
from itertools import count
from math import comb
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bitboard import BitFrame, mask_showing
from core.budget import Budget
from core.errors import Cancelled, IllegalMove, ImpossiblePosition
from core.grid import Cell, Grid
from core.position import Position
from core.solver.counting.odds import clamp_unproven
from core.solver.probability import analyse, joint_risk
from tests.support import DATA, oracle
from tests.support.positions import every_layout, lattice, parse, random_layout, seen_through, small_positions


def names(cells):
    return [str(cell) for cell in cells]


def test_the_worked_examples_agree():
    for line in (DATA / "positions.jsonl").read_text().splitlines():
        example = json.loads(line)
        analysis = analyse(parse(example["position"]))
        assert analysis.exact
        for row, expected in zip(analysis.probabilities, example["probabilities"], strict=True):
            assert list(row) == pytest.approx(expected, abs=1e-9)


@settings(max_examples=400)
@given(small_positions(honest=False))
def test_brute_force_agrees(position):
    layouts = every_layout(position)
    if not layouts:
        with pytest.raises(ImpossiblePosition):
            analyse(position)
        return
    analysis = analyse(position)
    covered = [Cell(*cell) for cell in oracle.cells(position.rows) if not position[Cell(*cell)].isdigit()]
    chances = {cell: sum(cell in mines for mines in layouts) / len(layouts) for cell in covered}
    assert {cell: analysis.chance(cell) for cell in covered} == pytest.approx(chances, abs=1e-12)
    assert list(analysis.safe) == [cell for cell in covered if chances[cell] == 0]
    assert list(analysis.mined) == [cell for cell in covered if chances[cell] == 1]


@settings(max_examples=200)
@given(small_positions(), st.randoms(use_true_random=False))
def test_joint_risk_agrees_with_brute_force(position, chance):
    cells = [Cell(*cell) for cell in oracle.cells(position.rows) if chance.random() < 0.3]
    layouts = every_layout(position)
    expected = sum(not mines.isdisjoint(cells) for mines in layouts) / len(layouts)
    risk = joint_risk(position, cells)
    assert risk == pytest.approx(expected, abs=1e-12)
    assert (risk == 0, risk == 1) == (expected == 0, expected == 1)


@settings(max_examples=200)
@given(small_positions(), st.integers(0, 300))
def test_any_budget_gives_a_sound_answer(position, steps):
    whole, part = analyse(position), analyse(position, budget=Budget(steps))
    assert set(part.safe) <= set(whole.safe)
    assert set(part.mined) <= set(whole.mined)
    for cell in map(Cell._make, oracle.cells(position.rows)):
        assert part.chance(cell) == part.probabilities[cell.row][cell.column]
        assert (part.chance(cell) == 0, part.chance(cell) == 1) == (cell in part.safe, cell in part.mined)
        if part.exact:
            assert part.chance(cell) == pytest.approx(whole.chance(cell))


def test_the_mine_count_alone_can_prove_cells_safe():
    analysis = analyse(parse("1 #1###"))
    assert (names(analysis.safe), analysis.mined) == (["1D", "1E"], ())


def test_a_known_mine_counts_as_mined():
    analysis = analyse(parse("2 *1##"))
    assert analysis.probabilities == ((1.0, None, 0.0, 1.0),)
    assert names(analysis.mined) == ["1A", "1D"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 #3#", "the 3 at 1B has too few cells"),
        ("2 *1*", "the 1 at 1B would touch too many"),
        ("9 ####/#15#/####", "the [15] at 2[BC] cannot hold along with"),
        ("0 #1#", "mine count of 0: the position needs at least 1"),
        ("3 #1##", "mine count of 3: the position has room for at most 2"),
        ("10000000000000000000000 #1##", "has room for at most"),
    ],
)
def test_an_impossible_position_names_its_cause(line, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        analyse(parse(line))


def test_a_cell_off_the_board_is_refused():
    with pytest.raises(IllegalMove, match="off the board"):
        analyse(parse("1 #1#")).chance(Cell(0, 3))
    with pytest.raises(IllegalMove, match="off the board"):
        joint_risk(parse("1 #1#"), [Cell(-1, 0)])


def test_a_tiny_chance_is_not_called_proven():
    rows = ["#" * 1000] * 999 + ["#1#1" + "#" * 996]
    analysis = analyse(Position(rows, 2))
    assert (analysis.exact, analysis.safe, analysis.mined) == (True, (), ())
    assert 0 < analysis.chance(Cell(999, 0)) < 1e-5
    assert 0 < clamp_unproven(0.0) < clamp_unproven(1.0) < 1


@pytest.mark.parametrize("spare", [0, 1, 40, 199, 200, 260, 300])
def test_hundreds_of_components_are_weighed_exactly(spare):
    # Each of 200 rows holds one shared mine or two outer ones. Every other one has a cell out of sight.
    rows = []
    for number in range(200):
        rows += ["#1#1#*" + "*#"[number % 2], "*" * 7]
    position = Position(renumbered(rows), sum(row.count("*") for row in rows) + 200 + spare)
    weights = {doubles: comb(200, doubles) * comb(100, spare - doubles) for doubles in range(spare + 1)}
    outer = Fraction(
        sum(doubles * weight for doubles, weight in weights.items()), 200 * sum(weights.values())
    )
    for bits in (300, 0):
        with patch("core.solver.counting.weighing._PLAIN_BITS", bits):
            analysis = analyse(position)
        assert analysis.exact
        assert analysis.chance(Cell(0, 0)) == pytest.approx(outer, abs=1e-12)
        assert analysis.chance(Cell(2, 6)) == pytest.approx((spare - 200 * outer) / 100, abs=1e-12)
        assert (Cell(0, 0) in analysis.safe, Cell(0, 0) in analysis.mined) == (outer == 0, outer == 1)


def renumbered(rows):
    """The numbers in `rows` leave out the known mines; these include them."""
    return [
        "".join(
            str(int(symbol) + oracle.number(rows, (r, c))) if symbol.isdigit() else symbol
            for c, symbol in enumerate(row)
        )
        for r, row in enumerate(rows)
    ]


def test_a_big_board_agrees_with_the_oracle():
    layout = random_layout(Grid(60, 60), 700, seed=3)
    position = seen_through(layout, lambda row, column: row % 15 < 3 and column % 12 < 3)
    with patch("core.solver.counting.weighing._PLAIN_BITS", 0):
        analysis = analyse(position)
    for cell, chance in oracle.probabilities(position.rows, position.mines).items():
        assert analysis.chance(Cell(*cell)) == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize("side", [25, 120])
def test_a_board_built_to_be_hard_keeps_what_is_proven_and_estimates_the_rest(side):
    layout, position = lattice(side)
    analysis = analyse(position, budget=Budget(150_000))
    assert not analysis.exact
    assert analysis.safe
    assert not any(map(layout.is_mine, analysis.safe))
    assert all(map(layout.is_mine, analysis.mined))
    cells = [cell for cell in map(Cell._make, oracle.cells(position.rows)) if position[cell] == "#"]
    assert sum(map(analysis.chance, cells)) == pytest.approx(position.mines, rel=0.01)
    density = position.mines / len(cells)
    error = sum((analysis.chance(cell) - layout.is_mine(cell)) ** 2 for cell in cells)
    assert error < 0.9 * len(cells) * density * (1 - density)


def test_a_million_cells_neither_overflow_nor_run_out_of_budget():
    layout = random_layout(Grid(1000, 1000), 200_000, seed=1)
    analysis = analyse(seen_through(layout, lambda row, _: row % 50 < 10))
    assert analysis.exact
    assert sum(sum(filter(None, row)) for row in analysis.probabilities) == pytest.approx(200_000, abs=1e-3)


def test_a_watcher_can_cancel():
    calls = count()

    def watch():
        if next(calls) == 20:
            raise Cancelled

    with pytest.raises(Cancelled):
        analyse(lattice(60)[1], budget=Budget(watch=watch))


@given(st.integers(0, 2**32))
def test_the_adders_agree_with_counting_neighbours_one_by_one(seed):
    layout = random_layout(Grid(4, 5), seed % 21, seed)
    frame = BitFrame(layout.grid)
    planes = frame.count_around(mask_showing(frame.text(layout.rows), "*"))
    for cell in oracle.cells(layout.rows):
        bits = [plane >> frame.index(Cell(*cell)) & 1 for plane in planes]
        assert sum(bit << place for place, bit in enumerate(bits)) == oracle.number(layout.rows, cell)
