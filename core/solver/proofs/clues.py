"""A position as a player first takes it in: the plain mines marked, and each number less those."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from core.grid import Cell
from core.masks import places_of
from core.position import Position
from core.solver.budget import Budget
from core.solver.counting.constraints import Knowledge
from core.solver.counting.planes import equal
from core.symbols import MINE

_SQUARE = 32  # cells along the side of each piece in which a large board is searched


class Clue(NamedTuple):
    """The number at `place` needs `need` more mines among `cells`."""

    place: int
    need: int
    cells: frozenset[int]

    def less(self, safe: frozenset[int], mined: frozenset[int]) -> "Clue":
        return Clue(self.place, self.need - len(self.cells & mined), self.cells - safe - mined)


class View:
    """A cell's place is its index in a `BitFrame`. Each kind of mark is a string with a `1` at its places."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.grid, self._budget = position.grid, budget
        budget.spend(20 + self.grid.area // 20)
        known = self._known = Knowledge.of(position)
        frame = known.frame
        self.place, self.cell, self.stride, self._steps = frame.index, frame.cell, frame.stride, frame.steps
        full = equal(frame.count_around(known.covered), known.numbers, known.opened)
        known.learn(0, frame.spread(full))
        budget.check()
        self.mines_left, self.has_total = known.mines_left, known.has_total
        self.full = frame.digits(full)  # numbers with no more covered neighbours than mines
        self.mines = frame.digits(known.mined)  # given, or beside a full number
        self.unknown = frame.digits(known.unknown)
        self.live = frame.digits(known.live_numbers)
        self._clues: dict[int, Clue] = {}

    @cached_property
    def plainly_safe(self) -> str:
        known, frame = self._known, self._known.frame
        met = equal(frame.count_around(known.mined), known.numbers, known.opened)
        return frame.digits(frame.spread(met) & known.unknown & frame.inside)

    def cells(self, places: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(map(self.cell, sorted(places)))

    def inside(self, places: frozenset[int]) -> frozenset[int]:
        """Leave out the places that lie beyond an open edge: a player cannot act on them."""
        if self.has_total:
            return places
        return frozenset(place for place in places if self.grid.holds(self.cell(place)))

    def around(self, place: int, marks: str) -> list[int]:
        return [place + step for step in self._steps if marks[place + step] == "1"]

    def is_given(self, place: int) -> bool:
        return self._known.text[place] == ord(MINE)

    def clue(self, place: int) -> Clue:
        if place not in self._clues:
            need = self._known.text[place] - ord("0") - len(self.around(place, self.mines))
            self._clues[place] = Clue(place, need, frozenset(self.around(place, self.unknown)))
        return self._clues[place]

    def clues_on(self, cells: Iterable[int]) -> list[Clue]:
        """Return the clues that touch any of `cells`, in reading order."""
        beside = {cell + step for cell in cells for step in self._steps}
        return [self.clue(place) for place in sorted(beside) if self.live[place] == "1"]

    def remoteness(self, place: int, near: Cell | None) -> tuple[int, int]:
        """Sorts cells by their distance from `near`, and then in reading order."""
        if near is None:
            return 0, place
        row, column = self.cell(place)
        return (row - near.row) ** 2 + (column - near.column) ** 2, place

    def nearest(self, marks: str, near: Cell | None) -> int | None:
        """The marked cell of least remoteness."""
        if (first := marks.find("1")) < 0:
            return None
        if near is None:
            return first
        found = [first]
        for start in self._known.frame.row_starts():
            middle = start + min(max(near.column, 0), self.grid.columns)
            found += marks.rfind("1", start, middle), marks.find("1", middle, start + self.stride)
        return min((place for place in found if place >= 0), key=lambda place: self.remoteness(place, near))

    def squares(self, near: Cell | None) -> Iterator[list[Clue]]:
        """All the clues, a square of the board at a time, from `near` outwards."""
        corners = product(range(0, self.grid.rows, _SQUARE), range(0, self.grid.columns, _SQUARE))
        row, column = near or (0, 0)
        half = _SQUARE / 2
        outwards = sorted(corners, key=lambda at: (at[0] + half - row) ** 2 + (at[1] + half - column) ** 2)
        for top, left in outwards:
            span = min(_SQUARE, self.grid.columns - left)
            starts = [self.place(Cell(at, left)) for at in range(top, min(top + _SQUARE, self.grid.rows))]
            places = (place for start in starts for place in places_of("1", self.live, start, start + span))
            square = list(map(self.clue, places))
            self._budget.spend(25 + 4 * len(square))
            yield square
