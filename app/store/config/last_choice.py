"""Remembers what was last chosen in the new-game dialog, in `last-choice.json`."""

import json
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from app.store.disk import replace_file
from core.rules.parsing import parse_mines
from core.settings import Settings

_FILE = "last-choice.json"
_FIELDS = [field.name for field in fields(Settings) if field.name not in ("seed", "start")]


class GameChoice(NamedTuple):
    """What the player chose in the new-game dialog."""

    settings: Settings
    mines_text: str = ""  # as typed, since a percentage should come back as one


def load_choice(folder: Path) -> GameChoice:
    """Return the saved choice, or the default one if the file is missing or damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads((folder / _FILE).read_bytes())
        # A file from an earlier release lacks the options that came later.
        settings = Settings(**{name: stored[name] for name in _FIELDS if name in stored})
        mines_text = str(stored["mines_text"])
        if mines_text and parse_mines(mines_text, settings.grid) == settings.mines:
            return GameChoice(settings, mines_text)
        return GameChoice(settings)
    return GameChoice(Settings())


def save_choice(folder: Path, choice: GameChoice) -> None:
    """Save the choice for next time. A failure to write is ignored, as no game depends on the file."""
    stored = {name: getattr(choice.settings, name) for name in _FIELDS}
    stored["mines_text"] = choice.mines_text
    with suppress(OSError):
        replace_file(folder / _FILE, json.dumps(stored).encode(), durable=False)
