"""Cropping a position to a small board for a drill, which asks for one proof and for nothing easier.

The small board is a real one, with edges and a mine count of its own: its numbers are counted again from the
layout. A crop can give away more than the whole board did, so each has to be checked.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice, product
from typing import NamedTuple

from core.budget import Budget
from core.coach.drills.drill import MAX_SIDE, Drill, DrillSource, Grade
from core.coach.safe_play import is_unknown
from core.geometry import has_unflooded_zero
from core.grid import Cell
from core.layout import Layout
from core.masks import find_all
from core.position import Position
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED, MINE, SAFE

_CHECK_STEPS = 50_000
_TRIES_BESIDE_GUESS = 40  # for each of several proofs
_MARGINS = (2, 1, 0)
_IDEAL_AREA = 35

_Lines = list[int]


class _HiddenNumbers(Enum):
    """Which numbers a crop replaces with flagged mines, which tell nothing. The target's numbers stay."""

    NONE = auto()
    CUT_OFF = auto()  # those that lose an unknown neighbour to the crop
    ALL = auto()  # all that touch an unknown cell


class CropTarget(NamedTuple):
    """What a crop has to keep: the cells that the drill's answer rests on."""

    numbers: tuple[Cell, ...]  # these stay numbers
    required: set[Cell]  # these must be in the crop
    kept_covered: tuple[Cell, ...] = ()  # mines that stay covered, however obvious they are


def cells_showing(position: Position, symbol: str) -> set[Cell]:
    return {Cell(row, column) for row, text in enumerate(position.rows) for column in find_all(symbol, text)}


def count_covered(position: Position) -> int:
    return sum(row.count(COVERED) for row in position.rows)


def _is_obvious_mine(position: Position, cell: Cell) -> bool:
    """Return whether the cell is a given mine, or touches a number whose covered neighbours are all mines."""
    around = position.grid.around
    return position[cell] == MINE or any(
        position[number] == str(sum(not position[other].isdigit() for other in around(number)))
        for number in around(cell)
    )


class Crop(NamedTuple):
    """A small board, and the rows and columns of the whole board that it is made of."""

    position: Position
    rows: _Lines
    columns: _Lines

    def locate(self, cell: Cell) -> Cell:
        """Return where a cell of the whole board lies in the crop."""
        return Cell(self.rows.index(cell.row), self.columns.index(cell.column))


class Cropper:
    """Lists the ways to crop a position to a small board round a target."""

    def __init__(self, position: Position, layout: Layout, target: CropTarget) -> None:
        self._position = position
        self._layout = layout
        self._target = target
        self._around = position.grid.around
        self._is_unknown_cache: dict[Cell, bool] = {}

    def crops(self) -> Iterator[Crop]:
        """Yield each small board. Those that hide no numbers come first."""
        cells = self._target.required
        height, width = self._position.grid
        row_spans = _line_choices({cell.row for cell in cells}, height)
        column_spans = _line_choices({cell.column for cell in cells}, width)
        boxes = list(product(row_spans, column_spans))
        boxes.sort(key=lambda box: abs(len(box[0]) * len(box[1]) - _IDEAL_AREA))
        for hidden in _HiddenNumbers:
            for rows, columns in boxes:
                if len(rows) * len(columns) > 2:
                    yield Crop(self._crop(rows, columns, hidden), rows, columns)

    def _is_unknown(self, cell: Cell) -> bool:
        """Return whether the cell stays covered for the player to think about.

        Obvious mines get flags instead.
        """
        if cell not in self._is_unknown_cache:
            covered = self._position[cell] == COVERED
            kept_covered = cell in self._target.kept_covered
            self._is_unknown_cache[cell] = covered and (
                kept_covered or not _is_obvious_mine(self._position, cell)
            )
        return self._is_unknown_cache[cell]

    def _crop(self, rows: _Lines, columns: _Lines, hidden: _HiddenNumbers) -> Position:
        """Return the position made of just these rows and columns, with its numbers counted again."""
        symbols = [
            [self._symbol(Cell(row, column), rows, columns, hidden) for column in columns] for row in rows
        ]
        layout = Layout("".join(MINE if is_mine else SAFE for _, is_mine in row) for row in symbols)
        shown = []
        for row, numbers in zip(symbols, layout.numbers, strict=True):
            shown.append("".join(symbol or number for (symbol, _), number in zip(row, numbers, strict=True)))
        return Position(shown, layout.mines)

    def _symbol(self, cell: Cell, rows: _Lines, columns: _Lines, hidden: _HiddenNumbers) -> tuple[str, bool]:
        """Return the cell's symbol in the crop, which is "" for a number, and whether the cell is a mine."""
        if not self._position[cell].isdigit():
            symbol = COVERED if self._is_unknown(cell) else MINE
            return symbol, self._layout.is_mine(cell)
        if hidden is not _HiddenNumbers.NONE and cell not in self._target.numbers:
            for other in filter(self._is_unknown, self._around(cell)):
                if hidden is _HiddenNumbers.ALL or other.row not in rows or other.column not in columns:
                    return MINE, True
        return "", False


