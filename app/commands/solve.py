"""`sapper solve`: what is certain in a position and why, the odds of the rest, and the best move."""

import json
import os
import shutil
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice

from app.batch_lines import LONGEST_LINE, batch_lines
from app.files import blaming, load
from app.options import UsageError
from app.text_heat_map import heat_map
from app.wording.game import counted
from app.wording.hints import advice, explain, percent
from app.wording.proofs import PAGE, listed
from core.errors import SapperError
from core.formats.text import read_position_line
from core.grid import Cell
from core.hint import Hint, hint_on_best_move
from core.position import Position
from core.solver.probability import Analysis, analyse
from core.solver.proof import Proof, Prover

_PIPE_WIDTH = 100  # Expert fits whole
_MOST_CELLS_LISTED = 60
_MOST_REASONS = 12
_MOST_CELLS_PROVED = 200
_NOTHING_LEFT = "Every safe cell is open, so nothing is left to reveal."


def run(options: Namespace) -> None:
    if options.batch:
        if options.board is not None or options.mines is not None:
            raise UsageError("--batch takes no --board or --mines: each line gives its own mine count")
        for line in batch_lines("-" if options.file is None else options.file):
            print(json.dumps(_batch_answer(line)), flush=True)
        return
    if options.file is None:
        raise UsageError("give a FILE, - for standard input, or --batch (see sapper solve --help)")
    document = load(options.file, board=options.board, mines=options.mines)
    if document.record:
        from app.peeks import count_as_help  # only now: a position has no need of the saved games

        count_as_help(options.file, document.record)
    with blaming(options.file):
        position = document.position()
        text = json.dumps(_answer(position)) if options.json else report(position)
    print(text)


def report(position: Position) -> str:
    """The heat map, the best move and the reasons, as wide and as colourful as standard output allows."""
    terminal = sys.stdout.isatty()
    width = max(shutil.get_terminal_size().columns, 20) if terminal else _PIPE_WIDTH
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    analysis = analyse(position)
    best = hint_on_best_move(analysis)
    lines = [*heat_map(analysis, best.cell if best else None, width=width, colour=colour), ""]
    for paragraph in _findings(analysis, best):
        lines += textwrap.wrap(paragraph, width, subsequent_indent="  ", break_on_hyphens=False) or [""]
    return "\n".join(lines)


def _findings(analysis: Analysis, best: Hint | None) -> Iterator[str]:
    position = analysis.position
    mined = [cell for cell in analysis.mined if position[cell] == "#"]
    yield f"Board: {position.grid} with {counted(position.mines, 'mine')}"
    if not analysis.exact:
        yield "Too hard to work out in full: the risks are estimates, and more cells may be certain."
    for label, cells in (("Safe", analysis.safe), ("Mines", mined)):
        yield f"{label}: {listed(cells, most=_MOST_CELLS_LISTED) if cells else 'none is certain'}"
    if best is None:
        yield _NOTHING_LEFT
        return
    yield f"Best move: {best.cell} ({percent(best.risk) + ' risk' if best.risk else 'safe'})"
    yield ""
    yield f"- {advice(best, position, PAGE)}"
    prover = Prover(position, analysis=analysis)
    harder = [cell for cell in mined if not prover.is_plain_mine(cell)]
    yield from (f"- {reason}" for reason in _reasons([*analysis.safe, *harder], best.proof, prover, position))
    if len(harder) < len(mined):
        which = "Each of the other mines" if harder else "Each mine"
        yield f"- {which} is beside a number that has no covered cells to spare."


def _reasons(cells: list[Cell], told: Proof | None, prover: Prover, position: Position) -> Iterator[str]:
    """For the cells that `told` leaves out: the safe ones first, and the simplest first."""
    left = set(cells).difference(told.safe + told.mined if told else ())
    proofs = filter(None, map(prover.prove, islice(filter(left.__contains__, cells), _MOST_CELLS_PROVED)))
    ranked = sorted(proofs, key=lambda it: (it.cell in it.mined, it.pattern.difficulty, len(it.numbers)))
    for proof in islice((proof for proof in ranked if proof.cell in left), _MOST_REASONS):
        left.difference_update(proof.safe + proof.mined)
        yield explain(proof, position, PAGE)
    if left:
        yield f"The reasons for {counted(len(left), 'more cell')} are left out."


def _answer(position: Position) -> dict[str, object]:
    analysis = analyse(position)
    best = hint_on_best_move(analysis)
    return {
        "exact": analysis.exact,
        "probabilities": analysis.probabilities,
        "safe": list(map(str, analysis.safe)),
        "mined": list(map(str, analysis.mined)),
        "best": best and str(best.cell),
        "risk": best and best.risk,
        "pattern": best and best.proof and best.proof.pattern.value,
        "reason": advice(best, position, PAGE) if best else _NOTHING_LEFT,
    }


def _batch_answer(line: str | None) -> dict[str, object]:
    if line is None:
        return {"error": f"the line is longer than the limit of {LONGEST_LINE // 2**20} MB"}
    try:
        return _answer(read_position_line(line))
    except SapperError as error:
        return {"error": str(error)}
