"""Finding the stretches of a game in which most time, clicks or path were lost."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, starmap
from math import dist
from statistics import median
from typing import NamedTuple

from core.budget import Budget
from core.coach.clicks.extra import IDLE_FLAGS, MISSED_CHORDS, ClickCause, ExtraClick
from core.coach.clicks.review import extra_clicks
from core.coach.judgement import Judgement, Verdict
from core.coach.review import DecisionReplay
from core.coach.stretches.better_way import plain_deductions, with_chords, without_waste
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.run import StretchRun
from core.coach.stretches.stretch import Effort, Stretch
from core.coach.timing.causes import Activity, Cause, Timing
from core.coach.timing.spent import time_spent
from core.game import Game
from core.geometry import distance
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Click, Flag, Reveal
from core.records.path import legs_of, shows_movement
from core.records.record import Record
from core.snapshot import Snapshot
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern
from core.symbols import COVERED, FLAG, MINE

_PER_GAME = 2
_CANDIDATES = 12  # the costliest windows of a game, for which a better way is sought
_MIN_REVEALS = 3  # in a stretch that takes more than one move
_MIN_MS = 1200  # in a shorter stretch, the reaction to the start would decide
_MAX_CLICKS = 10
_MAX_PATH_CLICKS = 5  # the drawing of a longer path is a tangle
_MAX_SPAN = 8  # cells across, so that the lit area is taken in at a glance
_MAX_WAIT_MS = 30_000  # a longer wait was a break
_SLOW_FACTOR = 2  # a slow spot has this many times the player's usual wait in thought alone
_MIN_THOUGHT_MS = 700  # a gain on less could not be told from a quick reaction
_MIN_DETOUR = 4  # cells of path

_CLICK_CAUSES: dict[StretchKind, Sequence[ClickCause]] = {
    StretchKind.CHORDS: MISSED_CHORDS,
    StretchKind.FLAGS: IDLE_FLAGS,
    StretchKind.CLICKS: (ClickCause.NO_CHANGE, ClickCause.FLAG_LIFTED),
}
_THOUGHTS: dict[StretchKind, Sequence[Cause]] = {
    StretchKind.READING: tuple(Pattern),
    StretchKind.SEARCHING: (Activity.SEARCHING,),
    StretchKind.GUESSING: (Activity.GUESSING,),
}


class _PlayedClick(NamedTuple):
    """One click of the game, with the trip to it from the click before."""

    event: int
    move: Click
    origin: Cell
    start_ms: int  # on the game's timer
    end_ms: int
    path: float
    before: Snapshot
    layout: Layout
    judgement: Judgement | None  # only a click that opened something has one

    @property
    def opened(self) -> list[Cell]:
        return self.before.targets(self.judgement.move) if self.judgement else []


_Window = Sequence[_PlayedClick]  # clicks in a row, of which the last opens something


def cut_stretches(
    record: Record, kind: StretchKind, budget: Budget, risky_events: Collection[int] | None = None
) -> list[Stretch]:
    """Return the few stretches of a game that lost most of this kind, costliest first. None overlap.

    `risky_events`, from an earlier review of the game, spares solving the other moves again.
    """
    if record.flags_from_numbers or record.mode:  # their clicks did another job
        return []
    judgements = [decision.judgement for decision in DecisionReplay(record, budget, risky_events)]
    return _Cutter(record, judgements, kind, budget).stretches()


class _Cutter:
    """Cuts one kind of stretch from one game."""

    def __init__(
        self, record: Record, judgements: Sequence[Judgement], kind: StretchKind, budget: Budget
    ) -> None:
        self._record = record
        self._kind = kind
        self._budget = budget
        self._judgements = judgements
        legs = legs_of(record)
        self._by_mouse = bool(legs)
        paths = {leg.event: leg.length for leg in legs} if shows_movement(legs) else {}
        self._sequences = _click_sequences(record, self._judgements, paths)

    def stretches(self) -> list[Stretch]:
        windows = [window for clicks in self._sequences for window in self._windows(clicks)]
        windows = [window for window in windows if _duration_ms(window) >= _MIN_MS and self._loss(window)]
        windows.sort(key=self._rank)
        found: list[Stretch] = []
        used_events: set[int] = set()
        tried = 0
        for window in windows:
            self._budget.check()
            events = {click.event for click in window}
            if events & used_events:
                continue
            if stretch := self._stretch(window):
                found.append(stretch)
                used_events |= events
            tried += 1
            if len(found) == _PER_GAME or tried == _CANDIDATES:
                break
        return found

    def _windows(self, clicks: Sequence[_PlayedClick]) -> Iterator[_Window]:
        """Yield every run of these clicks that could be a stretch."""
        kind = self._kind
        max_clicks = _MAX_PATH_CLICKS if kind is StretchKind.PATH else _MAX_CLICKS
        for first in range(len(clicks)):
            if kind.saves_time and not self._slow_thought_ms(clicks[first]):
                continue
            reveals = 0
            for last, click in enumerate(clicks[first : first + max_clicks], first):
                if click.judgement is None:
                    continue
                if (click.judgement.verdict is Verdict.SAFE) == (kind is StretchKind.GUESSING):
                    break
                reveals += 1
                window = clicks[first : last + 1]
                if kind.takes_one_move:
                    yield window
                    break
                if not _is_compact(window):
                    break
                if reveals >= _MIN_REVEALS:
                    yield window
                    if kind.saves_time:
                        break

    def _rank(self, window: _Window) -> tuple[float, int]:
        """Return a sort key: the greatest loss first, and then the tightest cut."""
        return -self._loss(window), len(window)

    def _loss(self, window: _Window) -> float:
        """Return what the window lost, in the unit of this kind, or 0 if that is not worth practising."""
        if self._kind.saves_time:
            return self._slow_thought_ms(window[0])
        if self._kind.saves_clicks:
            if not self._is_self_contained(window):
                return 0
            return sum(self._extra_clicks[click.event] for click in window)
        if distance(window[0].origin, window[0].move.cell) >= _MAX_SPAN:
            return 0  # a trip across the board is a search, and its detour goes once the way is known
        direct = _direct_length(window[0].origin, [click.move for click in window])
        detour = sum(click.path for click in window) - direct
        return detour if detour >= _MIN_DETOUR else 0

    def _is_self_contained(self, window: _Window) -> bool:
        """Return whether no flag in the window serves a later chord, so that skipping it is no saving."""
        chords = [click.move.cell for click in window if isinstance(click.move, Chord) and click.judgement]
        used = window[0].before.grid.with_neighbours(chords)
        flags = [click for click in window if isinstance(click.move, Flag)]
        return all(click.move.cell in used or click.event in self._extra_events for click in flags)

    def _slow_thought_ms(self, click: _PlayedClick) -> int:
        """Return the thought of this kind before a click, or 0 unless it was slow for this player."""
        spent = self._timing.between(click.start_ms, click.end_ms)
        thought_ms = sum(spent[cause] for cause in _THOUGHTS[self._kind])
        return thought_ms if thought_ms >= max(_SLOW_FACTOR * self._usual_ms, _MIN_THOUGHT_MS) else 0

    def _stretch(self, window: _Window) -> Stretch | None:
        """Return the window as a stretch, or None if no better way was in view."""
        kind = self._kind
        first = window[0]
        rows = _rows_with_mines(first.before, first.layout)
        in_game = Effort(
            ms=_duration_ms(window),
            clicks=len(window),
            path=round(sum(click.path for click in window), 1),
        )
        if first.before.rows != _without_mines(rows):  # a wrong flag or a question mark is in the way
            return None
        targets, moves = self._task(window)
        if not moves or (kind.saves_clicks and len(moves) >= in_game.clicks):
            return None
        better_ms = min(round(len(moves) * self._usual_ms), in_game.ms)
        if kind.saves_time:
            better_ms = in_game.ms - self._slow_thought_ms(first) + round(self._usual_ms)
        better_path = _direct_length(first.origin, moves)
        stretch = Stretch(
            kind=kind,
            rows=rows,
            start=first.origin,
            targets=frozenset(targets),
            area=frozenset() if kind.takes_one_move else _area(window, targets),
            in_game=in_game,
            by_mouse=self._by_mouse,
            better_moves=moves,
            better=Effort(better_ms, len(moves), round(better_path, 1)),
        )
        return stretch if _is_cleared_by_better_way(stretch) else None

    def _task(self, window: _Window) -> tuple[set[Cell], tuple[Click, ...]]:
        """Return the cells to open, and the better way to open them. It has no moves if there is none."""
        first = window[0]
        if self._kind.takes_one_move:
            return set(), (self._handiest_move(window),)
        reveals = [click.opened for click in window if click.judgement]
        targets = {cell for cells in reveals for cell in cells}
        own = without_waste(first.before, first.layout, [click.move for click in window])
        if self._kind not in (StretchKind.CHORDS, StretchKind.FLAGS):
            return targets, own
        chorded = with_chords(first.before, first.layout, reveals)
        if len(chorded) < len(own):
            return targets, chorded
        return targets, own if self._kind is StretchKind.FLAGS else ()

    def _handiest_move(self, window: _Window) -> Reveal:
        """Return the better way for a guess, or for a search, where it is the nearest cell that is easy."""
        last = window[-1]
        if last.judgement and last.judgement.is_mistake:
            return Reveal(last.judgement.best)
        cells = set(last.opened)
        if self._kind is StretchKind.SEARCHING:
            before = window[0].before
            proven = set(analyse(before.position, budget=self._budget.copy()).safe)
            plainly_safe, _ = plain_deductions(before, proven)
            cells |= proven & plainly_safe
        return Reveal(min(cells, key=lambda cell: (dist(cell, window[0].origin), cell)))

    @cached_property
    def _usual_ms(self) -> float:
        """The player's median wait between two clicks in this game."""
        return median(click.end_ms - click.start_ms for clicks in self._sequences for click in clicks)

    @cached_property
    def _timing(self) -> Timing:
        return time_spent(self._record, self._judgements, self._budget)

    @cached_property
    def _extras(self) -> Sequence[ExtraClick]:
        return extra_clicks(self._record, self._budget.check)

    @cached_property
    def _extra_events(self) -> set[int]:
        return {extra.event for extra in self._extras}

    @cached_property
    def _extra_clicks(self) -> Counter[int]:
        """The clicks of this kind that could have been saved, by event."""
        causes = _CLICK_CAUSES[self._kind]
        return Counter({extra.event: extra.clicks for extra in self._extras if extra.cause in causes})


