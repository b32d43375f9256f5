"""Boards as forums, chat, Markdown, spreadsheets and programs write them."""

import os
import re
from itertools import product, starmap
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Cell, Layout, SapperError
from core.formats.text import read_position_line, write_position
from core.geometry import symbols_near
from core.grid import Grid
from core.snapshot import snapshot_of
from tests.support.formats import read, refusal
from tests.support.notations import LAYOUT_SIGNS, POSITION_SIGNS, SHAPES, played_position, written

ROUNDS = int(os.environ.get("SAPPER_FUZZ_ROUNDS", "400")) // 100
T = Layout(["*...", "....", "...*"])
CORNER = ("01##", "01##", "12##", "####")


@pytest.mark.parametrize(
    "text",
    [
        "[*   ]\n[    ]\n[   *]",
        "+----+\n|*1  |\n|1111|\n|  1*|\n+----+",
        "💣1️⃣0️⃣0️⃣\n1️⃣1️⃣1️⃣1️⃣\n0️⃣0️⃣1️⃣💣",
        "||:bomb:||||:one:||||:zero:||||:zero:||\n"
        + "||:one:||" * 4
        + "\n||:zero:||||:zero:||||:one:||||:boom:||",
        "Here is your 4x3 game with 2 mines:\n||💣|| ||1️⃣|| ⬜ ⬜\n||1️⃣|| ||1️⃣|| 1️⃣ 1️⃣\n⬜ ⬜ 1️⃣ ||💣||",
        ">!*!< >!1!< >!0!< >!0!<\n>!1!< >!1!< >!1!< >!1!<\n>!0!< >!0!< >!1!< >!*!<",
        "X100\n1111\n001X",
        "Q100\n1111\n001Q",
        "9100\n1111\n0019",
        "x...\n....\n...x",
        "#...\n....\n...#",
        "*---\n----\n---*",
        "xooo\noooo\nooox",
        "MEEE\nEEEE\nEEEM",
        "X000\n0000\n000X",
        "3 4\n1 0 0 0\n0 0 0 0\n0 0 0 1",
        "4 3 2\n*...\n....\n...*",
        "2\n*...\n....\n...*",
        "[[-1, 1, 0, 0], [1, 1, 1, 1], [0, 0, 1, -1]]",
        "board = [\n    ['M', 1, 0, 0],\n    [1, 1, 1, 1],\n    [0, 0, 1, 'M'],\n]",
        "['b', '1', ' ', ' ']\n['1', '1', '1', '1']\n[' ', ' ', '1', 'b']",
        "[[-9  1  0  0]\n [ 1  1  1  1]\n [ 0  0  1 -9]]",
        "array([[-1.,  1.,  0.,  0.],\n       [ 1.,  1.,  1.,  1.],\n       [ 0.,  0.,  1., -1.]])",
        "[[True, False, False, False], [False, False, False, False], [False, False, False, True]]",
        "{{-100, 1, 0, 0}, {1, 1, 1, 1}, {0, 0, 1, -100}};",
        "((1, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 1))",
        '["*...", "....", "...*"]',
        '[\n  "*   ",\n  "    ",\n  "   *"\n]',
        "-1  1  0  0\n 1  1  1  1\n 0  0  1 -1",
        "*,,,\n,,,\n,,,*",
        "*\t\t\t\n\t\t\t\n\t\t\t*",
        "> \\*...\n> ....\n> ...\\*",
        '{"mines": 2, "board": [[-1, 1, 0, 0], [1, 1, 1, 1], [0, 0, 1, -1]], "seed": 4}',
        "||<:mine:1234567>||:one::zero::zero:\n:one::one::one::one:\n:zero::zero::one:||<:mine:1234567>||",
        "- *...\n- ....\n- ...*",
        "(*)(1)( )( )\n(1)(1)(1)(1)\n( )( )(1)(*)",
        "3 4\n*...\n....\n...*\n0 0",
        "#123\n*...\n....\n...*",
        "[1 0 0 0; 0 0 0 0; 0 0 0 1]",
        "[code]*...\n....\n...*[/code]",
    ],
)
def test_each_notation_of_a_layout(text):
    assert (read(text).kind, read(text).layout) == ("layout", T)


