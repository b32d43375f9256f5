import os
import re
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from app.tui.board.renderer import highlights_of
from app.tui.drills.screen import DrillScreen
from core.coach.drills.drill import Grade
from core.coach.drills.lessons import LESSONS
from core.grid import Cell
from tests.support.coached_games import saved, scripted
from tests.support.course import cells, pass_lessons, see_the_examples, stored
from tests.support.saved_games import BEGUN, NOON, store


@pytest.fixture
def drill(play):
    @asynccontextmanager
    async def start(course="coach", **options):
        def page(app):
            return DrillScreen(app.context, app.in_play, seed=1, course=course)

        see_the_examples()
        async with play(page=page, **options) as player:
            await player.until(lambda: player.app.page.training.round)
            await player.settle()
            yield player

    return start


async def walk_to(player, name):
    goal, cursor = player.region_of(name), player.region_of(player.cursor)
    down, across = (goal.y - cursor.y) // goal.height, (goal.x - cursor.x) // goal.width
    await player.keys(*"j" * down, *"k" * -down, *"l" * across, *"h" * -across)


async def test_a_newcomer_learns_the_rules_by_mouse(drill):
    async with drill() as player:
        assert "A number counts the mines in the eight cells around it" in player.text
        for number in range(1, len(LESSONS) + 1):
            assert f"Lesson {number} of 5" in player.text
            if number in (1, 3):
                await player.right_click(cell := cells(player, "mined")[0])
                assert player.drawn(cell) == "⚑"
            elif number == 4:
                await player.click((safe := cells(player, "safe"))[0])
                assert "choose the number" in player.text
                await player.click(re.search(r"The 1 at (\w+) has its flag", player.text)[1])
                assert sorted(player.app.page.board.snapshot[Cell.parse(cell)] for cell in safe) == list(
                    "112"
                )
                assert "One chord revealed 3 cells" in player.text
            else:
                await player.click(cell := cells(player, "safe")[0])
                assert player.drawn(cell) == "✓"
            assert "Right." in player.text and f"{number} of {number} right" in player.status
            if number == len(LESSONS):
                assert "You know the rules!" in player.text
            await player.click_on("Go on" if number == len(LESSONS) else "Next")
        await player.until("Next: The rules, game")
    assert stored().grades[Grade.RULES].passed


async def test_each_lessons_hint_names_the_move_that_passes_it(drill):
    async with drill() as player:
        for _ in LESSONS:
            await player.click_on("Hint")
            verb, cell = re.search(r"([Ff]lag|[Rr]eveal|choose the 1 at) (\d[A-Z])", player.text).groups()
            await (player.right_click if verb == "Flag" else player.click)(cell)
            assert "Right, with a hint." in player.text
            await player.keys("space")


async def test_a_chosen_grade_is_played_by_keys_alone(drill):
    async with drill(Grade.ONE_TWO_ONE) as player:
        assert "1-2-1" in player.status and "mines face the 1s" in player.text
        await walk_to(player, cell := cells(player, "mined")[0])
        await player.keys("f")
        assert "Right." in player.text and player.drawn(cell) == "⚑"
        await player.keys("space", "space")
        assert "Right." not in player.text and "1 of 1 right" in player.status
        await walk_to(player, cells(player, "safe")[0])
        await player.keys("enter", "d")
        await player.until("Drills ●●···")
        assert "2 right of 2" in player.text


async def test_a_guess_opens_nothing_and_gets_a_layout_with_a_mine_there_and_then_the_answer(drill):
    async with drill(Grade.ONE_ONE) as player:
        asked = player.app.page.board.snapshot
        await player.click(cell := cells(player, "unproven")[0])
        assert f"A guess: {cell} has a" in player.text and "still fit every number" in player.text
        shown = player.app.page.board.snapshot
        mines = {mine for symbol in "*XF" for mine in shown.cells_showing(symbol)}
        assert Cell.parse(cell) in mines and len(mines) == asked.mines
        for number in (cell for digit in "012345678" for cell in shown.cells_showing(digit)):
            assert asked[number] == str(len(mines.intersection(shown.grid.around(number))))
        await player.click_on("Answer")
        assert "A 1-1:" in player.text and player.app.page.board.snapshot == asked
        assert "comes back tomorrow" in player.text and "0 of 1 right" in player.status


