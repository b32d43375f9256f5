"""Choosing among the ways to read a board, by what its numbers and its total allow."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.edges import EDGES, Edge
from core.errors import Malformed, SapperError, quoted
from core.formats.decoding import Line
from core.formats.document import Unrecognised
from core.formats.notation.blocks import Block, one_line
from core.formats.notation.cuts import cuts
from core.formats.notation.meanings import Fit, Reading, Setting, fit, readings
from core.formats.notation.remarks import not_a_cell
from core.formats.notation.sides import Cut
from core.formats.notation.signs import BLANK, NATIVE
from core.grid import MAX_SIDE
from core.rules.parsing import parse_whole
from core.settings import check_grid
from core.symbols import COVERED, FLAG, MINE

_UNKNOWN = ("unknown", "?")
# Each way that is tried may take the solver over the whole board, so a large board gets only the likeliest.
_FEWEST_WAYS, _MOST_WAYS = 3, 60
_MOST_CHARACTERS_TRIED = 2_000_000


class Option(NamedTuple):
    """One way to read a board."""

    cut: Cut
    reading: Reading
    setting: Setting


def best_option(block: Block, mines: int | None, fragment: bool) -> Option:
    """Return the likeliest reading that its numbers fit, or else the one that comes nearest."""
    affordable = _MOST_CHARACTERS_TRIED // sum(len(line.text) for line in block.lines)
    found = list(islice(_options(block, mines, fragment), min(max(affordable, _FEWEST_WAYS), _MOST_WAYS)))
    options = [each for each in found if isinstance(each, Option)]
    if len(options) == 1 and not options[0].reading.must_fit:
        return options[0]
    best: tuple[Fit, Option] | None = None
    for option in options:
        degree = fit(option.reading, option.setting)
        if degree == Fit.FITS:
            return option
        if not (degree == Fit.MISFITS and option.reading.must_fit) and (best is None or degree < best[0]):
            best = degree, option
    if best:
        return best[1]
    raise found[0] if isinstance(found[0], SapperError) else _stranger_in(found[0].cut)


def stated_total(block: Block) -> int | None:
    """Return the total on the block's line `mines:`, unless it has none or calls it unknown."""
    line = block.value("mines")
    if line is None or line.text.lower() in _UNKNOWN:
        return None
    with line.blamed():
        return parse_whole("mines", line.text, 0, MAX_SIDE**2)


def _options(block: Block, mines: int | None, fragment: bool) -> Iterator[Option | SapperError]:
    """Yield each way to read the block, the likeliest first, or the error that stands in its way."""
    stated, edges = block.value("mines"), frozenset(EDGES) if fragment else _open_edges(block)
    all_cuts = cuts(block)
    if len(block.lines) == 1 and (folded := one_line(block.lines[0], has_total=stated is not None)):
        block.keys.append(("mines", Line(block.lines[0].number, folded[0])))
        stated, all_cuts = block.value("mines"), iter([Cut(block.lines, folded[1])])
        fragment = True  # a board on one line with its count is a position
    is_unknown = stated is not None and stated.text.lower() in _UNKNOWN
    total = stated_total(block) if mines is None else mines
    setting = Setting(total, edges, is_position=fragment or is_unknown or bool(edges))
    for cut in all_cuts:
        if isinstance(cut, Malformed):
            yield cut
            continue
        try:
            yield from filter(None, (_with_count(option, block) for option in _options_of(cut, setting)))
        except SapperError as error:
            yield error


def _options_of(cut: Cut, setting: Setting) -> Iterator[Option]:
    """Yield an option for each reading of the cut's signs, or raise the reason why it has none."""
    check_grid(len(cut.rows), len(cut.rows[0]))
    reading = None
    for reading in readings(cut.rows, setting):
        yield Option(cut, reading._replace(must_fit=reading.must_fit or cut.must_fit), setting)
    if reading is None:
        raise _stranger_in(cut)


def _with_count(option: Option, block: Block) -> Option | None:
    """Take a bare number above the rows as the total. Return None if it can be neither that nor a title."""
    cut, reading, setting = option
    if cut.figure is None:
        return option
    count, cells = int(cut.figure.text), "".join(reading.rows)
    known, is_cut_off = cells.count(MINE), cut.figure.number >= block.lines[0].number
    room = known if reading.is_layout else known + cells.count(COVERED) + cells.count(FLAG)
    if known <= count <= room and setting.total in (None, count):
        meaning, setting = "the mine count", setting._replace(total=count)
    elif not is_cut_off:
        return option
    elif count == len(cut.rows) == len(cut.rows[0]):
        meaning = "the size"
    elif (
        setting.total is not None
        and len(cut.figure.text) != len(cut.rows[0])
        and block.value("mines") is None
    ):
        meaning = "a mine count that --mines replaces"
    else:
        return None
    notes = (*cut.notes, f"the {count} on line {cut.figure.number} was read as {meaning}")
    return Option(cut._replace(notes=notes), reading, setting)


def _stranger_in(cut: Cut) -> Malformed:
    """Return the error that names the first sign that is not Sapper's own."""
    lines = cut.lines * len(cut.rows) if len(cut.lines) == 1 else cut.lines
    for line, row in zip(lines, cut.rows, strict=True):
        for sign in sorted(set(row).difference(NATIVE), key=row.index):
            if sign == BLANK:
                return line.error(
                    "a blank here could be 0 or a covered cell, but fits neither: write _ for 0"
                )
            as_written = sign.lower() if sign.isascii() and sign not in line.text else sign
            return line.error("no cell can show a 9" if sign == "9" else not_a_cell(as_written))
    return Unrecognised()


def _open_edges(block: Block) -> frozenset[Edge]:
    line = block.value("open edges")
    words = set(re.findall(r"[^\s,;]+", line.text.lower())) - {"and", "none"} if line else set()
    if line and (stranger := min(words.difference(EDGES, ["all"]), default=None)):
        raise line.error(f"{quoted(stranger)} is not an edge: use top, bottom, left, right or all")
    return frozenset(edge for edge in EDGES if edge in words or "all" in words)
