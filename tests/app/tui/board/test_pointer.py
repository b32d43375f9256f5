from contextlib import asynccontextmanager

import pytest
from textual import events

from core import Cell, Settings
from tests.support.player import LEFT, MIDDLE, RIGHT

T = ("*...", "....", "...*")
ONLY_2B = ["####", "#1##", "####"]


@pytest.fixture
def play(play):
    """Clicks are painted past Textual's frames, so an emulator checks what each one leaves."""

    @asynccontextmanager
    async def start(*rows, **options):
        async with play(*rows, **options) as player:
            await player.use_terminal()
            yield player

    return start


def pressed(player):
    """The covered cells that are drawn with an open cell's background."""
    opened = player.style_of("2B").bgcolor
    names = (str(Cell(row, column)) for row in range(3) for column in range(4))
    return {name for name in names if name != "2B" and player.style_of(name).bgcolor == opened}


async def test_right_click_plants_a_flag_on_the_press_and_starts_nothing(play):
    async with play("*..", "...") as player:
        await player.press("1A", RIGHT)
        assert (player.board, player.mines_left, player.drawn("1A")) == (["F##", "###"], 0, "⚑")
        await player.release("1A", RIGHT)
        player.clock.now += 5
        assert (player.board, player.state, player.session.elapsed_ms) == (["F##", "###"], "ready", 0)


async def test_a_whole_game_won_with_pilots_own_clicks(play):
    async with play(*T) as player:
        await player.pilot.click(offset=player.region_of("1D").offset)
        player.clock.now += 2.345
        await player.pilot.click(offset=player.region_of("3A").offset)
        assert player.board == ["*100", "1111", "001*"]
        assert player.drawn("1A") == "☀"
        assert "Won" in player.status
        assert "Time 2.34 s 3BV 2 3BV/s 0.85 Clicks 2 Efficiency 100%" in player.text


