"""Text as a speech synthesiser should get it, and cells as a listener types them back."""

import re
from collections.abc import Callable

from app.wording.numbers import counted
from core.errors import Malformed
from core.grid import Cell, Grid

# Letters fail aloud: "2S" is read as "twos" and "2 A" as "two, uh", and B, D, E, P and T sound alike.
_PHONETIC_ALPHABET = (
    *("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet", "Kilo"),
    *("Lima", "Mike", "November", "Oscar", "Papa", "Quebec", "Romeo", "Sierra", "Tango", "Uniform"),
    *("Victor", "Whiskey", "X-ray", "Yankee", "Zulu"),
)
_WORD_FOR = {word[0]: word for word in _PHONETIC_ALPHABET}
_TYPED_WORD = re.compile(rf"(?i)(?<![a-z])({'|'.join(_PHONETIC_ALPHABET)}|alfa|juliett|whisky|xray)\b")
_SPACE_BETWEEN_LETTERS = re.compile(r"(?i)(?<=\b[a-z]) (?=[a-z]\b)")
_BETWEEN_CELLS = re.compile(r"(?i)(?<=[a-z])[ ,]+(?:and +)?(?=[0-9])")

# What the player typed, which is in quotes, and a command for the player to type.
_VERBATIM = re.compile(r"((?<!\w)'[^']*'(?!\w)|\bsapper .*)")
# 3BV is a cell of a wide board, except where it is used as the figure.
_CELL = re.compile(r"(?<![\w.])(?!3BV(?: per | \d| of | from | in ))([0-9]{1,4})([A-Z]{1,3})\b")
_SIGNS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<=\d) [x×] (?=\d)", " by "),
        (r"(?<![\d.,])1 s\b", "1 second"),
        (r"(?<=\d) s\b", " seconds"),
        (r"3BV/s", "3BV per second"),
        (r"50/50", "fifty-fifty"),
        (r"(?<=\d)/(?=\d)", " of "),
        (r"(?<=\b[12])-(?=[12]\b)", " "),
        (r"(?<![\d-])(\d+)-(\d+)(?![\d-])", r"\1 to \2"),  # a range, and not a date
        (r"<(?=\d)", "under "),
        (r">(?=\d)", "over "),
        (r"(?<=\d) [-−] (?=\d)", " minus "),
        (r"(?<=\d) \+ (?=\d)", " plus "),
        (r"(?<=\d) = (?=\d)", ", which is "),
        (r" {2,}", " "),
    )
]

Spelling = Callable[[str], str]  # from a column's letters to the way in which they are said


def in_words(letters: str) -> str:
    """Return a column's letters in the phonetic alphabet, such as "Alpha Delta"."""
    return " ".join(_WORD_FOR[letter] for letter in letters)


def aloud(text: str, grid: Grid, *, column_words: bool = True) -> str:
    """Return the text with this board's cells spelt out, and any signs that a synthesiser misreads.

    >>> aloud("A 1-2-1 on 16 x 30 makes 10O and 2AD safe, in 2.5 s.", Grid(16, 30))
    'A 1 2 1 on 16 by 30 makes 10 Oscar and 2 Alpha Delta safe, in 2.5 seconds.'
    """

    def name(match: re.Match[str]) -> str:
        return f"{match[1]} {in_words(match[2])}" if grid.contains(Cell.parse(match[0])) else match[0]

    def make_speakable(part: str) -> str:
        for sign, words in _SIGNS:
            part = sign.sub(words, part)
        return _CELL.sub(name, part) if column_words else part

    parts = _VERBATIM.split(text)
    parts[::2] = map(make_speakable, parts[::2])
    return "".join(parts).strip()


def as_letters(typed: str) -> str:
    """Return typed text with its phonetic words turned back into letters.

    >>> as_letters("2 alpha delta")
    '2 ad'
    """
    spaced = _TYPED_WORD.sub(lambda match: f" {match[0][0]}", typed)
    return _SPACE_BETWEEN_LETTERS.sub("", " ".join(spaced.split()))


def typed_cells(typed: str) -> list[Cell]:
    """Return one cell in any form, or several that each begin with their row. Raises `Malformed`.

    >>> [str(cell) for cell in typed_cells("5 echo, 5F and 6 g.")]
    ['5E', '5F', '6G']
    """
    text = as_letters(typed.rstrip("."))
    try:
        return [Cell.parse(text)]
    except Malformed:
        return [Cell.parse(part) for part in _BETWEEN_CELLS.split(text)]


def duration(ms: int) -> str:
    """Return a time in whole minutes and seconds, since "1:05" is read as a time of day.

    >>> duration(5_900), duration(61_000)
    ('5 s', '1 minute 1 s')
    """
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{counted(minutes, 'minute')} {seconds} s" if minutes else f"{seconds} s"
