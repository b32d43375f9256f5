"""A screenshot on the analysis board."""

from contextlib import asynccontextmanager
from pathlib import Path
from threading import Event, current_thread

import pytest
from PIL import Image, ImageGrab
from textual import events

from app.screenshots import reader
from app.store.config.preferences import THEMES
from app.store.sources.loading import load
from app.tui.board.tile_art import draw_tile
from app.tui.board.tiles import Tile
from core import Cell
from tests.support.misreading import misread, save_boardless_picture, save_picture

CORNER = ("01##", "01##", "12##", "####")
BEGINNER = ("01#######", "01#######", "12#######", "F########", *["#########"] * 5)


async def drop(player, name="shot.png"):
    player.app.post_message(events.Paste(f"'{Path(name).absolute()}' "))
    await player.pilot.pause()
    await player.settle()


@pytest.fixture
def opened(play, monkeypatch):
    """Drops a misread picture on the game, and gives the player on the analysis board."""

    @asynccontextmanager
    async def begin(rows, preferences=None, **misreading):
        misread(monkeypatch, rows, **misreading)
        async with play(**preferences or {}) as player:
            await drop(player)
            await player.until(lambda: "Read " in player.text)
            yield player

    return begin


@pytest.fixture
def clipboard(monkeypatch):
    monkeypatch.delenv("SSH_CONNECTION", raising=False)

    def fill(content):
        def grab():
            if isinstance(content, Exception):
                raise content
            return content

        monkeypatch.setattr(ImageGrab, "grabclipboard", grab)

    return fill


def draft_of(player):
    return player.app.page.draft


@pytest.mark.parametrize("way", ["drop", "a drop", "V", "a ctrl+v", "a file V", "O s down enter"])
async def test_every_way_in_gives_the_position_and_its_answer(play, clipboard, way):
    shot = save_picture()
    clipboard(["shot.png"] if "file" in way else shot.image)
    async with play(threads=True) as player:
        for step in way.replace("file", "").split():
            await (drop(player) if step == "drop" else player.keys(step))
        await player.until(lambda: "Read 9×9" in player.text and " safe" in player.status)
        assert draft_of(player).rows == shot.rows and "total unknown" in player.status


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "no picture on the clipboard"),
        (NotImplementedError(), "needs xclip"),
        (ChildProcessError("xclip error: no display"), "no display"),
        ("over ssh", "over ssh"),
    ],
)
async def test_a_clipboard_that_gives_nothing_says_why(play, clipboard, monkeypatch, content, said):
    clipboard(content)
    if content == "over ssh":
        monkeypatch.setenv("SSH_CONNECTION", "1")
        monkeypatch.delenv("DISPLAY", raising=False)
    async with play() as player:
        await player.keys("V")
        assert said in player.text and player.app.page is player.app.game_screen


@pytest.fixture
def frozen_clipboard(monkeypatch):
    """Makes the clipboard hang, and gives the list of threads that wait for it."""
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    thawed = Event()
    waiting = []

    def grab():
        waiting.append(current_thread())
        thawed.wait()

    monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
    yield waiting
    thawed.set()


async def test_a_frozen_clipboard_holds_up_neither_other_work_nor_quitting(play, frozen_clipboard):
    async with play(threads=True) as player:
        await player.keys("V")
        await player.until(lambda: frozen_clipboard)
        done = []
        player.app.jobs.start(lambda _: "other work", done.append)
        await player.until(lambda: done)
        assert "Reading…" in player.text and frozen_clipboard[0].daemon


async def test_a_frozen_clipboard_is_given_up(play, frozen_clipboard, monkeypatch):
    monkeypatch.setattr("app.tui.terminal.clipboard._PICTURE_TIMEOUT_SECONDS", 0)
    async with play(threads=True) as player:
        await player.keys("V")
        await player.until(lambda: "does not answer" in player.text)


@pytest.mark.parametrize("preferences", [{}, {"glyphs": "ascii", "cell_size": "small"}])
async def test_a_doubtful_cell_is_marked_and_nothing_rests_on_it(opened, preferences):
    async with opened(CORNER, preferences, wrong={"2B": "2"}, doubtful="2B 4D") as player:
        for _ in ("the proof", "the odds"):
            assert (player.drawn("2B"), player.drawn("4D")) == ("2?", "?")
            assert "Nothing certain" in player.status and "2B" not in player.text
            assert "2 doubtful (?)" in player.text
            await player.keys("o")
        await player.keys("S", "enter")
        assert load("position.txt").view.rows[1] == "0###" and "are left covered" in player.text
        assert "Saved to" in player.text


@pytest.mark.parametrize("theme", THEMES)
def test_a_doubt_shows_in_every_themes_pictures(theme):
    for symbol in "02#F":
        sure, doubtful = (Tile(symbol, 0, highlight=highlight) for highlight in (None, "doubt"))
        assert draw_tile(sure, theme, 20, 20) != draw_tile(doubtful, theme, 20, 20)


async def test_the_doubtful_cells_are_checked_one_after_another_by_key(opened):
    async with opened(CORNER, wrong={"2B": "2"}, doubtful="2B 3A 4D") as player:
        await player.keys("v")
        assert "2B may be a 2" in player.text
        await player.keys("1", "enter")
        assert "3A may be a 1" in player.text
        await player.keys("s", "enter", "enter")
        assert player.app.screen is player.app.page
        assert draft_of(player).rows == CORNER and not draft_of(player).doubtful
        assert player.drawn("3C") == "✓"


