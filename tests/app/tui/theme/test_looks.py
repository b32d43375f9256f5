from itertools import combinations, product
from math import dist

import pytest
from textual.geometry import Size

from app.store.config.preferences import THEMES
from app.tui.board.tiles import Tile, TileCache
from app.tui.board.viewport import cell_sizes, fit
from app.tui.theme.colours import contrast
from app.tui.theme.look import Look
from app.tui.theme.palettes import PALETTES
from core import Settings
from core.grid import Grid

T = ("*...", "....", "...*")
SMALL = Size(2, 1)


def colours(tiles, tile):
    style = tiles[tile][0][0].style
    return style.color.get_truecolor().hex, style.bgcolor.get_truecolor().hex


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("theme", THEMES)
def test_every_digit_can_be_read_and_has_its_own_colour(theme, depth):
    tiles = TileCache(Look(theme, "unicode", depth), SMALL)
    for digit, alternate, focus, light in product(
        "12345678", (0, 1), (None, "hover", "cursor"), (None, "number")
    ):
        assert contrast(*colours(tiles, Tile(digit, alternate, focus, light))) >= 4.5
    assert len({colours(tiles, Tile(digit, 0))[0] for digit in "12345678"}) == 8


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("theme", THEMES)
def test_covered_and_empty_cells_differ_at_a_glance(theme, depth):
    tiles = TileCache(Look(theme, "unicode", depth), SMALL)
    grounds = {(symbol, turn): colours(tiles, Tile(symbol, turn))[1] for symbol in "#0" for turn in (0, 1)}
    assert len(set(grounds.values())) == 4
    marked = [Tile("0", turn, "cursor") for turn in (0, 1)] + [
        Tile("1", turn, highlight="number") for turn in (0, 1)
    ]
    marked += [Tile("*", turn) for turn in (0, 1)]
    tints = {colours(tiles, tile)[1] for tile in marked}
    assert len(tints) == 3
    assert all(max(bytes.fromhex(tint[1:])) - min(bytes.fromhex(tint[1:])) > 30 for tint in tints)
    assert not tints & set(grounds.values())
    assert min(contrast(grounds["#", a], grounds["0", b]) for a in (0, 1) for b in (0, 1)) >= 1.25


@pytest.mark.parametrize("size", [SMALL, Size(4, 2), Size(6, 3), Size(8, 4)])
@pytest.mark.parametrize("theme", THEMES)
def test_open_ground_stands_out_from_the_page_and_has_no_gaps(theme, size):
    lines = TileCache(Look(theme, "unicode", "truecolor"), size)[Tile("1", 0)]
    (ground,) = {segment.style.bgcolor.get_truecolor().hex for line in lines for segment in line}
    assert contrast(ground, PALETTES[theme].page) >= 1.18


def test_a_covered_tile_of_the_classic_theme_is_a_bevelled_button():
    lines = TileCache(Look("classic", "unicode", "truecolor"), Size(4, 2))[Tile("#", 0)]
    assert ["".join(segment.text for segment in line) for line in lines] == ["▔▔▔▌", "▂▂▂▌"]
    light, shadow = (line[0].style.color.get_truecolor() for line in lines)
    assert light > lines[0][0].style.bgcolor.get_truecolor() == (192, 192, 192) > shadow


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("theme", THEMES)
def test_the_mines_of_a_won_board_are_gold(theme, depth):
    _, ground = colours(TileCache(Look(theme, "unicode", depth), SMALL), Tile("+", 0))
    red, green, blue = bytes.fromhex(ground[1:])
    assert red > green > 180 > 100 > blue


