from collections import defaultdict

import pytest

from core import Cell
from core.budget import Budget
from core.solver.guess_evaluator import GuessEvaluator
from core.solver.probability import analyse
from tests.core.solver.test_guess import covered, perfect_wins, stuck_positions
from tests.support.positions import every_layout, parse


def terms_of(position):
    analysis = analyse(position)
    evaluator = GuessEvaluator(analysis, Budget())
    return [evaluator.stats(cell) for cell in covered(position) if analysis.chance(cell) < 1]


def plain_progress(position, cell):
    """The share of layouts in which the cell is safe, and its number proves another safe or wins."""
    layouts, by_number = every_layout(position), defaultdict(list)
    for mines in layouts:
        if cell not in mines:
            by_number[len(mines & set(position.grid.around(cell)))].append(mines)
    others = set(covered(position)) - {cell}
    leading_on = [part for part in by_number.values() if len(part) == 1 or others.difference(*part)]
    return sum(map(len, leading_on)) / len(layouts)


def test_progress_and_the_chance_of_winning_are_those_of_a_search_of_every_layout():
    positions = stuck_positions()[:150]
    for position in positions:
        layouts = len(every_layout(position))
        for stats in terms_of(position):
            assert stats.progress == pytest.approx(plain_progress(position, stats.cell)), position
            assert stats.wins == (pytest.approx(perfect_wins(position)[stats.cell] / layouts), True)
    assert len(positions) == 150


def test_a_fifty_fifty_that_never_resolves_can_be_swapped_in_every_layout_with_no_number_changed():
    tosses = [
        (position, stats)
        for position in stuck_positions()
        for stats in terms_of(position)
        if stats.fifty_fifty
    ]
    assert len(tosses) > 40
    for position, stats in tosses:
        layouts, chain = set(map(frozenset, every_layout(position))), set(stats.fifty_fifty)
        assert stats.risk == pytest.approx(0.5)
        for mines in layouts:
            assert mines ^ chain in layouts
            for other in set(covered(position)) - mines - chain:
                around = set(position.grid.around(other))
                assert len(mines & around) == len((mines ^ chain) & around)


def test_with_many_layouts_there_is_no_chance_of_winning_but_still_one_of_progress():
    position = parse("20 1#########" + "/##########" * 9)
    stats = GuessEvaluator(analyse(position), Budget()).stats(Cell(9, 9))
    assert stats.wins is None
    assert stats.progress >= (77 / 96) * (76 / 95) * (75 / 94) * (74 / 93) - 1e-9  # that of a zero


def test_with_no_budget_only_the_risk_is_given():
    position = parse("3 1####/#####/#####")
    stats = GuessEvaluator(analyse(position), Budget(0)).stats(Cell(2, 4))
    assert (stats.risk, stats.progress, stats.wins) == (pytest.approx(2 / 11), None, None)
