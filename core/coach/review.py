"""The review of a whole game: a judgement of each decision, and what they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from math import prod
from typing import NamedTuple

from core.coach.first_reveal import first_click_of
from core.coach.judgement import Judgement, Verdict, judge, proof_of_best, riskless, targets, weigh_up
from core.coach.ruled import as_ruled
from core.coach.surroundings import safe_near
from core.errors import ProgressWatch
from core.game import Game
from core.grid import Cell
from core.moves import Chord, Reveal, Undo
from core.records.record import Record, Result
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern

_RESULTS: dict[str, Result] = {"won": "won", "lost": "lost"}
_LONGEST_WAITS = 3
_REACHES = (4, 16)  # of the looks near a move that come before a count of the whole board
_REACHES_ACROSS = 12  # a board whose side is no longer than this many reaches is simply counted whole


class Wait(NamedTuple):
    """The longest that the board stood still on the way to a move, flags in between or not."""

    ms: int
    judgement: Judgement
    pattern: Pattern | None  # behind the judgement's `best`; None where only a guess was left


class Decision(NamedTuple):
    judgement: Judgement
    before: Snapshot
    wait_ms: int


@dataclass(frozen=True, kw_only=True)
class Review:
    """Moves that were undone are judged too: they were decisions all the same."""

    result: Result
    moves: tuple[Judgement, ...]
    waits: tuple[Wait, ...]  # the longest first
    wasted_clicks: int

    @property
    def counts(self) -> dict[Verdict, int]:
        verdicts = [judgement.verdict for judgement in self.moves]
        return {verdict: verdicts.count(verdict) for verdict in Verdict}

    @property
    def survival(self) -> float:
        """The chance of surviving all the risks that were taken."""
        return prod((1 - judgement.risk for judgement in self.moves), start=1.0)

    @property
    def exact(self) -> bool:
        return all(judgement.exact for judgement in self.moves)

    def summary(self) -> dict[str, float]:
        """What the history keeps."""
        return {
            **{verdict.value: count for verdict, count in self.counts.items()},
            "survival": self.survival,
            "wasted_clicks": self.wasted_clicks,
            "longest_pause_ms": self.waits[0].ms if self.waits else 0,
        }


def review(record: Record, *, watch: ProgressWatch | None = None) -> Review:
    """Judge a game. `watch` is told the progress every few milliseconds, and may raise `Cancelled`."""
    progress = 0.0
    budget = Budget(watch=(lambda: watch(progress)) if watch else None)
    walk = Walk(record, budget)
    moves: list[Judgement] = []
    longest: list[Decision] = []
    for decision in walk:
        progress = decision.judgement.event / len(record.events)
        moves.append(decision.judgement)
        if decision.wait_ms:
            longest = nlargest(_LONGEST_WAITS, [*longest, decision], key=lambda each: each.wait_ms)
    waits = []
    for judgement, before, wait_ms in longest:
        proof = proof_of_best(judgement, before, budget)
        waits.append(Wait(wait_ms, judgement, proof.pattern if proof else None))
    return Review(
        result=_RESULTS.get(walk.seen.state, "unfinished"),
        moves=tuple(moves),
        waits=tuple(waits),
        wasted_clicks=walk.seen.clicks.wasted,
    )


class Walk:
    """Goes through a record once, and yields each reveal or chord that changed the board."""

    def __init__(self, record: Record, budget: Budget) -> None:
        self._record, self._budget = record, budget
        self._game = Game(record.settings, record.layout)
        self._safe: set[Cell] = set()  # more numbers never spoil a proof, so most moves are settled already

    @property
    def seen(self) -> Snapshot:
        return self._game.snapshot

    def __iter__(self) -> Iterator[Decision]:
        changed_ms = wait_ms = 0
        for step in self._record.steps(self._game):
            self._budget.check()
            if not step.changed_board:
                continue
            index, (at_ms, action), before, after = step
            thought_ms, changed_ms = after.time_ms - changed_ms, after.time_ms
            wait_ms = max(wait_ms, thought_ms)
            if isinstance(action, Undo):
                self._safe.clear()
                wait_ms = 0
            elif isinstance(action, Reveal | Chord):
                judgement = self._judge(before, action)
                judgement = replace(judgement, event=index, at_ms=at_ms, thought_ms=thought_ms)
                yield Decision(judgement, before, wait_ms)
                wait_ms = 0

    def _judge(self, before: Snapshot, move: Reveal | Chord) -> Judgement:
        if before.state == "ready":
            return judge(before, move, first_click=first_click_of(self._record))
        cells = targets(before, move)
        for reach in _REACHES:
            is_small = before.grid.area <= (_REACHES_ACROSS * reach) ** 2
            if not is_small and not self._safe.issuperset(cells):
                self._safe |= safe_near(before, move.cell, reach, self._budget.copy())
        if self._safe.issuperset(cells):
            return riskless(move)
        analysis = analyse(before.position, budget=self._budget.copy())
        self._safe.update(analysis.safe)
        judgement = weigh_up(move, cells, analysis, self._budget)
        return as_ruled(judgement, before, self._record.settings, self._budget)