def _is_cleared_by_better_way(stretch: Stretch) -> bool:
    """Return whether the better way clears the stretch with no guess, as a player's try has to."""
    run = StretchRun(stretch)
    for move in stretch.better_moves:
        if run.over:
            return False
        run.play(move)
    return run.over and run.verdict()[0] == "cleared"


def _click_sequences(
    record: Record, judgements: Sequence[Judgement], paths: dict[int, float]
) -> list[list[_PlayedClick]]:
    """Return the game's clicks in unbroken runs. A pause, a hint, an undo or a new deal breaks a run.

    `paths` has the pointer's path to each click, by event. A click that it lacks gets the straight line.
    """
    by_event = {judgement.event: judgement for judgement in judgements}
    game = Game(record.settings, record.layout)
    steps = [(step, game.layout) for step in record.steps(game)]
    sequences: list[list[_PlayedClick]] = [[]]
    for (previous, _), (step, layout) in pairwise(steps):
        since_ms, last_move = previous.event
        at_ms, move = step.event
        is_in_play = step.before.state == "playing" and at_ms - since_ms <= _MAX_WAIT_MS
        if not (is_in_play and layout and isinstance(move, Click) and isinstance(last_move, Click)):
            sequences.append([])
            continue
        sequences[-1].append(
            _PlayedClick(
                event=step.event_index,
                move=move,
                origin=last_move.cell,
                start_ms=step.before.time_ms,
                end_ms=step.after.time_ms,
                path=paths.get(step.event_index, dist(last_move.cell, move.cell)),
                before=step.before,
                layout=layout,
                judgement=by_event.get(step.event_index),
            )
        )
    return sequences


