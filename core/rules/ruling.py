"""What fair or strict play did about a move."""

from typing import Literal, NamedTuple

from core.moves import Deal

Outcome = Literal["stands", "rescued", "punished", "too hard"]


class Ruling(NamedTuple):
    """How a move was ruled. A rescue or a punishment has a new deal; any other outcome keeps the layout."""

    outcome: Outcome
    deal: Deal | None = None


STANDS = Ruling("stands")
