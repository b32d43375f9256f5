"""A guess at a board's notation never makes a cell safe."""

from contextlib import suppress
from random import Random

import pytest

from core import Layout, SapperError, analyse
from core.formats.lines import clean_lines
from core.formats.notation.blocks import find_blocks
from core.formats.notation.choosing import likely_readings
from core.formats.notation.markup import strip_markup
from tests.support import oracle
from tests.support.formats import read
from tests.support.notations import written

# With a total of 2, column E is safe too.
OPEN_SIDE = "0 1 # # #\n0 1 2 # #\n0 0 1 # #"


def safe_in(text):
    return " ".join(map(str, analyse(read(text).position()).safe))


def test_a_flag_written_as_a_number_is_no_known_mine():
    text = (
        "board = [\n [ 0,  1, -1, -1],\n [ 0,  1, -2, -1],\n [ 1,  2, -1, -1],\n [-1, -1, -1, -1],\n"
        "]  # -1 hidden, -2 flagged\nnum_mines = 3"
    )
    assert (read(text).view.rows[1], read(text).mines, safe_in(text)) == ("01F#", 3, "3C")


@pytest.mark.parametrize("sign", "MBX@O🟥")
def test_a_sign_that_only_may_be_a_mine_is_a_flag(sign):
    text = f"0 1 ? ?\n0 1 {sign} ?\n1 2 ? ?\n? ? ? ?"
    assert safe_in(text) == "3C" and "as a flag" in read(text).how_read


def test_such_signs_are_still_the_layout_if_they_make_up_the_total():
    assert read("mines: 1\nM1#\n11#").layout == Layout(["*..", "..."])


@pytest.mark.parametrize(
    "line",
    ["I know the 2 touches 2 mines. What next?", "I flagged 2 mines so far", "Found 2 mines", "2 mines?",
     "top row: 2 mines", "the 2 has 2 mines left", "adjacent mines: 2", "flagged_mines = 2", "1 or 2 mines",
     "at least 2 mines", "2 mines around the 2", "Beginner (9x9), 2 mines left", "n = 3", "n = 5",
     "Found: 2 mines", "Flagged so far: 2 mines", "I Flagged 2 Mines", "2 mines (flagged)", "Left: 2 mines",
     "Expert, 2 mines left", "intermediate game. Mines left: 2"],
)  # fmt: skip
def test_a_count_that_may_be_of_something_else_is_no_total(line):
    document = read(f"{line}\n{OPEN_SIDE}")
    assert document.mines is None and "may not be the mine count" in document.how_read


@pytest.mark.parametrize(
    "line",
    ["2 mines", "Mines left: 2", "5x3 with 2 mines", "Puzzle 7: 2 mines", "Tricky corner (2 mines)", "n = 2",
     "My puzzle with 2 mines", "There are 2 mines in total.", "Sunday Special 2 mines", "2 mines remain",
     "I have 2 mines left", "Time: 20 Mines: 2 Flags: 0", "int numMines = 2;", "MINE_COUNT = 2",
     "Tricky corner: 2 mines", "Help: 2 mines left", "2 mines, 0 flagged", "2 mines, flagged: 0",
     "Expert puzzle: 2 mines"],
)  # fmt: skip
@pytest.mark.parametrize("order", ["{line}\n{board}", "{board}\n\n{line}"])
def test_a_count_in_a_title_or_a_variable_is_the_total(line, order):
    assert safe_in(order.format(line=line, board=OPEN_SIDE)) == "1D 1E 2E 3E"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("+-+-+-+-+\n|0|2|x| |\n+-+-+-+-+\n|0|3|x| |\n+-+-+-+-+\n|0|2|x| |\n+-+-+-+-+", "02F#/03F#/02F#"),
        ("a b c d\n1 2 2 1\n0 0 0 0", "####/1221/0000"),
        ("0 0 0\n1 2 1\nx y z", "000/121/###"),
        ("2\n| | | |\n|-|-|-|\n| | |1|\n| | | |", "###/##1/###"),
        ("| | | | |\n|-|-|-|-|\n|0|1| | |\n|0|1| | |\n|1|2| | |", "01##/01##/12##"),
        ("mines: 2\n1\n\t\t1\n\t1\t1", "1##/##1/#11"),
        (". 1 * *\n. 1 * *\n1 2 * *\n* * * *", "01##/01##/12##/####"),
        ("_ _ _ _\n1 x 2 _\n1 1 2 _", "####/1F2#/112#"),
    ],
)
def test_covered_cells_in_unusual_signs_are_kept(text, rows):
    assert "/".join(read(text).view.rows) == rows


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("a b c\n2 # #\n# 2 #", {"top"}),
        ("a 2 # #\nb # 2 #\nc # # #", {"left"}),
        ("board: ###\n2##\n#2#", {"top"}),
        ("top: M E E\n2 E E\nE 2 E", {"top"}),
        ("Expert, 30x16\n2##\n#2#", {"top", "bottom", "left", "right"}),
    ],
)
def test_an_edge_is_opened_where_cells_may_have_been_left_out(text, edges):
    document = read(text)
    assert document.view.open_edges == edges and "opened" in document.how_read and safe_in(text) == ""


