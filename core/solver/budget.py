"""A limit on work. It counts steps and never seconds, so every machine gives the same answer."""

from core.errors import Watch


class OutOfBudget(Exception):
    """Caught inside the solver, which then answers with what it has."""


class Budget:
    """A step is about a microsecond of work. `watch` is called at each spend, and may raise `Cancelled`."""

    def __init__(self, steps: int = 1_000_000, watch: Watch | None = None) -> None:
        self.left = steps
        self.watch = watch

    def spend(self, steps: int) -> None:
        if self.watch:
            self.watch()
        self.left -= steps
        if self.left < 0:
            raise OutOfBudget

    def check(self) -> None:
        """Give `watch` its turn during work that has to be done whatever is left."""
        if self.watch:
            self.watch()

    def copy(self) -> "Budget":
        """Return as many steps again, so that one hard stage does not starve those after it."""
        return Budget(self.left, self.watch)
