"""The mine probabilities of a position: propagate, split, count and weigh, or else estimate."""

from collections.abc import Iterable

from core.bitboard import first_index
from core.budget import Budget, OutOfBudget
from core.geometry import CellMask
from core.solver.counting.components import (
    ComponentCounter,
    ComponentTally,
    TooHard,
    Unsatisfiable,
    counting_order,
)
from core.solver.counting.constraints import (
    Constraint,
    PositionMasks,
    affordable_numbers,
    split_into_components,
)
from core.solver.counting.estimate import RiskEstimate, estimate_risks, log_odds_of
from core.solver.counting.weighing import (
    chance_per_placement,
    possible_totals,
    total_chances,
    total_range,
    weigh,
)

CELLS_PER_MINE = 5  # Expert's density, which the chances assume where the total is unknown
_USUAL_LOG_ODDS = log_odds_of(1, CELLS_PER_MINE)
_WINDOW = 12  # constraints of a hard component that are counted together
_ANY_TOTAL = -1  # every bit is set


def clamp_unproven(chance: float) -> float:
    """Return the chance moved strictly between 0 and 1, so that rounding never passes for a proof."""
    return chance if 0 < chance < 1 else min(max(chance, 1e-300), 1 - 2**-53)


class MineOdds:
    """The chance of a mine in each unknown cell, computed on creation. Proven cells are added to `known`.

    Cells are indices into the frame. `chances` holds the frontier cells that were counted, and `estimate` is
    set only if the budget ran out. Raises `ImpossiblePosition` if it finds that no layout fits.
    """

    def __init__(self, known: PositionMasks, budget: Budget) -> None:
        self.known = known
        self.components: list[list[Constraint]] = []
        self.tallies: list[ComponentTally] = []
        self.chances: dict[int, float] = {}
        self.interior_chance = 0.0
        self.estimate: RiskEstimate | None = None
        self._budget = budget
        self._safe: list[int] = []
        self._mined: list[int] = []
        self._number_of: dict[Constraint, int] = {}
        try:
            self._count_components()
            if known.has_total:
                self._weigh()
            else:
                self._weigh_with_no_total()
        except (OutOfBudget, TooHard):
            self._estimate()

    def chance(self, index: int) -> float:
        """Return the chance of a mine in a cell that is still unknown."""
        if index in self.chances:
            return clamp_unproven(self.chances[index])
        if self.estimate:
            return self.estimate.chances[self.estimate.levels[index]]
        return self.interior_chance

    def safest(self) -> int:
        """Return the index of the first unknown cell with the lowest chance."""
        known = self.known
        inside = self.known.frame.inside
        safest_uncounted = self.estimate.safest() if self.estimate else first_index(known.interior & inside)
        unknown = known.frame.digits(known.unknown & inside)
        cells = [cell for cell in (*self.chances, safest_uncounted) if cell >= 0 and unknown[cell] == "1"]
        return min(cells or [unknown.find("1")], key=lambda cell: (round(self.chance(cell), 12), cell))

    def _count_components(self) -> None:
        """Fill `components` and `tallies`. Raises `TooHard` if some component cannot be counted."""
        known = self.known
        budget = self._budget
        while True:
            known.propagate(budget)
            has_all_numbers = known.frontier_numbers.bit_count() <= affordable_numbers(budget)
            self._number_of = known.constraints(budget)
            components = sorted(split_into_components(self._number_of, budget), key=len)
            self.components = []
            self.tallies = []
            hard = []
            for component in map(counting_order, components):
                try:
                    self.tallies.append(self._tally(component))
                    self.components.append(component)
                except TooHard:
                    hard.append(component)
            if has_all_numbers and not hard:
                return
            # What a few constraints prove, all of them prove, and that may cut a hard component up.
            for component in hard:
                for start in range(0, len(component), _WINDOW // 2):
                    self._collect_proven(self._tally(component[start : start + _WINDOW]), _ANY_TOTAL)
            proved_more = bool(self._safe or self._mined)
            can_afford_recount = len(self._number_of) <= affordable_numbers(budget)
            if not (has_all_numbers and proved_more and can_afford_recount):
                raise TooHard
            self._apply_proven()

    def _tally(self, constraints: list[Constraint]) -> ComponentTally:
        """Return the counts for these constraints. Raises `ImpossiblePosition` if they conflict."""
        try:
            return ComponentCounter(constraints).tally(self._budget)
        except Unsatisfiable as failure:
            index = self._number_of[failure.constraint]
            raise self.known.number_error(index, "cannot hold along with the numbers near it") from None

    def _weigh(self) -> None:
        """Prove what the counts and the mine count settle, and store the exact chance of every other cell."""
        known = self.known
        tallies = self.tallies
        interior = known.interior
        mines = known.mines_left
        interior_size = interior.bit_count()
        fewest, most = total_range(tallies)
        if mines - interior_size < fewest and most < mines:
            # The interior can take whatever the components leave, so the mine count rules nothing out.
            for tally in tallies:
                self._collect_proven(tally, _ANY_TOTAL)
        else:
            self._apply_mine_count(interior, fewest, most)
        weights = weigh(tallies, interior_size, mines, self._budget)
        self._apply_proven()
        self.interior_chance = clamp_unproven(weights.interior)
        self._store_chances(weights.placements)

    def _weigh_with_no_total(self) -> None:
        """Prove what each component settles alone, and store the chances at Expert's density."""
        for tally in self.tallies:
            self._collect_proven(tally, _ANY_TOTAL)
        self._apply_proven()
        self.interior_chance = 1 / CELLS_PER_MINE
        self._store_chances(
            chance_per_placement(tally, total_chances(tally.ways, _USUAL_LOG_ODDS)) for tally in self.tallies
        )

    def _apply_mine_count(self, interior: CellMask, fewest: int, most: int) -> None:
        """Prove what the mine count settles, given that the components hold `fewest` to `most` mines."""
        known = self.known
        tallies = self.tallies
        budget = self._budget
        interior_size = interior.bit_count()
        mines = known.mines_left

        def total_can_be(low: int, high: int) -> bool:
            if low <= fewest <= high or low <= most <= high:
                return True
            # If any total in the range can be made, every component has a share in it, so ask the first.
            return bool(tallies) and possible_totals(tallies, low, high, budget)[0] != 0

        if not total_can_be(mines - interior_size, mines):
            raise known.mine_count_error(fewest, most + interior_size)
        counts = possible_totals(tallies, mines - interior_size, mines, budget)
        for tally, possible in zip(tallies, counts, strict=True):
            self._collect_proven(tally, possible)
        if interior_size and not total_can_be(mines - interior_size, mines - 1):
            known.learn(safe=interior, mined=0)  # the components leave it no mine
        elif interior_size and not total_can_be(mines - interior_size + 1, mines):
            known.learn(safe=0, mined=interior)  # the components leave it a mine for every cell

    def _estimate(self) -> None:
        """Keep the proofs and chances of the components that were counted, and estimate all other cells.

        The mine count is left out, which makes the components independent.
        """
        known = self.known
        tallies = self.tallies
        for tally in tallies:
            self._collect_proven(tally, _ANY_TOTAL)
        self._apply_proven()
        if known.has_total and known.mines_left == 0:
            known.learn(safe=known.unknown, mined=0)
        elif known.has_total and known.mines_left == known.unknown.bit_count():
            known.learn(safe=0, mined=known.unknown)
        known.propagate(Budget(0))
        mines_left = known.mines_left if known.has_total else known.unknown.bit_count() / CELLS_PER_MINE
        log_odds = log_odds_of(mines_left, known.unknown.bit_count())
        self._store_chances(
            chance_per_placement(tally, total_chances(tally.ways, log_odds)) for tally in tallies
        )
        unknown = known.frame.digits(known.unknown)
        counted = [cell for cell in self.chances if unknown[cell] == "1"]
        mines = mines_left - sum(map(self.chances.__getitem__, counted))
        self.estimate = estimate_risks(known, known.unknown ^ known.frame.mask(counted), mines, self._budget)

    def _collect_proven(self, tally: ComponentTally, possible: int) -> None:
        """Collect the cells that a tally proves, given the set of its totals that are `possible`."""
        self._budget.check()
        safe, mined = tally.proven(possible)
        self._safe += safe
        self._mined += mined

    def _apply_proven(self) -> None:
        """Record the collected cells in `known` in one go, since each change copies the board's masks."""
        if self._safe or self._mined:
            self.known.learn(self.known.frame.mask(self._safe), self.known.frame.mask(self._mined))
            self._safe = []
            self._mined = []

    def _store_chances(self, placements: Iterable[list[float]]) -> None:
        """Store each frontier cell's chance, given each tally's chance of one placement for each total."""
        for tally, placement in zip(self.tallies, placements, strict=True):
            self._budget.check()
            self.chances.update(tally.chances(placement))
