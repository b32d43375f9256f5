"""Searches for one puzzle by simulated annealing: small changes to the mines and to the open cells."""

from math import exp
from typing import NamedTuple

from core.dealing.rng import Rng
from tests.puzzles.solving import (
    CHAIN,
    MINE_COUNT,
    ONE_NUMBER,
    ONE_TWO_ONE,
    ONE_TWO_TWO_ONE,
    Draft,
    flooded,
    indices,
    neighbours,
    solve,
)

# `*` is a mine, `o` is open and `.` is safe. Chance alone seldom makes these shapes.
_SHAPES = {
    ONE_TWO_ONE: (".*.*.", "ooooo", "ooooo"),
    ONE_TWO_TWO_ONE: ("..**..", "oooooo", "oooooo"),
}
_MOST_GIVEN = 0.5  # of all cells
_HOTTEST = 1.6
_COLDEST = 0.4
_PATIENCE = 3  # a search that has not met its brief goes on for so many times its tries
_LONGEST_IDLE_RUN = 7  # cells


class Brief(NamedTuple):
    """What a puzzle should be like."""

    chapter: int
    rows: int
    columns: int
    density: float
    uses: int  # of the chapter's idea
    tries: int
    chains: int = 0  # in a puzzle on the mine count
    longest_chain: int = 0


def search(brief, seed):
    """Return the drafts that meet the brief and were the best of their time, the best first."""
    rng = Rng(seed)
    area = brief.rows * brief.columns
    order = list(rng.shuffled_range(area))
    mines = sum(1 << index for index in order[: round(area * brief.density)])
    given = sum(1 << index for index in order[-area // 4 :])
    draft = flooded(Draft(brief.rows, brief.columns, mines, given))
    solution = solve(draft, brief.chapter, brief.longest_chain)
    score = _score(draft, solution, brief)
    best = []
    for done in range(_PATIENCE * brief.tries):
        if best and done > brief.tries:
            break
        changed = flooded(_changed(draft, _weak_spot(solution, brief), brief, rng))
        if changed == draft:
            continue
        new_solution = solve(changed, brief.chapter, brief.longest_chain)
        new_score = _score(changed, new_solution, brief)
        temperature = _COLDEST + (_HOTTEST - _COLDEST) * max(1 - done / brief.tries, 0)
        if new_score >= score or rng.below(10**6) < 10**6 * exp((new_score - score) / temperature):
            draft = changed
            solution = new_solution
            score = new_score
            if _meets(solution, brief) and (not best or score > best[-1][0]):
                best.append((score, draft))
    return [draft for _, draft in reversed(best)]


def _meets(solution, brief):
    if solution.left or uses_of_idea(solution, brief.chapter) < brief.uses:
        return False
    chains = sum(step.chapter == CHAIN for step in solution.steps)
    has_few_idle_clicks = brief.chapter == ONE_NUMBER or max(solution.idle_runs) <= _LONGEST_IDLE_RUN
    return chains >= brief.chains and has_few_idle_clicks


def uses_of_idea(solution, chapter):
    """Return how often the solution uses the chapter's idea. Seeing that no mine is left does not count."""
    if chapter == ONE_NUMBER:
        return solution.waves
    return sum(step.chapter == chapter and step.numbers > 0 and step.is_needed for step in solution.steps)


def _score(draft, solution, brief):
    area = draft.rows * draft.columns
    uses = uses_of_idea(solution, brief.chapter)
    score = (25 if brief.chapter == MINE_COUNT else 12) * min(uses, brief.uses) - 3 * max(
        uses - brief.uses, 0
    )
    score -= 2 * abs(draft.mines.bit_count() - area * brief.density)
    score -= 2 * max(draft.given.bit_count() - area * _MOST_GIVEN, 0)
    if solution.left:
        score -= 10 + 2 * solution.left.bit_count()
    if brief.chapter == ONE_NUMBER:
        return score - 0.2 * draft.given.bit_count()
    chains = sorted((step.numbers for step in solution.steps if step.chapter == CHAIN), reverse=True)
    if brief.chapter == MINE_COUNT:
        score += 8 * min(len(chains), brief.chains)
        score += sum(2 * step.numbers for step in solution.steps if step.chapter == MINE_COUNT)
    if brief.chapter >= CHAIN:
        score += 2 * sum(size - 3 for size in chains[: brief.chains or brief.uses])
    score += min(len(solution.steps) - uses, (brief.uses + brief.chains) // 2)  # revision of earlier ideas
    return score - sum(0.15 * run + 0.6 * max(run - 4, 0) for run in solution.idle_runs)


def _weak_spot(solution, brief):
    """Return the cells that most need a change: those not reached, or the last ones if they need no count."""
    if solution.left or brief.chapter != MINE_COUNT or uses_of_idea(solution, MINE_COUNT) >= brief.uses:
        return solution.left
    return sum(step.settled for step in solution.steps[-3:])


def _changed(draft, weak_spot, brief, rng):
    """Return the draft with one small change, most often at the weak spot."""
    around = neighbours(draft.rows, draft.columns)
    index = rng.below(len(around))
    if weak_spot and rng.below(3):
        index = _pick(weak_spot, rng)
        if rng.below(2):
            index = _pick(around[index], rng)
    cell = 1 << index
    kind = rng.below(20)
    if kind == 0 and brief.chapter in _SHAPES:
        return _with_shape(draft, _SHAPES[brief.chapter], rng)
    if kind < 4:
        return draft._replace(mines=draft.mines ^ cell)
    if draft.mines & cell:
        return draft._replace(mines=draft.mines ^ cell | 1 << _pick(around[index], rng))
    if kind < 8:
        return draft._replace(given=draft.given ^ cell ^ 1 << _pick(around[index], rng))
    return draft._replace(given=draft.given ^ cell)


def _with_shape(draft, shape, rng):
    """Return the draft with the shape stamped on it somewhere. What falls off the board is left out."""
    if rng.below(2):
        shape = shape[::-1]
    if rng.below(2):
        shape = list(zip(*shape, strict=True))
    top = rng.below(draft.rows - len(shape) + 3) - 1
    left = rng.below(draft.columns - len(shape[0]) + 3) - 1
    mines = draft.mines
    given = draft.given
    for row, line in enumerate(shape, top):
        for column, symbol in enumerate(line, left):
            if 0 <= row < draft.rows and 0 <= column < draft.columns:
                cell = 1 << (row * draft.columns + column)
                mines = mines | cell if symbol == "*" else mines & ~cell
                given = given | cell if symbol == "o" else given & ~cell
    return draft._replace(mines=mines, given=given)


def _pick(mask, rng):
    choices = indices(mask)
    return choices[rng.below(len(choices))]
