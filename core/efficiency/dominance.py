"""Dropping each partial plan that another beats, even after paying for every way in which it is worse off.

One plan is compared with all the others at once: a big integer holds a byte for each rival, called its lane.
A lane starts at 128 plus the rival's lead in clicks, and loses what the rival might have to pay later. If its
top bit is still set, the rival is sure to do as well.
"""

from core.efficiency.chains import Chains, MostJoins
from core.efficiency.watching import watched
from core.solver.budget import Budget

# For each set of unfinished chains and each mask of spent slots, the best score: clicks, then chords as bits.
Plans = dict[Chains, dict[int, int]]

_LEVEL = 128
_MOST_SUMS_KEPT = 3000  # each takes a byte for every plan


def drop_beaten(plans: Plans, lone_slots: int, shift: int, most_joins: MostJoins, budget: Budget) -> Plans:
    """Return the plans that none beats. A score shifted right by `shift` is its clicks."""
    clicks = [score >> shift for group in plans.values() for score in group.values()]
    assets = [spent ^ lone_slots for group in plans.values() for spent in group]
    count, least = len(clicks), min(clicks)
    spread, slots = max(clicks) - least, max(assets).bit_length()
    most_debt = max(len(chains) + sum(map(most_joins.__getitem__, chains)) for chains in plans)
    if spread + slots + most_debt >= _LEVEL:
        return plans  # a lane would overflow, which takes a front too wide to prove anything
    ones = int.from_bytes(b"\1" * count)
    behind = int.from_bytes(bytes([each - least for each in clicks]), "little")
    leads = [(_LEVEL + extra) * ones - behind for extra in range(spread + 1)]
    lacking = _LackedAssets(assets, slots, ones)
    chain_debts = _ChainDebts(plans, ones, most_joins, budget)
    rivals, lane = _LEVEL * ones, 0
    own = _LEVEL
    kept: Plans = {}
    for chains, group in plans.items():
        budget.spend((len(group) + 2 * len(chains)) * (600 + count) // 400)
        debts = chain_debts.against(chains)
        survivors = {}
        for spent, score in group.items():
            as_good = (leads[clicks[lane] - least] - debts - lacking[assets[lane]]) & rivals
            if as_good == own:  # every plan is as good as itself
                survivors[spent] = score
            else:
                rivals ^= own
            own <<= 8
            lane += 1
        if survivors:
            kept[chains] = survivors
    return kept


class _LackedAssets(dict[int, int]):
    """For a mask of assets, how many of them each rival lacks.

    An asset is a flag already planted, or a lone number still to be gained. Each is worth a click at most.
    """

    def __init__(self, assets: list[int], slots: int, ones: int) -> None:
        super().__init__({0: 0})
        for low in range(0, slots, 8):
            lacked = ~int.from_bytes(bytes([mask >> low & 255 for mask in assets]), "little")
            for bit in range(8):
                self[1 << low + bit] = lacked >> bit & ones

    def __missing__(self, mask: int) -> int:
        lowest = mask & -mask
        # Splitting the mask in the middle lets many masks share each half's sum.
        part = mask & 255 if mask > 255 and lowest <= 255 else lowest
        lanes = self[part] + self[mask ^ part]
        if len(self) < _MOST_SUMS_KEPT:
            self[mask] = lanes
        return lanes


class _ChainDebts:
    """What each rival may have to pay for having other chains than a given plan.

    Each chain of the plan is matched with the rival's chain that covers it best, its host. The rival owes the
    joins that the host cannot reach, and one more for each further chain that shares a host.
    """

    def __init__(self, plans: Plans, ones: int, most_joins: MostJoins, budget: Budget) -> None:
        self._lanes: dict[Chains, int] = {}
        holders: dict[int, int] = {}
        start = 0
        for chains, group in watched(plans.items(), budget.check):
            self._lanes[chains] = lanes = int.from_bytes(b"\1" * len(group)) << 8 * start
            start += len(group)
            for reach in chains:
                holders[reach] = holders.get(reach, 0) | lanes
        hosts_of: dict[int, dict[int, int]] = {}  # for each reach, the lanes in which each host is its best
        self._missed: dict[int, int] = {}
        for reach in holders:
            budget.spend(len(holders) * (2000 + start) // 5000 + 3)
            whole = most_joins[reach]
            choices = [(most_joins[reach ^ common], host) for host in holders if (common := host & reach)]
            hosts, unhosted, missed = {}, ones, 0
            for joins, host in sorted(choices):
                if joins >= whole or not unhosted:
                    break
                held = holders[host]
                if lanes := held & unhosted:
                    # Most hosts keep all their lanes, and sharing that integer saves most of the memory.
                    hosts[host] = held if lanes == held else lanes
                    unhosted ^= lanes
                    if joins:
                        missed += joins * lanes
            hosts_of[reach] = hosts
            self._missed[reach] = missed + whole * unhosted
        self._sharing = _SharedHosts(hosts_of)

    def against(self, chains: Chains) -> int:
        debts, sharing = 0, self._sharing
        for index, reach in enumerate(chains):
            debts += self._missed[reach]
            shared = 0
            for earlier in chains[:index]:
                shared |= sharing[earlier, reach]
            if shared:
                debts += shared ^ (shared & self._lanes[chains])
        return debts


class _SharedHosts(dict[tuple[int, int], int]):
    """For two reaches, the rivals in which they have the same host."""

    def __init__(self, hosts_of: dict[int, dict[int, int]]) -> None:
        self._hosts_of = hosts_of

    def __missing__(self, reaches: tuple[int, int]) -> int:
        first, second = reaches
        lanes, others = 0, self._hosts_of[second]
        for host, hosted in self._hosts_of[first].items():
            if host in others:
                lanes |= hosted & others[host]
        if len(self) < _MOST_SUMS_KEPT:
            self[reaches] = lanes
        return lanes
