"""The pointer's detours, drawn on the board of a review."""

from dataclasses import replace

import pytest
from PIL import Image

from app.tui.theme.palettes import PALETTES
from core.records.timeline import Timeline
from core.records.track import PointerTrack
from tests.support.pictures import check_pictures, use_pictures
from tests.support.pointing import pointed

# A way round three sides of a square, and later an overshoot.
GAME = pointed("1B!", "6B", 400, "6F", 400, "1F!", "3F!", "9F", "7F!")


@pytest.fixture
def reviewing(play):
    def begin(record=GAME, **options):
        def page(app):
            return app.navigator.replay_screen(Timeline(record), reviewing=True)

        return play(page=page, **{"cell_size": "small", **options})

    return begin


def drawing(player, first, last):
    """Return the characters from one cell to another, with the board's own left out."""
    region = player.region_of(first).union(player.region_of(last))
    lines = [line[region.x : region.right] for line in player.lines[region.y : region.bottom]]
    return ["".join(" " if each in "0123456789□." else each for each in line).rstrip() for line in lines]


async def test_a_detour_is_drawn_beside_the_straight_way_only_when_asked_for(reviewing):
    async with reviewing() as player:
        assert not any(drawing(player, "1B", "6F"))
        await player.use_terminal()
        await player.keys("m", "m")
        assert drawing(player, "1B", "6F") == [
            "A•••••••B",
            "▼       ▲",
            "┃       ┃",
            "┃       ┃",
            "▼       ▲",
            "┗━━━━▶━━┛",
        ]
        assert "2 of 2 A to B ━━ path, 14 cells •• straight, 4" in player.text
        assert "10 extra cells in 1.6 s: you moved the mouse while thinking" in player.text


async def test_pictures_show_both_ways_and_the_clicks(reviewing):
    def middle_of(name):
        x, y, *_ = player.region_of(name)
        (placed,) = (each for each in player.terminal.pictures.placements if each[:2] == (x, y))
        picture = Image.frombytes("RGB", placed.pixels[:2], placed.pixels[2])
        return {"#" + bytes(colour).hex() for _, colour in picture.crop((3, 6, 17, 14)).getcolors()}

    palette = PALETTES["dark"]
    async with reviewing() as player:
        await player.use_terminal()
        use_pictures(player.app, player.terminal, "kitty", (10, 20))
        await player.keys("m", "m")
        await check_pictures(player, player.terminal)
        marks = {palette.warn, palette.good, palette.accent}
        assert marks & middle_of("6D") == {palette.warn}
        assert marks & middle_of("1D") == {palette.good}
        assert palette.accent in middle_of("1F")
        assert not marks & middle_of("3D")
        await player.keys("escape")
        await check_pictures(player, player.terminal)
        assert not marks & middle_of("6D")


async def test_clicks_step_through_the_detours_from_the_costliest_and_come_round(reviewing):
    async with reviewing() as player:
        assert "r Race" in player.lines[-1]
        await player.click_on("mouse path")
        assert "4 extra cells in 0.5 s: poor aim cost 0.2 s." in player.text
        assert (player.drawn("3F"), player.drawn("7F")) == ("A", "B")
        assert player.snapshot.rows[6][5] == "#"
        await player.click_on("next")
        assert "2 of 2" in player.text
        await player.click_on("next")
        assert "1 of 2" in player.text


@pytest.mark.parametrize("key", ["escape", "right", "space", "i"])
async def test_moving_on_puts_the_drawing_away(reviewing, key):
    async with reviewing() as player:
        await player.keys("m", key)
        assert "•" not in player.text
        assert "Back" in player.text


async def test_both_ways_can_be_told_apart_in_ascii_with_no_colour(reviewing, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with reviewing(glyphs="ascii") as player:
        await player.keys("m", "m")
        lines = drawing(player, "1B", "6F")
        assert (lines[0], lines[-1]) == ("AoooooooB", "+---->--+")


async def test_a_board_that_scrolls_is_brought_to_the_detour(reviewing):
    async with reviewing(pointed("12A!", "12H", "12C!", "1C!"), size=(80, 12)) as player:
        await player.keys("m")
        assert drawing(player, "12A", "12C") == ["A━▶━B━"]


async def test_the_summary_gives_the_whole_games_path(reviewing):
    async with reviewing() as player:
        await player.keys("v", "end")
        assert "Path: 24 cells, or 10 in straight lines. Poor aim cost 0.2 s." in player.text


@pytest.mark.parametrize(
    ("record", "answer"),
    [
        (replace(GAME, track=PointerTrack()), "no mouse movements to show"),
        (pointed("1A!", "1H!", "9H!"), "no real detour"),
    ],
)
async def test_with_nothing_to_draw_the_key_is_not_offered_and_says_why(reviewing, record, answer):
    async with reviewing(record) as player:
        assert "Path" not in player.text
        await player.keys("m")
        assert answer in player.text