@pytest.mark.parametrize("title", ["*** Hard ***", "---", "#12", "Stuck!", "3x2"])
def test_a_title_opens_no_edge(title):
    assert safe_in(f"{title}\n2 # #\n# 2 #") == "1C 2C"


def test_an_edge_stays_a_wall_if_no_safe_cell_rests_on_it():
    assert read("mines: 1\nA B C\n# 1 #\n# # #").mines == 1


def test_a_sign_that_fits_as_a_zero_and_as_a_flag_proves_only_what_both_do():
    text = "? ? ?\n1 2 ?\no 1 ?"
    assert safe_in(text.replace("o", "0")) == "1C"
    assert safe_in(text) == "" and "'O' as a covered cell" in read(text).how_read


def safe_by_oracle(rows, total, open_edges=()):
    """Return the cells that hold no mine in any layout that fits, or None if none fits."""
    top, bottom, left, right = (int(edge in open_edges) for edge in ("top", "bottom", "left", "right"))
    wider = ["#" * left + row + "#" * right for row in rows]
    wider = ["#" * len(wider[0])] * top + wider + ["#" * len(wider[0])] * bottom
    totals = range(len(wider) * len(wider[0])) if total is None or open_edges else [total]
    mined = None
    for each in totals:
        with suppress(ValueError):
            chances = oracle.probabilities(wider, each)
            mined = {(r - top, c - left) for (r, c), chance in chances.items() if chance} | (mined or set())
    return None if mined is None else set(oracle.cells(rows)) - mined


def position_with_flags(chance):
    """Return the rows of a small game in play, with flags that may be wrong, and its total."""
    height, width = chance.randint(3, 4), chance.randint(3, 5)
    cells = oracle.cells([range(width)] * height)
    mines = chance.sample(cells, chance.randint(2, 4))
    layout = ["".join("*" if (r, c) in mines else "." for c in range(width)) for r in range(height)]
    view = [["#"] * width for _ in range(height)]
    for cell in chance.sample([cell for cell in cells if cell not in mines], chance.randint(1, 4)):
        oracle.reveal(layout, view, cell)
    covered = [(r, c) for r, c in cells if view[r][c] == "#"]
    for r, c in chance.sample(covered, chance.randint(0, 2)):
        view[r][c] = "F"
    return ["".join(row) for row in view], len(mines)


SIGNS = [
    *({"#": "?", "F": flag} for flag in "MBX@O"),
    {"#": "?", "0": "o"},
    {"#": "-1", "F": "-2"},
    {"#": "-2", "F": "-1"},
    {"#": "-", "F": "X"},
    {"#": ".", "F": "M"},
    {"#": "_", "F": "x"},
    {"#": " ", "F": "x"},
    {"#": "⬛", "F": "🟥", "0": "⬜"},
    {"#": "E", "F": "M", "0": "B"},
    {"#": "x", "F": "P", "0": "."},
]
SHAPES = ["spaced", "spaced in a quote", "a box", "markdown", "python", "python by rows", "commas"]


def posted(rows, total, chance):
    """Return the position as somebody might post it, and the total if the post truly gives it."""
    signs, shape = chance.choice(SIGNS), chance.choice(SHAPES)
    lines = (written(rows, signs, shape) or written(rows, {}, shape)).split("\n")
    if shape == "spaced" and not rows[0].strip("#") and chance.random() < 0.7:
        lines[0] = " ".join("abcde"[: len(rows[0])])
    elif shape == "spaced" and chance.random() < 0.5:
        lines[0] = f"top: {lines[0]}"
    title, given = chance.choice(
        [
            ("", None),
            (f"mines: {total}", total),
            (f"{total} mines", total),
            (f"I think that those touch {chance.randint(1, 3)} mines", None),
            (str(total), total),
        ]
    )
    return "\n".join([title, *lines]), given


@pytest.mark.parametrize("seed", range(4))
def test_what_is_called_safe_is_safe_as_the_board_was_meant_and_under_every_likely_reading(seed):
    chance = Random(seed)
    claims = rivals = 0
    for _ in range(150):
        rows, total = position_with_flags(chance)
        text, given = posted(rows, total, chance)
        try:
            document = read(text)
            safe = set(analyse(document.position()).safe)
        except SapperError:
            continue
        if not safe:
            continue
        claims += 1
        rows_left_out = len(rows) - document.grid.rows
        assert {(r + rows_left_out, c) for r, c in safe} <= safe_by_oracle(rows, given), text
        (block,) = find_blocks(strip_markup(clean_lines(text)))
        if document.grid.rows == len(block.lines) - (block.lines[0].text.strip().isdigit()):
            for each in likely_readings(block, None, fragment=False):
                allowed = safe_by_oracle(each.reading.rows, each.facts.total, each.facts.open_edges)
                assert allowed is None or safe <= allowed, text
                rivals += bool(each.doubt)
    assert claims > 30 and rivals
