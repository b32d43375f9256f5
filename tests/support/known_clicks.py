"""Layouts whose click counts other programs have worked out."""

from typing import NamedTuple

from core.game import Game
from core.layout import Layout
from tests.support import DATA


class Known(NamedTuple):
    layout: Layout
    three_bv: int
    zini: int
    human_zini: int
    fewest: int


def known_layouts():
    lines = (DATA / "fewest.txt").read_text(encoding="utf-8").splitlines()
    return [_read(line) for line in lines if not line.startswith("#")]


def _read(line):
    *figures, size, mines = line.split()
    rows, columns = map(int, size.split("x"))
    cells = f"{int(mines, 16):0{rows * columns}b}".replace("1", "*").replace("0", ".")
    layout = Layout(cells[start : start + columns] for start in range(0, len(cells), columns))
    return Known(layout, *map(int, figures))


def clears(layout, moves):
    """Say whether the moves win on the layout, with every one of them needed to change the board."""
    game = Game.on(layout)
    for move in moves:
        game.apply(move)
    seen = game.snapshot
    return seen.state == "won" and (seen.clicks.total, seen.clicks.wasted) == (len(moves), 0)
