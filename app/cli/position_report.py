"""What is certain in a position and why, the odds of the rest and the best move, as text."""

import os
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterator
from math import ceil

from app.store.sources.screenshots import STANDARD_TOTALS, ScreenshotDocument
from app.wording.fragments import ASSUMED_RISKS, certainty_note, edges_in_words, nothing_left
from app.wording.hints import advice
from app.wording.numbers import counted, listed, percent, whole_percent
from app.wording.proofs.telling import PAGE, explain_proof
from app.wording.screenshots import doubts_in_words
from core.coach.hint import Hint, hint_on_best_move
from core.grid import Cell, column_name
from core.position import Fragment, Position
from core.snapshot import FragmentSnapshot
from core.solver.probability import Analysis, analyse
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED

_PIPE_WIDTH = 100  # Expert fits whole
_MAX_CELLS_LISTED = 60
_MAX_REASONS = 12
_MAX_CELLS_PROVED = 200

_LEGEND = "Key: 01 to 99 is the % risk, ok safe, ** a mine, a lone digit or . an open cell."
# Past these, the heat map shows only the part round the best move.
_MAX_ROWS = 50
_MAX_COLUMNS = 100
_PART_ROWS = 25

# Backgrounds from the terminal's 256 colours, all light enough for black text.
_SAFE_SHADE = 48
_MINE_SHADE = 203
_SHADES = ((0.1, 194), (0.2, 230), (0.35, 222), (0.5, 215), (1.0, 209))


def position_report(position: Position, flags: Collection[Cell] = ()) -> str:
    """Return the heat map, the best move and the reasons, in standard output's width and colours.

    Any of the player's `flags` that is on a safe cell is named.
    """
    width = _output_width()
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    analysis = analyse(position)
    best = hint_on_best_move(analysis)
    lines = [*_heat_map(analysis, best.cell if best else None, width=width, colour=colour), ""]
    for paragraph in _findings(analysis, best, flags):
        indent = " " * (5 if paragraph.startswith(" ") else 2)  # a step hangs from its number
        lines += textwrap.wrap(paragraph, width, subsequent_indent=indent, break_on_hyphens=False) or [""]
    return "\n".join(lines)


def reading_report(document: ScreenshotDocument) -> str:
    """Return a picture's position as it was read, and how to mend it or give its total."""
    reading = document.screenshot.reading
    grid = document.grid
    margin = len(str(grid.rows))
    cell_width = len(column_name(grid.columns - 1)) + 1
    if cell_width > 2 and (grid.columns * cell_width + margin + 1) > _output_width():
        cell_width = 2  # a board that wraps cannot be compared, so long names keep their last letter
    names = (column_name(column)[1 - cell_width :] for column in range(grid.columns))
    lines = ["Read from the picture, to compare with it:"]
    lines.append(" " * (margin + 1) + "".join(name.ljust(cell_width) for name in names))
    for row, symbols in enumerate(reading.rows):
        cells = (
            symbol + "?" if Cell(row, column) in reading.doubtful else symbol.replace("0", ".")
            for column, symbol in enumerate(symbols)
        )
        lines.append(f"{row + 1:{margin}} {''.join(cell.ljust(cell_width) for cell in cells)}")
    for paragraph in _advice_on_reading(document):
        lines += textwrap.wrap(paragraph, _output_width(), break_on_hyphens=False)
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _advice_on_reading(document: ScreenshotDocument) -> Iterator[str]:
    """Yield the paragraphs under a picture's position."""
    doubtful = document.screenshot.reading.doubtful
    if doubtful:
        yield f"A ? marks {doubts_in_words(doubtful)}. Nothing below rests on such a cell."
    yield "To correct a cell, open the picture with sapper edit. For a wrong size, give --rows and --columns."
    if document.given_total is not None or document.mines_left is not None:
        return  # a note has said why, if it plays no part
    standard = STANDARD_TOTALS.get(document.grid)
    mines = f"--mines {standard} (usual at this size)" if standard else "--mines N"
    if isinstance(document.view, FragmentSnapshot) and document.view.open_edges:
        yield f"If this is the whole board, give --whole, and for exact odds {mines} or --mines-left N."
    else:
        yield f"For exact odds, give {mines} or --mines-left N."


def _output_width() -> int:
    return max(shutil.get_terminal_size().columns, 20) if sys.stdout.isatty() else _PIPE_WIDTH


