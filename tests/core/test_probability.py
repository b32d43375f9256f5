import json
import random
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Cancelled, IllegalMove, ImpossiblePosition
from core.grid import Cell, Grid
from core.layout import Layout
from core.position import Position
from core.solver.budget import Budget
from core.solver.probability import analyse, joint_risk
from tests import oracle
from tests.positions import every_layout, lattice, parse, small_positions


def test_the_worked_examples_agree():
    for line in (Path(__file__).parents[1] / "data/positions.jsonl").read_text().splitlines():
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
