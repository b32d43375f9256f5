"""Puzzles line by line: what `--text` and `--spoken` share, and the command loop of `--text`."""

import sys
from collections.abc import Sequence

from app.cli.formatting import LAST_WORDS, board_text
from app.cli.line_game import PENCIL_PREFIXES, QUIT_WORDS, aids_in_use
from app.cli.line_mode import aid_help_lines, aided_rows, parse_cell, prompt
from app.play.advice import HintLadder, find_hints
from app.play.games_in_play import GamesInPlay
from app.play.puzzles import PuzzleSession
from app.wording import puzzles as words
from app.wording.counterexample import explain_counterexample
from app.wording.explanation import Explanation
from app.wording.game import sentence, why_no_pencil, why_nothing_happened
from app.wording.numbers import counted
from app.wording.proofs.telling import PAGE
from core.coach.counterexample import Counterexample
from core.errors import SapperError
from core.grid import Cell
from core.moves import Click, Flag
from core.records.record import PencilMark
from core.rules.buttons import reveal_or_chord
from core.snapshot import Snapshot
from core.symbols import UNOPENED

_HELP = """\
1C      reveal row 1, column C; on an open number, chord
-1C     place or remove a flag
hint    a hint; ask again for more
retry   start this puzzle again
status  mines left, and slips
quit    leave; the puzzle is kept as it is
# is covered, F a flag and * a mine."""


class LinePuzzle:
    """Makes typed moves on a puzzle, and returns replies in words. A reply may be empty."""

    def __init__(self, in_play: GamesInPlay, number: int | str | None, aids: Sequence[str]) -> None:
        self.session = PuzzleSession(in_play.folder, in_play.warn, number)
        self._flag_from_number = "flag_from_number" in aids
        self._hints: HintLadder | None = None
        self._hinted_board: Snapshot | None = None

    def play(self, move: Click) -> Counterexample | str:
        """Make a move. Return the layout that refutes it, or why nothing happened, or ""."""
        before = self.session.snapshot
        if counterexample := self.session.play(move, flag_from_number=self._flag_from_number):
            return counterexample
        if self.session.snapshot.rows == before.rows:
            return why_nothing_happened(move, before)
        return ""

    def toggle_pencil(self, cell: Cell, mark: PencilMark) -> str:
        """Toggle a pencil mark. Return why the cell cannot have one, or ""."""
        if self.session.snapshot[cell] not in UNOPENED:
            return why_no_pencil(cell, self.session.snapshot)
        self.session.toggle_pencil(cell, mark)
        return ""

    def hint(self, near: Cell | None = None, max_length: int = PAGE) -> Explanation:
        """Return the next hint on the board. Each tells more, and the last is then repeated."""
        snapshot = self.session.snapshot
        if self._hints and self._hinted_board is snapshot:
            self._hints.climb()
        else:
            self._hints = find_hints(snapshot, "any", near, fair=False, max_length=max_length)
            self._hinted_board = snapshot
            self.session.note_hint()
        return self._hints.current

    def status(self) -> str:
        """Return the puzzle's name, and how many mines are left and slips were made."""
        session = self.session
        slips = f", after {counted(session.slips, 'slip')}" if session.slips else ""
        return f"{words.title(session.puzzle)}. {counted(session.snapshot.mines_left, 'mine')} left{slips}."


class PuzzleLineMode:
    """The command loop of `sapper puzzle --text`. It prints the board and a prompt before each move."""

    def __init__(self, in_play: GamesInPlay, number: int | None, aids: Sequence[str]) -> None:
        self._aids = [*aids_in_use(aids), "pencil"]
        self._puzzle = LinePuzzle(in_play, number, self._aids)
        self._session = self._puzzle.session

    def play(self) -> None:
        """Read and make moves until the puzzle is solved, the player quits or input runs out."""
        session = self._session
        is_interactive = sys.stdin is not None and sys.stdin.isatty()
        print(self._puzzle.status())
        if is_interactive:
            print(words.RULE, words.idea(session.puzzle), "Type help for the moves.", sep="\n")
        while not session.snapshot.over:
            print(board_text(aided_rows(session.snapshot, session.marks, self._aids)))
            line = prompt(is_interactive)
            if line is None or line.lower() in QUIT_WORDS:
                return
            try:
                reply = self._run_line(line)
            except SapperError as error:
                reply = sentence(error)
            if reply:
                print(reply)
        print(words.solved(session.slips, session.hints))
        following = session.next_puzzle
        print(f"Next: sapper puzzle {following.number} --text" if following else words.ALL_SOLVED)
        print(board_text(session.snapshot.rows), LAST_WORDS["won"], sep="\n")

    def _run_line(self, line: str) -> str:
        """Run a command or make a move, and return the reply, which may be empty."""
        match line.lower():
            case "":
                pass
            case "help" | "?":
                return "\n".join([_HELP, *aid_help_lines(self._aids)])
            case "status":
                return self._puzzle.status()
            case "hint":
                return "\n".join(self._puzzle.hint().lines)
            case "erase":
                self._session.erase_pencil()
            case "retry":
                self._session.restart()
            case _:
                return self._move(line)
        return ""

    def _move(self, line: str) -> str:
        snapshot = self._session.snapshot
        mark = PENCIL_PREFIXES.get(line[0])
        cell, is_flag = parse_cell(line, snapshot.grid, is_mark=bool(mark), commands="help, hint, retry")
        if mark:
            return self._puzzle.toggle_pencil(cell, mark)
        reply = self._puzzle.play(Flag(cell) if is_flag else reveal_or_chord(snapshot, cell))
        if isinstance(reply, str):
            return reply
        return f"{explain_counterexample(reply).text}\n{board_text(reply.snapshot.rows)}\nYour board:"
