"""Parsers for a text board's rows: packed, spaced, bracketed, walled, delimited or numbered."""

import re
import string
import textwrap
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from core.formats.lines import Line
from core.formats.notation.signs import (
    BLANK,
    MEANINGS,
    NO_SEPARATORS,
    NUMBERS,
    SEPARATORS,
    SYMBOLS,
    could_be_sign,
)
from core.grid import MAX_SIDE, column_name

LONGEST_ROW = 10 * MAX_SIDE  # characters

_BARE_BLANKS = "a blank cannot stand for a cell: write _ for 0"
_ROW = re.compile(rf'[\s,;|"]*+[{SYMBOLS}\[][{SYMBOLS}\s,;|"\[\]]*+')
_BRACKETED = re.compile(r"(?:[\s,;|]*+\[\s*+[^\s\[\]]?\s*+\])++[\s,;|]*+")
_IN_BRACKETS = re.compile(r"\[\s*+([^\s\[\]]?)\s*+\]")
_WALLED = re.compile(r"\s*+(?:\[([^\[\],;|]{2,}+)\]|\|([^\[\],;|]{2,}+)\|)")
_LABEL = re.compile(r'[\s|"]*+([0-9]{1,4}|[A-Za-z])"?(\s*+[:)]\s*+|\. ++|\s*+[,;|]|\t| ++)(?=.*\S)')
_COLON_LABEL = re.compile(r"\s*+(?:[0-9]{1,4}|[A-Za-z])\s*+(?:[:)]|(?<=\w)\. |\|(?!.*\|.))")
_DELIMITER = re.compile(r"[,;|\t]")
_UPPER_CASE = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_PACKED = NO_SEPARATORS | _UPPER_CASE
_COLUMN_LETTERS = string.ascii_uppercase * (MAX_SIDE // 26 + 1)


def is_native_row(line: Line) -> bool:
    """Return whether the line holds cells, all of them in Sapper's own signs."""
    return _ROW.fullmatch(line.text) is not None


def could_be_row(line: Line) -> bool:
    """Return whether the line is spelt like a row, with at most one sign that the table lacks."""
    if len(line.text) > LONGEST_ROW or header_width(line):
        return False
    label = _LABEL.match(line.text)
    texts = [line.text]
    if label:
        texts.append(line.text[label.end() :])
    for text in texts:
        unknown_signs = foreign_signs(text).difference(MEANINGS)
        words = re.split(r'[\s,;|"\[\]]++', text.strip(SEPARATORS))
        has_row_spacing = len(words) == 1 or max(map(len, words)) == 1 or _WALLED.fullmatch(text)
        if has_row_spacing and len(unknown_signs) <= 1 and all(map(could_be_sign, unknown_signs)):
            return True
    return False


def packed(text: str) -> str:
    """Return the text in upper case, with no separators."""
    return text.translate(_PACKED)


def foreign_signs(text: str) -> set[str]:
    """Return the signs in the text that are not Sapper's own."""
    return set(packed("".join(set(text)))).difference(SYMBOLS)


@lru_cache(maxsize=8)  # each line is compared with those on both sides of it
def rough_width(line: Line) -> int:
    """Return about how many cells a line has, before the board's spelling is known."""
    if walled := _WALLED.fullmatch(line.text):
        return len(walled[1] or walled[2])
    has_tabs_between_cells = "\t" in line.text.strip()
    fields = _fields(line.text.strip(" ") if has_tabs_between_cells else line.text.strip())
    if len(fields) > 1 and max(len(field.strip(' "')) for field in fields) < 3:
        return len(fields)
    return len(packed(line.text)) + line.text.count("[ ]")


def are_as_wide(line: Line, other: Line) -> bool:
    """Return whether two lines seem to have the same number of cells."""
    if _WALLED.fullmatch(line.text) and len(packed(line.text)) == len(packed(other.text)):
        return True
    return rough_width(line) == rough_width(other)


def header_width(line: Line | None) -> int:
    """Return how many columns the line names, as in `ABCD`, or 0 if it is no header."""
    letters = packed(line.text[:LONGEST_ROW]) if line else ""
    if _COLUMN_LETTERS.startswith(letters):
        return len(letters)
    names = re.findall(r"[A-Z]++", line.text.upper()) if line and letters.startswith("ABCDEFG") else []
    return len(names) if names == [column_name(column) for column in range(len(names))] else 0


def numbered_width(line: Line) -> int:
    """Return how many columns the line counts, as in `1 2 3 4`, or 0 if it does not."""
    names = re.split(r'[\s,;|"]++', line.text.strip(SEPARATORS))
    if len(names) == 1:
        names = list(names[0])
    if len(names) < 2 or not all(name.isascii() and name.isdigit() and len(name) < 5 for name in names):
        return 0
    first = int(names[0])
    counts = all(int(name) in (place, place % 10) for place, name in enumerate(names, first))
    return len(names) if first <= 1 and counts else 0


def read_rows(lines: Sequence[Line], header: Line | None) -> list[str]:
    """Return one sign a cell, in upper case. `header` is the line that names the columns, if one does."""
    if len(lines) > MAX_SIDE:
        raise lines[MAX_SIDE].error(f"the board has {len(lines)} rows, and the limit is {MAX_SIDE}")
    for line in lines:
        if len(line.text) > LONGEST_ROW:
            raise line.error(f"the row is longer than the limit of {MAX_SIDE} cells")
    unlabelled = _without_labels(lines, under_header=header is not None)
    lines = unlabelled or lines
    rows = _between_walls(lines)
    if rows is None:
        rows = _with_even_ends([_cells(line) for line in lines])
        _check_unwalled(lines, rows)
    else:
        _check_walled(lines, rows)
    named = header and (header_width(header) or numbered_width(header))
    filled = max(len(row.rstrip(BLANK)) for row in rows)
    if header and unlabelled and named not in (len(rows[0]), filled):
        raise header.error(f"it names {named} columns, but the rows have {len(rows[0])} cells")
    return [row.translate(_UPPER_CASE) for row in rows]


def read_spaces_as_cells(lines: Sequence[Line]) -> list[str] | None:
    """Return the rows of a board that leaves its zeros blank, or None if no space is a cell."""
    texts = textwrap.dedent("\n".join(line.text for line in lines)).split("\n")
    width = max(map(len, texts))
    if len(texts) < 2 or max(len(texts), width // 2) > MAX_SIDE:
        return None
    is_spaced = not any(text[1::2].strip() for text in texts)
    cells = [text[::2] for text in texts] if is_spaced else texts
    if not any(" " in row for row in cells):
        return None
    rows = [row.ljust(max(map(len, cells))).replace(" ", BLANK) for row in cells]
    signs = "".join(rows)
    if not set(SEPARATORS).isdisjoint(signs) or set(NUMBERS).isdisjoint(signs):
        return None
    return [row.translate(_UPPER_CASE) for row in rows]


def _without_labels(lines: Sequence[Line], *, under_header: bool) -> list[Line] | None:
    """Return the lines without row names that count from 1, 0 or A, or None if they have no such names."""
    labels = [_LABEL.match(line.text) for line in lines]
    first = labels[0]
    if not first or first[1].upper().lstrip("0") not in ("", "1", "A"):
        return None
    is_letter = first[1].isalpha()
    start = int(first[1].endswith("1"))
    rest = lines[0].text[first.end() :].strip()
    is_set_apart = _COLON_LABEL.match(lines[0].text) and not re.fullmatch(r".\|?", rest)
    before_packed_row = len(lines) > 1 and len(rest) > 1 and packed(rest) == rest.translate(_UPPER_CASE)
    is_long = len(first[1]) > 1 or len(lines) >= 9
    if not (under_header or is_letter or is_set_apart or before_packed_row or is_long):
        return None
    rows = []
    for count, (line, label) in enumerate(zip(lines, labels, strict=True), start):
        name = column_name(count) if is_letter else str(count)
        if not label or (label[1].upper().lstrip("0") or "0") != name:
            if under_header and start:
                raise line.error(f"row {count} should come here")
            return None
        text = line.text[label.end() :]
        rows.append(Line(line.number, "|" + text if "|" in label[2] and "|" in text else text))
    return rows


def _between_walls(lines: Sequence[Line]) -> list[str] | None:
    """Return rows such as `[*  1]`, whose walls show that a blank is a cell, or None for other lines."""
    matches = [_WALLED.fullmatch(line.text) for line in lines]
    insides = [match[1] or match[2] for match in matches if match]
    if len(insides) < len(lines):
        return None
    words = [inside.split() for inside in insides]
    counts = {len(row) for row in words}
    lengths = {len(word) for row in words for word in row}
    is_spaced = lengths == {1} and len(counts) == 1 and min(counts) > 1
    if is_spaced or (counts == {1} and len(lengths) == 1 and lengths != {1} and _line_up(insides)):
        return ["".join(row) for row in words]
    places = {place % 2 for inside in insides for place, sign in enumerate(inside) if sign != " "}
    if len(places) == 1 and max(counts) > 1 and any(map(str.isdigit, "".join(insides))):
        first = places.pop()  # every other character is a cell
        insides = [inside[first::2] for inside in insides]
    return [inside.replace(" ", BLANK) for inside in insides]


def _line_up(insides: list[str]) -> bool:
    """Return whether every row has the same padding on both sides."""
    paddings = {len(inside) - len(bare) for inside in insides for bare in (inside.lstrip(), inside.rstrip())}
    return len(paddings) == 1


def _cells(line: Line) -> str:
    """Return the cells of a packed, spaced, bracketed or delimited row, one character each."""
    text = line.text.replace('"', "").strip(" ")
    bare = text.strip()
    if len(bare) > 1 and "\t" not in bare:  # the tabs only indent it
        text = bare
    if "[" in text or "]" in text:
        if not _BRACKETED.fullmatch(text):
            raise line.error("each pair of brackets must hold one cell, as in [1][ ][#]")
        cells = [cell or "_" for cell in _IN_BRACKETS.findall(text)]
    elif _DELIMITER.search(text):
        cells = [field.strip() or BLANK for field in _fields(text)]
        filled = [cell for cell in cells if cell != BLANK]
        if len(filled) == 1 and len(filled[0]) > 1:
            cells = filled  # a packed row, in one column of a table
    else:
        cells = text.split()
    row = "".join(cells)
    if 1 < len(cells) < len(row):
        raise line.error(_BARE_BLANKS)
    if len(row.strip(BLANK)) > MAX_SIDE:
        raise line.error(f"the row has {len(row)} cells, and the limit is {MAX_SIDE}")
    return row


def _fields(text: str) -> list[str]:
    return _DELIMITER.split(text.removeprefix("|").removesuffix("|"))


def _with_even_ends(rows: list[str]) -> list[str]:
    """Return the rows with blanks added or dropped at their ends, where delimiters come and go."""
    if len(set(map(len, rows))) == 1:
        return rows
    bare = [row.rstrip(BLANK) for row in rows]
    if len(set(map(len, bare))) == 1 or BLANK not in "".join(bare):
        return bare
    return [row.ljust(max(map(len, bare)), BLANK) for row in bare]


def _check_walled(lines: Sequence[Line], rows: Sequence[str]) -> None:
    """Refuse rows between walls that differ in width."""
    model, width = _usual_row(lines, rows)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise line.error(_other_width(row, model, width))


def _check_unwalled(lines: Sequence[Line], rows: Sequence[str]) -> None:
    """Refuse rows that differ in width, or in which a blank may have been meant as a cell."""
    model, width = _usual_row(lines, rows)
    # Only among numbers might a blank be a zero. There, cells that do not line up give it away.
    has_numbers = any(digit in row for row in rows for digit in NUMBERS)
    may_hide_zeros = has_numbers and all(line.text.isascii() for line in lines)
    delimited = next((line for line in lines if re.search(r"[\[,;|\t]", line.text.strip())), None)
    must_line_up = may_hide_zeros and not delimited
    outline = _outline(model)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            has_blanks = any(blank in line.text + model.text for blank in " \t")
            hint = f" ({_BARE_BLANKS})" if must_line_up or has_blanks else ""
            raise line.error(_other_width(row, model, width) + hint)
        if may_hide_zeros and delimited and re.fullmatch(r'[^\s,;|"\[]{2,}', line.text.strip()):
            raise line.error(f"its cells are not separated as those of line {delimited.number} are")
        if must_line_up and _outline(line) != outline:
            raise line.error(f"the cells do not line up with line {model.number}, and {_BARE_BLANKS}")


def _usual_row(lines: Sequence[Line], rows: Sequence[str]) -> tuple[Line, int]:
    """Return the first line that has the commonest width, and that width."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    return next(line for line, row in zip(lines, rows, strict=True) if len(row) == width), width


def _other_width(row: str, model: Line, width: int) -> str:
    cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
    return f"the row has {cells}, but line {model.number} has {width}"


def _outline(line: Line) -> str:
    """Return the line with a `#` in place of each cell."""
    text = line.text.replace('"', "").rstrip(",;| \t")
    return text.translate({ord(sign): "#" for sign in set(text) if not sign.isspace()})
