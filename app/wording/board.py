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


def describe_symbol(symbol: str) -> str:
    """Return what a cell's symbol means, such as "flagged" or "a 2"."""
    return _STATES.get(symbol, f"a {symbol}")


def what_is(snapshot: Snapshot, cell: Cell) -> str:
    """Return a clause such as "2B is a 2"."""
    return f"{cell} is {describe_symbol(snapshot[cell])}"


def mines_left(snapshot: Snapshot) -> str:
    """Return a phrase such as "3 mines left", or one that says that there are too many flags."""
    if snapshot.mines_left < 0:
        return f"{counted(-snapshot.mines_left, 'flag')} more than there are mines"
    return f"{counted(snapshot.mines_left, 'mine')} left"


def progress(snapshot: Snapshot) -> str:
    """Return a phrase that counts the mines left and the covered cells."""
    covered = sum(row.count(symbol) for row in snapshot.rows for symbol in UNOPENED)
    if isinstance(snapshot, FragmentSnapshot):
        edges = edges_in_words(snapshot.open_edges)
        return f"{counted(covered, 'covered cell')}, with an unknown total and {edges}"
    return f"{mines_left(snapshot)}, in {counted(covered, 'covered cell')}"


def describe_cell(snapshot: Snapshot, cell: Cell) -> str:
    """Return a sentence on a cell: what a number still needs, or which numbers touch a covered cell.

    >>> snapshot = Snapshot(rows=("F##", "22#"), mines=2)
    >>> describe_cell(snapshot, Cell(1, 1)), describe_cell(snapshot, Cell(1, 2))
    ('2B is a 2 and needs 1 more mine in 1B, 1C or 2C.', '2C is covered, and touches the 2 at 2B.')
    """
    if snapshot[cell] in DIGITS:
        return f"{what_is(snapshot, cell)}{_mines_needed_text(snapshot, cell)}."
    numbers = [other for other in snapshot.grid.around(cell) if snapshot[other] in DIGITS]
    touched = describe_numbers(snapshot, numbers) if numbers else "no number"
    return f"{what_is(snapshot, cell)}, and touches {touched}."


def describe_numbers(snapshot: Snapshot, cells: Sequence[Cell]) -> str:
    """Return a phrase such as "the 2 at 2B and the 1 at 3C"."""
    return listed([f"the {snapshot[cell]} at {cell}" for cell in cells], most=_NEIGHBOURS)


def _mines_needed_text(snapshot: Snapshot, cell: Cell) -> str:
    """Return the end of a sentence about a number: how many mines it still needs, and where."""
    if snapshot.over:  # an ending shows the mines, and leaves nothing to count
        return ""
    need = tally_neighbours(snapshot, cell).unflagged
    covered = snapshot.unopened_around(cell)
    if isinstance(snapshot, FragmentSnapshot):
        covered += [
            other for other in snapshot.position.grid.around(cell) if not snapshot.grid.contains(other)
        ]
    if need < 0:
        flags = [other for other in snapshot.grid.around(cell) if snapshot[other] == FLAG]
        return f" and has too many flags: {listed(flags, most=_NEIGHBOURS)}"
    if not covered:
        return "" if snapshot[cell] == "0" else ", finished"
    if need == 0:
        return f" and needs no more mines, with {listed(covered, most=_NEIGHBOURS)} still covered"
    mines = counted(need, "mine" if str(need) == snapshot[cell] else "more mine")
    if need == 1:
        return f" and needs {mines} in {listed(covered, 'or', _NEIGHBOURS)}"
    preposition = "among" if need < len(covered) else "in"
    return f" and needs {mines} {preposition} {listed(covered, most=_NEIGHBOURS)}"


def describe_neighbours(snapshot: Snapshot, cell: Cell) -> str:
    """Return a sentence for the cell, and one for each neighbour with its direction."""
    parts = [f"{what_is(snapshot, cell)}."]
    for other in snapshot.grid.around(cell):
        direction = _DIRECTIONS[other.row - cell.row, other.column - cell.column]
        parts.append(f"{direction}, {what_is(snapshot, other)}.")
    return " ".join(parts)


def row_runs(row: str, spelling: Spelling) -> Iterator[str]:
    """Yield a row from the left, with like cells together.

    >>> list(row_runs("###21100", str))
    ['A to C, covered', 'D, a 2', 'E and F, each a 1', 'G and H, blank']
    """
    for first, last, symbol in _runs(row):
        start = spelling(column_name(first))
        end = spelling(column_name(last))
        yield _describe_run(start, end, last - first + 1, len(row), symbol)


