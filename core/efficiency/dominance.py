"""The sweep's partial plans, and the pruning of each one that a rival dominates.

A rival dominates a plan if it is as cheap, even after paying for every way in which it is worse off.

One plan is compared with all its rivals at once: a big integer holds a byte for each rival, called its lane.
A lane starts at 128 plus the rival's lead in clicks, and loses what the rival might have to pay later. If its
top bit is still set, the rival is sure to do as well. For example, two rivals lead by 2 and by 0, and each
may have to pay 1. Their lanes end as 129 and 127, so `lanes & 0x8080` keeps only the first.
"""

from core.budget import Budget
from core.errors import cancellable

# Chords that touch, or border one opening, form a chain, and a whole chain needs only one reveal. A chain is
# identified by its reach: the undecided candidates that would join it, with a bit for each one's turn.
Chains = tuple[int, ...]  # the reach of each unfinished chain, sorted

# The best score, for each set of unfinished chains and each mask of spent slots. A slot is spent once its
# mine is flagged or its lone number solved. `sweep` explains scores and slots.
PartialPlans = dict[Chains, dict[int, int]]

_TOP_BIT = 128  # of a lane
_MAX_CACHED = 3000  # each entry takes a byte for every plan


class JoinLimits(dict[int, int]):
    """A cache from a chain's reach to an upper bound on the separate chains that can yet join it.

    Each join saves a reveal. Candidates that are all joined to each other can be in only one chain, so the
    bound is a greedy count of such groups. `joined` has for each turn the mask of the turns joined to it.

    >>> JoinLimits(joined=[0b010, 0b001, 0b000])[0b111]  # turns 0 and 1 touch, and turn 2 is apart
    2
    """

    def __init__(self, joined: list[int]) -> None:
        super().__init__({0: 0})
        self._joined = joined

    def __missing__(self, reach: int) -> int:
        groups = 0
        remaining = reach
        while remaining not in self:
            groups += 1
            joined_to_all = remaining
            while joined_to_all:
                turn = joined_to_all.bit_length() - 1
                remaining ^= 1 << turn
                joined_to_all &= self._joined[turn]
        groups += self[remaining]
        self[reach] = groups
        return groups


