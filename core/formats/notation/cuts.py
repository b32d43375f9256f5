"""The ways to cut a block into rows. Its first or last lines, or its blank columns, may be no part of it."""

import re
from collections.abc import Iterator
from itertools import filterfalse, takewhile
from typing import NamedTuple

from core.errors import Malformed, quoted
from core.formats.decoding import Line
from core.formats.notation.blocks import EMPTY_ROW, Block, is_key
from core.formats.notation.meanings import touch
from core.formats.notation.remarks import DATE_OR_TIME, NUMBERED_TITLE, SIZE, WORD, holds_a_row, skipped
from core.formats.notation.rows import (
    SYMBOLS,
    foreign_signs,
    header_width,
    numbered_width,
    packed,
    read_rows,
    read_spaces_as_cells,
    rough_width,
)
from core.formats.notation.signs import BLANK, MEANINGS
from core.symbols import COVERED, MINE

_LONGEST_MENTIONED = 10_000
_COUNTING = "0123456789"
_LEAST_COUNTED = 3
_FIGURES = re.compile(
    r'[\s"]*+([1-9][0-9]{0,6}+)(?:[\s,;"]++([1-9][0-9]{0,3}+)(?:[\s,;"]++([0-9]{1,6}+))?)?[\s,;"]*+'
)


class Cut(NamedTuple):
    lines: list[Line]
    rows: list[str]
    notes: tuple[str, ...] = ()
    figure: Line | None = None  # a bare number above the rows, which may be the total
    must_fit: bool = False  # it is too far-fetched to stand unless the numbers bear it out


def cuts(block: Block) -> Iterator[Cut | Malformed]:
    """Yield each cut, the likeliest first, or the error that stands in its way."""
    for lines, left_out in _with_and_without_ends(block):
        notes = tuple(skipped(line) for line in [*left_out, *_could_have_been_rows(block, lines)])
        above = block.titles[-1] if block.titles and lines[0] is block.lines[0] else None
        if len(lines) > 1 and NUMBERED_TITLE.fullmatch(lines[0].text) and len(lines[0].text) > 2:
            notes += (f"line {lines[0].number}, {quoted(lines[0].text.strip())}, was read as a row",)
        for attempt in (_with_spaces_as_zeros, _whole, _under_figures, _under_numbered_header):
            try:
                cut = attempt(lines, above)
            except Malformed as error:
                yield error
            else:
                for each in _with_and_without_counts(cut._replace(notes=notes + cut.notes)) if cut else ():
                    yield from _with_and_without_margins(each)


def _with_spaces_as_zeros(lines: list[Line], _: Line | None) -> Cut | None:
    rows = read_spaces_as_cells(lines)
    return Cut(lines, rows, must_fit=True) if rows and _could_be_zeros(rows) else None


def _could_be_zeros(rows: list[str]) -> bool:
    """Blanks may be zeros where no 0 is written, and none lies beside a cell that is not open."""
    signs = set("".join(rows))
    return signs.isdisjoint("0_") and not touch(rows, BLANK, "".join(signs.difference(_COUNTING, BLANK)))


def _with_and_without_counts(cut: Cut) -> Iterator[Cut]:
    """A top row or a first column such as `1 2 3` may hold cells, or only count them."""
    rows, first = cut.rows, cut.lines[0]
    column = "".join(row[:1] for row in rows)
    if len(rows) < 2 or len(rows[0]) < 2 or packed(first.text) == first.text.strip().upper():
        yield cut
        return

    def noting(note: str) -> tuple[str, ...]:
        return (*cut.notes, note)

    if _counts(rows[0][1:]) and _counts(column[1:]):
        note = f"line {first.number} and the first column were read as the cells' numbers"
        yield Cut(cut.lines[1:], [row[1:] for row in rows[1:]], noting(note), cut.figure)
        yield cut._replace(notes=noting(f"line {first.number} and the first column were read as cells"))
    elif _counts(column) or _counts(column[::-1]):
        yield cut._replace(notes=noting("the first column was read as cells, not as the rows' numbers"))
        note = "the first column was read as the rows' numbers"
        yield cut._replace(rows=[row[1:] for row in rows], notes=noting(note), must_fit=True)
    elif _counts(rows[0]):
        yield cut._replace(
            notes=noting(f"line {first.number} was read as cells, not as the columns' numbers")
        )
        note = f"line {first.number} was read as the columns' numbers"
        if not set("".join(rows[1:])).isdisjoint(_COUNTING):
            yield Cut(cut.lines[1:], rows[1:], noting(note), cut.figure, must_fit=True)
    else:
        yield cut


