"""What a board's signs mean. Where the table allows several meanings, the numbers decide."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import islice, product
from typing import NamedTuple

from core.budget import Budget
from core.edges import EDGES, Edge
from core.errors import ImpossiblePosition
from core.formats.document import layout_of
from core.formats.lines import Line
from core.formats.notation.signs import (
    BLANK,
    MEANINGS,
    NATIVE,
    NUMBERS,
    SECOND_COVERS,
    ZERO,
    meanings_of,
    sign_name,
)
from core.geometry import has_unflooded_zero, symbols_near
from core.grid import Cell
from core.masks import first_wrong_digit
from core.snapshot import snapshot_of
from core.solver.probability import Analysis, analyse
from core.symbols import COVERED, DIGITS, FLAG, MINE, QUESTION_MARK, SAFE

_MAX_SIGNS = 7
_MAX_WITH_COVER_GUESSED = 3  # readings
_FITTING_STEPS = 50_000
_IN_WORDS = {COVERED: "a covered cell", FLAG: "a flag", MINE: "a mine", ZERO: "0", SAFE: "a safe cell"}


class NumberFit(IntEnum):
    """How well a reading suits its numbers. The lowest is the best."""

    FITS = 0
    MAY_FIT = 1  # if the total is wrong, or the board goes on past its edges
    MISFITS = 2


class BoardFacts(NamedTuple):
    """What the file or the player says of a board, apart from its cells."""

    total: int | None = None
    open_edges: frozenset[Edge] = frozenset()
    is_position: bool = False  # the file or the player has said that it is one
    total_line: Line | None = None  # where the file gives the total


class SignReading(NamedTuple):
    """A board with a meaning for each of its signs.

    `rows` are in Sapper's own signs. A layout's may hold digits, and `.` for a safe cell.
    """

    rows: list[str]
    is_layout: bool
    guesses: Mapping[str, str]  # the meaning of each sign that has more than one
    must_fit: bool = False  # it is too far-fetched to stand unless the numbers bear it out
    # How many signs repeat another's meaning, and whether a flag was guessed that need not fit as a mine.
    oddness: tuple[int, bool] = (0, False)
    signs: Sequence[str] = ()  # the rows as they were written, wherever a meaning was guessed
    marked: Sequence[str] = ()  # the rows with `*` for each sign that may be a mine

    def with_guessed_mines_as_flags(self) -> "SignReading":
        """Return the position with a flag for each sign that only may be a mine, as a flag proves nothing."""
        flagged = self._changed({sign: FLAG for sign, meaning in self.guesses.items() if meaning == MINE})
        return flagged._replace(marked=self.rows)

    def covered_where_unlike(self, other: "SignReading") -> "SignReading":
        """Return the position with a covered cell for each 0 or mine that `other` reads in another way."""
        theirs = other.meanings
        unlike = [sign for sign, ours in self.meanings.items() if ours not in (theirs[sign], COVERED, FLAG)]
        return self._changed(dict.fromkeys(unlike, COVERED))

    @property
    def meanings(self) -> dict[str, str]:
        """The meaning of every sign on the board."""
        return dict(zip("".join(self.signs), "".join(self.rows), strict=False))

    def _changed(self, meanings: dict[str, str]) -> "SignReading":
        if not meanings:
            return self
        rows = _translated(self.signs, self.meanings | meanings)
        return self._replace(rows=rows, guesses={**self.guesses, **meanings})

    @property
    def note(self) -> str:
        """A note on how the signs were read, or nothing if that took no guess."""
        parts = [f"{sign_name(sign)} as {_IN_WORDS[meaning]}" for sign, meaning in self.guesses.items()]
        kind = "layout" if self.is_layout else "position"
        size = f"{len(self.rows)} x {len(self.rows[0])}"
        return f"read as a {size} {kind}, with {' and '.join(parts)}" if parts else ""


class _SignIndex:
    """The signs on a board, with a cache of what stands beside each, as thousands of readings may ask."""

    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self._near: dict[str, set[str]] = {}
        self.used = set("".join(rows))
        # Such rows may be ones that a writer has skipped.
        self.only_inner_rows_blank = BLANK not in rows[0] + rows[-1] and not any(
            row.strip(BLANK) for row in rows if BLANK in row
        )

    def near(self, sign: str) -> set[str]:
        """Return the sign itself, and every sign that stands beside it somewhere."""
        if sign not in self._near:
            self._near[sign] = set(symbols_near(self._rows, sign))
        return self._near[sign]


def sign_readings(rows: Sequence[str], facts: BoardFacts) -> Iterator[SignReading]:
    """Yield each way to read the signs, the likeliest first."""
    usual = []
    for reading in _usual_readings(rows, facts):
        usual.append(reading)
        yield reading
    # Some programs print a covered cell as `*` or `_`, which here are a mine and 0.
    used = set("".join(rows))
    suspects = sorted(used & {MINE, "_"})
    if not suspects or used.isdisjoint(NUMBERS) or not used.isdisjoint(COVERED + QUESTION_MARK):
        return
    if len(used.difference(DIGITS)) > _MAX_SIGNS:
        return
    if any(number_fit(each, facts) == NumberFit.FITS for each in usual):
        return
    for sign in suspects:
        covered = _translated(rows, {sign: COVERED})
        signs = sorted(set("".join(covered)).difference(DIGITS))
        for reading in islice(_readings_from_table(covered, signs, facts), _MAX_WITH_COVER_GUESSED):
            if reading.oddness == (0, False) and quick_analysis(reading.rows, facts):
                yield reading._replace(guesses={sign: COVERED, **reading.guesses}, signs=rows)


def _usual_readings(rows: Sequence[str], facts: BoardFacts) -> Iterator[SignReading]:
    """Yield the readings in which `*` is a mine and `_` is a 0, the likeliest first."""
    cells = "".join(rows)
    used = set(cells)
    has_numbers = not used.isdisjoint(NUMBERS)
    signs = sorted(used.difference(DIGITS))
    if MINE in used and used <= {*DIGITS, *"9*._"}:
        other_total = facts.total not in (None, cells.count(MINE))
        if not (facts.is_position or (has_numbers and "." in used and other_total)):
            yield SignReading(list(rows), is_layout=True, guesses={})
        else:
            yield from _readings_from_table(rows, signs, facts._replace(is_position=True))
    elif not facts.is_position and (mine := _mine_among_two(cells, used, facts.total)):
        (safe,) = used - {mine}
        guesses = {} if MEANINGS.get(mine) == (MINE,) else {mine: MINE}
        yield SignReading(_translated(rows, {mine: MINE, safe: SAFE}), is_layout=True, guesses=guesses)
    elif used <= {*NATIVE} or (has_numbers and len(signs) <= _MAX_SIGNS):
        yield from _readings_from_table(rows, signs, facts)
    elif len(signs) == 1 and meanings_of(signs[0])[0] == COVERED and facts.total is not None:
        yield SignReading(
            _translated(rows, {signs[0]: COVERED}), is_layout=False, guesses={signs[0]: COVERED}
        )


def number_fit(reading: SignReading, facts: BoardFacts) -> NumberFit:
    """Return how well a reading suits its numbers."""
    if reading.is_layout:
        if wrong_number(reading.rows):
            return NumberFit.MISFITS
        if facts.total in (None, "".join(reading.rows).count(MINE)):
            return NumberFit.FITS
        return NumberFit.MAY_FIT
    if quick_analysis(reading.rows, facts):
        if reading.guesses and has_unflooded_zero(reading.rows):
            return NumberFit.MAY_FIT
        return NumberFit.FITS
    if quick_analysis(reading.rows, BoardFacts(open_edges=frozenset(EDGES))):
        return NumberFit.MAY_FIT
    return NumberFit.MISFITS


def wrong_number(rows: Sequence[str]) -> tuple[Cell, str] | None:
    """Return the first cell of a layout whose digit is wrong, and the right digit. Zeros may be filling."""
    if not any(digit in row for row in rows for digit in NUMBERS + "9"):
        return None
    numbers = layout_of(rows).numbers
    if place := first_wrong_digit(rows, numbers):
        row, column = place
        return Cell(row, column), numbers[row][column]
    return None


def _mine_among_two(cells: str, used: set[str], total: int | None) -> str | None:
    """Return the sign of the mines in a layout of two signs and no numbers, or None for any other board."""
    if used == {"0", "1"}:
        return "1"
    if used == {"#", "."}:
        return "#" if total in (None, cells.count("#")) else None
    if len(used) != 2 or used <= {*NATIVE} or not used.isdisjoint(NUMBERS):
        return None
    if any(meanings_of(sign) == (FLAG,) for sign in used):
        return None

    def likelihood(sign: str) -> tuple[bool, bool, bool, int]:
        meanings = (ZERO,) if sign == "0" else meanings_of(sign)
        return meanings == (MINE,), cells.count(sign) == total, ZERO not in meanings, -cells.count(sign)

    return max(sorted(used), key=likelihood)


def _readings_from_table(rows: Sequence[str], signs: list[str], facts: BoardFacts) -> Iterator[SignReading]:
    """Yield the readings that the table allows: layouts first, and then those with the likeliest meanings."""
    is_native = all(sign in NATIVE for sign in signs)
    board = _SignIndex(rows)
    candidates = []
    for meanings in product(*map(meanings_of, signs)):
        chosen = dict(zip(signs, meanings, strict=True))
        is_layout = MINE in meanings and not (facts.is_position or COVERED in meanings or FLAG in meanings)
        if _is_allowed(chosen, board, is_layout):
            rarity = sum(meanings_of(sign).index(meaning) for sign, meaning in chosen.items())
            shared = len(meanings) - len(set(meanings))
            candidates.append((not is_layout, shared, rarity, chosen))
    for is_position, shared, rarity, chosen in sorted(candidates, key=lambda candidate: candidate[:3]):
        guesses = {sign: meaning for sign, meaning in chosen.items() if len(meanings_of(sign)) > 1}
        if is_native and guesses == {".": COVERED} and not {"#", "?", "*"}.intersection(signs):
            guesses = {}
        is_far_fetched = any(sign not in MEANINGS for sign in signs) or (rarity > 0 and not is_native)
        is_far_fetched |= BLANK in signs and not is_position
        oddness = (shared, FLAG in guesses.values())
        reading = SignReading(
            _translated(rows, chosen), not is_position, guesses, is_far_fetched, oddness, rows
        )
        if is_position or not guesses or _is_like_a_layout(reading.rows):
            yield reading


def _is_allowed(chosen: Mapping[str, str], board: _SignIndex, is_layout: bool) -> bool:
    """Return whether the meanings make a notation: one sign for each thing, and no 0 by an unopened cell."""
    meanings = list(chosen.values())
    for sign, meaning in chosen.items():
        if sign in NATIVE and len(meanings_of(sign)) == 1:
            continue
        is_shared = meanings.count(meaning) > 1 or (meaning == ZERO and ZERO in board.used)
        is_second_cover = meaning == COVERED and any(chosen.get(each) == COVERED for each in SECOND_COVERS)
        may_share = len(meanings_of(sign)) == 1 or (is_second_cover and sign in SECOND_COVERS)
        may_share |= sign == BLANK and meaning == ZERO and board.only_inner_rows_blank
        if is_shared and not (may_share or (sign == "." and meaning == ZERO)):
            return False
        if sign == BLANK and meaning == COVERED and not _suits_covered_blanks(chosen, board):
            return False
        if sign not in MEANINGS and meaning == MINE and not is_layout:
            return False
        if meaning == ZERO and len(meanings_of(sign)) > 1:
            unopened = {other for other in chosen if chosen[other] != ZERO}
            if not (is_layout or COVERED in meanings) or unopened & board.near(sign):
                return False
    return True


def _suits_covered_blanks(chosen: Mapping[str, str], board: _SignIndex) -> bool:
    """Return whether blanks may be covered cells, where the other signs have these meanings.

    Beside `*`, or a better sign for covered cells, blanks are zeros or a margin. That changes if the board
    writes its zeros, and that sign stands for mines.
    """
    for sign, meaning in chosen.items():
        is_better_cover = meanings_of(sign)[0] == COVERED and ZERO not in meanings_of(sign)
        if (sign == MINE or is_better_cover) and not (meaning == MINE and ZERO in board.used):
            return False
    return True


def _is_like_a_layout(rows: Sequence[str]) -> bool:
    """Return False if most cells would be mines and some touch no number: those are more likely covered."""
    cells = "".join(rows)
    mines = cells.count(MINE)
    return 2 * mines <= len(cells) or symbols_near(rows, DIGITS).count(MINE) == mines


def _translated(rows: Sequence[str], meanings: Mapping[str, str]) -> list[str]:
    table = str.maketrans(dict(meanings))
    return [row.translate(table) for row in rows]


def quick_analysis(rows: Sequence[str], facts: BoardFacts) -> Analysis | None:
    """Return what a short search proves of a position, or None if no layout fits it."""
    position = snapshot_of(rows, facts.total, facts.open_edges).position
    try:
        return analyse(position, budget=Budget(_FITTING_STEPS))
    except ImpossiblePosition:
        return None
