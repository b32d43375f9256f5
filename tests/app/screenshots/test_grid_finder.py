import io
from itertools import accumulate, pairwise, product
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from app.screenshots.grid_finder import find_lattices
from core.edges import EDGES
from core.errors import SapperError
from core.grid import Grid
from tests.support.skins import STYLES, paint

EVERY_EDGE = frozenset(EDGES)
ROWS = ("1#100111", "111001#1", "00000111", "01110000", "01#10011", "0111001#", "11001121", "#1001#10")


def assert_found(image, xs, ys, size=None):
    """Check that the best lattice has these lines, to an eighth of a cell, and return it."""
    lattice = find_lattices(image, size)[0]
    assert lattice.xs == pytest.approx(list(xs), abs=(xs[1] - xs[0]) / 8)
    assert lattice.ys == pytest.approx(list(ys), abs=(ys[1] - ys[0]) / 8)
    return lattice


def on_page(image, margin=90):
    page = Image.new("RGB", (image.width + 2 * margin, image.height + 2 * margin), "#123")
    page.paste(image, (margin, margin))
    return page


def without_lines(rows, cell):
    """Return a board of bare digits and one covered area, two cells in from the edges of a white page."""
    image = Image.new("RGB", ((len(rows[0]) + 4) * cell, (len(rows) + 4) * cell), "white")
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(cell * 2 // 3)
    for y, row in enumerate(rows, 2):
        for x, symbol in enumerate(row, 2):
            if symbol == "#":
                image.paste("grey", (x * cell, y * cell, (x + 1) * cell, (y + 1) * cell))
            elif symbol != "0":
                draw.text(((x + 0.5) * cell, (y + 0.5) * cell), symbol, "blue", font, "mm")
    return image


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("scene", ["window", "desktop", "phone"])
def test_a_whole_board_is_found_with_four_walls(style, scene):
    shot = paint(3, size=(14, 18), style=style, scene=scene, screen=(900, 900))
    assert not assert_found(shot.image, shot.lattice.xs, shot.lattice.ys).open_edges


@pytest.mark.parametrize(("across", "down"), [(0.77, 0.77), (1.93, 1.93), (1.4, 1)])
def test_a_scaled_jpeg_is_found(across, down):
    shot = paint(4, size=(9, 9), cell=24)
    file = io.BytesIO()
    shot.image.resize((round(shot.image.width * across), round(shot.image.height * down))).save(file, "JPEG")
    xs = [x * across for x in shot.lattice.xs]
    ys = [y * down for y in shot.lattice.ys]
    assert_found(Image.open(file), xs, ys)


@pytest.mark.parametrize("cell", [11, 150])
def test_tiny_and_huge_cells_are_found(cell):
    shot = paint(5, size=(8, 8), cell=cell)
    assert_found(shot.image, shot.lattice.xs, shot.lattice.ys)


def test_three_rows_of_three_are_found():
    shot = paint(1, rows=["#21", "#20", "110"], scene="bare")
    assert_found(shot.image, shot.lattice.xs, shot.lattice.ys)


def test_a_fragment_of_large_digits_that_all_differ_is_found():
    shot = paint(
        1, rows=["123", "456", "78F"], scene="bare", style="flat", cell=40, digit_height=0.7, weight=3
    )
    assert_found(shot.image, shot.lattice.xs, shot.lattice.ys)


def test_digits_give_the_grid_where_there_are_no_lines():
    lattice = assert_found(without_lines(ROWS, 40), range(80, 401, 40), range(80, 401, 40))
    assert lattice.open_edges == EVERY_EDGE  # the page looks like more blank cells


@pytest.mark.parametrize("seed", range(15))
def test_an_edge_that_cuts_cells_is_open(seed):
    shot = paint(seed, size=(11, 11), scene="cropped")
    assert assert_found(shot.image, shot.lattice.xs, shot.lattice.ys).open_edges >= shot.cut_edges


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(6, 7), (9, 9), (8, 10)])
def test_a_crop_along_the_lines_is_open_even_on_a_page(style, size):
    crop = paint(2, size=size, style=style, scene="bare").image
    assert find_lattices(crop)[0].open_edges == EVERY_EDGE
    assert find_lattices(on_page(crop))[0].open_edges == EVERY_EDGE


