"""What fair or strict play did about a move."""

from typing import Literal, NamedTuple

from core.moves import Deal

Outcome = Literal["stands", "rescued", "punished", "too hard"]


class Ruling(NamedTuple):
    """A rescue and a punishment come with their new deal. With any other outcome the layout stands."""

    outcome: Outcome
    deal: Deal | None = None


STANDS = Ruling("stands")
