import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SapperError
from core.formats.text import read_position_line, write_layout, write_position
from core.grid import Cell, Grid, column_name
from core.layout import Layout
from core.position import Position
from tests.support.formats import read, refusal

LAYOUT = Layout(["*...", "....", "...*"])
LAYOUT_TEXT = "start: 2B\n*...\n....\n...*\n"
POSITION = ("00##", "01F#", "12##", "####")
POSITION_TEXT = "mines: 3\n00##\n01F#\n12##\n####\n"

SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "code page title": lambda text: ("Jörg's best\n" + text).encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "lower case": str.lower,
    "upper case": str.upper,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "no last line end": str.rstrip,
    "blank lines around": lambda text: f"\n \n{text}\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "titled": lambda text: "My best board, 25 May\n\n" + text,
    "fenced": lambda text: f"```\n{text}```\n",
    "dos end of file": lambda text: text + "\x1a",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
}
CLEAN = {
    "layout": LAYOUT_TEXT,
    "position": POSITION_TEXT,
    "mine": "4x3x2\nHH10\nF210\nHH10\n",
    "tatham": "5x5:2,1,m91b71c8\n",
    "hex": "04 03 00 02\n00 00 03 02\n",
    "rawvf": "Width: 3\nHeight: 1\nMines: 1\nBoard:\n0*0\nEvents:\n0.00 lc (8 8)\n0.00 lr (8 8)\n",
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", CLEAN)
def test_any_text_format_reads_like_a_clean_file_however_it_was_saved(name, way):
    assert read(SAVED_AS[way](CLEAN[name])) == read(CLEAN[name])


@pytest.mark.parametrize(
    "text",
    [
        "*...\n....\n...*",
        "*___\n____\n___*",
        "*100\n1111\n001*",
        "* . . .\n. . . .\n. . . *",
        "[*][1][ ][ ]\n[1][1][1][1]\n[ ][ ][1][*]",
        "*…\n….\n…*",
        "*.../..../...*",
        "25/12/2026\n*... / .... / ...*\nmines: 2",
        "*...\n    ....\n    ...*",
        "mines: 2\n*...\n....\n...*",
        "   ABCD\n01 *100\n02 1111\n03 001*\nCLEAR",
    ],
)
def test_each_spelling_of_a_layout(text):
    document = read(text)
    assert (document.format, document.kind, document.layout, document.start) == (
        "text",
        "layout",
        LAYOUT,
        None,
    )


@pytest.mark.parametrize(
    "text",
    [
        POSITION_TEXT,
        "mines: 3\n__..\n_1!.\n12..\n....",
        "Mines = 3\n00??\n01f?\n12??\n????",
        "mines 3\n0 0 # #\n0 1 F #\n1 2 # #\n# # # #",
        "mines: 3\n0\t0\t#\t#\n0\t1\tF\t#\n1\t2\t#\t#\n#\t#\t#\t#",
        'mines,3,,\n"0","0","#","#"\n0,1,F,#\n1,2,#,#\n#,#,#,#\n,,,',
        "mines: 3\n[ ][][#][#]\n[ ][1][F][#]\n[1] [2] [#] [#]\n[#][#][#][#]",
        "mines: 3\n   ABCD\n01 00##\n02 01F#\n03 12##\n04 ####\nMove?\n",
        "mines: 3\nMove? 1A\nABCD\n01 00##\n02 01F#\n03 12##\n04 ####\nMove? ",
        "mines: 3\n01 00##\n02 01F#\n03 12##\n04 ####",
        "mines: 3\n  A B C D\n1 0 0 # #\n2 0 1 F #\n3 1 2 # #\n4 # # # #",
        "mines: 3\n\x1b[1m00\x1b[0m##\n01F#\n12##\n####",
        "00##\n01F#\n12##\n####\nmines: 3",
        "3 00##/01F#/12##/####",
        "3 00## / 01F# / 12## / ####",
        "mines: 3\n00##/01F#/12##/####",
        "Total mines: 3  # with the flag\n00##\n01F#\n12##\n####",
    ],
)
def test_each_spelling_of_a_position(text):
    document = read(text)
    assert (document.kind, document.view.rows, document.view.flags) == ("position", POSITION, 1)
    assert document.position() == Position(["00##", "01##", "12##", "####"], 3)


@pytest.mark.parametrize("text", ["1100\n*...", "0000\n*...", "2024\n*1.."])
def test_digits_that_are_no_title_are_the_top_row_of_a_layout(text):
    assert read(text).layout == Layout(["....", "*..."])


@pytest.mark.parametrize("text", ["`{}`", "<{}>", "Game ID: {}."])
def test_a_game_id_copied_from_a_message(text):
    assert read(text.format("5x5:2,1,m91b71c8")) == read(CLEAN["tatham"])


def test_a_row_of_empty_brackets_is_a_row_of_zeros():
    assert read("[ ][ ]\n[1][1]\n[#][#]", mines=1).view.rows == ("00", "11", "##")


@pytest.mark.parametrize(
    "title",
    ["Board 1", "# Puzzle 7", "### One", "4x3", "4 x 3", "4x3x2", "No. 5", "foo", "2024-05-01", "12:30",
     "2024 final", "1. First", "----", "扫雷", "9x9:easy", "Mines, a puzzle", "Start here", "*** Hard ***",
     "123456\n", "seed: 12", "Level1", "1 12 / 25"],
)  # fmt: skip
def test_a_title_is_skipped(title):
    assert read(f"{title}\n*...\n....\n...*").layout == LAYOUT


@pytest.mark.parametrize("columns", [1, 2, 26, 27, 200, 1000])
def test_a_pasted_board_with_a_header_of_any_height(columns):
    rows = ["F" * columns, *["#" * columns] * 101]
    letters = len(column_name(columns - 1))
    names = zip(*(column_name(column).rjust(letters) for column in range(columns)), strict=True)
    lines = [f"    {''.join(line)}" for line in names] + [f"{at:03} {row}" for at, row in enumerate(rows, 1)]
    assert read("\n".join([*lines, "Move?"]), mines=1).view.rows == tuple(rows)


def test_a_pasted_board_of_two_columns_is_not_taken_for_hex():
    assert read("   AB\n01 F#\n02 22\n03 00\n04 00", mines=2).view.rows == ("F#", "22", "00", "00")


def test_a_mine_beside_covered_cells_is_a_known_mine():
    document = read("mines: 2\n*1#\n11#")
    assert (document.position(), document.layout) == (Position(["*1#", "11#"], 2), None)


def test_a_position_that_shows_every_mine_has_a_layout():
    assert read("mines: 1\n*1#\n11#").layout == Layout(["*..", "..."])


def test_the_option_takes_the_place_of_the_files_total():
    assert read(POSITION_TEXT, mines=4).position().mines == 4


def test_a_layout_is_solved_from_after_its_start():
    assert read(LAYOUT_TEXT).position() == Position(["####", "#1##", "####"], 2)
    assert read("*..\n...").position() == Position(["###", "###"], 1)
    assert read("start: 1C\n*..").position() == Position(["#10"], 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        ("Dear diary,\nnothing today.", "no board or replay"),
        ("*...\n...\n...*", "line 2: the row has 3 cells, but line 1 has 4"),
        ("*..\n....\n...*", "line 1: the row has 3 cells, but line 2 has 4"),
        ("*.x.\n....\n...*", "line 1: 'x' is not a cell"),
        ("*...\n..o.\n...*", "line 2: 'o' is not a cell"),
        ("*...\n....\n..-.*", "line 3: '-' is not a cell"),
        ("*...\n....\n...* (the last row)", "line 3: '(' is not a cell"),
        ("2024\n*...\n....\n...*", "line 1: '2024' could be a title or a row"),
        ("*\n....\n...*", "line 1: the row has 1 cell, but"),
        ("*.../.../...*", "row 2 has 3 cells, but row 1 has 4"),
        ("*./..\n.*/..", "line 1: '/' is not a cell"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n", "give its game ID"),
        ("mines: 3\n*...\n...*", "line 1: the mine count is 3, but the layout has 2"),
        ("mines: 9\n1#\n##", "line 1: the mine count is 9, but the board has room for only 3"),
        ("mines: 1\n**\n##", "line 1: the mine count is 1, but the board shows 2"),
        ("mines: many\n1#\n##", "line 1: mines must be a whole number"),
        ("mines: 1\nmines: 2\n1#\n##", "line 2: mines was given already"),
        ("##\n##", "add a line like 'mines: 10', or give --mines"),
        ("mines: 1\n1#\n9#", "line 3: no cell can show a 9"),
        ("mines: 1\n1  ##\n1111#", "line 2: a blank cannot stand for a cell: write _ for 0"),
        ("mines: 1\n ##\n11#", "write _ for 0"),
        ("mines: 1\n 1#\n1# ", "write _ for 0"),
        ("mines: 1\n1   #\n1 1 #", "write _ for 0"),
        ("mines: 1\n1,,#\n1,1,#", "write _ for 0"),
        ("mines: 1\n[1][##]", "line 2: each pair of brackets must hold one cell"),
        ("mines: 1\n   ABC\n01 1##\n03 ###", "line 4: row 2 should come here"),
        ("mines: 1\n   ABCD\n01 1##\n02 ###", "line 2: it names 4 columns, but the rows have 3"),
        ("start: 9Z\n*..", "line 1: the start, '9Z', is off the board, which runs from 1A to 1C"),
        ("start: 1A\n*..", "line 1: the start, 1A, is a mine"),
        ("start: soon\n*..", "line 1: 'soon' is not a cell"),
        ("**\n**", "mines must be from 1 to 3"),
        pytest.param("*" + "." * 1000, "1001 cells, and the limit is 1000", id="too wide"),
        pytest.param("*.\n" * 1001, "1001 rows, and the limit is 1000", id="too tall"),
        pytest.param("*.\n" * 200_001, "more than 200,000 lines", id="too many lines"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "*.\n..\n\n.*\n..\n\n..\n.*",
        "One\n*.\n..\nTwo\n.*\n..\nThree\n..\n.*",
        "*.\n\n..\n\n\n\n.*\n\n..\n\n\n\n..\n\n.*",
    ],
)
def test_several_boards_are_counted_and_one_can_be_picked(text):
    assert "it holds 3 boards: pick one with --board" in refusal(text)
    assert "from 1 to 3" in refusal(text, board=4)
    assert read(text, board=2).layout == Layout([".*", ".."])


def test_each_of_several_boards_keeps_its_own_start():
    text = "start: 1B\n*..\n\nstart: 1A\n..*\n"
    assert [read(text, board=number).start for number in (1, 2)] == [Cell(0, 1), Cell(0, 0)]


def test_a_single_board_has_no_second():
    assert "only one board" in refusal(LAYOUT_TEXT, board=2)


def test_a_position_on_one_line():
    assert read_position_line(" 3  _1.f / 12?!\r\n") == Position(["01##", "12##"], 3)
    assert read("1 #1###").position() == read_position_line("1 #1###") == Position(["#1###"], 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "not a position"),
        ("01##/01##", "not a position"),
        ("1 9#", "not a position"),
        ("1 1#/#", "row 2"),
    ],
)
def test_a_bad_line_is_refused(line, cause):
    with pytest.raises(SapperError, match=cause):
        read_position_line(line)


@given(st.integers(1, 12), st.integers(2, 12), st.data())
def test_boards_read_back_as_written(rows, columns, data):
    grid = Grid(rows, columns)
    safe, *mines = data.draw(st.lists(st.integers(0, grid.area - 1), min_size=2, unique=True))
    layout, start = Layout.from_indices(grid, mines), Cell(*divmod(safe, columns))
    document = read(write_layout(layout, start))
    assert (document.layout, document.start) == (layout, start)
    assert read(write_position(document.last_view())).position() == document.position()
