"""The cells of painted screenshots are read rightly, or else are marked as doubtful."""

import io
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from app.screenshots.plausibility import NotMinesweeper
from app.screenshots.reader import read_cells, read_screenshot
from app.screenshots.reading import Lattice
from core import Cell, IllegalMove, SapperError
from tests.support.skins import STYLES, TYPEFACES, paint

CELL = 32
GREY = {"style": "bevelled", "cell": CELL, "covered": (192,) * 3, "opened": (192,) * 3, "typeface": "smooth"}
INKS = ("blue", "green", "red", "navy", "maroon", "teal", "black", "grey")
ROWS = (
    "0001F2####",
    "00012#3###",
    "1100113###",
    "F10001F###",
    "221112####",
    "#2F1######",
    "##########",
    "##########",
)


def grey_board(rows=ROWS):
    return paint(1, rows=rows, scene="bare", inks=INKS, weight=1, digit_height=0.6, **GREY)


def cells_of(rows, symbols):
    return {Cell(y, x) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in symbols}


def box(cell, inset=0):
    left = cell.column * CELL
    top = cell.row * CELL
    return left + inset, top + inset, left + CELL - inset, top + CELL - inset


def unmarked_errors(reading, rows):
    """Return the cells that are read wrongly and are not doubtful. A flag counts as a covered cell."""
    return {
        cell
        for cell in cells_of(rows, "012345678#F") - reading.doubtful
        if reading.rows[cell.row][cell.column].replace("F", "#")
        != rows[cell.row][cell.column].replace("F", "#")
    }


def as_jpeg(shot, scale):
    size = (round(shot.image.width * scale), round(shot.image.height * scale))
    file = io.BytesIO()
    shot.image.resize(size, Image.Resampling.BICUBIC).save(file, "JPEG", quality=75)
    xs = tuple(x * size[0] / shot.image.width for x in shot.lattice.xs)
    ys = tuple(y * size[1] / shot.image.height for y in shot.lattice.ys)
    return Image.open(file), replace(shot.lattice, xs=xs, ys=ys)


def with_dots(shot):
    """Return the picture with a coloured dot in place of each number."""
    draw = ImageDraw.Draw(shot.image)
    for number, colour in enumerate(("purple", "orange", "teal", "black", "white", "pink"), 1):
        for cell in cells_of(shot.rows, str(number)):
            draw.rectangle(box(cell, 3), GREY["opened"])
            draw.ellipse(box(cell, 9), colour)
    return shot


def table(texts, colours=("white", "white")):
    """Return the picture and the lattice of a ruled table of texts."""
    image = Image.new("RGB", (CELL * len(texts[0]), CELL * len(texts)))
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(20)
    for y, row in enumerate(texts):
        for x, text in enumerate(row):
            draw.rectangle(box(Cell(y, x)), colours[(x + y) % 2], "grey")
            draw.text(((x + 0.5) * CELL, (y + 0.5) * CELL), text, "black", font, "mm")
    lines = [tuple(range(0, side + 1, CELL)) for side in image.size]
    return image, Lattice(*lines, frozenset())


@pytest.mark.parametrize("typeface", TYPEFACES)
@pytest.mark.parametrize("style", STYLES)
def test_a_clean_picture_is_read_with_no_doubt(style, typeface):
    shot = paint(STYLES.index(style), size=(12, 12), style=style, typeface=typeface)
    reading = read_cells(shot.image, shot.lattice)
    assert reading.rows == shot.rows
    assert not reading.doubtful


@pytest.mark.parametrize("seed", range(100, 110))
def test_the_numbers_of_a_shrunken_jpeg_are_read_with_little_doubt(seed):
    shot = paint(seed, size=(10, 12), scene="cropped")
    reading = read_cells(*as_jpeg(shot, 0.75))
    assert not unmarked_errors(reading, shot.rows)
    assert len(reading.doubtful) <= len("".join(shot.rows)) / 20