def _duration_ms(window: _Window) -> int:
    return window[-1].end_ms - window[0].start_ms


def _direct_length(start: Cell, moves: Sequence[Click]) -> float:
    """Return the length in cells of the straight lines from the start through these moves."""
    return sum(starmap(dist, pairwise([start, *(move.cell for move in moves)])))


def _is_compact(window: _Window) -> bool:
    """Return whether the window's clicks lie close together."""
    rows = [click.move.cell.row for click in window]
    columns = [click.move.cell.column for click in window]
    return max(max(rows) - min(rows), max(columns) - min(columns)) < _MAX_SPAN


def _area(window: _Window, targets: set[Cell]) -> frozenset[Cell]:
    """Return the targets and the plain mines beside them, so that a lit cell still has to be read."""
    start = window[0].before
    last = window[-1]
    beside = start.grid.with_neighbours(targets)
    _, mines = plain_deductions(last.before, beside, last.opened)
    mines.update(cell for cell in beside if last.before[cell] == FLAG)
    return frozenset(targets | {cell for cell in mines & beside if start[cell] == COVERED})


def _rows_with_mines(snapshot: Snapshot, layout: Layout) -> tuple[str, ...]:
    """Return the board as a stretch holds it, with no wrong flag and no question mark."""

    def symbol(shown: str, truth: str) -> str:
        if truth == MINE:
            return FLAG if shown == FLAG else MINE
        return shown if shown.isdigit() else COVERED

    return tuple("".join(map(symbol, *rows)) for rows in zip(snapshot.rows, layout.rows, strict=True))


def _without_mines(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(row.replace(MINE, COVERED) for row in rows)
