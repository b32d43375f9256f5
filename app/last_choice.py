"""What was last chosen in the new-game dialog. It is a convenience, so any trouble means the default."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.folders import data_folder
from app.writing import replace_file
from core.settings import Settings, parse_mines

_FIELDS = ("rows", "columns", "mines", "first_click", "win", "no_guess", "question_marks")


class Choice(NamedTuple):
    settings: Settings
    mines_text: str = ""  # as typed, since a percentage should come back as one


def load_choice() -> Choice:
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(_path().read_bytes())
        settings = Settings(**{name: stored[name] for name in _FIELDS})
        typed = str(stored["mines_text"])
        return Choice(
            settings, typed if typed and parse_mines(typed, settings.grid) == settings.mines else ""
        )
    return Choice(Settings())


def save_choice(choice: Choice) -> None:
    stored = {name: getattr(choice.settings, name) for name in _FIELDS} | {"mines_text": choice.mines_text}
    with suppress(OSError):
        replace_file(_path(), json.dumps(stored).encode(), durable=False)


def _path() -> Path:
    return data_folder() / "last-choice.json"
