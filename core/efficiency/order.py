"""The order in which the sweep decides the candidates. Any order is correct, but a good one is far quicker.

A link is a group of candidates that have something in common. It is open while only some of them are decided,
and the plans to keep multiply with each open link. So the order grows by whichever candidate opens least.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import cos, inf, sin
from typing import NamedTuple

from core.budget import Budget
from core.efficiency.board import FlatBoard
from core.efficiency.candidates import Candidate

_TOO_FEW_TO_MATTER = 8  # candidates, below which any order is quick
_UNIT_WEIGHT = 1.0  # of a mine or a lone number
_OPENING_WEIGHT = 1.5
_TOUCH_WEIGHT = 0.5
_GROWTH = 1.3  # of the plans, for each unit of open weight
_MAX_WIDTH = 500  # beyond any width that can be proven, and short of overflowing a float
# A slight pull across the board keeps the front straight. Each try pulls another way, or harder.
_GOLDEN_ANGLE = 2.39996  # radians: turning by it never repeats a direction
_STRENGTHS = (0.3, 0.15, 0.3, 0.6, 0.08)
_FIRST_PULLS = ((0.3, 0.02), (-0.3, 0.02), (0.3, -0.02), (-0.3, -0.02))
_MAX_TRIES = 200
_WORK_WORTH_A_TRY = 15_000  # each so much estimated work pays for trying one more order
_HOPELESS_WORK = 10**9  # past this, no order would let the sweep finish


class _Link(NamedTuple):
    """Candidates that share a mine, a lone number or an opening, or that touch one number."""

    members: tuple[int, ...]  # indices into the part
    weight: float  # how much it multiplies the plans while it is open


def sweep_order(part: list[Candidate], board: FlatBoard, budget: Budget) -> list[Candidate]:
    """Return the candidates in the order that promises the least work, of as many as are worth trying."""
    if len(part) < _TOO_FEW_TO_MATTER:
        return part
    links = _links_in(part, budget)
    cells = [board.cell(candidate.index) for candidate in part]
    # Each point is (along, across) the board's longer side.
    if board.grid.rows <= board.grid.columns:
        points = [(cell.column, cell.row) for cell in cells]
    else:
        points = [(cell.row, cell.column) for cell in cells]
    least_work = inf
    order: list[int] = []
    left_for_the_sweep = budget.left * 9 // 10
    for tried, (along, across) in enumerate(_pulls()):
        may_pay = tried * _WORK_WORTH_A_TRY < least_work < _HOPELESS_WORK and budget.left > left_for_the_sweep
        if tried >= len(_FIRST_PULLS) and not may_pay:
            break
        pull = [along * x + across * y for x, y in points]
        attempt = _greedy_order(links, pull, least_work, budget)
        if attempt:
            least_work, order = min((least_work, order), attempt)
    return [part[index] for index in order]


def _pulls() -> Iterator[tuple[float, float]]:
    """Yield (along, across) weights that bias an order: one from each corner, and then slanting ones.

    Rounding makes them the same on every machine.
    """
    yield from _FIRST_PULLS
    for index in range(1, _MAX_TRIES):
        strength = _STRENGTHS[index % len(_STRENGTHS)]
        angle = index * _GOLDEN_ANGLE
        yield round(strength * cos(angle), 3), round(strength * sin(angle), 3)


def _links_in(part: list[Candidate], budget: Budget) -> list[_Link]:
    """Return the links among the candidates. Links with the same members merge, and their weights add."""
    groups: dict[tuple[int, float], list[int]] = defaultdict(list)
    for member, candidate in enumerate(part):
        budget.spend(8)
        for index in candidate.mines | candidate.lones:
            groups[index, _UNIT_WEIGHT].append(member)
        for index in candidate.openings:
            groups[index, _OPENING_WEIGHT].append(member)
        for index in candidate.neighbours | {candidate.index}:
            groups[index, _TOUCH_WEIGHT].append(member)
    weights: dict[tuple[int, ...], float] = defaultdict(float)
    for (_, weight), members in groups.items():
        if len(members) > 1:
            weights[tuple(members)] += weight
    return [_Link(*link) for link in weights.items()]


def _greedy_order(
    links: list[_Link], pull: list[float], max_work: float, budget: Budget
) -> tuple[float, list[int]] | None:
    """Return an estimate of the sweep's work, and the order, or None as soon as it passes `max_work`.

    The cheapest candidate on the front, which is those in an open link, always goes next. A candidate's price
    is its `pull`, plus the weight of the links that it would open, minus its share in closing open ones.
    """
    prices = list(pull)
    links_of: list[list[int]] = [[] for _ in pull]
    for number, (members, weight) in enumerate(links):
        for index in members:
            links_of[index].append(number)
            prices[index] += weight
    undecided_members = [list(link.members) for link in links]
    undecided = set(range(len(pull)))
    front: set[int] = set()
    order = []
    work = 0.0
    width = 0.0  # the weight of all the open links
    while undecided:
        chosen = min(front or undecided, key=prices.__getitem__)
        front.discard(chosen)
        undecided.remove(chosen)
        order.append(chosen)
        touched = 0
        for number in links_of[chosen]:
            members, weight = links[number]
            others = undecided_members[number]
            others.remove(chosen)
            left = len(others)
            if not left:  # the link closes
                width -= weight
                continue
            if left == len(members) - 1:  # the link opens
                width += weight
                discount = weight + weight / left
                front.update(others)
            else:
                discount = weight / left - weight / (left + 1)
            touched += len(members)
            for index in others:
                prices[index] -= discount
        work += _GROWTH ** min(width, _MAX_WIDTH)
        budget.spend(4 + (touched + len(front)) // 12)
        if work > max_work:
            return None
    return work, order
