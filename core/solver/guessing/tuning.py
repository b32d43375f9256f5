"""Every number that shapes a guess. `python -m tests.tuning` compares two tunings and fits the weights."""

from typing import NamedTuple


class Tuning(NamedTuple):
    # The weights of the look-ahead. A guess is worth its safety, less the trouble to be expected after it.
    relief: float = 0.78  # what a cell's bonus for possible 50/50s counts for
    corner: float = 0.008  # what a corner gains
    interior: float = 0.011  # the cost of starting a new frontier
    lowest_risk: float = 0.62  # trouble from the lowest risk that is left after the guess
    second_risk: float = 0.34  # trouble from the next lowest
    stuck: float = 0.06  # trouble from having to guess again at all
    doubt: float = 0.05  # trouble from growth in the chances' total variance
    next_risk: float = 0.8  # trouble from the risk of the move after
    deep_share: float = 0.8  # how far a look at the move after overrules the first impression

    # How widely it looks.
    shortlist: int = 16  # cells that are looked at
    reach: float = 0.82  # of the best promise; a cell below that hardly ever comes out on top
    finalists: int = 4  # cells that are followed a move further
    margin: float = 0.016  # a guess that is this far behind after one move gets no second look
    plenty: int = 3  # safe cells, after which the next move hardly matters

    # The endgame.
    endgame_layouts: int = 4000  # with no more than these, they are all played out
    endgame_steps: int = 150_000  # the most that playing them out may take


TUNING = Tuning()