def _line_choices(needed: set[int], size: int) -> list[_Lines]:
    """Return each list of rows, or of columns, that holds the `needed` ones and a margin, and fits a drill.

    If the span is too long, lines that neither are needed nor lie next to a needed one are left out.
    """
    found: list[_Lines] = []
    if needed:
        low = min(needed)
        high = max(needed) + 1
        inner = list(range(low, high))
        if len(inner) > MAX_SIDE:
            inner = [line for line in inner if not needed.isdisjoint((line - 1, line, line + 1))]
        for before, after in product(_MARGINS, repeat=2):
            lines = [*range(max(low - before, 0), low), *inner, *range(high, min(high + after, size))]
            if len(lines) <= MAX_SIDE and lines not in found:
                found.append(lines)
    return found


def crop_proof(
    position: Position, layout: Layout, proof: Proof, source: DrillSource, budget: Budget, *, tries: int = 250
) -> Drill | None:
    """Return a drill that needs this proof, or None if it is too wide or `tries` crops all spoil it."""
    target = CropTarget(proof.numbers, _required_cells(position, proof), proof.mined)
    for crop in islice(Cropper(position, layout, target).crops(), tries):
        budget.check()
        cell = crop.locate(proof.cell)
        if _teaches_pattern(crop.position, cell, proof.pattern, Budget(_CHECK_STEPS, budget.watch)):
            return Drill(crop.position, cell, Grade[proof.pattern.name], source)
    return None


def crop_beside_guess(
    position: Position, layout: Layout, proof: Proof, guessed: Cell, budget: Budget
) -> Drill | None:
    """Return a drill that needs this proof, and shows the guessed cell still unknown among its numbers."""
    required = _required_cells(position, proof)
    if not required:
        return None
    numbers = tuple(cell for cell in position.grid.around(guessed) if position[cell].isdigit())
    required |= {guessed, *position.grid.with_neighbours(numbers)}
    target = CropTarget(proof.numbers + numbers, required, proof.mined)
    for crop in islice(Cropper(position, layout, target).crops(), _TRIES_BESIDE_GUESS):
        budget.check()
        cell = crop.locate(proof.cell)
        guessed_in_crop = crop.locate(guessed)
        check_budget = Budget(_CHECK_STEPS, budget.watch)
        if not is_unknown(analyse(crop.position, budget=check_budget.copy()), guessed_in_crop):
            continue
        if _teaches_pattern(crop.position, cell, proof.pattern, check_budget):
            return Drill(crop.position, cell, Grade[proof.pattern.name], "mistake", guessed_in_crop)
    return None


def _teaches_pattern(position: Position, cell: Cell, pattern: Pattern, budget: Budget) -> bool:
    """Return whether `cell` needs this pattern, no answer is easier, and the mine count is no shortcut."""
    analysis = analyse(position, budget=budget)
    answers = [other for other in analysis.safe + analysis.mined if position[other] == COVERED]
    if not analysis.exact or cell not in answers or has_unflooded_zero(position.rows):
        return False
    covered = count_covered(position)
    proven_mines = len(answers) - len(analysis.safe)
    if covered in (len(analysis.safe), proven_mines):
        return False  # every covered cell has the same answer, so it could not be got wrong
    prover = Prover(position, budget, analysis)
    for other in (cell, *answers):
        proof = prover.prove(other)
        if proof is None or _is_easier(proof, pattern):
            return False
        if proof.pattern is not pattern and (other == cell or proof.pattern is Pattern.MINE_COUNT):
            return False
    return True


def _is_easier(proof: Proof, pattern: Pattern) -> bool:
    """Return whether this proof lets the player answer without the pattern that the drill teaches.

    In a drill on chains, a mine that two numbers prove is allowed, since it may be the chain's first step.
    """
    if pattern is Pattern.CHAIN and proof.cell in proof.mined:
        return proof.pattern is Pattern.ONE_NUMBER
    return proof.pattern.difficulty < pattern.difficulty


def _required_cells(position: Position, proof: Proof) -> set[Cell]:
    """Return the cells that a crop must keep for the proof to hold, or none if they could never fit."""
    if proof.pattern is not Pattern.MINE_COUNT:
        return position.grid.with_neighbours(proof.numbers)
    if count_covered(position) - len(proof.known_mines) > MAX_SIDE**2:
        return set()
    return cells_showing(position, COVERED).difference(proof.known_mines).union(proof.numbers)
