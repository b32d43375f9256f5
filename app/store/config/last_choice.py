"""What was last chosen in the new-game dialog. It is a convenience, so any trouble means the default."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.store.disk import replace_file
from core.rules.parsing import parse_mines
from core.settings import Settings

_FILE = "last-choice.json"
_FIELDS = ("rows", "columns", "mines", "first_click", "win", "no_guess", "question_marks")
_LATER_FIELDS = ("fair", "strict", "logic", "three_bv")  # a file of an earlier release has none of these


class GameChoice(NamedTuple):
    settings: Settings
    mines_text: str = ""  # as typed, since a percentage should come back as one


def load_choice(folder: Path) -> GameChoice:
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads((folder / _FILE).read_bytes())
        later = {name: stored[name] for name in _LATER_FIELDS if name in stored}
        settings = Settings(**{name: stored[name] for name in _FIELDS}, **later)
        typed = str(stored["mines_text"])
        still_fits = typed and parse_mines(typed, settings.grid) == settings.mines
        return GameChoice(settings, typed if still_fits else "")
    return GameChoice(Settings())


def save_choice(folder: Path, choice: GameChoice) -> None:
    stored = {name: getattr(choice.settings, name) for name in _FIELDS + _LATER_FIELDS}
    stored["mines_text"] = choice.mines_text
    with suppress(OSError):
        replace_file(folder / _FILE, json.dumps(stored).encode(), durable=False)
