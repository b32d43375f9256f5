"""Choosing the chords: decide one candidate after another, and keep each partial plan that might be best.

A plan's score is its clicks, against revealing each unit, and below them a bit for each turn at which it
chords. So `min` picks the cheaper plan, and the winner carries its own chords.
"""

from collections import defaultdict
from heapq import nsmallest

from core.efficiency.candidates import Candidate
from core.efficiency.chains import Chains, MostJoins
from core.efficiency.dominance import Plans, drop_beaten
from core.efficiency.turns import Turn, turns_of
from core.efficiency.watching import watched
from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.planes import indices

# Comparing plans is most of the work, so it waits until they have multiplied.
_GROWTH_ALLOWED = 1.6
_PLANS_ALLOWED = 30
_MOST_PLANS = 12_000  # comparing them takes memory as the square of their number


def sweep(order: list[Candidate], budget: Budget, keep: int | None = None) -> list[int]:
    """Return the places of the best chords, or raise `OutOfBudget`.

    With `keep`, only that many of the most promising plans go on, so the choice is good but not proven.
    """
    turns = turns_of(order, budget.check)
    most_joins = MostJoins([turn.joined for turn in turns])
    shift = len(turns)
    plans: Plans = {(): {0: 0}}
    fewest_plans = 1
    for index, turn in enumerate(turns):
        plans = _decide(plans, turn, 1 << index, shift, most_joins, budget)
        count = _count(plans)
        if count > _MOST_PLANS:
            raise OutOfBudget
        if count > _GROWTH_ALLOWED * fewest_plans + _PLANS_ALLOWED:
            plans = drop_beaten(plans, turn.live_lones, shift, most_joins, budget)
            if keep and _count(plans) > keep:
                plans = _most_promising(plans, keep, turn.live_lones, shift, most_joins, budget)
            fewest_plans = _count(plans)
        fewest_plans = min(fewest_plans, count)
    chosen = plans[()][0] % (1 << shift)  # no chain is unfinished and no slot is held, so one plan is left
    return [order[index].place for index in indices(chosen)]


def _count(plans: Plans) -> int:
    return sum(map(len, plans.values()))


def _decide(plans: Plans, turn: Turn, own: int, shift: int, most_joins: MostJoins, budget: Budget) -> Plans:
    """Carry each plan past one turn: without its chord, and with it wherever that can pay."""
    slots, live, touching = turn.mines | turn.lones, ~turn.ending, turn.touching
    effects = _Effects(turn, own, shift)
    after: Plans = defaultdict(dict)
    budget.spend((4 * len(plans) + _count(plans)) * (1 + shift // 1000))
    for chains, group in watched(plans.items(), budget.check):
        apart, going_on, reached = [], [], 0
        price = 2  # the chord and a reveal, less the reveal of each chain that it joins
        for reach in chains + turn.openings:
            if not reach & own:
                apart.append(reach)
                continue
            price -= 1
            if rest := reach ^ own:
                going_on.append(rest)
                reached |= rest

        skipped = after[tuple(sorted(apart + going_on) if going_on else apart)]
        if skipped or turn.ending:
            for spent, score in group.items():
                spent &= live
                if spent not in skipped or score < skipped[spent]:
                    skipped[spent] = score
        else:
            skipped.update(group)

        needed = price - most_joins[touching & ~reached]
        if reach := reached | touching:
            apart.append(reach)
        chorded: dict[int, int] | None = None
        cost = price << shift
        for spent, score in group.items():
            worth, change = effects[spent & slots]
            if worth > needed:
                if chorded is None:  # a group must not be left empty
                    chorded = after[tuple(sorted(apart))]
                score += change + cost
                spent = (spent | slots) & live
                if spent not in chorded or score < chorded[spent]:
                    chorded[spent] = score
    return after


class _Effects(dict[int, tuple[int, int]]):
    """For the slots that a plan has spent: the most that this chord can be worth, and its change of score.

    A flag that a later chord could share is not held against its worth.
    """

    def __init__(self, turn: Turn, own: int, shift: int) -> None:
        self._turn, self._own, self._shift = turn, own, shift

    def __missing__(self, spent: int) -> tuple[int, int]:
        flags, gained = self._turn.mines & ~spent, (self._turn.lones & ~spent).bit_count()
        worth = gained - (flags & self._turn.ending).bit_count()
        self[spent] = effect = worth, ((flags.bit_count() - gained) << self._shift) + self._own
        return effect


def _most_promising(
    plans: Plans, keep: int, lone_slots: int, shift: int, most_joins: MostJoins, budget: Budget
) -> Plans:
    """Rank the plans as if half of all that they may yet save will be saved."""
    ranked: list[tuple[int, Chains, int]] = []
    for chains, group in plans.items():
        budget.spend(2 + len(group))
        joins = sum(most_joins[reach] for reach in chains)
        for spent, score in group.items():
            ranked.append((2 * (score >> shift) - joins - (spent ^ lone_slots).bit_count(), chains, spent))
    kept: Plans = defaultdict(dict)
    for _, chains, spent in nsmallest(keep, ranked):
        kept[chains][spent] = plans[chains][spent]
    return kept
