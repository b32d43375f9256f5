"""Words for the fewest clicks, and for the clicks beyond them."""

from collections.abc import Iterable

from app.wording.explanation import Explanation
from app.wording.figures import Zini
from app.wording.numbers import counted, listed
from core.coach.clicks.extra import ClickCause, ExtraClick
from core.coach.clicks.review import ClickReview
from core.efficiency.fewest import ClickPlan
from core.grid import Cell
from core.moves import CellMove, Chord, Click, Flag, Move, Reveal
from core.snapshot import Snapshot

NOT_COMPARABLE = "This game cannot be compared with the fewest clicks."
CAUSES = {
    ClickCause.NO_CHANGE: "clicks that changed nothing",
    ClickCause.UNDONE: "moves that were undone",
    ClickCause.FLAG_LIFTED: "flags placed and removed",
    ClickCause.UNUSED_FLAG: "flags that no chord used",
    ClickCause.CHORD_AT_HAND: "cells revealed one by one, when a chord was ready",
    ClickCause.FLAG_AND_CHORD: "cells revealed one by one, when flag and chord was quicker",
    ClickCause.SHARED_FLAG: "flags that several chords could have shared",
    ClickCause.SMALL_CHORDS: "small chords, when a bigger one was there",
    ClickCause.COSTLY_CHORD: "chords that cost more clicks than they saved",
    ClickCause.HINDSIGHT: "hindsight: you would have had to know the mines",
}
# In each, `click` is the move that was made, and `cell` is where.
_FAULTS = {
    ClickCause.NO_CHANGE: "{click} changed nothing",
    ClickCause.UNDONE: "{click} was undone",
    ClickCause.FLAG_LIFTED: "the flag on {cell} was placed and removed",
    ClickCause.UNUSED_FLAG: "no chord used the flag on {cell}",
    ClickCause.CHORD_AT_HAND: "a chord was ready, and would have done more than {click}",
    ClickCause.FLAG_AND_CHORD: "from {click}, cells were revealed one by one instead of chorded",
    ClickCause.SHARED_FLAG: "in place of {click}, a chord could have shared flags with another",
    ClickCause.SMALL_CHORDS: "another chord would have done the work of {click} for less",
    ClickCause.COSTLY_CHORD: "with its flags, {click} cost more clicks than it saved",
}
_TO_LEAVE_OUT = (ClickCause.NO_CHANGE, ClickCause.UNDONE, ClickCause.FLAG_LIFTED, ClickCause.UNUSED_FLAG)
_NOUNS: dict[type, str] = {Reveal: "click", Flag: "right click", Chord: "chord"}


def plan_headline(plan: ClickPlan) -> str:
    """Return a plan's number of clicks, and whether that is proven to be the fewest."""
    clicks = counted(plan.clicks, "click")
    if plan.exact:
        return f"{clicks}: proven to be the fewest that clear this board."
    return f"{clicks}: the best plan found. It is not proven to be the fewest."


def _clicks_made(review: ClickReview) -> str:
    """Return the number of clicks, and why it is one more than the game showed if it is."""
    clicks = counted(review.clicks, "click")
    return f"{clicks} (with the given start)" if review.given_start else clicks


def clicks_headline(review: ClickReview) -> str:
    """Return the game's clicks beside the fewest, as far as those are known."""
    made = _clicks_made(review)
    if review.layout is None:
        return f"{made}. {NOT_COMPARABLE}"
    if review.plan is None:
        return f"{made}."
    if not review.plan.exact:
        return f"{made}. The best plan found clears the board in {review.fewest:,}, which is not proven."
    if not review.won:
        return f"{made}. The fewest for the whole board is {review.fewest:,}."
    if review.clicks == review.fewest:
        return f"{made}: the fewest that clear this board."
    return f"{made}. The fewest possible is {review.fewest:,}."


def click_lines(review: ClickReview, zini: Zini | None) -> list[str]:
    """Return the headline, ZiNi, and a line for each cause: the largest first, and hindsight last."""
    lines = [clicks_headline(review)]
    if zini:
        lines.append(f"ZiNi is {zini.plain:,}, and human ZiNi {zini.human:,}.")
    if review.layout and not review.plan:
        lines.append("Searching for the fewest…")
    return [*lines, *_cause_lines(review)]


def plain_click_lines(review: ClickReview) -> list[str]:
    """Return a newcomer's headline and causes, for a review with no plan: only what could be seen in play."""
    made = _clicks_made(review)
    saved = sum(extra.clicks for extra in review.extra)
    headline = f"{made}, of which {saved:,} could have been saved." if saved else f"{made}."
    return [headline, *_cause_lines(review)]


def _cause_lines(review: ClickReview) -> list[str]:
    counts = sorted(review.by_cause.items(), key=lambda item: (item[0] is ClickCause.HINDSIGHT, -item[1]))
    return [f"{clicks:+8,}  {CAUSES[cause]}" for cause, clicks in counts if clicks]


def about_extra_click(extra: ExtraClick, before: Snapshot) -> Explanation:
    """Return what an extra click cost and why, with the better move lit on the board before it."""
    cell = cell_of(extra.move)
    click = f"the {_NOUNS[type(extra.move)]} on {cell}" if cell else "a click off the board"
    text = f"{counted(extra.clicks, 'extra click')}: {_FAULTS[extra.cause].format(click=click, cell=cell)}."
    if not extra.better:
        return Explanation(text)
    flags, chords, reveals = (_cells_of(kind, extra.better) for kind in (Flag, Chord, Reveal))
    steps = {"flag": flags, "chord": chords, "reveal": reveals}
    advice = ", then ".join(f"{verb} {listed(cells, most=8)}" for verb, cells in steps.items() if cells)
    if extra.cause in _TO_LEAVE_OUT:
        advice = f"skip it and {advice}"
    chorded = (cell for number in chords for cell in before.unopened_around(number) if cell not in flags)
    return Explanation(f"{text} Better: {advice}.", numbers=chords, mined=flags, safe=(*reveals, *chorded))


def as_typed(moves: Iterable[Click]) -> list[str]:
    """Return the moves as they are typed in line mode."""
    return [f"-{move.cell}" if isinstance(move, Flag) else str(move.cell) for move in moves]


def cell_of(move: Move) -> Cell | None:
    """Return the cell that a move is made on, or None if it has none."""
    return move.cell if isinstance(move, CellMove) else None


def _cells_of(kind: type[Click], moves: tuple[Click, ...]) -> tuple[Cell, ...]:
    return tuple(move.cell for move in moves if isinstance(move, kind))
