"""Drills from a player's own game: where they went wrong, and where they were slow."""

from collections import deque
from heapq import nlargest
from statistics import median

from core.drills.crop import crop
from core.drills.drill import Drill, Source
from core.judgement import Verdict, proof_of_best, proof_of_blunder
from core.record import Record
from core.review import Decision, Walk
from core.solver.budget import Budget

_MOST_MISTAKES, _MOST_SLOW_SPOTS = 3, 2  # from one game
_SLOW_MS = 3000
_SLOW_FACTOR = 4  # times the player's usual pause in that game


def drills_in(record: Record, budget: Budget) -> list[Drill]:
    """A poor guess gives none, since it has no provable answer to ask for."""
    mistakes: deque[Decision] = deque(maxlen=_MOST_MISTAKES)  # the last is the one that lost the game
    slowest: list[Decision] = []
    pauses = []
    for decision in Walk(record, budget):
        verdict = decision.judgement.verdict
        if verdict in (Verdict.BLUNDER, Verdict.NEEDLESS_GUESS):
            mistakes.append(decision)
        elif verdict is Verdict.SAFE:
            pauses.append(decision.pause_ms)
            slowest = nlargest(_MOST_SLOW_SPOTS, [*slowest, decision], key=lambda each: each.pause_ms)
    slow_ms = max(_SLOW_MS, _SLOW_FACTOR * median(pauses or [0]))
    drills = [_drill(record, each, "slow spot", budget) for each in slowest if each.pause_ms >= slow_ms]
    drills += [_drill(record, each, "mistake", budget) for each in mistakes]
    return list(filter(None, drills))


def _drill(record: Record, decision: Decision, source: Source, budget: Budget) -> Drill | None:
    judgement, before, _ = decision
    layout = record.layout or record.play().layout
    for find_proof in (proof_of_blunder, proof_of_best):
        proof = find_proof(judgement, before, budget)
        if proof and layout and (drill := crop(before.position, layout, proof, source, budget)):
            return drill
    return None
