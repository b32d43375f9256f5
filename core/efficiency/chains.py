"""Chords that touch, or border one opening, form a chain, and a whole chain needs only one reveal.

Here a set of candidates is a mask, with a bit for each turn of the sweep. A chain is known by its reach: the
undecided candidates that would join it.
"""

Chains = tuple[int, ...]  # the reach of each unfinished chain, sorted


class MostJoins(dict[int, int]):
    """For a reach, a limit on the separate chains that later chords can bring to it. Each saves a reveal.

    Candidates that are all joined to each other can be in only one chain, so it counts such groups.
    """

    def __init__(self, joined: list[int]) -> None:
        super().__init__({0: 0})
        self._joined = joined

    def __missing__(self, reach: int) -> int:
        groups, left = 0, reach
        while left not in self:
            groups += 1
            fitting = left
            while fitting:
                turn = fitting.bit_length() - 1
                left ^= 1 << turn
                fitting &= self._joined[turn]
        self[reach] = groups = groups + self[left]
        return groups