def _counts(signs: str) -> bool:
    return len(signs) >= _LEAST_COUNTED and (_COUNTING.startswith(signs) or _COUNTING[1:].startswith(signs))


def _whole(lines: list[Line], above: Line | None) -> Cut:
    figures = above and _FIGURES.fullmatch(above.text)
    count = Line(above.number, figures[3] or figures[1]) if above and figures else None
    is_size = figures and figures[2] and not figures[3]
    return Cut(
        lines, read_rows(lines, above if header_width(above) else None), (), None if is_size else count
    )


def _under_figures(lines: list[Line], _: Line | None) -> Cut | None:
    """The first line may be the total, the size, or the size and then the total."""
    first, *rest = lines
    figures = _FIGURES.fullmatch(first.text)
    if not figures or not rest:
        return None
    if figures[2] and len(rest) == int(figures[1]) + 1 and rest[-1].text.strip() == "0 0":
        rest.pop()  # the input of a programming puzzle ends so
    rows = read_rows(rest, None)
    if not figures[2]:
        return Cut(rest, rows, (), Line(first.number, figures[1]))
    if sorted([int(figures[1]), int(figures[2])]) != sorted([len(rows), len(rows[0])]):
        return None
    count = Line(first.number, figures[3]) if figures[3] else None
    return Cut(rest, rows, (f"line {first.number} was read as the size",), count)


def _under_numbered_header(lines: list[Line], _: Line | None) -> Cut | None:
    header, *rest = lines
    if not rest or not numbered_width(header):
        return None
    rows = read_rows(rest, header)
    is_labelled = len(packed(rest[0].text)) > len(rows[0].replace(BLANK, ""))
    if len(rows[0]) != numbered_width(header) or (len(rows[0]) < 4 and not is_labelled):
        return None
    return Cut(rest, rows, () if is_labelled else (f"line {header.number} was read as the columns' numbers",))


def _with_and_without_ends(block: Block) -> Iterator[tuple[list[Line], list[Line]]]:
    """A line such as `----` or `Boom`, in signs that no other row has, may be a rule or a title."""
    lines = block.lines
    if _is_under_a_numbered_title(lines):
        yield lines[1:], lines[:1]
    firm = [line for line in lines if not _looks_like_title(line)]
    signs = foreign_signs("".join(line.text for line in firm))

    def is_doubtful(line: Line) -> bool:
        return _looks_like_title(line) and not foreign_signs(line.text) & signs

    top, bottom = (list(takewhile(is_doubtful, each)) if firm else [] for each in (lines, lines[::-1]))
    ways = [(lines, list[Line]())]
    if top and bottom:
        ways.append((lines[len(top) :], top))
    if top or bottom:
        without = (lines[len(top) : len(lines) - len(bottom)], top + bottom)
        ends = "\n".join(line.text for line in (*top[:1], *bottom[-1:]))
        is_rule = "---" in ends and (bool(top) or any(COVERED in line.text for line in firm))
        ways = [without, *ways] if is_rule or WORD.search(ends) else [*ways, without]
    yield from ways


