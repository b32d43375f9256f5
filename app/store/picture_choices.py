"""Whether the player wants pictures, for each terminal in which they have been offered or switched."""

import json
from contextlib import suppress
from pathlib import Path

from app.store.disk import replace_file

_FILE = "pictures.json"


def load_picture_choices(folder: Path) -> dict[str, bool]:
    """Return the choice for each terminal's name, or none if the file is missing or damaged."""
    try:
        choices = json.loads((folder / _FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    if not isinstance(choices, dict):
        return {}
    return {terminal: is_on for terminal, is_on in choices.items() if isinstance(is_on, bool)}


def save_picture_choice(folder: Path, terminal: str, *, is_on: bool) -> None:
    """Remember one terminal's choice. If that cannot be written, it lasts for this run."""
    choices = load_picture_choices(folder) | {terminal: is_on}
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(folder / _FILE, json.dumps(choices, indent=2).encode(), b"\n", durable=False)
