"""One puzzle being played, for the screen, line mode and spoken mode."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from app.play.session import MAYBE_MINE, MAYBE_SAFE, PencilMarks
from app.store.puzzle_log import CellChange, PuzzleEvent, PuzzleJournal, SolvedPuzzles
from app.store.puzzles import PUZZLES_TO_GO_ON, all_puzzles, find_puzzle, puzzles_in
from core.coach.puzzle import Puzzle
from core.grid import Cell
from core.moves import Click, Flag, Reveal
from core.records.record import PencilMark
from core.rules.number_aids import cells_to_flag
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG

if TYPE_CHECKING:
    from core.coach.counterexample import Counterexample

_PENCIL_CHANGES: dict[PencilMark | None, CellChange] = {
    MAYBE_MINE: "maybe mine",
    MAYBE_SAFE: "maybe safe",
    None: "no mark",
}
_PENCIL_MARKS: dict[str, PencilMark | None] = {change: mark for mark, change in _PENCIL_CHANGES.items()}


class PuzzleSession:
    """Plays a puzzle from where it was left, refuses each guess, and saves every change."""

    def __init__(self, folder: Path, warn: Callable[[str], None], number: int | str | None = None) -> None:
        """Open this puzzle, or else the first unsolved. Raises `Malformed` for a wrong one."""
        self._folder = folder
        self._warn = warn
        self.solved = SolvedPuzzles(folder, warn)
        if number is None:
            self.open(self.solved.next_unsolved() or all_puzzles()[-1])
        else:
            self.open(find_puzzle(number))

    @property
    def snapshot(self) -> Snapshot:
        return self._game.snapshot

    @property
    def marks(self) -> Mapping[Cell, PencilMark]:
        return self._pencil.marks

    @property
    def next_puzzle(self) -> Puzzle | None:
        """The puzzle to offer after this one, or None if no other is unsolved."""
        following = self.solved.next_unsolved(after=self.puzzle.number)
        return None if following == self.puzzle else following

    @property
    def has_just_enough_to_go_on(self) -> bool:
        """Whether exactly as many of this chapter's puzzles are solved as the course asks for."""
        chapter = puzzles_in(self.puzzle.chapter)
        return sum(puzzle.number in self.solved.numbers for puzzle in chapter) == PUZZLES_TO_GO_ON

    def open(self, puzzle: Puzzle) -> None:
        """Switch to a puzzle as it was left. One that was cleared starts afresh."""
        self.puzzle = puzzle
        self._journal = PuzzleJournal(self._folder, puzzle, self._warn)
        self._reset()
        for event in self._journal.read():
            self._apply(event)
        if self.snapshot.over:
            self.solved.add(puzzle)  # a crash may have come between the last move and this
            self.restart()

    def restart(self) -> None:
        self._journal.add(PuzzleEvent("restart"))
        self._reset()

    def play(self, move: Click, *, flag_from_number: bool = False) -> "Counterexample | None":
        """Make a move and return None. For a guess, count a slip and return a layout that refutes it."""
        snapshot = self.snapshot
        if snapshot.over:
            return None
        if flag_from_number and (mines := cells_to_flag(snapshot, move.cell)):
            for cell in mines:
                self._record(PuzzleEvent("flag", cell))
        elif isinstance(move, Flag):
            if not snapshot[move.cell].isdigit():
                self._record(PuzzleEvent("no flag" if snapshot[move.cell] == FLAG else "flag", move.cell))
        else:
            return self._reveal(snapshot.targets(move))
        return None

    def toggle_pencil(self, cell: Cell, mark: PencilMark) -> None:
        """Put this mark on a covered cell, or erase it if it is there already."""
        self._pencil.toggle(cell, mark)
        self._save_mark(cell)

    def cycle_pencil(self, cell: Cell) -> None:
        """Change a covered cell's mark to the next."""
        self._pencil.cycle(cell)
        self._save_mark(cell)

    def erase_pencil(self) -> None:
        self._record(PuzzleEvent("erase"))

    def note_hint(self) -> None:
        self._record(PuzzleEvent("hint"))

    def _reveal(self, cells: list[Cell]) -> "Counterexample | None":
        from core.coach.counterexample import find_counterexample  # the solver would delay the first frame

        counterexample = find_counterexample(self.snapshot, cells)
        if counterexample:
            self._record(PuzzleEvent("slip"))
            return counterexample
        for cell in cells:
            self._record(PuzzleEvent("open", cell))
        if self.snapshot.over:
            self.solved.add(self.puzzle)
        return None

    def _reset(self) -> None:
        self._game = self.puzzle.new_game()
        self._pencil = PencilMarks((), save=lambda _line: None)
        self.slips = 0
        self.hints = 0

    def _save_mark(self, cell: Cell) -> None:
        self._journal.add(PuzzleEvent(_PENCIL_CHANGES[self.marks.get(cell)], cell))

    def _record(self, event: PuzzleEvent) -> None:
        self._apply(event)
        self._journal.add(event)

    def _apply(self, event: PuzzleEvent) -> None:
        change, cell = event
        if cell is None:
            self.slips += change == "slip"
            self.hints += change == "hint"
            if change == "erase":
                self._pencil.clear()
        elif change in _PENCIL_MARKS:
            mark = _PENCIL_MARKS[change]
            old_mark = self.marks.get(cell)
            if mark != old_mark:
                self._pencil.toggle(cell, mark or self.marks[cell])
        else:
            needs_toggle = self.snapshot[cell] == (COVERED if change == "flag" else FLAG)
            if needs_toggle:
                self._game.apply(Flag(cell))
            if change == "open":
                self._game.apply(Reveal(cell))
