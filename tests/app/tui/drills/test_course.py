"""The course: its map, a chapter from start to end, the day's practice, and the ways in."""

import shutil
from datetime import date, timedelta
from itertools import chain

import pytest

from app.play.drills.course import ChapterStep, steps_of
from app.store.disk import data_folder
from app.store.puzzle_log import SolvedPuzzles
from app.store.puzzles import puzzles_in
from app.wording.examples import worked_example
from core import Settings
from core.budget import Budget
from core.coach.drills.chapter_games import chapter_games
from core.coach.drills.drill import Grade
from core.coach.drills.generated import generate_drill
from core.coach.drills.progress import PRACTICE_DRILLS, STREAK, Attempt
from core.coach.stretches.kind import StretchKind
from core.dealing.rng import Rng
from core.solver.probability import analyse
from tests.support import DATA
from tests.support.course import answer_rightly, log, pass_lessons
from tests.support.cut_off import cut_off

MONDAY = date(2027, 3, 1)


def the_map(app):
    return app.navigator.course_screen()


def one_number(seed):
    return generate_drill(Grade.ONE_NUMBER, Rng(seed), Budget())


@pytest.fixture
def set_today(monkeypatch):
    return lambda day: monkeypatch.setattr("app.play.calendar.today", lambda: day)


async def test_a_chapter_is_done_by_mouse_from_its_example_to_its_game(play, monkeypatch):
    monkeypatch.setattr("app.application._DOUBLE_CLICK_SECONDS", 0)  # a test clicks faster than a hand
    async with play(page=the_map) as player:
        await player.until("Next: The rules, example")
        await player.click_on("One number")
        await player.until("Step 1 of 4")
        for label in ("Next", "Step back", "Next", "Next", "Next", "Try it"):
            await player.click_on(label)
        for number in range(1, STREAK + 1):
            await answer_rightly(player)
            await player.click_on("Go on" if number == STREAK else "Next")
        await player.until("Next: One number, puzzles")
        await player.click_on("Open")
        await player.until("Puzzle 1")
        solved = SolvedPuzzles(data_folder(), pytest.fail)
        for puzzle in puzzles_in(Grade.ONE_NUMBER)[:3]:
            solved.add(puzzle)
        await player.click_on("Back")
        await player.until("Next: One number, game")
        await player.click_on("Open")
        await player.until("A guess loses.")
        while player.state == "playing":
            await player.click(str(analyse(player.snapshot.position).safe[0]))
        await player.until("you won the chapter's game!")
        await player.click_on("Go on")
        await player.until("Next: 1-1, example")
        assert "One number ✓" in player.text and "1 of 10 chapters done" in player.status


async def test_a_chapters_game_leads_to_another_of_its_games_until_one_is_won(play):
    first, second, *_ = chapter_games(Grade.ONE_NUMBER)
    async with play(settings=first) as player:
        await player.click(str(analyse(player.snapshot.position).mined[0]))
        assert player.state == "lost"
        await player.keys("r")
        assert player.session.game.settings == second
        while player.state == "playing":
            await player.click(str(analyse(player.snapshot.position).safe[0]))
        await player.until("you won the chapter's game!")
        await player.keys("r")
        assert player.state == "ready"


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_the_arrows_reach_every_item_of_the_map(play, size):
    async with play(page=the_map, size=size, glyphs="ascii") as player:
        await player.until("Next: The rules, example")
        reached = set()
        while (selected := player.app.page.map.selected) not in reached:
            reached.add(selected)
            assert "[" in player.text and "]" in player.text and player.text.isascii()
            await player.keys("right")
        assert reached == {"coach", "own", "timed", *StretchKind, *chain(*map(steps_of, Grade))}
        await player.keys("pageup", "down", "right")
        assert player.app.page.map.selected == ChapterStep(Grade.RULES, "drills")


@pytest.mark.parametrize("chapter", Grade)
async def test_an_example_is_stepped_through_before_the_first_drill(play, chapter):
    async with play(page=lambda app: app.navigator.drill_screen(course=chapter)) as player:
        steps = worked_example(chapter)
        for number, step in enumerate(steps, 1):
            await player.until(f"Step {number} of {len(steps)}")
            assert player.app.page.board.snapshot == step.snapshot and not cut_off(player)
            await player.keys("f", "space")
        assert player.status.startswith("Lessons" if chapter is Grade.RULES else "Drills")
        assert not player.app.page.training.answered


