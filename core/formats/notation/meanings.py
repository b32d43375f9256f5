"""What a board's signs mean. Where the table allows several meanings, the numbers decide."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from core.edges import EDGES, Edge
from core.errors import ImpossiblePosition
from core.formats.document import layout_of
from core.formats.notation.signs import (
    BLANK,
    MEANINGS,
    NATIVE,
    SECOND_COVERS,
    STRANGER_MEANINGS,
    ZERO,
    sign_name,
)
from core.grid import Cell
from core.masks import WHOLE_BYTE, block_sums, byte_table, mask
from core.snapshot import view_of
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.symbols import COVERED, DIGITS, FLAG, MINE, SAFE

FITS, MAY_FIT, MISFITS = range(3)  # a reading may fit if the total is wrong, or the board goes on

_MOST_SIGNS = 7
_FITTING_STEPS = 50_000
_NUMBERS = DIGITS[1:]
_IN_WORDS = {COVERED: "a covered cell", FLAG: "a flag", MINE: "a mine", ZERO: "0", SAFE: "a safe cell"}


class Setting(NamedTuple):
    """What is known of a board beside its cells."""

    total: int | None = None
    open_edges: frozenset[Edge] = frozenset()
    is_position: bool = False  # the file or the player has said that it is one


class Reading(NamedTuple):
    """`rows` are in Sapper's own signs. A layout's may hold digits, and `.` for a safe cell."""

    rows: list[str]
    is_layout: bool
    guesses: Mapping[str, str]  # the meaning of each sign that has more than one
    must_fit: bool = False  # it is too far-fetched to stand unless the numbers bear it out

    @property
    def note(self) -> str:
        """Say how the signs were read, if that took a guess."""
        parts = [f"{sign_name(sign)} as {_IN_WORDS[meaning]}" for sign, meaning in self.guesses.items()]
        kind = "layout" if self.is_layout else "position"
        size = f"{len(self.rows)} x {len(self.rows[0])}"
        return f"read as a {size} {kind}, with {' and '.join(parts)}" if parts else ""


def readings(rows: Sequence[str], setting: Setting) -> Iterator[Reading]:
    """Yield each way to read the signs, the likeliest first."""
    usual = list(_usual_readings(rows, setting))
    yield from usual
    # Some programs print a covered cell as `*` or `_`, which here are a mine and 0.
    used = set("".join(rows))
    signs = used.difference(DIGITS, "F!")
    could_be_covered = signs in ({MINE}, {"_"}) and not used.isdisjoint(_NUMBERS)
    if could_be_covered and all(fit(reading, setting) != FITS for reading in usual):
        guesses = dict.fromkeys(signs, COVERED)
        covered = _translated(rows, guesses | {"!": FLAG})
        if _has_layout(covered, setting.total, setting.open_edges):
            yield Reading(covered, is_layout=False, guesses=guesses)


def _usual_readings(rows: Sequence[str], setting: Setting) -> Iterator[Reading]:
    cells = "".join(rows)
    used = set(cells)
    has_numbers = not used.isdisjoint(_NUMBERS)
    signs = sorted(used.difference(DIGITS))
    if MINE in used and used <= {*DIGITS, *"9*._"}:
        other_total = setting.total not in (None, cells.count(MINE))
        if not (setting.is_position or (has_numbers and "." in used and other_total)):
            yield Reading(list(rows), is_layout=True, guesses={})
        else:
            yield from _by_table(rows, signs, setting._replace(is_position=True))
    elif mine := None if setting.is_position else _mine_among_two(cells, used, setting.total):
        (safe,) = used - {mine}
        guesses = {} if MEANINGS.get(mine) == (MINE,) else {mine: MINE}
        yield Reading(_translated(rows, {mine: MINE, safe: SAFE}), is_layout=True, guesses=guesses)
    elif used <= {*NATIVE} or (has_numbers and len(signs) <= _MOST_SIGNS):
        yield from _by_table(rows, signs, setting)
    elif len(signs) == 1 and _meanings(signs[0])[0] == COVERED and setting.total is not None:
        yield Reading(_translated(rows, {signs[0]: COVERED}), is_layout=False, guesses={signs[0]: COVERED})


def fit(reading: Reading, setting: Setting) -> int:
    """Return how well a reading suits its numbers."""
    if reading.is_layout:
        mines = sum(row.count(MINE) for row in reading.rows)
        return MISFITS if wrong_number(reading.rows) else FITS if setting.total in (None, mines) else MAY_FIT
    if _has_layout(reading.rows, setting.total, setting.open_edges):
        return MAY_FIT if touch(reading.rows, ZERO, COVERED) and reading.guesses else FITS
    return MAY_FIT if _has_layout(reading.rows, None, frozenset(EDGES)) else MISFITS


def wrong_number(rows: Sequence[str]) -> tuple[Cell, str] | None:
    """Return the first digit of a layout that its mines belie, and the right one. Zeros may be filling."""
    if not any(digit in row for row in rows for digit in _NUMBERS + "9"):
        return None
    for place, (row, numbers) in enumerate(zip(rows, layout_of(rows).numbers, strict=True)):
        differences = int.from_bytes(row.encode()) ^ int.from_bytes(numbers.encode())
        if wrong := differences & mask(row, DIGITS + "9") * WHOLE_BYTE:
            column = len(row) - (wrong.bit_length() + 7) // 8
            return Cell(place, column), numbers[column]
    return None


def _meanings(sign: str) -> tuple[str, ...]:
    return MEANINGS.get(sign, STRANGER_MEANINGS)


def _mine_among_two(cells: str, used: set[str], total: int | None) -> str | None:
    """A grid of two signs and no numbers is a layout. Return the sign of its mines."""
    if used == {"0", "1"}:
        return "1"
    if used == {"#", "."}:
        return "#" if total in (None, cells.count("#")) else None
    if len(used) != 2 or used <= {*NATIVE} or not used.isdisjoint(_NUMBERS):
        return None
    if any(_meanings(sign) == (FLAG,) for sign in used):
        return None

    def likelihood(sign: str) -> tuple[bool, bool, bool, int]:
        meanings = (ZERO,) if sign == "0" else _meanings(sign)
        return meanings == (MINE,), cells.count(sign) == total, ZERO not in meanings, -cells.count(sign)

    return max(sorted(used), key=likelihood)


def _by_table(rows: Sequence[str], signs: list[str], setting: Setting) -> Iterator[Reading]:
    is_native = all(sign in NATIVE for sign in signs)
    options = []
    for meanings in product(*map(_meanings, signs)):
        chosen = dict(zip(signs, meanings, strict=True))
        is_layout = MINE in meanings and not (setting.is_position or COVERED in meanings or FLAG in meanings)
        if _is_allowed(chosen, rows, is_layout):
            rarity = sum(_meanings(sign).index(meaning) for sign, meaning in chosen.items())
            shared = len(meanings) - len(set(meanings))
            options.append((not is_layout, shared, rarity, chosen))
    for is_position, _, rarity, chosen in sorted(options, key=lambda option: option[:3]):
        guesses = {sign: meaning for sign, meaning in chosen.items() if len(_meanings(sign)) > 1}
        if is_native and guesses == {".": COVERED} and not {"#", "?", "*"}.intersection(signs):
            guesses = {}
        is_far_fetched = any(sign not in MEANINGS for sign in signs) or (rarity > 0 and not is_native)
        is_far_fetched |= BLANK in signs and not is_position
        reading = Reading(_translated(rows, chosen), not is_position, guesses, must_fit=is_far_fetched)
        if is_position or not guesses or _is_like_a_layout(reading.rows):
            yield reading


def _is_allowed(chosen: Mapping[str, str], rows: Sequence[str], is_layout: bool) -> bool:
    """A notation has one sign for each thing, and an empty cell never lies beside one that is not open."""
    meanings = list(chosen.values())
    for sign, meaning in chosen.items():
        if sign in NATIVE and len(_meanings(sign)) == 1:
            continue
        is_shared = meanings.count(meaning) > 1 or (meaning == ZERO and any("0" in row for row in rows))
        is_second_cover = meaning == COVERED and any(chosen.get(each) == COVERED for each in SECOND_COVERS)
        may_share = len(_meanings(sign)) == 1 or (is_second_cover and sign in SECOND_COVERS)
        may_share |= sign == BLANK and meaning == ZERO and _are_inner_rows_blank(rows)
        if is_shared and not (may_share or (sign == "." and meaning == ZERO)):
            return False
        if sign == BLANK and meaning == COVERED and not all(map(_suits_covered_blanks, chosen)):
            return False
        if sign not in MEANINGS and meaning == MINE and not is_layout:
            return False
        if meaning == ZERO and len(_meanings(sign)) > 1:
            shut = "".join(other for other in chosen if chosen[other] != ZERO)
            if not (is_layout or COVERED in meanings) or touch(rows, sign, shut):
                return False
    return True


def _are_inner_rows_blank(rows: Sequence[str]) -> bool:
    """Say whether the only blanks are whole rows within the board, which a writer may have skipped."""
    return BLANK not in rows[0] + rows[-1] and all(set(row) == {BLANK} for row in rows if BLANK in row)


def _suits_covered_blanks(sign: str) -> bool:
    """Beside a layout's mines, or a better sign for covered cells, blanks are zeros or a margin."""
    return sign != MINE and (_meanings(sign)[0] != COVERED or ZERO in _meanings(sign))


