"""Choosing among the ways to read a board: the likeliest that its numbers fit, less what is only a guess."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core.edges import EDGES, Edge
from core.errors import Malformed, SapperError, quoted
from core.formats.decoding import Line
from core.formats.document import Unrecognised
from core.formats.notation import totals
from core.formats.notation.blocks import Block, one_line
from core.formats.notation.cuts import cuts
from core.formats.notation.meanings import Fit, Reading, Setting, fit, quick_analysis, readings
from core.formats.notation.remarks import not_a_cell
from core.formats.notation.sides import Cut
from core.formats.notation.signs import BLANK, NATIVE, ZERO
from core.settings import check_grid
from core.symbols import COVERED, DIGITS, FLAG, MINE

# Each candidate may take the solver over the whole board, so a large board gets only the likeliest few.
_FEWEST_CANDIDATES = 3
_MOST_CANDIDATES = 60
_MOST_CHARACTERS_TRIED = 2_000_000


class Option(NamedTuple):
    """One way to read a board: its cells, the meanings of their signs, and its total and edges."""

    cut: Cut
    reading: Reading
    setting: Setting
    doubt: str = ""  # what to tell the player if this reading takes a claim away from a likelier one

    def with_note(self, note: str) -> "Option":
        return self._replace(cut=self.cut.noting(note))

    def with_open_edges(self, edges: Iterable[Edge], doubt: str) -> "Option":
        setting = self.setting._replace(open_edges=self.setting.open_edges.union(edges), is_position=True)
        return self._replace(setting=setting, doubt=doubt)

    def with_total(self, total: int | None, line: Line | None = None) -> "Option":
        return self._replace(setting=self.setting._replace(total=total, total_line=line))


def choose_reading(block: Block, mines: int | None, fragment: bool) -> Option:
    """Return the likeliest reading, weakened until each cell that it proves safe is so in every likely one.

    Raises a `SapperError` if the block has no reading.
    """
    chosen, *rivals = likely_readings(block, mines, fragment)
    if not rivals:
        return chosen
    analysis = quick_analysis(chosen.reading.rows, chosen.setting)
    if analysis is None:
        return chosen
    for rival in rivals:
        other = quick_analysis(rival.reading.rows, rival.setting)
        if other is None:
            continue
        unproven = set(analysis.safe).difference(other.safe)
        disagrees = any(rival.reading.rows[row][column] not in DIGITS for row, column in unproven)
        if disagrees or not analysis.exact:  # a longer search may prove more cells safe
            chosen = _common_ground(chosen, rival)
    return chosen


def likely_readings(block: Block, mines: int | None, fragment: bool) -> list[Option]:
    """Return the likeliest reading, and after a position each other that is about as likely.

    They all have the same rows and columns. A row or a column that may have been left out is an open edge.
    """
    best, *others = _best_fitting(block, mines, fragment)
    if best.reading.is_layout:
        return [best]
    best, *others = (_as_position(each, block) for each in (best, *others))
    return [best, *others, *_with_other_surroundings(best, block)]


def _with_other_surroundings(best: Option, block: Block) -> Iterator[Option]:
    """Yield the position with each edge open past which the board may go on, or without a doubtful total."""
    cut, reading, setting, _ = best
    rows = reading.rows
    for edge, name, has_numbers in cut.omissions:
        if has_numbers or ZERO not in _side(rows, edge):  # no covered cell lies beside a 0
            yield best.with_open_edges([edge], f"{name} could be cells, so the {edge} edge was opened")
    if line := totals.larger_size(block, size=(len(rows), len(rows[0]))):
        yield best.with_open_edges(EDGES, f"line {line.number} gives a larger size, so the edges were opened")
    is_figure_the_total = cut.figure is not None and setting.total_line is cut.figure
    if is_figure_the_total and cut.may_be_size and setting.total == len(rows) == len(rows[0]):
        doubt = f"it could also be the size, so it was left out: if it is not, write 'mines: {setting.total}'"
        yield best.with_total(None)._replace(doubt=doubt)


def _side(rows: list[str], edge: Edge) -> str:
    """Return the cells along an edge."""
    if edge in ("top", "bottom"):
        return rows[0 if edge == "top" else -1]
    return "".join(row[0 if edge == "left" else -1] for row in rows)


def _as_position(option: Option, block: Block) -> Option:
    """Return the candidate with flags for the mines that were guessed, and with any total from its title."""
    flagged = option._replace(reading=option.reading.with_guessed_mines_as_flags())
    return _with_total_from_words(flagged, block)


def _common_ground(chosen: Option, rival: Option) -> Option:
    """Return a reading that claims only what both of these do."""
    setting = chosen.setting._replace(
        open_edges=chosen.setting.open_edges | rival.setting.open_edges,
        is_position=chosen.setting.is_position or rival.setting.is_position,
    )
    common = Option(chosen.cut, chosen.reading.covered_where_unlike(rival.reading), setting)
    doubt = rival.doubt
    if setting.total not in (None, rival.setting.total):
        common = common.with_total(None)
        doubt = doubt or "that depends on which cells are flags, so it was left out"
    return common.with_note(doubt) if doubt else common


def _best_fitting(block: Block, mines: int | None, fragment: bool) -> list[Option]:
    """Return the first candidate of those that fit best, and the readings of its signs that rival it."""
    affordable = _MOST_CHARACTERS_TRIED // sum(len(line.text) for line in block.lines)
    most = min(max(affordable, _FEWEST_CANDIDATES), _MOST_CANDIDATES)
    found = list(islice(_options(block, mines, fragment), most))
    options = [each for each in found if isinstance(each, Option)]
    if len(options) == 1 and not options[0].reading.must_fit:
        return options
    best: Option | None = None
    best_fit = Fit.MISFITS
    for option in options:
        degree = fit(option.reading, option.setting)
        is_ruled_out = degree == Fit.MISFITS and option.reading.must_fit
        if not is_ruled_out and (best is None or degree < best_fit):
            best = option
            best_fit = degree
        if degree == Fit.FITS:
            break
    if best is None:
        raise found[0] if isinstance(found[0], SapperError) else _stranger_in(found[0].cut)
    rivals = [
        each for each in options if _may_rival(each, best) and fit(each.reading, each.setting) <= best_fit
    ]
    return [best, *rivals]


def _may_rival(option: Option, best: Option) -> bool:
    """Return whether this is another position with the same signs, in a notation that is no stranger."""
    if option is best or option.reading.is_layout or best.reading.is_layout:
        return False
    return option.cut.rows == best.cut.rows and option.reading.oddness <= best.reading.oddness


def _options(block: Block, mines: int | None, fragment: bool) -> Iterator[Option | SapperError]:
    """Yield each way to read the block, the likeliest first, or the error that stands in its way."""
    edges = frozenset(EDGES) if fragment else _open_edges(block)
    all_cuts = cuts(block)
    has_total = block.value("mines") is not None
    folded = one_line(block.lines[0], has_total=has_total) if len(block.lines) == 1 else None
    if folded:
        count, rows = folded
        block.keys.append(("mines", Line(block.lines[0].number, count)))
        all_cuts = iter([Cut(block.lines, rows)])
    is_position = totals.is_called_unknown(block) or bool(folded or edges)
    setting = Setting(mines, edges, is_position)
    if mines is None:
        setting = setting._replace(total=totals.stated_total(block), total_line=block.value("mines"))
    for cut in all_cuts:
        if isinstance(cut, Malformed):
            yield cut
            continue
        try:
            for option in _options_of(cut, setting):
                if counted := _with_total_from_figure(option, block):
                    yield counted
        except SapperError as error:
            yield error


def _options_of(cut: Cut, setting: Setting) -> Iterator[Option]:
    """Yield a candidate for each reading of the signs, or raise the reason why there is none."""
    check_grid(len(cut.rows), len(cut.rows[0]))
    reading = None
    for reading in readings(cut.rows, setting):
        yield Option(cut, reading._replace(must_fit=reading.must_fit or cut.must_fit), setting)
    if reading is None:
        raise _stranger_in(cut)


def _with_total_from_figure(option: Option, block: Block) -> Option | None:
    """Take a bare number above the rows as the total. Return None if it can be neither that nor a title."""
    cut, reading, setting, _ = option
    if cut.figure is None:
        return option
    count = int(cut.figure.text)
    cells = "".join(reading.rows)
    known = cells.count(MINE)
    room = known if reading.is_layout else known + cells.count(COVERED) + cells.count(FLAG)
    is_title = cut.figure.number < block.lines[0].number
    has_option_total = setting.total is not None and block.value("mines") is None
    if known <= count <= room and setting.total in (None, count):
        meaning = "the mine count"
        if setting.total is None:
            option = option.with_total(count, cut.figure)
    elif is_title:
        return option
    elif count == len(cut.rows) == len(cut.rows[0]):
        meaning = "the size"
    elif has_option_total and len(cut.figure.text) != len(cut.rows[0]):
        meaning = "a mine count that --mines replaces"
    else:
        return None
    return option.with_note(f"the {count} on line {cut.figure.number} was read as {meaning}")


def _with_total_from_words(option: Option, block: Block) -> Option:
    """Give a position with no total the one in its title, such as `10 mines`, if there is just one."""
    if option.setting.total is not None or block.value("mines"):
        return option
    rows = option.reading.rows
    mentions = list(totals.mentions(block, size=(len(rows), len(rows[0]))))
    trusted = [each for each in mentions if each.is_total]
    if len(trusted) == 1:
        total = trusted[0].total(rows)
        line = trusted[0].line
        option = option.with_total(total, line)
        return option.with_note(f"the mine count, {total}, was taken from line {line.number}")
    if mentions:
        count = mentions[0].mines
        doubt = f"the {count} on line {mentions[0].line.number} may not be the mine count, so it was left out"
        return option.with_note(f"{doubt}: if it is, add a line like 'mines: {count}'")
    return option


def _stranger_in(cut: Cut) -> Malformed:
    """Return the error that names the first sign that is not Sapper's own."""
    lines = cut.lines * len(cut.rows) if len(cut.lines) == 1 else cut.lines
    for line, row in zip(lines, cut.rows, strict=True):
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


def _open_edges(block: Block) -> frozenset[Edge]:
    """Return the edges that the line `open edges:` names."""
    line = block.value("open edges")
    if line is None:
        return frozenset()
    words = set(re.findall(r"[^\s,;]+", line.text.lower())) - {"and", "none"}
    if unknown := words.difference(EDGES, ["all"]):
        raise line.error(f"{quoted(min(unknown))} is not an edge: use top, bottom, left, right or all")
    return frozenset(edge for edge in EDGES if edge in words or "all" in words)