@pytest.mark.parametrize("seed", range(6))
def test_tiny_digits_of_one_colour_are_right_or_doubtful(seed):
    shot = paint(seed, size=(12, 12), cell=12, inks=("grey",) * 8)
    assert not unmarked_errors(read_cells(*as_jpeg(shot, 0.9)), shot.rows)


def test_the_board_is_found_in_a_window():
    shot = paint(5, size=(9, 9))
    assert read_screenshot(shot.image).rows == shot.rows


def test_high_numbers_are_read():
    rows = ("#########", "#8#7#6#5#", "####4####", "#########", "#########")
    assert read_cells(grey_board(rows).image, grey_board(rows).lattice).rows == rows


@pytest.mark.parametrize("style", STYLES)
def test_a_covered_board_is_a_position(style):
    shot = paint(2, rows=["#" * 9] * 9, style=style)
    reading = read_cells(shot.image, shot.lattice)
    assert reading.rows == shot.rows
    assert not reading.doubtful


def test_a_lattice_may_overhang_the_picture():
    shot = grey_board()
    xs = tuple(x - 3 for x in shot.lattice.xs)
    cut = shot.image.crop((3, 0, shot.image.width - 4, shot.image.height - 4))
    assert read_cells(cut, replace(shot.lattice, xs=xs)).rows == ROWS


def test_each_group_has_one_symbol_and_each_symbol_one_group():
    shot = grey_board()
    groups = read_cells(shot.image, shot.lattice).groups
    pairs = {
        (groups[cell.row][cell.column], symbol) for symbol in "0123#F" for cell in cells_of(ROWS, symbol)
    }
    assert len(pairs) == len(dict(pairs)) == 6


def test_a_question_mark_is_a_covered_cell():
    shot = grey_board()
    for cell in (Cell(1, 5), Cell(4, 6), Cell(7, 7)):
        middle = ((cell.column + 0.5) * CELL, (cell.row + 0.5) * CELL)
        ImageDraw.Draw(shot.image).text(
            middle, "?", "black", ImageFont.load_default(26), "mm", stroke_width=1
        )
    assert read_cells(shot.image, shot.lattice).rows == ROWS


def test_the_mines_of_a_finished_game_are_not_numbers():
    shot = grey_board()
    blank = shot.image.crop(box(Cell(0, 1)))
    for cell in cells_of(ROWS, "F"):
        shot.image.paste(blank, box(cell))
        ImageDraw.Draw(shot.image).ellipse(box(cell, 8), "black")
    assert not unmarked_errors(read_cells(shot.image, shot.lattice), ROWS)


def test_a_cell_held_down_by_the_mouse_is_doubtful():
    shot = grey_board()
    shot.image.paste(shot.image.crop(box(Cell(0, 1))), box(Cell(5, 5)))
    assert not unmarked_errors(read_cells(shot.image, shot.lattice), ROWS)


def test_numbers_that_contradict_each_other_are_doubtful():
    rows = (
        "######",
        "113211",
        "000000",
        "000000",
    )  # the 3 needs all three cells above it, and the 1 only one
    reading = read_cells(grey_board(rows).image, replace(grey_board(rows).lattice, open_edges=frozenset()))
    assert Cell(1, 2) in reading.doubtful


@pytest.mark.parametrize("seed", range(12))
def test_what_a_pointer_a_pen_or_a_button_hides_is_right_or_doubtful(seed):
    rng = Random(seed)
    shot = paint(seed, size=(9, 9), scene="bare", cell=24)
    draw = ImageDraw.Draw(shot.image)
    x = rng.uniform(20, 190)
    y = rng.uniform(20, 190)
    if seed % 3 == 0:
        arrow = ((0, 0), (0, 22), (6, 17), (10, 26), (13, 24), (10, 16), (17, 16))
        draw.polygon([(x + right, y + down) for right, down in arrow], "white", "black")
    elif seed % 3 == 1:
        draw.ellipse((x - 25, y - 25, x + 25, y + 25), None, "red", 3)
    else:
        draw.rounded_rectangle((x - 30, y - 20, x + 30, y + 20), 8, "orange")
    assert not unmarked_errors(read_cells(shot.image, shot.lattice), shot.rows)


