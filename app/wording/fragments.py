"""What is said of a position whose total is unknown, or that is a piece of a larger board."""

from collections.abc import Collection

from app.wording.numbers import listed
from core.edges import EDGES, Edge

ASSUMED_RISKS = "With no total, risks assume one mine in five cells, as on Expert."


def edges_in_words(open_edges: Collection[Edge]) -> str:
    """
    >>> edges_in_words({"left", "top"})
    'open at the top and left'
    """
    if len(open_edges) in (0, len(EDGES)):
        return "open all round" if open_edges else "walls all round"
    return f"open at the {listed([edge for edge in EDGES if edge in open_edges])}"


def what_holds(open_edges: Collection[Edge]) -> str:
    return f"What is certain holds whatever {'lies beyond' if open_edges else 'the total is'}."
