"""Playing puzzles in spoken mode."""

from collections.abc import Sequence

from app.cli.line_game import PENCIL_PREFIXES
from app.cli.line_puzzle import LinePuzzle
from app.cli.spoken.board import Command, NumberTour, no_arguments
from app.cli.spoken.game import PlayedBoard
from app.cli.spoken.output import SpokenOutput
from app.play.games_in_play import GamesInPlay
from app.wording import puzzles as words
from app.wording.counterexample import counterexample_aloud
from app.wording.proofs.telling import PANEL
from core.errors import IllegalMove
from core.grid import Cell
from core.records.record import PencilMark
from core.snapshot import Snapshot


class SpokenPuzzle(PlayedBoard):
    """A puzzle in spoken mode. A guess is answered with the mines of a layout that refutes it."""

    HELP = """\
Type a cell to reveal it: its row, then its column's first letter, as in 5 e. On a number, that chords.
Flag, with one cell or several, places or removes flags. A guess is refused, and counts as a slip.
A question mark before a cell marks it maybe a mine, and a plus maybe safe. Erase clears those marks.
Enter goes to the next unfinished number. Hint tells more each time. Retry starts again.
Puzzle and a number opens another. There are also status, play and quit."""

    def __init__(
        self, output: SpokenOutput, in_play: GamesInPlay, number: int | str | None, aids: Sequence[str]
    ) -> None:
        self._puzzle = LinePuzzle(in_play, number, aids)
        self._session = self._puzzle.session
        super().__init__(output, self.snapshot.grid.middle)

    @property
    def snapshot(self) -> Snapshot:
        return self._session.snapshot

    def begin(self) -> str:
        """Return the first reply of a puzzle that has just been opened."""
        self.cursor = self.snapshot.grid.middle
        self.tour = NumberTour()
        return f"{self.status()}\n{words.RULE} {words.idea(self._session.puzzle)}"

    def commands(self) -> dict[str, Command]:
        return super().commands() | {
            "hint": no_arguments(self._hint),
            "erase": no_arguments(self._erase),
            "retry": no_arguments(self._retry),
        }

    def status(self) -> str:
        if self.snapshot.over:
            return f"{words.title(self._session.puzzle)}. {self._result()}"
        extent = f"It runs from {self.snapshot.grid.extent}."
        return f"{self._puzzle.status()} {extent} {self.count_unfinished()} The cursor is on {self.cursor}."

    def handle_line(self, line: str) -> str:
        """Return the reply to a line of cells, which may ask for pencil marks."""
        mark = PENCIL_PREFIXES.get(line[:1])
        if mark is None:
            return super().handle_line(line)
        self._require_unsolved()
        cells = self.parse_cells(line[1:])
        return "\n".join(self._puzzle.toggle_pencil(cell, mark) or self.visit(cell) for cell in cells)

    def pencil_mark_on(self, cell: Cell) -> PencilMark | None:
        return self._session.marks.get(cell)

    def next(self) -> str:
        """Go to the next unfinished number or, once the puzzle is solved, to the next puzzle."""
        if not self.snapshot.over:
            return super().next()
        if following := self._session.next_puzzle:
            self._session.open(following)
            return self.begin()
        return words.ALL_SOLVED

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        """Play each cell up to the first guess, and return one report."""
        self._require_unsolved()
        before = self.snapshot
        replies: list[str] = []
        for move in self.moves_still_due(cells, flags=flags):
            reply = self._puzzle.play(move)
            if not isinstance(reply, str):
                claim, *rows = counterexample_aloud(reply)
                report = " ".join(filter(None, [*replies, *self.describe_changes(before), claim]))
                return self.output.paginate([report, "\n".join(rows)], 1)
            replies.append(reply)
        if self.snapshot.over:
            return self._result()
        return " ".join(filter(None, [*replies, *self.describe_changes(before)]))

    def _result(self) -> str:
        session = self._session
        following = session.next_puzzle
        offer = f"Enter opens {words.title(following)}." if following else words.ALL_SOLVED
        if session.has_just_enough_to_go_on:
            offer = f"{words.ENOUGH_TO_GO_ON} Learn goes on with the course. {offer}"
        return f"{words.solved(session.slips, session.hints)} {offer}"

    def _require_unsolved(self) -> None:
        if self.snapshot.over:
            raise IllegalMove(self._result().removesuffix("."))

    def _hint(self) -> str:
        self._require_unsolved()
        return self.describe_hint(self._puzzle.hint(near=self.cursor, max_length=PANEL))

    def _erase(self) -> str:
        self._session.erase_pencil()
        return "There are no pencil marks now."

    def _retry(self) -> str:
        self._session.restart()
        return self.begin()
