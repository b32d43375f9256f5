"""The words for a guess that is refused, in a puzzle or a drill."""

from typing import TYPE_CHECKING

from app.wording.explanation import Explanation
from app.wording.numbers import listed
from core.symbols import COVERED, FLAG, HIT, MINE

if TYPE_CHECKING:
    from core.coach.counterexample import Counterexample


def explain_counterexample(example: "Counterexample") -> Explanation:
    """Return the words to go with `example.snapshot` on a board."""
    reason = "The mines could lie like this and still fit every number."
    if example.refutes_flag:
        return Explanation(f"{example.cell} need not be a mine. {reason}", safe=(example.cell,))
    return Explanation(f"{example.cell} is not proven safe. {reason}", mined=(example.cell,))


def counterexample_aloud(example: "Counterexample") -> list[str]:
    """Return the claim, with the part of the layout round the cell, and then a sentence for each row."""
    shown = example.snapshot
    mines = sorted(cell for symbol in HIT + MINE + FLAG for cell in shown.cells_showing(symbol))
    numbers = [cell for cell in shown.grid.around(example.cell) if shown[cell].isdigit()]
    nearby = sorted({cell for number in numbers for cell in shown.grid.around(number)} - {example.cell})
    claim = f"{example.cell} is not proven safe. A layout with a mine there"
    if example.refutes_flag:
        claim = f"{example.cell} need not be a mine. A layout with none there"
    claim += " fits every number and the total."
    if others := [cell for cell in nearby if shown[cell] in MINE + FLAG]:
        noun = "a mine" if len(others) == 1 else "mines"
        claim += f" Nearby, it has {noun} at {listed(others, most=len(others))}."
    elif any(shown[cell] == COVERED for cell in nearby):
        claim += " The numbers beside it then have no other mine."
    rows = ([cell for cell in mines if cell.row == row] for row in range(shown.grid.rows))
    return [
        claim,
        *(f"Its mines in row {row[0].row + 1}: {listed(row, most=len(row))}." for row in rows if row),
    ]
