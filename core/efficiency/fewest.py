"""The fewest clicks that clear a layout, for a player who knows where the mines are.

Such a game is settled by the numbers that it chords. Chords that touch, or border one opening, form a chain,
which needs only one reveal to start it. So the game costs a click for each chord, a flag for each mine beside
one, a reveal for each chain, and a reveal for each lone number that is left.

The method follows DOMS (github.com/qqwref/doms): drop the needless candidates, then sweep the rest.
"""

from contextlib import suppress
from typing import NamedTuple

from core.budget import Budget, OutOfBudget
from core.efficiency.board import FlatBoard
from core.efficiency.candidates import MIN_STEPS_PER_NUMBER, independent_parts
from core.efficiency.order import sweep_order
from core.efficiency.route import clicks_for_chords
from core.efficiency.sweep import best_chords
from core.efficiency.zini import GreedyPlayer
from core.errors import Watch
from core.layout import Layout
from core.moves import Click
from core.settings import LEVELS

_STEPS = 6_000_000
_STEPS_UP_TO_EXPERT = 30_000_000  # one Expert board in several thousand needs more than `_STEPS`

_STEPS_PER_BEAM_PLAN = 40  # what one plan costs at each turn of a beam search
_MAX_BEAM_WIDTH = 200


class ClickPlan(NamedTuple):
    """The moves that clear a layout."""

    moves: tuple[Click, ...]
    exact: bool  # whether it is proven that no plan is shorter

    @property
    def clicks(self) -> int:
        return len(self.moves)


def fewest_clicks(layout: Layout, *, steps: int | None = None, watch: Watch | None = None) -> ClickPlan:
    """Return a shortest plan or, if `steps` do not suffice to prove one, the best that was found.

    The plan is never longer than ZiNi. `watch` is called often, and may raise `Cancelled`.

    >>> plan = fewest_clicks(Layout(["...", ".*.", "..."]))
    >>> plan.clicks, plan.exact
    (5, True)
    """
    budget = Budget(_default_steps(layout) if steps is None else steps, watch)
    board = FlatBoard(layout, budget.check)
    plans = []
    with suppress(OutOfBudget):
        chords, exact = _search(board, budget)
        plans.append(ClickPlan(clicks_for_chords(board, chords, budget.check), exact))
        if exact:
            return plans[0]
    greedy = GreedyPlayer(board, budget.check)
    greedy.play()
    plans.append(ClickPlan(clicks_for_chords(board, greedy.chords, budget.check), exact=False))
    return min(plans, key=lambda plan: plan.clicks)


def _default_steps(layout: Layout) -> int:
    """Return the search's budget: a larger one for boards up to Expert, which should always be proven."""
    expert = LEVELS["expert"]
    is_up_to_expert = layout.grid.area <= expert.rows * expert.columns and layout.mines <= expert.mines
    return _STEPS_UP_TO_EXPERT if is_up_to_expert else _STEPS


def _search(board: FlatBoard, budget: Budget) -> tuple[list[int], bool]:
    """Return the indices of the numbers to chord, and whether they are proven best. May raise `OutOfBudget`.

    The parts are solved exactly, smallest first. If the budget runs out, the rest get a beam search.
    """
    if board.is_number.count(1) * MIN_STEPS_PER_NUMBER > budget.left:
        raise OutOfBudget
    parts = sorted(independent_parts(board, budget), key=len, reverse=True)
    orders = [sweep_order(part, board, budget) for part in parts]
    reserve = Budget(budget.left // 2, budget.watch)
    chords: list[int] = []
    with suppress(OutOfBudget):
        while orders:
            chords += best_chords(orders[-1], budget)
            orders.pop()
        return chords, True
    affordable = reserve.left // (_STEPS_PER_BEAM_PLAN * sum(map(len, orders)))
    beam_width = max(1, min(affordable, _MAX_BEAM_WIDTH))
    for order in orders:
        chords += best_chords(order, reserve, beam_width)
    return chords, False