def test_a_standard_size_is_open_where_its_lines_run_on():
    board = paint(2, size=(16, 30), cell=24, style="flat", scene="bare").image
    lattice = assert_found(
        board.crop((0, 0, 16 * 24 + 10, board.height)), range(0, 385, 24), range(0, 385, 24)
    )
    assert "right" in lattice.open_edges


def test_a_crop_on_a_page_is_open_though_it_has_a_piece_of_frame():
    crop = paint(2, size=(9, 9), cell=32, style="bevelled", scene="bare").image
    page = on_page(crop)
    ImageDraw.Draw(page).line((80, 90, 80, 378), "white", 3)
    assert find_lattices(page)[0].open_edges >= {"top", "right", "bottom"}


@pytest.mark.parametrize("columns", [29, 30])
def test_a_cut_column_completes_a_standard_size_but_a_margin_does_not(columns):
    board = paint(2, size=(16, columns), cell=20, style="flat", scene="bare").image
    assert len(find_lattices(board.crop((0, 0, 593, 320)))[0].xs) == columns + 1


def test_toolbars_are_not_walls():
    board = paint(2, size=(12, 10), cell=30, style="flat", scene="bare").image
    phone = on_page(board).crop((100, 0, 380, 540))
    ImageDraw.Draw(phone).line((0, 75, 280, 75), "white", 2)
    assert find_lattices(phone)[0].open_edges == EVERY_EDGE


def test_a_bevel_in_the_colour_of_the_page_is_no_gap_between_tiles():
    page = Image.new("RGB", (416, 416), "white")
    for x, y in product(range(100, 316, 24), repeat=2):
        page.paste("grey", (x + 3, y + 3, x + 24, y + 24))
        page.paste("silver", (x + 3, y + 3, x + 21, y + 21))
    assert assert_found(page, range(100, 317, 24), range(100, 317, 24)).open_edges == EVERY_EDGE


def between_toolbars(image):
    phone = Image.new("RGB", (image.width, image.height + 200), "#445")
    phone.paste(image, (0, 100))
    ImageDraw.Draw(phone).line((0, 87, phone.width, 87), "white", 5)
    return phone


def test_toolbars_are_not_walls_of_a_small_standard_size():
    piece = paint(2, size=(8, 10), cell=32, style="flat", scene="bare").image
    assert find_lattices(between_toolbars(piece))[0].open_edges == EVERY_EDGE


def test_a_toolbar_with_a_line_in_the_colour_of_the_frame_is_no_wall():
    piece = Image.new("RGB", (7 * 32 + 24, 6 * 32), "white")
    piece.paste("orange", (0, 0, 6, piece.height))
    piece.paste(paint(2, size=(6, 7), cell=32, style="flat", scene="bare").image, (24, 0))
    assert "top" in find_lattices(between_toolbars(piece))[0].open_edges


def test_a_frame_that_turns_a_corner_makes_two_walls():
    shot = paint(2, size=(12, 12), cell=32, style="flat", scene="bare")
    framed = Image.new("RGB", (shot.image.width + 32, shot.image.height + 32), "orange")
    framed.paste(shot.image, (16, 16))
    assert find_lattices(on_page(framed).crop((0, 0, 315, 315)))[0].open_edges == {"bottom", "right"}


def test_the_size_restores_a_blank_column_that_nothing_shows():
    rows = ["#1111#10", "#1002#20", "#2001#10", "#2001110", "#2111000", "####1000"]
    image = without_lines(rows, 40).crop((80, 80, 400, 320))
    assert len(find_lattices(image)[0].xs) < 9
    assert_found(image, range(0, 321, 40), range(0, 241, 40), Grid(6, 8))


def test_the_size_finds_a_cropped_board_that_hardly_repeats():
    image = without_lines(["###100", "##2100", "##2000", "##2100", "###100"], 40).crop((80, 80, 320, 280))
    assert_found(image, range(0, 241, 40), range(0, 201, 40), Grid(5, 6))


