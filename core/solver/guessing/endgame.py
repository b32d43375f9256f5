"""Where few layouts are left, the guess that wins the most of them, found by playing them all out."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import log
from typing import NamedTuple

from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.components import Sweep, TooHard
from core.solver.counting.constraints import Constraint
from core.solver.counting.planes import indices
from core.solver.guessing.outlook import Outlook

_MOST_CELLS = 120
_FEW_CELLS = 16  # few enough for a search of every line, even where the narrow pass was long
_FEW_CELLS_STEPS = 750_000

# A cell as the layouts in which it is safe, those layouts split by the number it shows, and its index.
_SplitCell = tuple[int, list[int], int]


class WinChance(NamedTuple):
    chance: float
    exact: bool  # if not, only the likelier lines were played out, and the true chance may be a little higher


class _Effort(NamedTuple):
    widths: tuple[int, ...]  # how many of the most promising cells are tried at each turn, pass by pass
    steps: int  # for all the passes together


def is_endgame(outlook: Outlook) -> bool:
    return outlook.small and outlook.log_layouts < log(outlook.tuning.endgame_layouts + 0.5)


class Endgame:
    """Every layout of a region that no other unknown cell touches: these components and this mask.

    Each method raises `TooHard` if even the narrowest search is too long.
    """

    def __init__(self, outlook: Outlook, components: Iterable[int], interior: int, mines: int) -> None:
        constraints = [constraint for number in components for constraint in outlook.components[number]]
        if len({cell for cells, _ in constraints for cell in cells}) + interior.bit_count() > _MOST_CELLS:
            raise TooHard
        mined, self._count = _layouts(constraints, list(indices(interior)), mines, outlook.budget)
        if len(mined) <= _FEW_CELLS:
            self._effort = _Effort((3, _MOST_CELLS), _FEW_CELLS_STEPS)
        else:
            self._effort = _Effort((3, 6, _MOST_CELLS), outlook.tuning.endgame_steps)
        self._everything = (1 << self._count) - 1
        self._cells: list[_SplitCell] = []
        for cell in sorted(mined):
            safe = self._everything ^ mined[cell]
            numbers = _by_number(safe, (mined[other] for other in outlook.around(cell)))
            self._cells.append((safe, numbers, cell))

    @classmethod
    def whole(cls, outlook: Outlook) -> "Endgame":
        return cls(outlook, range(len(outlook.tallies)), outlook.interior, outlook.mines)

    def best_guess(self, budget: Budget) -> int:
        return _EndgameSearch(budget, self._effort).best(self._everything, self._cells)

    def win_chance(self, cell: int, budget: Budget) -> WinChance:
        """Return how often a guess at this cell, and the best play after it, clears the region."""
        numbers = next(numbers for _, numbers, index in self._cells if index == cell)
        search = _EndgameSearch(budget, self._effort)
        return WinChance(search.wins_among(numbers, self._cells) / self._count, search.complete)


def _layouts(
    constraints: Sequence[Constraint], interior: Sequence[int], mines: int, budget: Budget
) -> tuple[dict[int, int], int]:
    """For each cell, a bit for each layout that mines it; and how many layouts there are."""
    sweep = Sweep(constraints)
    layouts = sweep.placements(mines, len(interior), budget)
    cells = [cell for box in (*sweep.boxes, interior) for cell in box]
    text = "".join(layouts)
    return {cell: int(text[place :: len(cells)], 2) for place, cell in enumerate(cells)}, len(layouts)


def _by_number(layouts: int, neighbours: Iterable[int]) -> list[int]:
    parts = [layouts]
    for mined in neighbours:
        parts = [same & ~mined | fewer & mined for same, fewer in zip([*parts, 0], [0, *parts], strict=True)]
    return [part for part in parts if part]


def _promise(layouts: int, cell: _SplitCell) -> int:
    """Rate a guess mostly by its safety, and a little by its lowest number, which tends to clear cells."""
    for number in cell[1]:
        if lowest := layouts & number:
            break
    return 5 * (layouts & cell[0]).bit_count() + lowest.bit_count()


class _EndgameSearch:
    """A set of layouts is an integer with a bit for each, so that a reveal splits it with a few `&`."""

    def __init__(self, budget: Budget, effort: _Effort) -> None:
        self._budget, self._effort = budget, effort
        self._known: dict[int, int] = {}
        self._owed = self._spent = self._width = 0
        self._tried_all = False  # in the pass under way
        self.complete = False  # whether the answer came from a pass that left no cell untried

    def best(self, layouts: int, cells: list[_SplitCell]) -> int:
        _, guesses = self._telling(layouts, cells)
        if not guesses:  # no number would tell anything, so any one layout is as good a bet as another
            return max(cells, key=lambda cell: cell[0].bit_count())[2]
        return self._widening(lambda: self._try(layouts, guesses, 3 * self._width)[1])

    def wins_among(self, parts: list[int], cells: list[_SplitCell]) -> int:
        """Count the layouts that the best play wins, once it knows which of these parts it is in."""
        return self._widening(lambda: sum(self._wins(part, cells) for part in parts))

    def _widening(self, search: Callable[[], int]) -> int:
        """Return the answer of the widest pass that could be finished."""
        answer = None
        with suppress(TooHard, OutOfBudget):
            for width in self._effort.widths:
                self._width, self._tried_all, self._known = width, True, {}
                answer, self.complete = search(), self._tried_all
                if self.complete or self._spent > self._effort.steps // 4:  # a wider pass would not finish
                    break
        if answer is None:
            raise TooHard
        return answer

    def _wins(self, layouts: int, cells: list[_SplitCell]) -> int:
        """How many of these layouts the best play wins."""
        if layouts not in self._known:
            free, guesses = self._telling(layouts, cells)
            if free:
                parts = [layouts]
                for _, numbers, _ in free:
                    parts = [both for part in parts for number in numbers if (both := part & number)]
                won = sum([self._wins(part, guesses) if part & (part - 1) else 1 for part in parts])
            else:
                won = self._try(layouts, guesses, self._width)[0] if guesses else 1
            self._known[layouts] = won
        return self._known[layouts]

    def _telling(self, layouts: int, cells: list[_SplitCell]) -> tuple[list[_SplitCell], list[_SplitCell]]:
        """Sort the cells whose number is not yet known into those that are safe and those that are not."""
        self._charge(4 + len(cells) // 2)
        free: list[_SplitCell] = []
        guesses: list[_SplitCell] = []
        for cell in cells:
            if safe := layouts & cell[0]:
                for number in cell[1]:
                    if part := safe & number:
                        break
                if part != safe:
                    (free if safe == layouts else guesses).append(cell)
        return free, guesses

    def _try(self, layouts: int, guesses: list[_SplitCell], tries: int) -> tuple[int, int]:
        """The most wins, and the cell that gives them."""
        most, best = 0, 0
        for safe, numbers, cell in sorted(guesses, key=lambda cell: -_promise(layouts, cell)):
            hope = (layouts & safe).bit_count()
            if hope <= most:
                continue
            if not tries:
                self._tried_all = False
                break
            tries -= 1
            self._charge(4 + len(guesses) // 4)
            for part in sorted([layouts & number for number in numbers], key=int.bit_count, reverse=True):
                size = part.bit_count()
                if size < 2 or hope <= most:
                    break
                hope -= size - self._wins(part, guesses)
            if hope > most:
                most, best = hope, cell
        return most, best

    def _charge(self, steps: int) -> None:
        self._owed += steps
        if self._owed > 1000:
            self._budget.spend(self._owed)
            self._spent, self._owed = self._spent + self._owed, 0
            if self._spent > self._effort.steps:
                raise TooHard
