"""What the numbers in view prove. A better move is offered only if they prove it safe."""

from collections.abc import Collection, Iterator

from core.budget import Budget
from core.coach.local_solving import MAX_AREA_SOLVED_WHOLE, safe_cells_near
from core.grid import Cell
from core.moves import Chord, Click, Flag, Undo
from core.records.record import Record, Step
from core.snapshot import Snapshot
from core.solver.probability import analyse
from core.symbols import COVERED, FLAG

_RADIUS = 4  # cells round a move that are read on a large board


class SafetyChecker:
    """Replays a game, and checks whether the numbers on the board proved a move safe. Proofs are cached."""

    def __init__(self, record: Record, budget: Budget) -> None:
        self._record = record
        self._budget = budget
        self._proven_safe: set[Cell] = set()  # more numbers never spoil a proof

    def steps(self) -> Iterator[Step]:
        """Yield each step of the game, and clear the cache whenever a move is undone."""
        self._proven_safe.clear()
        for step in self._record.steps():
            self._budget.check()
            yield step
            if isinstance(step.event.action, Undo):
                self._proven_safe.clear()

    def proves_safe(self, snapshot: Snapshot, cells: Collection[Cell]) -> bool:
        """Return whether the numbers prove all these cells safe.

        `snapshot` must be the board before the current step, and the cells must lie close together.
        """
        if not self._proven_safe.issuperset(cells) and snapshot.state == "playing":
            if snapshot.grid.area <= MAX_AREA_SOLVED_WHOLE:
                self._proven_safe.update(analyse(snapshot.position, budget=self._budget.copy()).safe)
            else:
                self._proven_safe |= safe_cells_near(snapshot, min(cells), _RADIUS, self._budget.copy())
        return self._proven_safe.issuperset(cells)

    def chord(self, snapshot: Snapshot, number: Cell, mines: Collection[Cell]) -> tuple[Click, ...]:
        """Return the clicks that flag `mines` and chord on `number`, or none unless that is provably safe."""
        if not snapshot[number].isdigit():
            return ()
        others = [
            cell
            for cell in snapshot.grid.around(number)
            if cell not in mines and not snapshot[cell].isdigit()
        ]
        has_wrong_flag = any(snapshot[cell] == FLAG for cell in others)
        if has_wrong_flag or any(snapshot[mine] not in (COVERED, FLAG) for mine in mines):
            return ()
        if not others or not self.proves_safe(snapshot, others):
            return ()
        return (*(Flag(mine) for mine in mines if snapshot[mine] == COVERED), Chord(number))
