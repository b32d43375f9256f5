from random import Random

import pytest

from core import Cell, Layout
from core.rules.flood import flood
from tests.support.plain import queue_flood


def assert_floods_as_a_queue_does(view, numbers, cells):
    expected = [list(row) for row in view]
    for cell in cells:
        queue_flood(expected, numbers, *cell)
    changed = {index: "".join(row) for index, row in enumerate(expected) if "".join(row) != view[index]}
    assert flood(view, numbers, cells) == changed


@pytest.mark.parametrize("size", [(1, 200), (200, 1), (3, 130), (40, 70)], ids=str)
def test_a_flood_goes_round_flags_and_open_cells_as_a_queue_does(size):
    for seed in range(40):
        random, (height, width) = Random(seed), size
        mines, marks = random.uniform(0, 0.1), random.choice([0, 0.02, 0.3])
        rows = ["".join(random.choices("*.", [mines, 1], k=width)) for _ in range(height)]
        numbers = Layout(rows).numbers
        view = [
            "".join(
                random.choice("F?" + number.strip("*")) if random.random() < marks else "#" for number in row
            )
            for row in numbers
        ]
        places = (Cell(row, column) for row in range(height) for column in range(width))
        safe = [(r, c) for r, c in places if numbers[r][c] != "*" and view[r][c] in "#?"]
        assert_floods_as_a_queue_does(view, numbers, [Cell(*each) for each in random.sample(safe, 3)])


def test_a_flood_follows_an_opening_that_winds_up_and_down():
    walls = {3: range(3, 20), 7: range(17), 11: range(3, 20), 15: range(17)}
    rows = ["".join("*" if r in walls.get(c, ()) else "." for c in range(19)) for r in range(20)]
    numbers, view = Layout(rows).numbers, ["#" * 19] * 20
    assert flood(view, numbers, [Cell(19, 0)])[0].endswith("200")
    assert_floods_as_a_queue_does(view, numbers, [Cell(19, 0)])
