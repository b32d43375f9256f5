"""The ways to cut a block into rows. Its first or last lines, or its blank columns, may be no part of it."""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice, takewhile

from core.errors import Malformed, quoted
from core.formats.decoding import Line
from core.formats.notation.blocks import EMPTY_ROW, Block, is_key
from core.formats.notation.cut import Cut, with_and_without_counts
from core.formats.notation.meanings import touch
from core.formats.notation.remarks import DATE_OR_TIME, NUMBERED_TITLE, SIZE, WORD, holds_a_row, skipped
from core.formats.notation.rows import (
    SYMBOLS,
    are_as_wide,
    could_be_row,
    foreign_signs,
    header_width,
    numbered_width,
    packed,
    read_rows,
    read_spaces_as_cells,
    rough_width,
)
from core.formats.notation.signs import BLANK, MEANINGS
from core.symbols import COVERED, DIGITS, MINE

_LONGEST_MENTIONED = 10_000
_MOST_LOOKED_AT = 20  # of the lines on each side of a board
_MOST_MENTIONED = 4
_ORNAMENT = re.compile(r"\s*+([?!_*])\1{2,}+")
_FIGURES = re.compile(
    r'[\s"]*+([1-9][0-9]{0,6}+)(?:[\s,;"]++([1-9][0-9]{0,3}+)(?:[\s,;"]++([0-9]{1,6}+))?)?[\s,;"]*+'
)


def cuts(block: Block) -> Iterator[Cut | Malformed]:
    """Yield each cut, the likeliest first, or the error that stands in its way."""
    for lines, left_out in _with_and_without_ends(block):
        notes = tuple(
            skipped(line)
            for line in [*left_out, *islice(_could_have_been_rows(block, lines), _MOST_MENTIONED)]
        )
        above = block.titles[-1] if block.titles and lines[0] is block.lines[0] else None
        notes += tuple(
            f"line {line.number}, {quoted(line.text.strip(), 20)}, was read as a row"
            for line in _could_have_been_titles(lines)
        )
        for attempt in (_with_spaces_as_zeros, _whole, _under_figures, _under_numbered_header):
            try:
                cut = attempt(lines, above)
            except Malformed as error:
                yield error
            else:
                for each in with_and_without_counts(cut._replace(notes=notes + cut.notes)) if cut else ():
                    yield from _with_and_without_margins(each)


def _with_spaces_as_zeros(lines: list[Line], _: Line | None) -> Cut | None:
    rows = read_spaces_as_cells(lines)
    return Cut(lines, rows, must_fit=True) if rows and _could_be_zeros(rows) else None


def _could_be_zeros(rows: list[str]) -> bool:
    """Blanks may be zeros where no 0 is written, and none lies beside a cell that is not open."""
    signs = set("".join(rows))
    return signs.isdisjoint("0_") and not touch(rows, BLANK, "".join(signs.difference(DIGITS, BLANK)))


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


def _could_have_been_titles(lines: list[Line]) -> Iterator[Line]:
    """Yield a first line such as `#12`, and a first or last such as `???` in a sign that no other row has."""
    if len(lines) < 2:
        return
    if NUMBERED_TITLE.fullmatch(lines[0].text) and len(lines[0].text) > 2:
        yield lines[0]
    for line in (lines[0], lines[-1]):
        if ornament := _ORNAMENT.fullmatch(line.text):
            others = "".join(other.text for other in lines if other.text != line.text)
            if COVERED in others and ornament[1] not in others:
                yield line


def _could_have_been_rows(block: Block, rows: list[Line]) -> Iterator[Line]:
    """Yield the lines just above and below the board that are near enough to a row to be mentioned."""
    signs = {*SYMBOLS, *filterfalse(str.isalpha, MEANINGS), *packed("".join(line.text for line in rows))}
    headers = {packed(line.text) for line in block.titles[-1:] if header_width(line)}
    for line in (*block.titles[-1:], *block.after[:1]):
        text = line.text.strip()[:_LONGEST_MENTIONED]
        has_a_role = (
            is_key(line) or packed(text) in headers or SIZE.fullmatch(text) or _FIGURES.fullmatch(text)
        )
        if has_a_role or not text.strip(EMPTY_ROW) or DATE_OR_TIME.search(text):
            continue
        if _is_near_a_row(line, rows[0], signs) or holds_a_row(line, rows[0]):
            yield line
    for line in (*block.titles[-_MOST_LOOKED_AT:-1], *block.after[1:_MOST_LOOKED_AT]):
        if not is_key(line) and packed(line.text) not in headers and _is_much_like_a_row(line, rows[0]):
            yield line


def _is_much_like_a_row(line: Line, row: Line) -> bool:
    """Further from the board it takes more to be mentioned."""
    text = line.text[:_LONGEST_MENTIONED]
    if _FIGURES.fullmatch(text) or SIZE.fullmatch(text) or not text.strip(EMPTY_ROW):
        return False
    is_spelt_so = could_be_row(line) and are_as_wide(line, row) and not WORD.search(text)
    return is_spelt_so or holds_a_row(line, row) or NUMBERED_TITLE.fullmatch(text) is not None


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