async def test_a_guessed_flag_gets_a_layout_with_no_mine_there(drill):
    async with drill(Grade.ONE_ONE) as player:
        asked = player.app.page.board.snapshot
        await player.right_click(cell := cells(player, "unproven")[0])
        assert f"{cell} need not be a mine" in player.text
        shown = player.app.page.board.snapshot
        assert shown[Cell.parse(cell)] == "W"
        assert sum(map("".join(shown.rows).count, "*F")) == asked.mines
        await player.click_on("Answer")
        assert "A 1-1:" in player.text and player.app.page.board.snapshot == asked


async def test_a_wrong_answer_is_put_right_once(drill):
    async with drill(Grade.CHAIN) as player:
        await player.right_click(cell := cells(player, "safe")[0])
        assert f"No: {cell} is safe." in player.text and "A chain of numbers shows it." in player.text
        assert player.text.count(f"{cell} is safe") == 1


async def test_a_flag_does_not_pass_the_lesson_on_revealing(drill):
    pass_lessons(4)
    async with drill() as player:
        await player.right_click(mine := cells(player, "mined")[0])
        assert "True. Now find a safe cell, and reveal it." in player.text
        assert player.drawn(mine) == "⚑" and stored().answers == 4
        await player.click(cells(player, "safe")[0])
        assert "Right. You know the rules!" in player.text


async def test_a_wrong_answer_is_shown_with_the_proof_against_it(drill):
    async with drill() as player:
        await player.click(cell := cells(player, "mined")[0])
        assert f"No: {cell} is a mine." in player.text and player.drawn(cell) == "☠"
        await player.keys("space")
        await player.right_click(cells(player, "mined")[0])
        await player.keys("space")
        await player.right_click(cell := cells(player, "safe")[0])
        assert f"No: {cell} is safe." in player.text and player.drawn(cell) == "✗"
        assert "already has its mine" in player.text


async def test_a_double_click_does_not_skip_the_proof_but_a_later_click_goes_on(drill):
    async with drill() as player:
        await player.click(*cells(player, "mined")[:1] * 2)
        assert "No:" in player.text
        player.clock.now += 1
        await player.click("1A")
        assert "Lesson 1" in player.text and stored().answers == 1


async def test_flag_mode_and_chords_answer_too(drill):
    async with drill() as player:
        await player.click_on("mines left")
        await player.click(cells(player, "mined")[0])
        await player.keys("space")
        await player.click(str(player.app.page.training.round.question.proof.numbers[0]))
        assert "2 of 2 right" in player.status


async def test_a_click_on_a_number_shows_what_it_touches(drill):
    async with drill() as player:
        await player.click(two := str(next(player.app.page.board.snapshot.cells_showing("2"))))
        assert f"The 2 at {two} touches 4 covered cells." in player.text
        assert stored().answers == 0


async def test_a_hint_points_and_then_shows_and_the_drill_comes_back(drill):
    async with drill(Grade.ONE_TWO) as player:
        await player.click_on("Hint")
        await player.click(cells(player, "safe")[0])
        assert "Right, with a hint." in player.text
        await player.keys("space", "i", "i")
        assert "Here is an answer." in player.text and "0 of 2 right" in player.status
    assert len(stored().cards) == 2


async def test_a_mistake_in_a_game_is_the_first_drill_behind_the_key(play):
    async with play("*....", "..*..", ".....", ".....") as player:
        await player.click("4A", "2C")
        await player.until("had to be a mine")
        await player.keys("d")
        await player.until("Step 1 of")
        await player.click_on("Skip")
        await player.until(lambda: player.app.page.training.round.drill.is_own)
        await player.keys("escape")
        assert player.state == "lost" and player.app.page is player.app.game_screen


