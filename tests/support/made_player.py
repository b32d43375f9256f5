"""A player whose every millisecond has a known cause, to check the coach's account against."""

from collections import Counter
from dataclasses import dataclass, field
from math import log2
from random import Random

from core.coach.timing.causes import Activity
from core.game import Game
from core.grid import Cell
from core.moves import Chord, Flag, Reveal
from core.records.record import Event, Record
from core.records.track import PointerTrack
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern
from core.solver.proofs.prover import Prover


@dataclass
class MadePlayer:
    """Takes the simplest safe cell nearby, and peeks where it must guess. `truth` adds up what it did."""

    beat_ms: int = 180
    doubling_ms: int = 90
    reading_ms: dict = field(default_factory=dict)  # by pattern
    guessing_ms: int = 1500
    searching_ms: int = 0  # in place of reading, for a move from one number that is not nearby
    flags: bool = False  # whether it flags the mines that a proof finds
    wasted_share: float = 0.0
    jitter: float = 0.0  # each wait is up to this share longer or shorter
    tracked: bool = False

    def play(self, settings, **fields):
        self.truth, self._random = Counter(), Random(settings.seed)
        self._game, self._events, self._samples = Game(settings), [], []
        self._at_ms, self._pointer = 0, settings.grid.middle
        self._make(Reveal(self._pointer))
        while not self._game.snapshot.over:
            self._turn()
        track = PointerTrack(tuple(self._samples) if self.tracked else ())
        fields = {"origin": "fresh", **fields}
        return Record(
            settings=settings, layout=self._game.layout, events=tuple(self._events), track=track, **fields
        )

    def _turn(self):
        seen = self._game.snapshot
        proof = Prover(seen.position).simplest(self._pointer)
        if proof is None:
            clear = (cell for cell in seen.cells_showing("#") if not self._game.layout.is_mine(cell))
            self._wait(Activity.GUESSING, self.guessing_ms)
            self._click(Reveal(min(clear, key=analyse(seen.position).chance)), Activity.TRAVELLING)
            return
        if self._random.random() < self.wasted_share:
            self._click(
                Reveal(self._pointer) if seen[self._pointer] != "F" else Chord(self._pointer),
                Activity.INEFFECTIVE,
            )
        is_far = (
            max(abs(proof.cell.row - self._pointer.row), abs(proof.cell.column - self._pointer.column)) > 5
        )
        if self.searching_ms and is_far and proof.pattern is Pattern.ONE_NUMBER:
            self._wait(Activity.SEARCHING, self.searching_ms)
        else:
            self._wait(proof.pattern, self.reading_ms.get(proof.pattern, 0))
        if self.flags:
            for mine in proof.known_mines[:1] if proof.pattern is Pattern.ONE_NUMBER else proof.mined[:1]:
                if seen[mine] == "#":
                    self._click(Flag(mine), Activity.FLAGGING)
        self._click(Reveal(proof.cell), Activity.TRAVELLING)

    def _wait(self, cause, ms):
        ms = round(ms * self._random.uniform(1 - self.jitter, 1 + self.jitter))
        self.truth[cause] += ms
        self._at_ms += ms

    def _click(self, move, cause):
        (top, left), (row, column) = self._pointer, move.cell
        steps = max(abs(row - top), abs(column - left))
        started_ms = self._at_ms
        self._wait(cause, self.doubling_ms * log2(max(steps, 1)))
        for step in range(1, steps + 1):
            at_ms = started_ms + (self._at_ms - started_ms) * (step - 1) // max(steps - 1, 1)
            cell = Cell(top + (row - top) * step // steps, left + (column - left) * step // steps)
            self._samples.append((at_ms, 16 * cell.column + 8, 16 * cell.row + 8))
        self._wait(cause, self.beat_ms)
        self._make(move)

    def _make(self, move):
        self._events.append(Event(self._at_ms, move))
        self._game.apply(move, self._at_ms)
        self._pointer = move.cell
