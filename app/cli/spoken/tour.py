"""Walking the unfinished numbers without hearing the same thing twice."""

from core.grid import Cell
from core.rules.number_aids import NeighbourTally, tally_neighbours
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot


class Tour:
    def __init__(self) -> None:
        self._heard: dict[Cell, NeighbourTally] = {}
        self._trail: list[Cell] = []

    def hear(self, seen: Snapshot, cell: Cell) -> None:
        """A number comes up again only once something beside it has changed."""
        if seen[cell].isdigit():
            self._heard[cell] = tally_neighbours(seen, cell)

    def nearest_unheard(self, seen: Snapshot, cursor: Cell) -> Cell | None:
        cells = UnfinishedNumbers(seen).nearest_first(cursor)
        return next((cell for cell in cells if self._heard.get(cell) != tally_neighbours(seen, cell)), None)

    def start_again(self) -> None:
        self._heard.clear()

    def leave(self, cell: Cell) -> None:
        self._trail.append(cell)

    def step_back(self) -> Cell | None:
        return self._trail.pop() if self._trail else None
