"""Attributing every millisecond of a game to a cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.coach.judgement import Judgement, Verdict, targets
from core.coach.timing.causes import Activity, Cause, Span, Timing
from core.coach.timing.hand import Hand, Trip
from core.coach.timing.reading import pattern_read
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import CellMove, Chord, Flag, FlagAround, Miss, Reveal, Undo
from core.records.record import Record, Step
from core.solver.budget import Budget
from core.solver.proofs.proof import Pattern
from core.symbols import FLAG

_CLICKS = (Reveal, Flag, Chord, FlagAround, Miss, Undo)
_MAX_NEARBY = 3  # cells from the last effective click; an easy move further off had to be searched for


class _Click(NamedTuple):
    """One click: the trip to it, what the click did, and what the player had to think about first."""

    trip: Trip
    action: Activity
    thought: Cause | None  # an ineffective click needed no thought


def time_spent(record: Record, moves: Sequence[Judgement], budget: Budget | None = None) -> Timing:
    """Return where a game's time went. `moves` are the judgements from its review.

    The wait before each click is split into moving and clicking, and the thinking that came first.
    """
    clicks = list(_clicks(record, {move.event: move for move in moves}, budget or Budget()))
    movement = Hand([click.trip for click in clicks if click.thought], record.track)
    spans: list[Span] = []
    end_ms = sum(click.trip.ms for click in clicks)
    # Going backwards, the thought before an ineffective click is given to the move that it led to.
    thought: Cause = Activity.INEFFECTIVE
    for click in reversed(clicks):
        thought = click.thought or thought
        movement_ms = movement.needs_ms(click.trip)
        spans.append(Span(end_ms - movement_ms, movement_ms, click.action))
        end_ms -= click.trip.ms
        spans.append(Span(end_ms, click.trip.ms - movement_ms, thought))
    return Timing(
        spans=tuple(span for span in reversed(spans) if span.ms),
        moves=dict(Counter(click.thought for click in clicks if click.thought)),
        tracked=bool(record.track),
    )


def _clicks(record: Record, judgements: dict[int, Judgement], budget: Budget) -> Iterator[_Click]:
    """Yield each click that was made while the clock ran. Their trips cover the game's whole time."""
    game = Game(record.settings, record.layout)
    pointer = last_effective = record.settings.start
    flagged: set[Cell] = set()
    accounted_ms = 0
    for step in record.steps(game):
        budget.check()
        at_ms, move = step.event
        if (step.before.over and not step.changed_board) or not isinstance(move, _CLICKS):
            continue
        cell = move.cell if isinstance(move, CellMove) else None
        if step.before.state == "ready" or game.layout is None:
            pointer = last_effective = cell
            continue
        trip = Trip(at_ms - (step.after.time_ms - accounted_ms), at_ms, pointer, cell)
        accounted_ms = step.after.time_ms
        action, thought = _causes(step, judgements.get(step.place), game.layout, flagged, budget)
        if thought is Pattern.ONE_NUMBER and trip._replace(origin=last_effective).cells > _MAX_NEARBY:
            thought = Activity.SEARCHING
        yield _Click(trip, action, thought)
        pointer = cell or pointer
        last_effective = cell if thought else last_effective
    if rest_ms := game.snapshot.time_ms - accounted_ms:  # the last move was no click
        yield _Click(Trip(0, rest_ms, None, None), Activity.INEFFECTIVE, None)


def _causes(
    step: Step, judgement: Judgement | None, layout: Layout, flagged: set[Cell], budget: Budget
) -> tuple[Activity, Cause | None]:
    """Return what a click did, and what thought it needed. Adds each newly flagged mine to `flagged`."""
    move = step.event.action
    before = step.before
    if judgement and judgement.verdict is Verdict.SAFE:
        pattern = pattern_read(before, targets(before, judgement.move), layout, budget)
        return Activity.TRAVELLING, pattern or Pattern.CHAIN
    if judgement:
        return Activity.TRAVELLING, Activity.GUESSING
    if isinstance(move, FlagAround) and step.changed_board:
        flagged.update(before.unopened_around(move.cell))
        return Activity.FLAGGING, Pattern.ONE_NUMBER
    if isinstance(move, Flag):
        cell = move.cell
        if step.after[cell] == FLAG and layout.is_mine(cell) and cell not in flagged:
            flagged.add(cell)
            return Activity.FLAGGING, pattern_read(before, [cell], layout, budget) or Activity.GUESSING
    return Activity.INEFFECTIVE, None
