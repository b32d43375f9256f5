"""What `--text` and `--spoken` share: reading a line, and the game's answers to typed moves."""

import sys
from collections.abc import Sequence

from app.cli.line_aids import PENCIL_PREFIXES
from app.play.endings import judge_loss, judge_win
from app.play.games_in_play import GamesInPlay
from app.wording import game as words
from app.wording.explanation import Explanation
from app.wording.hints import hint_steps
from app.wording.proofs.telling import PAGE
from core.coach.hint import hint
from core.errors import ProgressWatch
from core.grid import Cell
from core.metrics import Metrics
from core.moves import Chord, Flag, Reveal, Undo
from core.records.record import Note, PencilMark
from core.solver.budget import Budget
from core.symbols import UNOPENED

FLAG_PREFIXES = "-−–"
QUITTING = ("quit", "q", "exit")
_MAX_LINE = 1000


def read_line() -> str | None:
    """Return the start of the next line, or None at the end of input."""
    line = sys.stdin.readline(_MAX_LINE) if sys.stdin else ""
    if not line:
        return None
    rest = line
    while len(rest) == _MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(_MAX_LINE)
    return line.strip().lstrip("\ufeff")


class LineGame:
    """The current game of `in_play`. A move returns what there is to remark on it, which may be nothing."""

    def __init__(self, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self.session, self.aids = in_play.current, aids
        self._in_play = in_play
        self._hints: list[Explanation] = []
        self._is_warned = False

    def play(self, move: Reveal | Flag | Chord, watch: ProgressWatch) -> str:
        session, seen = self.session, self.session.snapshot
        meant = session.flagging_from_numbers(move) if "flag_from_number" in self.aids else move
        if not session.play(meant, watch):
            return words.why_nothing_happened(move, seen)
        self._hints = []
        return words.RULINGS.get(session.game.ruling, "")

    def undo(self) -> str:
        self._hints = []
        return "" if self.session.play(Undo()) else "There is nothing to undo."

    def mark_asked_by(self, line: str) -> PencilMark | None:
        return PENCIL_PREFIXES.get(line[:1]) if "pencil" in self.aids else None

    def pencil_in(self, cell: Cell, mark: PencilMark) -> str:
        if self.session.snapshot[cell] not in UNOPENED:
            return words.why_no_pencil(cell, self.session.snapshot)
        self.session.pencil.toggle(cell, mark)
        return ""

    def hint(self, near: Cell | None = None, most: int = PAGE) -> Explanation:
        """Each ask tells more, and the last answer is then repeated."""
        if not self._hints:
            seen, settings = self.session.snapshot, self.session.game.settings
            found = hint(seen, first_click=settings.first_click, fair=settings.fair, near=near)
            self._hints = hint_steps(found, seen.position, most)
            self.session.note_help(Note.HINT)
        return self._hints.pop(0) if len(self._hints) > 1 else self._hints[0]

    def warning_before_help(self) -> str:
        """Return what help would cost on the daily board, once. Asking again then goes ahead."""
        if self._is_warned or not self.session.help_forfeits_the_day:
            return ""
        self._is_warned = True
        return f"{words.HELP_FORFEITS_THE_DAY} Ask again to take it."

    def title(self) -> str:
        """Name the board and its rules."""
        settings = self.session.game.settings
        rules = f", {name} play" if (name := words.switches_name(settings)) else ""
        if settings.no_guess:
            rules += f", {words.logic_name(settings.logic)}"
        if settings.three_bv:
            rules += f", 3BV {settings.three_bv}"
        return f"{words.describe_board(settings)}{rules}"

    def about_the_loss(self) -> list[str]:
        record = self.session.record
        loss = judge_loss(record, Budget())
        return [words.cause_of_loss(record, self.session.snapshot), *(loss.verdict.lines if loss else [])]

    def result_in_context(self, metrics: Metrics) -> list[str]:
        """Give a win its place among the others, and a loss the time that it was heading for."""
        session = self.session
        if session.snapshot.state == "lost":
            time = words.heading_for(metrics)
            return [f"You were heading for {time}."] if time else []
        win = judge_win(self._in_play.history, session.record, session.journal.game_id, metrics.time_ms)
        return [line for line in (win.good_news, win.standing) if line]
