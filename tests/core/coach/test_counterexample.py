import pytest

from app.store.puzzles import all_puzzles
from core import Cell, Snapshot
from core.coach.counterexample import find_counterexample, refute_flag
from core.errors import ImpossiblePosition
from tests.support import oracle


def refuted(rows, mines, *names):
    snapshot = Snapshot(rows=tuple(rows.split("/")), mines=mines, state="playing")
    return find_counterexample(snapshot, [Cell.parse(name) for name in names])


def assert_fits(rows, snapshot):
    assert "".join(rows).count("*") == snapshot.mines
    for row, column in oracle.cells(rows):
        if snapshot.rows[row][column].isdigit():
            assert rows[row][column] == "."
            assert str(oracle.number(rows, (row, column))) == snapshot.rows[row][column]


@pytest.mark.parametrize("puzzle", all_puzzles()[:48:4], ids=lambda puzzle: puzzle.number)
def test_just_the_unproven_cells_get_a_layout_that_fits_and_has_a_mine_there(puzzle):
    snapshot = puzzle.new_game().snapshot
    for cell, chance in oracle.probabilities(snapshot.rows, snapshot.mines).items():
        example = find_counterexample(snapshot, [Cell(*cell)])
        assert (example is None) == (chance == 0)
        if example:
            assert example.layout.is_mine(Cell(*cell))
            assert_fits(example.layout.rows, snapshot)


@pytest.mark.parametrize("puzzle", all_puzzles()[:48:8], ids=lambda puzzle: puzzle.number)
def test_a_flag_on_any_cell_but_a_sure_mine_gets_a_layout_that_fits_and_has_none_there(puzzle):
    snapshot = puzzle.new_game().snapshot
    for place, chance in oracle.probabilities(snapshot.rows, snapshot.mines).items():
        cell = Cell(*place)
        if chance == 1:
            with pytest.raises(ImpossiblePosition):
                refute_flag(snapshot, cell)
        else:
            example = refute_flag(snapshot, cell)
            assert not example.layout.is_mine(cell) and example.snapshot[cell] == "W"
            assert_fits(example.layout.rows, snapshot)


def test_a_chord_is_refuted_at_its_first_unproven_cell():
    assert str(refuted("#1##", 1, "1D", "1C").cell) == "1C"


@pytest.mark.parametrize("rows", ["#1##1F", "#1#F1#"])
def test_the_layout_keeps_the_flags_if_it_can(rows):
    assert str(refuted(rows, 2, "1A").snapshot) == "X" + rows[1:]


def test_a_flag_that_cannot_stay_is_left_out():
    assert str(refuted("#1F", 1, "1A").snapshot) == "X1#"
