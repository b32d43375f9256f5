"""Where few layouts are left, the guess that wins the most of them, found by playing them all out.

A set of layouts is an integer with a bit for each. If a cell is safe in 0b0111 and shows a 1 in 0b0011, then
revealing it and seeing a 1 narrows the set `layouts` to `layouts & 0b0011`.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import log
from typing import NamedTuple

from core.bitboard import indices
from core.budget import Budget, OutOfBudget
from core.geometry import CellMask
from core.solver.counting.components import ComponentCounter, TooHard
from core.solver.counting.constraints import Constraint
from core.solver.guessing.context import GuessContext

_MAX_CELLS = 120
_FEW_CELLS = 16  # few enough for a search of every line, even where the narrow pass was long
_FEW_CELLS_STEPS = 750_000

# A cell as the layouts in which it is safe, those layouts split by the number it shows, and its index.
_SplitCell = tuple[int, list[int], int]

_LayoutSet = int  # a set of layouts, with a bit for each


class WinChance(NamedTuple):
    """The chance of winning the game after a guess, with the best play from there."""

    chance: float
    exact: bool  # if not, only the likelier lines were played out, and the true chance may be a little higher


class _SearchLimits(NamedTuple):
    """How wide and how long an endgame search may be."""

    widths: tuple[int, ...]  # how many of the most promising cells are tried at each turn, pass by pass
    steps: int  # for all the passes together


def is_endgame(context: GuessContext) -> bool:
    """Return whether so few layouts fit that they can all be played out."""
    return context.is_small and context.log_layouts < log(context.tuning.endgame_layouts + 0.5)


class Endgame:
    """A search over every layout of a region that no other unknown cell touches.

    The region is these components, by number, and the mask `interior`, and holds `mines` mines. Each method
    raises `TooHard` if even the narrowest search is too long.
    """

    def __init__(
        self, context: GuessContext, components: Iterable[int], interior: CellMask, mines: int
    ) -> None:
        constraints = [constraint for number in components for constraint in context.components[number]]
        if len({cell for cells, _ in constraints for cell in cells}) + interior.bit_count() > _MAX_CELLS:
            raise TooHard
        mined, self._layout_count = _mined_layouts(
            constraints, list(indices(interior)), mines, context.budget
        )
        if len(mined) <= _FEW_CELLS:
            self._limits = _SearchLimits((3, _MAX_CELLS), _FEW_CELLS_STEPS)
        else:
            self._limits = _SearchLimits((3, 6, _MAX_CELLS), context.tuning.endgame_steps)
        self._all_layouts = (1 << self._layout_count) - 1
        self._cells: list[_SplitCell] = []
        for cell in sorted(mined):
            safe = self._all_layouts ^ mined[cell]
            numbers = _split_by_number(safe, (mined[other] for other in context.unknown_neighbours(cell)))
            self._cells.append((safe, numbers, cell))

    @classmethod
    def whole(cls, context: GuessContext) -> "Endgame":
        """Return the endgame over all the unknown cells of the board."""
        return cls(context, range(len(context.tallies)), context.interior, context.mines)

    def best_guess(self, budget: Budget) -> int:
        """Return the index of the cell that wins in the most layouts."""
        return _EndgameSearch(budget, self._limits).best(self._all_layouts, self._cells)

    def win_chance(self, cell: int, budget: Budget) -> WinChance:
        """Return how often a guess at this cell, and the best play after it, clears the region."""
        numbers = next(numbers for _, numbers, index in self._cells if index == cell)
        search = _EndgameSearch(budget, self._limits)
        return WinChance(search.wins_among(numbers, self._cells) / self._layout_count, search.complete)


def _mined_layouts(
    constraints: Sequence[Constraint], interior: Sequence[int], mines: int, budget: Budget
) -> tuple[dict[int, int], int]:
    """Return, for each cell, the set of layouts in which it is a mine, and the number of layouts.

    With the layouts' strings joined, a slice with a step reads one cell's digit from all of them.

    >>> _mined_layouts([((7, 8), 1)], interior=[], mines=1, budget=Budget())
    ({7: 1, 8: 2}, 2)
    """
    counter = ComponentCounter(constraints)
    layouts = counter.placements(mines, len(interior), budget)
    cells = [cell for box in (*counter.boxes, interior) for cell in box]
    text = "".join(layouts)
    return {cell: int(text[place :: len(cells)], 2) for place, cell in enumerate(cells)}, len(layouts)


def _split_by_number(layouts: _LayoutSet, neighbours: Iterable[int]) -> list[int]:
    """Return the layouts split by the number that a cell shows, the lowest first, with no empty part.

    Each of `neighbours` is the set of layouts in which one neighbour is a mine. Those move up one number.

    >>> [f"{part:04b}" for part in _split_by_number(0b1111, [0b0011, 0b0101])]
    ['1000', '0110', '0001']
    """
    parts = [layouts]
    for mined in neighbours:
        pairs = zip([*parts, 0], [0, *parts], strict=True)
        parts = [(same & ~mined) | (one_fewer & mined) for same, one_fewer in pairs]
    return [part for part in parts if part]


def _reveal_all(layouts: _LayoutSet, safe_cells: list[_SplitCell]) -> tuple[int, list[_LayoutSet]]:
    """Return how many layouts these cells' numbers single out, and the sets that they cannot tell apart.

    >>> _reveal_all(0b0111, [(0b1111, [0b0001, 0b1110], 0)])
    (1, [6])
    """
    singled_out = 0
    parts = [layouts]
    for _, numbers, _ in safe_cells:
        smaller_parts = []
        for rest in parts:
            for number in numbers:
                part = rest & number
                if not part:
                    continue
                if part.bit_count() == 1:
                    singled_out += 1
                else:
                    smaller_parts.append(part)
                if part == rest:
                    break
                rest ^= part
        parts = smaller_parts
        if not parts:
            break
    return singled_out, parts


def _quick_score(layouts: _LayoutSet, cell: _SplitCell) -> int:
    """Return a score that orders guesses: mostly safety, and a little the chance of the lowest number."""
    safe, numbers, _ = cell
    for number in numbers:
        if lowest := layouts & number:
            break
    return 5 * (layouts & safe).bit_count() + lowest.bit_count()


class _EndgameSearch:
    """One search for the play that wins the most layouts, in passes that try ever more cells a turn."""

    def __init__(self, budget: Budget, limits: _SearchLimits) -> None:
        self._budget = budget
        self._limits = limits
        self._wins_cache: dict[int, int] = {}
        self._unspent = self._spent = self._width = 0
        self._tried_all = False  # in the pass under way
        self.complete = False  # whether the answer came from a pass that left no cell untried

    def best(self, layouts: _LayoutSet, cells: list[_SplitCell]) -> int:
        """Return the index of the guess that wins the most of these layouts."""
        _, guesses = self._informative_cells(layouts, cells)
        if not guesses:  # no number would tell anything, so any one layout is as good a bet as another
            return max(cells, key=lambda cell: cell[0].bit_count())[2]
        return self._iterative_widening(lambda: self._best_of(layouts, guesses, 3 * self._width)[1])

    def wins_among(self, parts: list[int], cells: list[_SplitCell]) -> int:
        """Return how many layouts the best play wins, once it knows which of these parts it is in."""
        return self._iterative_widening(lambda: sum(self._wins(part, cells) for part in parts))

    def _iterative_widening(self, search: Callable[[], int]) -> int:
        """Return the answer of the widest pass that could be finished."""
        answer = None
        with suppress(TooHard, OutOfBudget):
            for width in self._limits.widths:
                self._width = width
                self._tried_all = True
                self._wins_cache = {}
                answer = search()
                self.complete = self._tried_all
                if self.complete or self._spent > self._limits.steps // 4:  # a wider pass would not finish
                    break
        if answer is None:
            raise TooHard
        return answer

    def _wins(self, layouts: _LayoutSet, cells: list[_SplitCell]) -> int:
        """Return how many of these layouts the best play wins. Safe cells are revealed before any guess."""
        if layouts not in self._wins_cache:
            safe_cells, guesses = self._informative_cells(layouts, cells)
            if safe_cells:
                won, parts = _reveal_all(layouts, safe_cells)
                for part in parts:
                    won += self._wins(part, guesses)
            elif guesses:
                won, _ = self._best_of(layouts, guesses, self._width)
            else:
                won = 1  # no number can tell the layouts apart, so the player bets on one
            self._wins_cache[layouts] = won
        return self._wins_cache[layouts]

    def _informative_cells(
        self, layouts: _LayoutSet, cells: list[_SplitCell]
    ) -> tuple[list[_SplitCell], list[_SplitCell]]:
        """Return the cells whose number differs among these layouts: those always safe, and the guesses."""
        self._charge(4 + len(cells) // 2)
        safe_cells: list[_SplitCell] = []
        guesses: list[_SplitCell] = []
        for cell in cells:
            safe_in = layouts & cell[0]
            if not safe_in:
                continue
            for number in cell[1]:
                if with_lowest_number := safe_in & number:
                    break
            if with_lowest_number == safe_in:
                continue
            if safe_in == layouts:
                safe_cells.append(cell)
            else:
                guesses.append(cell)
        return safe_cells, guesses

    def _best_of(self, layouts: _LayoutSet, guesses: list[_SplitCell], tries: int) -> tuple[int, int]:
        """Return the most wins among the first `tries` guesses that could lead, and that guess's index.

        A guess starts at the layouts in which it is safe, loses those that the play after it loses, and is
        dropped as soon as it cannot beat the best so far.
        """
        most_wins = 0
        best = 0
        for safe, numbers, cell in sorted(guesses, key=lambda cell: -_quick_score(layouts, cell)):
            upper_bound = (layouts & safe).bit_count()
            if upper_bound <= most_wins:
                continue
            if not tries:
                self._tried_all = False
                break
            tries -= 1
            self._charge(4 + len(guesses) // 4)
            for part in sorted([layouts & number for number in numbers], key=int.bit_count, reverse=True):
                size = part.bit_count()
                if size < 2 or upper_bound <= most_wins:
                    break
                upper_bound -= size - self._wins(part, guesses)
            if upper_bound > most_wins:
                most_wins = upper_bound
                best = cell
        return most_wins, best

    def _charge(self, steps: int) -> None:
        """Spend steps from the budget, in batches. Raises `TooHard` once the search's own limit is passed."""
        self._unspent += steps
        if self._unspent > 1000:
            self._budget.spend(self._unspent)
            self._spent = self._spent + self._unspent
            self._unspent = 0
            if self._spent > self._limits.steps:
                raise TooHard
