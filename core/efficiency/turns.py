"""What the sweep needs to know at each candidate's turn, as masks."""

from collections import defaultdict
from typing import NamedTuple

from core.efficiency.candidates import Candidate
from core.efficiency.watching import watched
from core.errors import Watch


class Turn(NamedTuple):
    """A mine or lone number holds a slot, one bit, from the first turn that bears on it to the last."""

    mines: int  # slots
    lones: int  # slots
    ending: int  # the slots that no later turn needs
    live_lones: int  # the slots that hold lone numbers after this turn
    touching: int  # the later turns whose candidates touch this one
    openings: tuple[int, ...]  # the reach of each opening that no earlier turn borders
    joined: int  # every other turn whose candidate touches this one or shares an opening with it


def turns_of(order: list[Candidate], watch: Watch) -> list[Turn]:
    index_of = {candidate.place: index for index, candidate in enumerate(order)}
    last_turn: dict[int, int] = {}
    borders: dict[int, int] = defaultdict(int)
    for index, candidate in watched(enumerate(order), watch):
        last_turn.update(dict.fromkeys(candidate.mines | candidate.lones, index))
        for opening in candidate.openings:
            borders[opening] |= 1 << index
    slots: dict[int, int] = {}
    taken = live_lones = 0
    turns = []
    for index, candidate in watched(enumerate(order), watch):
        own, things = 1 << index, sorted(candidate.mines | candidate.lones)
        for thing in things:
            if thing not in slots:
                slots[thing] = lowest_free = ~taken & (taken + 1)
                taken |= lowest_free
        mines = sum(slots[mine] for mine in candidate.mines)
        lones = sum(slots[lone] for lone in candidate.lones)
        ending = sum(slots[thing] for thing in things if last_turn[thing] == index)
        taken ^= ending
        live_lones = (live_lones | lones) & ~ending
        joined = touching = sum(1 << index_of[place] for place in candidate.neighbours)
        reaches = [borders[opening] for opening in candidate.openings]
        for reach in reaches:
            joined |= reach ^ own
        new = tuple(reach for reach in reaches if not reach & (own - 1))
        turns.append(Turn(mines, lones, ending, live_lones, touching >> index << index, new, joined))
    return turns
