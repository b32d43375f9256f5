"""Playing line by line with the board printed, for pipes and dumb terminals."""

import sys
from collections.abc import Sequence

from app.cli.line_aids import aided_rows, aids_in_use, help_lines
from app.cli.line_game import FLAG_PREFIXES, QUITTING, LineGame, read_line
from app.cli.position_report import report
from app.cli.stderr import search_progress
from app.cli.transcript import LAST_WORDS, board_text
from app.play.games_in_play import GamesInPlay
from app.wording.game import figures
from app.wording.numbers import clock, counted
from core.errors import Malformed, SapperError, quoted
from core.grid import Cell
from core.metrics import measure
from core.moves import Flag
from core.records.record import Note
from core.rules.buttons import reveal_or_chord

_HELP = """\
1C      reveal row 1, column C; on an open number, chord
-1C     plant or lift a flag
hint    a hint; ask again for more
odds    each cell's chance of a mine
undo    take back the last move
status  mines left, the time and the seed
quit    leave; sapper --text --resume comes back
# is covered, F a flag and * a mine."""


class LineMode:
    def __init__(self, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self._session = in_play.current
        self._interactive = sys.stdin is not None and sys.stdin.isatty()
        self._aids = aids_in_use(aids)
        self._game = LineGame(in_play, self._aids)

    def play(self) -> None:
        session = self._session
        session.resume()
        if self._interactive:
            print(f"{self._status()} Type help for the moves.")
        elif session.origin == "fresh" and not session.touched:
            print(f"seed {session.game.settings.seed}", file=sys.stderr)  # standard output is the board's
        while not session.snapshot.over:
            print(board_text(aided_rows(session, self._aids)))
            line = self._ask()
            if line is None or line.lower() in QUITTING:
                return
            try:
                reply = self._obey(line)
            except SapperError as error:
                reply = f"{error}."
            if reply:
                print(reply)
        self._finish()

    def _ask(self) -> str | None:
        print("Move?", end=" " if self._interactive else "\n", flush=True)
        line = read_line()
        if line is None and self._interactive:
            print()
        return line

    def _obey(self, line: str) -> str:
        match line.lower():
            case "":
                return ""
            case "help" | "?":
                return "\n".join([_HELP, *help_lines(self._aids)])
            case "status":
                return self._status()
            case "hint":
                return self._warning_before_help() or "\n".join(self._game.hint().lines)
            case "odds":
                return self._warning_before_help() or self._odds()
            case "erase" if "pencil" in self._aids:
                self._session.pencil.clear()
                return ""
            case "undo":
                return self._game.undo()
        return self._move(line)

    def _move(self, line: str) -> str:
        seen = self._session.snapshot
        flags, mark = line[0] in FLAG_PREFIXES, self._game.mark_asked_by(line)
        try:
            cell = Cell.parse(line[1:] if flags or mark else line)
        except Malformed:
            return f"{quoted(line)} is not a move: try 1C to reveal, -1C to flag, help, hint, undo or quit."
        if not seen.grid.contains(cell):
            return f"{quoted(line)} is off the board, which runs from {seen.grid.extent}."
        if mark:
            return self._game.pencil_in(cell, mark)
        with search_progress() as watch:
            return self._game.play(Flag(cell) if flags else reveal_or_chord(seen, cell), watch)

    def _status(self) -> str:
        left = counted(self._session.snapshot.mines_left, "mine")
        seed = self._session.game.settings.seed
        title = self._game.title() + ("" if seed is None else f", seed {seed}")
        return f"{title}. {left} left at {clock(self._session.elapsed_ms)}."

    def _warning_before_help(self) -> str:
        """A script cannot change its mind, so only a person is asked."""
        return self._game.warning_before_help() if self._interactive else ""

    def _odds(self) -> str:
        self._session.note_help(Note.ODDS)
        return report(self._session.snapshot.position)

    def _finish(self) -> None:
        """Remarks come before the board, so that the board and one word are always last."""
        layout, end = self._session.game.layout, self._session.snapshot
        if end.state == "lost":
            print(*self._game.about_the_loss(), sep="\n")
        if self._interactive and layout:
            metrics = measure(layout, end)
            print(figures(metrics), *self._game.result_in_context(metrics), sep="\n")
        print(board_text(end.rows))
        print(LAST_WORDS[end.state])
