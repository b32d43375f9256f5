"""Graded boards, boards in a range of 3BV, and the keys that choose a level."""

import time

import pytest
from textual import events

from app.play.session import Session
from app.store.config.last_choice import load_choice
from app.store.disk import data_folder
from app.tui.game.screen import GameScreen
from core import Settings
from tests.app.tui.game.test_new_game import fill, line_of
from tests.support import oracle


def note_of(player, field):
    """Return the note that the screen shows beside a field, even where it wraps."""
    region = player.app.screen.query_one(f"#{field}-note").region
    return " ".join(player.lines[y][region.x : region.right].strip() for y in region.line_range)


async def test_a_hard_evil_board_by_mouse(play):
    async with play(settings=Settings(), size=(120, 40)) as player:
        await player.keys("n")
        for words in ("Evil", "More: logic", "Hard", "Start  "):
            await player.click_on(words)
        assert (player.session.origin, "hard logic" in player.status) == ("fresh", True)
        await player.click("1A")
        await player.until(lambda: player.state == "playing")
        assert oracle.logic_needed(player.session.game.layout.rows, (0, 0))[1] >= 3
    assert load_choice(data_folder()).settings == Settings(20, 30, 130, logic="hard")


async def test_a_grade_and_no_guessing_follow_each_other(play):
    async with play(settings=Settings()) as player:
        await player.keys("n")
        for words in ("More: logic", "Safe", "Patterns"):
            await player.click_on(words)
        chosen = {
            name: player.app.screen.query_one(f"#{name}") for name in ("no_guess", "first_click", "logic")
        }
        assert [picker.value for picker in chosen.values()] == [True, "opening", "patterns"]
        await player.click_on("Off   On   logic")
        assert [picker.value for picker in chosen.values()] == [False, "opening", None]


async def test_a_range_of_3bv_is_practice_and_stays_for_the_next_game(play):
    async with play(settings=Settings()) as player:
        await player.keys("n")
        await player.click_on("More: logic")
        await fill(player, three_bv="25-22")
        assert "such as 22-25" in note_of(player, "three_bv")
        await fill(player, three_bv="22-25")
        await player.keys("enter", "r")
        await player.click("5E")
        await player.until(lambda: player.state == "playing")
        assert 22 <= oracle.three_bv(player.session.game.layout.rows) <= 25
        assert (player.session.origin, "3BV 22-25" in player.status) == ("practice", True)
        await player.keys("n")
        assert "22-25" in line_of(player, "3BV")


async def test_a_long_search_says_what_it_is_for_and_escape_ends_it(play, monkeypatch):
    def search_for_ever(session, first, watch):
        while True:
            watch(0.5)
            time.sleep(0.005)

    monkeypatch.setattr(Session, "find_layout", search_for_ever)
    async with play(settings=Settings(logic="hard"), threads=True) as player:
        player.app.post_message(events.Key("space", " "))
        await player.until(lambda: "Searching for a board that needs hard logic" in player.text)
        await player.keys("escape")
        await player.until(lambda: isinstance(player.app.screen, GameScreen))
        await player.settle()
        assert (player.state, "Searching" in player.text) == ("ready", False)


async def test_where_no_board_is_found_the_game_waits_and_says_why(play):
    async with play(settings=Settings(9, 9, 10, 1, three_bv=(80, 90))) as player:
        await player.click("5E")
        assert (player.state, "cannot be 80-90" in player.text) == ("ready", True)


@pytest.mark.parametrize(("key", "level"), [("1", "beginner"), ("2", "intermediate"), ("3", "expert")])
async def test_a_digit_chooses_a_level_under_the_same_rules(play, key, level):
    async with play(settings=Settings(5, 5, 3, 1, fair=True, three_bv=(2, 4))) as player:
        await player.keys(key)
        settings = player.session.game.settings
        assert (settings.level, settings.fair, settings.three_bv) == (level, True, None)
        assert player.session.origin == "fresh"
    assert load_choice(data_folder()).settings.level == level


async def test_a_digit_leaves_a_game_under_way_alone_until_it_ends(play):
    async with play("*..*", "....", "*..*") as player:
        await player.click("1B")
        await player.keys("3")
        assert (player.state, "A game is under way" in player.text) == ("playing", True)
        await player.click("1A")
        await player.keys("3")
        assert player.session.game.settings.level == "expert"


@pytest.mark.parametrize(
    ("option", "fields", "line", "fault"),
    [
        ("Any", {"three_bv": "500"}, "3BV", "from 1 to 71 on this board"),
        ("Hard", {"rows": "100", "columns": "100"}, "Rows", "at most 16 for hard logic"),
        ("Basic", {"mines": "78"}, "Mines", "at most 77 for no guessing"),
    ],
)
async def test_the_dialog_refuses_a_board_that_cannot_be_dealt(play, option, fields, line, fault):
    async with play(settings=Settings()) as player:
        await player.keys("n")
        await player.click_on("More: logic")
        await player.click_on(option)
        await fill(player, **fields)
        await player.keys("enter")
        assert fault in line_of(player, line)


async def test_the_dialog_says_what_a_grade_means(play):
    async with play(settings=Settings()) as player:
        await player.keys("n")
        await player.click_on("More: logic")
        await player.click_on("Patterns")
        assert "two numbers together" in line_of(player, "Logic needed")


async def test_another_level_drops_the_last_range_of_3bv(play):
    async with play(settings=Settings()) as player:
        await player.keys("n")
        await player.click_on("More: logic")
        await fill(player, three_bv="22-25")
        await player.keys("enter", "n")
        await player.click_on("Expert")
        await player.keys("enter")
        settings = player.session.game.settings
        assert (settings.level, settings.three_bv) == ("expert", None)


async def test_evil_is_whole_in_the_usual_window(play):
    async with play(settings=Settings(20, 30, 130, 1)) as player:
        board = player.app.screen.board
        assert board.view.whole
        await player.click("10O")
        assert (board.view.whole, board.minimap_lines, "Playing" in player.status) == (True, [], True)
        await player.resize(80, 23)
        assert board.view.whole
        await player.resize(80, 22)
        assert not board.view.whole
        await player.resize(80, 24)
        assert board.view.whole


async def test_tab_finds_the_cells_that_flags_wall_off(play):
    async with play("..*.", "..*.") as player:
        await player.click("1A")
        await player.right_click("1C", "2C")
        await player.keys("tab")
        assert player.cursor == "1D"
