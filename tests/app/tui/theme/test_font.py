from itertools import product

import pytest
from textual.geometry import Size
from textual.strip import Strip

from app.store.config.preferences import THEMES
from app.tui.board.group_marks import GroupMark
from app.tui.board.tiles import Tile, TileCache
from app.tui.theme.colours import contrast
from app.tui.theme.font import FONTS
from app.tui.theme.look import Look
from core import Settings
from tests.support.cells import dots_of, read_cell

SIGNS = {"F": "⚑", "*": "☀", "X": "☠", "W": "✗"} | {digit: digit for digit in "12345678"}


def strips_of(tiles, tile):
    return [Strip(line) for line in tiles[tile]]


@pytest.mark.parametrize("size", FONTS)
@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("theme", THEMES)
def test_every_figure_can_be_read_under_any_cursor_and_light(theme, depth, size):
    tiles = TileCache(Look(theme, "unicode", depth), size)
    for symbol, focus, highlight in product(
        SIGNS, (None, "hover", "cursor"), (None, "number", "area", "mined")
    ):
        strips = strips_of(tiles, Tile(symbol, 0, focus, highlight))
        assert read_cell(strips, size.region) == SIGNS[symbol]
        assert set("".join(strip.text for strip in strips)) <= set(" ·▔▂▀▄█▌▐▖▗▘▙▚▛▜▝▞▟")
        style = next(iter(strips[1])).style
        assert contrast(style.color.get_truecolor().hex, style.bgcolor.get_truecolor().hex) >= 4.5


@pytest.mark.parametrize("size", FONTS)
@pytest.mark.parametrize("symbol", "12345678*XFW")
def test_a_figure_is_large_and_in_the_middle_of_its_tile(symbol, size):
    dots = dots_of(strips_of(TileCache(Look("dark", "unicode", "truecolor"), size), Tile(symbol, 0)))
    tile = [row[:-2] for row in dots[:-1]]  # without the gaps
    for rows in (tile, list(zip(*tile, strict=True))):
        inked = [at for at, row in enumerate(rows) if "#" in row]
        assert len(inked) >= (5 if symbol.isdigit() else 3)
        assert inked[0] == len(rows) - 1 - inked[-1]


@pytest.mark.parametrize("size", FONTS)
def test_every_sign_of_a_hint_is_drawn_large(size):
    tiles = TileCache(Look("dark", "unicode", "truecolor"), size)
    for highlight, sign in {"safe": "✓", "mined": "!", "guess": "%"}.items():
        strips = strips_of(tiles, Tile("#", 0, highlight=highlight))
        assert read_cell(strips, size.region) == sign
        assert sign not in "".join(strip.text for strip in strips)


@pytest.mark.parametrize("size", FONTS)
@pytest.mark.parametrize("theme", THEMES)
def test_a_bar_along_the_foot_leaves_the_figure_whole(theme, size):
    tiles = TileCache(Look(theme, "unicode", "truecolor"), size)
    for symbol, focus, highlight, count in product(SIGNS, (None, "cursor"), ("number", "area"), (1, 2)):
        tile = Tile(symbol, 0, focus, highlight, groups=tuple(map(GroupMark, range(count))))
        strips = strips_of(tiles, tile)
        assert read_cell(strips, size.region) == SIGNS[symbol]
        assert strips[-1].cell_length == size.width
        if highlight == "area" and symbol.isdigit():
            colours = {segment.style.color.get_truecolor().hex for segment in strips[-1]}
            assert colours >= {tiles.look.group_colour(mark.colour).shade for mark in tile.groups}


def test_an_eight_is_these_blocks():
    strips = strips_of(TileCache(Look("dark", "unicode", "truecolor"), Size(8, 4)), Tile("8", 0))
    assert [strip.text for strip in strips] == ["  ▄▄▄   ", " ▝▙▄▟▘  ", " ▝▙▄▟▘  ", "       ·"]


@pytest.mark.parametrize(
    ("variable", "preferences"),
    [
        (("NO_COLOR", "1"), {}),
        (("TERM_PROGRAM", "Apple_Terminal"), {}),
        (("LANG", "C.UTF-8"), {"glyphs": "ascii"}),
    ],
)
@pytest.mark.parametrize("size", [(60, 40), (200, 60)])
async def test_plain_looks_keep_one_character_in_the_very_middle(
    play, monkeypatch, variable, preferences, size
):
    monkeypatch.setenv(*variable)
    async with play("*..", "...", start="2B", size=size, **preferences) as player:
        x, y, width, height = player.region_of("2B")
        lines = [line[x : x + width] for line in player.lines[y : y + height]]
        assert lines == [" " * 7, "   1   ", " " * 7]


@pytest.mark.parametrize(("size", "cell"), [((120, 40), (6, 3)), ((120, 50), (8, 4))])
async def test_a_lost_game_in_large_cells(play, size, cell):
    async with play(settings=Settings(seed=5), size=size) as player:
        await player.use_terminal()
        await player.click("5E", "1C")
        assert player.region_of("1C").size == cell
        assert player.drawn("1C") == "☠"
        for digit in "12":
            cells = list(player.snapshot.cells_showing(digit))
            assert {player.drawn(str(each)) for each in cells} == {digit}


@pytest.mark.parametrize("size", FONTS)
def test_a_number_counted_down_past_zero_is_drawn_large_too(size):
    tiles = TileCache(Look("dark", "unicode", "truecolor"), size)
    for flags_subtracted in range(2, 9):
        strips = strips_of(tiles, Tile("1", 0, flags_subtracted=flags_subtracted))
        assert read_cell(strips, size.region) == str(1 - flags_subtracted)
        assert "-" not in "".join(strip.text for strip in strips)
