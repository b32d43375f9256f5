"""Every number that shapes a guess. `python -m tests.tuning` compares two tunings and fits the weights."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """The weights and limits that guessing uses."""

    # The weights of the look-ahead. A guess scores its safety, minus a penalty for what may follow.
    fifty_fifty_bonus: float = 0.78  # what a cell's bonus for possible 50/50s counts for
    corner: float = 0.008  # what a corner gains
    interior: float = 0.011  # the cost of starting a new frontier
    lowest_risk: float = 0.62  # penalty for the lowest risk that is left after the guess
    second_risk: float = 0.34  # penalty for the next lowest
    stuck: float = 0.06  # penalty for having to guess again at all
    variance_growth: float = 0.05  # penalty for growth in the chances' total variance
    next_risk: float = 0.8  # penalty for the risk of the move after
    deep_share: float = 0.8  # how far a look at the move after overrules the first impression

    # How widely it looks.
    shortlist: int = 16  # cells that are looked at
    shortlist_cutoff: float = 0.82  # of the best quick score; a cell below that hardly ever comes out on top
    finalists: int = 4  # cells that are followed a move further
    margin: float = 0.016  # a guess that is this far behind after one move gets no second look
    enough_safe_cells: int = 3  # safe cells, after which the next move hardly matters

    # The endgame.
    endgame_layouts: int = 4000  # with no more than these, they are all played out
    endgame_steps: int = 150_000  # the most that playing them out may take


TUNING = Tuning()
