"""A local search that moves mines, one at a time, until logic clears the board. Cells are bit masks."""

from core.dealing.no_guess.logic import CellMask, Checkpoint, SimpleLogic
from core.dealing.rng import Rng
from core.errors import ProgressWatch

_PATIENCE = 60  # swaps that gain nothing, before one that loses ground is taken
_GENTLE_SWAPS = 4  # swaps that gain nothing, before what is already known may be disturbed
_DRIFT = 2  # mines by which the unknown part may stray from its fair share
_ROUNDS_BETWEEN_WATCHES = 1000


class LayoutRepair:
    """Swaps a cell where logic is stuck with one elsewhere, and keeps the swap unless it loses ground."""

    def __init__(self, logic: SimpleLogic, movable: CellMask, rng: Rng) -> None:
        self._logic = logic
        self._movable = movable
        self._rng = rng

    def keep_one_safe(self, mines: CellMask, cells: CellMask) -> CellMask:
        """Return the mines with a random one of `cells` made safe for good, if there is room."""
        chosen = self._random_cell(cells)
        self._movable &= ~chosen
        room = self._movable & ~mines
        if chosen & mines and room:
            return mines ^ chosen ^ self._random_cell(room)
        return mines

    def run(self, mines: CellMask, known: CellMask, rounds: int, watch: ProgressWatch) -> CellMask | None:
        """Return mines that logic can clear from the `known` cells, or None once `rounds` are used up."""
        logic = self._logic
        checkpoints: list[Checkpoint] = [(known, known)]
        unknown = logic.solve(mines, checkpoints)
        stalled = 0  # swaps in a row that have gained nothing
        last_watched = 0
        while unknown:
            if logic.rounds > rounds:
                return None
            if logic.rounds > last_watched + _ROUNDS_BETWEEN_WATCHES:
                last_watched = logic.rounds
                watch(last_watched / rounds)
            swap = self.choose_swap(mines, unknown, stalled)
            # The reasoning stands up to where it first relied on a swapped cell, and is redone from there.
            still_valid = len(checkpoints)
            while checkpoints[still_valid - 1][1] & swap:
                still_valid -= 1
            new_checkpoints = checkpoints[:still_valid]
            new_unknown = logic.solve(mines ^ swap, new_checkpoints)
            gain = unknown.bit_count() - new_unknown.bit_count()
            if gain >= 0 or stalled >= _PATIENCE:
                mines ^= swap
                checkpoints = new_checkpoints
                unknown = new_unknown
                stalled = 0 if gain else stalled + 1
            else:
                stalled += 1
        return mines

    def choose_swap(self, mines: CellMask, unknown: CellMask, stalled: int) -> CellMask:
        """Return the mask of a mine and a safe cell to exchange, or 0 if there is no such pair.

        One of the two lies where logic is stuck. The more swaps have `stalled`, the likelier it is that a
        known cell is chosen. Mines stay evenly spread, rather than being pushed ahead into a heap.
        """
        logic = self._logic
        movable = self._movable
        known = logic.cells ^ unknown
        ahead = unknown & movable
        frontier = ahead & logic.spread(known & logic.readable & ~mines)
        blocking_mines = known & mines & movable & logic.spread(unknown)
        fair_share = ahead.bit_count() * (mines & movable).bit_count() // movable.bit_count()
        excess = (ahead & mines).bit_count() - fair_share

        def may_disturb_known() -> bool:
            return self._rng.below(_PATIENCE) < stalled - _GENTLE_SWAPS

        if blocking_mines and (not frontier or may_disturb_known()):
            cell = self._random_cell(blocking_mines)
        else:
            # With too many mines ahead, a frontier cell is likelier to gain one than to lose one.
            adds_mine = self._rng.below(2 * _DRIFT + 1) - _DRIFT < excess
            preferred = frontier & (~mines if adds_mine else mines)
            cell = self._random_cell(preferred or frontier or movable)
        is_mine = bool(cell & mines)
        opposites = movable & (~mines if is_mine else mines)
        partners = opposites & unknown & ~frontier
        if not partners or (is_mine and excess > _DRIFT) or may_disturb_known():
            partners = opposites
        if not partners:
            return 0
        # Of two cells, a mine goes to the lonelier or comes from the more crowded, to keep clumps down.
        two = (self._random_cell(partners), self._random_cell(partners))
        lonelier, more_crowded = sorted(two, key=lambda partner: self._mines_near(partner, mines))
        return cell | (lonelier if is_mine else more_crowded)

    def _mines_near(self, cell: CellMask, mines: CellMask) -> int:
        """Return how many mines lie on the cell and its neighbours."""
        return (self._logic.spread(cell) & mines).bit_count()

    def _random_cell(self, cells: CellMask) -> CellMask:
        """Return the mask of one of `cells`, each as likely as the next.

        A binary search finds the bit that has `rank` set bits above it: in 0b10110, rank 1 is 0b00100.
        """
        rank = self._rng.below(cells.bit_count())
        low = 0
        high = cells.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            if (cells >> middle).bit_count() > rank:
                low = middle
            else:
                high = middle
        return 1 << low
