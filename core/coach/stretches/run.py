"""One try at a stretch: playing it, and judging it against the stretch's goal."""

from datetime import datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from core.coach.judgement import judge
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.stretch import Effort, Stretch, play_move
from core.grid import Cell
from core.moves import Chord, Click, Flag, Reveal
from core.records.path import ON_THE_LINE, corners, route_length
from core.snapshot import Snapshot
from core.solver.probability import analyse

# Where a guess is the task, "guess" means a poor or needless one.
Outcome = Literal["cleared", "guess", "mine"]
Device = Literal["mouse", "keys", "typed"]

_REACTION_MS = 300  # allowed for the numbers to be taken in, which in the game were in view already
_KEY_STEP_MS = 200  # allowed for each cell that the cursor has to move


class Goal(NamedTuple):
    """The most that a try may take. A figure that is None does not count."""

    ms: int | None
    clicks: int | None
    path: float | None

    def missed_by(self, effort: Effort) -> list[str]:
        """Return the names of the figures that went over."""
        figures = zip(self._fields, self, effort, strict=True)
        return [name for name, limit, taken in figures if limit is not None and taken > limit]


class StretchTry(NamedTuple):
    """A log entry for one try at a stretch."""

    stretch: Stretch
    date: datetime  # in UTC
    device: Device
    outcome: Outcome
    effort: Effort

    @property
    def met_goal(self) -> bool:
        return self.outcome == "cleared" and not goal_for(self.stretch, self.device).missed_by(self.effort)


def goal_for(stretch: Stretch, device: Device) -> Goal:
    """Return the goal of a stretch.

    Lost clicks must all be saved, and lost path halved, at the game's speed. Lost time must be halved.
    Keys get more time where the game had a mouse, and typed moves have no time limit.
    """
    kind = stretch.kind
    ms = stretch.in_game.ms + _REACTION_MS
    if kind.saves_time:
        ms = (stretch.in_game.ms + stretch.better.ms) // 2
    if device == "keys" and stretch.by_mouse:
        ms += _KEY_STEP_MS * _cursor_steps(stretch)
    return Goal(
        ms=None if device == "typed" else ms,
        clicks=stretch.better.clicks if kind.saves_clicks else None,
        path=round((stretch.in_game.path + stretch.better.path) / 2, 1) if kind is StretchKind.PATH else None,
    )


def _cursor_steps(stretch: Stretch) -> int:
    """Return how many presses of an arrow key the better way takes."""
    cells = [stretch.start, *(move.cell for move in stretch.better_moves)]
    return sum(abs(end.row - start.row) + abs(end.column - start.column) for start, end in pairwise(cells))


class StretchRun:
    """A try in progress. Moves cost no solving, since guesses are looked for only once it is over."""

    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        self.snapshot = stretch.snapshot
        self.clicks = 0
        self.path = 0.0
        self.corners = [stretch.start]  # where the pointer turned or clicked
        self.over = False
        self._route = [stretch.start]  # the cells that the pointer has crossed since the last click
        self._reveals: list[tuple[Snapshot, Reveal | Chord]] = []  # each with the board before it

    @property
    def cells_left(self) -> int:
        """How many of the targets are still covered."""
        return sum(not self.snapshot[cell].isdigit() for cell in self.stretch.targets)

    def point(self, cell: Cell) -> None:
        """Note where the pointer is. With no pointer, the path runs straight from click to click."""
        if cell != self._route[-1]:
            self._route.append(cell)

    def play(self, move: Click) -> None:
        """Make a move. A guess that is the task is not played out, so that luck has no part in it."""
        stretch = self.stretch
        before = self.snapshot
        self.clicks += 1
        self.point(move.cell)
        self.path += route_length(self._route)
        self.corners += corners(self._route, ON_THE_LINE)[1:]
        self._route = [move.cell]
        if isinstance(move, Flag):
            self.snapshot = play_move(before, stretch.layout, move)
        elif cells := before.targets(move):
            self._reveals.append((before, move))
            if stretch.kind is not StretchKind.GUESSING:
                self.snapshot = play_move(before, stretch.layout, move)
            has_hit_mine = any(map(stretch.layout.is_mine, cells))
            self.over = has_hit_mine or stretch.kind.takes_one_move or not self.cells_left

    def verdict(self) -> tuple[Outcome, Cell | None]:
        """Return how a finished try ended, and the cell that spoilt it, if one did."""
        last_board, last_move = self._reveals[-1]
        if self.stretch.kind is StretchKind.GUESSING:
            return ("guess", last_move.cell) if judge(last_board, last_move).is_mistake else ("cleared", None)
        if hits := list(filter(self.stretch.layout.is_mine, last_board.targets(last_move))):
            return "mine", hits[0]
        proven: set[Cell] = set()  # more numbers never spoil a proof
        for before, move in self._reveals:
            cells = set(before.targets(move))
            if not cells <= proven:
                proven.update(analyse(before.position).safe)
            if guessed := cells - proven:
                return "guess", min(guessed)
        return "cleared", None
