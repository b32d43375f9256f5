"""Every puzzle keeps its promises, by the word of the oracle."""

from hashlib import sha256

import pytest

from app.store.puzzles import all_puzzles
from tests.puzzles.__main__ import make
from tests.support import oracle

PUZZLES = all_puzzles()


def line_of(puzzle):
    return f"{puzzle.number} {'/'.join(puzzle.rows)} {puzzle.chapter.value}"


def test_a_number_stands_for_the_same_puzzle_for_ever():
    """Add puzzles after these, and never change one."""
    released = "\n".join(map(line_of, PUZZLES[:105]))
    assert sha256(released.encode()).hexdigest()[:16] == "2e5e4ec3c8e5d4f9"


def test_the_puzzles_are_numbered_in_the_order_of_the_chapters():
    assert [puzzle.number for puzzle in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    chapters = [puzzle.chapter.value for puzzle in PUZZLES]
    assert chapters == sorted(chapters, key=oracle.IDEAS.index) and set(chapters) == set(oracle.IDEAS)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.number)
def test_logic_clears_it_with_its_chapters_idea_and_no_later_one(puzzle):
    position = puzzle.position.rows
    layout = puzzle.layout.rows
    assert puzzle.new_game().snapshot.rows == position
    used = oracle.ideas_needed(position, layout)
    assert used is not None, "it needs a guess"
    chapter = puzzle.chapter.value
    assert max(used, key=oracle.IDEAS.index) == chapter
    numbers = [each.number for each in PUZZLES if each.chapter is puzzle.chapter]
    if puzzle.number in numbers[len(numbers) // 2 :]:
        assert used["chain" if chapter == "mine count" else chapter] >= 3


@pytest.mark.parametrize(
    ("position", "layout", "hardest"),
    [
        ("##/11/00", "*./../..", None),
        ("###/111/000", ".*./.../...", "1-1"),
        ("###/121/000", "*.*/.../...", "1-2-1"),
        ("#1##", "*...", "mine count"),
    ],
)
def test_the_oracle_tells_the_ideas_apart(position, layout, hardest):
    used = oracle.ideas_needed(position.split("/"), layout.split("/"))
    assert (used and max(used, key=oracle.IDEAS.index)) == hardest


@pytest.mark.parametrize("number", [1, 17, 59, 81])
def test_the_tool_makes_the_same_puzzle_again(number):
    assert make(number) == line_of(PUZZLES[number - 1])