async def test_a_miss_is_reviewed_tomorrow_in_a_practice_that_ends(play, set_today):
    missed = one_number(0)
    pass_lessons()
    log(*[Attempt(one_number(1), True, 900, day=MONDAY)] * STREAK, Attempt(missed, False, 900, day=MONDAY))
    set_today(MONDAY)
    async with play() as player:
        await player.pilot.pause()
        assert "today" not in player.text.lower()
    set_today(MONDAY + timedelta(1))
    async with play() as player:
        await player.until("1 drill due today")
        await player.click_on("1 drill due today")
        await player.until("Next: Today's practice")
        await player.keys("space")
        await player.until(f"1 of {PRACTICE_DRILLS}")
        assert player.app.page.training.round.drill == missed
        for _ in range(PRACTICE_DRILLS):
            await answer_rightly(player)
            await player.keys("space")
        await player.until("Today's practice is done: 15 of 15 right. Come back tomorrow")
        assert player.status == "Today's practice"
        await player.keys("space")
        await player.until("Today's practice: done")
        await player.keys("escape")
        await player.until(lambda: "today" not in player.text.lower())


async def test_the_progress_of_an_earlier_release_is_on_the_map(play, home):
    home.mkdir(exist_ok=True)
    shutil.copy(DATA / "drills-1.jsonl", home / "drills.jsonl")
    async with play() as player:
        await player.until("2 drills due today")
        await player.keys("d")
        await player.until("The rules ✓ Example ✓ Lessons")
        assert "Drills ●····" in player.text and "Your mistakes (1)" in player.text


async def test_every_puzzle_is_two_clicks_from_the_map(play, monkeypatch):
    monkeypatch.setattr("app.application._DOUBLE_CLICK_SECONDS", 0)
    SolvedPuzzles(data_folder(), pytest.fail).add(puzzles_in(Grade.MINE_COUNT)[-1])
    opened = []
    async with play(page=the_map) as player:
        await player.until("Puzzles 1/25")
        for y in [y for y, line in enumerate(player.lines) if "Puzzles" in line]:
            await player.until("chapters done")
            item = (player.lines[y].index("Puzzles"), y)
            await player.click_at(item, item)
            await player.until("mines left")
            marks = player.lines[0].rstrip()
            for x in range(marks.index("▶"), len(marks)):
                await player.click_at((x, 0), (x, 0))
                opened.append(int(player.status.split()[1]))
            await player.click_on("Back")
    assert opened == list(range(1, 106))
    assert marks.endswith("·●")


async def test_stretches_open_from_the_map(play, home):
    home.mkdir(exist_ok=True)
    shutil.copy(DATA / "drills-3.jsonl", home / "drills.jsonl")
    async with play(page=the_map) as player:
        await player.until("Missed chords")
        await player.click_on("Missed chords")
        assert type(player.app.screen).__name__ == "StretchScreen"


async def test_an_expert_loss_offers_the_pattern_that_would_have_prevented_it(play):
    wall = ["." * 30] * 13
    async with play("." * 30, ".*" * 15, *wall, "." * 30) as player:
        await player.click("16A", "2B")
        await player.until("d Learn 1-1")
        assert all(command in player.lines[-1] for command in ("Retry", "Undo", "Copy", "Quit"))
        await player.click_on("Learn 1-1")
        await player.until("Step 1 of")
        assert "Example 1-1" in " ".join(player.status.split())


async def test_the_offer_of_a_chapter_is_the_only_tip_after_a_loss(play):
    async with play(settings=Settings(seed=1)) as player:
        await player.click("5E", "2B")
        await player.until("d Learn 1-2")
        assert all(command in player.lines[-1] for command in ("Why", "Retry", "Undo", "Quit"))
        assert "shows why" not in player.text


async def test_a_pattern_that_the_numbers_do_not_spell_is_said_to_need_its_mines_taken_off(play):
    async with play(settings=Settings(seed=1)) as player:
        await player.click("5E", "2B")
        await player.until("Subtract the known mines from the blue numbers to see a 1-2.")
        assert (player.board[2][2], player.board[3][2]) == ("2", "2")


async def test_bad_luck_offers_no_chapter(play):
    async with play("*.", "..", "..", "..") as player:
        await player.click("4A", "1A")
        await player.keys("d")
        await player.until("chapters done")


async def test_a_player_who_never_drilled_is_not_reminded(play):
    async with play(settings=Settings(seed=5)) as player:
        await player.pilot.pause()
        assert "today" not in player.text.lower()
