"""Attributing every millisecond of a game to a cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.budget import Budget
from core.coach.judgement import Judgement, Verdict
from core.coach.local_solving import MAX_AREA_SOLVED_WHOLE, local_position
from core.coach.timing.causes import Activity, Cause, TimeSpan, Timing
from core.coach.timing.movement import MovementModel, PointerTrip
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import CellMove, Chord, Flag, FlagAround, Miss, Reveal, Undo
from core.position import Position
from core.records.record import Record, Step
from core.snapshot import Snapshot
from core.solver.proofs.proof import Pattern
from core.solver.proofs.prover import Prover
from core.symbols import COVERED, FLAG, MINE, QUESTION_MARK

_CLICKS = (Reveal, Flag, Chord, FlagAround, Miss, Undo)
_MAX_NEARBY = 3  # cells from the last effective click; an easy move further off had to be searched for
_RADIUS = 8  # cells round a move that are read on a large board
_PROOF_STEPS = 30_000


class _Click(NamedTuple):
    """One click: the trip to it, what the click did, and what the player had to think about first."""

    trip: PointerTrip
    action: Activity
    thought: Cause | None  # an ineffective click needed no thought


def time_spent(record: Record, moves: Sequence[Judgement], budget: Budget | None = None) -> Timing:
    """Return where a game's time went. `moves` are the judgements from its review.

    The wait before each click is split into moving and clicking, and the thinking that came first.
    """
    clicks = list(_clicks(record, {move.event: move for move in moves}, budget or Budget()))
    movement = MovementModel([click.trip for click in clicks if click.thought], record.track)
    spans: list[TimeSpan] = []
    end_ms = sum(click.trip.ms for click in clicks)
    # Going backwards, the thought before an ineffective click is given to the move that it led to.
    thought: Cause = Activity.INEFFECTIVE
    for click in reversed(clicks):
        thought = click.thought or thought
        movement_ms = movement.movement_ms(click.trip)
        spans.append(TimeSpan(end_ms - movement_ms, movement_ms, click.action))
        end_ms -= click.trip.ms
        spans.append(TimeSpan(end_ms, click.trip.ms - movement_ms, thought))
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
        trip = PointerTrip(at_ms - (step.after.time_ms - accounted_ms), at_ms, pointer, cell)
        accounted_ms = step.after.time_ms
        action, thought = _causes(step, judgements.get(step.event_index), game.layout, flagged, budget)
        if thought is Pattern.ONE_NUMBER and trip._replace(origin=last_effective).cells > _MAX_NEARBY:
            thought = Activity.SEARCHING
        yield _Click(trip, action, thought)
        pointer = cell or pointer
        last_effective = cell if thought else last_effective
    if rest_ms := game.snapshot.time_ms - accounted_ms:  # the last move was no click
        yield _Click(PointerTrip(0, rest_ms, origin=None, target=None), Activity.INEFFECTIVE, None)


def _causes(
    step: Step, judgement: Judgement | None, layout: Layout, flagged: set[Cell], budget: Budget
) -> tuple[Activity, Cause | None]:
    """Return what a click did, and what thought it needed. Adds each newly flagged mine to `flagged`."""
    move = step.event.action
    before = step.before
    if judgement and judgement.verdict is Verdict.SAFE:
        pattern = pattern_needed(before, before.targets(judgement.move), layout, budget)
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
            return Activity.FLAGGING, pattern_needed(before, [cell], layout, budget) or Activity.GUESSING
    return Activity.INEFFECTIVE, None


def pattern_needed(before: Snapshot, cells: Sequence[Cell], layout: Layout, budget: Budget) -> Pattern | None:
    """Return the simplest pattern that settles the hardest of these cells, or None if one stays unproved.

    Right flags count as known, since the reading that found them has been paid for already.
    """
    cells = [cell for cell in cells if not _one_number_proves(before, cell, layout)]
    if not cells:
        return Pattern.ONE_NUMBER
    position, corner = _position_near(before, cells[0], layout)
    prover = Prover(position, Budget(_PROOF_STEPS, budget.watch))
    patterns = []
    for cell in cells:
        proof = prover.prove(Cell(cell.row - corner.row, cell.column - corner.column))
        if proof is None:
            return None
        patterns.append(proof.pattern)
    return max(patterns, key=lambda pattern: pattern.difficulty)


def _one_number_proves(snapshot: Snapshot, cell: Cell, layout: Layout) -> bool:
    """Return whether a single number settles the cell.

    This is the commonest case, and far cheaper than a proof.
    """
    rows = snapshot.rows
    around = snapshot.grid.around

    def covered_around(number: Cell) -> list[Cell]:
        return [other for other in around(number) if not rows[other.row][other.column].isdigit()]

    def numbers_around(covered: Cell) -> list[Cell]:
        return [other for other in around(covered) if rows[other.row][other.column].isdigit()]

    def is_obvious(mine: Cell) -> bool:
        return any(len(covered_around(number)) == int(snapshot[number]) for number in numbers_around(mine))

    def is_satisfied(number: Cell) -> bool:
        mines = filter(layout.is_mine, covered_around(number))
        return all(snapshot[mine] == FLAG or is_obvious(mine) for mine in mines)

    return is_obvious(cell) if layout.is_mine(cell) else any(map(is_satisfied, numbers_around(cell)))


def _position_near(snapshot: Snapshot, cell: Cell, layout: Layout) -> tuple[Position, Cell]:
    """Return the board, or the part of a large one round the cell, and where its corner lies."""
    if snapshot.grid.area <= MAX_AREA_SOLVED_WHOLE:
        rows = map(_with_known_mines, snapshot.rows, layout.rows)
        return Position(rows, snapshot.mines), Cell(0, 0)

    def read_row(row: int, columns: slice) -> str:
        return _with_known_mines(snapshot.rows[row][columns], layout.rows[row][columns])

    return local_position(snapshot.grid, cell, _RADIUS, read_row)


def _with_known_mines(shown: str, layout_row: str) -> str:
    """Return a row in which right flags are known mines, and other flags and marks are covered cells."""
    if FLAG in shown:
        pairs = zip(shown, layout_row, strict=True)
        shown = "".join(MINE if symbol == FLAG and truth == MINE else symbol for symbol, truth in pairs)
    return shown.replace(FLAG, COVERED).replace(QUESTION_MARK, COVERED)
