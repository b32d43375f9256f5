"""Text about a position that the player enters: its edges, its total and its contradictions."""

from collections.abc import Collection, Sequence

from app.wording.game import sentence
from app.wording.numbers import listed
from core.edges import EDGES, Edge
from core.formats.document import Document
from core.grid import Cell
from core.position import Position
from core.solver.contradiction import Contradiction

NOTHING_LEFT = "Every safe cell is open, so nothing is left to reveal."
HOW_TO_BEGIN = (
    "Paste a board, drop a screenshot, click its cells, or type it row by row: 0 to 8, {cover} for a "
    "covered cell, {flag} for a flag. For a piece of a board, {shape} sets the size and opens the edges "
    "where it goes on."
)
_MOST_NAMED = 6
TOTAL_FIRST = "Risks are rough without the total, which may also prove a cell safe."
ASSUMED_RISKS = "With no total, risks assume one mine in five cells, as on Expert."


def nothing_left(doubtful: Collection[Cell]) -> str:
    """Return why there is no move to give."""
    return "No cell is left to reveal, unless it is a doubtful one." if doubtful else NOTHING_LEFT


def edges_in_words(open_edges: Collection[Edge]) -> str:
    """Return a phrase for the edges at which a piece of a board goes on.

    >>> edges_in_words({"left", "top"})
    'open at the top and left'
    """
    if len(open_edges) in (0, len(EDGES)):
        return "open all round" if open_edges else "walls all round"
    return f"open at the {listed([edge for edge in EDGES if edge in open_edges])}"


def certainty_note(open_edges: Collection[Edge]) -> str:
    """Return the assurance that certain cells do not depend on the unknown parts."""
    unknown = "lies beyond" if open_edges else "the total is"
    return f"What is certain holds whatever {unknown}."


def only_with_walls(cells: Sequence[Cell], walls: Sequence[Edge]) -> str:
    """Return a sentence on the cells that are certain only if these edges are walls.

    >>> only_with_walls([Cell(0, 2)], ["left"])
    '1C is certain only if the board ends at the left.'
    """
    verb = "is" if len(cells) == 1 else "are"
    return f"{listed(cells)} {verb} certain only if the board ends at the {listed(walls)}."


def contradiction_in_words(found: Contradiction, position: Position) -> str:
    """Return a sentence that says why no layout fits the position."""
    if found.kind == "total":
        return sentence(found.error)
    numbers = listed([f"the {position[cell]} at {cell}" for cell in found.numbers], most=_MOST_NAMED)
    is_one = len(found.numbers) == 1
    match found.kind:
        case "too high":
            verb = "touches" if is_one else "touch"
            text = f"{numbers} {verb} too few covered cells"
            is_at_a_wall = any(len(position.grid.around(cell)) < 8 for cell in found.numbers)
            advice = " If the board goes on there, open that edge." if is_at_a_wall else ""
            return sentence(text) + advice
        case "too low":
            verb = "touches" if is_one else "touch"
            return sentence(f"{numbers} {verb} too many known mines")
        case "together" if not is_one:
            both_or_all = "both" if len(found.numbers) == 2 else "all"
            return sentence(f"{numbers} cannot {both_or_all} be right")
    return sentence(found.error)


def how_read(document: Document) -> str:
    """Return what was guessed in reading a file, and why a layout looks empty on the analysis board."""
    hidden = ["it is a layout, so its mines stay covered"] if document.kind == "layout" else []
    return "; ".join([*document.notes, *hidden])


def played_out(open_edges: Collection[Edge], doubtful: int) -> str:
    """Return the notice that is shown when a position is played as a game."""
    more = " Each open edge has one more line of cells." if open_edges else ""
    if doubtful:
        more += " What the doubtful cells hold is made up too."
    return f"This is practice, on one of the layouts that fit.{more}"
