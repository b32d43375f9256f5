"""The names of all of Sapper's screens and dialogs."""

from importlib import import_module
from pkgutil import walk_packages

from textual.screen import Screen

import app.tui

_BASES = {"Page", "PlaybackPage", "Dialog", "TextDialog", "FormDialog", "SaveFileDialog", "YesOrNoDialog"}


def every_screen():
    modules = [
        import_module(each.name)
        for each in walk_packages(app.tui.__path__, "app.tui.")
        if not each.name.startswith("app.tui.compat.")  # a driver loads only on its own system
    ]
    return {
        name
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Screen) and value.__module__ == module.__name__
    } - _BASES
