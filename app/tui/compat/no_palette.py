"""Starting Textual without its command palette.

Textual imports the palette even for an application that turns it off, and the palette imports a dozen
widgets. That is a fifteenth of the time to the first frame, and Sapper has a menu of its own.
"""

import sys
from importlib import import_module
from types import ModuleType

_PALETTE = "textual.command"
# Textual imports these at once, but calls them only when the palette opens.
_NAMES = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")


def import_textual_without_its_palette() -> None:
    """Call this before anything imports `textual.app`. A later import of the palette gets the real one."""
    if _PALETTE in sys.modules:
        return
    stand_in = sys.modules[_PALETTE] = ModuleType(_PALETTE)
    vars(stand_in).update(dict.fromkeys(_NAMES, object))
    try:
        import_module("textual.app")
    finally:
        del sys.modules[_PALETTE]
