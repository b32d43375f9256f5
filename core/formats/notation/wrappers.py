"""Taking off what chat, forums, tables and programs put round a board's cells."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core.formats.decoding import Line
from core.formats.notation.signs import BLANK, OTHER_NEGATIVE, SHORTCODES, WORDS
from core.grid import MAX_SIDE

_Replacement = str | Callable[[re.Match[str]], str]

_LONGEST_WRAPPED = 10 * MAX_SIDE**2  # a list of lists can hold the largest board on one line
_LONGEST_RULE = 10 * MAX_SIDE
_MOST_BREAKS = 10 * MAX_SIDE
_PLAIN = re.compile(r"[0-9*._#?Ff! ]*+")
_WALLS = str.maketrans("│┃║¦−", "||||-", "\ufe0e\ufe0f\u20e3")  # the last three turn a digit into an emoji
_ALONE = r"""(?<![^\s,;|\[({"'])(?:%s)(?![^\s,;|\])}"'])"""  # with a separator or nothing on each side

# Each is applied in turn to a line that holds the text in its first column.
_MARKUP: tuple[tuple[str, re.Pattern[str], _Replacement], ...] = (
    (">!", re.compile(r">!(.{1,30}?)!<"), r"\1"),
    (">", re.compile(r"^\s*+(?:>(?: |$|(?=[>0-9#?*])))++"), ""),
    ("<", re.compile(r"</t[dh]>\s*+<t[dh]>", re.I), ","),
    ("<", re.compile(r"</?(?:br|pre|code|tt|p|table|tbody|tr|td|th) ?/?>", re.I), ""),
    ("[", re.compile(r"\[/?(?:code|pre|tt|quote|spoiler)\]", re.I), ""),
    ("`", re.compile(r"^\s*+```[a-z]*+$"), "(code)"),
    ("`", re.compile(r"`"), ""),
    ("\\", re.compile(r"\\([*_#.!-])"), r"\1"),
    ("<", re.compile(r"<a?(:[a-z_]{1,30}:)[0-9]{1,25}>"), r"\1"),
    ("- ", re.compile(r"^- (?=[^\s,;|]{3,}+$)"), ""),
    (":", re.compile(r"^\s*+row ?(?=[0-9]{1,4}:)", re.I), ""),
    ("<-", re.compile(r"(?<=\S) ++<-.*+"), ""),
    ("←", re.compile(r"(?<=\S) ++←.*+"), ""),
    ("[,", re.compile(r"\[,([0-9]{1,4})\]"), r"\1"),  # R numbers its columns so, and its rows as below
    (",]", re.compile(r"^\s*+\[([0-9]{1,4}),\](?= ++\S)"), r"\1"),
    (")(", re.compile(r"\((.)\)"), r"[\1]"),
    (":", re.compile(r":([a-z_]{1,30}):"), lambda found: SHORTCODES.get(found[1], found[0])),
    ("||", re.compile(r"\|\| ?([^|\s]|-[1-9][0-9]?) ?\|\|"), lambda found: _one_sign(found[1])),
    ("**", re.compile(r"(?<=\|)(?: (?=\S++ \|)|(?=[^|]++\|.))\*\*(\w{1,4})\*\*"), r" \1"),
)
_LINE_BREAK = re.compile(r"<br ?/?>|</tr>|\\n", re.I)
_RUN_ON_ROWS = re.compile(r"\s*+[0-9*._#?F]{3,1000}+(?:(?:, ?| )[0-9*._#?F]{3,1000}+){2,1000}+")
_KEY_OR_LEGEND = re.compile(r"mines|\s*+\S ?= ?[a-z]", re.I)
_HAS_SEPARATOR = re.compile(r"\S[\s,;|]++\S")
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

_BOX_RULE = re.compile(r"\s*+(?=.*(?:\+[-=]|[-=]\+|[\u2500-\u257f]))[-+=|\s\u2500-\u257f]{3,}+")
_TABLE_RULE = re.compile(r"\s*+\|?+(?:\s*+:?-++:?\s*+(?:\||$))++")
_DASHES = re.compile(r"\s*+\|?(?:-{3,}+|={3,}+)\|?")
_DASH_AMONG_CELLS = re.compile(r"(?=.*[0-9*#?])(?!.*[A-Za-z]{2}.*[a-z])[^:]*+")
_EMPTY_CELL = re.compile(r"\| *+\|")
_EMPTY_HEADER = re.compile(r"[\s|]++")


class Unwrapped(NamedTuple):
    lines: list[Line]
    used: frozenset[int]  # the numbers of the lines that leave no gap, though they may hold no row


def unwrap(lines: list[Line]) -> Unwrapped:
    """Return lines with one character a cell. A list of lists gives several lines of the same number."""
    broken = _split_at_breaks(_with_run_on_rows_parted(lines))
    parts = (part for line in broken for part in _parts_of_object(line))
    bare = [line for line in map(_without_markup, parts) if line.text.strip(" ")]
    rules = {line.number for line in _rules(bare)}
    # Two rules together end one board and begin the next, so the second leaves a gap.
    used = {number for number in rules if number - 1 not in rules}
    unwrapped: list[Line] = []
    for line, numbers in _joined([line for line in bare if line.number not in rules]):
        rows = _rows_of_list(line.text)
        unwrapped += [line] if rows is None else [Line(line.number, row) for row in rows]
        used.update(numbers)
    return Unwrapped(unwrapped, frozenset(used))


def _with_run_on_rows_parted(lines: list[Line]) -> list[Line]:
    """A forum may run a board's lines together, as in `01## 01## 12##`."""
    with_cells = list(islice((at for at, line in enumerate(lines) if _could_hold_cells(line.text)), 2))
    if len(with_cells) != 1 or not _RUN_ON_ROWS.fullmatch((line := lines[with_cells[0]]).text):
        return lines
    rows = line.text.replace(",", " ").split()
    if len(set(map(len, rows))) > 1 or "".join(rows).isdigit():
        return lines
    return [*lines[: with_cells[0]], *(Line(line.number, row) for row in rows), *lines[with_cells[0] + 1 :]]


def _could_hold_cells(text: str) -> bool:
    return bool(text.strip()) and not re.search(r"[A-Za-z]{2}[a-z]", text)


def _split_at_breaks(lines: list[Line]) -> Iterator[Line]:
    """HTML and a program's strings have line breaks of their own."""
    breaks_left = _MOST_BREAKS
    for line in lines:
        if breaks_left and ("<" in line.text or "\\n" in line.text) and not line.text.startswith("{"):
            text = line.text.strip("\"'") if "\\n" in line.text else line.text
            parts = _LINE_BREAK.split(text, maxsplit=breaks_left)
            breaks_left -= len(parts) - 1
            yield from (Line(line.number, part) for part in parts)
        else:
            yield line


def _parts_of_object(line: Line) -> list[Line]:
    """Take the total and the list of rows out of a line such as `{"mines": 1, "board": [[-1, 1]]}`."""
    text = line.text
    rows = _LIST_OF_ROWS.search(text) if text.startswith(('{"', "{'")) and text.endswith("}") else None
    end = text.find("]]" if rows and rows[1] == "[" else "]", rows.start()) if rows else -1
    if not rows or end < 0:
        return [line]
    total = _TOTAL_IN_OBJECT.search(text)
    parts = [f"mines: {total[1]}"] if total else []
    return [Line(line.number, part) for part in (*parts, text[rows.start() : end + 1 + (rows[1] == "[")])]


def _without_markup(line: Line) -> Line:
    text = line.text
    if _PLAIN.fullmatch(text) or len(text) > _LONGEST_WRAPPED:
        return line
    text = text.translate(_WALLS)
    for mark, pattern, replacement in _MARKUP:
        if mark in text:
            text = pattern.sub(replacement, text)
    if "." in text and _FLOATS.fullmatch(text):
        text = _FLOAT_CELL.sub(r"\1", text)
    if _HAS_SEPARATOR.search(text) and not _KEY_OR_LEGEND.match(text):
        shorter = _with_words_as_signs(text)
        # A title may hold such a word too, but then it has others.
        text = text if re.search(r"[A-Za-z]{2}", shorter.rpartition("[[")[2].partition("]]")[0]) else shorter
    return Line(line.number, text.rstrip(" "))


def _with_words_as_signs(text: str) -> str:
    lower = text.lower()
    if "-" not in text and not any(word in lower for word in WORDS):  # far quicker than the pattern
        return text
    return _WORD_CELL.sub(lambda found: _one_sign(found[0]), text)


def _one_sign(cell: str) -> str:
    return cell if len(cell) == 1 else WORDS.get(cell.lower().partition(".")[0], OTHER_NEGATIVE)


def _rules(lines: list[Line]) -> Iterator[Line]:
    """Yield the lines of a box or a table. Where dashes are cells, a line of them alone is a row."""
    texts = ["", "", *(line.text[:_LONGEST_RULE] for line in lines), ""]
    blanks_are_cells = sum(bool(_EMPTY_CELL.search(text)) for text in texts) > 1
    dashes_are_cells = any(_DASH_AMONG_CELLS.fullmatch(text) for text in texts if "-" in text)
    for line, two_above, above, text, below in zip(
        lines, texts, texts[1:], texts[2:], texts[3:], strict=False
    ):
        if _PLAIN.fullmatch(text):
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


def _joined(lines: Iterable[Line]) -> Iterator[tuple[Line, list[int]]]:
    """Join the lines of a list that is printed over several. Yield each line with the numbers it took."""
    held: list[Line] = []
    for line in lines:
        brackets = re.search(r"[\[\]]", line.text) if held else None
        if brackets and brackets[0] == "]" and any(_could_go_on(each.text) for each in held):
            parts, held = [*held, line], []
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


def _could_go_on(text: str) -> bool:
    return text.endswith(",") or ("[" in text and " " in text.rpartition("[")[2].strip())


def _rows_of_list(text: str) -> list[str] | None:
    """Return the rows that a line of a program's list holds, which may be none. Other lines give None."""
    if _PLAIN.fullmatch(text) or len(text) > _LONGEST_WRAPPED or _CELL_BRACKETS.fullmatch(text):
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
    if len(groups) == 1 and re.search(
        r"\S[ ,]++[^\s;]++ ?;", groups[0][:_LONGEST_RULE]
    ):  # as MATLAB has them
        groups = [row.strip() for row in groups[0].split(";", MAX_SIDE)]
    return [_list_row(group) for group in groups]


def _list_row(group: str) -> str:
    group = re.sub(r'"([^"]?)"', lambda found: found[1].strip() or BLANK, group)
    if _HAS_SEPARATOR.search(group):
        group = _FLOAT_CELL.sub(r"\1", group) if "." in group else group
        group = _with_words_as_signs(group)
    if "," not in group:
        return f"[{group}]"
    return ",".join(cell.strip() or BLANK for cell in group.rstrip().removesuffix(",").split(","))
