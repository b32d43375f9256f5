"""From a proof somewhere on a board to a small board that asks for that proof and for nothing easier.

The small board is a real one, with edges and a mine count of its own: its numbers are counted again
from the layout. A cut can give away more than the whole board did, so each try is checked.
"""

from collections.abc import Iterator
from itertools import islice, product

from core.coach.drills.drill import MAX_SIDE, Drill, Grade, Source
from core.grid import Cell
from core.layout import Layout
from core.masks import places_of
from core.position import Position
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED, MINE, SAFE

_MARGINS = (2, 1, 0)
_BEST_AREA = 35
_CHECK_STEPS = 50_000

_Lines = list[int]


def crop(
    position: Position, layout: Layout, proof: Proof, source: Source, budget: Budget, *, tries: int = 250
) -> Drill | None:
    """Return the drill, or None if the proof is too wide for one or every cut that was tried spoils it."""
    scene = _Scene(position, layout, proof)
    for cut, cell in islice(scene.cuts(), tries):
        budget.check()
        if _teaches(cut, cell, proof.pattern, Budget(_CHECK_STEPS, budget.watch)):
            return Drill(cut, cell, Grade[proof.pattern.name], source)
    return None


def _teaches(position: Position, cell: Cell, pattern: Pattern, budget: Budget) -> bool:
    """Whether `cell` needs this pattern, no answer needs less, and the new mine count gives nothing away."""
    analysis = analyse(position, budget=budget)
    answers = [other for other in analysis.safe + analysis.mined if position[other] == COVERED]
    if not analysis.exact or cell not in answers or _has_unflooded_zero(position):
        return False
    covered = sum(row.count(COVERED) for row in position.rows)
    if covered in (len(analysis.safe), len(answers) - len(analysis.safe)):
        return False  # it could not be got wrong
    prover = Prover(position, budget, analysis)
    for other in (cell, *answers):
        proof = prover.prove(other)
        if proof is None or _is_easier(proof, pattern):
            return False
        if proof.pattern is not pattern and (other == cell or proof.pattern is Pattern.MINE_COUNT):
            return False
    return True


def _is_easier(proof: Proof, pattern: Pattern) -> bool:
    """A mine that a pair shows may be the first step of a chain. Any other easier answer is a way round."""
    if pattern is Pattern.CHAIN and proof.cell in proof.mined:
        return proof.pattern is Pattern.ONE_NUMBER
    return proof.pattern.difficulty < pattern.difficulty


def _has_unflooded_zero(position: Position) -> bool:
    zeros = _cells_showing(position, "0")
    return any(position[other] == COVERED for cell in zeros for other in position.grid.around(cell))


def _cells_showing(position: Position, symbol: str) -> set[Cell]:
    return {Cell(row, column) for row, text in enumerate(position.rows) for column in places_of(symbol, text)}


def _is_plain_mine(position: Position, cell: Cell) -> bool:
    around = position.grid.around
    return position[cell] == MINE or any(
        position[number] == str(sum(not position[other].isdigit() for other in around(number)))
        for number in around(cell)
    )


class _Scene:
    """The part of a board that a proof is about."""

    def __init__(self, position: Position, layout: Layout, proof: Proof) -> None:
        self._position, self._layout, self._proof = position, layout, proof
        self._around = position.grid.around
        self._unknown: dict[Cell, bool] = {}

    def cuts(self) -> Iterator[tuple[Position, Cell]]:
        """Yield each small board with the place of the proof's cell on it, the most faithful first."""
        cells = self._essentials()
        height, width = self._position.grid
        row_spans = _spans({cell.row for cell in cells}, height)
        column_spans = _spans({cell.column for cell in cells}, width)
        boxes = list(product(row_spans, column_spans))
        boxes.sort(key=lambda box: abs(len(box[0]) * len(box[1]) - _BEST_AREA))
        for silence in range(3):
            for rows, columns in boxes:
                cell = Cell(rows.index(self._proof.cell.row), columns.index(self._proof.cell.column))
                if len(rows) * len(columns) > 2:
                    yield self._cut(rows, columns, silence), cell

    def _essentials(self) -> set[Cell]:
        proof, position = self._proof, self._position
        if proof.pattern is not Pattern.MINE_COUNT:
            return {other for number in proof.numbers for other in (number, *self._around(number))}
        if sum(row.count(COVERED) for row in position.rows) - len(proof.known_mines) > MAX_SIDE**2:
            return set()
        return _cells_showing(position, COVERED).difference(proof.known_mines).union(proof.numbers)

    def _is_unknown(self, cell: Cell) -> bool:
        """Whether it is left for the player to think about. Other plain mines get flags."""
        if cell not in self._unknown:
            covered = self._position[cell] == COVERED
            asked = cell in self._proof.mined
            self._unknown[cell] = covered and (asked or not _is_plain_mine(self._position, cell))
        return self._unknown[cell]

    def _cut(self, rows: _Lines, columns: _Lines, silence: int) -> Position:
        symbols = [
            [self._symbol(Cell(row, column), rows, columns, silence) for column in columns] for row in rows
        ]
        layout = Layout("".join(MINE if is_mine else SAFE for _, is_mine in row) for row in symbols)
        shown = (
            "".join(symbol or number for (symbol, _), number in zip(row, numbers, strict=True))
            for row, numbers in zip(symbols, layout.numbers, strict=True)
        )
        return Position(shown, layout.mines)

    def _symbol(self, cell: Cell, rows: _Lines, columns: _Lines, silence: int) -> tuple[str, bool]:
        """What a cell shows, or nothing for a number, and whether it is a mine.

        A flagged mine tells nothing, so one takes the place of a number that would tell too much:
        at a `silence` of 1 each number that the cut robs of unknown cells, and at 2 all but the proof's.
        """
        if not self._position[cell].isdigit():
            return COVERED if self._is_unknown(cell) else MINE, self._layout.is_mine(cell)
        if silence and cell not in self._proof.numbers:
            for other in filter(self._is_unknown, self._around(cell)):
                if silence == 2 or other.row not in rows or other.column not in columns:
                    return MINE, True
        return "", False


def _spans(needed: set[int], size: int) -> list[_Lines]:
    """Each way to keep these rows, or columns, with some margin. Idle ones between them may be left out."""
    found: list[_Lines] = []
    if needed:
        low, high = min(needed), max(needed) + 1
        inner = list(range(low, high))
        if len(inner) > MAX_SIDE:
            inner = [line for line in inner if not needed.isdisjoint((line - 1, line, line + 1))]
        for before, after in product(_MARGINS, repeat=2):
            lines = [*range(max(low - before, 0), low), *inner, *range(high, min(high + after, size))]
            if len(lines) <= MAX_SIDE and lines not in found:
                found.append(lines)
    return found