async def test_a_whole_doubtful_group_is_corrected_by_mouse_and_undone_at_once(opened):
    wrong = dict.fromkeys(["1B", "2B", "3A"], "7")
    async with opened(CORNER, wrong=wrong, doubtful="1B 2B 3A") as player:
        await player.click_on("checks")
        await player.click_on("1  2  3")
        await player.click_on("Confirm")
        await player.until(lambda: player.app.screen is player.app.page)
        assert draft_of(player).rows[0][1] == draft_of(player).rows[2][0] != "7"
        assert not draft_of(player).doubtful
        await player.keys("u")
        assert len(draft_of(player).doubtful) == 3


async def test_correcting_a_cell_offers_its_look_alikes_and_keeps_other_edits(opened):
    async with opened(CORNER, wrong=dict.fromkeys(["1B", "2B", "3A"], "7")) as player:
        assert "Impossible" in player.status
        await player.right_click("4A")
        await player.keys("pageup", "right", "1")
        assert "does the same to 2 cells like it" in player.text.replace("\xa0", " ")
        await player.keys("a")
        assert draft_of(player).rows == (*CORNER[:3], "F###") and player.drawn("3C") == "✓"
        await player.keys("u")
        assert draft_of(player).rows == ("01##", "07##", "72##", "F###")


async def test_a_click_on_a_safe_cell_says_that_its_number_is_the_players_own(opened):
    async with opened(CORNER) as player:
        await player.click("3C")
        assert "You made 3C blank. u undoes" in player.text


async def test_a_new_move_is_not_offered_for_every_covered_cell(opened):
    async with opened(BEGINNER) as player:
        await player.right_click("9I")
        assert "You made 9I a flag. m sets 10 mines" in player.text
        await player.keys("2")
        assert "You made 9I a 2." in player.text and "like it" not in player.text


@pytest.mark.parametrize(("doubtful", "is_warned"), [("2B", True), ("4D", False)])
async def test_doubts_are_to_be_checked_before_a_guess(opened, doubtful, is_warned):
    async with opened(CORNER, doubtful=doubtful) as player:
        assert ("before you guess" in player.text) == is_warned


async def test_the_total_is_asked_for_before_a_guess_that_it_may_spare(opened):
    async with opened(("1###", "####", "####", "####")) as player:
        assert "may also prove a cell safe" in player.text
        await player.keys("m", "1", "enter")
        assert "12 safe" in player.status and "may also prove" not in player.text


async def test_a_cell_like_no_other_is_checked_with_no_choice_of_scope(opened):
    async with opened(CORNER, doubtful="3B 4D") as player:
        await player.keys("v")
        assert "3B may be a 2. 1 more to check." in player.text and "Apply to" not in player.text
        await player.keys("enter")
        assert "Apply to" in player.text and "more to check" not in player.text


async def test_a_piece_of_a_board_is_asked_for_its_edges_before_its_mines(opened):
    async with opened(CORNER, scene="bare") as player:
        assert "b sets the edges" in player.text and "m sets" not in player.text


async def test_a_count_of_flags_given_as_the_mines_left_is_questioned(opened):
    async with opened(BEGINNER) as player:
        await player.keys("b", "down", "down", "down", "1", "enter")
        assert "make 2, but 9 x 9 usually has 10" in player.text


async def test_one_key_gives_a_standard_total_and_closes_the_edges(opened):
    async with opened(BEGINNER, scene="bare") as player:
        assert "open all round" in player.status
        await player.keys("m")
        assert "total 10" in player.status and "walls all round" in player.status


async def test_the_mines_left_make_a_total_only_while_the_flags_are_sure(opened):
    async with opened((*CORNER[:3], "F###"), wrong={"4A": "#"}, doubtful="4A") as player:
        await player.keys("m", "2", "enter")
        assert "total unknown" in player.status and "may be a flag" in player.text
        await player.keys("v", "f", "enter")
        assert "total 3" in player.status
        await player.right_click("1C")
        assert "total unknown" in player.status and "Give the mines left again" in player.text


async def test_a_doubtful_flag_is_never_trusted(opened):
    async with opened(("01F#", "01##", "12##", "F###"), doubtful="1C") as player:
        await player.keys("F")
        assert draft_of(player).snapshot.position.rows == ("01##", "01##", "12##", "*###")
        await player.keys("v", "enter")
        assert draft_of(player).snapshot[Cell(0, 2)] == "F"


async def test_another_size_reads_the_picture_again(play, monkeypatch):
    shot = save_picture(size=(8, 10))
    with monkeypatch.context() as patch:
        misread(patch, CORNER, name="other.png")
        async with play() as player:
            await drop(player)
            await player.until(lambda: "Read 4×4" in player.text)
            patch.undo()
            await player.keys("b", "8", "down", "1", "0", "enter")
            assert draft_of(player).rows == shot.rows
            await player.keys("u")
            assert draft_of(player).rows == CORNER


@pytest.mark.parametrize("way", ["drop", "O"])
async def test_where_no_board_is_found_its_size_can_be_given(play, monkeypatch, way):
    shot = save_picture()
    wall = Image.open(save_boardless_picture()).convert("RGB")
    read = reader.read_screenshot
    monkeypatch.setattr(reader, "read_screenshot", lambda image, size: read(image if size else wall, size))
    async with play() as player:
        await (drop(player) if way == "drop" else player.keys("O", "s", "down", "enter"))
        await player.until(lambda: "No board was read" in player.text)
        await player.keys("9", "down", "9", "enter")
        await player.until(lambda: "Read 9×9" in player.text)
        assert draft_of(player).rows == shot.rows
