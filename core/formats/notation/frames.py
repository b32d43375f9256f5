"""Telling the drawn lines of a box or a table from rows of dashes."""

import re
from collections.abc import Iterator

from core.formats.decoding import Line
from core.formats.notation.rows import LONGEST_ROW

_PART_OF_RULE = re.compile(r"[-=|\t\u2500-\u257f]")
_BOX_RULE = re.compile(r"\s*+(?=.*(?:\+[-=]|[-=]\+|[\u2500-\u257f]))[-+=|\s\u2500-\u257f]{3,}+")
_TABLE_RULE = re.compile(r"\s*+\|?+(?:\s*+:?-++:?\s*+(?:\||$))++")
_DASHES = re.compile(r"\s*+\|?(?:-{3,}+|={3,}+)\|?")
_DASH_AMONG_CELLS = re.compile(r"(?=.*[0-9*#?])(?!(?>.*?[A-Za-z]{2}).*[a-z])[^:]*+")
_EMPTY_CELL = re.compile(r"\| *+\|")
_EMPTY_HEADER = re.compile(r"[\s|]++")


def rules(lines: list[Line]) -> Iterator[Line]:
    """Yield the lines of a box or a table. Where dashes are cells, a line of them alone is a row."""
    texts = ["", "", *(line.text[:LONGEST_ROW] for line in lines), ""]
    blanks_are_cells = sum(bool(_EMPTY_CELL.search(text)) for text in texts) > 1
    dashes_are_cells = any(_DASH_AMONG_CELLS.fullmatch(text) for text in texts if "-" in text)
    for line, two_above, above, text, below in zip(
        lines, texts, texts[1:], texts[2:], texts[3:], strict=False
    ):
        if not _PART_OF_RULE.search(text):
            continue
        is_empty_header = _EMPTY_HEADER.fullmatch(text) and _is_table_rule(below) and "|" not in above
        if _is_frame(text) or (is_empty_header and not blanks_are_cells):
            yield line
        elif not dashes_are_cells and "|" in above + below:
            is_under_header = "|" in above and "|" not in two_above and "|" in below and _is_table_rule(text)
            if is_under_header or _DASHES.fullmatch(text):
                yield line


def _is_table_rule(text: str) -> bool:
    return _TABLE_RULE.fullmatch(text) is not None and "|" in text.strip(" |")


def _is_frame(text: str) -> bool:
    if _is_table_rule(text) and ("--" in text or ":" in text):
        return True
    # In `-+--` the plus is more likely a cell, and a box has a corner at each end.
    has_corners = text.strip().startswith("+") or "|" in text or "---+" in text or not text.isascii()
    return has_corners and _BOX_RULE.fullmatch(text) is not None
