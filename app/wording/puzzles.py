"""What the puzzles say, on the screen and in both line modes."""

from app.wording.grades import grade_name
from app.wording.numbers import counted
from core.coach.drills.drill import Grade
from core.coach.puzzle import Puzzle

RULE = "Reveal every safe cell. You never need to guess, and guesses are refused."
ALL_SOLVED = "You have solved them all."
ENOUGH_TO_GO_ON = "That is enough puzzles for this chapter."

_IDEAS = {
    Grade.ONE_NUMBER: "One number at a time is all it takes.",
    Grade.ONE_ONE: "Look for a 1-1. First subtract the mines you know from each number.",
    Grade.ONE_TWO: "Look for a 1-2. First subtract the mines you know from each number.",
    Grade.ONE_TWO_ONE: "Look for a 1-2-1. First subtract the mines you know from each number.",
    Grade.ONE_TWO_TWO_ONE: "Look for a 1-2-2-1. First subtract the mines you know from each number.",
    Grade.TWO_NUMBERS: "Compare two numbers that share cells. They need not be side by side.",
    Grade.CHAIN: "When two numbers are not enough, try three or more together.",
    Grade.MINE_COUNT: "When the numbers run out, count the mines that are left.",
}


def title(puzzle: Puzzle) -> str:
    return f"Puzzle {puzzle.number}: {grade_name(puzzle.chapter)}"


def idea(puzzle: Puzzle) -> str:
    """Return a sentence on what the puzzle's chapter is about."""
    return _IDEAS[puzzle.chapter]


def solved(slips: int, hints: int) -> str:
    """Return the sentence for a puzzle that has just been cleared.

    >>> solved(0, 0), solved(2, 1)
    ('Solved, without a slip or a hint!', 'Solved, with 2 slips and 1 hint.')
    """
    costs = [counted(count, noun) for count, noun in ((slips, "slip"), (hints, "hint")) if count]
    if not costs:
        return "Solved, without a slip or a hint!"
    return f"Solved, with {' and '.join(costs)}."
