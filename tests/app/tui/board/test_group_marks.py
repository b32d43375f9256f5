import colorsys
from itertools import combinations, product

import pytest
from rich.cells import cell_len
from textual.geometry import Size

from app.tui.board.group_marks import GroupMark
from app.tui.board.tiles import Tile, TileCache
from app.tui.theme.colours import ANSI_AS_SENT, ANSI_AS_SHOWN, contrast
from app.tui.theme.look import Look, group_role
from app.tui.theme.palettes import PALETTES
from app.wording.explanation import GROUP_COLOURS

ONE_ONE = ("..*.", "....", "....", "*.*.")
SIZES = [Size(2, 1), Size(3, 1), Size(4, 2), Size(5, 3), Size(6, 3), Size(7, 3), Size(8, 4)]
DEPTHS = ("truecolor", "256", "16")
HUES = {
    "orange": (15, 40),
    "yellow": (50, 65),
    "cyan": (170, 190),
    "blue": (210, 245),
    "purple": (255, 290),
    "pink": (295, 335),
}


def as_shown(colour, depth):
    shade = colour.get_truecolor().hex
    return ANSI_AS_SHOWN[ANSI_AS_SENT.index(shade)] if depth == "16" else shade


def colour_word(shade):
    hue, saturation, value = colorsys.rgb_to_hsv(*bytes.fromhex(shade[1:]))
    if saturation < 0.1:
        return {0: "black", 255: "white"}.get(value, "grey")
    return next((word for word, (low, high) in HUES.items() if low <= 360 * hue <= high), "another")


def backgrounds(player, cell):
    region = player.region_of(cell)
    line = player.strips[region.y].crop(region.x, region.right)
    return {segment.style.bgcolor for segment in line}


def background_of_words(player, words):
    y = next(y for y, line in enumerate(player.lines) if words in line)
    x = player.lines[y].index(words)
    return next(iter(player.strips[y].crop(x, x + 1))).style.bgcolor


async def test_a_hint_gives_each_number_a_colour_that_its_cells_and_the_words_share(play):
    async with play(*ONE_ONE, start="1A") as player:
        await player.use_terminal()
        await player.keys("home", "pageup", "i", "i", "i")
        assert "the blue 1 needs 1 mine, in the 2 shared cells. The orange 1 touches both" in player.text
        blue = background_of_words(player, "blue 1")
        orange = background_of_words(player, "orange 1")
        assert backgrounds(player, "1B") & {blue, orange} == {blue}
        assert backgrounds(player, "2B") & {blue, orange} == {orange}
        assert backgrounds(player, "1C") >= {blue, orange} <= backgrounds(player, "2C")
        assert " ".join(player.lines).count("=1") == 2
        assert player.drawn("3C") == "✓"


async def test_without_colour_letters_mark_the_groups(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(*ONE_ONE, start="1A") as player:
        await player.keys("home", "pageup", "i", "i", "i")
        assert "the 1 marked a needs 1 mine, in the 2 shared cells. The 1 marked b touches" in player.text
        drawn = [player.drawn(cell) for cell in ("1B", "2B", "1C", "2C", "3C")]
        assert drawn == ["1a", "1b", "ab", "ab", "✓b"]
        assert "a=1" in player.text and "b=1" in player.text


async def test_a_number_under_the_pointer_does_not_pass_for_a_groups_number(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(*ONE_ONE, start="1A") as player:
        await player.move("3A")
        assert player.style_of("3A").reverse
        await player.keys("i", "i", "i")
        assert player.style_of("1B").reverse
        assert not player.style_of("3A").reverse


@pytest.mark.parametrize(("theme", "depth"), list(product(PALETTES, DEPTHS)))
def test_each_colour_word_is_true_and_its_digit_can_be_read(theme, depth):
    look = Look(theme, "unicode", depth)
    tiles = TileCache(look, Size(2, 1))
    shades = [tiles[Tile("#", 0, highlight=light)][0][0].style.bgcolor for light in (None, "safe", "mined")]
    for colour in range(GROUP_COLOURS):
        style = tiles[Tile("3", 0, highlight="number", groups=(GroupMark(colour),))][0][0].style
        background = as_shown(style.bgcolor, depth)
        assert colour_word(background) == look.group_colour(colour).name
        assert contrast(as_shown(style.color, depth), background) >= (3 if depth == "16" else 4.5)
        assert look.role_style(group_role(colour), look.palette.page).bgcolor == style.bgcolor
        shades.append(style.bgcolor)
    assert all(one != other for one, other in combinations(shades, 2))


@pytest.mark.parametrize(("depth", "glyphs"), list(product((*DEPTHS, "none"), ("unicode", "ascii", "emoji"))))
def test_a_cell_of_any_groups_keeps_its_size(depth, glyphs):
    states = [("#", "area"), ("#", "safe"), ("#", "if_mined"), ("F", "area"), ("F", "mined"), ("2", "number")]
    for size in SIZES:
        tiles = TileCache(Look("dark", glyphs, depth), size)
        for (symbol, highlight), focus, count in product(states, (None, "cursor"), (1, 2, 3, 4)):
            marks = (GroupMark(0, 2), *map(GroupMark, range(1, count)))
            lines = tiles[Tile(symbol, 0, focus, highlight, groups=marks)]
            widths = [sum(cell_len(segment.text) for segment in line) for line in lines]
            assert widths == [size.width] * size.height, (size, symbol, highlight, focus, count)


@pytest.mark.parametrize("size", SIZES)
def test_a_shared_cell_shows_both_colours_and_its_count_even_under_the_cursor(size):
    look = Look("dark", "unicode", "truecolor")
    tile = Tile("#", 0, "cursor", "area", groups=(GroupMark(0), GroupMark(1, 2)))
    segments = [segment for line in TileCache(look, size)[tile] for segment in line]
    assert {each.style.bgcolor.name for each in segments} >= {
        look.group_colour(0).shade,
        look.group_colour(1).shade,
    }
    assert ("₂" if size.width == 2 else "=2") in "".join(segment.text for segment in segments)