def drop_dominated(
    plans: PartialPlans, lone_slots: int, shift: int, join_limits: JoinLimits, budget: Budget
) -> PartialPlans:
    """Return the plans that no rival dominates. A score shifted right by `shift` is its clicks."""
    clicks = [score >> shift for group in plans.values() for score in group.values()]
    assets = [spent ^ lone_slots for group in plans.values() for spent in group]
    count = len(clicks)
    fewest = min(clicks)
    max_lead = max(clicks) - fewest
    slots = max(assets).bit_length()
    max_debt = max(len(chains) + sum(map(join_limits.__getitem__, chains)) for chains in plans)
    if max_lead + slots + max_debt >= _TOP_BIT:
        return plans  # a lane would overflow, which takes a front too wide to prove anything
    ones = int.from_bytes(b"\1" * count)  # 1 in every lane
    behind = int.from_bytes(bytes([each - fewest for each in clicks]), "little")
    # Item `extra` has every rival's lead over a plan with `fewest + extra` clicks.
    leads = [(_TOP_BIT + extra) * ones - behind for extra in range(max_lead + 1)]
    missing_assets = _MissingAssets(assets, slots, ones)
    chain_debts = _ChainDebts(plans, ones, join_limits, budget)
    rivals = _TOP_BIT * ones  # the plans that have not been dropped
    lane = 0
    own_bit = _TOP_BIT
    kept: PartialPlans = {}
    for chains, group in plans.items():
        budget.spend((len(group) + 2 * len(chains)) * (600 + count) // 400)
        debts = chain_debts.against(chains)
        survivors = {}
        for spent, score in group.items():
            as_good = (leads[clicks[lane] - fewest] - debts - missing_assets[assets[lane]]) & rivals
            if as_good == own_bit:  # every plan is as good as itself
                survivors[spent] = score
            else:
                rivals ^= own_bit
            own_bit <<= 8
            lane += 1
        if survivors:
            kept[chains] = survivors
    return kept


class _MissingAssets(dict[int, int]):
    """A cache from a mask of assets to lanes that say how many of them each rival lacks.

    An asset is a flag already planted, or a lone number still to be gained. Each is worth a click at most.
    The lanes for each single asset are made first, and those for any other mask are their sum.

    >>> list(_MissingAssets([0b11, 0b01, 0b00], slots=2, ones=0x010101)[0b11].to_bytes(3, "little"))
    [0, 1, 2]
    """

    def __init__(self, assets: list[int], slots: int, ones: int) -> None:
        super().__init__({0: 0})
        for first_slot in range(0, slots, 8):
            eight_slots = bytes([(mask >> first_slot) & 255 for mask in assets])
            lacked = ~int.from_bytes(eight_slots, "little")
            for bit in range(8):
                self[1 << (first_slot + bit)] = (lacked >> bit) & ones

    def __missing__(self, mask: int) -> int:
        lowest_bit = mask & -mask
        # Splitting the mask after its first byte lets many masks share each half's sum.
        part = mask & 255 if mask > 255 and lowest_bit <= 255 else lowest_bit
        lanes = self[part] + self[mask ^ part]
        if len(self) < _MAX_CACHED:
            self[mask] = lanes
        return lanes


class _ChainDebts:
    """The clicks that each rival may have to pay for having other chains than a given plan.

    Each chain of the plan is matched with the rival's chain that covers it best, its host. The rival owes the
    joins that the host cannot reach, and one more for each further chain that shares a host.
    """

    def __init__(self, plans: PartialPlans, ones: int, join_limits: JoinLimits, budget: Budget) -> None:
        self._lanes: dict[Chains, int] = {}  # 1 in the lane of each plan with just these chains
        holders: dict[int, int] = {}  # for each reach, 1 in the lane of each plan with such a chain
        count = 0
        for chains, group in cancellable(plans.items(), budget.check):
            lanes = int.from_bytes(b"\1" * len(group)) << (8 * count)
            self._lanes[chains] = lanes
            count += len(group)
            for reach in chains:
                holders[reach] = holders.get(reach, 0) | lanes
        hosts_of: dict[int, dict[int, int]] = {}
        self._missed_joins: dict[int, int] = {}
        for reach in holders:
            budget.spend(len(holders) * (2000 + count) // 5000 + 3)
            hosts_of[reach], self._missed_joins[reach] = _choose_hosts(reach, holders, ones, join_limits)
        self._shared_hosts = _SharedHosts(hosts_of)

    def against(self, chains: Chains) -> int:
        """Return lanes with each rival's debt to a plan that has these chains."""
        debts = 0
        shared_hosts = self._shared_hosts
        for index, reach in enumerate(chains):
            debts += self._missed_joins[reach]
            shared = 0
            for earlier in chains[:index]:
                shared |= shared_hosts[earlier, reach]
            if shared:
                debts += shared ^ (shared & self._lanes[chains])  # a rival with the same chains owes nothing
        return debts


def _choose_hosts(
    reach: int, holders: dict[int, int], ones: int, join_limits: JoinLimits
) -> tuple[dict[int, int], int]:
    """Return for one chain the lanes in which each host is the best, and lanes with the missed joins."""
    all_joins = join_limits[reach]
    choices = [(join_limits[reach ^ common], host) for host in holders if (common := host & reach)]
    hosts = {}
    unhosted = ones
    missed = 0
    for joins, host in sorted(choices):
        if joins >= all_joins or not unhosted:
            break
        held = holders[host]
        lanes = held & unhosted
        if lanes:
            # Most hosts keep all their lanes, and sharing that integer saves most of the memory.
            hosts[host] = held if lanes == held else lanes
            unhosted ^= lanes
            if joins:
                missed += joins * lanes
    return hosts, missed + all_joins * unhosted


class _SharedHosts(dict[tuple[int, int], int]):
    """A cache from two chains' reaches to a 1 in the lane of each rival in which they have the same host."""

    def __init__(self, hosts_of: dict[int, dict[int, int]]) -> None:
        self._hosts_of = hosts_of

    def __missing__(self, reaches: tuple[int, int]) -> int:
        first, second = reaches
        second_hosts = self._hosts_of[second]
        lanes = 0
        for host, hosted in self._hosts_of[first].items():
            if host in second_hosts:
                lanes |= hosted & second_hosts[host]
        if len(self) < _MAX_CACHED:
            self[reaches] = lanes
        return lanes
