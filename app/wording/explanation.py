"""Words together with the cells that they are about."""

from typing import NamedTuple

from core.grid import Cell


class Explanation(NamedTuple):
    """A hint, a verdict or a lesson, with the cells to light. `area` is a tint that means "look here"."""

    text: str
    area: tuple[Cell, ...] = ()
    numbers: tuple[Cell, ...] = ()
    safe: tuple[Cell, ...] = ()
    mined: tuple[Cell, ...] = ()
    guess: tuple[Cell, ...] = ()
    if_safe: tuple[Cell, ...] = ()  # these two hold only under a supposition, which will prove false
    if_mined: tuple[Cell, ...] = ()
    steps: tuple["Explanation", ...] = ()  # a proof of several steps, to be walked through
    is_outline: bool = False  # the text leaves the reasons to the steps

    @property
    def lines(self) -> list[str]:
        """All that there is to say, where no board can be lit: the text, and any steps that it leaves out."""
        steps = self.steps if self.is_outline else ()
        return [self.text, *(f"{number}. {step.text}" for number, step in enumerate(steps, 1))]
