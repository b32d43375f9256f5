"""Shorter ways through a stretch, which rest only on what was in view."""

from collections.abc import Collection, Sequence

from core.coach.stretches.stretch import play_move
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Click, Flag, Reveal
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG


def without_waste(start: Snapshot, layout: Layout, moves: Sequence[Click]) -> tuple[Click, ...]:
    """Return the player's own moves, without those that changed nothing and the flags that no chord used."""
    snapshot = start
    kept: list[Click] = []
    needed_flags: set[Cell] = set()
    for move in moves:
        after = play_move(snapshot, layout, move)
        if after is not snapshot:
            kept.append(move)
            if isinstance(move, Chord):
                needed_flags.update(cell for cell in start.grid.around(move.cell) if snapshot[cell] == FLAG)
        snapshot = after
    unflagged = {cell for cell in needed_flags if start[cell] == COVERED}
    result: list[Click] = []
    for move in kept:
        if not isinstance(move, Flag) or move.cell in unflagged:
            result.append(move)
        if isinstance(move, Flag):
            unflagged.discard(move.cell)
    return tuple(result)


def with_chords(start: Snapshot, layout: Layout, reveals: Sequence[Sequence[Cell]]) -> tuple[Click, ...]:
    """Return moves that open the cells of the player's safe `reveals`, with each chord that saves a click.

    A move is chosen from the numbers alone: what single numbers prove, and the player's next reveal,
    which the player had proved by then. The layout only plays the chosen move.
    """
    targets = {cell for cells in reveals for cell in cells}
    snapshot = start
    moves: list[Click] = []
    for cells in reveals:
        while covered := [cell for cell in cells if snapshot[cell] == COVERED]:
            for move in _best_chord(snapshot, targets, covered) or [Reveal(covered[0])]:
                snapshot = play_move(snapshot, layout, move)
                moves.append(move)
    return tuple(moves)


def _best_chord(snapshot: Snapshot, targets: set[Cell], known_safe: Collection[Cell]) -> list[Click]:
    """Return the flags and the chord that save most clicks on the targets, or nothing if none saves any."""
    safe, mines = plain_deductions(snapshot, targets, known_safe)
    best: list[Click] = []
    most_saved = 0
    for number in _numbers_around(snapshot, targets):
        covered = snapshot.unopened_around(number)
        to_flag = [cell for cell in covered if cell in mines]
        if len(to_flag) + snapshot.flags_around(number) != int(snapshot[number]):
            continue
        saved = len(safe.intersection(covered, targets)) - len(to_flag) - 1
        if saved > most_saved:
            best = [*map(Flag, to_flag), Chord(number)]
            most_saved = saved
    return best


def plain_deductions(
    snapshot: Snapshot, near: Collection[Cell], known_safe: Collection[Cell] = ()
) -> tuple[set[Cell], set[Cell]]:
    """Return the safe cells and the mines that single numbers prove around these cells. Flags are trusted."""
    numbers = _numbers_around(snapshot, snapshot.grid.with_neighbours(snapshot.grid.with_neighbours(near)))
    covered_around = {number: set(snapshot.unopened_around(number)) for number in numbers}
    safe = set(known_safe)
    mines: set[Cell] = set()
    found = -1
    while found < len(safe) + len(mines):
        found = len(safe) + len(mines)
        for number, covered in covered_around.items():
            unknown = covered - safe - mines
            missing = int(snapshot[number]) - snapshot.flags_around(number) - len(covered & mines)
            if missing == 0:
                safe |= unknown
            elif missing == len(unknown):
                mines |= unknown
    return safe, mines


def _numbers_around(snapshot: Snapshot, cells: Collection[Cell]) -> list[Cell]:
    """Return the open cells that touch the covered ones among these, in reading order."""
    covered = [cell for cell in cells if snapshot[cell] == COVERED]
    return sorted(cell for cell in snapshot.grid.with_neighbours(covered) if snapshot[cell].isdigit())
