"""Sapper's engine: it takes moves and gives immutable snapshots."""

from core.errors import IllegalMove, InvalidSetting, Malformed, SapperError
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.metrics import three_bv
from core.moves import Chord, Flag, Reveal, Undo
from core.position import Position
from core.settings import Settings
from core.snapshot import Snapshot

__all__ = [
    "Cell",
    "Chord",
    "Flag",
    "Game",
    "IllegalMove",
    "InvalidSetting",
    "Layout",
    "Malformed",
    "Position",
    "Reveal",
    "SapperError",
    "Settings",
    "Snapshot",
    "Undo",
    "three_bv",
]
