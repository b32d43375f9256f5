from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.dealing.generate import generate
from core.efficiency.fewest import fewest_clicks
from core.efficiency.zini import zini
from core.errors import Cancelled
from core.grid import Grid
from core.layout import Layout
from core.settings import Settings
from tests.support.known_clicks import clears, known_layouts


def fewest_by_real_moves(rows):
    """A breadth-first search over what is open and what is flagged. It shares nothing with the product."""
    cells = {(r, c) for r, row in enumerate(rows) for c in range(len(row))}
    mines = {(r, c) for r, c in cells if rows[r][c] == "*"}
    steps = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    around = {(r, c): {(r + i, c + j) for i, j in steps} & cells for r, c in cells}

    def opened_by(cell):
        found = [cell]
        for each in found:
            if not around[each] & mines:
                found += around[each] - set(found)
        return set(found)

    safe = cells - mines
    reveals = {cell: opened_by(cell) for cell in safe}
    chords = {cell: set().union(*(reveals[other] for other in around[cell] - mines)) for cell in safe}
    level, clicks = {frozenset()}, 0
    while not any(done >= safe for done in level):
        following = set()
        for done in level:
            following |= {done | reveals[cell] for cell in safe - done}
            following |= {done | {mine} for mine in mines - done}
            following |= {done | chords[cell] for cell in safe & done if around[cell] & mines <= done}
        level, clicks = following - level, clicks + 1
    return clicks


@st.composite
def tiny_layouts(draw):
    grid = Grid(
        *draw(st.sampled_from([(1, 2), (1, 9), (2, 7), (3, 3), (3, 4), (3, 5), (4, 4), (5, 3), (4, 5)]))
    )
    most = min(grid.area - 1, 3 if grid.area > 16 else 5)
    return Layout.from_indices(grid, draw(st.sets(st.integers(0, grid.area - 1), min_size=1, max_size=most)))


def random_layout(rows, columns, mines):
    return Layout.from_indices(Grid(rows, columns), Random(1).sample(range(rows * columns), mines))


@settings(max_examples=120)
@given(tiny_layouts())
def test_a_search_over_real_moves_agrees(layout):
    plan = fewest_clicks(layout)
    assert (plan.clicks, plan.exact) == (fewest_by_real_moves(layout.rows), True)
    assert clears(layout, plan.moves)


def test_the_known_layouts_agree():
    """The benchmark checks all of them."""
    known = known_layouts()
    for each in known[:100] + known[100:200:3] + known[200::12]:
        plan = fewest_clicks(each.layout)
        assert (plan.clicks, plan.exact) == (each.fewest, True)
        assert clears(each.layout, plan.moves)


@pytest.mark.parametrize("steps", [0, 35_000, 45_000])
def test_past_the_budget_the_plan_still_clears_and_is_not_called_proven(steps):
    known = known_layouts()[200]
    plan = fewest_clicks(known.layout, steps=steps)
    assert not plan.exact
    assert known.fewest <= plan.clicks <= known.zini
    assert clears(known.layout, plan.moves)


def test_a_board_that_no_straight_sweep_can_prove_is_proven_on_a_slant():
    settings = Settings(16, 30, 99, seed=32440)
    layout = generate(settings, settings.grid.middle)
    plan = fewest_clicks(layout, steps=2_000_000)
    assert plan.exact and clears(layout, plan.moves)


def test_a_narrower_sweep_still_beats_zini():
    layout = random_layout(30, 30, 185)
    plan = fewest_clicks(layout, steps=300_000)
    assert not plan.exact and plan.clicks < zini(layout)
    assert clears(layout, plan.moves)


def test_a_large_board_with_little_to_decide_is_proven():
    layout = random_layout(200, 200, 400)
    plan = fewest_clicks(layout)
    assert plan.exact and clears(layout, plan.moves)


def test_a_watch_can_cancel_in_mid_search():
    calls = iter(range(3000))

    def cancel():
        if next(calls, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        fewest_clicks(known_layouts()[200].layout, watch=cancel)
