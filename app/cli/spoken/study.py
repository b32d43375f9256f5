"""Boards that are studied and not played: a position, and the moves of a review."""

import re
from dataclasses import replace

from app.cli.review_lines import KEPT_FROM_THE_LAYOUT, clicks_of, outcome, risky_moves
from app.cli.spoken.odds import ODDS_AT_A_TIME, odds_lines, odds_of
from app.cli.spoken.place import Command, Place, alone
from app.cli.spoken.tour import Tour
from app.cli.spoken.voice import Voice
from app.wording import board as words
from app.wording.clicks import click_lines
from app.wording.game import sentence
from app.wording.hints import the_move
from app.wording.numbers import counted
from app.wording.review import summary
from app.wording.timing import time_lines
from core.coach.hint import hint
from core.coach.review import Review
from core.coach.timing.spent import time_spent
from core.grid import Cell
from core.records.record import Record
from core.snapshot import Snapshot
from core.symbols import FLAG, MINE

_LINES_AT_A_TIME = 5
_ENDED = "This is the board as the game ended, so there is no move to make."


def known_mines_flagged(seen: Snapshot) -> Snapshot:
    """A file may show mines, and a number counts those as it counts flags."""
    rows = tuple(row.replace(MINE, FLAG) for row in seen.rows)
    return replace(seen, rows=rows, flags=sum(row.count(FLAG) for row in rows))


class SpokenPosition(Place):
    HELP = """\
This position has no mines behind it, so a cell that you type is only described.
Hint gives the move and its proof, and odds the risks. Enter goes to the next unfinished number."""

    def __init__(self, voice: Voice, seen: Snapshot) -> None:
        super().__init__(voice, seen.grid.middle)
        self._seen = seen

    @property
    def seen(self) -> Snapshot:
        return self._seen

    def commands(self) -> dict[str, Command]:
        return super().commands() | {"hint": alone(self._hint), "odds": self._odds}

    def status(self) -> str:
        return f"A position of {self.seen.grid}. {words.progress(self.seen)}. Type hint, odds or numbers."

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        return "\n".join(map(self.visit, cells))

    def _hint(self) -> str:
        if self.seen.over:
            return _ENDED
        found = hint(self.seen, near=self.cursor)
        if self.seen.grid.contains(found.cell):
            self.cursor = found.cell
        return self.voice.in_steps(*the_move(found, self.seen.position).lines)

    def _odds(self, rest: str) -> str:
        if self.seen.over:
            return _ENDED
        if rest:
            return odds_of(self.seen, self.cells(rest))
        return self.voice.some_of(odds_lines(self.seen), ODDS_AT_A_TIME)


class SpokenReview(SpokenPosition):
    HELP = """\
Enter or next goes to the next move that took a risk, and previous to the one before.
Questions, hint and odds are then about the board as it was before that move.
Time says where the time went, and clicks where the clicks went. Play goes back to the game."""

    def __init__(self, voice: Voice, record: Record, done: Review, *, may_use_layout: bool) -> None:
        super().__init__(voice, record.play().snapshot)
        self._record, self._done, self._may_use_layout = record, done, may_use_layout
        # A first reveal that is sure to be safe has nothing to teach.
        first_is_free = bool(done.moves) and not done.moves[0].risk
        self._risky = [move for move in risky_moves(record, done) if move.number > 1 or not first_is_free]
        self._at = -1

    def commands(self) -> dict[str, Command]:
        return super().commands() | {"time": alone(self._time), "clicks": alone(self._clicks)}

    def status(self) -> str:
        told = summary(self._done)
        lead = f"Review. {outcome(self._record, self._done)} {told.verdicts} {told.survival}"
        if not self._risky:
            return f"{lead}\nType time, clicks or play."
        moves = counted(len(self._risky), "risky move")
        return f"{lead}\nEnter goes through {moves}. Or type time, clicks or play."

    def next(self) -> str:
        if self._at + 1 == len(self._risky):
            return "No later move took a risk. Type time, clicks or play."
        return self._go_to(self._at + 1)

    def previous(self) -> str:
        return self._go_to(self._at - 1) if self._at > 0 else "No earlier move took a risk."

    def _go_to(self, index: int) -> str:
        move = self._risky[index]
        self._at, self._seen, self.cursor, self.tour = index, move.before, move.cell, Tour()
        return self.voice.in_steps(f"Move {move.number}. {move.verdict}", *move.steps)

    def _time(self) -> str:
        lines = time_lines(time_spent(self._record, self._done.moves)) + summary(self._done).waits
        return self._told(lines) if lines else "The game took no time."

    def _clicks(self) -> str:
        if not self._may_use_layout:
            return KEPT_FROM_THE_LAYOUT
        return self._told(click_lines(clicks_of(self._record, may_use_layout=True), None))

    def _told(self, table: list[str]) -> str:
        """A table's columns become clauses, so that their figures do not run together."""
        rows = (re.sub(r" {2,}|(?<= s) (?=[<>\d])", ", ", line.strip()).rstrip(".:") for line in table)
        return self.voice.some_of(map(sentence, rows), _LINES_AT_A_TIME)
