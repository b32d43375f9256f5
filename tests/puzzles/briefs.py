"""What each puzzle should be like. Within a chapter the board grows, and the idea is needed more often."""

from tests.puzzles.search import Brief
from tests.puzzles.solving import (
    CHAIN,
    MINE_COUNT,
    ONE_NUMBER,
    ONE_ONE,
    ONE_TWO,
    ONE_TWO_ONE,
    ONE_TWO_TWO_ONE,
    TWO_NUMBERS,
)


def _rising(count, first, last):
    """Return so many briefs, in even steps from the first to the last."""
    briefs = []
    for step in range(count):
        values = (start + (end - start) * step / (count - 1) for start, end in zip(first, last, strict=True))
        brief = Brief(*values)
        briefs.append(Brief(*map(round, brief))._replace(density=brief.density))
    return briefs


# Each brief is: chapter, rows, columns, density, uses, tries, and then chains and the longest of them.
# The count is used once: after it, the numbers themselves account for every mine that is left.
BRIEFS = [
    *_rising(6, Brief(ONE_NUMBER, 5, 5, 0.16, 2, 1000), Brief(ONE_NUMBER, 6, 8, 0.25, 9, 2000)),
    *_rising(10, Brief(ONE_ONE, 5, 5, 0.16, 1, 2000), Brief(ONE_ONE, 7, 10, 0.2, 8, 5000)),
    *_rising(10, Brief(ONE_TWO, 5, 5, 0.2, 1, 2000), Brief(ONE_TWO, 8, 10, 0.23, 7, 5000)),
    *_rising(8, Brief(ONE_TWO_ONE, 5, 6, 0.2, 1, 3000), Brief(ONE_TWO_ONE, 8, 11, 0.22, 5, 6000)),
    *_rising(8, Brief(ONE_TWO_TWO_ONE, 5, 6, 0.2, 1, 3000), Brief(ONE_TWO_TWO_ONE, 8, 12, 0.22, 4, 6000)),
    *_rising(16, Brief(TWO_NUMBERS, 5, 6, 0.24, 1, 2000), Brief(TWO_NUMBERS, 9, 13, 0.27, 12, 4000)),
    *_rising(22, Brief(CHAIN, 5, 6, 0.24, 1, 1500, 0, 3), Brief(CHAIN, 9, 13, 0.29, 11, 2500, 0, 5)),
    *_rising(5, Brief(MINE_COUNT, 5, 5, 0.24, 1, 1500, 0, 3), Brief(MINE_COUNT, 7, 9, 0.27, 1, 2500, 4, 4)),
    *_rising(
        20, Brief(MINE_COUNT, 8, 11, 0.28, 1, 2000, 8, 5), Brief(MINE_COUNT, 9, 18, 0.3, 1, 2000, 16, 5)
    ),
]

# The attempt to begin with, for a puzzle whose earlier ones proved dull in play.
FIRST_ATTEMPT = {87: 1, 104: 1}
