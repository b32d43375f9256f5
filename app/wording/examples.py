"""The worked example that opens each chapter of the course."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from app.wording.drills import RULES_OF_THUMB
from app.wording.explanation import Explanation
from app.wording.numbers import listed
from app.wording.proofs.walk import proof_steps
from core.coach.drills.drill import Drill, Grade
from core.grid import Cell
from core.position import Position
from core.snapshot import Snapshot, with_symbols
from core.solver.probability import Analysis, analyse
from core.solver.proofs.prover import Prover
from core.symbols import COVERED, DIGITS, FLAG, MINE


class ExampleStep(NamedTuple):
    """A board, and what is said of it. With `odds`, each covered cell shows its chance of a mine."""

    snapshot: Snapshot
    explanation: Explanation
    odds: Analysis | None = None


# For each chapter: the total, the rows, and the cell that the example leads to.
_BOARDS = {
    Grade.RULES: (2, "#####/1#111/11100/00000", "2B"),
    Grade.ONE_NUMBER: (3, "01###/0112#/0001#/0001#", "1D"),
    Grade.ONE_ONE: (4, "#####/#####/11111/00000", "2C"),
    Grade.ONE_TWO: (4, "#####/#####/#122#", "2A"),
    Grade.ONE_TWO_ONE: (4, "#####/#####/#121#", "2C"),
    Grade.ONE_TWO_TWO_ONE: (5, "######/######/#1221#", "2B"),
    Grade.TWO_NUMBERS: (6, "11111/##1##/#2122/#113#/#####", "5B"),
    Grade.CHAIN: (4, "000/122/1**/13#/12#/###", "6C"),
    Grade.MINE_COUNT: (3, "#######/#1###2#/#######", "2D"),
    Grade.GUESS: (3, "1##/###/##2", "1B"),
}
_OPENINGS = {
    Grade.ONE_NUMBER: "Most moves take just one number. Start with a number that has few covered cells.",
    Grade.ONE_ONE: "No single number helps here. But two 1s side by side, at an edge, do.",
    Grade.ONE_TWO: "A 1 beside a 2 can share only one of the 2's mines. See where that leaves the other.",
    Grade.ONE_TWO_ONE: "A 1-2-1 is a 1-2 from each end. Work it out once, and then know it by its shape.",
    Grade.ONE_TWO_TWO_ONE: "A 1-2-2-1 is a 1-2 from each end too. Its mines always lie in the same place.",
    Grade.TWO_NUMBERS: "The reasoning of a 1-2 works for any two numbers that share covered cells.",
    Grade.CHAIN: "Sometimes no two numbers show a safe cell, but three or more do together.",
    Grade.MINE_COUNT: "These numbers are not enough. But the number of mines left is a clue too.",
}


def example_position(chapter: Grade) -> Drill:
    """Return the position that a chapter's example works through."""
    mines, rows, cell = _BOARDS[chapter]
    return Drill(Position(rows.split("/"), mines), Cell.parse(cell), chapter, "lesson")


def worked_example(chapter: Grade) -> list[ExampleStep]:
    """Return the steps of a chapter's example."""
    drill = example_position(chapter)
    if chapter is Grade.RULES:
        return list(_rules(drill))
    if chapter is Grade.GUESS:
        return list(_counted_layouts(drill))
    return list(_pattern(drill))


def _rules(drill: Drill) -> Iterator[ExampleStep]:
    board = drill.snapshot
    mine = drill.cell
    number = Cell(mine.row + 1, mine.column + 1)
    around = tuple(board.grid.around(number))
    text = "Mines are hidden under some of the covered cells. To win, reveal all the others."
    yield ExampleStep(board, Explanation(text))
    text = f"A number counts the mines in the eight cells around it. So one mine touches the 1 at {number}."
    yield ExampleStep(board, Explanation(text, area=around, numbers=(number,)))
    text = f"Only one of those eight is still covered, so {mine} must be the mine."
    yield ExampleStep(board, Explanation(text, numbers=(number,), mined=(mine,)))
    text = "A flag marks a mine that you have found, so that you never reveal it."
    yield ExampleStep(with_symbols(board, {mine: FLAG}), Explanation(text))


def _pattern(drill: Drill) -> Iterator[ExampleStep]:
    """Yield the problem, each step of its proof, and the result with the rule to remember."""
    proof = Prover(drill.position).prove(drill.cell)
    assert proof, "an example has an answer"
    board = drill.snapshot
    yield ExampleStep(board, Explanation(_OPENINGS[drill.grade], numbers=proof.numbers))
    for step in proof_steps(proof, drill.position):
        yield ExampleStep(board, step)
    mines = tuple(cell for cell in proof.mined + proof.known_mines if board[cell] == COVERED)
    rule = Explanation(RULES_OF_THUMB[drill.grade], numbers=proof.numbers, safe=proof.safe)
    yield ExampleStep(with_symbols(board, dict.fromkeys(mines, FLAG)), rule)


def _counted_layouts(drill: Drill) -> Iterator[ExampleStep]:
    """Yield every layout that fits, with a running count for the safest cell and the riskiest."""
    board = drill.snapshot
    layouts = list(_fitting_layouts(drill.position, board))
    counts = Counter(cell for layout in layouts for cell in layout)
    safest = drill.cell
    riskiest = max(sorted(counts), key=counts.__getitem__)
    text = (
        f"No cell is sure to be safe, but some are safer than others. Is {safest} or {riskiest} the better "
        f"guess? Count every way in which the {board.mines} mines could lie."
    )
    yield ExampleStep(board, Explanation(text, area=(safest, riskiest)))
    so_far: Counter[Cell] = Counter()
    for number, layout in enumerate(layouts, 1):
        so_far.update(layout)
        text = (
            f"Layout {number} has mines at {listed(layout)}. "
            f"Mines so far: {so_far[safest]} at {safest}, {so_far[riskiest]} at {riskiest}."
        )
        yield ExampleStep(with_symbols(board, dict.fromkeys(layout, MINE)), Explanation(text))
    text = (
        f"No other layout fits, and each is as likely as the next. So the risk of {safest} is "
        f"{counts[safest]} in {len(layouts)}, and that of {riskiest} is {counts[riskiest]} in {len(layouts)}."
    )
    odds = analyse(drill.position)
    yield ExampleStep(board, Explanation(text), odds)
    yield ExampleStep(board, Explanation(RULES_OF_THUMB[drill.grade], guess=(safest,)), odds)


def _fitting_layouts(position: Position, board: Snapshot) -> Iterator[tuple[Cell, ...]]:
    """Yield the mines of each layout that fits a tiny position."""
    numbers = [cell for digit in DIGITS for cell in board.cells_showing(digit)]
    for mines in combinations(board.cells_showing(COVERED), board.mines):
        if all(len({*mines} & {*board.grid.around(cell)}) == int(position[cell]) for cell in numbers):
            yield mines