def test_a_stroke_of_a_pen_is_not_trusted_as_a_1():
    shot = grey_board()
    shot.image.paste(shot.image.crop(box(Cell(0, 1))), box(Cell(1, 6)))
    left, top, _, bottom = box(Cell(1, 6), 7)
    ImageDraw.Draw(shot.image).line((left + 9, top, left + 9, bottom), "orange", 4)
    assert Cell(1, 6) in read_cells(shot.image, shot.lattice).doubtful


def test_dots_for_digits_are_doubtful_until_one_is_corrected():
    shot = with_dots(paint(3, size=(12, 12), scene="bare", inks=INKS, weight=2, flag=(230, 0, 0), **GREY))
    first = read_cells(shot.image, shot.lattice)
    assert cells_of(shot.rows, "12") <= first.doubtful

    corrections = {min(cells_of(shot.rows, symbol)): symbol for symbol in "12"}
    second = read_cells(shot.image, shot.lattice, corrections)
    assert not cells_of(shot.rows, "012#") & second.doubtful
    assert not unmarked_errors(second, shot.rows)
    assert second.groups == first.groups


def test_a_correction_holds_for_its_whole_group_even_against_the_rules():
    shot = grey_board()
    reading = read_cells(shot.image, shot.lattice, {Cell(0, 5): "5"})
    assert cells_of(reading.rows, "5") == cells_of(ROWS, "2")
    assert not cells_of(ROWS, "2") & reading.doubtful


@pytest.mark.parametrize("symbol", ["9", "", "12", "*"])
def test_a_correction_must_be_a_symbol(symbol):
    shot = grey_board()
    with pytest.raises(SapperError, match="0 to 8, # or F"):
        read_cells(shot.image, shot.lattice, {Cell(0, 0): symbol})


def test_a_correction_must_be_on_the_board():
    shot = grey_board()
    with pytest.raises(IllegalMove, match="off the board"):
        read_cells(shot.image, shot.lattice, {Cell(8, 0): "1"})


def random_texts(choices, seed=0):
    rng = Random(seed)
    return [rng.choices(choices, k=9) for _ in range(9)]


OTHER_GRIDS = {
    "chessboard": ([[""] * 8] * 8, ("tan", "saddlebrown")),
    "calendar": ([[str(7 * week + day + 1) for day in range(7)] for week in range(4)],),
    "keyboard": (["QWERTYUIO", "ASDFGHJKL", "ZXCVBNM<>"],),
    "sudoku": (random_texts([*"123456789", *[""] * 14]),),
    "table of digits": (random_texts("12345"),),
    "a few empty cells": ([[""] * 3] * 7,),
}


@pytest.mark.parametrize("name", OTHER_GRIDS)
def test_another_kind_of_grid_is_refused(name):
    with pytest.raises(NotMinesweeper, match="not a Minesweeper board: "):
        read_cells(*table(*OTHER_GRIDS[name]))


def test_digits_on_badges_are_read():
    shot = grey_board()
    draw = ImageDraw.Draw(shot.image)
    for cell in cells_of(ROWS, "12345678"):
        left, top, _, _ = box(cell)
        draw.rectangle(box(cell, 3), GREY["opened"])
        draw.ellipse(box(cell, 5), "navy")
        middle = (left + CELL / 2, top + CELL / 2)
        draw.text(middle, ROWS[cell.row][cell.column], "white", ImageFont.load_default(18), "mm")
    reading = read_cells(shot.image, shot.lattice)
    assert reading.rows == ROWS
    assert not cells_of(ROWS, "123") & reading.doubtful
