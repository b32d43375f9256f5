"""What `--text` and `--spoken` share: reading a line, the aids, and the replies to typed moves."""

import sys
from collections.abc import Sequence

from app.cli.stderr import print_notice
from app.play.advice import HintLadder, find_hints
from app.play.endings import judge_loss, summarise_win
from app.play.games_in_play import GamesInPlay
from app.play.session import MAYBE_MINE, MAYBE_SAFE
from app.store.config.preferences import AIDS
from app.store.config.preferences_file import PreferencesFile
from app.store.disk import config_folder
from app.wording import game as words
from app.wording.explanation import Explanation
from app.wording.proofs.telling import PAGE
from core.budget import Budget
from core.errors import Malformed, ProgressWatch
from core.grid import Cell
from core.metrics import Metrics
from core.moves import Click, Move, Undo
from core.records.record import Note, PencilMark
from core.symbols import UNOPENED

FLAG_PREFIXES = "-−–"
PENCIL_PREFIXES = {"?": MAYBE_MINE, "+": MAYBE_SAFE}
QUIT_WORDS = ("quit", "q", "exit")
_MAX_LINE = 1000


def read_line() -> str | None:
    """Return the next line of input, stripped and cut to `_MAX_LINE`, or None at the end of input."""
    line = sys.stdin.readline(_MAX_LINE) if sys.stdin else ""
    if not line:
        return None
    rest = line
    while len(rest) == _MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(_MAX_LINE)
    return line.strip().lstrip("\ufeff")


def aids_in_use(asked_for: Sequence[str]) -> list[str]:
    """Return the aids asked for, plus those that the preferences turn on if input is a terminal.

    So a script gets the same output on any machine.
    """
    if not (sys.stdin and sys.stdin.isatty()):
        return list(asked_for)
    try:
        preferences = PreferencesFile(config_folder(), parse_key=str).load()  # no key is used here
    except Malformed as error:
        print_notice(str(error))
        return list(asked_for)
    return [aid for aid in AIDS if aid in asked_for or getattr(preferences, aid)]


class LineGame:
    """Makes typed moves on the current game, and returns replies in words. A reply may be empty."""

    def __init__(self, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self.session = in_play.current
        self.aids = aids
        self._in_play = in_play
        self._hints: HintLadder | None = None  # on the board as it is now
        self._is_warned = False

    def play(self, move: Click, watch: ProgressWatch) -> str:
        """Make a move. Return why nothing happened, or the ruling of fair or strict play, or ""."""
        session = self.session
        snapshot = self.session.snapshot
        meant: Move = move
        if "flag_from_number" in self.aids:
            meant = session.apply_flag_from_number(move)
        if not session.play(meant, watch):
            return words.why_nothing_happened(move, snapshot)
        self._hints = None
        return words.RULINGS.get(session.game.ruling, "")

    def undo(self) -> str:
        """Take back the last move. Return why that cannot be done, or ""."""
        self._hints = None
        refusal = self.session.why_no_undo()
        if not refusal:
            self.session.play(Undo())
        return refusal

    def pencil_mark_for(self, line: str) -> PencilMark | None:
        """Return the pencil mark that the line's first character stands for, if that aid is on."""
        return PENCIL_PREFIXES.get(line[:1]) if "pencil" in self.aids else None

    def toggle_pencil(self, cell: Cell, mark: PencilMark) -> str:
        """Toggle a pencil mark. Return why the cell cannot have one, or ""."""
        if self.session.snapshot[cell] not in UNOPENED:
            return words.why_no_pencil(cell, self.session.snapshot)
        self.session.pencil.toggle(cell, mark)
        return ""

    def hint(self, near: Cell | None = None, max_length: int = PAGE) -> Explanation:
        """Return the next hint on the board. Each tells more, and the last is then repeated."""
        if self._hints:
            self._hints.climb()
        else:
            settings = self.session.game.settings
            self._hints = find_hints(
                self.session.snapshot, settings.first_click, near, fair=settings.fair, max_length=max_length
            )
            self.session.note_help(Note.HINT)
        return self._hints.current

    def warning_before_help(self) -> str:
        """Return what help would cost on the daily board, the first time only, or else ""."""
        if self._is_warned or not self.session.help_costs_daily_streak:
            return ""
        self._is_warned = True
        return f"{words.HELP_FORFEITS_THE_DAY} Ask again to go ahead."

    def title(self) -> str:
        """Return the name of the board and its rules."""
        settings = self.session.game.settings
        rules = f", {name} play" if (name := words.switches_name(settings)) else ""
        if settings.no_guess:
            rules += f", {words.logic_name(settings.logic)}"
        if settings.three_bv:
            rules += f", 3BV {settings.three_bv}"
        return f"{words.describe_board(settings)}{rules}"

    def describe_loss(self) -> list[str]:
        """Return lines on the move that lost the game, and the verdict on it."""
        record = self.session.record
        loss = judge_loss(record, Budget())
        return [words.cause_of_loss(record, self.session.snapshot), *(loss.verdict.lines if loss else [])]

    def compare_result(self, metrics: Metrics) -> list[str]:
        """Return lines on a win's rank, or on the time that a lost game was heading for."""
        session = self.session
        if session.snapshot.state == "lost":
            time = words.heading_for(metrics)
            return [f"You were heading for {time}."] if time else []
        win = summarise_win(self._in_play.history, session.record, session.journal.game_id, metrics.time_ms)
        return [line for line in (win.good_news, win.standing) if line]
