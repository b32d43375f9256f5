"""The rule of some other programs, that an opening removes the flags in its way."""

from core import Cell, Flag, Game, Layout, Reveal, Undo
from core.moves import OpeningsLiftFlags


def test_an_opening_lifts_only_the_flags_that_it_reaches_and_an_undo_puts_them_back():
    game = Game.on(Layout(["...*..", "...*.."]))
    game.apply(OpeningsLiftFlags())
    for name in ("1B", "2C", "1D", "1F"):
        before = game.apply(Flag(Cell.parse(name)))
    after = game.apply(Reveal(Cell.parse("1A")))
    assert (after.rows, after.flags, after.clicks.total) == (("002F#F", "002###"), 2, 5)
    undone = game.apply(Undo())
    assert (undone.rows, undone.flags) == (before.rows, 4)
