"""A board in sentences, for a player who cannot see it. They tell nothing that the screen would not show."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from app.wording.fragments import edges_in_words
from app.wording.numbers import counted, listed
from app.wording.speech import Spelling
from core.grid import Cell, column_name
from core.rules.number_aids import tally_neighbours
from core.snapshot import FragmentSnapshot, Snapshot
from core.symbols import COVERED, DIGITS, FLAG, HIT, MINE, QUESTION_MARK, UNOPENED, WRONG_FLAG

_STATES = {
    COVERED: "covered",
    FLAG: "flagged",
    QUESTION_MARK: "covered, with a question mark",
    MINE: "a mine",
    HIT: "the mine that was hit",
    WRONG_FLAG: "wrongly flagged",
    "0": "blank",
    "8": "an 8",
}
_NOUNS = f"12345678{MINE}"  # the symbols whose state is a thing, as in "a 2", and not a quality
_DIRECTIONS = {
    (-1, -1): "Up left",
    (-1, 0): "Up",
    (-1, 1): "Up right",
    (0, -1): "Left",
    (0, 1): "Right",
    (1, -1): "Down left",
    (1, 0): "Down",
    (1, 1): "Down right",
}
_NEIGHBOURS = 8


def state(symbol: str) -> str:
    return _STATES.get(symbol, f"a {symbol}")


def what_is(seen: Snapshot, cell: Cell) -> str:
    return f"{cell} is {state(seen[cell])}"


def mines_left(seen: Snapshot) -> str:
    if seen.mines_left < 0:
        return f"{counted(-seen.mines_left, 'flag')} more than there are mines"
    return f"{counted(seen.mines_left, 'mine')} left"


def progress(seen: Snapshot) -> str:
    covered = sum(row.count(symbol) for row in seen.rows for symbol in UNOPENED)
    if isinstance(seen, FragmentSnapshot):
        return (
            f"{counted(covered, 'covered cell')}, with an unknown total and {edges_in_words(seen.open_edges)}"
        )
    return f"{mines_left(seen)}, in {counted(covered, 'covered cell')}"


def about(seen: Snapshot, cell: Cell) -> str:
    """Say what a cell is, with what a number still needs, or with the numbers that touch a covered cell.

    >>> seen = Snapshot(rows=("F##", "22#"), mines=2)
    >>> about(seen, Cell(1, 1)), about(seen, Cell(1, 2))
    ('2B is a 2 and needs 1 more mine in 1B, 1C or 2C.', '2C is covered, and touches the 2 at 2B.')
    """
    if seen[cell] in DIGITS:
        return f"{what_is(seen, cell)}{_needs(seen, cell)}."
    numbers = [other for other in seen.grid.around(cell) if seen[other] in DIGITS]
    return f"{what_is(seen, cell)}, and touches {the_numbers(seen, numbers) if numbers else 'no number'}."


def the_numbers(seen: Snapshot, cells: Sequence[Cell]) -> str:
    return listed([f"the {seen[cell]} at {cell}" for cell in cells], most=_NEIGHBOURS)


def _needs(seen: Snapshot, cell: Cell) -> str:
    if seen.over:  # an ending shows the mines, and leaves nothing to count
        return ""
    need, covered = tally_neighbours(seen, cell).unflagged, seen.unopened_around(cell)
    if isinstance(seen, FragmentSnapshot):
        covered += [other for other in seen.position.grid.around(cell) if not seen.grid.contains(other)]
    if need < 0:
        flags = [other for other in seen.grid.around(cell) if seen[other] == FLAG]
        return f" and has too many flags: {listed(flags, most=_NEIGHBOURS)}"
    if not covered:
        return "" if seen[cell] == "0" else ", finished"
    if need == 0:
        return f" and needs no more mines, with {listed(covered, most=_NEIGHBOURS)} still covered"
    mines = counted(need, "mine" if str(need) == seen[cell] else "more mine")
    if need == 1:
        return f" and needs {mines} in {listed(covered, 'or', _NEIGHBOURS)}"
    return (
        f" and needs {mines} {'among' if need < len(covered) else 'in'} {listed(covered, most=_NEIGHBOURS)}"
    )


def neighbours(seen: Snapshot, cell: Cell) -> str:
    """Name each neighbour with the way to it, in reading order."""
    parts = [f"{what_is(seen, cell)}."]
    for other in seen.grid.around(cell):
        direction = _DIRECTIONS[other.row - cell.row, other.column - cell.column]
        parts.append(f"{direction}, {what_is(seen, other)}.")
    return " ".join(parts)


def row_runs(row: str, spelling: Spelling) -> Iterator[str]:
    """Yield a row from the left, with like cells together.

    >>> list(row_runs("###21100", str))
    ['A to C, covered', 'D, a 2', 'E and F, each a 1', 'G and H, blank']
    """
    for first, last, symbol in _runs(row):
        start, end = spelling(column_name(first)), spelling(column_name(last))
        yield _run(start, end, last - first + 1, len(row), symbol)


def column_runs(seen: Snapshot, column: int) -> Iterator[str]:
    for first, last, symbol in _runs(row[column] for row in seen.rows):
        start = f"{'row' if first == last else 'rows'} {first + 1}"
        yield _run(start, str(last + 1), last - first + 1, len(seen.rows), symbol)


def _runs(symbols: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    first = 0
    for symbol, run in groupby(symbols):
        length = len(list(run))
        yield first, first + length - 1, symbol
        first += length


def _run(first: str, last: str, length: int, whole: int, symbol: str) -> str:
    if length == 1:
        return f"{first}, {state(symbol)}"
    is_noun = symbol in _NOUNS
    what = f"each {state(symbol)}" if is_noun else state(symbol)
    if length == whole:
        return what if is_noun else f"all {what}"
    return f"{first} {'and' if length == 2 else 'to'} {last}, {what}"


def stretches(seen: Snapshot, symbols: str) -> Iterator[str]:
    """Yield the cells that show any of these symbols, with those side by side in a row together.

    >>> list(stretches(Snapshot(rows=("###1#", "F2##?"), mines=3), "#?"))
    ['1A to 1C', '1E', '2C to 2E']
    """
    alike = str.maketrans(symbols, symbols[0] * len(symbols))
    for row, line in enumerate(seen.rows):
        for first, last, symbol in _runs(line.translate(alike)):
            if symbol == symbols[0]:
                joint = "and" if last == first + 1 else "to"
                yield str(Cell(row, first)) + (f" {joint} {Cell(row, last)}" if last > first else "")


def changed_cells(before: Snapshot, after: Snapshot) -> list[Cell]:
    return [
        Cell(row, column)
        for row, (old, new) in enumerate(zip(before.rows, after.rows, strict=True))
        if old != new
        for column, (was, now) in enumerate(zip(old, new, strict=True))
        if was != now
    ]


def opening(after: Snapshot, opened: Sequence[Cell], aimed_at: Cell, spelling: Spelling) -> str:
    """Say what a reveal or a chord opened. A few cells are each named, and many are given by their extent."""
    if len(opened) == 1:
        return f"Opened 1 cell; {about(after, opened[0])}"
    count = f"Opened {counted(len(opened), 'cell')}"
    beside_flags = {cell for flag in after.cells_showing(FLAG) for cell in after.grid.around(flag)}
    chords = _ready_to_chord(after, [cell for cell in opened if cell in beside_flags])
    if len(opened) <= _NEIGHBOURS:
        return f"{count}; {'; '.join(what_is(after, cell) for cell in opened)}.{chords}"
    columns = [cell.column for cell in opened]
    left, right = (spelling(column_name(column)) for column in (min(columns), max(columns)))
    extent = f"{_span('row', opened[0].row + 1, opened[-1].row + 1)}, {_span('column', left, right)}"
    own = f"; {what_is(after, aimed_at)}" if aimed_at in opened else ""
    return f"{count}{own}. They lie in {extent}.{chords}"


def _span(noun: str, first: object, last: object) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"


def flagging(after: Snapshot, changed: Sequence[Cell]) -> str:
    """Say which flags came or went, and warn of a number that now has too many."""
    verbs = {FLAG: "Flagged", COVERED: "Unflagged", QUESTION_MARK: "Put a question mark on"}
    parts = [
        f"{verb} {listed(cells, most=_NEIGHBOURS)}"
        for symbol, verb in verbs.items()
        if (cells := [cell for cell in changed if after[cell] == symbol])
    ]
    text = f"{'. '.join(parts)}; {mines_left(after)}."
    beside = {other for cell in changed if after[cell] == FLAG for other in after.grid.around(cell)}
    tallies = {cell: tally_neighbours(after, cell) for cell in sorted(beside) if after[cell] in DIGITS}
    if over := [cell for cell, count in tallies.items() if count.unflagged < 0]:
        return f"{text} That is too many flags for {the_numbers(after, over)}."
    return text + _ready_to_chord(after, tallies)


def _ready_to_chord(seen: Snapshot, cells: Iterable[Cell]) -> str:
    """The eye sees at once which numbers have all their flags. The ear would have to ask about each."""
    targets = {cell: set(seen.chord_targets(cell)) for cell in cells}
    needed, reached = [], set[Cell]()
    for cell in sorted(targets, key=lambda cell: -len(targets[cell])):
        if not targets[cell] <= reached:
            needed.append(cell)
            reached |= targets[cell]
    return f" You can chord {listed(sorted(needed), most=_NEIGHBOURS)}." if needed else ""


def undoing(before: Snapshot, after: Snapshot) -> str:
    """Say what an undo took back. The mines that a loss showed go unmentioned."""
    changed = changed_cells(before, after)
    if covered := [cell for cell in changed if before[cell] in DIGITS + HIT]:
        if len(covered) > _NEIGHBOURS:
            return f"Undone: {counted(len(covered), 'cell')} are covered again."
        verb = "is" if len(covered) == 1 else "are"
        return f"Undone: {listed(covered, most=_NEIGHBOURS)} {verb} covered again."
    return f"Undone. {flagging(after, changed)}"
