"""A game in play."""

from collections.abc import Sequence

from app.cli.line_game import LineGame
from app.cli.spoken.odds import ODDS_AT_A_TIME, odds_lines, odds_of
from app.cli.spoken.place import Command, Place, alone
from app.cli.spoken.voice import Voice
from app.play.daily import daily_of, shared_result, standing
from app.play.games_in_play import GamesInPlay
from app.play.new_records import repeatable
from app.play.pencil import MAYBE_MINE
from app.wording import board as words
from app.wording.game import figures, seed_command
from app.wording.numbers import counted
from app.wording.odds import FIRST_REVEAL
from app.wording.proofs.telling import PANEL
from app.wording.speech import duration
from core.errors import IllegalMove
from core.grid import Cell
from core.metrics import Metrics, measure
from core.records.record import Note
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot
from core.symbols import DIGITS, FLAG, UNOPENED

_AFTER_A_WIN = "Type review or new."
_AFTER_A_LOSS = "Type undo, review or new."


class SpokenGame(Place):
    HELP = """\
Type a cell to reveal it: its row, then its column's first letter, as in 5 e. On a number, that chords.
Flag, with one cell or several, plants or lifts flags.
Enter goes to the next unfinished number, and says what it needs.
Hint tells more each time. There are also odds, undo, pause, status and quit."""

    def __init__(self, voice: Voice, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self._in_play, self._game = in_play, LineGame(in_play, aids)
        self.session = self._game.session
        super().__init__(voice, self.session.game.settings.start or self.seen.grid.middle)

    @property
    def seen(self) -> Snapshot:
        return self.session.snapshot

    def commands(self) -> dict[str, Command]:
        return super().commands() | {
            "hint": alone(self._hint),
            "odds": self._odds,
            "undo": alone(self._undo),
            "pause": alone(self._pause),
            "seed": alone(self._seed),
            "figures": alone(self._figures),
            "erase": alone(self._erase),
        }

    def status(self) -> str:
        session, seen, title = self.session, self.seen, self._title()
        if seen.state == "ready":
            return f"{title}. It runs from {seen.grid.extent}, and all is covered."
        time = duration(session.elapsed_ms)
        if seen.over:
            return f"{title}. {seen.state.capitalize()} after {time}."
        clock = f", after {time}" if session.game.clock_started else ""
        return f"{title}. {words.progress(seen)}{clock}. {self._unfinished()} The cursor is on {self.cursor}."

    def obey(self, line: str) -> str:
        if (mark := self._game.mark_asked_by(line)) is None:
            return super().obey(line)
        self._need_game_in_play()
        return "\n".join(
            self._game.pencil_in(cell, mark) or self.visit(cell) for cell in self.cells(line[1:])
        )

    def visit(self, cell: Cell) -> str:
        text = super().visit(cell)
        if (mark := self.session.pencil.marks.get(cell)) and self.seen[cell] in UNOPENED:
            text += f" You marked it maybe {'a mine' if mark == MAYBE_MINE else 'safe'}."
        return text

    def next(self) -> str:
        return self._what_now() if self.seen.over else super().next()

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        """Several cells get one report. One whose work an earlier one has done is passed over."""
        self._need_game_in_play()
        before, remarks = self.seen, []
        for cell in cells:
            is_done = before.chord_targets(cell) and not self.seen.chord_targets(cell)
            if self.seen[cell] == before[cell] and not (is_done or self.seen.over):
                remarks.append(self._game.play(self.move_on(cell, flags=flags), self.voice.search_notice()))
        if self.seen.over:
            return "\n".join(filter(None, [*remarks, *self._ending()]))
        return " ".join(filter(None, [*remarks, *self._changes_since(before)]))

    def _title(self) -> str:
        session, title = self.session, self._game.title()
        if session.helped:
            title += ", played with help"
        if daily := daily_of(session.record):
            today = standing(self._in_play.history, *daily)
            which = f"as practice; your first try: {today}" if session.origin == "practice" else "first try"
            title = f"Daily board, {which}. {title}"
        return title

    def _changes_since(self, before: Snapshot) -> list[str]:
        after, lines = self.seen, []
        changed = words.changed_cells(before, after)
        if opened := [cell for cell in changed if after[cell] in DIGITS]:
            lines.append(words.opening(after, opened, self.cursor, self.voice.spelling))
            if len(opened) == 1:
                self.tour.hear(after, opened[0])
        if flagged := [cell for cell in changed if after[cell] not in DIGITS]:
            lines.append(words.flagging(after, flagged))
        if before.state == "ready" and opened:
            lines.append(f"{self._unfinished()} Enter goes to the nearest.")
        return lines

    def _unfinished(self) -> str:
        return f"{counted(len(UnfinishedNumbers(self.seen)), 'unfinished number')}."

    def _ending(self) -> list[str]:
        if self.seen.state == "lost":
            cause, *verdict = self._game.about_the_loss()
            claim, steps = verdict[:1], verdict[1:]
            return [f"You lost. {cause}", self.voice.in_steps(" ".join([*claim, _AFTER_A_LOSS]), *steps)]
        metrics = self._metrics()
        won = f"You won, in {figures(metrics).time}{', with help' if self.session.helped else ''}."
        return [won, " ".join([*self._game.result_in_context(metrics), _AFTER_A_WIN])]

    def _what_now(self) -> str:
        return f"The game is over. {_AFTER_A_LOSS if self.seen.state == 'lost' else _AFTER_A_WIN}"

    def _need_game_in_play(self) -> None:
        if self.seen.over:
            raise IllegalMove(self._what_now().removesuffix("."))

    def _hint(self) -> str:
        """Once the hint names its move, the cursor goes there."""
        self._need_game_in_play()
        if warning := self._game.warning_before_help():
            return warning
        step = self._game.hint(near=self.cursor, most=PANEL)
        claim, *steps = step.lines
        if cells := step.safe or step.guess:
            self.cursor = min(cells, key=lambda cell: self.seen[cell] != FLAG)  # a wrong flag comes first
            claim += f" The cursor is on {self.cursor}."
        return self.voice.in_steps(claim, *steps)

    def _odds(self, rest: str) -> str:
        self._need_game_in_play()
        cells = self.cells(rest)
        if self.seen.state == "ready" and self.session.game.settings.first_click != "any":
            return FIRST_REVEAL
        if warning := self._game.warning_before_help():
            return warning
        self.session.note_help(Note.ODDS)
        return (
            odds_of(self.seen, cells) if rest else self.voice.some_of(odds_lines(self.seen), ODDS_AT_A_TIME)
        )

    def _undo(self) -> str:
        before = self.seen
        if before.state == "won":
            return "A won game stays won."
        if self.session.game.can_undo and (warning := self._game.warning_before_help()):
            return warning
        return self._game.undo() or words.undoing(before, self.seen)

    def _pause(self) -> str:
        self.session.pause()
        if self.session.paused:
            return "Paused. Whatever you type next goes on."
        return "The clock is not running."

    def _erase(self) -> str:
        self.session.pencil.clear()
        return "There are no pencil marks now."

    def _seed(self) -> str:
        if daily := daily_of(self.session.record):
            return shared_result(self._in_play.history, *daily)
        settings = repeatable(self.session.record)
        if settings.seed is None:
            return "This board is from a file, and has no seed."
        return seed_command(settings)

    def _figures(self) -> str:
        if not self.seen.over:
            return "The figures come when the game is over."
        metrics = self._metrics()
        shown = [f"{label} {value}" for label, value in figures(metrics).labelled().items() if value != "-"]
        return " ".join([f"{'; '.join(shown)}.", *self._game.result_in_context(metrics)])

    def _metrics(self) -> Metrics:
        layout = self.session.game.layout
        assert layout is not None, "a game that is over has its mines"
        return measure(layout, self.seen)
