"""What is certain in a position and why, the odds of the rest and the best move, as text."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator

from app.cli.heat_map import heat_map
from app.wording.fragments import ASSUMED_RISKS, NOTHING_LEFT, edges_in_words, what_holds
from app.wording.hints import advice
from app.wording.numbers import counted, listed, percent
from app.wording.proofs.telling import PAGE, proved
from core.coach.hint import Hint, hint_on_best_move
from core.grid import Cell
from core.position import Fragment, Position
from core.solver.probability import Analysis, analyse
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED

_PIPE_WIDTH = 100  # Expert fits whole
_MOST_CELLS_LISTED = 60
_MOST_REASONS = 12
_MOST_CELLS_PROVED = 200


def report(position: Position) -> str:
    """Return the heat map, the best move and the reasons, in standard output's width and colours."""
    terminal = sys.stdout.isatty()
    width = max(shutil.get_terminal_size().columns, 20) if terminal else _PIPE_WIDTH
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    analysis = analyse(position)
    best = hint_on_best_move(analysis)
    lines = [*heat_map(analysis, best.cell if best else None, width=width, colour=colour), ""]
    for paragraph in _findings(analysis, best):
        indent = " " * (5 if paragraph.startswith(" ") else 2)  # a step hangs from its number
        lines += textwrap.wrap(paragraph, width, subsequent_indent=indent, break_on_hyphens=False) or [""]
    return "\n".join(lines)


def _findings(analysis: Analysis, best: Hint | None) -> Iterator[str]:
    position = analysis.position
    mined = [cell for cell in analysis.mined if position[cell] == COVERED]
    if isinstance(position, Fragment):
        yield f"Board: {position.grid} with an unknown total, and {edges_in_words(position.open_edges)}"
        yield f"{what_holds(position.open_edges)} {ASSUMED_RISKS}"
    else:
        yield f"Board: {position.grid} with {counted(position.mines, 'mine')}"
    if not analysis.exact:
        yield "Too hard to work out in full: the risks are estimates, and more cells may be certain."
    for label, cells in (("Safe", analysis.safe), ("Mines", mined)):
        yield f"{label}: {listed(cells, most=_MOST_CELLS_LISTED) if cells else 'none is certain'}"
    if best is None:
        yield NOTHING_LEFT
        return
    yield f"Best move: {best.cell} ({percent(best.risk) + ' risk' if best.risk else 'safe'})"
    yield ""
    prover = Prover(position, analysis=analysis)
    harder = [cell for cell in mined if not prover.is_obvious_mine(cell)]
    if best.proof is None:
        yield f"- {advice(best, position)}"
    yield from _reasons([*analysis.safe, *harder], best.proof, prover, position)
    if len(harder) < len(mined):
        which = "Each of the other mines" if harder else "Each mine"
        yield f"- {which} follows from one number, which needs a mine in every covered cell that it touches."


def _reasons(cells: list[Cell], of_best: Proof | None, prover: Prover, position: Position) -> Iterator[str]:
    """Explain the safe cells and then the mines, the easiest first. The best move always has its proof."""
    proofs = [proof for cell in cells[:_MOST_CELLS_PROVED] if (proof := prover.prove(cell))]
    if of_best and of_best not in proofs:
        proofs.append(of_best)
    proofs.sort(key=lambda proof: (proof.cell in proof.mined, *proof.effort, proof != of_best))
    left, told = set(cells), 0
    for proof in proofs:
        if proof.cell in left and (told < _MOST_REASONS or proof == of_best):
            explanation = proved("", proof, position, PAGE)
            left.difference_update(*(part.safe + part.mined for part in (explanation, *explanation.steps)))
            told += 1
            text, *steps = explanation.lines
            yield from (f"- {text}", *(f"  {step}" for step in steps))
    if left:
        yield f"- The reasons for {counted(len(left), 'more cell')} are left out."
