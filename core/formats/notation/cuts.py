"""The ways to cut a block into rows. Its first or last lines, or its blank columns, may be no part of it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from core.errors import Malformed
from core.formats.decoding import Line
from core.formats.notation import doubts
from core.formats.notation.blocks import Block
from core.formats.notation.remarks import DATE_OR_TIME, FIGURES, NUMBERED_TITLE, SIZE, WORD
from core.formats.notation.rows import (
    foreign_signs,
    header_width,
    numbered_width,
    packed,
    read_rows,
    read_spaces_as_cells,
)
from core.formats.notation.sides import Cut, Omission, with_and_without_counts, with_and_without_margins
from core.formats.notation.signs import BLANK, SYMBOLS
from core.geometry import symbols_near
from core.symbols import COVERED, DIGITS, MINE

_FIRST_LETTER = re.compile(r"\s*+[A-Za-z] ++(?=[^\s:)|])")


def cuts(block: Block) -> Iterator[Cut | Malformed]:
    """Yield each cut, the likeliest first, or the error that stands in its way."""
    for lines, left_out in _with_and_without_ends(block):
        notes = doubts.about_lines(block, lines, left_out)
        omissions = tuple(doubts.omitted_rows(block, lines, left_out))
        above = block.titles[-1] if block.titles and lines[0] is block.lines[0] else None
        for attempt in (_with_spaces_as_zeros, _whole, _under_figures, _under_numbered_header):
            try:
                cut = attempt(lines, above)
            except Malformed as error:
                yield error
                continue
            if cut:
                cut = cut._replace(notes=notes + cut.notes, omissions=omissions + cut.omissions)
                for each in with_and_without_counts(cut):
                    yield from with_and_without_margins(each)
    yield from _with_letters_as_cells(block)


def _with_letters_as_cells(block: Block) -> Iterator[Cut]:
    """Yield the board with a line such as `a b c`, just above or below it, as a row of covered cells."""
    above = [line for line in block.titles[-1:] if _is_spaced_letters(line)]
    below = [line for line in block.after[:1] if _is_spaced_letters(line)]
    if not above and not below:
        return
    try:
        rows = read_rows(block.lines, None)
    except Malformed:
        return
    if all(len(line.text.split()) == len(rows[0]) for line in above + below):
        covered = [COVERED * len(rows[0])]
        notes = tuple(
            f"the letters on line {line.number} were read as covered cells" for line in above + below
        )
        rows = covered * len(above) + rows + covered * len(below)
        yield Cut(above + block.lines + below, rows, notes, must_fit=True)


def _is_spaced_letters(line: Line) -> bool:
    """Return whether the line is several different letters with spaces between them, as in `a b c`."""
    words = line.text.split()
    return len(set(words)) == len(words) > 1 and all(len(word) == 1 and word.isalpha() for word in words)


def _has_row_names(lines: list[Line], rows: list[str]) -> bool:
    return len(packed(lines[0].text)) > len(rows[0].replace(BLANK, ""))


def _with_spaces_as_zeros(lines: list[Line], _: Line | None) -> Cut | None:
    rows = read_spaces_as_cells(lines)
    return Cut(lines, rows, must_fit=True) if rows and _could_be_zeros(rows) else None


def _could_be_zeros(rows: list[str]) -> bool:
    """Blanks may be zeros where no 0 is written, and none lies beside a cell that is not open."""
    return set("".join(rows)).isdisjoint("0_") and set(symbols_near(rows, BLANK)) <= {*DIGITS, BLANK}


def _whole(lines: list[Line], above: Line | None) -> Cut:
    """Take every line as a row. The line above them may name the columns, or give the total."""
    rows = read_rows(lines, above if header_width(above) else None)
    if lines[0].text.strip(" ").isdigit() and BLANK in rows[0]:
        raise lines[0].error("a number alone on its line is neither a row nor the mine count of this board")
    # Letters name rows and columns, but on forums they also name the covered cells that a post is about.
    has_row_names = _has_row_names(lines, rows)
    if above and header_width(above) and _is_spaced_letters(above) and not has_row_names:
        return Cut(lines, rows, omissions=(Omission("top", doubts.line_name(above)),))
    cut = Cut(lines, rows)
    has_header = above is not None and bool(header_width(above) or numbered_width(above))
    if has_row_names and not has_header and _FIRST_LETTER.match(lines[0].text):
        cut = cut._replace(omissions=(Omission("left", "the letters before the rows"),))
    figures = FIGURES.fullmatch(above.text) if above else None
    if not above or not figures:
        return cut
    total = figures[3] if figures[2] else figures[1]  # two figures alone are a size
    return cut._replace(figure=Line(above.number, total) if total else None, may_be_size=not figures[2])


def _under_figures(lines: list[Line], _: Line | None) -> Cut | None:
    """The first line may be the total, the size, or the size and then the total."""
    first, *rest = lines
    figures = FIGURES.fullmatch(first.text)
    if not figures or not rest:
        return None
    if figures[2] and len(rest) == int(figures[1]) + 1 and rest[-1].text.strip() == "0 0":
        rest.pop()  # the input of a programming puzzle ends so
    rows = read_rows(rest, None)
    if not figures[2]:
        return Cut(rest, rows, figure=Line(first.number, figures[1]), may_be_size=True)
    if sorted([int(figures[1]), int(figures[2])]) != sorted([len(rows), len(rows[0])]):
        return None
    count = Line(first.number, figures[3]) if figures[3] else None
    return Cut(rest, rows, (f"line {first.number} was read as the size",), count)


def _under_numbered_header(lines: list[Line], _: Line | None) -> Cut | None:
    header, *rest = lines
    if not rest or not numbered_width(header):
        return None
    rows = read_rows(rest, header)
    is_labelled = _has_row_names(rest, rows)
    if len(rows[0]) != numbered_width(header) or (len(rows[0]) < 4 and not is_labelled):
        return None
    return Cut(rest, rows, () if is_labelled else (f"line {header.number} was read as the columns' numbers",))


def _with_and_without_ends(block: Block) -> Iterator[tuple[list[Line], list[Line]]]:
    """Yield the lines to take as rows with those to leave out, the likeliest way first.

    A line such as `----` or `Boom`, in signs that no other row has, may be a rule or a title.
    """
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
