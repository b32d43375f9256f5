from contextlib import asynccontextmanager

import pytest

from app.store.puzzles import all_puzzles
from tests.support.player import MIDDLE
from tests.support.puzzles import mark_solved, solution

# Puzzle 7. One of 5A and 5B is a mine, and nothing tells yet that it is 5B.
START = ["###11", "11###", "1#222", "2###1", "###11"]


@pytest.fixture
def solve(play):
    """Opens puzzle 7, the first that is unsolved."""
    mark_solved(range(1, 7))

    @asynccontextmanager
    async def start():
        async with play() as player:
            await player.keys("P")
            yield player

    return start


async def test_a_puzzle_starts_partly_open_and_has_no_clock(solve):
    async with solve() as player:
        assert player.board == START
        assert player.status == "Puzzle 7 1-1 4 mines left ▶·········"
        assert "Look for a 1-1." in player.text


async def test_a_lucky_guess_opens_nothing_and_is_shown_as_a_mine(solve):
    async with solve() as player:
        await player.use_terminal()
        await player.click("5A")
        assert player.board == ["###11", "11##*", "1*222", "2##*1", "X##11"]
        assert "5A is not proven safe" in player.text and "1 slip" in player.status
        await player.click("1C")  # this only brings the board back
        assert player.board == START and "not proven" not in player.text
        await player.click("4C")
        assert player.board[3] == "2#3#1"


async def test_a_chord_on_a_flag_that_is_right_but_unproven_opens_nothing(solve):
    async with solve() as player:
        await player.right_click("3B", "5B")
        await player.click("4A")
        assert "5A is not proven safe" in player.text
        await player.keys("escape")
        assert player.board[3:] == ["2###1", "#F#11"]


async def test_the_mouse_alone_solves_a_puzzle_goes_on_and_leaves(solve):
    async with solve() as player:
        await player.click(*solution(7))
        assert "Solved, without a slip or a hint!" in player.text and "opens Puzzle 8" in player.text
        await player.click_on("Next puzzle")
        assert "Puzzle 8" in player.status
        await player.click_on("Previous")
        assert "Puzzle 7 1-1 solved" in player.status and player.board == START
        await player.click_on("Back")
        assert player.app.screen is player.app.game_screen


async def test_a_chapters_third_puzzle_leads_back_to_the_course(solve):
    mark_solved([8, 9])
    async with solve() as player:
        await player.click(*solution(7))
        assert "That is enough puzzles for this chapter." in player.text
        await player.click_on("goes on with the course")
        await player.until("✓ Puzzles 3/10")


async def test_hints_and_keys_alone_solve_a_puzzle(solve):
    async with solve() as player:
        for _ in solution(7):
            if not player.snapshot.over:
                await player.keys("i", "i", "i", "tab", "space")
        assert "Solved, with" in player.text and "hints." in player.text and "slip" not in player.text
        await player.keys("space")
        assert "Puzzle 8" in player.status


async def test_a_puzzle_comes_back_as_it_was_left_until_it_is_started_again(solve):
    async with solve() as player:
        await player.click("5A", "5A", "4C")
        await player.right_click("4D")
        await player.click_at("5B", button=MIDDLE)
    async with solve() as player:
        assert player.board[3] == "2#3F1" and player.drawn("5B") == "m" and "1 slip" in player.status
        await player.keys("R")
        assert player.board[3] == "2#3F1" and "Press R once more" in player.text
        await player.keys("R")
        assert player.board == START and player.drawn("5B") != "m" and "slip" not in player.status


async def test_a_solved_puzzle_is_passed_over_and_is_no_game(solve, home):
    async with solve() as player:
        await player.click(*solution(7))
    async with solve() as player:
        assert "Puzzle 8" in player.status
    assert not (home / "games").exists()


async def test_the_last_one_to_be_solved_says_so(solve):
    mark_solved(range(8, len(all_puzzles()) + 1))
    async with solve() as player:
        await player.click(*solution(7))
        assert "You have solved them all." in player.text and "Next puzzle" not in player.text


async def test_the_largest_puzzle_keeps_its_large_cells_at_80_by_24(play):
    largest = max(all_puzzles(), key=lambda puzzle: puzzle.layout.grid.area)
    async with play(page=lambda app: app.navigator.puzzle_screen(largest.number)) as player:
        view = player.app.page.board.view
        assert view.whole and view.cell == (4, 2)
