"""What is known at one point of a proof, and the phrases and lights that come from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from app.wording.explanation import GROUP_COLOURS, Explanation, Group
from app.wording.game import sentence
from app.wording.numbers import counted, listed
from core.grid import Cell
from core.position import Position
from core.solver.proofs.proof import ProofNumber, ProofStep
from core.symbols import COVERED, MINE

MOST_NAMED = 8  # all the cells that one number can have
_NUMBERS_A_STEP = 3


def singular_or_plural(things: Sequence[object], one: str, several: str) -> str:
    """Return the singular or the plural form, to agree with the count of `things`."""
    return one if len(things) == 1 else several


def total_need(numbers: Sequence[ProofNumber]) -> int:
    return sum(number.need for number in numbers)


def format_sum(terms: Sequence[int]) -> str:
    """Return a sum, written out.

    >>> format_sum([2, 1]), format_sum([2])
    ('2 + 1 = 3', '2')
    """
    return " + ".join(map(str, terms)) + (f" = {sum(terms)}" if len(terms) > 1 else "")


def small_groups(numbers: Sequence[ProofNumber]) -> list[Sequence[ProofNumber]]:
    """Return the numbers in groups of about one size, each small enough for a step."""
    count = len(numbers)
    groups = ceil(len(numbers) / _NUMBERS_A_STEP)
    return [numbers[count * group // groups : count * (group + 1) // groups] for group in range(groups)]


def _pooled(groups: Sequence[Group]) -> dict[Cell, Group]:
    """Return the groups by their numbers, with the first holding all the cells and all the mines."""
    if not groups:
        return {}
    first, *others = groups
    cells = tuple(cell for group in groups for cell in group.cells)
    pooled = {other.number: Group(other.number, (), 0, pooled_in=first.number) for other in others}
    return pooled | {first.number: Group(first.number, cells, sum(group.mines for group in groups))}


@dataclass(frozen=True)
class Facts:
    """The cells known to be mines or safe at one point of a proof, with phrases that describe them."""

    position: Position
    goal: Cell  # the cell that the proof is about
    mines: frozenset[Cell]
    safe: frozenset[Cell] = frozenset()
    supposed: frozenset[Cell] = frozenset()  # those of both kinds that rest on a supposition
    pointing: bool = False  # the phrases point at coloured groups, and do not list cells

    def either(self, named: str, pointing: str) -> str:
        """Return the wording that names cells, or the one that points at them."""
        return pointing if self.pointing else named

    def after(self, step: ProofStep) -> "Facts":
        """Return the facts as they stand after this step."""
        is_supposed = self.supposed or step.rule == "suppose"
        return replace(
            self,
            mines=self.mines.union(step.mined),
            safe=self.safe.union(step.safe),
            supposed=self.supposed.union(step.safe, step.mined) if is_supposed else self.supposed,
        )

    def around(self, numbers: Iterable[ProofNumber]) -> list[Cell]:
        return sorted({cell for number in numbers for cell in self.position.grid.around(number.cell)})

    def mines_around(self, numbers: Iterable[ProofNumber]) -> list[Cell]:
        return [cell for cell in self.around(numbers) if cell in self.mines]

    def undecided_around(self, numbers: Iterable[ProofNumber]) -> list[Cell]:
        covered = (cell for cell in self.around(numbers) if self.position[cell] == COVERED)
        return [cell for cell in covered if cell not in self.mines and cell not in self.safe]

    def value(self, number: ProofNumber) -> int:
        return int(self.position[number.cell])

    def named(self, numbers: Sequence[ProofNumber], joint: str = "and") -> str:
        """Return a phrase such as "the 2 at 1B and the 1 at 3C"."""
        if self.pointing and len(numbers) >= GROUP_COLOURS:  # they are pooled, to leave a colour for others
            return f"{'the' if joint == 'and' else 'one of the'} {{{numbers[0].cell} numbers}}"
        if self.pointing:
            return listed([f"the {{{number.cell} {self.value(number)}}}" for number in numbers], joint)
        values = set(map(self.value, numbers))
        cells = [number.cell for number in numbers]
        if len(numbers) > 1 and len(values) == 1 and joint == "and":
            return f"the {values.pop()}s at {listed(cells, most=MOST_NAMED)}"
        if len(numbers) > _NUMBERS_A_STEP:
            return f"the number{'s' if joint == 'and' else ''} at {listed(cells, joint, MOST_NAMED)}"
        return listed([f"the {self.value(number)} at {number.cell}" for number in numbers], joint)

    def counts_on_supposed_mine(self, number: ProofNumber) -> bool:
        """Return whether any of a number's mines is only supposed."""
        return not self.supposed.isdisjoint(self.mines_around([number]))

    def need_phrase(self, number: ProofNumber) -> str:
        """Return what a number still needs, such as "has 1 mine and needs 2 more"."""
        found = self.value(number) - number.need
        if self.counts_on_supposed_mine(number):
            return f"would have {counted(found, 'mine')} and need {number.need} more"
        if found:
            return f"has {counted(found, 'mine')} and needs {number.need} more"
        return f"needs {counted(number.need, 'mine')}"

    def limit_phrase(self, number: ProofNumber) -> str:
        """Return the most that a number allows, such as "allows only one"."""
        most = "one" if number.need == 1 else number.need
        if found := self.value(number) - number.need:
            return f"allows only {most} more (it has {found} already)"
        return f"allows only {most}"

    def given_safe(self, numbers: Iterable[ProofNumber]) -> str:
        """Return an opening such as "with 1A safe, " if earlier steps cleared cells round these numbers."""
        cells = [cell for cell in self.around(numbers) if cell in self.safe]
        if not cells:
            return ""
        return f"with {self.listed(cells, called=f'{len(cells)} of its cells')} safe, "

    def listed(self, cells: Sequence[Cell], joint: str = "and", *, called: str = "") -> str:
        """Return the cells as a list in words. One that is cut short still names the proof's own cell.

        Words that point say `called` in place of several names.
        """
        if self.pointing and len(cells) > 1:
            return called or f"the {len(cells):,} marked cells"
        if len(cells) > MOST_NAMED and self.goal in cells[MOST_NAMED - 1 :]:
            cells = [self.goal, *(cell for cell in cells if cell != self.goal)]
        return listed(cells, joint, MOST_NAMED)

    def are_safe(self, cells: Sequence[Cell], called: str = "") -> str:
        return f"{self.listed(cells, called=called)} {self._be(cells)} safe"

    def are_mines(self, cells: Sequence[Cell], called: str = "") -> str:
        mines = singular_or_plural(cells, "a mine", "mines")
        return f"{self.listed(cells, called=called)} {self._be(cells)} {mines}"

    def step(
        self,
        *sentences: str,
        numbers: Sequence[ProofNumber] = (),
        pools: Iterable[Sequence[ProofNumber]] = (),
        area: Iterable[Cell] = (),
        safe: Iterable[Cell] = (),
        mined: Iterable[Cell] = (),
    ) -> Explanation:
        """Return a step that lights each number's group, its known cells, `area`, and what is settled.

        Each of `pools` is some of the numbers, which share no cell and are shown as one group.
        """
        new_safe = set(safe)
        new_mines = set(mined)
        around = self.around(numbers)
        all_safe = new_safe | self.safe.intersection(around)
        all_mines = new_mines | self.mines.intersection(around)
        unsure = self.supposed | new_safe | new_mines if self.supposed else frozenset()

        def on_board(cells: Iterable[Cell]) -> tuple[Cell, ...]:
            return tuple(sorted(filter(self.position.grid.contains, cells)))

        by_number = {
            number.cell: self._group(number) for number in numbers if self.position.grid.contains(number.cell)
        }
        for pool in pools:
            by_number |= _pooled([by_number[number.cell] for number in pool if number.cell in by_number])
        groups = tuple(by_number.values())
        area = {*area, *(cell for group in groups for cell in group.cells)}
        return Explanation(
            " ".join(map(sentence, filter(None, sentences))),
            area=on_board(area - all_safe - all_mines),
            numbers=on_board(number.cell for number in numbers),
            safe=on_board(all_safe - unsure),
            mined=on_board(all_mines - unsure),
            if_safe=on_board(all_safe & unsure),
            if_mined=on_board(all_mines & unsure),
            groups=groups,
        )

    def _group(self, number: ProofNumber) -> Group:
        known = [cell for cell in self.around([number]) if cell in self.mines or self.position[cell] == MINE]
        return Group(
            number.cell, tuple(self.undecided_around([number])), max(self.value(number) - len(known), 0)
        )

    def _be(self, cells: Sequence[Cell]) -> str:
        return "would be" if self.supposed else singular_or_plural(cells, "is", "are")
