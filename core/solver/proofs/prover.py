"""Finding the simplest reason why a cell is safe or a mine.

A player is taken to see one thing unaided: the mines round a number that has no other covered cells. Whatever
else a proof relies on is part of it, so a number that is satisfied by a mine from a 1-2 is a 1-2.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from itertools import filterfalse, islice

from core.budget import Budget, OutOfBudget
from core.grid import Cell
from core.masks import find_all
from core.position import Position
from core.solver.probability import Analysis, analyse
from core.solver.proofs.chains import ChainSearch, explain_chain
from core.solver.proofs.clues import Clue, ClueBoard
from core.solver.proofs.patterns import (
    NO_CELLS,
    Deduction,
    cells_of,
    deduce_from_one,
    follow_ups,
    safe_and_mined,
    simple_deductions,
)
from core.solver.proofs.proof import Pattern, Proof
from core.symbols import COVERED

_ENOUGH_CLUES = 1500  # on a huge board, a pattern nearby beats an easier one many screens away
_MAX_CHAINS = 40
_MAX_SETTLED = 2000  # a count can settle a million cells, and a proof names only about this many
_MAX_CLUES_TO_COUNT = 60  # a player counts only when little is left
_MINE_COUNT_STEPS = 30_000

_Deductions = list[Deduction]


class Prover:
    """Finds proofs in one position, and shares the work among them. Pass the `analysis` if it is at hand.

    >>> proof = Prover(Position(["#####", "11211"], mines=2)).simplest()
    >>> proof.pattern.value, str(proof.cell)
    ('1-1', '1C')
    """

    def __init__(
        self, position: Position, budget: Budget | None = None, analysis: Analysis | None = None
    ) -> None:
        self._position = position
        self._budget = budget or Budget()
        self._analysis = analysis

    def simplest(self, near: Cell | None = None) -> Proof | None:
        """Return the simplest proof that some cell is safe, or None if none is or the budget runs out.

        Among equals it takes the one nearest to `near`, or else the first in reading order.
        """
        with suppress(OutOfBudget):
            board = self._board
            index = board.nearest(board.obviously_safe, near)
            if index is not None:
                return self.prove(board.cell(index))
            steps = self._any_pattern(near) or self._by_chain_or_mine_count(self._safe_cells(near), near=near)
            if steps:
                safe, _ = _conclusions(steps)
                nearest = min(board.inside(safe), key=lambda at: board.distance_key(at, near))
                return self._proof(steps, nearest)
        return None

    def prove(self, cell: Cell) -> Proof | None:
        """Return the simplest proof that this covered cell is safe, or mined, if the budget finds one."""
        if not self._position.grid.contains(cell) or self._position[cell] != COVERED:
            return None
        if cell in self._position.doubtful:
            return None
        with suppress(OutOfBudget):
            index = self._board.index_of(cell)
            steps = self._by_one_number(index) or self._pattern_for(index)
            if not steps:
                chance = self._get_analysis().chance(cell)
                if chance in (0, 1):
                    steps = self._by_chain_or_mine_count([cell], mined=chance == 1)
            if steps:
                return self._proof(steps, index)
        return None

    def is_obvious_mine(self, cell: Cell) -> bool:
        """Return whether the position gives this mine, or a single number shows it."""
        return self._board.mines[self._board.index_of(cell)] == "1"

    @cached_property
    def _board(self) -> ClueBoard:
        return ClueBoard(self._position, self._budget)

    def _get_analysis(self) -> Analysis:
        """Return the position's analysis, which is computed on first use."""
        if self._analysis is None:
            # An analysis may use up all that it is given, so keep some back for the proof.
            share = Budget(self._budget.left * 2 // 3, self._budget.watch)
            self._budget.left -= share.left
            self._analysis = analyse(self._position, budget=share)
            self._budget.left += max(share.left, 0)
        return self._analysis

    def _safe_cells(self, near: Cell | None) -> Sequence[Cell]:
        """Return the safe cells or, if there are very many, those round `near` in reading order."""
        safe = self._get_analysis().safe
        if len(safe) <= _MAX_SETTLED:
            return safe
        start = max(bisect_left(safe, near or (0, 0)) - _MAX_SETTLED // 2, 0)
        return safe[start : start + _MAX_SETTLED]

    def _by_one_number(self, index: int) -> _Deductions | None:
        """Return the one step in which a single number settles this cell, or None."""
        board = self._board
        if board.mines[index] == "1":
            return [self._obvious_mine_steps({index})[0]]
        options = filter(None, map(deduce_from_one, board.clues_on([index])))
        best = min(
            options, key=lambda step: (len(self._known_mines_used([step])), -len(step.safe)), default=None
        )
        return [best] if best else None

    def _any_pattern(self, near: Cell | None) -> _Deductions | None:
        """Return the easiest one or two steps that prove any cell safe, the nearest among equals, or None."""
        options: list[_Deductions] = []
        clues_read = 0
        with suppress(OutOfBudget):
            for block in self._board.clues_by_block(near):
                for first in self._simple_deductions(block):
                    if self._board.inside(first.safe):
                        options.append([first])
                    else:
                        options += self._with_follow_ups(first, wanted=None)
                clues_read += len(block)
                if options and clues_read >= _ENOUGH_CLUES:
                    break

        def order(steps: _Deductions) -> tuple[object, ...]:
            return self._effort(steps), min(self._board.distance_key(index, near) for index in steps[-1].safe)

        return min(options, key=order, default=None)

    def _pattern_for(self, index: int) -> _Deductions | None:
        """Return the easiest one or two steps that settle this cell, or None."""
        clues = self._board.clues_on([index])
        for _ in range(2):  # out to the heavy number of a pair whose light one settles a cell beside these
            clues = self._board.clues_on(cells_of(clues))
        options: list[_Deductions] = []
        for first in self._simple_deductions(clues):
            if index in first.settled:
                options.append([first])
            else:
                options += self._with_follow_ups(first, wanted=index)
        return min(options, key=self._effort, default=None)

    def _simple_deductions(self, clues: list[Clue]) -> Iterator[Deduction]:
        """Yield what each clue proves alone or in a pair, and charge the budget for it."""
        for clue in clues:
            self._budget.spend(10 + 3 * len(clue.cells))
            yield from simple_deductions(self._board, clue)

    def _with_follow_ups(self, first: Deduction, wanted: int | None) -> list[_Deductions]:
        """Return `first` paired with each next step that settles `wanted`, or else any safe cell."""
        self._budget.spend(30)
        seconds = follow_ups(self._board, first)
        if wanted is None:
            return [[first, second] for second in seconds if self._board.inside(second.safe)]
        return [[first, second] for second in seconds if wanted in second.settled]

    def _by_chain_or_mine_count(
        self, cells: Iterable[Cell], *, mined: bool = False, near: Cell | None = None
    ) -> _Deductions | None:
        """Return steps that settle one of `cells`, which are known to be all `mined` or all safe, or None.

        The shortest chain of numbers is preferred, and the mine count is used only if there is no chain.
        """
        board = self._board
        budget = self._budget
        indices = frozenset(map(board.index_of, cells))
        if not indices:
            return None
        touching = (index for index in indices if board.around(index, board.frontier_numbers))
        best: tuple[list[Clue], int] | None = None
        try:
            for index in nsmallest(_MAX_CHAINS, touching, key=lambda index: board.distance_key(index, near)):
                most = len(best[0]) - 1 if best else None
                if chain := ChainSearch(board, index, mined, budget).fewest_clues(most):
                    best = chain, index
        except OutOfBudget:
            if best is None:
                raise
        if best:
            return explain_chain(*best, mined)
        if not board.has_total:
            return None
        return [
            _deduce_from_mine_count(board, indices, mined, budget)
            or _deduce_from_all_cases(board, indices, mined, budget)
        ]

    def _effort(self, steps: _Deductions) -> tuple[int, int, bool]:
        """Return a key that sorts the easiest steps first."""
        return _pattern_of(steps).difficulty, len(steps), bool(self._known_mines_used(steps))

    def _known_mines_used(self, steps: _Deductions) -> set[int]:
        """Return the known mines that these steps subtract from their numbers."""
        board = self._board
        return {
            mine for step in steps for at in step.number_indices for mine in board.around(at, board.mines)
        }

    def _obvious_mine_steps(self, mines: set[int]) -> _Deductions:
        """Return a few steps, each from one full number, that between them show all of `mines`."""
        board = self._board
        found = []
        while mines:
            touched = {at: board.around(at, board.mines) for at in board.around(min(mines), board.full)}
            clues = [Clue(at, len(cells), frozenset(cells)) for at, cells in touched.items()]
            best = min(clues, key=lambda clue: (-len(clue.cells & mines), clue.need))
            shown = frozenset(filterfalse(board.is_given, best.cells))
            found.append(Deduction(Pattern.ONE_NUMBER, "alone", (best,), mined=shown))
            mines = mines - best.cells
        return found

    def _proof(self, steps: _Deductions, index: int) -> Proof:
        """Return the finished proof for this cell, with the known mines that the steps rely on."""
        board = self._board
        pattern = _pattern_of(steps)
        steps = [*steps[:-1], steps[-1]._replace(safe=board.inside(steps[-1].safe))]
        safe, mined = _conclusions(steps)
        if pattern is Pattern.MINE_COUNT:
            known = set(find_all("1", board.mines))
            groundwork = []
        else:
            known = self._known_mines_used(steps) - mined
            groundwork = self._obvious_mine_steps({mine for mine in known if not board.is_given(mine)})
        return Proof(
            pattern=pattern,
            cell=board.cell(index),
            safe=board.cells(board.inside(safe)),
            mined=board.cells(board.inside(mined)),
            numbers=board.cells({at for step in steps for at in step.number_indices}),
            known_mines=board.cells(known),
            steps=tuple(step.as_step(board.cell) for step in steps),
            groundwork=tuple(
                step._replace(mined=step.mined & known).as_step(board.cell) for step in groundwork
            ),
        )


def _pattern_of(steps: _Deductions) -> Pattern:
    """Return the pattern that these steps make up.

    A named pattern keeps its name if all that follows is one step from a single number (the rule "alone").
    """
    first, *rest = steps
    if not rest and first.rule != "cases":
        return first.pattern
    if len(rest) == 1 and rest[0].rule == "alone" and first.pattern.is_named:
        return first.pattern
    numbers = {index for step in steps for index in step.number_indices}
    return Pattern.TWO_NUMBERS if len(numbers) == 2 else Pattern.CHAIN


def _conclusions(steps: _Deductions) -> tuple[frozenset[int], frozenset[int]]:
    """Return the safe cells and the mined ones. Nothing that follows from a false supposition counts."""
    if steps[0].rule == "suppose":
        return steps[0].mined, steps[0].safe
    return NO_CELLS.union(*(step.safe for step in steps)), NO_CELLS.union(*(step.mined for step in steps))


def _deduce_from_mine_count(
    board: ClueBoard, wanted: frozenset[int], mined: bool, budget: Budget
) -> Deduction | None:
    """Return a deduction that settles a `wanted` cell from the mine count and the fewest numbers, or None.

    The numbers share no cell. If they need all the mines that are left, every other cell is safe. If the
    mines that they leave over fill the other cells, those are all mines.
    """
    budget.spend(len(board.unknown) // 20)
    few_clues = board.frontier_numbers.count("1") <= _MAX_CLUES_TO_COUNT
    clues = [board.clue(index) for index in find_all("1", board.frontier_numbers)] if few_clues else []
    unknown = board.unknown.count("1")
    best: list[Clue] | None = None
    with suppress(OutOfBudget):
        stop = budget.left - _MINE_COUNT_STEPS
        for group in _disjoint_groups(sorted(clues, key=lambda clue: -len(clue.cells)), []):
            inside = cells_of(group)
            mines_outside = board.mines_left - sum(clue.need for clue in group)
            mines_to_settle = unknown - len(inside) if mined else 0
            settles = mines_outside == mines_to_settle and not wanted <= inside
            if settles and (best is None or len(group) < len(best)):
                best = group
            if best == [] or budget.left < stop:
                break
            budget.spend(5 + len(clues) // 4)
    if best is None:
        return None
    rest = wanted.union(islice(find_all("1", board.unknown), _MAX_SETTLED)) - cells_of(best)
    return Deduction(Pattern.MINE_COUNT, "total", tuple(sorted(best)), *safe_and_mined(rest, mined))


def _deduce_from_all_cases(
    board: ClueBoard, settled: frozenset[int], mined: bool, budget: Budget
) -> Deduction:
    """Return a deduction that cites every number, for cells that only a full count settles."""
    budget.spend(5 * board.frontier_numbers.count("1"))
    clues = tuple(map(board.clue, find_all("1", board.frontier_numbers)))
    return Deduction(Pattern.MINE_COUNT, "all cases", clues, *safe_and_mined(settled, mined))


def _disjoint_groups(clues: list[Clue], group: list[Clue]) -> Iterator[list[Clue]]:
    """Yield every way to add to `group` numbers that share no cell."""
    yield group
    for index, clue in enumerate(clues):
        later = [other for other in clues[index + 1 :] if clue.cells.isdisjoint(other.cells)]
        yield from _disjoint_groups(later, [*group, clue])
