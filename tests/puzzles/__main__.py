"""Prints the lines of `app/store/puzzles.txt`: python -m tests.puzzles [NUMBER...]

A released puzzle never changes, so new ones go at the end of `BRIEFS`.
"""

import sys

from tests.puzzles.briefs import BRIEFS, FIRST_ATTEMPT
from tests.puzzles.search import search
from tests.puzzles.solving import CHAIN, ONE_NUMBER
from tests.support import oracle

_MAX_ATTEMPTS = 100
_DRAFTS_TO_JUDGE = 3
# In these chapters the oracle takes at once what a person takes in several steps.
_MOST_USES_FOR_ORACLE = {ONE_NUMBER: 3, CHAIN: 3}


def make(number):
    """Return the line of this puzzle, from the first seed that meets its brief and convinces the oracle."""
    brief = BRIEFS[number - 1]
    for attempt in range(FIRST_ATTEMPT.get(number, 0), _MAX_ATTEMPTS):
        print(f"puzzle {number}, attempt {attempt}", file=sys.stderr)
        for draft in search(brief, seed=1000 * number + attempt)[:_DRAFTS_TO_JUDGE]:
            rows = _rows(draft)
            if _oracle_agrees(brief, rows):
                return f"{number} {'/'.join(rows)} {oracle.IDEAS[brief.chapter]}"
    raise SystemExit(f"no puzzle meets the brief of number {number}")


def _oracle_agrees(brief, rows):
    position = [row.replace("*", "#").replace(".", "#") for row in rows]
    used = oracle.ideas_needed(position, rows)
    if used is None or max(map(oracle.IDEAS.index, used)) != brief.chapter:
        return False
    fewest = min(brief.uses, _MOST_USES_FOR_ORACLE.get(brief.chapter, brief.uses))
    return used[oracle.IDEAS[brief.chapter]] >= fewest


def _rows(draft):
    """Return the rows, with `*` for a mine, `.` for a covered safe cell and a digit for an open one."""
    symbols = ["*" if draft.mines >> index & 1 else "." for index in range(draft.rows * draft.columns)]
    layout = [symbols[start : start + draft.columns] for start in range(0, len(symbols), draft.columns)]
    for row, column in oracle.cells(layout):
        if draft.given >> (row * draft.columns + column) & 1:
            layout[row][column] = str(oracle.number(layout, (row, column)))
    return ["".join(row) for row in layout]


if __name__ == "__main__":
    for wanted in map(int, sys.argv[1:] or range(1, len(BRIEFS) + 1)):
        print(make(wanted), flush=True)
