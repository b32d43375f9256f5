"""The fewest clicks that clear a layout, for a player who knows where the mines are.

Such a game is settled by the numbers that it chords. It costs a click for each of them, a flag for each
mine beside them, a reveal for each chain, and a reveal for each lone number that is left. The method follows
DOMS (github.com/qqwref/doms): drop the needless candidates, then sweep the rest.
"""

from contextlib import suppress
from typing import NamedTuple

from core.efficiency.board import Board
from core.efficiency.candidates import STEPS_A_NUMBER, independent_parts
from core.efficiency.order import sweep_order
from core.efficiency.route import Click, route
from core.efficiency.sweep import sweep
from core.efficiency.zini import Greedy
from core.errors import Watch
from core.layout import Layout
from core.settings import LEVELS
from core.solver.budget import Budget, OutOfBudget

_STEPS = 6_000_000
_STEPS_UP_TO_EXPERT = 30_000_000  # one Expert board in several thousand needs more than `_STEPS`

_STEPS_A_KEPT_PLAN = 40  # at each turn of a sweep that keeps only some
_MOST_KEPT = 200


class Plan(NamedTuple):
    moves: tuple[Click, ...]
    exact: bool  # whether it is proven that no plan is shorter

    @property
    def clicks(self) -> int:
        return len(self.moves)


def fewest_clicks(layout: Layout, *, steps: int | None = None, watch: Watch | None = None) -> Plan:
    """Return a shortest plan or, if `steps` do not suffice to prove one, the best that was found.

    That is never longer than ZiNi. `watch` is called often, and may raise `Cancelled`.

    >>> plan = fewest_clicks(Layout(["...", ".*.", "..."]))
    >>> plan.clicks, plan.exact
    (5, True)
    """
    budget = Budget(_usual_steps(layout) if steps is None else steps, watch)
    board = Board(layout, budget.check)
    plans = []
    with suppress(OutOfBudget):
        chords, exact = _search(board, budget)
        plans.append(Plan(route(board, chords, budget.check), exact))
        if exact:
            return plans[0]
    greedy = Greedy(board, budget.check)
    greedy.play()
    plans.append(Plan(route(board, greedy.chords, budget.check), exact=False))
    return min(plans, key=lambda plan: plan.clicks)


def _usual_steps(layout: Layout) -> int:
    expert = LEVELS["expert"]
    is_within = layout.grid.area <= expert.rows * expert.columns and layout.mines <= expert.mines
    return _STEPS_UP_TO_EXPERT if is_within else _STEPS


def _search(board: Board, budget: Budget) -> tuple[list[int], bool]:
    """Return the chords, and whether they are proven best. The parts that resist get a narrower sweep."""
    if board.is_number.count(1) * STEPS_A_NUMBER > budget.left:
        raise OutOfBudget
    parts = sorted(independent_parts(board, budget), key=len, reverse=True)
    orders = [sweep_order(part, board, budget) for part in parts]
    reserve = Budget(budget.left // 2, budget.watch)
    chords: list[int] = []
    with suppress(OutOfBudget):
        while orders:
            chords += sweep(orders[-1], budget)
            orders.pop()
        return chords, True
    affordable = reserve.left // (_STEPS_A_KEPT_PLAN * sum(map(len, orders)))
    for order in orders:
        chords += sweep(order, reserve, keep=max(1, min(affordable, _MOST_KEPT)))
    return chords, False
