"""The ways to split a block into rows of signs. Its first or last lines may be no part of the board."""

import re
from collections.abc import Iterator
from itertools import takewhile

from core.errors import Malformed
from core.formats.lines import Line
from core.formats.notation.blocks import TextBlock
from core.formats.notation.notes import notes_on_lines, omitted_rows
from core.formats.notation.rows import (
    foreign_signs,
    header_width,
    numbered_width,
    packed,
    read_rows,
    read_spaces_as_cells,
)
from core.formats.notation.sign_grid import (
    Omission,
    SignGrid,
    with_and_without_labels,
    with_and_without_margins,
)
from core.formats.notation.signs import BLANK, SYMBOLS
from core.formats.notation.titles import DATE_OR_TIME, NUMBERED_TITLE, SIZE, SIZE_OR_COUNT, WORD
from core.geometry import symbols_near
from core.symbols import COVERED, DIGITS, MINE

_FIRST_LETTER = re.compile(r"\s*+[A-Za-z] ++(?=[^\s:)|])")


def split_into_grids(block: TextBlock) -> Iterator[SignGrid | Malformed]:
    """Yield each way to split the block, the likeliest first, or the error that rules a way out."""
    splitters = (_with_spaces_as_zeros, _all_lines_as_rows, _below_size_or_count, _below_numbered_header)
    for lines, left_out in _with_and_without_titles(block):
        notes = notes_on_lines(block, lines, left_out)
        omissions = tuple(omitted_rows(block, lines, left_out))
        above = block.titles[-1] if block.titles and lines[0] is block.lines[0] else None
        for split in splitters:
            try:
                grid = split(lines, above)
            except Malformed as error:
                yield error
                continue
            if grid:
                grid = grid._replace(notes=notes + grid.notes, omissions=omissions + grid.omissions)
                for each in with_and_without_labels(grid):
                    yield from with_and_without_margins(each)
    yield from _with_letters_as_cells(block)


def _with_letters_as_cells(block: TextBlock) -> Iterator[SignGrid]:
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
        yield SignGrid(above + block.lines + below, rows, notes, must_fit=True)


def _is_spaced_letters(line: Line) -> bool:
    """Return whether the line is several different letters with spaces between them, as in `a b c`."""
    words = line.text.split()
    return len(set(words)) == len(words) > 1 and all(len(word) == 1 and word.isalpha() for word in words)


def _has_row_names(lines: list[Line], rows: list[str]) -> bool:
    """Return whether a name was taken off the start of each line to give these rows."""
    return len(packed(lines[0].text)) > len(rows[0].replace(BLANK, ""))


def _with_spaces_as_zeros(lines: list[Line], _: Line | None) -> SignGrid | None:
    """Return the rows with each space as a cell, or None if the spaces cannot be zeros."""
    rows = read_spaces_as_cells(lines)
    return SignGrid(lines, rows, must_fit=True) if rows and _could_be_zeros(rows) else None


def _could_be_zeros(rows: list[str]) -> bool:
    """Return whether blanks can be zeros: no 0 is written, and no blank touches an unopened cell."""
    return set("".join(rows)).isdisjoint("0_") and set(symbols_near(rows, BLANK)) <= {*DIGITS, BLANK}


def _all_lines_as_rows(lines: list[Line], above: Line | None) -> SignGrid:
    """Return every line as a row. The line `above` may name the columns, or give the total."""
    rows = read_rows(lines, above if header_width(above) else None)
    keeps_last_delimiters = any(line.text.endswith(tuple(",;|\t")) for line in lines)
    if lines[0].text.strip(" ").isdigit() and BLANK in rows[0] and keeps_last_delimiters:
        raise lines[0].error("a number alone on its line is neither a row nor the mine count of this board")
    # Letters name rows and columns, but on forums they also name the covered cells that a post is about.
    has_row_names = _has_row_names(lines, rows)
    if above and header_width(above) and _is_spaced_letters(above) and not has_row_names:
        return SignGrid(lines, rows, omissions=(Omission("top", f"line {above.number}"),))
    grid = SignGrid(lines, rows)
    has_header = above is not None and bool(header_width(above) or numbered_width(above))
    if has_row_names and not has_header and _FIRST_LETTER.match(lines[0].text):
        grid = grid._replace(omissions=(Omission("left", "the letters before the rows"),))
    numbers = SIZE_OR_COUNT.fullmatch(above.text) if above else None
    if not above or not numbers:
        return grid
    return _with_count(grid, above, numbers)


