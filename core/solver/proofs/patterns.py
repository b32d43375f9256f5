"""The deductions that a player makes at a glance: one number, two numbers, and the named patterns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.grid import Cell
from core.solver.proofs.clues import Clue, View
from core.solver.proofs.proof import Number, Pattern, ProofStep, Rule

NOTHING: frozenset[int] = frozenset()


class Deduction(NamedTuple):
    """A `ProofStep` while it is being looked for, with places for cells."""

    pattern: Pattern
    rule: Rule
    clues: tuple[Clue, ...]
    safe: frozenset[int] = NOTHING
    mined: frozenset[int] = NOTHING
    against: tuple[Clue, ...] = ()

    @property
    def settled(self) -> frozenset[int]:
        return self.safe | self.mined

    @property
    def places(self) -> list[int]:
        return [clue.place for clue in self.clues + self.against]

    def as_step(self, cell_at: Callable[[int], Cell], case: tuple[int, ...] = ()) -> ProofStep:
        """Return the finished step, with a cell for each place."""

        def cells(places: frozenset[int]) -> tuple[Cell, ...]:
            return tuple(map(cell_at, sorted(places)))

        def numbers(clues: Sequence[Clue]) -> tuple[Number, ...]:
            return tuple(Number(cell_at(clue.place), clue.need) for clue in clues)

        shared = cells_of(self.clues) & cells_of(self.against) if self.against else NOTHING
        return ProofStep(
            rule=self.rule,
            numbers=numbers(self.clues),
            safe=cells(self.safe),
            mined=cells(self.mined),
            against=numbers(self.against),
            shared=cells(shared),
            case=case,
        )


def alone(clue: Clue) -> Deduction | None:
    if clue.cells and clue.need == 0:
        return Deduction(Pattern.ONE_NUMBER, "alone", (clue,), safe=clue.cells)
    if clue.cells and clue.need == len(clue.cells):
        return Deduction(Pattern.ONE_NUMBER, "alone", (clue,), mined=clue.cells)
    return None


def pair(heavy: Clue, light: Clue) -> Deduction | None:
    """All that two numbers can prove together: `heavy` fills its own cells, and then `light` as well."""
    own = heavy.cells - light.cells
    if heavy.need - light.need != len(own) or heavy.cells.isdisjoint(light.cells):
        return None
    if heavy.cells == light.cells or alone(heavy) or alone(light):
        return None
    return Deduction(Pattern.TWO_NUMBERS, "compare", (heavy,), light.cells - heavy.cells, own, (light,))


def compare_groups(heavy: Sequence[Clue], light: Sequence[Clue]) -> Deduction | None:
    """Do as `pair` does for two groups of numbers, where no two of one group share a cell."""
    heavy_cells, light_cells = cells_of(heavy), cells_of(light)
    if len(heavy_cells) + len(light_cells) != sum(len(clue.cells) for clue in (*heavy, *light)):
        return None
    own = heavy_cells - light_cells
    if sum(clue.need for clue in heavy) - sum(clue.need for clue in light) != len(own):
        return None
    return Deduction(Pattern.CHAIN, "compare", tuple(heavy), light_cells - heavy_cells, own, tuple(light))


def cells_of(clues: Sequence[Clue]) -> frozenset[int]:
    return NOTHING.union(*(clue.cells for clue in clues))


def safe_and_mined(cells: frozenset[int], mined: bool) -> tuple[frozenset[int], frozenset[int]]:
    return (NOTHING, cells) if mined else (cells, NOTHING)


def glances(view: View, clue: Clue) -> Iterator[Deduction]:
    """What this number proves alone, or as the heavy one of a pair."""
    if single := alone(clue):
        yield single
        return
    for other in view.clues_on(clue.cells):
        if found := pair(clue, other):
            yield _named(view, found)


def follow_ups(view: View, first: Deduction) -> Iterator[Deduction]:
    """What single numbers prove once `first` is known, and did not before."""
    for clue in view.clues_on(first.settled):
        if not alone(clue) and (found := alone(clue.less(first.safe, first.mined))):
            yield found


def _named(view: View, found: Deduction) -> Deduction:
    """Players have names only for numbers that stand side by side."""
    (heavy,), (light,) = found.clues, found.against
    if abs(heavy.place - light.place) not in (1, view.stride) or light.need != 1 or heavy.need > 2:
        return found
    if heavy.need == 1:
        return found._replace(pattern=Pattern.ONE_ONE)
    return _shape(view, light, heavy) or found._replace(pattern=Pattern.ONE_TWO)


def _shape(view: View, one: Clue, two: Clue) -> Deduction | None:
    """The 1-2-1 or 1-2-2-1 that starts with this 1-2: a 1-2 from each end, whose mine fills the other."""
    line = [one, two]
    while len(line) < 4 and line[-1].need == 2:
        place = line[-1].place + two.place - one.place
        if view.live[place] != "1":
            return None
        line.append(view.clue(place))
    last = line[-1]
    if last.need != 1 or not pair(line[-2], last):
        return None
    mined = (two.cells - one.cells) | (line[-2].cells - last.cells)
    if len(mined) != 2 or len(one.cells & mined) != 1 or len(last.cells & mined) != 1:
        return None
    pattern = Pattern.ONE_TWO_ONE if len(line) == 3 else Pattern.ONE_TWO_TWO_ONE
    return Deduction(pattern, "shape", tuple(sorted(line)), (one.cells | last.cells) - mined, mined)