def column_runs(snapshot: Snapshot, column: int) -> Iterator[str]:
    """Yield a column from the top, with a phrase for each run of like cells."""
    for first, last, symbol in _runs(row[column] for row in snapshot.rows):
        noun = "row" if first == last else "rows"
        start = f"{noun} {first + 1}"
        yield _describe_run(start, str(last + 1), last - first + 1, len(snapshot.rows), symbol)


def _runs(symbols: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Yield (first index, last index, symbol) for each run of equal symbols."""
    first = 0
    for symbol, run in groupby(symbols):
        length = len(list(run))
        yield first, first + length - 1, symbol
        first += length


def _describe_run(first: str, last: str, length: int, whole: int, symbol: str) -> str:
    """Return the phrase for a run of `length` like cells, in a line of `whole` cells."""
    if length == 1:
        return f"{first}, {describe_symbol(symbol)}"
    is_noun = symbol in _NOUNS
    what = f"each {describe_symbol(symbol)}" if is_noun else describe_symbol(symbol)
    if length == whole:
        return what if is_noun else f"all {what}"
    joint = "and" if length == 2 else "to"
    return f"{first} {joint} {last}, {what}"


def cell_ranges(snapshot: Snapshot, symbols: str) -> Iterator[str]:
    """Yield the cells that show any of these symbols, with those side by side in a row together.

    >>> list(cell_ranges(Snapshot(rows=("###1#", "F2##?"), mines=3), "#?"))
    ['1A to 1C', '1E', '2C to 2E']
    """
    alike = str.maketrans(symbols, symbols[0] * len(symbols))
    for row, line in enumerate(snapshot.rows):
        for first, last, symbol in _runs(line.translate(alike)):
            if symbol == symbols[0]:
                joint = "and" if last == first + 1 else "to"
                yield str(Cell(row, first)) + (f" {joint} {Cell(row, last)}" if last > first else "")


def changed_cells(before: Snapshot, after: Snapshot) -> list[Cell]:
    """Return the cells whose symbols differ between two snapshots, in reading order."""
    return [
        Cell(row, column)
        for row, (old, new) in enumerate(zip(before.rows, after.rows, strict=True))
        if old != new
        for column, (was, now) in enumerate(zip(old, new, strict=True))
        if was != now
    ]


def describe_opening(after: Snapshot, opened: Sequence[Cell], aimed_at: Cell, spelling: Spelling) -> str:
    """Return what a reveal or a chord revealed: each cell if they are few, or else their extent."""
    if len(opened) == 1:
        return f"Revealed 1 cell; {describe_cell(after, opened[0])}"
    count = f"Revealed {counted(len(opened), 'cell')}"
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


def describe_flagging(after: Snapshot, changed: Sequence[Cell]) -> str:
    """Return which flags were planted or lifted, with a warning if a number now has too many."""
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
        return f"{text} That is too many flags for {describe_numbers(after, over)}."
    return text + _ready_to_chord(after, tallies)


def _ready_to_chord(snapshot: Snapshot, cells: Iterable[Cell]) -> str:
    """Return a sentence that names the cells worth chording, or "". A chord that adds nothing is left out."""
    targets = {cell: set(snapshot.chord_targets(cell)) for cell in cells}
    needed = []
    reached = set[Cell]()
    for cell in sorted(targets, key=lambda cell: -len(targets[cell])):
        if not targets[cell] <= reached:
            needed.append(cell)
            reached |= targets[cell]
    return f" You can chord {listed(sorted(needed), most=_NEIGHBOURS)}." if needed else ""


def describe_undo(before: Snapshot, after: Snapshot) -> str:
    """Return what an undo took back. The mines that a loss showed are not mentioned."""
    changed = changed_cells(before, after)
    if covered := [cell for cell in changed if before[cell] in DIGITS + HIT]:
        if len(covered) > _NEIGHBOURS:
            return f"Undone: {counted(len(covered), 'cell')} are covered again."
        verb = "is" if len(covered) == 1 else "are"
        return f"Undone: {listed(covered, most=_NEIGHBOURS)} {verb} covered again."
    return f"Undone. {describe_flagging(after, changed)}"
