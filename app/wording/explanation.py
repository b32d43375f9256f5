"""A text for the player, with the cells to highlight while it shows."""

from typing import NamedTuple

from core.grid import Cell

GROUP_COLOURS = 4  # how many every theme has


class Group(NamedTuple):
    """A number of a proof's step, and the cells round it that were undecided before that step."""

    number: Cell
    cells: tuple[Cell, ...]
    mines: int  # how many of those cells are mines
    colour: int = 0  # an index into the theme's colours, or into the letters that stand in for them
    count_at: Cell | None = None  # where `mines` is written, unless the step settles every cell
    pooled_in: Cell | None = None  # another number, whose group has this one's cells and lends it its colour


class Caption(NamedTuple):
    """A passage that names cells, and what a screen shows in its place.

    In `pointing`, braces hold the cell of a group's number, and a noun. "{4D 1}" is shown as "blue 1", and
    "{4D cells}" as "blue cells".
    """

    named: str
    pointing: str


class Explanation(NamedTuple):
    """A hint, a verdict or a lesson, with its highlights. `area` is a tint that means "look here"."""

    text: str
    area: tuple[Cell, ...] = ()
    numbers: tuple[Cell, ...] = ()
    safe: tuple[Cell, ...] = ()
    mined: tuple[Cell, ...] = ()
    guess: tuple[Cell, ...] = ()  # the best one
    risked: tuple[Cell, ...] = ()  # a guess of the player's own
    if_safe: tuple[Cell, ...] = ()  # these two hold only under a supposition, which will prove false
    if_mined: tuple[Cell, ...] = ()
    groups: tuple[Group, ...] = ()  # they colour some of `numbers` and `area`
    captions: tuple[Caption, ...] = ()
    steps: tuple["Explanation", ...] = ()  # a proof of several steps, to be walked through
    is_outline: bool = False  # the text leaves the reasons to the steps

    @property
    def lines(self) -> list[str]:
        """The explanation for output with no board: the text, then the steps if it is only an outline."""
        if not self.is_outline:
            return [self.text]
        numbered = [f"{number}. {step.text}" for number, step in enumerate(self.steps, 1)]
        return [self.text, *numbered]

    @property
    def pointing_text(self) -> str:
        """The text for a board that shows the groups, with the placeholders of `Caption` in it."""
        text = self.text
        for caption in self.captions:
            text = text.replace(caption.named, caption.pointing, 1)
        return text
