"""What follows from a whole sketch: its certain cells, or the numbers that contradict each other."""

from typing import NamedTuple

from app.wording.explanation import Explanation
from app.wording.fragments import contradiction_in_words
from core.errors import ImpossiblePosition
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.contradiction import find_contradiction
from core.solver.probability import analyse
from core.symbols import COVERED, MINE

_MOST_LIT = 2000


class Answer(NamedTuple):
    safe: int = 0
    mined: int = 0  # not counting those that the sketch gives
    undecided: int = 0
    certain: Explanation | None = None  # it lights them, and has no words
    fault: Explanation | None = None  # its `numbers` are those at fault; with none, the total is


def answer_for(seen: Snapshot, budget: Budget) -> Answer:
    position = seen.position
    try:
        analysis = analyse(position, budget=budget)
    except ImpossiblePosition as error:
        found = find_contradiction(position, error, budget)
        text = contradiction_in_words(found, position)
        return Answer(fault=Explanation(text, numbers=found.numbers[:_MOST_LIT]))
    cells = "".join(position.rows)
    safe, mined = len(analysis.safe), len(analysis.mined) - cells.count(MINE)
    unflagged = tuple(cell for cell in analysis.mined[:_MOST_LIT] if seen[cell] == COVERED)
    certain = Explanation("", safe=analysis.safe[:_MOST_LIT], mined=unflagged)
    return Answer(safe, mined, cells.count(COVERED) - safe - mined, certain)