@pytest.mark.parametrize(
    "text",
    [
        "3\n0 1 x x\n0 1 x x\n1 2 x x\nx x x x",
        "3\n\n01##\n01##\n12##\n####",
        "4 4 3\n01--\n01--\n12--\n----",
        "Stuck here, 3 mines left:\n01HH\n01HH\n12HH\nHHHH",
        "mines: 3\n.1##\n.1##\n12##\n####",
        "mines: 3\n-1??\n-1??\n12??\n????",
        "mines: 3\n⬜1️⃣🟦🟦\n⬜1️⃣🟦🟦\n1️⃣2️⃣🟦🟦\n🟦🟦🟦🟦",
        "mines: 3\n| | A | B | C | D |\n|---|:-:|---|---|---|\n| **1** | 0 | 1 | ? | ? |\n"
        "| **2** | 0 | 1 | ? | ? |\n| **3** | 1 | 2 | ? | ? |\n| **4** | ? | ? | ? | ? |",
        "mines: 3\n|   | 1 | # | # |\n|---|---|---|---|\n|   | 1 | # | # |\n"
        "| 1 | 2 | # | # |\n| # | # | # | # |",
        "mines: 3\n| | | | |\n|-|-|-|-|\n|0|1|#|#|\n|0|1|#|#|\n|1|2|#|#|\n|#|#|#|#|",
        "mines: 3\n    0 1 2 3\n   --------\n0 | 0 1 # #\n1 | 0 1 # #\n2 | 1 2 # #\n3 | # # # #",
        "mines: 3\n  1 2 3 4\nA 0 1 ■ ■\nB 0 1 ■ ■\nC 1 2 ■ ■\nD ■ ■ ■ ■",
        "mines: 3\n1: 01##\n2: 01##\n3: 12##\n4: ####",
        "mines,3,,\n,1,#,#\n,1,#,#\n1,2,#,#\n#,#,#,#",
        "mines: 3\n0,1,,\n0,1,,\n1,2,,\n,,,",
        "mines: 3\n,0,1,#,#\n,0,1,#,#\n,1,2,#,#\n,#,#,#,#",
        "mines: 3\n[[0, 1, None, None], [0, 1, None, None], [1, 2, None, None], [None, None, None, None]]",
        "mines: 3\n[[0,1,-1,-1],[0,1,-1,-1],[1,2,-1,-1],[-1,-1,-1,-1]]",
        "mines: 3\n----\n01##\n01##\n12##\n####\n----",
        "mines: 3\n,1,x,x,\n,1,x,x,\n1,2,x,x,\nx,x,x,x,\n,,,,",
        "mines: 3\n1. 01##\n2. 01##\n3. 12##\n4. ####",
        "mines: 3\nRow 0: 0 1 # #\nRow 1: 0 1 # #\nRow 2: 1 2 # #\nRow 3: # # # #",
        '{"rows": ["01##", "01##", "12##", "####"], "mines": 3}',
        "mines: 3\n01##<br>01##<br/>12##<br>####",
        "mines: 3\n" + "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in CORNER),
        'mines: 3\n"01##\\n01##\\n12##\\n####\\n"',
        "mines: 3\n01## 01## 12## ####",
        "mines: 3\n01##,01##,12##,####",
        "mines: 3\n01##  <- the top\n01##\n12##\n#### ← what about this row?",
        "mines: 3\n0 1 * *\n0 1 * *\n1 2 * *\n* * * *",
        "mines: 3\n0 1 _ _\n0 1 _ _\n1 2 _ _\n_ _ _ _",
        "mines: 3\n[0][1][ ][ ]\n[0][1][ ][ ]\n[1][2][ ][ ]\n[ ][ ][ ][ ]",
        "mines: 3\n 1##\n 1##\n12##\n####",
        "mines: 3\n  1 # #\n  1 # #\n1 2 # #\n# # # #",
        "mines: 3\n[0 1 -1 -1; 0 1 -1 -1; 1 2 -1 -1; -1 -1 -1 -1]",
        "mines: 3\n### 1\n01##\n01##\n12##\n####",
        "mines: 3\n>01##\n>01##\n>12##\n>####",
        "mines: 3\n[[0, 1, nil, nil], [0, 1, nil, nil], [1, 2, nil, nil], [nil, nil, nil, nil]]",
        "mines: 3\n     [,1] [,2] [,3] [,4]\n[1,]    0    1   NA   NA\n[2,]    0    1   NA   NA\n"
        "[3,]    1    2   NA   NA\n[4,]   NA   NA   NA   NA",
        "3 01xx/01xx/12xx/xxxx",
    ],
)
def test_each_notation_of_a_position(text):
    assert (read(text).view.rows, read(text).mines) == (CORNER, 3)


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("mines: 1\n? 1 ?\n- - -", ("#1#", "###"), "a 2 x 3 position, with '-' as a covered cell"),
        ("mines: 1\n?1?\n---", ("#1#", "###"), "'-' as a covered cell"),
        ("mines: 1\n..1#\n..1#\n..1#", ("001#",) * 3, "'.' as 0"),
        ("mines: 1\n.1#\n..#", ("#1#", "###"), "'.' as a covered cell"),
        ("mines: 2\n,1,#,#\n,1,#,#\n,1,#,#", ("01##",) * 3, "a blank as 0"),
        ("mines: 1\n,#,1\n,1,1", ("#1", "11"), "a blank column was read as a margin"),
        ("mines: 1\n---\n#1#", ("#1#",), "line 2, '---', was not read as a row"),
        ("mines: 1\n#,1,#\n#,oops,#", ("#1#",), "line 3, '#,oops,#', was not read as a row"),
        ("mines: 1\n#1#\n§¶¢", ("#1#",), "line 3, '§¶¢', was not read as a row"),
        ("Mines left: 1\n1F#\n12#", ("1F#", "12#"), "the mine count, 2, was taken from line 1"),
        ("mines: 1\n+---+---+\n| ? | 1 |\n+---+---+\n| 1 | 1 |\n+---+---+", ("#1", "11"), ""),
        ("mines: 1\n1.\n..", ("1#", "##"), ""),
        ("#12\n1##\n1##", ("#12", "1##", "1##"), "line 1, '#12', was read as a row"),
        ("#12\n01##\n01##", ("01##", "01##"), "line 1, '#12', was not read as a row"),
        ("#12\n\n1##\n1##", ("1##", "1##"), "line 1, '#12', was not read as a row"),
        ("#12\nmines: 1\n1##\n1##", ("1##", "1##"), "line 1, '#12', was not read as a row"),
        ("board: 01##\n01##\n12##", ("01##", "12##"), "line 1, 'board: 01##', was not read as a row"),
        ("01##\n12##\n#### is covered", ("01##", "12##"), "line 3, '#### is covered', was not read"),
        ("? ? ?\n1 2 1\na b c", ("###", "121"), "line 3, 'a b c', was not read as a row"),
        ("#,1,0,\n#,1,0,", ("#10", "#10"), "a blank column was read as a margin"),
        ("#,1,0\n1,1,0\n,,\n0,1,1\n0,1,#", ("#10", "110", "000", "011", "01#"), "a blank as 0"),
        ("# 1   1 #\n# 1   1 #", ("#101#", "#101#"), "a blank as 0"),
        ("* * *\n1 2 1", ("###", "121"), "'*' as a covered cell"),
        ("1 # # #\n2 # 2 #\n3 # # #", ("###", "#2#", "###"), "first column was read as the rows' numbers"),
        ("1 # #\n2 # #\n3 # 8", ("1##", "2##", "3#8"), "first column was read as cells"),
        ("0,1,2\n?,?,?\n1,2,1", ("###", "121"), "line 1 was read as the columns' numbers"),
        ("# 1 2 3\n1 ? ? ?\n2 ? 2 ?\n3 ? ? ?", ("###", "#2#", "###"), "read as the cells' numbers"),
        ("# # 1 0  1\n# # 1 0  2\n# # 1 0  3", ("##10",) * 3, "the last column was read as the rows'"),
        ("# # # #\n1 2 2 1\n1 2 3 4", ("####", "1221"), "line 3 was read as the columns' numbers"),
        ("???\n1##\n1##", ("###", "1##", "1##"), "line 1, '???', was read as a row"),
        ("???\n1??\n1??", ("###", "1##", "1##"), ""),
        ("01##\n01##\nand then\nxxxx", ("01##", "01##"), "line 4, 'xxxx', was not read as a row"),
        ("r1 01##\nr2 01##\n12##\n####", ("12##", "####"), "line 1, 'r1 01##', was not read as a row"),
        ("? = covered\nF = flag\n1??\n1??", ("1##", "1##"), ""),
        ("Puzzle #12\n1##\n1##", ("1##", "1##"), ""),
        ("1*?\n12?\n01?", ("1*#", "12#", "01#"), ""),
        (
            "123\n1##\n1##",
            ("123", "1##", "1##"),
            "line 1, '123', was read as a row, but the numbers fit only",
        ),
        (
            "1##\n1##\n365",
            ("1##", "1##", "365"),
            "line 3, '365', was read as a row, but the numbers fit only",
        ),
        ("121\n###", ("121", "###"), ""),
        ("1 # # #\n2 # 2 #", ("1###", "2#2#"), "if it numbers the rows, take it away"),
        ("1 # #\n2 # #\n# # #", ("1##", "2##", "###"), ""),
        ("0 1 #\n1 2 #\n# # #", ("01#", "12#", "###"), ""),
        ("1 2 #\n2 # #", ("12#", "2##"), "if it numbers the rows, take it away"),
        ("#####\n#?2?#\n#####", ("#####", "##2##", "#####"), "the '#' all round the board was read as"),
        ("###\n?2?\n###", ("###", "#2#", "###"), "the '#' above and below the board"),
        ("#01##\n#01##", ("#01##", "#01##"), "the '#' that begins each row"),
        ("#####\n##2##\n#####", ("#####", "##2##", "#####"), ""),
        ("###\n#0#\n###", ("###", "#0#", "###"), ""),
        ("mines: 1\n 1#\n 1#", ("1#", "1#"), "the spaces before the rows were read as a margin"),
        (" mines: 1\n 1#\n 1#", ("1#", "1#"), ""),
        (" 01#\n 01#", ("01#", "01#"), ""),
        (" #1\n #1", ("#1", "#1"), ""),
    ],
)
def test_a_guess_is_told_and_nothing_else_is(text, rows, note):
    document = read(text)
    assert document.view.rows == rows
    assert note in document.how_read and bool(note) == bool(document.how_read)


