"""Choosing the likeliest reading of a board that its numbers fit, and dropping what is only a guess."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core.edges import EDGES, Edge
from core.errors import Malformed, SapperError, quoted
from core.formats.document import Unrecognised
from core.formats.lines import Line
from core.formats.notation import totals
from core.formats.notation.blocks import TextBlock, split_one_line_board
from core.formats.notation.readings import (
    BoardFacts,
    NumberFit,
    SignReading,
    number_fit,
    quick_analysis,
    sign_readings,
)
from core.formats.notation.sign_grid import SignGrid, side_of
from core.formats.notation.signs import BLANK, NATIVE, ZERO
from core.formats.notation.splitting import split_into_grids
from core.formats.notation.titles import not_a_cell
from core.settings import check_grid
from core.symbols import COVERED, DIGITS, FLAG, MINE

# Each candidate may take the solver over the whole board, so a large board gets only the likeliest few.
_MIN_CANDIDATES = 3
_MAX_CANDIDATES = 60
_MAX_CHARACTERS_TRIED = 2_000_000


class BoardCandidate(NamedTuple):
    """One way to read a board: its cells, the meanings of their signs, and its total and edges."""

    grid: SignGrid
    reading: SignReading
    facts: BoardFacts
    doubt: str = ""  # what to tell the player if this reading takes a claim away from a likelier one

    def with_note(self, note: str) -> "BoardCandidate":
        """Return the candidate with one more note for the player."""
        return self._replace(grid=self.grid.with_note(note))

    def with_open_edges(self, edges: Iterable[Edge], doubt: str) -> "BoardCandidate":
        """Return the candidate as a piece of a board that goes on past these edges."""
        facts = self.facts._replace(open_edges=self.facts.open_edges.union(edges), is_position=True)
        if facts.total is not None:
            doubt += ", and no total is used"
        return self._replace(facts=facts, doubt=doubt)

    def with_total(self, total: int | None, line: Line | None = None) -> "BoardCandidate":
        """Return the candidate with this total, which `line` gives."""
        return self._replace(facts=self.facts._replace(total=total, total_line=line))


def choose_reading(block: TextBlock, mines: int | None, fragment: bool) -> BoardCandidate:
    """Return the likeliest reading, weakened until each cell that it proves safe is so in every likely one.

    Raises a `SapperError` if the block has no reading.
    """
    chosen, *rivals = likely_readings(block, mines, fragment)
    if not rivals:
        return chosen
    analysis = quick_analysis(chosen.reading.rows, chosen.facts)
    if analysis is None:
        return chosen
    for rival in rivals:
        other = quick_analysis(rival.reading.rows, rival.facts)
        if other is None:
            continue
        unproven = set(analysis.safe).difference(other.safe)
        disagrees = any(rival.reading.rows[row][column] not in DIGITS for row, column in unproven)
        if disagrees or not analysis.exact:  # a longer search may prove more cells safe
            chosen = _common_ground(chosen, rival)
    return chosen


def likely_readings(block: TextBlock, mines: int | None, fragment: bool) -> list[BoardCandidate]:
    """Return the likeliest reading, and after a position each other that is about as likely.

    They all have the same rows and columns. A row or a column that may have been left out is an open edge.
    """
    best, *others = _best_fitting(block, mines, fragment)
    if best.reading.is_layout:
        return [best]
    best, *others = (_as_position(each, block) for each in (best, *others))
    return [best, *others, *_with_doubtful_edges_open(best, block)]


def _with_doubtful_edges_open(best: BoardCandidate, block: TextBlock) -> Iterator[BoardCandidate]:
    """Yield the position with each edge open past which the board may go on."""
    rows = best.reading.rows
    for edge, name, has_numbers in best.grid.omissions:
        if has_numbers or ZERO not in side_of(rows, edge):  # no covered cell lies beside a 0
            yield best.with_open_edges([edge], f"{name} could be cells, so the {edge} edge was opened")
    if line := totals.larger_size(block, size=(len(rows), len(rows[0]))):
        yield best.with_open_edges(EDGES, f"line {line.number} gives a larger size, so the edges were opened")


def _as_position(candidate: BoardCandidate, block: TextBlock) -> BoardCandidate:
    """Return the candidate with flags for the mines that were guessed, and with any total from its title."""
    flagged = candidate._replace(reading=candidate.reading.with_guessed_mines_as_flags())
    return _with_total_from_words(flagged, block)


def _common_ground(chosen: BoardCandidate, rival: BoardCandidate) -> BoardCandidate:
    """Return a reading that claims only what both of these do."""
    facts = chosen.facts._replace(
        open_edges=chosen.facts.open_edges | rival.facts.open_edges,
        is_position=chosen.facts.is_position or rival.facts.is_position,
    )
    common = BoardCandidate(chosen.grid, chosen.reading.covered_where_unlike(rival.reading), facts)
    doubt = rival.doubt
    if facts.total not in (None, rival.facts.total):
        common = common.with_total(None)
        doubt = "as that depends on which cells are flags, no total is used"
    return common.with_note(doubt) if doubt else common


def _best_fitting(block: TextBlock, mines: int | None, fragment: bool) -> list[BoardCandidate]:
    """Return the first candidate of those that fit best, and the readings of its signs that rival it."""
    affordable = _MAX_CHARACTERS_TRIED // sum(len(line.text) for line in block.lines)
    most = min(max(affordable, _MIN_CANDIDATES), _MAX_CANDIDATES)
    found = list(islice(_candidates(block, mines, fragment), most))
    candidates = [each for each in found if isinstance(each, BoardCandidate)]
    if len(candidates) == 1 and not candidates[0].reading.must_fit:
        return candidates
    best: BoardCandidate | None = None
    best_fit = NumberFit.MISFITS
    for candidate in candidates:
        degree = number_fit(candidate.reading, candidate.facts)
        is_ruled_out = degree == NumberFit.MISFITS and candidate.reading.must_fit
        if not is_ruled_out and (best is None or degree < best_fit):
            best = candidate
            best_fit = degree
        if degree == NumberFit.FITS:
            break
    if best is None:
        raise found[0] if isinstance(found[0], SapperError) else _unknown_sign_error(found[0].grid)
    rivals = [
        each
        for each in candidates
        if _may_rival(each, best) and number_fit(each.reading, each.facts) <= best_fit
    ]
    return [best, *rivals]


def _may_rival(candidate: BoardCandidate, best: BoardCandidate) -> bool:
    """Return whether this is another position with the same signs, in a notation that is no odder."""
    if candidate is best or candidate.reading.is_layout or best.reading.is_layout:
        return False
    return candidate.grid.rows == best.grid.rows and candidate.reading.oddness <= best.reading.oddness


def _candidates(
    block: TextBlock, mines: int | None, fragment: bool
) -> Iterator[BoardCandidate | SapperError]:
    """Yield each way to read the block, the likeliest first, or the error that stands in its way."""
    edges = frozenset(EDGES) if fragment else _open_edges(block)
    grids = split_into_grids(block)
    has_total = block.value("mines") is not None
    one_line = split_one_line_board(block.lines[0], has_total=has_total) if len(block.lines) == 1 else None
    if one_line:
        count, rows = one_line
        block.keys.append(("mines", Line(block.lines[0].number, count)))
        grids = iter([SignGrid(block.lines, rows)])
    is_position = totals.is_called_unknown(block) or bool(one_line or edges)
    facts = BoardFacts(mines, edges, is_position)
    if mines is None:
        facts = facts._replace(total=totals.stated_total(block), total_line=block.value("mines"))
    for grid in grids:
        if isinstance(grid, Malformed):
            yield grid
            continue
        try:
            for candidate in _candidates_of(grid, facts):
                if counted := _with_total_from_number(candidate, block):
                    yield counted
        except SapperError as error:
            yield error


def _candidates_of(grid: SignGrid, facts: BoardFacts) -> Iterator[BoardCandidate]:
    """Yield a candidate for each reading of the signs, or raise the reason why there is none."""
    check_grid(len(grid.rows), len(grid.rows[0]))
    reading = None
    for reading in sign_readings(grid.rows, facts):
        yield BoardCandidate(grid, reading._replace(must_fit=reading.must_fit or grid.must_fit), facts)
    if reading is None:
        raise _unknown_sign_error(grid)


def _with_total_from_number(candidate: BoardCandidate, block: TextBlock) -> BoardCandidate | None:
    """Return the candidate with a bare number above its rows as the total, or None if that cannot be."""
    grid, reading, facts, _ = candidate
    if grid.count_line is None:
        return candidate
    count = int(grid.count_line.text)
    cells = "".join(reading.rows)
    known = cells.count(MINE)
    room = known if reading.is_layout else known + cells.count(COVERED) + cells.count(FLAG)
    is_title = grid.count_line.number < block.lines[0].number
    has_option_total = facts.total is not None and block.value("mines") is None
    if known <= count <= room and facts.total in (None, count):
        meaning = "the mine count"
        if facts.total is None:
            candidate = candidate.with_total(count, grid.count_line)
    elif is_title:
        return candidate
    elif count == len(grid.rows) == len(grid.rows[0]):
        meaning = "the size"
    elif has_option_total and len(grid.count_line.text) != len(grid.rows[0]):
        meaning = "a mine count that --mines replaces"
    else:
        return None
    return candidate.with_note(f"the {count} on line {grid.count_line.number} was read as {meaning}")


def _with_total_from_words(candidate: BoardCandidate, block: TextBlock) -> BoardCandidate:
    """Return the position with the total in its title, such as `10 mines`, if it has no other."""
    if candidate.facts.total is not None or block.value("mines"):
        return candidate
    rows = candidate.reading.rows
    mentions = list(totals.mentions(block, size=(len(rows), len(rows[0]))))
    trusted = [each for each in mentions if each.is_total]
    if len(trusted) == 1:
        total = trusted[0].total(rows)
        line = trusted[0].line
        candidate = candidate.with_total(total, line)
        return candidate.with_note(f"the mine count, {total}, was taken from line {line.number}")
    if mentions:
        count = mentions[0].mines
        doubt = f"the {count} on line {mentions[0].line.number} may not be the mine count, so it was left out"
        return candidate.with_note(f"{doubt}: if it is, add a line like 'mines: {count}'")
    return candidate


def _unknown_sign_error(grid: SignGrid) -> Malformed:
    """Return the error that names the first sign that is not Sapper's own."""
    lines = grid.lines * len(grid.rows) if len(grid.lines) == 1 else grid.lines
    for line, row in zip(lines, grid.rows, strict=True):
        for sign in sorted(set(row).difference(NATIVE), key=row.index):
            if sign == BLANK:
                return line.error(
                    "a blank here could be 0 or a covered cell, but fits neither: write _ for 0"
                )
            if sign == "9":
                return line.error("no cell can show a 9")
            as_written = sign.lower() if sign.isascii() and sign not in line.text else sign
            return line.error(not_a_cell(as_written))
    return Unrecognised()


def _open_edges(block: TextBlock) -> frozenset[Edge]:
    """Return the edges that the line `open edges:` names."""
    line = block.value("open edges")
    if line is None:
        return frozenset()
    words = set(re.findall(r"[^\s,;]+", line.text.lower())) - {"and", "none"}
    if unknown := words.difference(EDGES, ["all"]):
        raise line.error(f"{quoted(min(unknown))} is not an edge: use top, bottom, left, right or all")
    return frozenset(edge for edge in EDGES if edge in words or "all" in words)