def _findings(analysis: Analysis, best: Hint | None, flags: Collection[Cell]) -> Iterator[str]:
    """Yield the paragraphs under the heat map: the board, the certain cells, the best move and why."""
    position = analysis.position
    mined = [cell for cell in analysis.mined if position[cell] == COVERED]
    if isinstance(position, Fragment):
        yield f"Board: {position.grid} with an unknown total, and {edges_in_words(position.open_edges)}"
        yield f"{certainty_note(position.open_edges)} {ASSUMED_RISKS}"
    else:
        yield f"Board: {position.grid} with {counted(position.mines, 'mine')}"
    if not analysis.exact:
        yield "Too hard to work out in full: the risks are estimates, and more cells may be certain."
    for label, cells in (("Safe", analysis.safe), ("Mines", mined)):
        yield f"{label}: {listed(cells, most=_MAX_CELLS_LISTED) if cells else 'none is certain'}"
    if wrong_flags := [cell for cell in analysis.safe if cell in flags]:
        yield f"Wrong flags: {listed(wrong_flags, most=_MAX_CELLS_LISTED)}"
    if best is None:
        yield nothing_left(position.doubtful)
        return
    risk = f"{percent(best.risk)} risk" if best.risk else "safe"
    yield f"Best move: {best.cell} ({risk})"
    if best.risk and position.doubtful:
        yield "Check the doubtful cells before you guess, as they may prove a cell safe."
    elif best.risk and isinstance(position, Fragment) and not position.open_edges:
        yield "Give the total before you guess, as it may prove a cell safe."
    yield ""
    prover = Prover(position, analysis=analysis)
    harder = [cell for cell in mined if not prover.is_obvious_mine(cell)]
    if best.proof is None:
        yield f"- {advice(best, position)}"
    yield from _reasons([*analysis.safe, *harder], best.proof, prover, position)
    if len(harder) < len(mined):
        which = "Each of the other mines" if harder else "Each mine"
        yield f"- {which} follows from one number, which needs a mine in every covered cell that it touches."


def _reasons(
    cells: list[Cell], best_proof: Proof | None, prover: Prover, position: Position
) -> Iterator[str]:
    """Yield proofs of the safe cells and then the mines, the easiest first, and always the best move's."""
    attempts = (prover.prove(cell) for cell in cells[:_MAX_CELLS_PROVED])
    proofs = [proof for proof in attempts if proof]
    if best_proof and best_proof not in proofs:
        proofs.append(best_proof)
    proofs.sort(key=lambda proof: (proof.cell in proof.mined, *proof.effort, proof != best_proof))
    unexplained = set(cells)
    given = 0
    for proof in proofs:
        if proof.cell in unexplained and (given < _MAX_REASONS or proof == best_proof):
            explanation = explain_proof("", proof, position, PAGE)
            for part in (explanation, *explanation.steps):
                unexplained.difference_update(part.safe + part.mined)
            given += 1
            claim, *steps = explanation.lines
            yield f"- {claim}"
            yield from (f"  {step}" for step in steps)
    if unexplained:
        yield f"- The reasons for {counted(len(unexplained), 'more cell')} are left out."


def _heat_map(analysis: Analysis, best: Cell | None, *, width: int, colour: bool) -> Iterator[str]:
    """Yield each cell's chance of a mine, in lines of at most `width`. Colour adds no information.

    A wider board is shown in bands of columns, one below another.
    """
    grid = analysis.position.grid
    margin = len(str(grid.rows))
    cell_width = max(len(column_name(grid.columns - 1)), 2) + 1
    columns_that_fit = max((width - margin - 1) // cell_width, 1)
    rows = range(grid.rows)
    columns = range(grid.columns)
    if grid.rows > _MAX_ROWS or grid.columns > _MAX_COLUMNS:
        middle = best or Cell(0, 0)
        rows = _centred_range(middle.row, _PART_ROWS, rows)
        columns = _centred_range(middle.column, columns_that_fit, columns)
        corners = f"{Cell(rows[0], columns[0])} to {Cell(rows[-1], columns[-1])}"
        yield f"This is the part from {corners}. sapper solve --json gives every cell."
    bands = ceil(len(columns) / columns_that_fit)
    for band in range(bands):
        start = len(columns) * band // bands
        stop = len(columns) * (band + 1) // bands
        shown = columns[start:stop]
        yield " " * (margin + 1) + "".join(column_name(column).rjust(cell_width) for column in shown)
        for row in rows:
            cells = (
                _heat_map_cell(analysis, Cell(row, column), best, cell_width, colour) for column in shown
            )
            yield f"{row + 1:{margin}} {''.join(cells)}"
        yield ""
    yield _LEGEND
    if analysis.position.doubtful:
        yield "A ? is a doubtful cell."
    if best:
        yield "The best move has > before it."


def _centred_range(middle: int, size: int, whole: range) -> range:
    """Return up to `size` items of `whole`, centred on `middle` as nearly as they can be."""
    start = max(min(middle - size // 2, len(whole) - size), 0)
    return whole[start : start + size]


def _heat_map_cell(analysis: Analysis, cell: Cell, best: Cell | None, cell_width: int, colour: bool) -> str:
    """Return one cell of the heat map, right-aligned."""
    if cell in analysis.position.doubtful:
        return "?".rjust(cell_width)
    chance = analysis.chance(cell)
    if chance is None:
        return analysis.position[cell].replace("0", ".").rjust(cell_width)
    if chance == 0:
        text = "ok"
        shade = _SAFE_SHADE
    elif chance == 1:
        text = "**"
        shade = _MINE_SHADE
    else:
        text = f"{whole_percent(chance):02}"
        shade = next(shade for limit, shade in _SHADES if chance < limit)
    if cell == best:
        text = f">{text}"
    text = text.rjust(cell_width)
    return f"\x1b[38;5;16;48;5;{shade}m{text}\x1b[0m" if colour else text
