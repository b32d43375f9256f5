"""Hints in a player's words: each further ask tells more."""

from collections.abc import Iterable

from app.wording.explanation import Explanation
from app.wording.guesses import reason_for
from app.wording.numbers import listed, percent, with_article
from app.wording.proofs.telling import PANEL, explain, proved
from core.coach.hint import Hint
from core.grid import Cell, Grid
from core.position import Position
from core.solver.proofs.proof import Pattern, Proof

_PATCH = 4  # the side of the square that is tinted round a cell with no numbers to point to
_MOST_LIT = 500

_TO_LOOK_FOR = {
    Pattern.ONE_NUMBER: "one number is enough",
    Pattern.TWO_NUMBERS: "compare two numbers that share cells",
    Pattern.CHAIN: "it takes several numbers, one after another",
}


def hint_steps(hint: Hint, position: Position, most: int = PANEL) -> list[Explanation]:
    """Whether a guess is needed, where to look, and the move. A first reveal has only the last."""
    move = the_move(hint, position, most)
    if hint.kind == "first":
        return [move]
    return [Explanation(_whether(hint)), _where(hint, position), move]


def the_move(hint: Hint, position: Position, most: int = PANEL) -> Explanation:
    """The move and its reason, with the cells to light. A long proof is left to its steps."""
    if hint.proof:
        return proved(_wrong_flag(hint).strip(), hint.proof, position, most)
    text = advice(hint, position)
    return Explanation(text, guess=(hint.cell,)) if hint.risk else Explanation(text, safe=(hint.cell,))


def advice(hint: Hint, position: Position) -> str:
    """The move and the whole of its reason, as one paragraph."""
    cell = hint.cell
    lift = " Lift your flag from it first." if hint.flagged else ""
    if hint.kind == "first":
        odds = "The first reveal is always safe"
        if hint.risk:
            odds = f"Every cell has {with_article(percent(hint.risk))} risk"
        return f"{odds}, and {cell} is a good place to start.{lift}"
    if hint.spared:
        return f"Try {cell}: the guess is forced, so in fair play it cannot lose.{lift}"
    if hint.kind == "guess":
        if not hint.exact:
            return f"The best guess found is {cell}, with an estimated risk of {percent(hint.risk)}.{lift}"
        reason = f" {reason_for(hint.stats, hint.why, hint.safest)}" if hint.stats else ""
        return f"The best guess is {cell}, with a risk of {percent(hint.risk)}.{reason}{lift}"
    wrong = _wrong_flag(hint)
    if hint.proof is None:
        return f"{wrong}No layout that fits the numbers has a mine on {cell}, but no short proof was found."
    return wrong + explain(hint.proof, position)


def _wrong_flag(hint: Hint) -> str:
    return f"The flag on {hint.cell} is wrong. " if hint.flagged else ""


def _whether(hint: Hint) -> str:
    if hint.kind == "wrong flag":
        return "No guess is needed, but one of your flags is wrong."
    if hint.kind == "safe" and hint.sealed:
        return f"A cell must be safe. But nothing can ever settle {hint.sealed}, so you may guess it now."
    if hint.kind == "safe":
        return "No guess is needed: there is a cell that must be safe."
    if hint.spared and hint.exact:
        return "No cell is sure to be safe, so you may guess: in fair play a forced guess cannot lose."
    if hint.exact:
        return "No cell is sure to be safe, so you have to guess."
    return "This position is too hard to work out in full. No safe cell was found, but there may be one."


def _where(hint: Hint, position: Position) -> Explanation:
    proof, grid = hint.proof, position.grid
    if proof is None:
        top, left = (at - at % _PATCH for at in hint.cell)
        patch = [Cell(top + row, left + column) for row in range(_PATCH) for column in range(_PATCH)]
        area = tuple(filter(grid.contains, patch))
        what = "The best guess is" if hint.kind == "guess" else "Look"
        return Explanation(f"{what} in the patch from {area[0]} to {area[-1]}.", area)
    if proof.pattern is Pattern.MINE_COUNT:
        text = "Count the mines that are left, and set that against what the numbers still need."
        return Explanation(text, _with_neighbours(proof.numbers[:_MOST_LIT], grid))
    return Explanation(_pointer(proof), _with_neighbours(proof.numbers, grid))


def _pointer(proof: Proof) -> str:
    first = proof.steps[0]
    cells = sorted(number.cell for number in first.numbers + first.against)
    if not proof.pattern.is_named:
        what = _TO_LOOK_FOR[proof.pattern]
        if proof.pattern is Pattern.CHAIN and len(proof.steps) == 1:
            what = "it takes several numbers together"
        elif proof.pattern is Pattern.ONE_NUMBER and proof.groundwork:
            what += ", once you see where its mines are"
        return f"Look at {listed(proof.numbers, most=6)}: {what}."
    less = ", once known mines are taken off" if proof.known_mines else ""
    return f"Look at {listed(cells)}: there is a {proof.pattern.value}{less}."


def _with_neighbours(cells: Iterable[Cell], grid: Grid) -> tuple[Cell, ...]:
    return tuple(sorted(grid.with_neighbours(cells)))