@given(st.integers(1, 5), st.integers(1, 5), st.data())
def test_the_symbols_near_a_sign_are_those_that_a_plain_search_finds(height, width, data):
    row = st.text("01#💣", min_size=width, max_size=width)
    rows, grid = [data.draw(row) for _ in range(height)], Grid(height, width)
    near = [
        rows[cell.row][cell.column]
        for cell in starmap(Cell, product(range(height), range(width)))
        if any(rows[row][column] in "0💣" for row, column in (cell, *grid.around(cell)))
    ]
    assert symbols_near(rows, "0💣") == "".join(near)


def test_digits_that_belie_a_layout_are_told_and_a_total_makes_it_a_position():
    text = "1*..\n12..\n01.."
    assert read(text).layout.mines == 1 and "the 2 at 2B does not fit" in read(text).how_read
    assert read(text, mines=3).view.rows == read(text, fragment=True).view.rows == ("1*##", "12##", "01##")
    assert read("*000\n0000").notes == read("*100\n1100").notes == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X100\n111\n001X", "line 2: the row has 3 cells"),
        ("xxxxxx\n01xx\n01xx", "line 1: the row has 6 cells"),
        ("mines: 2\n01##\n0q##", "line 3: 'q' is not a cell"),
        ("mines: 1\n[1 #]\n[###]\n[0  ]\n[#  ]", "a blank here could be 0 or a covered cell"),
        ("[[Infinity, 1], [1, 1], [1, -1]]", "line 1: 'I' is not a cell"),
        ("? 1 ?\n+ + +", "line 2: '+' is not a cell"),
        ("[[-1, 1], [1, 1]]\n[[1, -1], [1, 1]]", "it holds 2 boards"),
        ("mines: 1\n1,#,#\n1,#,#\n123", "line 4: its cells are not separated"),
        ("0,1,x,x\n\n0,1,x,x\n1,2,x,x", "it holds 2 boards"),
        ("0,1,#\n1,2,#\n,,\n#,#,#", "line 3: this row is empty"),
        ("open edges: up\n1#", "line 1: 'up' is not an edge"),
        ("Call me\n2024\nsoon", "needs its mine count"),
        ("====\n====", "no board or replay"),
    ],
)
def test_what_has_no_sound_reading_is_refused(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("edges", [(), ("left",), ("top", "bottom", "left", "right")])
@pytest.mark.parametrize("rows", [("1F#", "12*"), ("##", "##"), ("*1", "11"), ("10", "00")])
def test_a_position_with_no_total_reads_back_as_written(rows, edges):
    view = snapshot_of(rows, None, edges)
    assert read(write_position(view)).view == view


def test_a_board_on_one_line_with_its_total_is_a_position_though_it_has_no_numbers():
    document = read("2 *../..*")
    assert (document.kind, document.view.rows) == ("position", ("*##", "##*"))


def test_dots_in_a_batch_line_are_read_as_in_a_file():
    notes = []
    assert read_position_line("1 ..1#/..1#/..1#", notes.append).rows == ("001#",) * 3
    assert read_position_line("1 1.#/..#", notes.append).rows == ("1##", "###")
    assert notes == ["read as a 3 x 4 position, with '.' as 0"]


@pytest.mark.parametrize("shape", SHAPES)
def test_real_boards_in_every_shape_and_set_of_signs_read_as_themselves(shape):
    chance = Random(shape)
    for signs in ROUNDS * [*POSITION_SIGNS, *LAYOUT_SIGNS]:
        layout, seen = played_position(chance)
        is_layout = signs in LAYOUT_SIGNS
        text = written(layout.numbers if is_layout else seen.rows, signs, shape)
        if text is None:
            continue
        try:
            document = read(text if is_layout else f"mines: {seen.mines}\n{text}")
        except SapperError as error:
            pytest.fail(f"{error}\n{text}")
        if "margin" in document.how_read:  # the last column is all blanks, which is also how rows may end
            assert {row[-1] for row in (layout.numbers if is_layout else seen.rows)} == {"0"}, text
            continue
        assert (
            (document.layout == layout)
            if is_layout
            else (document.view == snapshot_of(seen.rows, seen.mines))
        ), text


@pytest.mark.parametrize("shape", SHAPES)
def test_a_row_with_a_slip_in_it_is_never_dropped_in_silence(shape):
    chance = Random(shape)
    for signs in ROUNDS * POSITION_SIGNS:
        _, seen = played_position(chance)
        rows, place = [list(row) for row in seen.rows], chance.choice([0, -1])
        rows[place][chance.randrange(len(rows[0]))] = chance.choice(["q", "=", "/", "§", "(", "zz", ""])
        text = written(rows, signs, shape)
        try:
            document = text and read(f"mines: {seen.mines}\n{text}")
        except SapperError:
            continue
        assert (
            not text
            or document.grid == seen.grid
            or re.search("not read as a row|empty row", document.how_read)
        ), text
