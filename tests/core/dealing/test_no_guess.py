import ast
import hashlib
import random
from itertools import combinations
from pathlib import Path

import pytest

import core.dealing.no_guess
from core import Cell, Settings
from core.dealing.generate import generate
from core.dealing.no_guess import sections
from core.dealing.no_guess.logic import SimpleLogic
from core.errors import Cancelled, NoBoardFound
from tests.support import oracle


def board(rows, columns, mines, seed, start, watch=None):
    return generate(Settings(rows, columns, mines, seed, no_guess=True), Cell.parse(start), watch=watch)


def check(rows, columns, mines, seed, start):
    layout, first = board(rows, columns, mines, seed, start), Cell.parse(start)
    assert (layout.grid, layout.mines) == ((rows, columns), mines)
    assert oracle.number(layout.rows, first) == 0
    assert oracle.is_no_guess(layout.rows, first)


def test_the_oracle_clears_200_boards_of_6_by_6_with_10_mines():
    for seed in range(200):
        check(6, 6, 10, seed, str(Cell(seed % 6, seed // 6 % 6)))


@pytest.mark.parametrize(
    "case",
    [
        (16, 30, 99, 1, "9P"),
        (16, 30, 170, 1, "9P"),
        (16, 30, 170, 2, "16AD"),
        (9, 9, 45, 1, "1A"),
        (5, 5, 16, 1, "3C"),
        (1, 3, 1, 1, "1A"),
        (30, 1, 3, 1, "15A"),
        (2, 12, 4, 1, "1F"),
        (42, 42, 350, 1, "1A"),
    ],
)
def test_the_oracle_clears_dense_thin_and_large_boards(case):
    check(*case)


def test_boards_made_of_many_small_sections_need_no_guess(monkeypatch):
    monkeypatch.setattr(sections, "_WHOLE_AREA", 0)
    monkeypatch.setattr(sections, "_SECTION_SIDE", 8)
    draw = random.Random(1).randint
    for seed in range(25):
        rows, columns = draw(3, 20), draw(16, 20)
        check(rows, columns, rows * columns // 5, seed, str(Cell(draw(0, rows - 1), draw(0, columns - 1))))


def plainly_deduced(layout, start):
    """The cells that one number or two settle, found by counting."""
    known = {start}
    while True:
        clues = [
            (cells := set(oracle.around(layout, cell)) - known, sum(layout[r][c] == "*" for r, c in cells))
            for cell in known
            if layout[cell[0]][cell[1]] != "*"
        ]
        clues = [clue for clue in clues if clue[0]]
        found = set().union(*(cells for cells, need in clues if need in (0, len(cells))))
        for (one, need), (other, other_need) in combinations(clues, 2):
            if need - other_need == len(one - other) or other_need - need == len(other - one):
                found |= one ^ other
        if not found:
            return known
        known |= found


def test_the_logic_on_bits_settles_just_what_plain_counting_does():
    chance = random.Random(2)
    for _ in range(150):
        rows, columns = chance.randint(1, 8), chance.randint(1, 8)
        cells = [(r, c) for r in range(rows) for c in range(columns)]
        start = chance.choice(cells)
        mines = [cell for cell in cells if Cell(*cell) != start and chance.random() < 0.17]
        layout = ["".join(".*"[(r, c) in mines] for c in range(columns)) for r in range(rows)]
        everything, mined, first, expected = (
            sum(1 << r * (columns + 1) + c for r, c in group)
            for group in (cells, mines, [start], plainly_deduced(layout, start))
        )
        logic = SimpleLogic(columns + 1, everything, everything, knows_total=False)
        assert logic.solve(mined, [(first, first)]) == everything ^ expected


@pytest.mark.parametrize(
    ("case", "digest"),
    [
        ((9, 9, 10, 0, "5E"), "6777c656ee160220"),
        ((16, 16, 40, 2**63 - 1, "1A"), "d760fd79697183dd"),
        ((16, 30, 99, 7, "4D"), "308b312de3a502e8"),
        ((16, 30, 170, 7, "9P"), "0214b2a9e0962159"),
        ((9, 9, 50, 7, "5E"), "77aafc422a598e1e"),
        ((5, 5, 16, 7, "3C"), "b617848276672ccb"),
        ((2, 900, 2, 7, "1A"), "146c4ae906201142"),
        ((4, 500, 400, 7, "2Z"), "d5cef611136b9154"),
        ((100, 100, 2000, 7, "100A"), "a37e749c00652307"),
        ((70, 90, 2100, 7, "35AS"), "4b44d959e9c955b0"),
    ],
)
def test_a_seed_and_a_start_give_the_same_board_for_ever(case, digest):
    assert hashlib.sha256("/".join(board(*case).rows).encode()).hexdigest()[:16] == digest


def test_nothing_that_may_improve_later_has_a_say_in_the_board():
    frozen = {"core.errors", "core.grid", "core.layout", "core.dealing.rng", "core.settings"}
    standard = {"collections.abc", "functools", "itertools", "typing"}
    imported = {
        getattr(node, "module", node.names[0].name)
        for path in Path(core.dealing.no_guess.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert {name for name in imported if not name.startswith("core.dealing.no_guess")} == frozen | standard


def test_a_board_that_the_first_reveal_would_win_is_passed_over():
    for seed in range(30):
        layout = board(5, 5, 2, seed, "3C")
        assert oracle.three_bv(layout.rows) > 1


def test_repaired_boards_are_hardly_more_clumped_than_drawn_ones():
    def touching(layout):
        return sum(
            oracle.number(layout.rows, cell)
            for cell in oracle.cells(layout.rows)
            if layout.is_mine(Cell(*cell))
        )

    repaired = sum(touching(board(16, 30, 170, seed, "9P")) for seed in range(8))
    drawn = sum(touching(generate(Settings(16, 30, 170, seed), Cell(8, 15))) for seed in range(8))
    assert repaired < 1.08 * drawn


@pytest.mark.parametrize(
    ("case", "advice"),
    [
        ((5, 5, 17, 1, "3C"), "use fewer mines, at most 16"),
        ((1000, 1000, 999_999, 1, "1A"), "use fewer mines"),
        ((2, 2, 1, 1, "1A"), "use a larger board"),
        ((2, 8, 3, 1, "1A"), "try fewer mines"),  # a column with one mine is always a coin's toss
    ],
)
def test_where_there_is_no_board_it_says_so(case, advice):
    with pytest.raises(NoBoardFound, match=advice):
        board(*case)


def test_progress_rises_to_1_and_does_not_change_the_board():
    seen = []
    assert board(100, 100, 3000, 1, "1A", seen.append) == board(100, 100, 3000, 1, "1A")
    assert seen == sorted(seen)
    assert (seen[0], seen[-1], len(set(seen)) > 10) == (0, 1, True)


def test_a_search_can_be_cancelled():
    def watch(progress):
        if progress > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled):
        board(16, 30, 300, 1, "1A", watch)
