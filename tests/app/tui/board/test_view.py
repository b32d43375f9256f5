"""What a player can see of the board in a window of a given size."""

import re

import pytest

from app.tui.theme.colours import contrast
from core import Cell, Settings
from tests.support.steps import take_steps

BEGINNER, INTERMEDIATE, EXPERT = (
    Settings(seed=5),
    Settings(16, 16, 40, seed=1),
    Settings(16, 30, 99, seed=103),
)


async def lose(player):
    await player.keys("space")
    layout = player.session.game.layout
    await player.click(str(next(filter(layout.is_mine, player.snapshot.cells_showing("#")))))


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 12), (91, 23), (100, 41), (200, 60)])
@pytest.mark.parametrize("settings", [BEGINNER, INTERMEDIATE, EXPERT], ids=["9", "16", "30"])
async def test_a_review_has_the_cells_of_play(play, settings, size):
    async with play(settings=settings, size=size) as player:
        in_play = player.app.page.board.view
        await lose(player)
        for key in ("v", "left", "home"):
            await player.keys(key)
            await player.pilot.pause()
            view = player.app.page.board.view
            if in_play.whole and player.app.page.panel.lines_wanted <= size[1] - 2 - in_play.region.height:
                assert (view.cell, view.whole) == (in_play.cell, True), "\n".join(player.lines)
        if size[1] >= 24:
            assert (view.cell, player.app.page.seek_bar.display) == (in_play.cell, True)


async def test_rows_are_named_where_the_board_fills_the_width(play):
    async with play(settings=EXPERT, size=(120, 40)) as player:
        await player.use_terminal()
        await take_steps(player, "9P i i down down")
        assert player.region_of("1A").size == (4, 2)
        for row in range(1, 17):
            y = player.region_of(f"{row}A").y
            assert player.lines[y][:2] == f"{row:2}"
            assert len(player.lines[y + 1]) >= 119
            assert set(player.lines[y + 1]) <= set(" ▀·")


async def test_columns_are_named_where_the_board_fills_the_height(play):
    async with play(settings=BEGINNER, size=(80, 21), names=True) as player:
        await player.use_terminal()
        await player.keys("right", "down")
        assert player.region_of("1A").height == 2
        assert player.lines[player.region_of("9A").y + 1].split() == list("ABCDEFGHI")


@pytest.mark.parametrize("no_colour", ["", "1"])
@pytest.mark.parametrize("glyphs", ["unicode", "ascii"])
async def test_figures_of_the_expert_heat_map_do_not_run_together(play, monkeypatch, glyphs, no_colour):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with play(settings=Settings(16, 30, 99, seed=21), glyphs=glyphs) as player:
        await take_steps(player, "9P o")
        board = player.app.page.board
        x, y, width, height = board.view.region.translate(board.region.offset)
        assert not re.search(
            "[0-9]{2}", "\n".join(line[x : x + width] for line in player.lines[y : y + height])
        )
        labels = {cell: player.drawn(str(cell)) for cell in player.snapshot.cells_showing("#")}
        figures = {cell: label for cell, label in labels.items() if len(label) == 2}
        assert len(figures) > 10
        for cell, (tens, units) in figures.items():
            percent = 100 * board.overlay.odds.chance(cell)
            if glyphs == "ascii":
                assert (int(tens), units) == (round(percent) // 10, "x")
            else:
                assert 10 * int(tens) + "₀₁₂₃₄₅₆₇₈₉".index(units) == pytest.approx(percent, abs=1)
        assert ("3x is 30 to 39% risk" if glyphs == "ascii" else "3₅ is 35% risk") in player.text


async def test_a_small_window_shows_every_cell_of_a_proof(play):
    async with play(settings=EXPERT, size=(40, 12)) as player:
        await take_steps(player, "space i i i")
        seen = set()
        for _ in range(3):  # the answer, and its two steps
            await player.pilot.pause()
            board = player.app.page.board
            named = map(Cell.parse, re.findall(r"\b\d+[A-Z]\b", player.text))
            cells = {*named, *board.overlay.highlights}
            assert all(map(board.view.shows, cells)), player.lines
            seen.update(map(str, cells))
            await player.keys("i")
        assert seen == {"8S", "9T", "10S", "10T", "11R", "11S", "11T"}


@pytest.mark.parametrize("theme", ["dark", "light", "classic", "colorblind"])
@pytest.mark.parametrize("steps", ["i i i", "o"])
async def test_a_wrong_flag_looks_like_no_safe_cell(play, theme, steps):
    async with play("*...", "....", "...*", start="1C", theme=theme) as player:
        await take_steps(player, f"-3C home pageup {steps}")
        assert player.drawn("3C") == "✗"
        style = player.style_of("3C")
        assert (style.color.name, style.bgcolor.name) == player.app.look.palette.wrong_flag
        assert contrast(style.color.name, style.bgcolor.name) > 6
