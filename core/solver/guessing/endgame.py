"""Where few layouts are left, the guess that wins the most of them, found by playing them all out."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from core.solver.budget import Budget
from core.solver.counting.components import Sweep, TooHard
from core.solver.counting.constraints import Constraint
from core.solver.counting.planes import indices
from core.solver.guessing.outlook import Outlook

MOST_LAYOUTS = 4000
_MOST_CELLS = 120
_MOST_STEPS = 150_000
_WIDTHS = (3, 6, 1000)  # how many of the most promising cells are tried at each turn, pass by pass

# A cell as the layouts in which it is safe, those layouts split by the number it shows, and its index.
_SplitCell = tuple[int, list[int], int]


def best_finish(outlook: Outlook, components: Iterable[int], interior: int, mines: int) -> int:
    """The best guess in a region that no other unknown cell touches: these components and this mask.

    Raises `TooHard` if even the narrowest search is too long.
    """
    constraints = [constraint for number in components for constraint in outlook.components[number]]
    if len({cell for cells, _ in constraints for cell in cells}) + interior.bit_count() > _MOST_CELLS:
        raise TooHard
    mined, count = _layouts(constraints, list(indices(interior)), mines, outlook.budget)
    everything = (1 << count) - 1
    cells = []
    for cell in sorted(mined):
        safe = everything ^ mined[cell]
        cells.append((safe, _by_number(safe, (mined[other] for other in outlook.around(cell))), cell))
    return _EndgameSearch(outlook.budget).best(everything, cells)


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

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[int, int] = {}
        self._owed = self._spent = self._width = 0
        self._complete = False

    def best(self, layouts: int, cells: list[_SplitCell]) -> int:
        _, guesses = self._telling(layouts, cells)
        if not guesses:  # no number would tell anything, so any one layout is as good a bet as another
            return max(cells, key=lambda cell: cell[0].bit_count())[2]
        best = None
        with suppress(TooHard):
            for width in _WIDTHS:
                self._width, self._complete, self._known = width, True, {}
                best = self._try(layouts, guesses, 3 * width)[1]
                if self._complete or self._spent > _MOST_STEPS // 4:  # a wider pass would not finish
                    break
        if best is None:
            raise TooHard
        return best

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
                self._complete = False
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
            if self._spent > _MOST_STEPS:
                raise TooHard
