"""Playing line by line, for screen readers, pipes and dumb terminals."""

import sys
from collections.abc import Sequence

from app.cli.line_aids import PENCIL_PREFIXES, aided_rows, help_lines, preferred_aids
from app.cli.position_report import report
from app.cli.stderr import search_progress
from app.cli.transcript import LAST_WORDS, board_text
from app.play.endings import judge_loss, judge_win
from app.play.games_in_play import GamesInPlay
from app.wording import game as words
from app.wording.hints import hint_steps
from app.wording.numbers import clock, counted
from app.wording.proofs import PAGE
from core.coach.hint import hint
from core.errors import Malformed, SapperError, quoted
from core.grid import Cell
from core.metrics import Metrics, measure
from core.moves import Flag, Undo
from core.records.record import Note
from core.rules.buttons import reveal_or_chord
from core.solver.budget import Budget
from core.symbols import UNOPENED

_MAX_LINE = 1000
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
    def __init__(self, in_play: GamesInPlay, aids: Sequence[str] = ()) -> None:
        self._in_play, self._session = in_play, in_play.current
        self._interactive = sys.stdin is not None and sys.stdin.isatty()
        self._hints: list[str] = []
        # A script reads the same board on every machine, so preferences count only at a terminal.
        self._aids = [*aids, *preferred_aids()] if self._interactive else aids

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
            if line is None or line.lower() in ("quit", "q", "exit"):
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
        line = sys.stdin.readline(_MAX_LINE) if sys.stdin else ""
        if not line:
            if self._interactive:
                print()
            return None
        rest = line
        while len(rest) == _MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_MAX_LINE)
        return line.strip().lstrip("\ufeff")

    def _obey(self, line: str) -> str:
        match line.lower():
            case "":
                return ""
            case "help" | "?":
                return "\n".join([_HELP, *help_lines(self._aids)])
            case "status":
                return self._status()
            case "hint":
                return self._hint()
            case "odds":
                return self._odds()
            case "erase" if "pencil" in self._aids:
                self._session.pencil.clear()
                return ""
            case "undo":
                self._hints = []
                return "" if self._session.play(Undo()) else "There is nothing to undo."
        return self._move(line)

    def _move(self, line: str) -> str:
        session, seen = self._session, self._session.snapshot
        flags = line[0] in "-−–"
        mark = PENCIL_PREFIXES.get(line[0]) if "pencil" in self._aids else None
        try:
            cell = Cell.parse(line[1:] if flags or mark else line)
        except Malformed:
            return f"{quoted(line)} is not a move: try 1C to reveal, -1C to flag, help, hint, undo or quit."
        if not seen.grid.holds(cell):
            return f"{quoted(line)} is off the board, which runs from {seen.grid.extent}."
        if mark:
            if seen[cell] not in UNOPENED:
                return words.why_no_pencil(cell, seen)
            session.pencil.toggle(cell, mark)
            return ""
        move = Flag(cell) if flags else reveal_or_chord(seen, cell)
        meant = session.flagging_from_numbers(move) if "flag_from_number" in self._aids else move
        with search_progress() as watch:
            changed = session.play(meant, watch)
        if not changed:
            return words.why_nothing_happened(move, seen)
        self._hints = []
        return words.RULINGS.get(session.game.ruling, "")

    def _status(self) -> str:
        session, settings = self._session, self._session.game.settings
        seed = "" if settings.seed is None else f", seed {settings.seed}"
        rules = f", {name} play" if (name := words.switches_name(settings)) else ""
        if settings.logic:
            rules += f", {words.logic_name(settings.logic)}"
        left = counted(session.snapshot.mines_left, "mine")
        return f"{words.board_name(settings)}{rules}{seed}. {left} left at {clock(session.elapsed_ms)}."

    def _hint(self) -> str:
        if not self._hints:
            seen = self._session.snapshot
            settings = self._session.game.settings
            found = hint(seen, first_click=settings.first_click, fair=settings.fair)
            self._hints = [step.text for step in hint_steps(found, seen.position, PAGE)]
            self._session.note_help(Note.HINT)
        return self._hints.pop(0) if len(self._hints) > 1 else self._hints[0]

    def _odds(self) -> str:
        self._session.note_help(Note.ODDS)
        return report(self._session.snapshot.position)

    def _finish(self) -> None:
        """Remarks come before the board, so that the board and one word are always last."""
        session, end = self._session, self._session.snapshot
        if end.state == "lost":
            print(words.cause_of_loss(session.record, end))
            if loss := judge_loss(session.record, Budget()):
                print(loss.verdict.text)
        if self._interactive and session.game.layout:
            for line in filter(None, self._result(measure(session.game.layout, end))):
                print(line)
        print(board_text(end.rows))
        print(LAST_WORDS[end.state])

    def _result(self, metrics: Metrics) -> list[str]:
        session, figures = self._session, str(words.figures(metrics))
        if session.snapshot.state == "lost":
            time = words.heading_for(metrics)
            return [figures, time and f"You were heading for {time}."]
        win = judge_win(self._in_play.history, session.record, session.journal.game_id, metrics.time_ms)
        return [figures, win.good_news, win.standing]
