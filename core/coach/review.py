"""The review of a whole game: a judgement of each decision, and what they add up to."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from math import prod
from typing import NamedTuple

from core.budget import Budget
from core.coach.first_reveal import first_click_rule
from core.coach.judgement import (
    Judgement,
    RuleEffect,
    Verdict,
    adjust_for_ruling,
    judge,
    judge_with_analysis,
    proof_of_best,
    safe_judgement,
)
from core.coach.local_solving import safe_cells_near
from core.coach.safe_play import judge_after_safe_moves
from core.errors import ProgressWatch
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Reveal, Undo
from core.records.record import GUESSES_FORGIVEN, Record, Result
from core.records.scorecard import EffectiveEvents
from core.snapshot import Snapshot
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern

_RESULTS: dict[str, Result] = {"won": "won", "lost": "lost"}
_MAX_WAITS = 3
_MAX_PLAYED_ON_AREA = 2_500  # cells; making every safe move on a larger board would hold the review up
_LOCAL_RADII = (4, 16)  # the areas round a move that are solved before the whole board is
_MIN_RADII_ACROSS = 12  # a board whose side is no longer than this many radii is solved whole at once


class LongPause(NamedTuple):
    """A long pause before a move.

    Planting a flag ends a pause, and `ms` is the longest since the last reveal.
    """

    ms: int
    judgement: Judgement
    pattern: Pattern | None  # behind the judgement's `best`; None where only a guess was left


class Decision(NamedTuple):
    """A judged move, the board before it, and the longest pause since the reveal or chord before it."""

    judgement: Judgement
    before: Snapshot
    wait_ms: int


@dataclass(frozen=True, kw_only=True)
class Review:
    """The judgement of every reveal and chord in a game, including those that were undone."""

    result: Result
    moves: tuple[Judgement, ...]
    waits: tuple[LongPause, ...]  # the longest first
    wasted_clicks: int  # that changed nothing
    ineffective_flags: int = 0  # right clicks that planted a wrong flag, lifted a flag, or put one back

    @property
    def counts(self) -> dict[Verdict, int]:
        """The number of moves with each verdict. Forgiven guesses are listed only if there are any."""
        verdicts = [judgement.verdict for judgement in self.moves]
        counts = {verdict: verdicts.count(verdict) for verdict in Verdict}
        if not counts[Verdict.FORGIVEN_GUESS]:
            del counts[Verdict.FORGIVEN_GUESS]
        return counts

    @property
    def losing_move(self) -> Judgement | None:
        """The move that lost the game, if one did."""
        return self.moves[-1] if self.result == "lost" and self.moves else None

    @property
    def survival(self) -> float:
        """The chance of surviving all the risks that were taken."""
        return prod((1 - judgement.risk for judgement in self.moves), start=1.0)

    @property
    def exact(self) -> bool:
        """Whether every risk was counted, and none estimated."""
        return all(judgement.exact for judgement in self.moves)

    @property
    def risky_events(self) -> list[int]:
        """The indexes, among the record's events, of the moves that were not proved safe."""
        return [judgement.event for judgement in self.moves if judgement.verdict is not Verdict.SAFE]

    def summary(self) -> dict[str, float]:
        """Return the figures that the history stores for the game."""
        return {
            **{verdict.value: count for verdict, count in self.counts.items()},
            "survival": self.survival,
            "wasted_clicks": self.wasted_clicks,
            "longest_pause_ms": self.waits[0].ms if self.waits else 0,
        }


def review(record: Record, *, watch: ProgressWatch | None = None) -> Review:
    """Return the review of a game.

    `watch` is called with the progress, from 0 to 1, every few milliseconds, and may raise `Cancelled`.
    """
    progress = 0.0
    budget = Budget(watch=(lambda: watch(progress)) if watch else None)
    decisions = DecisionReplay(record, budget)
    moves: list[Judgement] = []
    longest: list[Decision] = []
    last = None
    for decision in decisions:
        progress = decision.judgement.event / len(record.events)
        moves.append(decision.judgement)
        last = decision
        if decision.wait_ms:
            longest = nlargest(_MAX_WAITS, [*longest, decision], key=lambda each: each.wait_ms)
    if last and decisions.layout and decisions.snapshot.state == "lost":
        moves[-1] = _with_verdict_after_safe_moves(last, decisions.layout, budget)
    waits = []
    for judgement, before, wait_ms in longest:
        proof = proof_of_best(judgement, before, budget)
        judgement = moves[-1] if judgement.event == moves[-1].event else judgement
        waits.append(LongPause(wait_ms, judgement, proof.pattern if proof else None))
    return Review(
        result=_RESULTS.get(decisions.snapshot.state, "unfinished"),
        moves=tuple(moves),
        waits=tuple(waits),
        wasted_clicks=decisions.snapshot.clicks.wasted,
        ineffective_flags=decisions.ineffective_flags,
    )


