"""The deductions that a player makes at a glance: one number, two numbers, and the named patterns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.grid import Cell
from core.solver.proofs.clues import Clue, ClueBoard
from core.solver.proofs.proof import Pattern, ProofNumber, ProofRule, ProofStep

NO_CELLS: frozenset[int] = frozenset()


class Deduction(NamedTuple):
    """A `ProofStep` while it is being searched for, with indices in place of cells.

    A comparison has two sides: `clues` is the *heavy* one, which needs at least as many mines as the *light*
    one, `against`. In a 1-2, the 2 is heavy.
    """

    pattern: Pattern
    rule: ProofRule
    clues: tuple[Clue, ...]
    safe: frozenset[int] = NO_CELLS
    mined: frozenset[int] = NO_CELLS
    against: tuple[Clue, ...] = ()

    @property
    def settled(self) -> frozenset[int]:
        return self.safe | self.mined

    @property
    def number_indices(self) -> list[int]:
        """The indices of all the numbers that the deduction uses."""
        return [clue.number_index for clue in self.clues + self.against]

    def as_step(self, cell_at: Callable[[int], Cell], case: tuple[int, ...] = ()) -> ProofStep:
        """Return the deduction as a `ProofStep`. `cell_at` turns an index into its cell."""

        def cells(indices: frozenset[int]) -> tuple[Cell, ...]:
            return tuple(map(cell_at, sorted(indices)))

        def numbers(clues: Sequence[Clue]) -> tuple[ProofNumber, ...]:
            return tuple(ProofNumber(cell_at(clue.number_index), clue.need) for clue in clues)

        shared = cells_of(self.clues) & cells_of(self.against) if self.against else NO_CELLS
        return ProofStep(
            rule=self.rule,
            numbers=numbers(self.clues),
            safe=cells(self.safe),
            mined=cells(self.mined),
            against=numbers(self.against),
            shared=cells(shared),
            case=case,
        )


def deduce_from_one(clue: Clue) -> Deduction | None:
    """Return what one number proves if it needs no more mines, or a mine in every cell, and else None."""
    if clue.cells and clue.need == 0:
        return Deduction(Pattern.ONE_NUMBER, "alone", (clue,), safe=clue.cells)
    if clue.cells and clue.need == len(clue.cells):
        return Deduction(Pattern.ONE_NUMBER, "alone", (clue,), mined=clue.cells)
    return None


def deduce_from_pair(heavy: Clue, light: Clue) -> Deduction | None:
    """Return what two numbers prove together and neither proves alone, or None.

    If `heavy` needs more mines than `light` by just the number of cells that only `heavy` touches, those are
    all mines. Its other mines then satisfy `light`, so the cells that only `light` touches are safe.
    """
    only_heavy = heavy.cells - light.cells
    if heavy.need - light.need != len(only_heavy) or heavy.cells.isdisjoint(light.cells):
        return None
    if heavy.cells == light.cells or deduce_from_one(heavy) or deduce_from_one(light):
        return None
    return Deduction(
        Pattern.TWO_NUMBERS,
        "compare",
        (heavy,),
        safe=light.cells - heavy.cells,
        mined=only_heavy,
        against=(light,),
    )


def deduce_from_groups(heavy: Sequence[Clue], light: Sequence[Clue]) -> Deduction | None:
    """Return what comparing two groups of numbers proves, or None. No two in a group may share a cell."""
    heavy_cells = cells_of(heavy)
    light_cells = cells_of(light)
    if len(heavy_cells) + len(light_cells) != sum(len(clue.cells) for clue in (*heavy, *light)):
        return None
    only_heavy = heavy_cells - light_cells
    if sum(clue.need for clue in heavy) - sum(clue.need for clue in light) != len(only_heavy):
        return None
    return Deduction(
        Pattern.CHAIN,
        "compare",
        tuple(heavy),
        safe=light_cells - heavy_cells,
        mined=only_heavy,
        against=tuple(light),
    )


def cells_of(clues: Sequence[Clue]) -> frozenset[int]:
    """Return all the unknown cells that these clues touch."""
    return NO_CELLS.union(*(clue.cells for clue in clues))


def safe_and_mined(cells: frozenset[int], mined: bool) -> tuple[frozenset[int], frozenset[int]]:
    """Return a pair of safe cells and mined cells, with `cells` on the side that `mined` says."""
    return (NO_CELLS, cells) if mined else (cells, NO_CELLS)


def simple_deductions(board: ClueBoard, clue: Clue) -> Iterator[Deduction]:
    """Yield what this number proves alone, or else as the heavy one of each pair."""
    if single := deduce_from_one(clue):
        yield single
        return
    for other in board.clues_on(clue.cells):
        if found := deduce_from_pair(clue, other):
            yield _with_pattern_name(board, found)


def follow_ups(board: ClueBoard, first: Deduction) -> Iterator[Deduction]:
    """Yield what single numbers prove once `first` is known, and did not prove before."""
    for clue in board.clues_on(first.settled):
        if deduce_from_one(clue):
            continue
        found = deduce_from_one(clue.reduced_by(first.safe, first.mined))
        if found:
            yield found


def _with_pattern_name(board: ClueBoard, found: Deduction) -> Deduction:
    """Return a deduction from two numbers as a 1-1, 1-2, 1-2-1 or 1-2-2-1 if it is one, or unchanged.

    Players have names only for numbers that stand side by side.
    """
    (heavy,) = found.clues  # the 2 of a 1-2
    (light,) = found.against
    distance = abs(heavy.number_index - light.number_index)
    side_by_side = distance in (1, board.stride)  # in a row or a column
    if not side_by_side or light.need != 1 or heavy.need > 2:
        return found
    if heavy.need == 1:
        return found._replace(pattern=Pattern.ONE_ONE)
    return _longer_pattern(board, light, heavy) or found._replace(pattern=Pattern.ONE_TWO)


def _longer_pattern(board: ClueBoard, one: Clue, two: Clue) -> Deduction | None:
    """Return the 1-2-1 or 1-2-2-1 that starts with this 1-2, or None.

    Each is a 1-2 from both ends, in which the mine that one end proves satisfies the 1 at the other.
    """
    line = [one, two]
    while len(line) < 4 and line[-1].need == 2:
        index = line[-1].number_index + two.number_index - one.number_index
        if board.frontier_numbers[index] != "1":
            return None
        line.append(board.clue(index))
    last = line[-1]
    if last.need != 1 or not deduce_from_pair(line[-2], last):
        return None
    mined = (two.cells - one.cells) | (line[-2].cells - last.cells)
    if len(mined) != 2 or len(one.cells & mined) != 1 or len(last.cells & mined) != 1:
        return None
    pattern = Pattern.ONE_TWO_ONE if len(line) == 3 else Pattern.ONE_TWO_TWO_ONE
    safe = (one.cells | last.cells) - mined
    return Deduction(pattern, "shape", tuple(sorted(line)), safe, mined)
