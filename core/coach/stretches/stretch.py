"""A stretch as data: the board at its start, what is to be opened, and how that went in the game."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

from core.coach.stretches.kind import StretchKind
from core.grid import Cell
from core.layout import Layout
from core.moves import Click, Flag
from core.rules.flood import flood
from core.snapshot import Snapshot, snapshot_of, with_symbols
from core.symbols import COVERED, FLAG, HIT, MINE, SAFE

_TO_LAYOUT = str.maketrans(f"012345678{COVERED}{FLAG}", SAFE * 10 + MINE)


class Effort(NamedTuple):
    """What one way through a stretch took."""

    ms: int
    clicks: int
    path: float  # in cells


@dataclass(frozen=True, kw_only=True)
class Stretch:
    """A few seconds of a game. Two stretches are equal if they are of one kind, and start alike.

    `rows` is the whole board, with `*` for a covered mine and `F` for a flagged one.
    """

    kind: StretchKind
    rows: tuple[str, ...]
    start: Cell  # where the hand was
    targets: frozenset[Cell] = field(compare=False)  # the cells to open
    area: frozenset[Cell] = field(compare=False)  # the lit cells: the targets, and the mines among them
    in_game: Effort = field(compare=False)
    by_mouse: bool = field(compare=False)  # whether the game was played with a pointer
    better_moves: tuple[Click, ...] = field(compare=False)
    better: Effort = field(compare=False)  # the time is an estimate, at the player's usual pace

    @cached_property
    def layout(self) -> Layout:
        return Layout(row.translate(_TO_LAYOUT) for row in self.rows)

    @cached_property
    def snapshot(self) -> Snapshot:
        """The board that the player starts from."""
        return snapshot_of((row.replace(MINE, COVERED) for row in self.rows), self.layout.mines)

    def after(self, moves: tuple[Click, ...]) -> Snapshot:
        """Return the board after these moves from the start."""
        return reduce(lambda snapshot, move: play_move(snapshot, self.layout, move), moves, self.snapshot)


def play_move(snapshot: Snapshot, layout: Layout, move: Click) -> Snapshot:
    """Return the board after a move, or the same object if the move changes nothing.

    Unlike a game, this starts from any position, and shows no hidden mine when one is hit.
    """
    if isinstance(move, Flag):
        if snapshot[move.cell] == COVERED:
            return with_symbols(snapshot, {move.cell: FLAG})
        if snapshot[move.cell] == FLAG:
            return with_symbols(snapshot, {move.cell: COVERED})
        return snapshot
    cells = snapshot.targets(move)
    if not cells:
        return snapshot
    if hits := list(filter(layout.is_mine, cells)):
        return with_symbols(snapshot, {hits[0]: HIT})
    changed = flood(list(snapshot.rows), layout.numbers, cells)
    return replace(snapshot, rows=tuple(changed.get(index, row) for index, row in enumerate(snapshot.rows)))