def _with_verdict_after_safe_moves(losing: Decision, layout: Layout, budget: Budget) -> Judgement:
    """Return the losing move's judgement, with `after_safe_moves` filled in where it applies."""
    if layout.grid.area > _MAX_PLAYED_ON_AREA:
        return losing.judgement
    later = judge_after_safe_moves(losing.judgement, losing.before, layout, budget)
    return replace(losing.judgement, after_safe_moves=later.verdict if later else None)


class DecisionReplay:
    """Replays a record, once, and yields a `Decision` for each reveal or chord that changed the board.

    Given the `risky_events` of an earlier review, it solves only those moves, and knows the rest to be safe.
    """

    def __init__(self, record: Record, budget: Budget, risky_events: Collection[int] | None = None) -> None:
        self._risky_events = None if risky_events is None else set(risky_events)
        self._record = record
        self._budget = budget
        self._game = Game(record.settings, record.layout)
        # More numbers never spoil a proof, so most moves are settled by this cache.
        self._proven_safe: set[Cell] = set()
        self.ineffective_flags = 0  # so far

    @property
    def layout(self) -> Layout | None:
        """Where the mines lie, as far as the replay has come."""
        return self._game.layout

    @property
    def snapshot(self) -> Snapshot:
        """The board as far as the replay has come."""
        return self._game.snapshot

    def __iter__(self) -> Iterator[Decision]:
        changed_ms = wait_ms = 0
        effective = EffectiveEvents()
        for step in self._record.steps(self._game):
            self._budget.check()
            if not step.changed_board:
                continue
            index, (at_ms, action), before, after = step
            thought_ms = after.time_ms - changed_ms
            changed_ms = after.time_ms
            wait_ms = max(wait_ms, thought_ms)
            effective.add(step, self.layout)
            if isinstance(action, Flag) and before.state != "ready" and index not in effective.indexes[-1:]:
                self.ineffective_flags += 1
            elif isinstance(action, Undo):
                self._proven_safe.clear()
                wait_ms = 0
            elif isinstance(action, Reveal | Chord):
                if self._risky_events is None or index in self._risky_events:
                    judgement = self._judge(before, action, survived=after.state != "lost")
                else:
                    judgement = safe_judgement(action)
                judgement = replace(judgement, event=index, at_ms=at_ms, thought_ms=thought_ms)
                yield Decision(judgement, before, wait_ms)
                wait_ms = 0

    def _judge(self, before: Snapshot, move: Reveal | Chord, *, survived: bool) -> Judgement:
        """Return the judgement of a move.

        Cached safe cells and a local search often spare a full analysis.
        """
        if before.state == "ready":
            return judge(before, move, first_click=first_click_rule(self._record))
        cells = before.targets(move)
        for radius in _LOCAL_RADII:
            is_small = before.grid.area <= (_MIN_RADII_ACROSS * radius) ** 2
            if not is_small and not self._proven_safe.issuperset(cells):
                self._proven_safe |= safe_cells_near(before, move.cell, radius, self._budget.copy())
        if self._proven_safe.issuperset(cells):
            return safe_judgement(move)
        analysis = analyse(before.position, budget=self._budget.copy())
        self._proven_safe.update(analysis.safe)
        judgement = judge_with_analysis(before, move, analysis, self._budget)
        if self._record.mode == GUESSES_FORGIVEN and judgement.risk and survived:
            return replace(safe_judgement(move), verdict=Verdict.FORGIVEN_GUESS)
        ruled = adjust_for_ruling(judgement, before, self._record.settings, self._budget)
        # Another program may disagree on which guesses are forced, and then the outcome shows it.
        if ruled.by_rule is (RuleEffect.PUNISHED if survived else RuleEffect.SPARED):
            return judgement
        return ruled
