"""The chords that were in view, and would have done the work of several of the player's clicks."""

from collections.abc import Iterator
from typing import NamedTuple

from core.coach.clicks.click_log import ClickLog, RevealingClick
from core.coach.clicks.extra import ClickCause, ExtraClick
from core.coach.clicks.safety import SafetyChecker
from core.grid import Cell
from core.layout import Layout
from core.moves import Reveal
from core.snapshot import Snapshot


class _ChordOption(NamedTuple):
    """A chord on `number` that could have replaced some of the player's clicks, and the clicks `saved`."""

    saved: int
    number: Cell
    mines: list[Cell]
    replaced: list[RevealingClick]


class BetterChordFinder:
    """Finds the chords that would have saved clicks, and yields an `ExtraClick` for each.

    Each chord is entered in the log as if it had been played, so that no click is saved twice. The layout
    serves only to skip chords that would not pay: `SafetyChecker` decides whether the player could have
    known.
    """

    def __init__(self, log: ClickLog, layout: Layout, safety: SafetyChecker) -> None:
        self._log = log
        self._layout = layout
        self._safety = safety
        self._revealed_by = {cell: reveal for reveal in log.reveals.values() for cell in reveal.cells_left}
        self._spare_flags = {cell for cell in log.right_clicks if not log.flag_uses[cell]}  # paid for anyway

    def find_and_apply(self) -> Iterator[ExtraClick]:
        """Yield the chords that save clicks alone, then those that do so by sharing a flag.

        Each is applied to the log, so a chord that only breaks even may leave a flag for the next to use.
        """
        yield from self._chords(min_saved=1)
        for extra in self._chords(min_saved=0):
            if extra.clicks:
                yield extra._replace(cause=ClickCause.SHARED_FLAG)

    def _chords(self, min_saved: int) -> Iterator[ExtraClick]:
        """Replay the game, and yield each reveal's best provable chord that saves at least `min_saved`."""
        for step in self._safety.steps():
            reveal = self._log.reveals.get(step.event_index)
            if reveal is None or not reveal.cells_left:
                continue
            options = [option for option in self._options(reveal, step.before) if option.saved >= min_saved]
            for option in sorted(options, key=lambda option: -option.saved):
                if better := self._safety.chord(step.before, option.number, option.mines):
                    self._apply(option)
                    extra = reveal.click.as_extra(_cause(option, needs_flags=len(better) > 1))
                    yield extra._replace(clicks=option.saved, better=better)
                    break

    def _options(self, reveal: RevealingClick, snapshot: Snapshot) -> Iterator[_ChordOption]:
        """Yield each worthwhile chord that would open all the remaining cells of `reveal`."""
        grid = snapshot.grid
        log = self._log
        for number in grid.around(min(reveal.cells_left)):
            if not snapshot[number].isdigit():
                continue
            around = list(grid.around(number))
            if not reveal.cells_left.issubset(around):
                continue
            nearby_reveals = {self._revealed_by[cell] for cell in around if cell in self._revealed_by}
            replaced = [
                each
                for each in nearby_reveals
                if each.click.event >= reveal.click.event and each.cells_left.issubset(around)
            ]
            mines = [cell for cell in around if self._layout.is_mine(cell)]
            released_flags = [flag for each in replaced for flag in each.click.flags if flag not in mines]
            flags_freed = sum(
                log.flag_uses[flag] == released_flags.count(flag) for flag in set(released_flags)
            )
            flags_needed = [mine for mine in mines if not log.flag_uses[mine]]
            flags_at_hand = len(self._spare_flags.intersection(flags_needed))
            cost = 1 + len(flags_needed) - flags_at_hand  # the chord, and the flags still to be planted
            saved = len(replaced) + flags_freed - cost
            # With a smaller saving, it is better never to plant the spare flags.
            if saved >= flags_at_hand and (saved or flags_needed):
                yield _ChordOption(saved, number, mines, replaced)

    def _apply(self, option: _ChordOption) -> None:
        """Update the log as if this chord had been played in place of the clicks that it replaces."""
        self._log.flag_uses.update(option.mines)
        self._spare_flags.difference_update(option.mines)
        for reveal in option.replaced:
            self._log.flag_uses.subtract(reveal.click.flags)
        for cell in self._layout.grid.around(option.number):
            later_reveal = self._revealed_by.get(cell)
            if later_reveal and later_reveal.click.event >= min(each.click.event for each in option.replaced):
                del self._revealed_by[cell]
                later_reveal.cells_left.remove(cell)


def _cause(option: _ChordOption, *, needs_flags: bool) -> ClickCause:
    """Return the cause to report for the clicks that this chord would have saved."""
    if not any(isinstance(reveal.click.move, Reveal) for reveal in option.replaced):
        return ClickCause.SMALL_CHORDS
    return ClickCause.FLAG_AND_CHORD if needs_flags else ClickCause.CHORD_AT_HAND
