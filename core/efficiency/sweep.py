"""Chooses the chords by dynamic programming: decide one candidate a turn, keeping each plan that may be best.

A partial plan is stored as in `dominance.PartialPlans`. Its score is one integer: in the high bits its
clicks, minus those of revealing every unit, and in the low `shift` bits a 1 for each turn at which it chords.
So `min` picks the cheaper plan, and the winner carries its own chords. With 3 turns, `2 << 3 | 0b101` is a
plan that costs 2 clicks more, and chords at turns 0 and 2.
"""

from collections import defaultdict
from heapq import nsmallest
from typing import NamedTuple

from core.bitboard import indices
from core.budget import Budget, OutOfBudget
from core.efficiency.candidates import Candidate
from core.efficiency.dominance import Chains, JoinLimits, PartialPlans, drop_dominated
from core.errors import Watch, cancellable

# Comparing plans is most of the work, so it waits until they have multiplied.
_GROWTH_ALLOWED = 1.6
_PLANS_ALLOWED = 30
_MAX_PLANS = 12_000  # comparing them takes memory as the square of their number


class _Turn(NamedTuple):
    """What the sweep needs to decide one candidate, as bit masks of slots and of turns.

    A mine or lone number holds a slot, which is one bit, from the first turn that involves it to the last.
    """

    mines: int  # the slots of the mines that this chord needs flagged
    lones: int  # the slots of the lone numbers that it solves
    ending: int  # the slots that no later turn needs
    live_lones: int  # the slots that hold lone numbers after this turn
    touching: int  # the later turns whose candidates touch this one
    openings: tuple[int, ...]  # the reach of each opening that no earlier turn borders
    joined: int  # every other turn whose candidate touches this one or shares an opening with it


def best_chords(order: list[Candidate], budget: Budget, beam_width: int | None = None) -> list[int]:
    """Return the board indices of the candidates that a shortest plan chords, or raise `OutOfBudget`.

    With `beam_width`, only that many of the most promising plans go on, so the choice is good but not proven.
    """
    turns = _make_turns(order, budget.check)
    join_limits = JoinLimits([turn.joined for turn in turns])
    shift = len(turns)
    plans: PartialPlans = {(): {0: 0}}
    fewest_plans = 1  # since they were last compared
    for number, turn in enumerate(turns):
        plans = _extend_plans(plans, turn, 1 << number, shift, join_limits, budget)
        count = _count(plans)
        if count > _MAX_PLANS:
            raise OutOfBudget
        if count > _GROWTH_ALLOWED * fewest_plans + _PLANS_ALLOWED:
            plans = drop_dominated(plans, turn.live_lones, shift, join_limits, budget)
            if beam_width and _count(plans) > beam_width:
                plans = _most_promising(plans, beam_width, turn.live_lones, shift, join_limits, budget)
            fewest_plans = _count(plans)
        fewest_plans = min(fewest_plans, count)
    score = plans[()][0]  # no chain is unfinished and no slot is held, so one plan is left
    chorded_turns = score % (1 << shift)
    return [order[number].index for number in indices(chorded_turns)]


def _make_turns(order: list[Candidate], watch: Watch) -> list[_Turn]:
    """Return a turn for each candidate. Slots are used again once they are free, so the masks stay short."""
    turn_of = {candidate.index: number for number, candidate in enumerate(order)}
    last_turn: dict[int, int] = {}  # for each mine and lone number
    reach_of: dict[int, int] = defaultdict(int)  # for each opening, the turns that border it
    for number, candidate in cancellable(enumerate(order), watch):
        last_turn.update(dict.fromkeys(candidate.mines | candidate.lones, number))
        for opening in candidate.openings:
            reach_of[opening] |= 1 << number
    slots: dict[int, int] = {}
    taken = 0
    live_lones = 0
    turns = []
    for number, candidate in cancellable(enumerate(order), watch):
        cells = sorted(candidate.mines | candidate.lones)
        for cell in cells:
            if cell not in slots:
                slots[cell] = ~taken & (taken + 1)  # adding 1 carries to the lowest 0: 0b1011 gives 0b0100
                taken |= slots[cell]
        mines = sum(slots[mine] for mine in candidate.mines)
        lones = sum(slots[lone] for lone in candidate.lones)
        ending = sum(slots[cell] for cell in cells if last_turn[cell] == number)
        taken ^= ending
        live_lones = (live_lones | lones) & ~ending

        turn_bit = 1 << number
        earlier_turns = turn_bit - 1
        touching = sum(1 << turn_of[neighbour] for neighbour in candidate.neighbours)
        reaches = [reach_of[opening] for opening in candidate.openings]
        joined = touching
        for reach in reaches:
            joined |= reach ^ turn_bit
        new_openings = tuple(reach for reach in reaches if not reach & earlier_turns)
        turns.append(_Turn(mines, lones, ending, live_lones, touching & ~earlier_turns, new_openings, joined))
    return turns


