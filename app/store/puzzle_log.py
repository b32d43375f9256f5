"""The files that keep progress in the puzzles: one lists those that are solved, and each puzzle has its own.

So opening a puzzle reads little, however many have been played.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from app.store.line_log import LineLog
from app.store.puzzles import all_puzzles
from core.coach.puzzle import Puzzle
from core.grid import Cell

PUZZLES_FOLDER = "puzzles"
VERSION = 1

# Each says what a cell has become, and none toggles, so the lines of two machines can be merged.
CellChange = Literal["open", "flag", "no flag", "maybe mine", "maybe safe", "no mark"]
OtherChange = Literal["erase", "slip", "hint", "restart"]


class PuzzleEvent(NamedTuple):
    """One thing that happened in a puzzle. Only a `CellChange` has a cell."""

    change: CellChange | OtherChange
    cell: Cell | None = None


class SolvedPuzzles:
    """Which puzzles are solved. No method raises: `warn` is told of any failure."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        path = folder / PUZZLES_FOLDER / "solved.jsonl"
        self._log = LineLog(path, "Puzzles", VERSION, _parse_solved, warn)
        self.numbers = set(self._log.read_new())

    def add(self, puzzle: Puzzle) -> None:
        if puzzle.number not in self.numbers:
            self.numbers.add(puzzle.number)
            self._log.add({"version": VERSION, "solved": puzzle.number})

    def next_unsolved(self, after: int = 0) -> Puzzle | None:
        """Return the first unsolved puzzle after this number, or else before it. None if all are solved."""
        puzzles = all_puzzles()
        in_turn = puzzles[after:] + puzzles[:after]
        return next((puzzle for puzzle in in_turn if puzzle.number not in self.numbers), None)


class PuzzleJournal:
    """What has happened in one puzzle. No method raises: `warn` is told of any failure."""

    def __init__(self, folder: Path, puzzle: Puzzle, warn: Callable[[str], None]) -> None:
        self._layout = puzzle.layout
        path = folder / PUZZLES_FOLDER / f"{puzzle.number}.jsonl"
        self._log = LineLog(path, "Puzzles", VERSION, self._parse_event, warn)

    def read(self) -> list[PuzzleEvent]:
        """Return the events since the last restart."""
        events: list[PuzzleEvent] = []
        for event in self._log.read_new():
            events.append(event)
            if event.change == "restart":
                events.clear()
        return events

    def add(self, event: PuzzleEvent) -> None:
        fields: dict[str, Any] = {"version": VERSION, "change": event.change}
        if event.cell:
            fields["cell"] = str(event.cell)
        self._log.add(fields)

    def _parse_event(self, fields: dict[str, Any]) -> PuzzleEvent:
        change = fields["change"]
        if change in get_args(OtherChange):
            return PuzzleEvent(change)
        cell = Cell.parse(fields["cell"])
        self._layout.grid.check(cell)
        if change not in get_args(CellChange) or (change == "open" and self._layout.is_mine(cell)):
            raise ValueError("not a move of this puzzle")
        return PuzzleEvent(change, cell)


def _parse_solved(fields: dict[str, Any]) -> int:
    number = fields["solved"]
    if type(number) is not int:
        raise ValueError("not a puzzle's number")
    return number
