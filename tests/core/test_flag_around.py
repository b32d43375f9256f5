import random

import pytest

from core import Cell, Flag, FlagAround, Game, Layout, Reveal, Settings, Undo
from core.coach.clicks.review import review_clicks
from core.coach.review import review
from core.coach.timing.causes import Activity
from core.coach.timing.spent import time_spent
from core.errors import IllegalMove, SapperError
from core.formats import rawvf_writer, sapper
from core.records.scorecard import effective_clicks, is_no_flag
from tests.support import oracle
from tests.support.fair_games import FIFTY_FIFTY, careless_move, game_on, recorded

TWO = Cell.parse("1D")  # after 4A, its covered neighbours are 1C and 2C


def test_it_flags_them_all_in_one_click_that_one_undo_takes_back():
    game = game_on(FIFTY_FIFTY, "4A")
    before = game.snapshot
    after = game.apply(FlagAround(TWO))
    assert [str(cell) for cell in after.cells_showing("F")] == ["1C", "2C"]
    assert (after.mines_left, after.clicks.total) == (before.mines_left - 2, before.clicks.total + 1)
    assert game.apply(Undo()).rows == before.rows


def test_on_every_cell_of_careless_games_it_does_what_the_rule_says():
    flagged = 0
    for seed in range(30):
        game, chance = Game(Settings(5, 6, 6, seed, question_marks=True)), random.Random(seed)
        game.apply(Reveal(Cell(2, 2)))
        while not (seen := game.snapshot).over:
            for cell in (Cell(*place) for place in oracle.cells(seen.rows)):
                covered = [other for other in seen.grid.around(cell) if not seen[other].isdigit()]
                expected = {*seen.cells_showing("F"), *(covered if seen[cell] == str(len(covered)) else ())}
                after = game.apply(FlagAround(cell))
                assert (set(after.cells_showing("F")), after.flags) == (expected, len(expected))
                if after.rows != seen.rows:
                    flagged += 1
                    game.apply(Undo())
            game.apply(careless_move(seen, chance))
    assert flagged > 100


def test_it_can_win_by_flags():
    game = Game(Settings(1, 4, 2, first_click="any", win="flags"), Layout(["*.*."]))
    game.apply(Reveal(Cell(0, 1)))
    assert game.apply(FlagAround(Cell(0, 1))).state == "won"


def test_off_the_board_it_is_refused():
    with pytest.raises(IllegalMove):
        game_on(FIFTY_FIFTY).apply(FlagAround(Cell(9, 9)))


def test_a_record_holds_it_and_its_figures_follow():
    record = recorded(game_on(FIFTY_FIFTY), [Reveal(Cell(3, 0)), FlagAround(TWO), Flag(Cell(0, 0))])
    assert "\n1000 1D surround\n" in sapper.write(record)
    assert sapper.read(sapper.write(record)) == record
    with pytest.raises(SapperError, match="is not an event"):
        sapper.read(sapper.write(record).replace(sapper.FIRST_LINE, "sapper 1\n"))
    assert (record.flags_from_numbers, is_no_flag(record.truncated(2)), effective_clicks(record)) == (
        True,
        False,
        3,
    )
    assert Activity.INEFFECTIVE not in {span.cause for span in time_spent(record, review(record).moves).spans}
    assert review_clicks(record).layout is None  # its clicks are not set beside the fewest
    with pytest.raises(SapperError, match="RAWVF cannot express flags from a number"):
        rawvf_writer.write(record)
