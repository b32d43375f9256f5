"""Hints in a player's words: each further ask tells more."""

from collections.abc import Iterable

from app.wording.explanation import Explanation
from app.wording.guesses import reason_for_guess
from app.wording.numbers import listed, percent, with_article
from app.wording.proofs.telling import PANEL, explain, explain_proof
from core.coach.hint import Hint
from core.grid import Cell, Grid
from core.position import Position
from core.solver.proofs.proof import Pattern, Proof

_PATCH = 4  # the side of the square that is tinted round a cell with no numbers to point to
_MAX_LIT = 500

_TO_LOOK_FOR = {
    Pattern.ONE_NUMBER: "one number is enough",
    Pattern.TWO_NUMBERS: "compare two numbers that share cells",
    Pattern.CHAIN: "it takes several numbers, one after another",
}


def hint_steps(hint: Hint, position: Position, most: int = PANEL) -> list[Explanation]:
    """Return a hint's stages: whether to guess, where to look, and the move. A first reveal has one."""
    move = the_move(hint, position, most)
    if hint.kind == "first":
        return [move]
    return [Explanation(_whether_to_guess(hint)), _where_to_look(hint, position), move]


def the_move(hint: Hint, position: Position, most: int = PANEL) -> Explanation:
    """Return the move and its reason, with the cells to light. A proof over `most` characters is outlined."""
    if hint.proof:
        return explain_proof(_wrong_flag(hint).strip(), hint.proof, position, most)
    text = advice(hint, position)
    return Explanation(text, guess=(hint.cell,)) if hint.risk else Explanation(text, safe=(hint.cell,))


def advice(hint: Hint, position: Position) -> str:
    """Return the move and the whole of its reason, as one paragraph."""
    cell = hint.cell
    lift = " Remove your flag from it first." if hint.flagged else ""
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
        reason = f" {reason_for_guess(hint.stats, hint.why, hint.safest)}" if hint.stats else ""
        return f"The best guess is {cell}, with a risk of {percent(hint.risk)}.{reason}{lift}"
    wrong = _wrong_flag(hint)
    if hint.proof is None:
        return f"{wrong}{cell} is safe however the mines lie, but no short proof was found."
    return wrong + explain(hint.proof, position)


def _wrong_flag(hint: Hint) -> str:
    return f"The flag on {hint.cell} is wrong. " if hint.flagged else ""


def _whether_to_guess(hint: Hint) -> str:
    """Return a hint's first stage, which says whether a guess is needed."""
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


def _where_to_look(hint: Hint, position: Position) -> Explanation:
    """Return a hint's second stage, which lights the area to look at."""
    proof = hint.proof
    grid = position.grid
    if proof is None:
        top, left = (at - at % _PATCH for at in hint.cell)
        patch = [Cell(top + row, left + column) for row in range(_PATCH) for column in range(_PATCH)]
        area = tuple(filter(grid.contains, patch))
        what = "The best guess is" if hint.kind == "guess" else "Look"
        return Explanation(f"{what} in the patch from {area[0]} to {area[-1]}.", area)
    if proof.pattern is Pattern.MINE_COUNT:
        text = "Count the mines that are left, and compare that with what the numbers still need."
        return Explanation(text, _with_neighbours(proof.numbers[:_MAX_LIT], grid))
    return Explanation(_numbers_to_look_at(proof), _with_neighbours(proof.numbers, grid))


def _numbers_to_look_at(proof: Proof) -> str:
    """Return a sentence that names the numbers of a proof and its pattern, but not the move."""
    first = proof.steps[0]
    cells = sorted(number.cell for number in first.numbers + first.against)
    if not proof.pattern.is_named:
        what = _TO_LOOK_FOR[proof.pattern]
        if proof.pattern is Pattern.CHAIN and len(proof.steps) == 1:
            what = "it takes several numbers together"
        elif proof.pattern is Pattern.ONE_NUMBER and proof.groundwork:
            what += ", once you see where its mines are"
        return f"Look at {listed(proof.numbers, most=6)}: {what}."
    less = ", if you subtract the mines already found" if proof.known_mines else ""
    return f"Look at {listed(cells)}: there is a {proof.pattern.value}{less}."


def _with_neighbours(cells: Iterable[Cell], grid: Grid) -> tuple[Cell, ...]:
    return tuple(sorted(grid.with_neighbours(cells)))
