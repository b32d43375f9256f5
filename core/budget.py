"""A limit on work. It counts steps and never seconds, so every machine gives the same answer."""

from core.errors import Watch


class OutOfBudget(Exception):
    """The budget's steps have run out. A search catches this, and answers with what it has."""


class Budget:
    """The steps of work that are left, each about a microsecond.

    `watch` is called at each `spend` and `check`, and may raise `Cancelled`.
    """

    def __init__(self, steps: int = 1_000_000, watch: Watch | None = None) -> None:
        self.left = steps
        self.watch = watch

    def spend(self, steps: int) -> None:
        """Take these steps off the budget. Raises `OutOfBudget` if that leaves fewer than none."""
        if self.watch:
            self.watch()
        self.left -= steps
        if self.left < 0:
            raise OutOfBudget

    def check(self) -> None:
        """Call `watch`, without spending, during work that has to be done whatever is left."""
        if self.watch:
            self.watch()

    def copy(self) -> "Budget":
        """Return a new budget with as many steps, so that one hard stage does not starve those after it."""
        return Budget(self.left, self.watch)
