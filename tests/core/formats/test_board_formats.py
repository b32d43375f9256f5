"""MBF, `.mine` and the game IDs of Tatham's Mines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SapperError
from core.formats import mbf, mine, tatham
from core.grid import Cell, Grid
from core.layout import Layout
from core.position import Position
from tests.support.formats import read, refusal

LAYOUT = Layout(["*...", "....", "...*"])
MBF = bytes([4, 3, 0, 2, 0, 0, 3, 2])
FIVE = Layout(["....*", "....*", ".....", ".**..", "....."])


@st.composite
def layouts(draw):
    grid = Grid(*draw(st.tuples(st.integers(1, 40), st.integers(1, 40)).filter(lambda size: size != (1, 1))))
    mines = draw(st.sets(st.integers(0, grid.area - 1), min_size=1, max_size=grid.area - 1))
    return Layout.from_indices(grid, mines)


@pytest.mark.parametrize("extension", ["", ".abf", ".txt", ".avf"])
def test_an_mbf_is_known_by_its_content(extension):
    document = read(MBF, extension)
    assert (document.format, document.layout) == ("mbf", LAYOUT)


@pytest.mark.parametrize(
    "text", ["04 03 00 02 03 02 00 00", "0x04, 0x03, 0x00, 0x02,\n0x00, 0x00, 0x03, 0x02"]
)
def test_an_mbf_as_hex(text):
    assert read(text) == read(MBF)


@pytest.mark.parametrize(
    ("data", "extension", "cause"),
    [
        (MBF[:-1], ".mbf", "cut off: an MBF with 2 mines has 8 bytes, and this has 7"),
        (MBF[:2], ".mbf", "cut off"),
        (MBF + b"\0", ".abf", "too long"),
        (MBF[:-2], "", "its length does not fit its mine count"),
        (MBF[:-2] + b"\4\0", ".mbf", "mine 2 is off the 3 x 4 board"),
        (MBF[:-2] + b"\0\0", ".mbf", "mine 2 is on the same cell"),
        ("04 03 00 02 00 00", "", "cut off"),
        (b"PK\3\4" + bytes(50), "", "unpack it first"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ".png", "no board or replay"),
    ],
)
def test_bad_bytes_are_refused(data, extension, cause):
    assert cause in refusal(data, extension)


def test_an_mbf_holds_up_to_255_a_side():
    largest = Layout.from_indices(Grid(255, 255), range(1, 255 * 255))
    assert read(mbf.write(largest)).layout == largest
    with pytest.raises(SapperError, match="at most 255 x 255"):
        mbf.write(Layout(["*" + "." * 255]))


def test_a_mine_position_keeps_flags_and_known_mines():
    document = read("4x2x4\nH2F?\nHHMH\nMSG: from Java\n")
    assert (document.format, document.view.rows, document.layout) == ("mine", ("#2F*", "####"), None)
    assert document.position() == Position(["#2#*", "####"], 4)
    assert mine.write(document.view) == "4x2x4\nH2F?\nHHHH\n"


def test_a_mine_position_with_all_its_mines_has_a_layout_if_the_numbers_agree():
    assert read("4x3x2\nF1HH\nHHHH\nHHHm").layout == LAYOUT
    assert read("4x3x2\nF2HH\nHHHH\nHHHF").layout is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3x2x1\n1HH\nHH", "line 3: the row has 2 cells, but line 1 promises 3"),
        ("3x2x1\n1HH", "line 1: it promises 2 rows, but the file is cut off after 1"),
        ("3x1x1\n1HH\nHHH", "line 3: this is one row more"),
        ("3x2x1\n1HH\nHZH", "line 3: 'Z' is not a cell"),
        ("3x1x5\n1HH", "line 1: the mine count is 5, but the board has room for only 2"),
        ("99999999x2x1\nH", "line 1: columns must be from 1 to 1000"),
        ("2x1x1\n1H\n2x1x1\nH1", "2 boards"),
        ("HHH\nHHH", "starts with a line like 30x16x99"),
    ],
)
def test_a_bad_mine_position_is_refused(text, cause):
    assert cause in refusal(text, ".mine")


@pytest.mark.parametrize(
    ("game_id", "start"),
    [
        ("5x5:2,1,m91b71c8", Cell(1, 2)),
        ("5x5:2,1,u0840c00", Cell(1, 2)),
        ("5x5:2,1,0840C00", Cell(1, 2)),
        ("5n9a:m91B71C8", None),
        ("Game ID: 5x5:m91b71c8", None),
        ("https://example.org/mines.html#5x5%3A2%2C1%2Cm91b71c8", Cell(1, 2)),
    ],
)
def test_each_spelling_of_a_game_id(game_id, start):
    document = read(game_id)
    assert (document.format, document.layout, document.start) == ("tatham", FIVE, start)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9x9n10#12345", "a random seed"),
        ("9x9:r10,u,5f3a", "a random seed"),
        ("5x5:2,1,m91b71c", "needs 7 hex digits, not 6"),
        ("5x5:2,1,m91b71cz", "'z' in the game ID is not a hex digit"),
        ("5x5:7,1,m91b71c8", "start must be a cell from 1A to 5E"),
        ("5x5:u0000000", "mines must be from 1 to 24"),
        ("100000x100000:m00", "rows must be from 1 to 1000"),
        ("5x5:m91b71c8\n5x5:u0840c00", "2 game IDs"),
    ],
)
def test_a_bad_game_id_is_refused(text, cause):
    assert cause in refusal(text)


def test_a_masked_id_is_the_one_that_tathams_program_prints():
    assert tatham.game_id(FIVE, Cell(1, 2)) == "5x5:2,1,m91b71c8"


@given(layouts(), st.booleans())
def test_layouts_read_back_as_written(layout, started):
    start = layout.grid.middle if started else None
    document = read(tatham.game_id(layout, start))
    assert (document.layout, document.start) == (layout, start)
    assert read(mbf.write(layout)).layout == read(mbf.write(layout).hex(" ")).layout == layout
    assert read(mine.write(document.last_view())).position() == document.position()
