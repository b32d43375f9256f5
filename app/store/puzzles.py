"""The puzzles that come with Sapper. `python -m tests.puzzles` made their file."""

from functools import cache
from pathlib import Path

from core.coach.drills.drill import Grade
from core.coach.puzzle import Puzzle, parse_puzzles
from core.errors import Malformed, quoted

PUZZLES_TO_GO_ON = 3  # of a chapter's, before the course points past them


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """Return every puzzle, in the order of their numbers, which run from 1."""
    return parse_puzzles(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8"))


def puzzles_in(chapter: Grade) -> list[Puzzle]:
    """Return a chapter's puzzles, the easiest first. The rules and guessing have none."""
    return [puzzle for puzzle in all_puzzles() if puzzle.chapter is chapter]


def find_puzzle(number: int | str) -> Puzzle:
    """Return the puzzle with this number, which may be as typed. Raises `Malformed`, with the right ones."""
    name = str(number).strip().removeprefix("#").lstrip("0")
    for puzzle in all_puzzles():
        if str(puzzle.number) == name:
            return puzzle
    chapters = filter(None, map(puzzles_in, Grade))
    ranges = [f"{each[0].number} to {each[-1].number} ({each[0].chapter.value})" for each in chapters]
    raise Malformed(f"{quoted(str(number))} is not a puzzle: choose from {', '.join(ranges)}")
