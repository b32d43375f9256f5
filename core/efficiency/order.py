"""The order in which the sweep decides the candidates. Any order is correct, but a good one is far quicker.

A link is a group of candidates that have something in common. It is open while only some of them are decided,
and the plans to keep multiply with each open link. So the order grows by whichever candidate opens least.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import cos, inf, sin
from typing import NamedTuple

from core.efficiency.board import Board
from core.efficiency.candidates import Candidate
from core.solver.budget import Budget

_TOO_FEW_TO_MATTER = 8
_UNIT_WEIGHT = 1.0  # of a mine or a lone number
_OPENING_WEIGHT = 1.5
_TOUCH_WEIGHT = 0.5
_GROWTH = 1.3  # of the plans, for each unit of open weight
_WIDEST = 500  # beyond any width that can be proven, and short of overflowing a float
# A slight pull across the board keeps the front straight. Each try pulls another way, or harder.
_TURN = 2.39996  # radians: the golden angle, which never repeats a direction
_STRENGTHS = (0.3, 0.15, 0.3, 0.6, 0.08)
_FIRST_PULLS = ((0.3, 0.02), (-0.3, 0.02), (0.3, -0.02), (-0.3, -0.02))
_MOST_TRIES = 200
_WORK_WORTH_A_TRY = 15_000
_HOPELESS_WORK = 10**9


class _Link(NamedTuple):
    members: tuple[int, ...]  # indices into the part
    weight: float


def sweep_order(part: list[Candidate], board: Board, budget: Budget) -> list[Candidate]:
    """Try orders for as long as that may pay, and return the one that promises the least work."""
    if len(part) < _TOO_FEW_TO_MATTER:
        return part
    links = _links_in(part, budget)
    cells = [board.cell(candidate.place) for candidate in part]
    if board.grid.rows <= board.grid.columns:
        spots = [(cell.column, cell.row) for cell in cells]
    else:
        spots = [(cell.row, cell.column) for cell in cells]
    least_work, order = inf, list[int]()
    left_for_the_sweep = budget.left * 9 // 10
    for tried, (along, across) in enumerate(_pulls()):
        may_pay = tried * _WORK_WORTH_A_TRY < least_work < _HOPELESS_WORK and budget.left > left_for_the_sweep
        if tried >= len(_FIRST_PULLS) and not may_pay:
            break
        pull = [along * x + across * y for x, y in spots]
        if grown := _grow(links, pull, least_work, budget):
            least_work, order = min((least_work, order), grown)
    return [part[index] for index in order]


def _pulls() -> Iterator[tuple[float, float]]:
    """Yield a pull from each corner, and then slanting ones. Rounding makes them alike on every machine."""
    yield from _FIRST_PULLS
    for index in range(1, _MOST_TRIES):
        strength = _STRENGTHS[index % len(_STRENGTHS)]
        yield round(strength * cos(index * _TURN), 3), round(strength * sin(index * _TURN), 3)


def _links_in(part: list[Candidate], budget: Budget) -> list[_Link]:
    groups: dict[tuple[int, float], list[int]] = defaultdict(list)
    for index, candidate in enumerate(part):
        budget.spend(8)
        for place in candidate.mines | candidate.lones:
            groups[place, _UNIT_WEIGHT].append(index)
        for place in candidate.openings:
            groups[place, _OPENING_WEIGHT].append(index)
        for place in candidate.neighbours | {candidate.place}:
            groups[place, _TOUCH_WEIGHT].append(index)
    weights: dict[tuple[int, ...], float] = defaultdict(float)
    for (_, weight), members in groups.items():
        if len(members) > 1:
            weights[tuple(members)] += weight
    return [_Link(*link) for link in weights.items()]


def _grow(
    links: list[_Link], pull: list[float], most_work: float, budget: Budget
) -> tuple[float, list[int]] | None:
    """Return an estimate of the sweep's work, and the order, or None as soon as it passes `most_work`.

    A candidate's price is the weight of the links that it would open, less its share in closing open ones.
    """
    prices = list(pull)
    links_of: list[list[int]] = [[] for _ in pull]
    for number, (members, weight) in enumerate(links):
        for index in members:
            links_of[index].append(number)
            prices[index] += weight
    waiting = [list(link.members) for link in links]
    undecided, front = set(range(len(pull))), set[int]()
    order = []
    work = width = 0.0
    while undecided:
        chosen = min(front or undecided, key=prices.__getitem__)
        front.discard(chosen)
        undecided.remove(chosen)
        order.append(chosen)
        touched = 0
        for number in links_of[chosen]:
            members, weight = links[number]
            others = waiting[number]
            others.remove(chosen)
            if not (left := len(others)):
                width -= weight
                continue
            if left == len(members) - 1:
                width += weight
                discount = weight + weight / left
                front.update(others)
            else:
                discount = weight / left - weight / (left + 1)
            touched += len(members)
            for index in others:
                prices[index] -= discount
        work += _GROWTH ** min(width, _WIDEST)
        budget.spend(4 + (touched + len(front)) // 12)
        if work > most_work:
            return None
    return work, order
