"""The order in which the sweep decides the candidates. Any order is correct, but a good one is far quicker.

A link is a group of candidates that have something in common. It is open while only some of them are decided,
and the plans to keep multiply with each open link. So the order grows by whichever candidate opens least.
"""

from collections import defaultdict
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
# A slight pull along the board keeps the front straight. There is one from each corner.
_PULLS = ((0.3, 0.02), (-0.3, 0.02), (0.3, -0.02), (-0.3, -0.02))


class _Link(NamedTuple):
    members: tuple[int, ...]  # indices into the part
    weight: float


def sweep_order(part: list[Candidate], board: Board, budget: Budget) -> list[Candidate]:
    """Try an order from each corner, and return the one that promises the least work."""
    if len(part) < _TOO_FEW_TO_MATTER:
        return part
    links = _links_in(part, budget)
    cells = [board.cell(candidate.place) for candidate in part]
    if board.grid.rows <= board.grid.columns:
        spots = [(cell.column, cell.row) for cell in cells]
    else:
        spots = [(cell.row, cell.column) for cell in cells]
    pulls = ([along * x + across * y for x, y in spots] for along, across in _PULLS)
    _, order = min(_grow(links, pull, budget) for pull in pulls)
    return [part[index] for index in order]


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


def _grow(links: list[_Link], pull: list[float], budget: Budget) -> tuple[float, list[int]]:
    """Return an estimate of the sweep's work, and the order.

    A candidate's price is the weight of the links that it would open, less its share in closing open ones.
    """
    prices = list(pull)
    links_of: list[list[int]] = [[] for _ in pull]
    for number, (members, weight) in enumerate(links):
        for index in members:
            links_of[index].append(number)
            prices[index] += weight
    waiting = [len(link.members) for link in links]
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
            waiting[number] = left = waiting[number] - 1
            if not left:
                width -= weight
                continue
            if left == len(members) - 1:
                width += weight
                discount = weight + weight / left
            else:
                discount = weight / left - weight / (left + 1)
            touched += len(members)
            for index in members:
                if index in undecided:
                    prices[index] -= discount
                    front.add(index)
        work += _GROWTH ** min(width, _WIDEST)
        budget.spend(4 + (touched + len(front)) // 12)
    return work, order