def _is_like_a_layout(rows: Sequence[str]) -> bool:
    """Where most cells would be mines, and some touch no number, they are more likely covered."""
    cells = "".join(rows)
    numbers = block_sums([row.encode().translate(byte_table(DIGITS)) for row in rows], 0)
    hidden = any(
        0 in (near[at] for at, sign in enumerate(row) if sign == MINE)
        for row, near in zip(rows, numbers, strict=True)
    )
    return 2 * cells.count(MINE) <= len(cells) or not hidden


def touch(rows: Sequence[str], sign: str, others: str) -> bool:
    """Say whether any cell that shows `sign` lies beside one that shows any of `others`."""
    table = dict.fromkeys(map(ord, set("".join(rows))), "\0") | dict.fromkeys(map(ord, others), "\1")
    near = block_sums([row.translate(table).encode() for row in rows], 0)
    own = dict.fromkeys(table, "\0") | {ord(sign): "\x0f"}
    pairs = zip(rows, near, strict=True)
    return any(int.from_bytes(row.translate(own).encode()) & int.from_bytes(sums) for row, sums in pairs)


def _translated(rows: Sequence[str], meanings: Mapping[str, str]) -> list[str]:
    table = str.maketrans(dict(meanings))
    return [row.translate(table) for row in rows]


def _has_layout(rows: Sequence[str], total: int | None, open_edges: frozenset[Edge]) -> bool:
    try:
        analyse(view_of(rows, total, open_edges).position, budget=Budget(_FITTING_STEPS))
    except ImpossiblePosition:
        return False
    return True
