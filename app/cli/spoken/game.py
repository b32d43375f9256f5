"""Playing a game in spoken mode."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from app.cli.line_game import LineGame
from app.cli.spoken.board import Command, SpokenBoard, no_arguments
from app.cli.spoken.odds import ODDS_AT_A_TIME, describe_odds, odds_lines
from app.cli.spoken.output import SpokenOutput
from app.play.daily import daily_level_and_day, daily_share_text, daily_status
from app.play.games_in_play import GamesInPlay
from app.play.new_records import settings_to_repeat
from app.play.session import MAYBE_MINE
from app.wording import board as words
from app.wording.explanation import Explanation
from app.wording.game import figures, seed_command
from app.wording.numbers import counted
from app.wording.odds import FIRST_REVEAL
from app.wording.proofs.telling import PANEL
from app.wording.speech import duration
from core.errors import IllegalMove
from core.grid import Cell
from core.metrics import Metrics, measure
from core.moves import Click
from core.records.record import Note, PencilMark
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot
from core.symbols import DIGITS, FLAG, UNOPENED

_AFTER_A_WIN = "Type review or new."
_AFTER_A_LOSS = "Type undo, review or new."


class PlayedBoard(SpokenBoard):
    """What a game and a puzzle share in spoken mode: pencil marks, hints, and the report of some moves."""

    @abstractmethod
    def pencil_mark_on(self, cell: Cell) -> PencilMark | None: ...

    def visit(self, cell: Cell) -> str:
        text = super().visit(cell)
        mark = self.pencil_mark_on(cell)
        if mark and self.snapshot[cell] in UNOPENED:
            text += f" You marked it maybe {'a mine' if mark == MAYBE_MINE else 'safe'}."
        return text

    def moves_still_due(self, cells: list[Cell], *, flags: bool) -> Iterator[Click]:
        """Yield each cell's move for the caller to make, unless an earlier one has dealt with that cell."""
        before = self.snapshot
        for cell in cells:
            has_changed = self.snapshot[cell] != before[cell]
            is_chord_done = before.chord_targets(cell) and not self.snapshot.chord_targets(cell)
            if not (has_changed or is_chord_done or self.snapshot.over):
                yield self.move_for(cell, flags=flags)

    def describe_changes(self, before: Snapshot) -> list[str]:
        """Return sentences on the cells opened and the flags changed since `before`."""
        after = self.snapshot
        lines = []
        changed = words.changed_cells(before, after)
        opened = [cell for cell in changed if after[cell] in DIGITS]
        flagged = [cell for cell in changed if after[cell] not in DIGITS]
        if opened:
            lines.append(words.describe_opening(after, opened, self.cursor, self.output.spell_column))
            if len(opened) == 1:
                self.tour.mark_heard(after, opened[0])
        if flagged:
            lines.append(words.describe_flagging(after, flagged))
        if before.state == "ready" and opened:
            lines.append(f"{self.count_unfinished()} Enter goes to the nearest.")
        return lines

    def count_unfinished(self) -> str:
        return f"{counted(len(UnfinishedNumbers(self.snapshot)), 'unfinished number')}."

    def describe_hint(self, step: Explanation) -> str:
        """Return a hint's first page. If the hint names its move, the cursor goes there."""
        claim, *steps = step.lines
        if cells := step.safe or step.guess:
            self.cursor = min(cells, key=lambda cell: self.snapshot[cell] != FLAG)  # a wrong flag comes first
            claim += f" The cursor is on {self.cursor}."
        return self.output.paginate_proof(claim, *steps)


