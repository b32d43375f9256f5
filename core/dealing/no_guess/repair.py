"""Moving mines, one at a time, until logic gets through."""

from core.dealing.no_guess.logic import Logic, Stage
from core.dealing.rng import Rng
from core.errors import ProgressWatch

_PATIENCE = 60  # moves that gain nothing, before one that loses ground is taken
_GENTLE_MOVES = 4  # moves that gain nothing, before what is already known may be disturbed
_DRIFT = 2  # mines by which the unknown part may stray from its fair share
_ROUNDS_BETWEEN_WATCHES = 1000


class Repair:
    """Swaps a cell where logic is stuck with one elsewhere, and keeps the swap unless it loses ground."""

    def __init__(self, logic: Logic, movable: int, rng: Rng) -> None:
        self._logic, self._movable, self._rng = logic, movable, rng

    def keep_clear(self, mines: int, cells: int) -> int:
        """The mines, with one of `cells` made safe for good if there is room to."""
        door = self._pick(cells)
        self._movable &= ~door
        if door & mines and (room := self._movable & ~mines):
            return mines ^ door ^ self._pick(room)
        return mines

    def run(self, mines: int, known: int, rounds: int, watch: ProgressWatch) -> int | None:
        """Mines that logic can get through from `known`, or None once `rounds` are used up."""
        logic = self._logic
        trail: list[Stage] = [(known, known)]
        unknown = logic.advance(mines, trail)
        stalled = watched = 0
        while unknown:
            if logic.rounds > rounds:
                return None
            if logic.rounds > watched + _ROUNDS_BETWEEN_WATCHES:
                watched = logic.rounds
                watch(watched / rounds)
            swap = self.swap(mines, unknown, stalled)
            # The reasoning stands up to where it first relied on a swapped cell, and is redone from there.
            sound = len(trail)
            while trail[sound - 1][1] & swap:
                sound -= 1
            new_trail = trail[:sound]
            left = logic.advance(mines ^ swap, new_trail)
            gain = unknown.bit_count() - left.bit_count()
            if gain >= 0 or stalled >= _PATIENCE:
                mines, trail, unknown = mines ^ swap, new_trail, left
                stalled = 0 if gain else stalled + 1
            else:
                stalled += 1
        return mines

    def swap(self, mines: int, unknown: int, stalled: int) -> int:
        """A mine and a safe cell. Mines stay evenly spread, rather than being pushed ahead into a heap."""
        logic, movable, below = self._logic, self._movable, self._rng.below
        known, ahead = logic.cells ^ unknown, unknown & movable
        frontier = ahead & logic.spread(known & logic.readable & ~mines)
        walls = known & mines & movable & logic.spread(unknown)
        fair_share = ahead.bit_count() * (mines & movable).bit_count() // movable.bit_count()
        excess = (ahead & mines).bit_count() - fair_share

        def grows_bold() -> bool:
            return below(_PATIENCE) < stalled - _GENTLE_MOVES

        if walls and (not frontier or grows_bold()):
            cell = self._pick(walls)
        else:
            filling = below(2 * _DRIFT + 1) - _DRIFT < excess
            cell = self._pick(frontier & (~mines if filling else mines) or frontier or movable)
        clearing = bool(cell & mines)
        anywhere = movable & (~mines if clearing else mines)
        partners = anywhere & unknown & ~frontier
        if not partners or (clearing and excess > _DRIFT) or grows_bold():
            partners = anywhere
        if not partners:
            return 0
        # Of two cells, a mine goes to the lonelier or comes from the more crowded, to keep clumps down.
        two = sorted((self._pick(partners), self._pick(partners)), key=lambda at: self._crowding(at, mines))
        return cell | two[0 if clearing else 1]

    def _crowding(self, cell: int, mines: int) -> int:
        return (self._logic.spread(cell) & mines).bit_count()

    def _pick(self, cells: int) -> int:
        """One of `cells`, each as likely as the next."""
        rank = self._rng.below(cells.bit_count())
        low, high = 0, cells.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            if (cells >> middle).bit_count() > rank:
                low = middle
            else:
                high = middle
        return 1 << low
