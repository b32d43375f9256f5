"""The plans with the fewest clicks, kept so that no layout is searched twice."""

import json
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from app.store.disk import replace_file
from core.efficiency.fewest import ClickPlan, fewest_clicks
from core.errors import Watch, cancellable, never_cancel
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Reveal

_FOLDER = "plans-1.cache"
_KINDS = (Reveal, Flag, Chord)


class Plans:
    """A file for each layout. One that is damaged, or cannot be written, only costs another search."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / _FOLDER

    def find(self, layout: Layout, watch: Watch = never_cancel) -> ClickPlan:
        """Return the plan that was kept, or search for one. `watch` may raise `Cancelled`."""
        path = self._folder / sha256("/".join(layout.rows).encode()).hexdigest()[:32]
        with suppress(OSError, zlib.error):  # zlib's checksum is what shows damage
            return _unpacked(path.read_bytes(), watch)
        plan = fewest_clicks(layout, watch=watch)
        with suppress(OSError):
            replace_file(path, _packed(plan, watch), durable=False)
        return plan


def _packed(plan: ClickPlan, watch: Watch) -> bytes:
    """The first line says whether the plan is proven, and each later one is a move."""
    moves = (f"{_KINDS.index(type(move))} {move.cell.row} {move.cell.column}" for move in plan.moves)
    return zlib.compress("\n".join([json.dumps(plan.exact), *cancellable(moves, watch)]).encode(), level=1)


def _unpacked(data: bytes, watch: Watch) -> ClickPlan:
    exact, *lines = zlib.decompress(data).splitlines()
    numbers = (map(int, line.split()) for line in cancellable(lines, watch))
    return ClickPlan(
        tuple(_KINDS[kind](Cell(row, column)) for kind, row, column in numbers), json.loads(exact)
    )
