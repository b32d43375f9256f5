"""Walking the unfinished numbers without hearing the same thing twice."""

from core.grid import Cell
from core.rules.frontier import unfinished_numbers
from core.rules.number_aids import Tally, tally
from core.snapshot import Snapshot


class Tour:
    def __init__(self) -> None:
        self._heard: dict[Cell, Tally] = {}
        self._trail: list[Cell] = []

    def hear(self, seen: Snapshot, cell: Cell) -> None:
        """A number comes up again only once something beside it has changed."""
        if seen[cell].isdigit():
            self._heard[cell] = tally(seen, cell)

    def unheard(self, seen: Snapshot) -> list[Cell]:
        return [cell for cell in unfinished_numbers(seen) if self._heard.get(cell) != tally(seen, cell)]

    def start_again(self) -> None:
        self._heard.clear()

    def leave(self, cell: Cell) -> None:
        self._trail.append(cell)

    def step_back(self) -> Cell | None:
        return self._trail.pop() if self._trail else None
