"""A game's id is its record's path below `games/` without the suffix, escaped as in a URL.

So an id is plain ASCII whatever a file is called, and finding a file takes no index.
"""

import os
from urllib.parse import quote, unquote_to_bytes

GAMES_FOLDER = "games"
SUFFIX = ".sapper"


def is_id(text: str) -> bool:
    """Return whether the text is a well-formed id, whose file would lie inside `games/`."""
    name = file_name(text)
    stays_in_folder = not any(part in ("", ".", "..") for part in name.split("/"))
    return stays_in_folder and "\0" not in name and escaped(name) == text + SUFFIX


def file_name(game_id: str) -> str:
    """Return the path of a game's file, relative to `games/`."""
    return unescaped(game_id + SUFFIX)


def escaped(name: str) -> str:
    """Return a file name with every unsafe byte written as `%XX`."""
    return quote(os.fsencode(name))


def unescaped(name: str) -> str:
    """Return the file name that `escaped` made this text from."""
    return os.fsdecode(unquote_to_bytes(name)) if "%" in name else name
