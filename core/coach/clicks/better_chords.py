"""The chords that were in view, and would have done the work of several of the player's clicks."""

from collections.abc import Iterator
from typing import NamedTuple

from core.coach.clicks.extra import ClickCause, ExtraClick
from core.coach.clicks.ledger import Ledger, Opener
from core.coach.clicks.sight import Sight
from core.grid import Cell
from core.layout import Layout
from core.moves import Reveal
from core.snapshot import Snapshot


class _Offer(NamedTuple):
    saved: int
    number: Cell
    mines: list[Cell]
    replaced: list[Opener]


class BetterChords:
    """Each chord that it finds is entered in the ledger as if it had been played, so no click is saved twice.

    The layout only spares the solver the chords that would not pay: `Sight` has the last word.
    """

    def __init__(self, ledger: Ledger, layout: Layout, sight: Sight) -> None:
        self._ledger, self._layout, self._sight = ledger, layout, sight
        self._opener_of = {cell: opener for opener in ledger.openers.values() for cell in opener.left}
        self._spare_flags = {cell for cell in ledger.right_clicks if not ledger.uses[cell]}  # paid for anyway

    def __iter__(self) -> Iterator[ExtraClick]:
        """The chords that pay come first. Then one that breaks even may leave a flag for the next to use."""
        yield from self._chords(least_saved=1)
        for extra in self._chords(least_saved=0):
            if extra.clicks:
                yield extra._replace(cause=ClickCause.SHARED_FLAG)

    def _chords(self, least_saved: int) -> Iterator[ExtraClick]:
        for step in self._sight.steps():
            opener = self._ledger.openers.get(step.place)
            if opener is None or not opener.left:
                continue
            offers = [offer for offer in self._offers(opener, step.before) if offer.saved >= least_saved]
            for offer in sorted(offers, key=lambda offer: -offer.saved):
                if better := self._sight.chord(step.before, offer.number, offer.mines):
                    self._take(offer)
                    extra = opener.made.extra(_cause(offer, needs_flags=len(better) > 1))
                    yield extra._replace(clicks=offer.saved, better=better)
                    break

    def _offers(self, opener: Opener, seen: Snapshot) -> Iterator[_Offer]:
        """Yield the worthwhile chords, on the open numbers beside all that this click is to open."""
        grid, ledger = seen.grid, self._ledger
        for number in grid.around(min(opener.left)):
            if not seen[number].isdigit():
                continue
            around = list(grid.around(number))
            if not opener.left.issubset(around):
                continue
            coming = {self._opener_of[cell] for cell in around if cell in self._opener_of}
            replaced = [
                each for each in coming if each.made.event >= opener.made.event and each.left.issubset(around)
            ]
            mines = [cell for cell in around if self._layout.is_mine(cell)]
            released = [flag for each in replaced for flag in each.made.flags if flag not in mines]
            flags_freed = sum(ledger.uses[flag] == released.count(flag) for flag in set(released))
            unused = [mine for mine in mines if not ledger.uses[mine]]
            spare = len(self._spare_flags.intersection(unused))
            cost = 1 + len(unused) - spare  # the chord, and the flags that have not been paid for
            saved = len(replaced) + flags_freed - cost
            if saved >= spare and (saved or unused):  # or else it is better to do without the spare flags
                yield _Offer(saved, number, mines, replaced)

    def _take(self, offer: _Offer) -> None:
        self._ledger.uses.update(offer.mines)
        self._spare_flags.difference_update(offer.mines)
        for opener in offer.replaced:
            self._ledger.uses.subtract(opener.made.flags)
        for cell in self._layout.grid.around(offer.number):
            opener_later = self._opener_of.get(cell)
            if opener_later and opener_later.made.event >= min(each.made.event for each in offer.replaced):
                del self._opener_of[cell]
                opener_later.left.remove(cell)


def _cause(offer: _Offer, *, needs_flags: bool) -> ClickCause:
    if not any(isinstance(opener.made.move, Reveal) for opener in offer.replaced):
        return ClickCause.SMALL_CHORDS
    return ClickCause.FLAG_AND_CHORD if needs_flags else ClickCause.CHORD_AT_HAND
