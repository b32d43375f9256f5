"""A proof as data, apart from how it is found and how it is put into words."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from core.grid import Cell


class Pattern(Enum):
    """What a player must see, from the easiest to the hardest."""

    ONE_NUMBER = "one number"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    TWO_NUMBERS = "two numbers"
    CHAIN = "chain"
    MINE_COUNT = "mine count"

    @property
    def difficulty(self) -> int:
        """The pattern's rank, from 0 for the easiest."""
        return _DIFFICULTY[self]

    @property
    def is_named(self) -> bool:
        """Whether players know it by its numbers, as they do a 1-2-1."""
        return self in _NAMED


_DIFFICULTY = {pattern: rank for rank, pattern in enumerate(Pattern)}
_NAMED = (Pattern.ONE_ONE, Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)

ProofRule = Literal[
    "alone",  # one number has all its mines, or room for no more than it needs
    "compare",  # the heavy numbers need so many mines that some must lie beside the light ones, and fill them
    "shape",  # a 1-2-1 or a 1-2-2-1
    "suppose",  # the opposite of what is to be proved, for the steps after it to follow up
    "clash",  # a number that the supposition leaves no way to meet, alone or beside another
    "cases",  # every way of placing the mines round these numbers agrees
    "total",  # numbers that share no cell, set against the mines that are left
    "all cases",  # every way of placing all the mines that are left agrees
    # The last three occur only where `cases.expand_cases` has spelt out one of the two kinds of cases.
    "case",  # one of the two things that a cell can be, under a supposition
    "too many",  # numbers that share no cell need more mines than the supposition leaves
    "too few",  # these numbers and all other cells have no room for the mines that it leaves
]


class ProofNumber(NamedTuple):
    """An open cell, and how many mines it still needs once the known ones are taken off."""

    cell: Cell
    need: int


class ProofStep(NamedTuple):
    """One deduction. In a comparison, `numbers` is the heavy side, which needs more mines than `against`."""

    rule: ProofRule
    numbers: tuple[ProofNumber, ...]
    safe: tuple[Cell, ...] = ()
    mined: tuple[Cell, ...] = ()
    against: tuple[ProofNumber, ...] = ()
    shared: tuple[Cell, ...] = ()  # the undecided cells that both sides touch
    case: tuple[int, ...] = ()  # (2, 1) is the first case within the second


@dataclass(frozen=True, kw_only=True)
class Proof:
    """Why some cells are safe or mines, from `numbers` and `known_mines` alone, or with the mine count.

    A known mine is one that the position gives, or that a single number shows at a glance. Any mine that
    takes more to find is proved in `steps`, and counts towards the `pattern`.
    """

    pattern: Pattern
    cell: Cell  # the one that was asked about, or else the safe one to reveal first
    safe: tuple[Cell, ...]
    mined: tuple[Cell, ...]
    numbers: tuple[Cell, ...]
    known_mines: tuple[Cell, ...]
    steps: tuple[ProofStep, ...]
    groundwork: tuple[ProofStep, ...] = ()  # single numbers that show the known mines; none in a mine count

    @property
    def effort(self) -> tuple[int, int, int]:
        """A key that sorts proofs from the easiest to follow to the hardest."""
        return self.pattern.difficulty, len(self.numbers), len(self.steps) + len(self.groundwork)
