"""Importing Textual without two parts that Sapper never uses, which take a tenth of the start.

Textual imports its command palette even for an application that turns it off, and the palette imports a
dozen widgets. Asyncio loads OpenSSL if it can, and does without if it cannot.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# Textual imports these at once, but calls them only when the palette opens.
_PALETTES_NAMES = "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider"


def import_lean_textual() -> None:
    """Call this before anything imports asyncio. A later import of either part gets the real one."""
    palette = ModuleType("textual.command")
    vars(palette).update(dict.fromkeys(_PALETTES_NAMES.split(), object))
    stand_ins: dict[str, Any] = {palette.__name__: palette, "ssl": None}  # None makes an import fail
    stand_ins = {name: stand_in for name, stand_in in stand_ins.items() if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        import_module("textual.app")
    finally:
        for name in stand_ins:
            del sys.modules[name]
