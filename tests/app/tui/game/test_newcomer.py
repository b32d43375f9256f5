"""A first five minutes: the offer of lessons, results without jargon, and the help's terms."""

import re

import pytest

from app.store.experience import FIRST_GAMES
from app.wording.glossary import GLOSSARY
from core import Settings
from core.coach.judgement import MISTAKES, Verdict
from tests.support.saved_games import WIN, store
from tests.support.steps import take_steps

OFFER = "New to Minesweeper? d starts five short lessons."
T = ("*..*", "....", "....")
TERMS = {term for terms in GLOSSARY.values() for term in terms}
JARGON = re.compile("3BV|Efficiency|efficiency|Heading for|no-flag")


async def test_the_first_launch_offers_the_lessons_until_one_is_answered(play, newcomer):
    async with play() as player:
        assert OFFER in player.text
        await player.click_on("five short lessons")
        await player.until("Mines are hidden")
        await player.keys("escape")
        assert OFFER in player.text
        await player.keys("d")
        await player.until("Mines are hidden")
        await player.keys("tab")
        await player.until("Lesson 1 of 5")
        await player.keys("i", "i", "escape")
        assert OFFER not in player.text
    async with play() as player:
        assert OFFER not in player.text


async def test_the_first_click_plays_and_ends_the_offer(play, newcomer):
    async with play(settings=Settings(seed=5)) as player:
        await player.click("5E")
        assert (player.state, OFFER in player.text) == ("playing", False)
        await player.keys("r")
        assert OFFER not in player.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (80, 20), (60, 16), (40, 12)])
@pytest.mark.parametrize("board", [(9, 9, 10), (16, 30, 99)])
async def test_the_offer_takes_no_room_from_the_board(play, newcomer, home, size, board):
    async def cell_and_view():
        async with play(settings=Settings(*board, seed=1), size=size) as player:
            view = player.app.page.board.view
            return view.cell, view.whole, "New to" in player.text

    *first, offered = await cell_and_view()
    (home / "games").mkdir(parents=True)
    assert await cell_and_view() == (*first, False)
    assert offered or size[1] < 24


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_the_first_results_leave_out_the_jargon_and_later_ones_have_it(play, newcomer, size):
    async with play(*T, size=size) as player:
        for game in range(FIRST_GAMES):
            await player.click("3A", "1A" if game % 2 else "1B", "1C")
            assert not JARGON.search(player.text)
            assert re.search(r"Cleared\s80%" if game % 2 else r"Clicks\s3|wins|best|ranked", player.text)
            await player.keys("R")
        await player.click("3A", "1A")
        assert "3BV" in player.text


async def test_a_first_win_celebrates_only_plain_bests(play, newcomer, monkeypatch):
    monkeypatch.setattr("app.play.new_records.draw_seed", lambda: 2)
    async with play(settings=Settings()) as player:
        for seconds in (9, 3):
            await player.keys("r")
            await player.click("3C")
            player.clock.now += seconds
            layout = player.session.game.layout
            for cell in list(player.snapshot.cells_showing("#")):
                if not layout.is_mine(cell) and player.snapshot[cell] == "#":
                    await player.click(cell)
            assert (player.state, JARGON.search(player.text)) == ("won", None)
        assert "New best time" in player.text


async def test_a_first_review_leaves_out_the_jargon_and_a_later_one_has_it(play, newcomer):
    async def review_text():
        async with play(settings=Settings(seed=5), size=(100, 50)) as player:
            await take_steps(player, "5E sweep v")
            replay = player.text
            await player.keys("v")
            assert "Every click changed the board" in player.text
            return replay + player.text

    jargon = ["3BV", "ZiNi", "hindsight", "fewest"]
    first = await review_text()
    assert [word for word in jargon if word in first] == []
    for minute in range(FIRST_GAMES):
        store(WIN, minute=minute)
    later = await review_text()
    assert [word for word in jargon if word in later] == jargon


async def test_the_summary_of_a_first_loss_says_how_much_was_cleared(play, newcomer):
    async with play(*T) as player:
        await take_steps(player, "3A 1A v v")
        assert "Cleared 80%, Clicks 2" in player.text


async def test_t_in_the_help_goes_to_the_terms(play):
    async with play(*T) as player:
        await player.keys("question_mark")
        assert "Opening" not in player.text
        await player.keys("t")
        assert "An area with no mines beside it" in player.text


async def test_the_help_defines_every_option_of_the_two_dialogs(play):
    async with play(*T) as player:
        for key in ("n", "comma"):
            await player.keys(key)
            names = {str(label.content) for label in player.app.screen.query(".name")}
            assert len(names) > 10
            assert names - TERMS <= {"Rows", "Columns", "Mines"}
            await player.keys("escape")


def test_the_help_defines_every_verdict_that_is_no_plain_word():
    assert {verdict.value.capitalize() for verdict in (*MISTAKES, Verdict.FORCED_GUESS)} <= TERMS


async def test_a_low_window_offers_the_lessons_in_its_key_bar(play, newcomer):
    async with play(size=(40, 12)) as player:
        await player.click_on("d Lessons")
        await player.until("Mines are hidden")
        await player.keys("tab", "i", "i", "escape")
        assert "Lessons" not in player.text


async def test_a_lesson_does_not_offer_the_clock_but_a_drill_does(play, newcomer):
    async with play() as player:
        await player.keys("d")
        await player.until("Mines are hidden")
        await player.keys("tab")
        await player.until("Lesson 1 of 5")
        assert "Clock" not in player.text
        await player.keys("d")
        await player.click_on("One number")
        await player.until("Step 1 of")
        await player.keys("tab")
        await player.until("c Clock")
