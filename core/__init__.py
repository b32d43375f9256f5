"""Sapper's engine: it takes moves and gives immutable snapshots.

The names here are the public ones, and keep working from release to release. See docs/library.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from core.errors import IllegalMove, ImpossiblePosition, InvalidSetting, Malformed, NoBoardFound, SapperError
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.metrics import three_bv
from core.moves import Chord, Flag, FlagAround, Reveal, Undo
from core.position import Position
from core.settings import Settings
from core.snapshot import Snapshot

__all__ = [
    "Cell",
    "Chord",
    "Flag",
    "FlagAround",
    "Game",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidSetting",
    "Layout",
    "Malformed",
    "NoBoardFound",
    "Position",
    "Reveal",
    "SapperError",
    "Settings",
    "Snapshot",
    "Undo",
    "analyse",
    "best_move",
    "three_bv",
]

if TYPE_CHECKING:
    from core.solver.guess import best_move
    from core.solver.probability import analyse
else:

    def __getattr__(name: str) -> object:
        """Import the solver's public names on first use, so that they do not delay the first frame."""
        modules = {"analyse": "core.solver.probability", "best_move": "core.solver.guess"}
        if name not in modules:
            raise AttributeError(f"module 'core' has no attribute {name!r}")
        return getattr(import_module(modules[name]), name)