def _is_under_a_numbered_title(lines: list[Line]) -> bool:
    """`#12` is a title unless it is spelt like the rows of a position."""
    first, *rest = lines
    if len(rest) < 2 or not NUMBERED_TITLE.fullmatch(first.text):
        return False
    is_layout = set(packed("".join(line.text for line in rest))) == {MINE, "."}
    has_spaces = " " in first.text.strip()
    return is_layout or has_spaces or len(first.text.strip()) != len(rest[0].text.strip())


def _looks_like_title(line: Line) -> bool:
    text = line.text.strip()
    if SIZE.fullmatch(text) or (text and not text.strip(" |")):  # the last is a table's empty header
        return True
    if not foreign_signs(text) or packed(text) != text.upper() or BLANK in text:
        return False
    return bool(
        text.isalpha() or set(text).isdisjoint(SYMBOLS) or WORD.search(text) or DATE_OR_TIME.search(text)
    )


def _could_have_been_rows(block: Block, rows: list[Line]) -> Iterator[Line]:
    """Yield the lines just above and below the board that are near enough to a row to be mentioned."""
    signs = {*SYMBOLS, *filterfalse(str.isalpha, MEANINGS), *packed("".join(line.text for line in rows))}
    headers = {packed(line.text) for line in block.titles[-1:] if header_width(line)}
    yield from (line for line in block.titles[-3:-1] if NUMBERED_TITLE.fullmatch(line.text))
    for line in (*block.titles[-1:], *block.after[:1]):
        text = line.text.strip()[:_LONGEST_MENTIONED]
        has_a_role = (
            is_key(line) or packed(text) in headers or SIZE.fullmatch(text) or _FIGURES.fullmatch(text)
        )
        if has_a_role or not text.strip(EMPTY_ROW) or DATE_OR_TIME.search(text):
            continue
        if _is_near_a_row(line, rows[0], signs) or holds_a_row(line, rows[0]):
            yield line


def _is_near_a_row(line: Line, row: Line, signs: set[str]) -> bool:
    text, width = line.text.strip()[:_LONGEST_MENTIONED], rough_width(row)
    if header_width(line) or NUMBERED_TITLE.fullmatch(text):
        return True
    if width in (rough_width(line), line.text.count("\t") + 1) and not WORD.search(text):
        return True
    if text[0] + text[-1] in ("||", "[]") and row.text.lstrip().startswith(text[0]) and not WORD.search(text):
        return True
    fields = re.split(r"[,;|]", text) if re.search(r"[,;|]", text) else text.split()
    cells = sum((field.strip(" \"'[]") or "0") in signs for field in fields if field)
    if 2 * cells >= len(fields) >= max(width, 3):
        return True
    own = packed(text).replace("'", "")
    is_mostly_cells = 5 * sum(sign in signs for sign in own) >= 3 * len(own)
    is_a_rule = len(set(text)) == 1 and len(text) > width + 1
    return is_mostly_cells and len(own) >= len(packed(row.text)) - 1 and not is_a_rule


def _with_and_without_margins(cut: Cut) -> Iterator[Cut]:
    """A column of blanks at either side may be zeros, covered cells, or a table's margin."""
    rows = cut.rows
    left = min(len(row) - len(row.lstrip(BLANK)) for row in rows)
    right = max(len(row.rstrip(BLANK)) for row in rows)
    if not right or (left, right) == (0, len(rows[0])):
        yield cut
        return
    inner = [row[left:right] for row in rows]
    cells = "".join(inner)
    has_zeros = any(sign in cells for sign in "0_.")
    notes = (*cut.notes, "a blank column was read as a margin")
    trimmed = cut._replace(rows=inner, notes=notes)
    ended = cut._replace(rows=[row[:right] for row in rows], notes=notes)
    if right == len(rows[0]):
        ended = cut
    if cut.must_fit or BLANK in cells or cut.lines[0].text.lstrip().startswith(("[", "|")):
        ways = [cut, ended, trimmed]
    else:
        ways = [trimmed, ended, cut] if has_zeros else [ended, trimmed, cut]
    yield from {tuple(way.rows): way for way in ways}.values()
