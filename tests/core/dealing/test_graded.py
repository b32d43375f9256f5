import hashlib
import random
from collections import Counter

import pytest

from core import Cell, Game, InvalidSetting, NoBoardFound, Reveal, Settings
from core.dealing.generate import generate
from core.dealing.no_guess import certain, sections
from core.dealing.no_guess.graded import LayoutGrader
from core.errors import Cancelled
from core.settings import LEVELS, LOGIC_GRADES
from tests.support import oracle


def board(rows, columns, mines, seed, start, logic, watch=None):
    return generate(Settings(rows, columns, mines, seed, logic=logic), Cell.parse(start), watch=watch)


def check(rows, columns, mines, seed, start, logic):
    layout, first = board(rows, columns, mines, seed, start, logic), Cell.parse(start)
    assert (layout.grid, layout.mines) == ((rows, columns), mines)
    assert oracle.number(layout.rows, first) == 0
    pairs, hard = oracle.logic_needed(layout.rows, first)
    if logic == "basic":
        assert (pairs, hard) == (0, 0)
    elif logic == "patterns":
        assert (pairs >= max(rows * columns // 100, 1), hard) == (True, 0)
    else:
        assert hard >= max(rows * columns // 200, 1)


@pytest.mark.parametrize("logic", LOGIC_GRADES)
@pytest.mark.parametrize("level", LEVELS)
def test_the_oracle_confirms_each_grade_on_each_level_from_a_corner_an_edge_and_the_middle(level, logic):
    rows, columns, mines = LEVELS[level]
    for seed, start in enumerate([Cell(rows - 1, columns - 1), Cell(0, 3), Cell(rows // 2, columns // 2)]):
        check(rows, columns, mines, seed, str(start), logic)


@pytest.mark.parametrize("logic", LOGIC_GRADES)
def test_every_cell_of_a_beginner_board_can_be_the_start(logic):
    for seed in range(81):
        check(9, 9, 10, seed, str(Cell(*divmod(seed, 9))), logic)


@pytest.mark.parametrize("logic", LOGIC_GRADES)
@pytest.mark.parametrize("size", [(9, 9, 30), (4, 40, 30), (5, 5, 5), (16, 30, 150)])
def test_dense_thin_and_small_boards_have_their_grade(size, logic):
    check(*size, 1, "1A", logic)


def test_a_basic_board_made_of_sections_needs_no_second_number(monkeypatch):
    monkeypatch.setattr(sections, "_WHOLE_AREA", 0)
    monkeypatch.setattr(sections, "_SECTION_SIDE", 8)
    for seed in range(10):
        check(18, 20, 70, seed, "9J", "basic")


def test_the_grader_counts_just_what_the_oracle_does():
    chance, met = random.Random(1), Counter()
    for _ in range(600):
        rows, columns, density = chance.randint(1, 9), chance.randint(2, 9), chance.uniform(0.1, 0.3)
        cells = [(r, c) for r in range(rows) for c in range(columns)]
        start = chance.choice(cells)
        mines = [cell for cell in cells if cell != start and chance.random() < density]
        layout = ["".join(".*"[(r, c) in mines] for c in range(columns)) for r in range(rows)]
        everything, mined, first = (
            sum(1 << r * (columns + 1) + c for r, c in group) for group in (cells, mines, [start])
        )
        grade = LayoutGrader(columns + 1, everything, first, tries_hard_logic=True).grade(mined)
        expected = oracle.logic_needed(layout, start)
        assert (None if grade.unknown else (grade.pairs, grade.hard)) == expected, layout
        met[expected and tuple(map(bool, expected))] += 1
    assert len(met) == 5  # a guess, and every mix of the two kinds


def test_a_position_that_is_too_hard_to_count_is_never_taken_for_a_sound_one(monkeypatch):
    monkeypatch.setattr(certain, "_MOST_STEPS", 12)
    for seed in range(5):
        check(9, 9, 10, seed, "5E", "hard")


@pytest.mark.parametrize(
    ("case", "digest"),
    [
        ((9, 9, 10, 0, "5E", "basic"), "6777c656ee160220"),
        ((16, 30, 99, 7, "4D", "basic"), "b77aaf621d51bd70"),
        ((100, 100, 2000, 7, "100A", "basic"), "fe077c37e6d7e062"),
        ((9, 9, 10, 0, "5E", "patterns"), "2c9cb840b352817b"),
        ((20, 30, 130, 7, "1A", "patterns"), "d7f5c8a828bc6a8e"),
        ((40, 45, 380, 7, "20T", "patterns"), "0d686f7ed5b479a8"),
        ((9, 9, 10, 2**63 - 1, "5E", "hard"), "ba1ae2c86da243c6"),
        ((16, 30, 99, 7, "4D", "hard"), "cc65b5ca3dfbf7ee"),
        ((20, 30, 130, 7, "11P", "hard"), "9823306a39184bb8"),
    ],
)
def test_a_seed_a_start_and_a_grade_give_the_same_board_for_ever(case, digest):
    assert hashlib.sha256("/".join(board(*case).rows).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ((1, 9, 2, 1, "1A", "hard"), "no board that needs hard logic was found for 1 x 9 with 2 mines"),
        ((4, 4, 1, 1, "1A", "patterns"), "needs patterns was found for 4 x 4 with 1 mine: try more mines"),
        ((4, 4, 12, 1, "1A", "hard"), "try fewer mines"),
        ((2, 8, 3, 1, "1A", "basic"), "no board for basic logic was found"),
        ((1000, 1000, 200_000, 1, "1A", "hard"), "at most 1,600 cells"),
        ((71, 71, 1000, 1, "1A", "patterns"), "at most 5,000 cells"),
    ],
)
def test_where_there_is_no_board_it_says_so(case, message):
    with pytest.raises(NoBoardFound, match=message):
        board(*case)


def test_progress_rises_to_1_and_does_not_change_the_board():
    seen = []
    assert board(16, 30, 99, 1, "1A", "hard", seen.append) == board(16, 30, 99, 1, "1A", "hard")
    assert (seen == sorted(seen), seen[-1], len(set(seen)) > 10) == (True, 1, True)


def test_a_search_can_be_cancelled():
    def watch(progress):
        if progress > 0.005:
            raise Cancelled

    with pytest.raises(Cancelled):
        board(40, 40, 100, 1, "1A", "hard", watch)


def test_a_grade_makes_a_no_guess_game():
    settings = Settings(9, 9, 10, 3, logic="hard", first_click="any")
    assert (settings.no_guess, settings.first_click) == (True, "opening")
    with pytest.raises(InvalidSetting, match="basic, patterns or hard"):
        Settings(logic="evil")
    game = Game(settings)
    game.apply(Reveal(Cell(4, 4)))
    assert game.layout == board(9, 9, 10, 3, "5E", "hard")
