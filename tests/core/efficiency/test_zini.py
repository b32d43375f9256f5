from random import Random

import pytest

from core.efficiency.board import FlatBoard
from core.efficiency.zini import human_zini, zini
from core.errors import Cancelled
from core.grid import Grid
from core.layout import Layout
from tests.support.known_clicks import known_layouts


def test_the_known_layouts_agree():
    for known in known_layouts():
        found = FlatBoard(known.layout).three_bv, zini(known.layout), human_zini(known.layout)
        assert found == (known.three_bv, known.zini, known.human_zini)


def test_any_shape_and_density_agrees_with_ms_toollib():
    ms_toollib = pytest.importorskip("ms_toollib")
    random = Random(1)
    for _ in range(300):
        grid = Grid(random.randint(1, 12), random.randint(2, 12))
        mines = random.sample(range(grid.area), random.randint(1, max(grid.area // 2, 1)))
        layout = Layout.from_indices(grid, mines)
        board = [[-1 if symbol == "*" else int(symbol) for symbol in row] for row in layout.numbers]
        assert (zini(layout), human_zini(layout)) == (ms_toollib.cal_zini(board), ms_toollib.cal_hzini(board))


@pytest.mark.parametrize("count", [zini, human_zini])
def test_a_watch_can_cancel(count):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        count(Layout(["*..", "..."]), cancel)