def _with_count(grid: SignGrid, line: Line, numbers: re.Match[str]) -> SignGrid:
    """Return the grid with the count in a line such as `10` or `9 9 10`. Two numbers alone are a size."""
    first, second, third = numbers.groups()
    if not second:
        return grid._replace(count_line=Line(line.number, first))
    if third:
        return grid._replace(count_line=Line(line.number, third))
    return grid


def _below_size_or_count(lines: list[Line], _: Line | None) -> SignGrid | None:
    """Return the rows below a first line that gives the total, the size or both, or else None."""
    first, *rest = lines
    numbers = SIZE_OR_COUNT.fullmatch(first.text)
    if not numbers or not rest:
        return None
    if numbers[2] and len(rest) == int(numbers[1]) + 1 and rest[-1].text.strip() == "0 0":
        rest.pop()  # the input of a programming puzzle ends so
    rows = read_rows(rest, None)
    grid = _with_count(SignGrid(rest, rows), first, numbers)
    if not numbers[2]:
        return grid
    if sorted([int(numbers[1]), int(numbers[2])]) != sorted([len(rows), len(rows[0])]):
        return None
    return grid.with_note(f"line {first.number} was read as the size")


def _below_numbered_header(lines: list[Line], _: Line | None) -> SignGrid | None:
    """Return the rows below a first line that numbers the columns, or else None."""
    header, *rest = lines
    if not rest or not numbered_width(header):
        return None
    rows = read_rows(rest, header)
    is_labelled = _has_row_names(rest, rows)
    if len(rows[0]) != numbered_width(header) or (len(rows[0]) < 4 and not is_labelled):
        return None
    if is_labelled:
        return SignGrid(rest, rows)
    return SignGrid(rest, rows).with_note(f"line {header.number} was read as the columns' numbers")


def _with_and_without_titles(block: TextBlock) -> Iterator[tuple[list[Line], list[Line]]]:
    """Yield the lines to take as rows with those to leave out, the likeliest way first.

    A line such as `----` or `Boom`, in signs that no other row has, may be a rule or a title.
    """
    lines = block.lines
    if _is_under_a_numbered_title(lines):
        yield lines[1:], lines[:1]
    sure_rows = [line for line in lines if not _looks_like_title(line)]
    if not sure_rows:
        yield lines, []
        return
    signs = foreign_signs("".join(line.text for line in sure_rows))

    def is_doubtful(line: Line) -> bool:
        return _looks_like_title(line) and not foreign_signs(line.text) & signs

    top = list(takewhile(is_doubtful, lines))
    bottom = list(takewhile(is_doubtful, reversed(lines)))
    ways = [(lines, list[Line]())]
    if top and bottom:
        ways.append((lines[len(top) :], top))
    if top or bottom:
        without = (lines[len(top) : len(lines) - len(bottom)], top + bottom)
        ends = "\n".join(line.text for line in (*top[:1], *bottom[-1:]))
        is_rule = "---" in ends and (bool(top) or any(COVERED in line.text for line in sure_rows))
        ways = [without, *ways] if is_rule or WORD.search(ends) else [*ways, without]
    yield from ways


def _is_under_a_numbered_title(lines: list[Line]) -> bool:
    """Return whether the first line is a title such as `#12`, and not a row of a position."""
    first, *rest = lines
    if len(rest) < 2 or not NUMBERED_TITLE.fullmatch(first.text):
        return False
    is_layout = set(packed("".join(line.text for line in rest))) == {MINE, "."}
    has_spaces = " " in first.text.strip()
    return is_layout or has_spaces or len(first.text.strip()) != len(rest[0].text.strip())


def _looks_like_title(line: Line) -> bool:
    """Return whether a line that was taken for a row may be a size, a word, a date or a rule."""
    text = line.text.strip()
    if SIZE.fullmatch(text) or (text and not text.strip(" |")):  # the last is a table's empty header
        return True
    if not foreign_signs(text) or packed(text) != text.upper() or BLANK in text:
        return False
    return bool(
        text.isalpha() or set(text).isdisjoint(SYMBOLS) or WORD.search(text) or DATE_OR_TIME.search(text)
    )
