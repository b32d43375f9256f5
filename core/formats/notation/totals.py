"""Finding a board's mine count: on the line `mines:`, in a title, or in a program's variable."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.formats.lines import Line
from core.formats.notation.blocks import TextBlock
from core.formats.notation.titles import COUNT_AS_N
from core.grid import MAX_SIDE
from core.rules.parsing import parse_whole
from core.symbols import FLAG, MINE

_LONGEST_TITLE = 200  # characters
_COUNT = re.compile(
    r"(?<![\w.])(?<![0-9][-–])([0-9]{1,6}) (?:mines?|bombs?)( left| remain(?:ing)?)?\b(?! ?[:=] ?[0-9])"
    r"|\b(remaining )?(?:mines?|bombs?)( left| remaining)?(?: count)? ?[:=] ?([0-9]{1,6})\b",
    re.IGNORECASE,
)
_SIZE = re.compile(r"(?<![\w.])([0-9]{1,4}) ?[x×] ?([0-9]{1,4})\b", re.IGNORECASE)
_LEVEL_SIZES = {"beginner": (8, 8), "intermediate": (16, 16), "expert": (16, 30)}  # the smallest in use
_LEVEL = re.compile(rf"\b(?:{'|'.join(_LEVEL_SIZES)})\b", re.IGNORECASE | re.ASCII)
_MINES_LEFT = re.compile(r"\b(?:mines?|bombs?) (?:left|remain)|\bremaining (?:mine|bomb)", re.IGNORECASE)
_JOINT_IN_NAME = re.compile(r"_|(?<=[a-z])(?=[A-Z])")  # as in `num_mines` and `numMines`
_END_OF_CLAUSE = re.compile(r"[,.:;!?()\[\]|/#–—]| - ")
_WHOLE_BOARD = re.compile(
    r"\b(?:board|grid|field|minefield|game|puzzle|challenge|level|minesweeper|position"
    r"|beginner|intermediate|expert|custom|easy|medium|hard|[0-9]{1,4} ?(?:x|×|by) ?[0-9]{1,4})\b"
)
_PART_OF_BOARD = re.compile(
    r"\b(?:row|column|around|near|next to|touch|touches|among|in (?:the|this|that|these)"
    r"|(?:the|this|that) [1-8](?! ?(?:x|×|by|mine|bomb)))\b"
)
# Such a word speaks of the line's mines, unless it has a count of its own, as in `10 mines, 2 flagged`.
_SOME_OF_THE_MINES = re.compile(
    r"(?<![0-9] )\b(?:flagged|found|marked|left|remaining)\b(?! ?[:=] ?[0-9]++(?! mine| bomb))", re.IGNORECASE
)
# All that may stand beside a total in its clause. Any other word may make it a count of something else.
_PLAIN_WORDS = re.compile(
    r"a|all|altogether|and|are|contains|flags|has|hidden|in|is|of|only|size|still|stuck|there|time|total|with"
    r"|rows|columns|cols|width|height|const|final|int|let|n|no|num|number|val|var"
)


class Mention(NamedTuple):
    """A count of mines in the words beside a board."""

    line: Line
    mines: int
    leaves_out_flags: bool  # as in `3 mines left`
    is_total: bool  # false if it may count only some of the mines, as in `the 2 touches 2 mines`

    def total(self, rows: list[str]) -> int:
        """Return the total that this count gives to a position."""
        if not self.leaves_out_flags:
            return self.mines
        return self.mines + sum(row.count(FLAG) + row.count(MINE) for row in rows)


def is_called_unknown(block: TextBlock) -> bool:
    """Return whether the block has the line `mines: unknown`."""
    line = block.value("mines")
    return line is not None and line.text.lower() in ("unknown", "?")


def stated_total(block: TextBlock) -> int | None:
    """Return the total on the block's line `mines:`, or None if it has none or calls it unknown."""
    line = block.value("mines")
    if line is None or is_called_unknown(block):
        return None
    with line.blamed():
        return parse_whole("mines", line.text, 0, MAX_SIDE**2)


def mentions(block: TextBlock, size: tuple[int, int]) -> Iterator[Mention]:
    """Yield each count of mines in the lines nearest to a board of this size."""
    is_whole = larger_size(block, size) is None
    for line in (*block.titles[-3:], *block.after[:2]):
        if assignment := COUNT_AS_N.fullmatch(line.text):
            count = int(assignment[1])
            yield Mention(line, count, leaves_out_flags=False, is_total=count not in size)
        text = _JOINT_IN_NAME.sub(" ", line.text[:_LONGEST_TITLE])
        for match in _COUNT.finditer(text):
            leaves_out_flags = any(match.group(2, 3, 4))
            is_total = is_whole and _is_about_whole_board(match, leaves_out_flags)
            yield Mention(line, int(match[1] or match[5]), leaves_out_flags, is_total)


def larger_size(block: TextBlock, size: tuple[int, int]) -> Line | None:
    """Return the title that gives a size such as `30x16` of which a board of this size is only a piece."""
    for line in block.titles[-3:]:
        if named_size := _size_in_title(line.text[:_LONGEST_TITLE]):
            short, long = sorted(named_size)
            if short >= min(size) and long >= max(size) and short * long > size[0] * size[1]:
                return line
    return None


def _size_in_title(title: str) -> tuple[int, int] | None:
    """Return the size that a title gives, in figures or as the level of a game in play, or else None."""
    if match := _SIZE.search(title):
        return int(match[1]), int(match[2])
    level = _LEVEL.search(title)
    # Without mines "left", a word such as "expert" may only say how hard a small puzzle is.
    if level and _MINES_LEFT.search(title):
        return _LEVEL_SIZES[level[0].lower()]
    return None


def _is_about_whole_board(match: re.Match[str], is_mines_left: bool) -> bool:
    """Return whether a count stands as in a title, and not in a sentence that may be about a few cells."""
    text = match.string
    before = _END_OF_CLAUSE.split(text[: match.start()])[-1]
    after = _END_OF_CLAUSE.split(text[match.end() :])[0].lower()
    context = before if is_mines_left else text
    if text.startswith("?", match.end()) or _PART_OF_BOARD.search(context.lower()):
        return False
    if not is_mines_left and _SOME_OF_THE_MINES.search(text):
        return False
    if before.istitle() and len(before.split()) > 1:  # a name, as in `Sunday Special 10 mines`
        before = ""
    before = _WHOLE_BOARD.split(before.lower())[-1]  # what comes earlier only names the board
    if is_mines_left:
        before = before.replace("i have", "")
    after = _WHOLE_BOARD.sub("", after)
    return all(_PLAIN_WORDS.fullmatch(word) for word in re.findall(r"[^\W\d]++", f"{before} {after}"))
