"""Boards as programs print them: lists of lists or of strings, with cells such as `-1`, `2.0` and `None`."""

import re
from collections.abc import Iterable, Iterator

from core.formats.limits import check_board_rows
from core.formats.lines import Line
from core.formats.notation.rows import LONGEST_ROW
from core.formats.notation.signs import BLANK, OTHER_NEGATIVE, WORDS
from core.grid import MAX_SIDE

_ALONE = r"""(?<![^\s,;|\[({"'])(?:%s)(?![^\s,;|\])}"'])"""  # with a separator or nothing on each side
_KEY_OR_LEGEND = re.compile(r"mines|\s*+\S ?= ?[a-z]", re.I)
# A run of separators is entered only at its start, or a long one would take time by the square.
_HAS_SEPARATOR = re.compile(r"(?:[^\s,;|]|^\s*+[,;|])[\s,;|]++\S")
_WORD_CELL = re.compile(_ALONE % "|".join([r"-[0-9]{1,4}+(?:\.0*+)?+", *filter(str.isalpha, WORDS)]), re.I)
_FLOAT_CELL = re.compile(_ALONE % r"([0-9])\.0*+")
_FLOATS = re.compile(r"[\s,;\[\]]*+(?:(?:-?[0-9]\.0*+|nan)[\s,;\[\]]++)++(?:-?[0-9]\.0*+)?")

_LIST = re.compile(
    r"""\s*+(?:"?[A-Za-z_][\w ."\[\]]{0,40}[=:]\s*+)?+(?:[a-z.]{0,9}(?:array|tensor|matrix)\()?+"""
    r"""([\s\[({]*+.*?)(?:, ?dtype=[\w'<.]++\))?;?""",
)
_LIST_OF_ROWS = re.compile(r"""\[([\["'])""")
_TOTAL_IN_OBJECT = re.compile(r"""["']mines["']: ?([0-9]{1,9})\b""")
_BRACKETS = str.maketrans("({})'", '[[]]"')
_INNERMOST = re.compile(r"\[([^\[\]]*+)\]")
_CELL_BRACKETS = re.compile(r"[\w\s|]{0,8}+(?:\[\s*+[^\s\[\]]?\s*+\][\s,;|]*+){2,}+|[\w\s]{0,8}+\[.?\]")
_BRACKETS_ALONE = re.compile(r"\s*+(?:\[++|\]++|\[\]),?")
_STRING = re.compile(r'"([^",]{2,}+)"')
_SPACED = re.compile(r"\S(?: \S){2,}+")

_ROWS_BETWEEN_SEMICOLONS = re.compile(r"[^\s,][ ,]++[^\s;,]++,*+ ?;")  # as MATLAB has them


def with_values_as_signs(text: str) -> str:
    """Return the line with one character for each cell such as `-1`, `2.0` or `None`."""
    if "." in text and _FLOATS.fullmatch(text):
        text = _FLOAT_CELL.sub(r"\1", text)
    if not _HAS_SEPARATOR.search(text) or _KEY_OR_LEGEND.match(text):
        return text
    shorter = _with_words_as_signs(text)
    # A title may hold such a word too, but then it has others.
    is_title = re.search(r"[A-Za-z]{2}", shorter.rpartition("[[")[2].partition("]]")[0])
    return text if is_title else shorter


def _with_words_as_signs(text: str) -> str:
    lower = text.lower()
    if "-" not in text and not any(word in lower for word in WORDS):  # far quicker than the pattern
        return text
    return _WORD_CELL.sub(lambda found: one_sign(found[0]), text)


def one_sign(cell: str) -> str:
    """Return the character that stands for a word or a negative number."""
    return cell if len(cell) == 1 else WORDS.get(cell.lower().partition(".")[0], OTHER_NEGATIVE)


def parts_of_object(line: Line) -> list[Line]:
    """Return the total and the rows in `{"mines": 1, "board": [[-1, 1]]}`, or else the line itself."""
    text = line.text
    rows = _LIST_OF_ROWS.search(text) if text.startswith(('{"', "{'")) and text.endswith("}") else None
    if not rows:
        return [line]
    board, closing, _ = text[rows.start() :].partition("]]" if rows[1] == "[" else "]")
    if not closing:
        return [line]
    total = _TOTAL_IN_OBJECT.search(text)
    parts = [f"mines: {total[1]}"] if total else []
    return [Line(line.number, part) for part in (*parts, board + closing)]


def join_wrapped_lists(lines: Iterable[Line]) -> Iterator[tuple[Line, list[int]]]:
    """Yield each line, with a list that runs over several joined into one, and the line numbers it covers."""
    held: list[Line] = []
    for line in lines:
        brackets = re.search(r"[\[\]]", line.text) if held else None
        if brackets and brackets[0] == "]" and any(_is_unfinished_list(each.text) for each in held):
            parts = [*held, line]
            held = []
            yield Line(parts[0].number, " ".join(each.text for each in parts)), [at for at, _ in parts]
            continue
        if brackets:
            yield from ((each, [each.number]) for each in held)
            held = []
        if held or line.text.rfind("[") > line.text.rfind("]"):
            held.append(line)
        else:
            yield line, [line.number]
    yield from ((each, [each.number]) for each in held)


def _is_unfinished_list(text: str) -> bool:
    return text.endswith(",") or ("[" in text and " " in text.rpartition("[")[2].strip())


def rows_of_list(text: str) -> list[str] | None:
    """Return the rows that a line of a program's list holds, which may be none. Other lines give None."""
    if _CELL_BRACKETS.fullmatch(text):
        return None
    match = _LIST.fullmatch(text)
    body = match[1].translate(_BRACKETS) if match else ""
    if _BRACKETS_ALONE.fullmatch(body):
        return []
    if strings := _STRING.findall(body):
        is_code = "[" in body or "]" in body or "'" in text or (len(strings) == 1 and body.endswith('",'))
        if is_code and not _STRING.sub("", body).strip(" [],"):
            return [row if _SPACED.fullmatch(row) else row.replace(" ", BLANK) for row in strings]
    groups = _INNERMOST.findall(body)
    if not groups or _INNERMOST.sub("", body).strip(" [],"):
        return None
    if "[" not in text and not all("," in group for group in groups):  # round brackets may hold a remark
        return None
    if len(groups) == 1 and _ROWS_BETWEEN_SEMICOLONS.search(groups[0][:LONGEST_ROW]):
        groups = [row.strip() for row in groups[0].split(";", MAX_SIDE)]
    check_board_rows(len(groups))
    return [_list_row(group) for group in groups]


def _list_row(group: str) -> str:
    """Return the text between a list's brackets as a row, with one character a cell."""
    group = re.sub(r'"([^"]?)"', lambda found: found[1].strip() or BLANK, group)
    if _HAS_SEPARATOR.search(group):
        group = _FLOAT_CELL.sub(r"\1", group) if "." in group else group
        group = _with_words_as_signs(group)
    if "," not in group:
        return f"[{group}]"
    return ",".join(cell.strip() or BLANK for cell in group.rstrip().removesuffix(",").split(","))
