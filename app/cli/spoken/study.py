"""Studying a position, or reviewing a game, in spoken mode."""

import re
from dataclasses import replace

from app.cli.review_lines import FEWEST_CLICKS_WITHHELD, click_review, result_line, risky_moves
from app.cli.spoken.board import Command, NumberTour, SpokenBoard, no_arguments
from app.cli.spoken.odds import ODDS_AT_A_TIME, describe_odds, odds_lines
from app.cli.spoken.output import SpokenOutput
from app.wording import board as words
from app.wording.clicks import click_lines
from app.wording.game import sentence
from app.wording.hints import the_move
from app.wording.numbers import counted
from app.wording.path import path_summary
from app.wording.review import summary, why_lost
from app.wording.timing import time_lines
from core.coach.hint import hint
from core.coach.path import review_path
from core.coach.review import Review
from core.coach.timing.spent import time_spent
from core.grid import Cell
from core.records.path import shows_movement
from core.records.record import Record
from core.snapshot import Snapshot
from core.symbols import FLAG, MINE

_LINES_AT_A_TIME = 5
_ENDED = "This is the board as the game ended, so you cannot move."


def flag_known_mines(snapshot: Snapshot) -> Snapshot:
    """Return the snapshot with its known mines as flags, since a number counts them alike."""
    rows = tuple(row.replace(MINE, FLAG) for row in snapshot.rows)
    return replace(snapshot, rows=rows, flags=sum(row.count(FLAG) for row in rows))


class SpokenPosition(SpokenBoard):
    """A position in spoken mode. It gives hints and odds, but takes no moves."""

    HELP = """\
This position has no mines behind it, so a cell that you type is only described.
Hint gives the move and its proof, and odds the risks. Enter goes to the next unfinished number."""

    def __init__(self, output: SpokenOutput, snapshot: Snapshot) -> None:
        super().__init__(output, snapshot.grid.middle)
        self._snapshot = snapshot

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    def commands(self) -> dict[str, Command]:
        return super().commands() | {"hint": no_arguments(self._hint), "odds": self._odds}

    def status(self) -> str:
        snapshot = self.snapshot
        return f"A position of {snapshot.grid}. {words.progress(snapshot)}. Type hint, odds or numbers."

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        return "\n".join(map(self.visit, cells))

    def _hint(self) -> str:
        if self.snapshot.over:
            return _ENDED
        found = hint(self.snapshot, near=self.cursor)
        if self.snapshot.grid.contains(found.cell):
            self.cursor = found.cell
        return self.output.paginate_proof(*the_move(found, self.snapshot.position).lines)

    def _odds(self, argument: str) -> str:
        if self.snapshot.over:
            return _ENDED
        if argument:
            return describe_odds(self.snapshot, self.parse_cells(argument))
        return self.output.paginate(odds_lines(self.snapshot), ODDS_AT_A_TIME)


class SpokenReview(SpokenPosition):
    """A game's review in spoken mode. It steps through the positions before the risky moves."""

    HELP = """\
Enter or next goes to the next move that took a risk, and previous to the one before.
Questions, hint and odds are then about the board as it was before that move.
Time says where the time went, and clicks where the clicks went. Play goes back to the game."""

    def __init__(
        self, output: SpokenOutput, record: Record, reviewed: Review, *, may_use_layout: bool
    ) -> None:
        super().__init__(output, record.play().snapshot)
        self._record = record
        self._review = reviewed
        self._may_use_layout = may_use_layout
        # A first reveal that is sure to be safe has nothing to teach.
        first_is_free = bool(reviewed.moves) and not reviewed.moves[0].risk
        self._risky_moves = [
            move for move in risky_moves(record, reviewed) if move.number > 1 or not first_is_free
        ]
        self._index = -1  # of the current move in `_risky_moves`; -1 before the first
        if reviewed.losing_move and self._risky_moves:
            self._snapshot = self._risky_moves[-1].before
            self.cursor = self._risky_moves[-1].cell

    def commands(self) -> dict[str, Command]:
        return super().commands() | {"time": no_arguments(self._time), "clicks": no_arguments(self._clicks)}

    def status(self) -> str:
        overview = summary(self._review)
        parts = (
            result_line(self._record, self._review),
            why_lost(self._review),
            overview.verdicts,
            overview.survival,
        )
        lead = " ".join(["Review.", *filter(None, parts)])
        if not self._risky_moves:
            return f"{lead}\nType time, clicks or play."
        moves = counted(len(self._risky_moves), "risky move")
        return f"{lead}\nEnter goes through {moves}. Or type time, clicks or play."

    def next(self) -> str:
        if self._index + 1 == len(self._risky_moves):
            return "No later move took a risk. Type time, clicks or play."
        return self._go_to(self._index + 1)

    def previous(self) -> str:
        if self._index <= 0:
            return "No earlier move took a risk."
        return self._go_to(self._index - 1)

    def _go_to(self, index: int) -> str:
        """Show the board before this risky move, and return the verdict on the move."""
        move = self._risky_moves[index]
        self._index = index
        self._snapshot = move.before
        self.cursor = move.cell
        self.tour = NumberTour()
        return self.output.paginate_proof(f"Move {move.number}. {move.verdict}", *move.steps)

    def _time(self) -> str:
        lines = time_lines(time_spent(self._record, self._review.moves)) + summary(self._review).waits
        path = review_path(self._record)
        if path and shows_movement(path.legs):
            lines.append(path_summary(path))
        return self._read_table(lines) if lines else "The game took no time."

    def _clicks(self) -> str:
        if not self._may_use_layout:
            return FEWEST_CLICKS_WITHHELD
        return self._read_table(click_lines(click_review(self._record, may_use_layout=True), None))

    def _read_table(self, table: list[str]) -> str:
        """Return a table's first page, with commas between columns so that figures do not run together."""
        rows = (re.sub(r" {2,}|(?<= s) (?=[<>\d])", ", ", line.strip()).rstrip(".:") for line in table)
        return self.output.paginate(map(sentence, rows), _LINES_AT_A_TIME)
