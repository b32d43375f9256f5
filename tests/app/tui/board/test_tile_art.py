from collections import defaultdict
from itertools import product
from typing import get_args

import pytest
from PIL import Image, ImageChops
from textual.geometry import Size

from app.store.config.preferences import THEMES
from app.tui.board.group_marks import GroupMark, marks_by_cell
from app.tui.board.tile_art import draw_tile
from app.tui.board.tiles import Highlight, Tile, TileCache
from app.tui.theme.colours import contrast
from app.tui.theme.look import Look
from app.tui.theme.palettes import PALETTES
from app.wording.explanation import Group
from core import Cell
from core.edges import EDGES

SMALLEST = (12, 14)
SIZES = [SMALLEST, (16, 17), (20, 19), (27, 18), (40, 42), (150, 140)]
ALL_ROUND = frozenset(EDGES)
GROUPS = [
    (GroupMark(0, None, ALL_ROUND),),
    (GroupMark(1, None, ALL_ROUND),),
    (GroupMark(0, None, ALL_ROUND), GroupMark(1, None, ALL_ROUND)),
]
COUNTED_GROUPS = [
    (GroupMark(0, 1, ALL_ROUND),),
    (GroupMark(0, 2, ALL_ROUND),),
    (GroupMark(0, 1, ALL_ROUND), GroupMark(1, None, ALL_ROUND)),
    (GroupMark(0, 1, ALL_ROUND), GroupMark(1, 2, ALL_ROUND)),
]
PLAIN = [Tile(symbol, 0) for symbol in "#F?*+XW 012345678"]
# For each field of a tile, some tiles that use it. The chessboard is left out, as pictures have gaps.
EXAMPLES = {
    "symbol": PLAIN,
    "alternate": [],
    "focus": [tile._replace(focus=focus) for tile, focus in product(PLAIN, ("hover", "cursor", "pointer"))]
    + [Tile(symbol, 0, "pressed") for symbol in "#?F2"],
    "highlight": [Tile(symbol, 0, highlight=each) for symbol, each in product("#F?*2", get_args(Highlight))],
    "percent": [Tile("#", 0, percent=percent) for percent in range(101)] + [Tile("F", 0, percent=0)],
    "is_interior": [Tile("#", 0, percent=percent, is_interior=True) for percent in (0, 20, 100)],
    "flags_subtracted": [Tile("2", 0, flags_subtracted=flags) for flags in range(1, 9)],
    "faded": [Tile(digit, 0, faded=True) for digit in "12345678"],
    "pencil": [Tile("#", 0, pencil=mark) for mark in "ms"],
    "is_won": [Tile("F", 0, is_won=True)],
    "groups": [
        *(Tile("#", 0, None, "area", groups=groups) for groups in GROUPS + COUNTED_GROUPS),
        *(Tile("#", 0, "cursor", "area", groups=groups) for groups in GROUPS),
        *(Tile("#", 0, None, "safe", groups=groups) for groups in GROUPS),
        *(Tile("2", 0, None, "number", groups=groups) for groups in GROUPS[:2]),
    ],
}


def middle_of(picture):
    """Returns the picture without its gaps, bevels and rings."""
    margin = round(min(picture.size) * 0.16)
    return picture.crop((margin, margin, picture.width - margin, picture.height - margin))


def colours_of(picture):
    """Returns the colours, the commonest first."""
    return ["#" + bytes(colour).hex() for _, colour in sorted(picture.getcolors(10_000), reverse=True)]


def visible(lines):
    """Returns a text tile's characters and colours, without the ink of its blanks."""
    return [(text, style.bgcolor, text.strip() and style.color) for line in lines for text, style, _ in line]


def test_every_field_of_a_tile_has_examples():
    assert set(EXAMPLES) == set(Tile._fields)


@pytest.mark.parametrize("size", [SMALLEST, (44, 44)])
@pytest.mark.parametrize("theme", THEMES)
def test_tiles_that_differ_as_text_differ_as_pictures(theme, size):
    text_tiles = TileCache(Look(theme, "unicode", "truecolor"), Size(4, 2))
    by_picture = defaultdict(list)
    for tiles in EXAMPLES.values():
        for tile in tiles:
            by_picture[draw_tile(tile, theme, *size).tobytes()].append(tile)
    for first, *others in by_picture.values():
        for other in others:
            assert visible(text_tiles[first]) == visible(text_tiles[other]), (first, other)


@pytest.mark.parametrize("size", SIZES[:-1])
@pytest.mark.parametrize("theme", THEMES)
def test_digits_and_risks_have_a_contrast_of_four_and_a_half(theme, size):
    states = [(None, None), ("hover", None), ("cursor", None), (None, "number")]
    tiles = [Tile(digit, 0, *state) for digit, state in product("12345678", states)]
    tiles += [Tile("#", 0, percent=percent) for percent in range(1, 100, 7)]
    for tile in tiles:
        picture = draw_tile(tile, theme, *size)
        middle = middle_of(picture)
        background = colours_of(picture)[0]
        if tile.symbol.isdigit():  # a heavy digit can cover most of its tile
            background = colours_of(draw_tile(tile._replace(symbol="0"), theme, *size))[0]
        readable = [
            count
            for count, colour in middle.getcolors()
            if contrast("#" + bytes(colour).hex(), background) >= 4.5
        ]
        assert sum(readable) >= middle.height, tile  # at least a stroke from top to bottom


@pytest.mark.parametrize("size", SIZES)
def test_a_digit_is_in_the_middle_of_its_tile(size):
    empty = draw_tile(Tile("0", 0), "dark", *size)
    page = Image.new("RGB", size, PALETTES["dark"].page)
    body = ImageChops.difference(empty, page).getbbox()
    for digit in "12345678":
        ink = ImageChops.difference(draw_tile(Tile(digit, 0), "dark", *size), empty).getbbox()
        left, top, right, bottom = (abs(a - b) for a, b in zip(ink, body, strict=True))
        assert top == bottom
        assert abs(left - right) <= max(1, size[0] // 40)


@pytest.mark.parametrize("size", [(4, 4), (6, 16), (48, 9), (150, 140)])
@pytest.mark.parametrize("theme", ["dark", "classic"])
def test_any_tile_has_the_size_asked_for_and_few_colours(theme, size):
    for tiles in EXAMPLES.values():
        for tile in tiles[::3]:
            picture = draw_tile(tile, theme, *size)
            assert (picture.mode, picture.size) == ("RGB", size)
            assert len(colours_of(picture)) <= 64, tile


def test_a_classic_tile_is_a_grey_button_lit_from_the_top_left():
    picture = draw_tile(Tile("#", 0), "classic", 20, 20)
    top, face, foot = (picture.getpixel((10, y)) for y in (0, 10, 19))
    assert top > face == (192, 192, 192) > foot
    assert picture.getpixel((0, 10)) == top
    assert picture.getpixel((19, 10)) == foot


def test_a_group_is_outlined_only_where_it_ends():
    group = Group(Cell(1, 1), (Cell(0, 0), Cell(0, 1)), mines=1)
    tile = Tile("#", 0, highlight="safe", groups=marks_by_cell((group,))[Cell(0, 1)])
    picture = draw_tile(tile, "dark", 30, 30)
    sides = {"top": (15, 0), "bottom": (15, 29), "left": (0, 15), "right": (29, 15)}
    blue = PALETTES["dark"].groups[0].shade
    outlined = {side for side, place in sides.items() if "#" + bytes(picture.getpixel(place)).hex() == blue}
    assert outlined == {"top", "right"}
