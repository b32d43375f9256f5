"""A cache of the plans with the fewest clicks, so that no layout is searched twice."""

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
_MOVE_TYPES = (Reveal, Flag, Chord)


class PlanCache:
    """Caches each layout's plan in a file. One that is damaged or unwritable only costs another search."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / _FOLDER

    def find(self, layout: Layout, watch: Watch = never_cancel) -> ClickPlan:
        """Return the cached plan, or search for one and cache it. `watch` may raise `Cancelled`."""
        path = self._folder / sha256("/".join(layout.rows).encode()).hexdigest()[:32]
        with suppress(OSError, zlib.error):  # zlib's checksum is what shows damage
            return _deserialize(path.read_bytes(), watch)
        plan = fewest_clicks(layout, watch=watch)
        with suppress(OSError):
            replace_file(path, _serialize(plan, watch), durable=False)
        return plan


def _serialize(plan: ClickPlan, watch: Watch) -> bytes:
    """Return a plan as compressed lines: whether it is proven, and then each move."""
    moves = (f"{_MOVE_TYPES.index(type(move))} {move.cell.row} {move.cell.column}" for move in plan.moves)
    return zlib.compress("\n".join([json.dumps(plan.exact), *cancellable(moves, watch)]).encode(), level=1)


def _deserialize(data: bytes, watch: Watch) -> ClickPlan:
    exact, *lines = zlib.decompress(data).splitlines()
    numbers = (map(int, line.split()) for line in cancellable(lines, watch))
    moves = tuple(_MOVE_TYPES[kind](Cell(row, column)) for kind, row, column in numbers)
    return ClickPlan(moves, json.loads(exact))
