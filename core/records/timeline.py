"""Random access to the board at any move of a record, for replays."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from core.game import Game
from core.moves import Chord, Move, Reveal
from core.records.record import Note, Record, Step
from core.snapshot import Snapshot


class BoardChange(NamedTuple):
    """A move that changed the board, with only the rows that differ, to save memory."""

    event: int  # an index into the record's events
    move: Move
    old_rows: dict[int, str]
    new_rows: dict[int, str]
    after: Snapshot  # without its rows


class Timeline:
    """A cursor over a record's board changes.

    `move_number` counts the changes applied, from 0 to `len(changes)`, and `snapshot` is the board then.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        game = Game(record.settings, record.layout)
        self._start = game.snapshot
        self.snapshot = game.snapshot
        self.first_reveal: Step | None = None  # a game with a given start has none
        self.move_number = 0
        self.changes: list[BoardChange] = []
        for step in record.steps(game):
            if step.changed_board:
                self.changes.append(_change_of(step))
            if step.is_first_reveal:
                self.first_reveal = step
        self._reveals = [
            index for index, change in enumerate(self.changes) if isinstance(change.move, Reveal | Chord)
        ]

    @property
    def deciding_place(self) -> int:
        """The number of changes before the move that lost the game, or of all of them if it was not lost."""
        is_lost = bool(self.changes) and self.changes[-1].after.state == "lost"
        return len(self.changes) - is_lost

    @property
    def reveal_count(self) -> int:
        """The number of reveals and chords, which are the moves that a review numbers."""
        return len(self._reveals)

    @property
    def reveal_number(self) -> int:
        """The number, from 1, of the next reveal or chord, or of the last if none is left."""
        return min(bisect_left(self._reveals, self.move_number) + 1, self.reveal_count)

    @property
    def next_change(self) -> BoardChange | None:
        """The change that would be applied next, or None at the end."""
        return self.changes[self.move_number] if self.move_number < len(self.changes) else None

    def seek(self, target: int) -> Snapshot:
        """Go to the board after `target` changes, or to the nearer end, and return its snapshot."""
        target = min(max(target, 0), len(self.changes))
        if target == self.move_number:
            return self.snapshot
        if target > self.move_number:
            patches = [change.new_rows for change in self.changes[self.move_number : target]]
        else:
            patches = [change.old_rows for change in reversed(self.changes[target : self.move_number])]
        rows = list(self.snapshot.rows)
        for patch in patches:
            for row, line in patch.items():
                rows[row] = line
        without_rows = self.changes[target - 1].after if target else self._start
        self.snapshot = replace(without_rows, rows=tuple(rows))
        self.move_number = target
        return self.snapshot


def _change_of(step: Step) -> BoardChange:
    """Return a step as the rows that it changed."""
    index, (_, move), before, after = step
    assert not isinstance(move, Note), "a note changes no board"
    differing = [row for row, line in enumerate(after.rows) if line is not before.rows[row]]
    old = {row: before.rows[row] for row in differing}
    new = {row: after.rows[row] for row in differing}
    return BoardChange(index, move, old, new, replace(after, rows=()))