@pytest.mark.parametrize("down", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("up", [(LEFT, RIGHT), (RIGHT, LEFT)])
async def test_both_buttons_chord_once_in_any_order(play, down, up):
    async with play(*T, start="2B", left_chords=False) as player:
        await player.right_click("1A")
        for button in down:
            await player.press("2B", button)
        assert "o_o" in player.status
        for button in up:
            await player.release("2B", button)
        assert (player.state, player.session.snapshot.clicks) == ("won", (0, 1, 1, 0))
        assert not player.app.page.board.looks_pressed


@pytest.mark.parametrize(("first", "second", "last_row"), [(LEFT, RIGHT, "####"), (RIGHT, LEFT, "###F")])
async def test_both_buttons_on_a_covered_cell_open_nothing(play, first, second, last_row):
    async with play(*T, start="2B") as player:
        for act in (player.press, player.release):
            await act("3D", first)
            await act("3D", second)
        assert player.board == [*ONLY_2B[:2], last_row]


async def test_the_one_and_a_half_click(play):
    async with play(*T, start="2B", left_chords=False) as player:
        await player.press("1A", RIGHT)
        await player.move("2B", held=RIGHT)
        await player.click("2B")
        assert player.state == "won"


async def test_a_held_chord_presses_the_neighbours(play):
    async with play(*T, start="2B") as player:
        await player.press("2B", MIDDLE)
        await player.move("2B", held=MIDDLE)
        grounds = {name: player.style_of(name).bgcolor for name in ("1A", "2C", "3B", "1D")}
        assert grounds["1A"] == grounds["2C"] == grounds["3B"] != grounds["1D"]
        await player.release("2B", MIDDLE)
        await player.move("3D")
        assert (player.board, pressed(player)) == (ONLY_2B, set())


async def test_left_acts_where_it_is_released(play):
    async with play(*T, start="2B") as player:
        await player.press("1A")
        assert pressed(player) == {"1A"}
        await player.move("1B", held=LEFT)
        assert pressed(player) == {"1B"}
        await player.release("1B")
        assert player.board == ["#1##", *ONLY_2B[1:]]


@pytest.mark.parametrize("place", [(0, 5), (40, 0), (5, 23)])
async def test_a_release_off_the_board_cancels(play, place):
    async with play(*T, start="2B") as player:
        await player.press("1A")
        await player.move(place, held=LEFT)
        await player.release(place)
        assert (player.board, pressed(player)) == (ONLY_2B, set())


async def test_a_lost_release_reveals_nothing(play):
    async with play(*T, start="2B") as player:
        await player.press("1B")
        await player.move("1C")
        await player.release("1A")
        assert (player.board, pressed(player)) == (ONLY_2B, set())


async def test_right_then_left_leaves_a_flag(play):
    async with play(*T, start="2B") as player:
        await player.right_click("1B")
        await player.click("1B")
        assert player.board == ["#F##", *ONLY_2B[1:]]


async def test_a_lost_chord_marks_the_wrong_flag_and_says_so(play):
    async with play(*T, start="2B") as player:
        await player.right_click("1B")
        await player.click("2B")
        assert [player.drawn(name) for name in ("1A", "1B", "3D")] == ["☠", "✗", "☀"]
        assert "The chord on 2B hit 1A: the flag on 1B was wrong." in player.text


async def test_clicks_that_go_on_after_a_loss_start_nothing(play):
    async with play(*T, start="2B") as player:
        await player.click("1A", "1A", "1B", "2C", "1A")
        await player.keys("space", "enter")
        assert (player.state, player.session.snapshot.clicks.total) == ("lost", 1)
        assert "Efficiency" in player.text


async def test_other_ways_to_flag(play):
    async with play(*T, start="2B") as player:
        await player.click_at("1C", ctrl=True)
        await player.move("1D")
        await player.keys("f")
        assert player.board[0] == "##FF"
        await player.click_on("⚑ 0")
        assert "flag mode" in player.status
        await player.click("1C", "1D", "1A")
        await player.right_click("1B")
        assert player.board[0] == "F1##"
        await player.click("2B")
        assert player.state == "won"


async def test_hovering_lights_a_cell(play):
    async with play(*T, start="2B") as player:
        plain = player.style_of("1A")
        await player.move("1A")
        assert player.style_of("1A").bgcolor != plain.bgcolor
        await player.move("1B")
        assert player.style_of("1A") == plain


async def test_keys_and_clicks_keep_their_order_in_a_burst(play):
    async with play("*.*.*.*.", "*.*.*.*.") as player:
        for name in ("1B", "1D", "1F", "1H"):
            player.send(events.MouseMove, name)
            player.app.post_message(events.Key("f", "f"))
            player.send(events.MouseDown, name, LEFT)
            player.send(events.MouseUp, name, LEFT)
        await player.settle()
        assert player.board == ["#F#F#F#F", "########"]


async def test_the_face_restarts(play):
    async with play(settings=Settings(seed=1)) as player:
        await player.click("5E")
        await player.click_on("^_^")
        assert player.state == "ready"
        assert player.session.game.settings.seed != 1


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (130, 40), (200, 60), (40, 12)])
async def test_every_character_of_a_corner_cell_hits_it(play, size):
    async with play(settings=Settings(16, 30, 99), size=(90, 25)) as player:
        await player.resize(*size)
        corners = {"1A": "pageup home", "1AD": "end", "16AD": "pagedown", "16A": "home"}
        for name, keys in corners.items():
            await player.keys(*keys.split())
            region = player.region_of(name)
            places = [(x, y) for x in region.column_range for y in region.line_range]
            clicks = len(player.session.record.events)
            await player.click_at(*places, button=RIGHT)
            flagged = [str(event.action.cell) for event in player.session.record.events[clicks:]]
            assert flagged == [name] * len(places)
            await player.click_at(*places[: 1 - len(places) % 2], button=RIGHT)
            assert player.drawn(name) == "⚑"


async def test_the_wheel_and_the_bars_scroll_a_large_board(play):
    async with play(settings=Settings(100, 100, 2000)) as player:
        board = player.app.page.board
        assert all(arrow in player.text for arrow in "▲▼◀▶")
        top = board.view.top
        player.send(events.MouseScrollDown, (10, 10))
        await player.settle()
        assert board.view.top == top + 3
        await player.click_on("▼")
        await player.click_on("▶")
        assert board.view.shows(Cell(99, 99))
        assert "▼" not in player.text
        await player.keys("space")
        assert (player.state, board.view.shows(board.cursor)) == ("ready", True)


async def test_a_double_click_on_a_dialogs_button_does_not_reach_the_board(play):
    async with play(settings=Settings(16, 30, 99)) as player:
        await player.click("1A")
        await player.keys("q")
        y = next(y for y, line in enumerate(player.lines) if "Keep playing" in line)
        first, second = (events.MouseDown(None, 52, y, 0, 0, LEFT, False, False, False) for _ in range(2))
        for press in (first, second):
            player.app.post_message(press)
            await player.release((52, y))
        assert (player.app.screen, player.session.snapshot.clicks.total) == (player.app.game_screen, 1)


async def test_a_resize_cancels_a_press_as_another_cell_may_lie_under_it(play):
    async with play(*T) as player:
        await player.press("2B")
        await player.resize(100, 30)
        await player.release("1A")
        assert player.state == "ready"