async def test_abandoned_games_do_not_keep_a_mistake_out_of_the_drills(play, monkeypatch):
    monkeypatch.setattr("app.play.drills.picker._RECENT_GAMES", 1)
    async with play("*....", "..*..", ".....", ".....") as player:
        await player.click("4A", "2C")
        store(BEGUN, minute=(datetime.now(UTC) - NOON) // timedelta(minutes=1) + 5)
        await player.keys("d")
        await player.until(lambda: player.app.page.training.round)
        assert player.app.page.training.round.drill.is_own


async def test_a_game_in_play_is_not_given_away_and_a_winner_skips_the_rules(drill):
    saved(scripted("*..", "1C"))
    saved(scripted("..*..", "1B", "1A"))
    async with drill() as player:
        assert "One number" in player.status
        await player.keys("d")
        await player.click_on("Your mistakes")
        await player.until("Your games have no more mistakes to practise today.")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
@pytest.mark.parametrize("grade", [Grade.RULES, Grade.ONE_TWO, Grade.MINE_COUNT])
async def test_the_board_and_its_words_fit(drill, size, grade):
    async with drill(grade, size=size, glyphs="ascii") as player:
        board = player.app.page.board
        for key in ("i", "i", "space") * 2:
            assert "…" not in "".join(span.text for line in player.app.page.panel._lines for span in line)
            assert player.text.isascii()
            if size == (80, 24):
                assert board.view.shown == board.snapshot.grid and player.app.page.panel.size.height == 5
            await player.keys(key)


async def test_the_screen_answers_while_the_job_thread_is_busy(drill):
    async with drill(threads=True) as player:
        release = Event()
        player.app.jobs.start(lambda _: release.wait(20), lambda _: None)
        await player.right_click(cells(player, "mined")[0])
        assert "Right." in player.text and stored().answers == 1
        await player.keys("space", "space", "f", "i")
        assert "Finding a position" in player.text
        release.set()
        await player.until("Lesson 2")


async def answer_after(player, seconds, wanted="safe"):
    """Reveal a safe cell or flag a mine, whichever there is. With `unproven`, guess."""
    player.clock.now += seconds
    if found := cells(player, wanted):
        await player.click(found[0])
    else:
        await player.right_click(cells(player, "mined")[0])


async def test_a_minute_against_the_clock_keeps_the_pace_and_the_best(drill):
    async with drill(Grade.ONE_TWO) as player:
        await answer_after(player, 30)  # at leisure, which is no part of the pace
        await player.click_on("Clock")
        player.clock.now += 100
        assert "How many can you get right in 60 seconds?" in player.text
        await player.click_on("Start")
        assert "1:00" in player.status and "A 1 beside a 2" not in player.text
        for seconds in (2, 3, 7):
            await answer_after(player, seconds)
        assert "Right, in 7.0 s." in player.text and "0:48" in player.status and "3 right" in player.status
        player.clock.now += 48
        await player.until("3 right, 0 missed. Your first score. 1-2: 3.0 s")
        await player.keys("space")
        assert "3 right, 0 missed." in player.text  # that key was meant for the last drill
        player.clock.now += 2
        await player.keys("space")
        await answer_after(player, 1)
        await answer_after(player, 59.5)  # too late
        assert "1 right, 0 missed. Your best is 3. 1-2: 1.0 s (was 3.0 s)" in player.text
        await player.keys("d")
        await player.until("Next: 1-2, puzzles")
        await player.keys("left")
        assert (
            "5 right of 5, usually in 3.0 s. Your pace against the clock is 2.5 s, and your best minute 3."
            in player.text
        )
    assert (stored().grades[Grade.ONE_TWO].pace_ms, stored().best_sprints) == (2500, {Grade.ONE_TWO: 3})


async def test_a_miss_costs_five_seconds_and_its_proof_none(drill):
    async with drill(Grade.ONE_ONE) as player:
        await player.keys("c", "space")
        await answer_after(player, 2, "unproven")
        assert "That costs 5 s." in player.text and "still fit every number" in player.text
        player.clock.now += 100
        await player.keys("space")
        assert "0:53" in player.status
        await answer_after(player, 50, "unproven")
        assert "A guess" in player.text and "0:00" in player.status
        await player.keys("space")
        assert "0 right, 2 missed." in player.text
    assert stored().grades[Grade.ONE_ONE].pace_ms is None and len(stored().cards) == 2


@pytest.mark.parametrize(("size", "cell"), [((80, 24), (2, 1)), ((130, 40), (4, 2))])
async def test_timed_drills_have_a_games_cells_and_stay_in_place(drill, size, cell):
    corners = set()
    grids = set()
    async with drill(Grade.ONE_TWO, size=size) as player:
        await player.keys("c", "space")
        for _ in range(5):
            corners.add(player.region_of("1A"))
            grids.add(player.snapshot.grid)
            await answer_after(player, 1)
    assert len(grids) > 1 and [corner.size for corner in corners] == [cell]


async def test_a_double_click_does_not_answer_the_next_timed_drill(drill):
    async with drill(Grade.ONE_ONE) as player:
        await player.keys("c", "space")
        await answer_after(player, 1)
        await answer_after(player, 0.1, "unproven")
        assert stored().answers == 1


@pytest.mark.parametrize("keys", ["", "c space"])
async def test_no_drill_is_timed_behind_a_dialog(drill, keys):
    async with drill(Grade.ONE_ONE) as player:
        await player.keys(*keys.split())
        player.clock.now += 1
        await player.keys("?")
        assert bool(player.app.page.board.overlay.curtain) == bool(keys)
        player.clock.now += 100
        await player.keys("escape")
        await answer_after(player, 1)
    assert stored().grades[Grade.ONE_ONE].usual_ms == 2000


async def test_a_minute_that_is_left_sets_no_best_and_a_newcomer_gets_no_lesson_in_it(drill):
    async with drill() as player:
        await player.keys("c", "space")
        assert "Mixed" in player.status and "Lesson" not in player.text
        await answer_after(player, 1)
        await player.keys("c")
        assert "Lesson 1" in player.text
    assert stored().grades[Grade.ONE_NUMBER].pace_ms == 1000 and not stored().best_sprints


async def test_the_clock_waits_while_the_next_drill_is_made(drill):
    async with drill(Grade.ONE_ONE, threads=True) as player:
        await player.keys("c")
        await player.until(lambda: player.app.page._next_round)
        release = Event()
        player.app.jobs.start(lambda _: release.wait(20), lambda _: None)
        await player.keys("space")
        await answer_after(player, 1)
        player.clock.now += 100
        release.set()
        await player.until("Next one.")
        assert "0:59" in player.status


def test_without_a_terminal_the_command_says_so(sapper):
    status, _, err = sapper("drill")
    assert status == 1 and "needs a terminal" in err


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_command_drills_in_a_real_terminal():
    from tests.support.terminal import Terminal

    with Terminal([sys.executable, "-m", "app", "drill", "--ascii"], size=(80, 24)) as terminal:
        terminal.wait_for("Step 1 of", timeout=30)
        terminal.type("\t")
        terminal.wait_for("Lesson 1 of 5", timeout=30)
        terminal.type("ii")
        terminal.wait_for("Here is an answer.")
        terminal.type("q")
        assert terminal.wait_for_exit() == 0
    assert stored().answers == 1


async def test_a_chain_is_walked_after_the_answer_and_the_next_drill_starts_afresh(drill):
    async with drill(Grade.CHAIN) as player:
        await player.keys("i", "i")
        page = player.app.page
        count = page.stepper.step_count
        assert count > 1
        for step in range(1, count + 1):
            await player.keys("i")
            assert f"Step {step} of {count}" in player.text
            assert page.board.overlay.highlights == highlights_of(page.stepper.shown)
        await player.keys("space")
        await player.until(lambda: page.training.round and not page.training.round.over)
        assert "Step " not in player.text


@pytest.mark.parametrize("either", [0, 1])
async def test_a_lesson_is_explained_by_the_number_that_it_spoke_of(drill, either):
    async with drill() as player:
        await player.right_click(cells(player, "mined")[0])
        await player.click_on("Next")
        await player.click(cells(player, "safe")[0])
        await player.click_on("Next")
        number = re.search(r"Corners touch too. (The 2 at \w+)", player.text)[1]
        await player.right_click(cells(player, "mined")[either])
        assert f"{number} touches just 2 covered cells" in player.app.page.stepper.shown.text
