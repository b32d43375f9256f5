"""The spellings of a text board's rows: packed, spaced, bracketed, delimited or numbered."""

import re
from collections import Counter
from collections.abc import Sequence

from core.errors import quoted
from core.formats.decoding import Line
from core.grid import MAX_SIDE

SYMBOLS = "0123456789*._#?Ff!"

_BARE_BLANKS = "a blank cannot stand for a cell: write _ for 0"
_ROW = re.compile(rf'[\s,;|"]*+[{SYMBOLS}\[][{SYMBOLS}\s,;|"\[\]]*+')
_BRACKETED = re.compile(rf"(?:[\s,;|]*+\[\s*+[{SYMBOLS}]?\s*+\])++[\s,;|]*+")
_IN_BRACKETS = re.compile(r"\[\s*(\S??)\s*\]")
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,4})[\s,;|]+(?=\S)")
_DELIMITER = re.compile(r"[,;|\t]")
_SEPARATORS = str.maketrans("", "", ' \t,;|"[]')
_NO_SYMBOLS = str.maketrans("", "", SYMBOLS)
_OUTLINE = str.maketrans(SYMBOLS, "#" * len(SYMBOLS))
_WORD = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])\2?(?!\1|\2)[^\W\d_]")
_DATE_OR_TIME = re.compile(r"[0-9]([-/])[0-9]{1,2}\1[0-9]|[0-9]:[0-9]{2}")
_SIZE = re.compile(r"\s*([0-9]+) ?[x×] ?([0-9]+)(?: ?[x×/] ?[0-9]+)?", re.IGNORECASE)
_COLUMN_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" * (MAX_SIDE // 26 + 1)


def is_row(line: Line) -> bool:
    return _ROW.fullmatch(line.text) is not None


def header_width(line: Line | None) -> int:
    """How many columns the line names, as in `ABCD`, or 0 if it is no header."""
    letters = line.text.translate(_SEPARATORS).upper() if line else ""
    return len(letters) if _COLUMN_LETTERS.startswith(letters) else 0


def check_remark(remark: Line, beside: Line) -> None:
    """Refuse a row with a slip in it. To skip it as a title would silently give another board."""
    text, row = remark.text.strip(), beside.text.strip()
    strangers = text.translate(_SEPARATORS).translate(_NO_SYMBOLS)
    if strangers and (_is_row_then_words(text, row) or _is_mistyped_row(text, row, strangers)):
        raise remark.error(f"{quoted(strangers[0])} is not a cell: use a digit or one of * . _ # ? F !")


def _is_row_then_words(text: str, row: str) -> bool:
    start, rest = text[: len(row)], text[len(row) :]
    is_heading = start.isdigit() or not start.strip("#*") or len(row) < 3  # as in "2024 final" or "### One"
    same_spelling = start.translate(_OUTLINE) == row.translate(_OUTLINE)
    return same_spelling and bool(rest) and not rest[0].isalnum() and not is_heading


def _is_mistyped_row(text: str, row: str, strangers: str) -> bool:
    packed, width = text.translate(_SEPARATORS), len(row.translate(_SEPARATORS))
    if abs(len(packed) - width) > 1 or (" " in text) != (" " in row) or packed.isalpha():
        return False
    size = _SIZE.fullmatch(text)
    if _DATE_OR_TIME.search(text) or (size and str(width) in size.groups()):
        return False
    return 2 * len(strangers) <= len(packed) if _WORD.search(text) else strangers != packed


def read_rows(lines: Sequence[Line], above: Line | None) -> list[str]:
    """One symbol a cell, in upper case. `above` is the line before the board, which may name the columns."""
    if len(lines) > MAX_SIDE:
        raise lines[MAX_SIDE].error(f"the board has {len(lines)} rows, and the limit is {MAX_SIDE}")
    unnumbered = _without_row_numbers(lines, under_header=header_width(above) > 0)
    lines = unnumbered or lines
    rows = [_cells(line).upper() for line in lines]
    _check_widths(lines, rows)
    if above and unnumbered and header_width(above) not in (0, len(rows[0])):
        raise above.error(f"it names {header_width(above)} columns, but the rows have {len(rows[0])} cells")
    return rows


def _without_row_numbers(lines: Sequence[Line], *, under_header: bool) -> list[Line] | None:
    matches = [_ROW_NUMBER.match(line.text) for line in lines]
    first = matches[0]
    if not first or not (len(first[1]) > 1 or (under_header and first[1] == "1")):
        return None
    rows = []
    for count, (line, match) in enumerate(zip(lines, matches, strict=True), 1):
        if not match or int(match[1]) != count:
            if under_header:
                raise line.error(f"row {count} should come here")
            return None
        rows.append(Line(line.number, line.text[match.end() :]))
    return rows


def _cells(line: Line) -> str:
    text = line.text.replace('"', "").strip()
    if len(text) > 10 * MAX_SIDE:
        raise line.error(f"the row is longer than the limit of {MAX_SIDE} cells")
    if "[" in text or "]" in text:
        if not _BRACKETED.fullmatch(text):
            raise line.error("each pair of brackets must hold one cell, as in [1][ ][#]")
        cells = [cell or "0" for cell in _IN_BRACKETS.findall(text)]
    elif _DELIMITER.search(text):
        cells = [cell.strip() for cell in _DELIMITER.split(text.strip(",;| \t"))]
    else:
        cells = text.split()
    packed = "".join(cells)
    if "" in cells or 1 < len(cells) < len(packed):
        raise line.error(_BARE_BLANKS)
    if len(packed) > MAX_SIDE:
        raise line.error(f"the row has {len(packed)} cells, and the limit is {MAX_SIDE}")
    return packed


def _check_widths(lines: Sequence[Line], rows: Sequence[str]) -> None:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    model = next(line for line, row in zip(lines, rows, strict=True) if len(row) == width)
    # Only among numbers might a blank be a zero. There, cells that do not line up give it away.
    numbers = any(digit in row for row in rows for digit in "12345678") and "[" not in model.text
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            blanks = any(" " in other.text or "\t" in other.text for other in (line, model))
            hint = f" ({_BARE_BLANKS})" if numbers or blanks else ""
            cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            raise line.error(f"the row has {cells}, but line {model.number} has {width}{hint}")
        if numbers and _outline(line) != _outline(model):
            raise line.error(f"the cells do not line up with line {model.number}, and {_BARE_BLANKS}")


def _outline(line: Line) -> str:
    return line.text.replace('"', "").rstrip(",;| \t").translate(_OUTLINE)