class SpokenGame(PlayedBoard):
    """The current game in spoken mode: moves, hints, odds and undo, each answered in sentences."""

    HELP = """\
Type a cell to reveal it: its row, then its column's first letter, as in 5 e. On a number, that chords.
Flag, with one cell or several, places or removes flags.
Enter goes to the next unfinished number, and says what it needs.
Hint tells more each time. There are also odds, undo, pause, status and quit."""

    def __init__(self, output: SpokenOutput, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self._in_play = in_play
        self._game = LineGame(in_play, aids)
        self.session = self._game.session
        super().__init__(output, self.session.game.settings.start or self.snapshot.grid.middle)

    @property
    def snapshot(self) -> Snapshot:
        return self.session.snapshot

    def commands(self) -> dict[str, Command]:
        return super().commands() | {
            "hint": no_arguments(self._hint),
            "odds": self._odds,
            "undo": no_arguments(self._undo),
            "pause": no_arguments(self._pause),
            "seed": no_arguments(self._seed),
            "figures": no_arguments(self._figures),
            "erase": no_arguments(self._erase),
        }

    def status(self) -> str:
        session = self.session
        snapshot = self.snapshot
        title = self._title()
        if snapshot.state == "ready":
            return f"{title}. It runs from {snapshot.grid.extent}, and all is covered."
        time = duration(session.elapsed_ms)
        if snapshot.over:
            return f"{title}. {snapshot.state.capitalize()} after {time}."
        clock = f", after {time}" if session.game.clock_started else ""
        progress = f"{words.progress(snapshot)}{clock}"
        return f"{title}. {progress}. {self.count_unfinished()} The cursor is on {self.cursor}."

    def handle_line(self, line: str) -> str:
        """Return the reply to a line of cells, which may ask for pencil marks."""
        mark = self._game.pencil_mark_for(line)
        if mark is None:
            return super().handle_line(line)
        self._require_game_in_play()
        return "\n".join(
            self._game.toggle_pencil(cell, mark) or self.visit(cell) for cell in self.parse_cells(line[1:])
        )

    def pencil_mark_on(self, cell: Cell) -> PencilMark | None:
        return self.session.pencil.marks.get(cell)

    def next(self) -> str:
        return self._game_over_message() if self.snapshot.over else super().next()

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        """Play each cell, and return one report. A cell that an earlier one has dealt with is skipped."""
        self._require_game_in_play()
        before = self.snapshot
        replies = []
        for move in self.moves_still_due(cells, flags=flags):
            replies.append(self._game.play(move, self.output.search_notice()))
        if self.snapshot.over:
            return "\n".join(filter(None, [*replies, *self._describe_ending()]))
        return " ".join(filter(None, [*replies, *self.describe_changes(before)]))

    def _title(self) -> str:
        """Return the name of the board and its rules, with any help taken and any daily try."""
        session = self.session
        title = self._game.title()
        if session.helped:
            title += ", played with help"
        if daily := daily_level_and_day(session.record):
            today = daily_status(self._in_play.history, *daily)
            which = f"as practice; your first try: {today}" if session.origin == "practice" else "first try"
            title = f"Daily board, {which}. {title}"
        return title

    def _describe_ending(self) -> list[str]:
        """Return the lines that announce a win or a loss."""
        if self.snapshot.state == "lost":
            cause, *verdict = self._game.describe_loss()
            claim = verdict[:1]
            steps = verdict[1:]
            return [
                f"You lost. {cause}",
                self.output.paginate_proof(" ".join([*claim, _AFTER_A_LOSS]), *steps),
            ]
        metrics = self._metrics()
        with_help = ", with help" if self.session.helped else ""
        won = f"You won, in {figures(metrics).time}{with_help}."
        return [won, " ".join([*self._game.compare_result(metrics), _AFTER_A_WIN])]

    def _game_over_message(self) -> str:
        return f"The game is over. {_AFTER_A_LOSS if self.snapshot.state == 'lost' else _AFTER_A_WIN}"

    def _require_game_in_play(self) -> None:
        if self.snapshot.over:
            raise IllegalMove(self._game_over_message().removesuffix("."))

    def _hint(self) -> str:
        """Return the next hint. Once a hint names its move, the cursor goes there."""
        self._require_game_in_play()
        if warning := self._game.warning_before_help():
            return warning
        return self.describe_hint(self._game.hint(near=self.cursor, max_length=PANEL))

    def _odds(self, argument: str) -> str:
        """Return the risks of the cells typed or, with none, the first page of all the odds."""
        self._require_game_in_play()
        cells = self.parse_cells(argument)
        if self.snapshot.state == "ready" and self.session.game.settings.first_click != "any":
            return FIRST_REVEAL
        if warning := self._game.warning_before_help():
            return warning
        self.session.note_help(Note.ODDS)
        if argument:
            return describe_odds(self.snapshot, cells)
        return self.output.paginate(odds_lines(self.snapshot), ODDS_AT_A_TIME)

    def _undo(self) -> str:
        """Take back the last move, and return what changed. On the daily board, warn first."""
        before = self.snapshot
        if self.session.game.can_undo and (warning := self._game.warning_before_help()):
            return warning
        return self._game.undo() or words.describe_undo(before, self.snapshot)

    def _pause(self) -> str:
        self.session.pause()
        if self.session.paused:
            return "Paused. Type anything to resume."
        return "The clock is not running."

    def _erase(self) -> str:
        self.session.pencil.clear()
        return "There are no pencil marks now."

    def _seed(self) -> str:
        """Return the command that deals this board again or, on a daily board, the line to share."""
        if daily := daily_level_and_day(self.session.record):
            return daily_share_text(self._in_play.history, *daily)
        settings = settings_to_repeat(self.session.record)
        if settings.seed is None:
            return "This board is from a file, and has no seed."
        return seed_command(settings)

    def _figures(self) -> str:
        """Return a finished game's speed and efficiency, and how its result compares."""
        if not self.snapshot.over:
            return "The figures come when the game is over."
        metrics = self._metrics()
        shown = [f"{label} {value}" for label, value in figures(metrics).labelled().items() if value != "-"]
        return " ".join([f"{'; '.join(shown)}.", *self._game.compare_result(metrics)])

    def _metrics(self) -> Metrics:
        layout = self.session.game.layout
        assert layout is not None, "a game that is over has its mines"
        return measure(layout, self.snapshot)