async def test_a_flag_turns_gold_when_the_game_is_won(play, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    async with play("*.*", "...", start="2B") as player:
        await player.right_click("1A")
        await player.click("1B", "2A")
        before = player.style_of("1A").bgcolor
        await player.click("2C")
        assert player.state == "won"
        assert player.drawn("1A") == "⚑"
        assert player.style_of("1A").bgcolor == player.style_of("1C").bgcolor != before


@pytest.mark.parametrize("theme", THEMES)
def test_equal_risks_side_by_side_differ_in_shade(theme):
    tiles = TileCache(Look(theme, "unicode", "truecolor"), SMALL)
    for risk in range(1, 100):
        one, other = (bytes.fromhex(colours(tiles, Tile("#", turn, percent=risk))[1][1:]) for turn in (0, 1))
        assert dist(one, other) > 60


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("glyphs", ["unicode", "ascii", "emoji"])
@pytest.mark.parametrize("size", [(2, 1), (3, 1), (4, 2), (5, 3), (6, 3), (7, 3), (8, 4)])
def test_a_tile_fills_its_cell_exactly(glyphs, size):
    tiles = TileCache(Look("dark", glyphs, "truecolor"), Size(*size))
    for symbol, percent in product("#F?*XW08", (None, 0, 7, 100)):
        lines = tiles[Tile(symbol, 0, percent=percent)]
        assert [sum(segment.cell_length for segment in line) for line in lines] == [size[0]] * size[1]


async def test_without_colour_covered_open_flag_and_cursor_differ(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(*T, start="1C") as player:
        await player.right_click("1A")
        await player.keys("down", "down")
        looks = [
            (player.drawn(name), bool(player.style_of(name).reverse)) for name in ("2A", "1D", "1A", "3A")
        ]
        assert all(one != other for one, other in combinations(looks, 2))
        styles = [segment.style for strip in player.strips for segment in strip if segment.style]
        assert all(
            colour is None or colour.is_default for style in styles for colour in (style.color, style.bgcolor)
        )


async def test_ascii_is_ascii_on_every_screen(play):
    async with play(*T, start="1C", glyphs="ascii") as player:
        await player.right_click("3D")
        assert [player.drawn(name) for name in ("2A", "1D", "3D")] == [".", "", "F"]
        await player.right_click("3D")
        await player.click("1A")
        assert [player.drawn(name) for name in ("1A", "3D")] == ["X", "*"]
        for key in ("n", "question_mark", "v", "s", "d", "y", "comma", "O", "colon"):
            await player.keys(key)
            assert "".join(strip.text for strip in player.strips).isascii(), key
            await player.keys("escape")


@pytest.mark.parametrize("names", [False, True])
def test_expert_fits_whole_in_80_by_24(names):
    assert fit(Grid(16, 30), Size(80, 19), cell_sizes("large", figures=True), names=names).shown == (16, 30)


async def test_cells_grow_and_any_resize_keeps_the_game(play):
    async with play(settings=Settings(seed=3)) as player:
        await player.click("5E")
        board, widths = player.board, []
        for size in ((200, 60), (80, 24), (40, 12), (3, 2), (1, 1), (80, 24)):
            await player.resize(*size)
            widths.append(player.region_of("5E").width)
        assert (widths, player.board) == ([8, 4, 3, 2, 2, 4], board)


async def test_rows_and_columns_show_their_names(play):
    async with play(*T) as player:
        assert "A B C D" not in player.text
        await player.keys("g")
        assert "A B C D" in player.text


async def test_long_column_names_are_stacked_and_a_scrolling_board_always_has_them(play):
    async with play(settings=Settings(30, 50, 200)) as player:
        x = player.region_of("16AB").x
        assert [line[x : x + 2] for line in player.lines[1:3]] == ["A ", "B "]


@pytest.mark.parametrize("height", [23, 24])
async def test_a_hint_brings_the_names_and_moves_no_cell(play, height):
    async with play(settings=Settings(seed=1), size=(80, height)) as player:
        await player.click("5E")
        region = player.region_of("5E")
        await player.keys("i", "i")
        assert "A B C D E F G H I" in player.text
        assert player.region_of("5E") == region


async def test_in_a_small_window_the_result_leaves_the_board_whole(play):
    async with play(settings=Settings(seed=1), size=(40, 12)) as player:
        await player.click("5E")
        await player.click(*(f"{row}{column}" for row in "123" for column in "ABCDEFGHI"))
        assert "Lost at" in player.status
        assert "clicks" in player.text
        assert "v Mistake" in player.text
        assert player.app.page.board.view.whole


@pytest.mark.parametrize("keys", ["colon", "y"])
async def test_without_colour_lists_show_where_the_keys_are(play, monkeypatch, keys):
    def marked_lines():
        return [
            y for y, strip in enumerate(player.strips) if y and any(each.style.underline for each in strip)
        ]

    monkeypatch.setenv("NO_COLOR", "1")
    async with play(*T) as player:
        await player.move("1A")
        await player.keys(*keys.split())
        await player.until(lambda: "Expert" in player.text or "Undo," in player.text)
        before = marked_lines()
        await player.keys("down")
        assert marked_lines() != before


async def test_the_focused_field_is_marked(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(*T) as player:
        await player.keys("n", "down", "down")
        bold = {each.text.strip() for strip in player.strips for each in strip if each.style.bold}
        assert bold & {"Level", "Rows", "Columns", "Mines"} == {"Columns"}


async def test_dialogs_follow_the_theme(play):
    async with play(*T) as player:
        for theme in ("light", "classic", "colorblind", "dark"):
            await player.keys("t", "n")
            assert player.app.screen.query_one(".dialog").styles.background.hex.lower() == PALETTES[theme].bar
            await player.keys("escape")


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("theme", THEMES)
def test_all_risks_have_one_ink(theme, depth):
    tiles = TileCache(Look(theme, "unicode", depth), SMALL)
    inks = {colours(tiles, Tile("#", turn, percent=risk))[0] for risk in range(1, 100) for turn in (0, 1)}
    assert inks == {"#000000"}


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("theme", THEMES)
def test_the_cursor_is_unlike_every_colour_of_the_heat_map(theme, depth):
    tiles = TileCache(Look(theme, "unicode", depth), SMALL)

    def grounds(focus):
        risks = product((0, 1), range(101))
        return {colours(tiles, Tile("#", turn, focus, percent=risk))[1][1:] for turn, risk in risks}

    pairs = product(grounds("cursor"), grounds(None))
    assert min(dist(bytes.fromhex(cursor), bytes.fromhex(heat)) for cursor, heat in pairs) > 60


@pytest.mark.parametrize("theme", THEMES)
def test_a_lit_row_is_in_black_or_white(theme):
    look = Look(theme, "unicode", "truecolor")
    assert look.role_style("lit", look.palette.page).color.triplet.hex in ("#000000", "#ffffff")