def _count(plans: PartialPlans) -> int:
    return sum(map(len, plans.values()))


def _extend_plans(
    plans: PartialPlans, turn: _Turn, turn_bit: int, shift: int, join_limits: JoinLimits, budget: Budget
) -> PartialPlans:
    """Return the plans after one more turn: each without this chord, and also with it where that can pay."""
    slots = turn.mines | turn.lones
    live_slots = ~turn.ending
    touching = turn.touching
    effects = _ChordEffects(turn, turn_bit, shift)
    extended: PartialPlans = defaultdict(dict)
    budget.spend((4 * len(plans) + _count(plans)) * (1 + shift // 1000))
    for chains, group in cancellable(plans.items(), budget.check):
        apart = []  # the chains that do not reach this candidate
        reaching = []  # those that do, and reach later candidates too
        merged_reach = 0
        price = 2  # the chord and a reveal, minus the reveal of each chain that it joins
        for reach in chains + turn.openings:
            if not reach & turn_bit:
                apart.append(reach)
                continue
            price -= 1
            later_reach = reach ^ turn_bit
            if later_reach:
                reaching.append(later_reach)
                merged_reach |= later_reach

        # Without the chord, the chains stay separate. Of plans that now look the same, the cheapest is kept.
        skipped = extended[tuple(sorted(apart + reaching) if reaching else apart)]
        if skipped or turn.ending:
            for spent, score in group.items():
                spent &= live_slots
                if spent not in skipped or score < skipped[spent]:
                    skipped[spent] = score
        else:
            skipped.update(group)

        # With the chord, the chains that reach it become one.
        break_even = price - join_limits[touching & ~merged_reach]
        merged_reach |= touching
        if merged_reach:
            apart.append(merged_reach)
        chorded: dict[int, int] | None = None
        cost = price << shift
        for spent, score in group.items():
            worth, score_change = effects[spent & slots]
            if worth > break_even:
                if chorded is None:  # made only now, as a group must not be left empty
                    chorded = extended[tuple(sorted(apart))]
                score += score_change + cost
                spent = (spent | slots) & live_slots
                if spent not in chorded or score < chorded[spent]:
                    chorded[spent] = score
    return extended


class _ChordEffects(dict[int, tuple[int, int]]):
    """A cache from a plan's spent slots to the most that one chord can be worth, and its change of score.

    A flag that a later chord could share is not held against its worth.
    """

    def __init__(self, turn: _Turn, turn_bit: int, shift: int) -> None:
        self._turn = turn
        self._turn_bit = turn_bit
        self._shift = shift

    def __missing__(self, spent: int) -> tuple[int, int]:
        new_flags = self._turn.mines & ~spent
        solved = (self._turn.lones & ~spent).bit_count()
        worth = solved - (new_flags & self._turn.ending).bit_count()
        clicks = new_flags.bit_count() - solved
        effect = (worth, (clicks << self._shift) + self._turn_bit)
        self[spent] = effect
        return effect


def _most_promising(
    plans: PartialPlans, count: int, lone_slots: int, shift: int, join_limits: JoinLimits, budget: Budget
) -> PartialPlans:
    """Return the best `count` plans, ranked as if each will save half of the most that it still could."""
    ranked: list[tuple[int, Chains, int]] = []
    for chains, group in plans.items():
        budget.spend(2 + len(group))
        joins = sum(join_limits[reach] for reach in chains)
        for spent, score in group.items():
            clicks = score >> shift
            assets = (spent ^ lone_slots).bit_count()
            ranked.append((2 * clicks - joins - assets, chains, spent))
    kept: PartialPlans = defaultdict(dict)
    for _, chains, spent in nsmallest(count, ranked):
        kept[chains][spent] = plans[chains][spent]
    return kept
