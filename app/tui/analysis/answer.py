"""What follows from a whole draft: its certain cells, or the numbers that contradict each other."""

from collections.abc import Iterable
from typing import NamedTuple

from app.play.position_draft import PositionDraft
from app.wording.explanation import Explanation
from app.wording.fragments import contradiction_in_words
from core.budget import Budget
from core.edges import EDGES, Edge
from core.errors import ImpossiblePosition
from core.grid import Cell
from core.position import Fragment
from core.solver.contradiction import find_contradiction
from core.solver.probability import analyse
from core.symbols import COVERED, MINE

_MAX_HIGHLIGHTED = 2000


class WallDependence(NamedTuple):
    """The cells that are certain only because of walls that the player never chose, and those walls."""

    safe: tuple[Cell, ...]
    mined: tuple[Cell, ...]
    walls: tuple[Edge, ...]


class Answer(NamedTuple):
    """How many of a draft's covered cells are safe, mined and undecided, or else its `fault`."""

    safe: int = 0
    mined: int = 0  # not counting those that the draft gives
    undecided: int = 0
    certain: Explanation | None = None  # highlights the certain cells, and has no text
    fault: Explanation | None = None  # its `numbers` are those at fault; with none, the total is
    by_walls: WallDependence | None = None


def answer_for(draft: PositionDraft, budget: Budget) -> Answer:
    """Return what is certain in the draft, or why no layout fits it."""
    position = draft.snapshot.position
    try:
        analysis = analyse(position, budget=budget)
    except ImpossiblePosition as error:
        found = find_contradiction(position, error, budget)
        text = contradiction_in_words(found, position)
        return Answer(fault=Explanation(text, numbers=found.numbers[:_MAX_HIGHLIGHTED]))
    cells = "".join(position.rows)
    safe = len(analysis.safe)
    mined = len(analysis.mined) - cells.count(MINE)
    unflagged = tuple(cell for cell in analysis.mined[:_MAX_HIGHLIGHTED] if draft.snapshot[cell] == COVERED)
    certain = Explanation("", safe=analysis.safe[:_MAX_HIGHLIGHTED], mined=unflagged)
    by_walls = _wall_dependence(position.rows, certain, budget) if draft.assumes_walls else None
    undecided = cells.count(COVERED) - len(draft.doubtful) - safe - mined
    return Answer(safe, mined, undecided, certain, by_walls=by_walls)


def _wall_dependence(rows: tuple[str, ...], certain: Explanation, budget: Budget) -> WallDependence | None:
    """Return which of the certain cells need a wall, or None if all of them hold with every edge open."""

    def lost_by_opening(edges: Iterable[Edge]) -> set[Cell]:
        analysis = analyse(Fragment(rows, edges), budget=budget.copy())
        return {*certain.safe, *certain.mined}.difference(analysis.safe, analysis.mined)

    lost = lost_by_opening(EDGES)
    if not lost:
        return None
    # Open each edge that costs nothing. The walls that remain are together enough for every answer.
    opened: list[Edge] = []
    for edge in EDGES:
        if not lost_by_opening([*opened, edge]):
            opened.append(edge)
    walls = tuple(edge for edge in EDGES if edge not in opened)
    safe = tuple(cell for cell in certain.safe if cell in lost)
    mined = tuple(cell for cell in certain.mined if cell in lost)
    return WallDependence(safe, mined, walls)