def test_the_size_divides_a_cropped_board_that_does_not_repeat_at_all():
    image = without_lines(["00000", "00000", "00000", "00000"], 40).crop((80, 80, 280, 240))
    lattice = assert_found(image, range(0, 201, 40), range(0, 161, 40), Grid(4, 5))
    assert lattice.open_edges == EVERY_EDGE
    with pytest.raises(SapperError, match="try cropping"):
        find_lattices(image, Grid(5, 4))


def test_the_size_finds_columns_of_unequal_widths():
    xs = list(accumulate([33, 33, 33, 39, 39, 39, 39, 39], initial=60))
    ys = range(60, 317, 32)
    image = Image.new("RGB", (420, 380), "white")
    for (left, right), (top, bottom) in product(pairwise(xs), pairwise(ys)):
        image.paste("blue", (left + 1, top + 1, right - 1, bottom - 1))
    assert assert_found(image, xs, ys, Grid(8, 8)).open_edges == EVERY_EDGE


def test_the_size_finds_the_outline_round_signs_that_are_off_centre():
    image = Image.new("RGB", (480, 480), "green")
    image.paste("white", (0, 0, 480, 20))
    image.paste(without_lines([row.replace("#", "3") for row in ROWS], 40).crop((70, 80, 390, 400)), (80, 80))
    assert_found(image, range(80, 401, 40), range(80, 401, 40), Grid(8, 8))


def test_the_size_leaves_out_a_frame_of_characters():
    rows = ["########", "#2####2#", "#21111##", "11000111", "00000000", "00000000"]
    framed = ["+========+", *(f"H{row.replace('#', '=')}H" for row in rows), "+========+"]
    assert_found(without_lines(framed, 30), range(90, 331, 30), range(90, 271, 30), Grid(6, 8))


@pytest.mark.parametrize("margin", [0, 6, 10])
def test_the_size_finds_round_tiles_in_a_close_crop(margin):
    image = Image.new("RGB", (360, 360), "white")
    for x, y in product(range(0, 360, 36), repeat=2):
        ImageDraw.Draw(image).ellipse((x, y, x + 35, y + 35), "#48c")
    crop = image.crop((36 - margin, 36 - margin, 252 + margin, 216 + margin))
    assert_found(crop, range(margin, margin + 217, 36), range(margin, margin + 181, 36), Grid(5, 6))


def test_a_size_smaller_than_the_board_leaves_its_edges_open():
    lattice = find_lattices(paint(2, size=(16, 16)).image, Grid(9, 9))[0]
    assert (len(lattice.ys), len(lattice.xs), lattice.open_edges) == (10, 10, EVERY_EDGE)


@pytest.mark.parametrize(("size", "cause"), [(Grid(90, 90), "no room"), (Grid(9, 500), "at most 120")])
def test_a_size_that_cannot_be_right_is_refused(size, cause):
    with pytest.raises(SapperError, match=cause):
        find_lattices(paint(2, size=(9, 9), cell=20).image, size)


@pytest.mark.parametrize("degrees", [-2, 1.5])
def test_a_tilted_board_is_refused(degrees):
    photo = paint(2, size=(16, 16), cell=30, style="flat").image.rotate(degrees, Image.Resampling.BICUBIC)
    with pytest.raises(SapperError, match="tilted"):
        find_lattices(photo)


def page_of_text():
    page = Image.new("RGB", (500, 400), "white")
    lines = ["".join(Random(line).choices("etaoinshr 123  ", k=70)) for line in range(20)]
    ImageDraw.Draw(page).text((10, 5), "\n".join(lines), "black", ImageFont.load_default(15))
    return page


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (300, 200), "white"),
        Image.frombytes("RGB", (300, 200), Random(1).randbytes(180_000)),
        page_of_text(),
    ],
    ids=["dot", "blank", "noise", "text"],
)
def test_a_picture_with_no_board_is_refused(image):
    with pytest.raises(SapperError, match="no board was found"):
        find_lattices(image)
