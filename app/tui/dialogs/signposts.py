"""Pointers to the features that have no key of their own, for the menu and the help to list."""

from collections.abc import Mapping
from typing import NamedTuple

from app.store.config.keys import ACTIONS


class MenuEntry(NamedTuple):
    """A line of the menu or the help, and the action that leads to what it describes."""

    action: str
    text: str
    keywords: str = ""  # more words for the menu's search


_SIGNPOSTS = (
    MenuEntry("new_game", "Fair play and strict play", "guessing rules"),
    MenuEntry("new_game", "No guessing, graded logic and a 3BV range", "basic patterns hard"),
    MenuEntry("new_game", "Levels up to Evil, your own size, or a seed", "custom rows columns mines"),
    MenuEntry("review", "Race a ghost: r in a review or a replay"),
    MenuEntry("review", "Fewest clicks, and the clicks to save: } in a review", "minimum efficiency"),
    MenuEntry("review", "Where the time and the clicks went: v in a review", "speed coach summary pace"),
    MenuEntry("stats", "History to sort and filter, with charts and bests", "days today records career"),
    MenuEntry("stats", "Report on what costs you most: the history's last page", "speed coach"),
    MenuEntry("drills", "Drills against the clock: c in the drills", "timed pace"),
    MenuEntry("drills", "Patterns or guessing to practise: d in the drills", "practice grades"),
    MenuEntry("analyse", "Edit or paste any position, on the analysis board", "editor stuck fragment"),
    MenuEntry(
        "preferences", "Aids: number flags, dim finished, count down, pencil", "settings options from marks"
    ),
    MenuEntry("preferences", "Live figures, ASCII, the size of cells, WASD keys", "settings options glyphs"),
    MenuEntry("help", "Terms and options, explained: t in the help", "glossary words"),
    MenuEntry("help", "For screen readers, start it as sapper --spoken", "speech blind accessibility"),
)


def signposts(descriptions: Mapping[str, str]) -> list[MenuEntry]:
    """Return the pointers whose action a page has, with its usual meaning, given the page's descriptions."""
    return [
        entry for entry in _SIGNPOSTS if descriptions.get(entry.action) == ACTIONS[entry.action].description
    ]
