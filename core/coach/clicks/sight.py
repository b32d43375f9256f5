"""What the numbers in view prove. A better move is offered only if they prove it safe."""

from collections.abc import Collection, Iterator

from core.coach.surroundings import LARGEST_SOLVED_WHOLE, safe_near
from core.efficiency.route import Click
from core.grid import Cell
from core.moves import Chord, Flag, Undo
from core.records.record import Record, Step
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.symbols import COVERED, FLAG

_REACH = 4  # cells round a move that are read on a large board


class Sight:
    def __init__(self, record: Record, budget: Budget) -> None:
        self._record, self._budget = record, budget
        self._safe: set[Cell] = set()  # more numbers never spoil a proof

    def steps(self) -> Iterator[Step]:
        """Walk through the record, and forget what was proven whenever a move is undone."""
        self._safe.clear()
        for step in self._record.steps():
            self._budget.check()
            yield step
            if isinstance(step.event.action, Undo):
                self._safe.clear()

    def proves_safe(self, seen: Snapshot, cells: Collection[Cell]) -> bool:
        """`seen` is the board before the step in hand, and the cells lie close together."""
        if not self._safe.issuperset(cells) and seen.state == "playing":
            if seen.grid.area <= LARGEST_SOLVED_WHOLE:
                self._safe.update(analyse(seen.position, budget=self._budget.copy()).safe)
            else:
                self._safe |= safe_near(seen, min(cells), _REACH, self._budget.copy())
        return self._safe.issuperset(cells)

    def chord(self, seen: Snapshot, number: Cell, mines: Collection[Cell]) -> tuple[Click, ...]:
        """Return the flags still needed and the chord, or nothing unless just these mines are proven."""
        if not seen[number].isdigit():
            return ()
        others = [cell for cell in seen.grid.around(number) if cell not in mines and not seen[cell].isdigit()]
        in_the_way = any(seen[cell] == FLAG for cell in others)
        if in_the_way or any(seen[mine] not in (COVERED, FLAG) for mine in mines):
            return ()
        if not others or not self.proves_safe(seen, others):
            return ()
        return (*(Flag(mine) for mine in mines if seen[mine] == COVERED), Chord(number))
